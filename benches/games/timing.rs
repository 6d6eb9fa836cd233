//! Times a piece of work and prints the spread.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// Runs `work` with each of `0..runs`, prints a line, and returns the median.
pub fn measure<T>(what: &str, runs: u32, mut work: impl FnMut(u32) -> T) -> Duration {
    let time = |run| {
        let start = Instant::now();
        black_box(work(black_box(run)));
        start.elapsed()
    };
    report(what, (0..runs).map(time).collect())
}

/// Prints a line for times taken elsewhere, and returns the median.
pub fn report(what: &str, mut times: Vec<Duration>) -> Duration {
    times.sort();
    let runs = times.len();
    let at = |percent: usize| times[(runs - 1) * percent / 100];
    println!(
        "  {what:<52} median {:>9.2?}  p99 {:>9.2?}  max {:>9.2?}  ({runs} runs)",
        at(50),
        at(99),
        at(100)
    );
    at(50)
}
