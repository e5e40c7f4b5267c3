//! Builds that meet a damaged cache, a full disk or an interruption.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{EARLIER_OUTPUT, Project, run, succeeds, variables_of};

const HELLO: &str = "print('hello')\n";

/// gcc, unless the shell code in `mishap` ends it first. Each project has a cache of its own.
fn with_compiler() -> Project {
    let script = "#!/bin/sh\n. \"$(dirname \"$0\")/mishap\"\nexec gcc \"$@\"\n";
    let project = Project::new(HELLO).with("mycc", script).with("mishap", "");
    fs::set_permissions(project.path("mycc"), fs::Permissions::from_mode(0o755)).unwrap();
    project
}

fn build(project: &Project) -> Command {
    let mut command = project.postc("build main.py -g --cc ./mycc");
    command.env("POSTC_CACHE_DIR", project.path("cache"));
    command
}

#[track_caller]
fn recovers(project: &Project) {
    fs::write(project.path("mishap"), "").unwrap();
    succeeds(&mut build(project));
    assert_eq!(succeeds(&mut Command::new(project.path("main"))), "hello\n");
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    let Ok(children) = fs::read_dir(path) else { return vec![path.to_owned()] };
    children.flat_map(|child| files_under(&child.unwrap().path())).collect()
}

fn truncate(path: &Path) {
    let bytes = fs::read(path).unwrap();
    fs::write(path, &bytes[..bytes.len() / 2]).unwrap();
}

fn garble(path: &Path) {
    let bytes: Vec<u8> = fs::read(path).unwrap().iter().map(|byte| byte ^ 0x55).collect();
    fs::write(path, bytes).unwrap();
}

/// One test, since each empty cache costs a runtime.
#[test]
fn no_accident_poisons_the_cache_or_the_output() {
    let project = with_compiler();
    let half_done = "for last; do :; done; case $last in *output*) echo half > \"$last\";";
    let mishap =
        |action: &str| fs::write(project.path("mishap"), format!("{half_done} {action};; esac")).unwrap();
    for (action, cause, hint) in [
        ("echo 'No space left on device' >&2; exit 1", "no room on the disk", "hint: free some space"),
        ("kill -KILL $$", "signal 9", "hint: if nobody stopped it"),
    ] {
        mishap(action);
        let ran = project.refuses(&mut build(&project), 1, &[cause, hint]);
        assert!(!ran.stderr.contains("bug"), "{ran}");
    }
    mishap("kill -KILL $PPID; exit 0");
    assert_eq!(run(build(&project).args(["-o", "out"])).code, None);
    assert_eq!(fs::read_to_string(project.path("out")).unwrap(), EARLIER_OUTPUT);
    recovers(&project);

    let files = |kind: &str| files_under(&project.path("cache").join(kind));
    let relink = || fs::remove_dir_all(project.path("cache/linked")).unwrap();
    for damage in [truncate, garble] {
        files("linked").iter().for_each(|file| damage(file));
        recovers(&project);
        files("objects").iter().take(2).for_each(|file| damage(file));
        relink();
        recovers(&project);
    }
    files("seals").iter().take(2).for_each(|file| truncate(file));
    files("generated").iter().for_each(|file| truncate(file));
    files("sources").iter().step_by(2).for_each(|file| garble(file));
    files("sources").iter().step_by(3).for_each(|file| fs::remove_file(file).unwrap());
    fs::remove_dir_all(project.path("cache/objects")).unwrap();
    relink();
    recovers(&project);
}

/// A limit on the size of files fails a write half way, as a full disk does.
#[test]
fn a_failed_write_keeps_the_earlier_output() {
    let project = Project::new(HELLO);
    project.output_of("build main.py -g");
    let names = || fs::read_dir(project.path("")).unwrap().count();
    let before = names();
    let plain = project.postc("build main.py -g");
    let mut limited = Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 8; exec \"$@\"", "sh"]).current_dir(project.path(""));
    limited.arg(plain.get_program()).args(plain.get_args());
    limited.envs(variables_of(&plain));
    project.refuses(&mut limited, 1, &["cannot write `out`", "File too large"]);
    assert_eq!(names(), before + 1);
}

#[test]
fn generated_code_never_replaces_an_extensions_source() {
    let manifest = "[[tool.postc.ext-modules]]\nname = 'native'\nsources = ['*.c']\n";
    let project = Project::new(HELLO)
        .with("pyproject.toml", manifest)
        .with("native.c", "mine")
        .with("native.h", "mine");
    for name in ["native.c", "native.h"] {
        let ran = run(&mut project.postc(&format!("build main.py --emit source -o {name}")));
        assert!(ran.code == Some(2) && ran.stderr.contains("a source file"), "{ran}");
        assert_eq!(fs::read_to_string(project.path(name)).unwrap(), "mine");
    }
}
