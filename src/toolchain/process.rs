//! Running tools: their output, progress while they take long, and several at a time.

use std::ffi::OsStr;
use std::io::{IsTerminal, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::error::{Context, Error, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verbosity {
    /// No progress.
    Quiet,
    Normal,
    /// Each tool's command line too.
    Verbose,
}

/// The command line sets it.
pub static VERBOSITY: OnceLock<Verbosity> = OnceLock::new();

pub fn is_quiet() -> bool {
    VERBOSITY.get() == Some(&Verbosity::Quiet)
}

/// With `--verbose`, shows a command that is about to start, as a line for a shell.
pub fn trace(command: &Command) {
    if VERBOSITY.get() != Some(&Verbosity::Verbose) {
        return;
    }
    let quote = |word: &OsStr| {
        let word = word.to_string_lossy();
        shlex::try_quote(&word).map_or_else(|_| word.to_string(), String::from)
    };
    let folder = command.get_current_dir().map(|folder| format!("cd {} &&", quote(folder.as_os_str())));
    let variables =
        command.get_envs().filter_map(|(name, value)| Some(format!("{}={}", name.display(), quote(value?))));
    let words = [command.get_program()].into_iter().chain(command.get_args()).map(quote);
    let line: Vec<_> = folder.into_iter().chain(variables).chain(words).collect();
    _ = std::io::stderr().write_all(format!("+ {}\n", line.join(" ")).as_bytes());
}

/// What a tool said when it failed.
#[derive(Clone, Debug)]
pub struct Complaint(pub String);

impl Complaint {
    const SHOWN_LINES: usize = 12;

    /// A few lines from a compiler's or a linker's first error on. Later errors mostly follow from that one.
    pub fn first_errors(&self) -> String {
        let lines: Vec<_> = self.0.trim_end().lines().collect();
        let first = lines.iter().position(|line| line.contains("error: "));
        // GNU ld calls nothing an error before its last line.
        let first = first.filter(|&at| !lines[at].starts_with("collect2")).unwrap_or(0);
        let is_lead_in =
            |line: &&&str| line.starts_with("In file included") || line.trim_start().starts_with("from ");
        let start = first - lines[..first].iter().rev().take_while(is_lead_in).take(3).count();
        let end = lines.len().min(start + Self::SHOWN_LINES);
        let rest = (end < lines.len()).then(|| format!("\n... and {} more lines", lines.len() - end));
        lines[start..end].join("\n") + &rest.unwrap_or_default()
    }
}

/// Runs a tool to its end, and returns its standard output.
pub fn run(command: &mut Command) -> Result<std::result::Result<String, Complaint>> {
    trace(command);
    let output = command.stdin(Stdio::null()).output().cannot("start", Path::new(command.get_program()))?;
    let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
    if !output.status.success() {
        check_machine(command, output.status, &String::from_utf8_lossy(&output.stderr))?;
    }
    Ok(match String::from_utf8_lossy(&output.stderr) {
        _ if output.status.success() => Ok(stdout),
        stderr if stderr.trim().is_empty() => Err(Complaint(format!("{stdout}{}", output.status))),
        stderr => Err(Complaint(stderr.into_owned())),
    })
}

/// A full disk, as the C library and zig spell it.
const NO_ROOM: [&str; 7] = [
    "No space left on device",
    "Disk quota exceeded",
    "File too large",
    "File size limit exceeded",
    "NoSpaceLeft",
    "DiskQuota",
    "FileTooBig",
];

/// The error for a tool that failed with these words, if they tell of a full disk.
pub fn lack_of_room(tool: &OsStr, said: &str) -> Option<Error> {
    NO_ROOM.iter().any(|words| said.contains(words)).then(|| {
        Error::failed(format!("`{}` has no room on the disk for its output", tool.display()))
            .with_hint("free some space, as `postc cache clean` does, or set POSTC_CACHE_DIR to another disk")
            .with_details(said)
    })
}

/// Finds the failures that are the machine's, which must not be blamed on the tool's input.
fn check_machine(command: &Command, status: ExitStatus, stderr: &str) -> Result<()> {
    // SIGHUP, SIGINT, SIGKILL and SIGTERM.
    const FROM_OUTSIDE: [i32; 4] = [1, 2, 9, 15];
    let tool = command.get_program();
    let stopped = status.signal().filter(|signal| FROM_OUTSIDE.contains(signal)).map(|signal| {
        Error::failed(format!("`{}` was stopped by signal {signal}", tool.display()))
            .with_hint("if nobody stopped it, the machine may have run out of memory")
            .with_details(stderr)
    });
    lack_of_room(tool, stderr).or(stopped).map_or(Ok(()), Err)
}

/// `None` if the child had to be stopped.
pub fn wait_at_most(child: &mut Child, limit: Duration) -> std::io::Result<Option<ExitStatus>> {
    let start = Instant::now();
    while start.elapsed() < limit {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        thread::sleep(Duration::from_millis(1) + start.elapsed().min(Duration::from_millis(100)) / 10);
    }
    child.kill()?;
    child.wait().map(|_| None)
}

/// Does `work`, and if that takes a while, says what is going on.
pub fn with_progress<T>(activity: &str, work: impl FnOnce() -> T) -> T {
    let (running, finished) = mpsc::channel::<()>();
    let still_running =
        move |seconds| finished.recv_timeout(Duration::from_secs(seconds)) == Err(RecvTimeoutError::Timeout);
    thread::scope(|scope| {
        scope.spawn(move || {
            let (start, mut stderr) = (Instant::now(), std::io::stderr());
            if is_quiet() || !still_running(2) {
                return;
            }
            _ = writeln!(stderr, "postc: {activity}");
            if stderr.is_terminal() {
                while still_running(1) {
                    _ = write!(stderr, "\r{:>5} s", start.elapsed().as_secs());
                }
                _ = write!(stderr, "\r        \r");
            }
        });
        let result = work();
        drop(running);
        result
    })
}

/// Maps on every core, and keeps the order.
pub fn parallel_map<T: Sync, R: Send>(items: &[T], map: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let work = || {
        let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indexes.map_while(|index| Some((index, map(items.get(index)?)))).collect::<Vec<_>>()
    };
    let count = thread::available_parallelism().map_or(1, usize::from).min(items.len());
    let mut results: Vec<(usize, R)> = thread::scope(|scope| {
        let workers: Vec<_> = (0..count).map(|_| scope.spawn(work)).collect();
        let joined = workers.into_iter().map(|worker| worker.join());
        joined.flat_map(|results| results.unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect()
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
