//! What the property tests share.

use proptest::test_runner::{Config, RngSeed};

/// Runs the same `cases` every time, so that a failure repeats and no file is written.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
