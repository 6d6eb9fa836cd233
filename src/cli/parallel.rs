//! Work spread over all cores, with its results in order and progress on a terminal.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

/// Calls `report` with `work(0)`, `work(1)` and so on. An error from it ends the run at once.
pub fn in_order<T: Send + 'static>(
    count: usize,
    work: impl Fn(usize) -> T + Send + Sync + 'static,
    mut report: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let chosen = std::env::var("PUZZLE_ARCADE_THREADS").ok().and_then(|threads| threads.parse().ok());
    let threads = chosen.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get).min(count);
    let (shared, (sender, results)) = (Arc::new((work, AtomicUsize::new(0))), mpsc::channel());
    // Not scoped threads: a closed pipe must not wait for the games that are still being played.
    let spawn = |_| {
        let (shared, sender) = (shared.clone(), sender.clone());
        thread::Builder::new().spawn(move || {
            let (work, next) = &*shared;
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .take_while(|&index| index < count);
            let _ = indices.map(|index| (index, work(index))).try_for_each(|result| sender.send(result));
        })
    };
    let workers = (0..threads).map(spawn).collect::<Result<Vec<_>, _>>()?;
    drop(sender);

    let progress = ProgressBar::new(count as u64)
        .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len}  {elapsed}")?);
    progress.tick();
    let (mut early, mut reported) = (BTreeMap::new(), 0);
    for (index, result) in results {
        progress.inc(1);
        early.insert(index, result);
        while let Some(result) = early.remove(&reported) {
            progress.suspend(|| report(result))?;
            reported += 1;
        }
    }
    progress.finish_and_clear();
    // A worker that panicked has left results out, which must not pass for success.
    if let Some(panic) = workers.into_iter().find_map(|worker| worker.join().err()) {
        std::panic::resume_unwind(panic);
    }
    Ok(())
}
