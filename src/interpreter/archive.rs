//! The embedded files as the C that `cpyext/interpreter/archive.c` reads.

use std::fmt::Write;

use super::Closure;

impl Closure {
    pub fn archive_source(&self) -> String {
        let mut text = String::from(
            "#include <stddef.h>\n#include <stdint.h>\n\
             const struct post_embedded_file {\n    const char *path;\n    uint32_t start, stored_size, size;\n} \
             post_embedded_files[] = {\n",
        );
        let mut start = 0;
        for file in &self.files {
            text.push_str("    {");
            push_literal(&mut text, file.path.as_bytes());
            _ = writeln!(text, ", {start}, {}, {}}},", file.stored, file.size);
            start += file.stored;
        }
        _ = writeln!(text, "}};\nconst size_t post_embedded_count = {};", self.files.len());
        text.push_str("const char post_embedded_data[] =");
        for line in self.data.chunks(4096) {
            text.push('\n');
            push_literal(&mut text, line);
        }
        text + ";\n"
    }
}

fn push_literal(text: &mut String, bytes: &[u8]) {
    text.push('"');
    for &byte in bytes {
        if byte.is_ascii_graphic() && !matches!(byte, b'"' | b'\\' | b'?') {
            text.push(byte.into());
        } else {
            text.push('\\');
            text.extend([6, 3, 0].map(|shift| char::from(b'0' + (byte >> shift & 7))));
        }
    }
    text.push('"');
}
