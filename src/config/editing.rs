//! Changing a `pyproject.toml`, and keeping its comments, layout, line endings and byte order mark.

use std::fmt;

use toml_edit::{DocumentMut, Item, Table};

/// The position after every table that was read.
pub const END: isize = isize::MAX;

/// `toml_edit` keeps all of a file but its line endings and its mark.
pub struct Draft {
    document: DocumentMut,
    mark: &'static str,
    newline: &'static str,
}

impl Draft {
    pub fn parse(text: &str) -> Result<Self, String> {
        let (mark, text) = text.strip_prefix('\u{feff}').map_or(("", text), |rest| ("\u{feff}", rest));
        let is_crlf = text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
        let document =
            text.replace("\r\n", "\n").parse::<DocumentMut>().map_err(|error| error.to_string())?;
        Ok(Self { document, mark, newline: if is_crlf { "\r\n" } else { "\n" } })
    }

    /// `tool.postc`, made with no heading if it is missing. `None` if it is written as an inline table.
    pub fn ours(&mut self) -> Option<&mut Table> {
        ["tool", "postc"].into_iter().try_fold(self.document.as_table_mut(), |outer, key| {
            let mut missing = Table::new();
            missing.set_implicit(true);
            outer.entry(key).or_insert(Item::Table(missing)).as_table_mut()
        })
    }

    /// What goes above a table that is added at the end: the file's last comments, and a blank line.
    pub fn take_ending(&mut self) -> String {
        let mut ending = self.document.trailing().as_str().unwrap_or_default().to_owned();
        self.document.set_trailing("");
        let before = self.document.to_string();
        while !(before.is_empty() && ending.is_empty() || format!("{before}{ending}").ends_with("\n\n")) {
            ending.push('\n');
        }
        ending
    }
}

impl fmt::Display for Draft {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", self.mark, self.document.to_string().replace('\n', self.newline))
    }
}

/// Says where among the file's tables this one is written, and what stands above its heading.
pub fn place(table: &mut Table, position: isize, above: String) {
    table.set_position(Some(position));
    table.decor_mut().set_prefix(above);
}
