//! `postc init`.

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use serde::de::IgnoredAny;

use super::report;
use super::selection::Table;
use crate::config;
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
    let targets = Target::host(Linkage::Static).map(|host| format!("targets = [\"{}\"]\n", host.name));
    let table = format!("[tool.postc]\nformat = 1\nentry = \"{entry}\"\n{}", targets.unwrap_or_default());

    let settings = place(config::FILE_NAME);
    let text = if settings.exists() { with_table(&settings, &table)? } else { table };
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

/// The file's text with the table at its end, in its own style.
fn with_table(path: &Path, table: &str) -> Result<String> {
    let (text, own): (String, Table) =
        config::read(path, |text| Ok((text.to_owned(), config::parse(text)?)))?;
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let gap = newline.repeat(if text.ends_with('\n') { 1 } else { 2 });
    let edited = text + &gap + &table.replace('\n', newline);
    if own.entry.is_empty() && config::parse::<IgnoredAny, IgnoredAny>(&edited).is_ok() {
        return Ok(edited);
    }
    Err(Error::failed(format!("`{}` has a [tool.postc] table already", path.display()))
        .with_hint("edit that one; docs/projects.md describes its keys"))
}
