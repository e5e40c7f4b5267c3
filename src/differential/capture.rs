//! Runs a program that may misbehave, and keeps what it wrote.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::error::{Context, Result};
use crate::toolchain::process;

const MAX_OUTPUT_BYTES: u64 = 1 << 30;

#[derive(Debug)]
pub struct Run {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    Stopped(&'static str),
}

pub enum Input {
    Inherited,
    Recorded(Vec<u8>),
}

/// Gives the program a temporary folder of its own, unless its runner names one.
/// Also returns the inherited input that it was offered.
pub fn run(command: &mut Command, input: Input, timeout: Duration) -> Result<(Run, Vec<u8>)> {
    let scratch = tempfile::tempdir().cannot("write to", &std::env::temp_dir())?;
    if command.get_envs().all(|(name, _)| name != "TMPDIR") {
        command.env("TMPDIR", scratch.path());
    }
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    process::trace(command);
    let mut child = command.spawn().cannot("start", Path::new(command.get_program()))?;
    let (Some(mut stdin), Some(stdout), Some(stderr)) =
        (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        unreachable!("all three streams are piped")
    };
    let (record, recording) = mpsc::channel();
    // Not joined: our own input may never end, and the program need not read it.
    thread::spawn(move || match input {
        Input::Inherited => relay(stdin, &record),
        Input::Recorded(bytes) => stdin.write_all(&bytes),
    });
    let (stdout, stderr) = (collect(stdout), collect(stderr));
    let status =
        process::wait_at_most(&mut child, timeout).cannot("wait for", Path::new(command.get_program()))?;
    let mut ending = status.map_or(Ending::Stopped("ran out of time"), Ending::Exited);
    let [stdout, stderr] = [stdout, stderr].map(|reader| reader.join().unwrap_or_default());
    if stdout.len().max(stderr.len()) as u64 == MAX_OUTPUT_BYTES {
        ending = Ending::Stopped("wrote more than 1 GiB");
    }
    Ok((Run { stdout, stderr, ending }, recording.try_iter().flatten().collect()))
}

fn relay(mut child: ChildStdin, record: &mpsc::Sender<Vec<u8>>) -> io::Result<()> {
    let mut buffer = [0; 8192];
    loop {
        let count = io::stdin().read(&mut buffer)?;
        if count == 0 || record.send(buffer[..count].to_vec()).is_err() {
            return Ok(());
        }
        child.write_all(&buffer[..count])?;
    }
}

fn collect(stream: impl Read + Send + 'static) -> thread::JoinHandle<Vec<u8>> {
    thread::spawn(move || {
        let mut bytes = Vec::new();
        _ = stream.take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes);
        bytes
    })
}
