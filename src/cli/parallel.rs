//! Work spread over all cores, with its results in order and progress on a terminal.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::engine::printable;

const TICK: Duration = Duration::from_secs(1);
/// Of a name, in characters, so that the line of progress never wraps.
const LONGEST_NAME: usize = 30;

pub struct Pool {
    pub threads: usize,
    count: usize,
    /// What each piece of work is called, where they have names.
    names: Vec<String>,
}

impl Pool {
    pub fn new(names: impl Iterator<Item = String>) -> Self {
        let names: Vec<String> = names.collect();
        Self {
            count: names.len(),
            names,
            ..Self::unnamed(0)
        }
    }

    pub fn unnamed(count: usize) -> Self {
        let chosen = std::env::var("PUZZLE_ARCADE_THREADS").unwrap_or_default();
        let threads = chosen.parse().or_else(|_| thread::available_parallelism());
        Self {
            threads: threads.map_or(1, NonZero::get),
            count,
            names: Vec::new(),
        }
    }

    /// Calls `report` with `work(0)`, `work(1)` and so on. An error from it ends the run at once.
    pub fn run<T: Send + 'static>(
        &self,
        work: impl Fn(usize) -> T + Send + Sync + 'static,
        mut report: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let count = self.count;
        let shared = Arc::new((work, AtomicUsize::new(0)));
        let (sender, results) = mpsc::channel();
        // Not scoped threads: a closed pipe must not wait for the games that are still being played.
        let spawn = |_| {
            let shared = shared.clone();
            let sender = sender.clone();
            thread::Builder::new().spawn(move || {
                let (work, next) = &*shared;
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    if index >= count || sender.send((index, work(index))).is_err() {
                        break;
                    }
                }
            })
        };
        let workers = (0..self.threads.min(count)).map(spawn);
        let workers = workers.collect::<Result<Vec<_>, _>>()?;
        drop(sender);

        let mut early = BTreeMap::new();
        let mut reported = 0;
        let mut last_report = Instant::now();
        loop {
            show_progress(&self.progress(reported + early.len(), reported, last_report.elapsed()));
            match results.recv_timeout(TICK) {
                Ok((index, result)) => drop(early.insert(index, result)),
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => break,
            }
            show_progress("");
            while let Some(result) = early.remove(&reported) {
                report(result)?;
                reported += 1;
                last_report = Instant::now();
            }
        }
        show_progress("");
        // A worker that panicked has left results out, which must not pass for success.
        if let Some(panic) = workers.into_iter().find_map(|worker| worker.join().err()) {
            std::panic::resume_unwind(panic);
        }
        Ok(())
    }

    fn progress(&self, done: usize, awaited: usize, waited: Duration) -> String {
        let mut line = format!("{done} of {} done", self.count);
        if let Some(name) = self.names.get(awaited)
            && waited >= TICK
        {
            let cut = name.chars().count().saturating_sub(LONGEST_NAME);
            let name: String = printable(name).chars().skip(cut).collect();
            line += &format!("; working on {name}, {} s", waited.as_secs());
        }
        line
    }
}

/// Replaces the last line of standard error, if that is a terminal.
pub fn show_progress(text: &str) {
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "\r\x1b[K{text}");
    }
}
