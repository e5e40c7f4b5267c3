//! Runs a program under CPython and as compiled, and finds the first difference.

mod capture;
mod cpython;
pub mod functions;

use std::ffi::OsString;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::target::{System, Target};
use crate::toolchain::find;

pub use capture::Run;
use capture::{Ending, Input};
pub use cpython::CPython;

/// The variable that does for CPython what its `-O` does.
pub const OPTIMIZE: (&str, &str) = ("PYTHONOPTIMIZE", "1");

/// One program with its arguments, and how it behaved under CPython.
pub struct Oracle<'a> {
    arguments: &'a [OsString],
    input: Vec<u8>,
    timeout: Duration,
    pub expected: Run,
}

/// Where two runs part, and what each did there.
#[derive(Debug, PartialEq, Eq, serde::Serialize)]
pub struct Difference {
    pub place: String,
    pub cpython: String,
    pub postc: String,
}

impl<'a> Oracle<'a> {
    /// Runs CPython on postc's own standard input, which is recorded for the other runs.
    pub fn ask(mut cpython: Command, arguments: &'a [OsString], timeout: Duration) -> Result<Self> {
        let (expected, input) = capture::run(cpython.args(arguments), Input::Inherited, timeout)?;
        if let Ending::Stopped(why) = expected.ending {
            return Err(Error::failed(format!("under CPython the program {why}"))
                .with_hint("give it less to do, or more time with `--timeout`"));
        }
        Ok(Self { arguments, input, timeout, expected })
    }

    pub fn run(&self, target: &Target, executable: &Path) -> Result<Run> {
        let mut command = find::runner(target, executable)?;
        let (run, _) =
            capture::run(command.args(self.arguments), Input::Recorded(self.input.clone()), self.timeout)?;
        Ok(run.with_line_ends_of(Some(&self.expected), target))
    }
}

/// Compares standard output, then the exit status, then an uncaught exception's last line.
pub fn first_difference(expected: &Run, actual: &Run) -> Option<Difference> {
    let differ = |place: &str, cpython, postc| Some(Difference { place: place.to_owned(), cpython, postc });
    let (mut wanted, mut printed) = (lines(&expected.stdout), lines(&actual.stdout));
    for number in 1.. {
        match (wanted.next(), printed.next()) {
            (None, None) => break,
            (a, b) if a == b => {}
            (a, b) => {
                let (a, b) = show_lines(a, b);
                return differ(&format!("line {number} of standard output"), a, b);
            }
        }
    }
    if expected.ending != actual.ending {
        return differ("the exit status", expected.ending.to_string(), actual.ending.to_string());
    }
    let raised = String::from_utf8_lossy(&expected.stderr).contains("Traceback (most recent call last)");
    let [a, b] = [expected, actual].map(|run| lines(&run.stderr).rfind(|line| !is_leak_report(line)));
    if raised && a != b {
        let (a, b) = show_lines(a, b);
        return differ("the uncaught exception", a, b);
    }
    None
}

impl Run {
    /// Takes out the carriage returns that text gets on Windows. Bytes get none, so a line that is
    /// already as `expected` has it stays.
    fn with_line_ends_of(self, expected: Option<&Self>, target: &Target) -> Self {
        if target.system != System::Windows {
            return self;
        }
        let normal = |own: &[u8], wanted: &[u8]| {
            let (mut wanted, mut text) = (lines(wanted), Vec::new());
            for line in lines(own) {
                let is_same = wanted.next() == Some(line);
                match line.strip_suffix(b"\r\n").filter(|_| !is_same) {
                    Some(start) => text.extend(start.iter().chain(b"\n")),
                    None => text.extend(line),
                }
            }
            text
        };
        let stdout = normal(&self.stdout, expected.map_or(&[], |run| &run.stdout));
        Self { stdout, stderr: normal(&self.stderr, &[]), ..self }
    }

    pub fn succeeded(&self) -> bool {
        matches!(self.ending, Ending::Exited(status) if status.success())
    }

    /// What a debug build says of its memory at exit. CPython has nothing like it.
    pub fn leak_report(&self) -> Option<String> {
        let line = lines(&self.stderr).find(|line| is_leak_report(line))?;
        Some(String::from_utf8_lossy(line.trim_ascii()).trim_start_matches("postc: ").to_owned())
    }
}

impl std::fmt::Display for Ending {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Exited(status) => match status.code() {
                Some(code) => write!(formatter, "exit status {code}"),
                None => write!(formatter, "killed by signal {}", status.signal().unwrap_or_default()),
            },
            Self::Stopped(why) => formatter.write_str(why),
        }
    }
}

fn is_leak_report(line: &[u8]) -> bool {
    line.starts_with(b"postc: ") && line.trim_ascii_end().ends_with(b"allocations still live at exit")
}

fn lines(bytes: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n')
}

/// Quotes two lines; long ones are cut down to the part around their first differing byte.
fn show_lines(a: Option<&[u8]>, b: Option<&[u8]>) -> (String, String) {
    const WIDTH: usize = 160;
    let common = a.unwrap_or_default().iter().zip(b.unwrap_or_default()).take_while(|(a, b)| a == b).count();
    let start = if common < WIDTH * 3 / 4 { 0 } else { common - WIDTH / 2 };
    let show = |line: Option<&[u8]>| {
        let Some(line) = line else { return "(nothing more)".to_owned() };
        let end = line.len().min(start + WIDTH);
        let escape = |chunk: std::str::Utf8Chunk| {
            let text = format!("{:?}", chunk.valid());
            format!("{}{}", &text[1..text.len() - 1], chunk.invalid().escape_ascii())
        };
        let text: String = line[start..end].utf8_chunks().map(escape).collect();
        let dots = |is_cut| if is_cut { "..." } else { "" };
        format!("{}\"{text}\"{}", dots(start > 0), dots(end < line.len()))
    };
    (show(a), show(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(stdout: &str, code: i32, stderr: &str) -> Run {
        let ending = Ending::Exited(std::process::ExitStatus::from_raw(code << 8));
        Run { stdout: stdout.into(), stderr: stderr.into(), ending }
    }

    fn place(expected: Run, actual: Run) -> Option<String> {
        first_difference(&expected, &actual).map(|difference| difference.place)
    }

    #[test]
    fn each_kind_of_difference_is_found() {
        let traceback =
            |last: &str| format!("Traceback (most recent call last):\n  File \"{last}\"\n{last}\n");
        let line_2 = Some("line 2 of standard output".to_owned());
        assert_eq!(place(run("a\nb\n", 0, ""), run("a\nc\n", 1, "")), line_2);
        assert_eq!(place(run("a\nb\n", 0, ""), run("a\nb", 0, "")), line_2);
        assert_eq!(place(run("a\n", 0, ""), run("a\n\n", 0, "")), line_2);
        assert_eq!(place(run("", 0, ""), run("", 3, "")).unwrap(), "the exit status");
        assert_eq!(
            place(run("", 1, &traceback("A")), run("", 1, &traceback("B"))).unwrap(),
            "the uncaught exception"
        );
        assert_eq!(
            place(run("", 1, &traceback("A")), run("", 1, "A\npostc: 2 allocations still live at exit\n")),
            None
        );
        assert_eq!(place(run("a", 0, "a warning"), run("a", 0, "")), None);
    }

    #[test]
    fn only_the_line_ends_that_windows_adds_are_taken_out() {
        let (windows, expected) = (Target::find("x86_64-windows-gnu").unwrap(), run("a\nb\r\nc\r\n", 0, ""));
        let on = |target, stdout| run(stdout, 0, "").with_line_ends_of(Some(&expected), target).stdout;
        assert_eq!(on(windows, "a\r\nb\r\r\nc\r\n"), expected.stdout);
        assert_ne!(on(windows, "a\r\r\nb\r\nc\r\n"), expected.stdout);
        assert_ne!(on(Target::find("wasm32-wasi").unwrap(), "a\r\nb\r\nc\r\n"), expected.stdout);
    }

    #[test]
    fn a_long_line_is_shown_around_the_difference() {
        let line = |middle: &str| format!("{0}{middle}{0}", "é".repeat(500));
        let difference = first_difference(&run(&line("1"), 0, ""), &run(&line("2"), 0, "")).unwrap();
        assert!(
            difference.cpython.contains("é1é")
                && difference.postc.contains("é2é")
                && difference.postc.len() < 200
        );
    }
}
