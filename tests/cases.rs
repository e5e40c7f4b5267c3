//! Tests that are Python files. `docs/testing.md` says how to add one.

mod support;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Failed, Trial};
use sha2::{Digest, Sha256};
use support::{ROOT, postc, run};

/// Every program runs optimised with `c` and `qbe`, and with `llvm` under `-g`. By default one in this many
/// also has the other builds for the host...
const HOST_SHARE: usize = 24;
/// ...and one in this many a build for each other target, by each backend in turn.
const TARGET_SHARE: usize = 24;
/// Each costs a C library, a runtime and cpyext, so by default they run only what says `# postc: rare-targets`.
/// Their slice has `rare_` in its names.
const RARE_TARGETS: [&str; 5] =
    ["aarch64-linux-gnu", "s390x-linux-musl", "wasm32-wasi", "x86-linux-musl", WINDOWS];
/// Our own programs have their run with `qbe` here, so that all of them run on two targets.
const SECOND_TARGET: &str = "aarch64-linux-musl";
const WINDOWS: &str = "x86_64-windows-gnu";
const BACKENDS: [&str; 3] = ["c", "llvm", "qbe"];
const TIMEOUT_SECONDS: &str = "180";

type Verdict = Result<(), Failed>;

fn main() -> ExitCode {
    let targets = other_targets();
    let mut trials = Vec::new();
    for (kind, folder) in
        [("programs", "tests/programs"), ("vendor", "vendor-tests"), ("examples", "examples")]
    {
        for case in cases(folder) {
            trials.extend(program_trials(kind, &case, &targets));
        }
    }
    for case in cases("tests/errors") {
        trials.push(Trial::test(format!("errors::{}", case.name), move || has_reviewed_errors(&case)));
    }
    for case in cases("tests/differences") {
        trials.push(Trial::test(format!("differences::{}", case.name), move || differs_as_recorded(&case)));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// `NAME.py`, or `NAME/main.py`.
#[derive(Clone)]
struct Case {
    name: String,
    entry: PathBuf,
}

fn cases(folder: &str) -> Vec<Case> {
    let case = |path: PathBuf| {
        let entry = if path.is_dir() { path.join("main.py") } else { path.clone() };
        let name = path.file_stem()?.to_str()?.to_owned();
        (entry.is_file() && entry.extension()? == "py").then_some(Case { name, entry })
    };
    let children = fs::read_dir(Path::new(ROOT).join(folder)).into_iter().flatten().flatten();
    let mut cases: Vec<Case> = children.filter_map(|child| case(child.path())).collect();
    cases.sort_by(|a, b| a.name.cmp(&b.name));
    cases
}

impl Case {
    /// What follows `# postc: NAME` in the file's first lines.
    fn directive(&self, name: &str) -> Option<String> {
        let text = String::from_utf8_lossy(&fs::read(&self.entry).unwrap()).into_owned();
        text.lines()
            .take(20)
            .find_map(|line| Some(line.strip_prefix("# postc: ")?.strip_prefix(name)?.to_owned()))
    }

    /// A `postc` command on the entry file, in its folder.
    fn postc(&self, subcommand: &str) -> Command {
        let mut command = postc(self.entry.parent().unwrap());
        command.arg(subcommand).arg(self.entry.file_name().unwrap());
        command.args(self.directive("flags").unwrap_or_default().split_whitespace());
        command
    }

    /// A number that spreads the cases evenly, and stays the same as others are added.
    fn lot(&self) -> usize {
        let digest = Sha256::digest(&self.name);
        usize::from(u16::from_le_bytes([digest[0], digest[1]]))
    }
}

/// Every target but the one that a plain `postc build` makes, with the backends that serve it.
fn other_targets() -> Vec<(String, Vec<&'static str>)> {
    let host = format!("{}-linux-gnu", std::env::consts::ARCH);
    let ask = |arguments: &[&str]| run(postc(Path::new(ROOT)).args(arguments)).stdout;
    let (listing, infos) =
        (ask(&["targets"]), BACKENDS.map(|backend| (backend, ask(&["backend-info", backend]))));
    let serving = |name: &str| {
        infos.iter().filter(|(_, info)| info.contains(name)).map(|&(backend, _)| backend).collect()
    };
    let names = listing
        .lines()
        .skip(1)
        .filter(|row| !row.contains("in firmware") && !row.contains("only linked"))
        .filter_map(|row| row.split(' ').next());
    names.filter(|&name| name != host).map(|name| (name.to_owned(), serving(name))).collect()
}

/// The whole matrix for one program. What is outside the default slice is marked as ignored.
fn program_trials(kind: &str, case: &Case, targets: &[(String, Vec<&str>)]) -> Vec<Trial> {
    let (lot, everywhere) = (case.lot(), case.directive("everywhere").is_some());
    let is_slow = case.directive("slow").is_some();
    let has_second_target = kind == "programs" && !everywhere;
    let has_host_qbe = !has_second_target || lot % HOST_SHARE == 2;
    let mut builds = vec![
        ("host::c+qbe".to_owned(), "--backend c --backend qbe".to_owned(), has_host_qbe),
        ("host::c".into(), "--backend c".into(), !has_host_qbe),
        ("host::llvm".into(), "--backend llvm".into(), everywhere || lot % HOST_SHARE == 1),
        ("debug::llvm".into(), "-g --backend llvm".into(), true),
        ("debug::c+qbe".into(), "-g --backend c --backend qbe".into(), everywhere || lot % HOST_SHARE == 0),
    ];
    let (rare, common): (Vec<_>, Vec<_>) =
        targets.iter().partition(|(name, _)| RARE_TARGETS.contains(&&**name));
    let lacking = case.directive("not-on").unwrap_or_default();
    for (index, (target, backends)) in
        rare.iter().enumerate().filter(|(_, (name, _))| !lacking.contains(name))
    {
        for backend in backends {
            let is_picked = !is_slow && (everywhere || (lot + index) % TARGET_SHARE == 0);
            let mark = if is_picked && *backend == "c" { "::rare_slice" } else { "" };
            let is_in_slice =
                case.directive("rare-targets").is_some_and(|names| names.contains(target)) && *backend == "c";
            builds.push((
                format!("{target}::{backend}{mark}"),
                format!("--target {target} --backend {backend}"),
                is_in_slice,
            ));
        }
    }
    for (index, (target, backends)) in common.iter().enumerate() {
        let (turn, place) = ((lot + index) / TARGET_SHARE, (lot + index) % TARGET_SHARE);
        for (at, backend) in backends.iter().enumerate() {
            let is_in_slice = if everywhere {
                at == 0 || (lot + index) % backends.len() == at
            } else {
                place == 0 && turn % backends.len() == at
                    || has_second_target && target == SECOND_TARGET && *backend == "qbe"
            };
            builds.push((
                format!("{target}::{backend}"),
                format!("--target {target} --backend {backend}"),
                is_in_slice,
            ));
        }
    }
    let trial = |(build, flags, is_in_slice): (String, String, bool)| {
        let case = case.clone();
        Trial::test(format!("{kind}::{}::{build}", case.name), move || behaves_as_cpython(&case, &flags))
            .with_ignored_flag(!is_in_slice || is_slow)
    };
    builds.into_iter().map(trial).collect()
}

fn behaves_as_cpython(case: &Case, flags: &str) -> Verdict {
    // Under Wine all programs share one temporary folder, so two builds of a case must not run at once.
    let entry = File::open(&case.entry)?;
    if flags.contains(WINDOWS) {
        entry.lock()?;
    }
    let mut diff = case.postc("diff");
    diff.args(flags.split(' ')).args(["--timeout", TIMEOUT_SECONDS, "--"]);
    diff.args(fs::read_to_string(case.entry.with_file_name("args")).unwrap_or_default().lines());
    if let Ok(input) = File::open(case.entry.with_file_name("stdin")) {
        diff.stdin(input);
    }
    let ran = run(&mut diff);
    if ran.code != Some(0) || !ran.stdout.contains("same as CPython") {
        return Err(ran.into());
    }
    if ran.stdout.contains("(0 bytes of output, exit status 0)") {
        return Err("the program prints nothing, so nothing was compared".into());
    }
    if ran.stderr.contains("allocations still live at exit") && case.directive("keeps").is_none() {
        return Err(format!("{}(one whose extension keeps objects says `# postc: keeps`)", ran.stderr).into());
    }
    Ok(())
}

fn has_reviewed_errors(case: &Case) -> Verdict {
    let ran = run(&mut case.postc("check"));
    if ran.code != Some(1) || ran.stdout.is_empty() {
        return Err(format!("expected diagnostics, got {ran}").into());
    }
    insta::with_settings!({snapshot_path => "errors", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(case.name.as_str(), ran.stdout);
    });
    Ok(())
}

fn differs_as_recorded(case: &Case) -> Verdict {
    let compared = run(case.postc("diff").args(["--timeout", TIMEOUT_SECONDS]));
    if !compared.stdout.contains("differs from CPython") {
        return Err(format!("expected a difference from CPython, got {compared}").into());
    }
    let ran = run(&mut case.postc("run"));
    let last_words = ran.stderr.lines().last().unwrap_or_default();
    let actual = match ran.code {
        Some(0) => ran.stdout,
        Some(code) => format!("{}[exit {code}] {last_words}\n", ran.stdout),
        None => return Err(format!("the program was killed: {ran}").into()),
    };
    let record = case.entry.with_extension("out");
    if std::env::var_os("POSTC_BLESS").is_some() {
        fs::write(&record, &actual)?;
    }
    let expected = fs::read_to_string(&record).map_err(|error| format!("{}: {error}", record.display()))?;
    if actual == expected { Ok(()) } else { Err(format!("expected:\n{expected}\ngot:\n{actual}").into()) }
}
