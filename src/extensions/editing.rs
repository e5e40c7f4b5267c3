//! Putting entries into `pyproject.toml`, and leaving the rest of it as it is.

use toml_edit::{ArrayOfTables, Item, Table};

use super::manifest::parse;
use super::{Module, Package};
use crate::config::editing::{self, Draft};

const LISTS: [&str; 2] = ["packages", "ext-modules"];
const NOT_TABLES: &str =
    "its extensions are not written as [[tool.postc.ext-modules]] and [[tool.postc.packages]] tables";

/// The text with `tables` in place of the entries that the two tests pick, or else at the end.
pub fn with_entries(
    text: &str,
    tables: &str,
    replaces_module: impl Fn(&Module) -> bool,
    replaces_package: impl Fn(&Package) -> bool,
) -> Result<String, String> {
    let manifest = parse(text)?;
    let picked: [Vec<bool>; 2] = [
        manifest.packages.iter().map(replaces_package).collect(),
        manifest.modules.iter().map(replaces_module).collect(),
    ];
    let (mut draft, mut addition) = (Draft::parse(text)?, Draft::parse(tables)?);

    let mut replaced = Vec::new();
    for (key, picked) in LISTS.into_iter().zip(picked).filter(|(_, picked)| picked.contains(&true)) {
        let entries = list(&mut draft, key)?;
        for (table, goes) in std::mem::take(entries).into_iter().zip(picked) {
            if goes { replaced.push(table) } else { entries.push(table) }
        }
    }
    replaced.sort_by_key(Table::position);
    let (position, mut above) = match replaced.first().and_then(Table::position) {
        Some(position) => (position, comments_above(&replaced)),
        None => (editing::END, draft.take_ending()),
    };

    for key in LISTS {
        for mut table in std::mem::take(list(&mut addition, key)?) {
            editing::place(&mut table, position, std::mem::replace(&mut above, "\n".into()));
            list(&mut draft, key)?.push(table);
        }
    }
    Ok(draft.to_string())
}

/// Tables at one position are written in the order of their keys, so this one becomes the last.
fn list<'a>(draft: &'a mut Draft, key: &str) -> Result<&'a mut ArrayOfTables, String> {
    let ours = draft.ours().ok_or(NOT_TABLES)?;
    let entries = ours.remove(key).unwrap_or(Item::ArrayOfTables(ArrayOfTables::new()));
    Ok(ours.entry(key).or_insert(entries).as_array_of_tables_mut().ok_or(NOT_TABLES)?)
}

/// The space above the first of these tables, and the comments above each.
fn comments_above(tables: &[Table]) -> String {
    let above = tables.iter().filter_map(|table| table.decor().prefix()?.as_str());
    above.enumerate().filter(|&(at, text)| at == 0 || text.contains('#')).map(|(_, text)| text).collect()
}

#[cfg(test)]
mod tests {
    use super::Module;

    fn with_entries(text: &str, tables: &str, picks: impl Fn(&Module) -> bool) -> Result<String, String> {
        super::with_entries(text, tables, picks, |_| false)
    }

    fn entry(name: &str) -> String {
        format!("[[tool.postc.ext-modules]]\nname = '{name}'\nsources = [\n  'a.c',\n]\n")
    }

    #[test]
    fn an_entry_goes_at_the_end_in_the_files_own_style() {
        let text = "\u{feff}[project]  # ours\r\nname='x'";
        let wanted = format!("{text}\r\n\r\n{}", entry("a").replace('\n', "\r\n"));
        assert_eq!(with_entries(text, &entry("a"), |_| false), Ok(wanted));
        assert_eq!(with_entries("", &entry("a"), |_| false), Ok(entry("a")));
    }

    #[test]
    fn an_entry_is_replaced_where_it_stands() {
        let text = |name| {
            format!("# first\n{}\n# second\n{}\n# lint\n[tool.ruff]\nfix = true\n", entry("a"), entry(name))
        };
        assert_eq!(with_entries(&text("b"), &entry("c"), |module| module.name == "b"), Ok(text("c")));
        assert_eq!(
            with_entries(&format!("{}\n{}", entry("a"), entry("b")), &entry("c"), |_| true),
            Ok(entry("c"))
        );
    }

    #[test]
    fn comments_and_the_tables_between_entries_stay() {
        let package = "[[tool.postc.packages]]\nsdist = 'p==1'\nsha256 = '0'\ntop-level = ['p']\n";
        let (a, b, lint) = (entry("a"), entry("b"), "[ tool.ruff ] # lint\nlines = '''\n[[x]]\n'''\n");
        let text = format!("# one\n{a}[tool.postc.ext-modules.cython-directives]\n{lint}\n# two\n{b}# end");
        let (added, c) = (format!("{package}\n{}", entry("c")), entry("c"));
        for newline in ["\n", "\r\n"] {
            let edited = |goes| with_entries(&text.replace('\n', newline), &added, |_| goes).unwrap();
            let replaced = format!("# one\n\n# two\n{package}\n{c}{lint}# end");
            assert_eq!(edited(true), replaced.replace('\n', newline));
            assert_eq!(edited(false), format!("{text}\n\n{added}").replace('\n', newline));
        }
    }

    #[test]
    fn an_inline_list_is_left_alone() {
        let text = "[tool.postc]\next-modules = [{ name = 'a', sources = ['a.c'] }]\n";
        assert!(with_entries(text, &entry("b"), |_| false).unwrap_err().contains("not written as"));
    }
}
