//! `postc init`.

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use toml_edit::{Array, value};

use super::report;
use super::selection::Table;
use crate::config;
use crate::config::editing::{self, Draft};
use crate::driver;
use crate::error::{Context, Error, Result};
use crate::target::{Linkage, Target};

const PROGRAM: &str = r#"import sys


def main() -> int:
    name = " ".join(sys.argv[1:]) or "world"
    print(f"Hello, {name}!")
    return 0


if __name__ == "__main__":
    sys.exit(main())
"#;

/// Writes only what is missing: a program that is there already becomes the entry.
pub fn init(folder: &Path) -> Result<ExitCode> {
    let place = |name: &str| if folder == "." { name.into() } else { folder.join(name) };
    fs::create_dir_all(folder).cannot("create", folder)?;
    let found = driver::entry_of(folder);
    let entry =
        found.as_deref().and_then(Path::file_name).map_or("main.py".into(), |name| name.to_string_lossy());
    let settings = place(config::FILE_NAME);
    let text = with_table(&settings, &entry)?;
    driver::replace_text(&settings, &text)?;
    report::artifact(&settings)?;
    let program = found.is_none().then_some(("main.py", PROGRAM));
    for (name, text) in program.into_iter().chain([(".gitignore", "/build/\n")]) {
        let path = place(name);
        if path.symlink_metadata().is_err() {
            fs::write(&path, text).cannot("write", &path)?;
            report::artifact(&path)?;
        }
    }
    report::note("in the project's folder, `postc run` runs it and `postc build` builds it");
    Ok(ExitCode::SUCCESS)
}

/// The file's text, if there is one, with our table at its end.
fn with_table(path: &Path, entry: &str) -> Result<String> {
    let checked = |text: &str| config::parse(text).map(|_: Table| text.to_owned());
    let text = if path.exists() { config::read(path, checked)? } else { String::new() };
    let mut draft = Draft::parse(&text).cannot("read", path)?;
    let gap = draft.take_ending();
    let Some(table) = draft.ours().filter(|table| table.is_implicit() && table.get_values().is_empty())
    else {
        return Err(Error::failed(format!("`{}` has a [tool.postc] table already", path.display()))
            .with_hint("edit that one; docs/projects.md describes its keys"));
    };
    table.set_implicit(false);
    editing::place(table, editing::END, gap);
    table["format"] = value(config::FORMAT);
    table["entry"] = value(entry);
    if let Ok(host) = Target::host(Linkage::Static) {
        table["targets"] = value(Array::from_iter([host.name.as_str()]));
    }
    Ok(draft.to_string())
}
