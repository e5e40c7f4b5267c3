//! `postc inspect`.

use std::path::Path;
use std::process::ExitCode;

use super::arguments::Verdicts;
use super::report;
use crate::error::Result;
use crate::toolchain::{Contents, Credit, Embedded};

pub fn inspect(path: &Path, format: Verdicts) -> Result<ExitCode> {
    let contents = Contents::read(path)?;
    let json = || serde_json::json!(contents).to_string() + "\n";
    report::result(&if format == Verdicts::Json { json() } else { describe(&contents) })?;
    Ok(ExitCode::SUCCESS)
}

fn describe(contents: &Contents) -> String {
    let parts = contents.parts.iter().map(|part| format!("{:>9}  {}", part.size, part.name));
    let rows = [
        ("kind:", vec![contents.kind.to_owned()]),
        ("built by:", vec![format!("postc {}", contents.postc)]),
        ("target:", vec![contents.target.clone()]),
        ("linkage:", vec![contents.linkage.to_owned()]),
        ("needs:", contents.needs.clone()),
        ("exports:", contents.exports.clone()),
        ("extensions:", contents.extensions.iter().map(credit).collect()),
        ("bundled:", contents.bundled.iter().map(credit).collect()),
        ("interpreted:", contents.interpreted.iter().flat_map(embedded).collect()),
        ("size:", [format!("{:>9}  bytes", contents.size)].into_iter().chain(parts).collect()),
    ];
    let indent = format!("\n{:13}", "");
    let row = |(label, lines): (&str, Vec<String>)| {
        format!("{label:13}{}\n", if lines.is_empty() { "none".into() } else { lines.join(&indent) })
    };
    rows.map(row).concat()
}

fn embedded(Embedded { package, version, licence, files }: &Embedded) -> Vec<String> {
    let about =
        [Some(package), version.as_ref()].into_iter().flatten().cloned().collect::<Vec<_>>().join(" ");
    let heading = licence.as_ref().map_or(about.clone(), |licence| format!("{about} ({licence})"));
    [heading].into_iter().chain(files.iter().map(|(path, size)| format!("{size:>9}  {path}"))).collect()
}

fn credit(Credit { module, package, version, licence }: &Credit) -> String {
    let Some(package) = package else { return format!("{module} (local sources)") };
    let (version, licence) = (version.as_deref(), licence.as_deref());
    format!("{module} ({package} {}, {})", version.unwrap_or("?"), licence.unwrap_or("licence not stated"))
}
