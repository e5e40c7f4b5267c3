//! How long each stage has taken in this process, for `--timings`.

use std::fmt::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// In order of first use.
static STAGES: Mutex<Vec<(&str, Duration)>> = Mutex::new(Vec::new());

fn stages() -> MutexGuard<'static, Vec<(&'static str, Duration)>> {
    STAGES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Stages must not nest.
pub fn measure<T>(stage: &'static str, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    let mut stages = stages();
    match stages.iter_mut().find(|(name, _)| *name == stage) {
        Some((_, spent)) => *spent += start.elapsed(),
        None => stages.push((stage, start.elapsed())),
    }
    result
}

pub fn table(total: Duration) -> String {
    let mut rows = stages().clone();
    let other = total.saturating_sub(rows.iter().map(|(_, spent)| *spent).sum());
    rows.extend([("other", other), ("total", total)]);
    let mut text = String::new();
    for (stage, spent) in rows {
        _ = writeln!(text, "{stage:<12}{:>9.1} ms", spent.as_secs_f64() * 1e3);
    }
    text.trim_end().to_owned()
}
