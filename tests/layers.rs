//! The folders of `src/` depend on one another only as the tables of `docs/architecture.md` allow.

use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The names in the first column of the first table after a heading.
fn layers(heading: &str) -> Vec<String> {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let lines = page.lines().skip_while(|&line| line != heading).skip_while(|line| !line.starts_with('|'));
    let cells = lines.take_while(|line| line.starts_with('|')).filter_map(|row| row.split('|').nth(1));
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).map(String::from).collect()
}

fn sources(module: &Path) -> Vec<PathBuf> {
    let inner = fs::read_dir(module).into_iter().flatten().map(|entry| entry.unwrap().path());
    let inner = inner.filter(|path| path.is_dir() || !module.join(path.file_stem().unwrap()).is_dir());
    let own = Some(module.with_extension("rs")).filter(|file| file.is_file());
    inner.flat_map(|path| sources(&path.with_extension(""))).chain(own).collect()
}

fn assert_one_way(heading: &str, folder: &str, prefix: &str) {
    let layers = layers(heading);
    assert!(layers.len() > 2, "there is no table under {heading}");
    for (at, layer) in layers.iter().enumerate() {
        let files = sources(&Path::new(ROOT).join(folder).join(layer));
        assert!(!files.is_empty(), "{folder} has no {layer}");
        for file in files {
            let text = fs::read_to_string(&file).unwrap();
            for later in &layers[at + 1..] {
                let uses = [':', ';'].iter().any(|end| text.contains(&format!("{prefix}{later}{end}")));
                assert!(!uses, "{} uses {later}", file.display());
            }
        }
    }
}

#[test]
fn each_stage_uses_only_those_before_it() {
    assert_one_way("## Stages", "src", "crate::");
}

#[test]
fn each_part_of_the_checker_uses_only_those_before_it() {
    assert_one_way("## Type checking", "src/typeck", "crate::typeck::");
}
