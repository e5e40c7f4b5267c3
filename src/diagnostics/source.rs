//! Source text, and positions in it.

use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(pub u32);

/// A range of bytes in a file's decoded text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    pub text: String,
    line_starts: Vec<u32>,
}

impl SourceFile {
    /// The line of a byte offset, from 1.
    pub fn line(&self, offset: u32) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }

    /// The column of a byte offset in characters, from 1.
    pub fn column(&self, offset: u32) -> u32 {
        let start = self.line_starts[self.line(offset) as usize - 1];
        self.text.get(start as usize..offset as usize).map_or(0, |text| text.chars().count()) as u32 + 1
    }
}

#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<SourceFile>,
}

impl Sources {
    /// Adds a text whose lines end in `\n`.
    pub fn add(&mut self, path: PathBuf, text: String) -> FileId {
        let after_newlines = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(after_newlines).collect();
        self.files.push(SourceFile { path, text, line_starts });
        FileId(self.files.len() as u32 - 1)
    }

    /// The text of a line, without its indentation, in the file that is shown as `path`.
    pub fn line_of(&self, path: &str, line: u32) -> Option<Span> {
        let at = self.files.iter().position(|file| file.path.display().to_string() == path)?;
        let start = *self.files[at].line_starts.get(line.checked_sub(1)? as usize)?;
        let text = self.files[at].text[start as usize..].lines().next()?;
        let end = start + text.len() as u32;
        Some(Span { file: FileId(at as u32), start: end - text.trim_start().len() as u32, end })
    }

    pub fn file(&self, id: FileId) -> &SourceFile {
        &self.files[id.0 as usize]
    }
}
