//! What a command works on: the file that it names, or else the entries of the project that it is run in.

use std::fs;
use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;

use crate::config;
use crate::error::{Error, Result};
use crate::target::Target;

pub type Table = config::Table<IgnoredAny>;

pub struct Selection {
    pub inputs: Vec<PathBuf>,
    /// The nearest project's, with paths from the working folder.
    pub table: Table,
    /// Whether the table chose the inputs. If not, only its build options count.
    pub is_project: bool,
}

impl Selection {
    pub fn new(input: Option<&Path>) -> Result<Self> {
        let named = input.unwrap_or(Path::new("."));
        let start = if named.is_dir() { named } else { named.parent().unwrap_or(named) };
        // A path that leads nowhere gets its error when it is opened.
        let Some(file) = config::nearest(start).ok().flatten() else {
            let input = input.ok_or_else(|| no_entry("there is no pyproject.toml here or above"))?;
            return Ok(Self { inputs: vec![input.to_owned()], table: Table::default(), is_project: false });
        };
        let mut table: Table = config::read(&file, config::parse)?;
        let root = file.parent().unwrap_or(&file);
        let folder = from_working_folder(root);
        table.search_paths.iter_mut().for_each(|path| *path = folder.join(&path));

        let names_root = fs::canonicalize(named).is_ok_and(|named| named == root);
        if let Some(input) = input.filter(|_| !names_root || table.entry.is_empty()) {
            return Ok(Self { inputs: vec![input.to_owned()], table, is_project: false });
        }
        if table.entry.is_empty() {
            return Err(no_entry(&format!("`{}` has no `entry` in [tool.postc]", file.display())));
        }
        for name in table.targets.iter_mut().filter(|name| Target::is_file_name(name)) {
            *name = Path::new(".").join(&folder).join(&name).to_string_lossy().into_owned();
        }
        table.out_dir = Some(folder.join(table.out_dir.as_deref().unwrap_or(Path::new("build"))));
        let inputs = table.entry.iter().map(|entry| folder.join(entry)).collect();
        Ok(Self { inputs, table, is_project: true })
    }

    /// The table, if its keys about artifacts count.
    pub fn project(&self) -> Option<&Table> {
        self.is_project.then_some(&self.table)
    }

    /// The flag's, or else the table's.
    pub fn backend<'a>(&'a self, flag: Option<&'a str>) -> &'a str {
        flag.or(self.table.backend.as_deref()).unwrap_or("c")
    }

    pub fn only_input(&self) -> Result<&Path> {
        match self.inputs.as_slice() {
            [input] => Ok(input),
            inputs => Err(Error::usage(format!("the project has {} entries", inputs.len()))
                .with_hint(format!("name one, such as `{}`", inputs[0].display()))),
        }
    }
}

fn no_entry(why: &str) -> Error {
    Error::usage(format!("no file is named, and {why}")).with_hint("name a file, or run `postc init`")
}

/// A short path to a canonical one, for diagnostics and for the list of artifacts.
fn from_working_folder(folder: &Path) -> PathBuf {
    let here = fs::canonicalize(".").unwrap_or_default();
    let climb = |below: &Path| below.components().map(|_| "..").collect::<PathBuf>();
    let relative =
        folder.strip_prefix(&here).map(Path::to_owned).or_else(|_| here.strip_prefix(folder).map(climb));
    relative.unwrap_or_else(|_| folder.to_owned())
}
