//! The little of WebAssembly's format that stripping, recording and inspecting need.

use super::record::SECTION;

const HEADER: &[u8] = b"\0asm\x01\0\0\0";
const CUSTOM: u8 = 0;
const EXPORTS: u8 = 7;
pub const CODE: u8 = 10;
pub const DATA: u8 = 11;

pub struct Module<'a> {
    /// Each one's kind and contents.
    pub sections: Vec<(u8, &'a [u8])>,
}

impl<'a> Module<'a> {
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (mut rest, mut sections) = (bytes.strip_prefix(HEADER)?, Vec::new());
        while let Some(&kind) = rest.split_off_first() {
            sections.push((kind, take_sized(&mut rest)?));
        }
        Some(Self { sections })
    }

    pub fn record(&self) -> Option<&'a [u8]> {
        self.sections.iter().find_map(|&(kind, mut rest)| {
            (kind == CUSTOM && take_sized(&mut rest)? == SECTION.as_bytes()).then_some(rest)
        })
    }

    /// The exported functions.
    pub fn exports(&self) -> Option<Vec<String>> {
        let &(_, mut rest) = self.sections.iter().find(|(kind, _)| *kind == EXPORTS)?;
        let mut names = Vec::new();
        for _ in 0..take_number(&mut rest)? {
            let (name, &kind, _index) =
                (take_sized(&mut rest)?, rest.split_off_first()?, take_number(&mut rest)?);
            names.extend((kind == 0).then(|| String::from_utf8_lossy(name).into_owned()));
        }
        Some(names)
    }

    /// The file with a record, and if `strips`, with no names or debug information.
    pub fn finish(&self, strips: bool, record: &[u8]) -> Vec<u8> {
        let (mut out, mut named) = (HEADER.to_vec(), Vec::new());
        put_sized(&mut named, SECTION.as_bytes());
        named.extend(record);
        let kept = self.sections.iter().copied().filter(|&(kind, _)| kind != CUSTOM || !strips);
        for (kind, contents) in kept.chain([(CUSTOM, &*named)]) {
            out.push(kind);
            put_sized(&mut out, contents);
        }
        out
    }
}

/// An unsigned LEB128 of at most five bytes.
fn take_number(rest: &mut &[u8]) -> Option<usize> {
    let length = rest.iter().take(5).position(|byte| byte & 0x80 == 0)? + 1;
    let groups = rest.split_off(..length)?.iter().rev();
    usize::try_from(groups.fold(0u64, |number, byte| number << 7 | u64::from(byte & 0x7f))).ok()
}

fn take_sized<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let size = take_number(rest)?;
    rest.split_off(..size)
}

fn put_sized(out: &mut Vec<u8>, contents: &[u8]) {
    let mut size = contents.len();
    while size >= 0x80 {
        out.push(size as u8 | 0x80);
        size >>= 7;
    }
    out.push(size as u8);
    out.extend(contents);
}
