//! Putting entries into the text of `pyproject.toml`, and leaving every other byte as it is.

use std::ops::Range;

use super::manifest::parse;
use super::{Module, Package};

/// The text with `tables` in place of the entries that the two tests pick, or else at the end.
pub fn with_entries(
    text: &str,
    tables: &str,
    replaces_module: impl Fn(&Module) -> bool,
    replaces_package: impl Fn(&Package) -> bool,
) -> Result<String, String> {
    let manifest = parse(text)?;
    let (of_modules, of_packages) = (blocks(text, "ext-modules"), blocks(text, "packages"));
    let are_tables =
        (of_modules.len(), of_packages.len()) == (manifest.modules.len(), manifest.packages.len());
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let tables = tables.replace('\n', newline);
    let modules = of_modules.iter().zip(manifest.modules.iter().map(replaces_module));
    let packages = of_packages.iter().zip(manifest.packages.iter().map(replaces_package));
    let mut replaced: Vec<_> =
        modules.chain(packages).filter_map(|(block, goes)| goes.then_some(block)).collect();
    replaced.sort_by_key(|block| block.start);
    let mut edited = text.to_owned();
    for (index, block) in replaced.iter().enumerate().rev() {
        if index == 0 {
            edited.replace_range((*block).clone(), &tables);
        } else {
            let gap = if text[..block.start].ends_with(&newline.repeat(2)) { newline.len() } else { 0 };
            edited.replace_range(block.start - gap..block.end, "");
        }
    }
    if replaced.is_empty() {
        while !edited.trim_start_matches('\u{feff}').is_empty() && !edited.ends_with(&newline.repeat(2)) {
            edited += newline;
        }
        edited += &tables;
    }
    let is_sound = are_tables && parse(&edited).is_ok() && others(&edited) == others(text);
    is_sound.then_some(edited).ok_or_else(|| {
        "its extensions are not written as [[tool.postc.ext-modules]] and [[tool.postc.packages]] tables"
            .into()
    })
}

/// Everything in the document but the extensions.
fn others(text: &str) -> Option<toml::Table> {
    let mut document: toml::Table = text.trim_start_matches('\u{feff}').parse().ok()?;
    let mut tools = document.remove("tool").and_then(|tools| tools.as_table().cloned()).unwrap_or_default();
    tools.remove("postc");
    document.insert("tool".to_owned(), tools.into());
    Some(document)
}

/// Where each entry of this list is, without the comments and blank lines that come after it.
fn blocks(text: &str, key: &str) -> Vec<Range<usize>> {
    let (header, inner) = (format!("[[tool.postc.{key}]]"), format!("[tool.postc.{key}."));
    let (mut blocks, mut is_inside) = (Vec::<Range<usize>>::new(), false);
    let mut start = text.len() - text.trim_start_matches('\u{feff}').len();
    for line in text[start..].split_inclusive('\n') {
        let bare: String = line.split('#').next().unwrap_or_default().split_whitespace().collect();
        let is_header = bare.starts_with('[') && line.parse::<toml::Table>().is_ok();
        if bare == header {
            blocks.push(start..start);
        }
        if is_header {
            is_inside = bare == header || bare.starts_with(&inner);
        }
        start += line.len();
        if let Some(block) = blocks.last_mut().filter(|_| is_inside && !bare.is_empty()) {
            block.end = start;
        }
    }
    blocks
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
    fn an_inline_list_is_left_alone() {
        let text = "[tool.postc]\next-modules = [{ name = 'a', sources = ['a.c'] }]\n";
        assert!(with_entries(text, &entry("b"), |_| false).unwrap_err().contains("not written as"));
    }
}
