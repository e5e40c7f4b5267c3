//! Source and configuration as people save them.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::support::{Project, run};

const MAIN: &str = "from helper import größe\n\n\ndef main() -> int:\n    if größe(2) > 1:\n        \
                    print(\"\"\"é\nb\"\"\", \\\n              größe(3))\n    return 0\n";
const HELPER: &str = "def größe(x: int) -> int:\n    return x * 2\n";

fn source_of(main: impl AsRef<[u8]>, helper: impl AsRef<[u8]>) -> String {
    Project::new("").with("main.py", main).with("helper.py", helper).output_of("build main.py --emit source")
}

#[test]
fn each_way_of_saving_gives_the_same_program() {
    let wanted = source_of(MAIN, HELPER);
    let ways: [fn(&str) -> String; 6] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
        |text| text.replace('\n', "\r"),
        |text| text.replace("    ", "\t").trim_end().to_owned(),
        |text| text.replace("def ", "\x0cdef ") + "\x0c\n  ",
        // As macOS composes it, and in full width.
        |text| text.replace('ö', "o\u{308}"),
        |text| text.replace("helper", "\u{ff48}elper").replace("(x", "(\u{ff58}"),
    ];
    for way in ways {
        assert!(source_of(way(MAIN), way(HELPER)) == wanted, "{:?}", way(MAIN));
    }
    let coded = |name: &str, text: &str| format!("# -*- coding: {name} -*-\n{text}");
    let latin = |text: &str| coded("latin-1", text).chars().map(|c| c as u8).collect::<Vec<_>>();
    assert!(source_of(latin(MAIN), latin(HELPER)) == source_of(coded("utf-8", MAIN), coded("utf-8", HELPER)));
}

#[test]
fn a_linked_entry_imports_from_where_it_really_is() {
    let project = Project::new("")
        .with("réal place/app.py", "import helper\nimport linked\nprint(helper.WHERE, linked.WHERE)\n")
        .with("réal place/helper.py", "WHERE = 'beside the file'\n")
        .with("helper.py", "WHERE = 'beside the link'\n");
    symlink("réal place/app.py", project.path("app.py")).unwrap();
    symlink("../helper.py", project.path("réal place/linked.py")).unwrap();
    symlink("réal place", project.path("folder")).unwrap();
    for entry in ["app.py", "folder/app.py"] {
        assert!(project.output_of(&format!("diff -g {entry}")).contains("same as CPython"));
    }
}

#[test]
fn a_link_that_leads_nowhere_is_named() {
    let project = Project::new("import gone\nimport round\nprint(1)\n");
    symlink("nothing.py", project.path("gone.py")).unwrap();
    symlink("round.py", project.path("round.py")).unwrap();
    project.refuses(
        &mut project.postc("build main.py"),
        1,
        &["gone.py", "`nothing.py`", "round.py", "symbolic links"],
    );
    project.refuses(&mut project.postc("build gone.py"), 2, &["gone.py", "No such file"]);
}

/// Permissions do not stop root, so this also looks at what the folder holds afterwards.
#[test]
fn nothing_is_written_beside_the_source() {
    let project = Project::new("").with("src/main.py", MAIN).with("src/helper.py", HELPER);
    let folder = project.path("src");
    let changed = || fs::metadata(&folder).unwrap().modified().unwrap();
    let before = changed();
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o555)).unwrap();
    let ran = ["build -g src/main.py", "diff -g src"].map(|arguments| run(&mut project.postc(arguments)));
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
    assert!(ran.iter().all(|ran| ran.code == Some(0)), "{}{}", ran[0], ran[1]);
    assert_eq!(changed(), before);
}

#[test]
fn configuration_is_read_however_it_is_saved_and_its_mistakes_are_named() {
    let manifest = "[[tool.postc.ext-modules]]\nname = 'a'\nsources = ['a.c']\n";
    let target = "base = 'aarch64-linux-musl'\ncpu = 'cortex_a53'\n";
    let build = "build main.py --target board.toml --emit source";
    let project = |manifest: &[u8], target: &[u8]| {
        Project::new("print(1)\n").with("pyproject.toml", manifest).with("board.toml", target)
    };
    let saved = |text: &str| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n").replace(' ', "\t"));
    project(saved(manifest).as_bytes(), saved(target).as_bytes()).output_of(build);

    let wide = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let changed = |text: &str, old: &str, new: &str| text.replace(old, new).into_bytes();
    let cases: [(Vec<u8>, Vec<u8>, i32, &str); 7] = [
        (wide(manifest), target.into(), 1, "not UTF-8"),
        (manifest.into(), wide(target), 2, "not UTF-8"),
        (changed(manifest, "\n", "\r"), target.into(), 1, "carriage return"),
        (changed(manifest, "sources", "source"), target.into(), 1, "nearest known one is `sources`"),
        (changed(manifest, "postc", "PostC"), target.into(), 1, "nearest known one is `tool.postc`"),
        (changed(manifest, "tool.", "tools."), target.into(), 1, "nearest known one is `tool.postc`"),
        (manifest.into(), changed(target, "cpu", "CPU"), 2, "nearest known one is `cpu`"),
    ];
    for (manifest, target, code, wanted) in cases {
        let project = project(&manifest, &target);
        project.refuses(&mut project.postc(build), code, &[wanted]);
    }
}
