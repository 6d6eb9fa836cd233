//! Work spread over all cores, with its results in order and progress on a terminal.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;

use anyhow::Result;

/// Calls `report` with `work(0)`, `work(1)` and so on. An error from it ends the run at once.
pub fn in_order<T: Send + 'static>(
    count: usize,
    work: impl Fn(usize) -> T + Send + Sync + 'static,
    mut report: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let chosen = std::env::var("PUZZLE_ARCADE_THREADS")
        .ok()
        .and_then(|threads| threads.parse().ok());
    let threads = chosen
        .or_else(|| thread::available_parallelism().ok())
        .map_or(1, NonZero::get)
        .min(count);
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
    let workers = (0..threads).map(spawn).collect::<Result<Vec<_>, _>>()?;
    drop(sender);

    let mut early = BTreeMap::new();
    let mut reported = 0;
    show_progress(&format!("0 of {count} done"));
    for (index, result) in results {
        show_progress("");
        early.insert(index, result);
        while let Some(result) = early.remove(&reported) {
            report(result)?;
            reported += 1;
        }
        show_progress(&format!("{} of {count} done", reported + early.len()));
    }
    show_progress("");
    // A worker that panicked has left results out, which must not pass for success.
    if let Some(panic) = workers.into_iter().find_map(|worker| worker.join().err()) {
        std::panic::resume_unwind(panic);
    }
    Ok(())
}

/// Replaces the last line of standard error, if that is a terminal.
pub fn show_progress(text: &str) {
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "\r\x1b[K{text}");
    }
}
