//! A limit on how often something may happen, with room for a burst.

use std::time::{Duration, Instant};

pub struct Allowance {
    burst: f64,
    a_second: f64,
    spent: f64,
    counted: Option<Instant>,
}

impl Allowance {
    pub const fn new(burst: f64, a_second: f64) -> Self {
        Self {
            burst,
            a_second,
            spent: 0.0,
            counted: None,
        }
    }

    /// False, and nothing is taken, if there is not that much left.
    pub fn take(&mut self, amount: f64, now: Instant) -> bool {
        let has = self.has(amount, now);
        if has {
            self.spend(amount, now);
        }
        has
    }

    /// For what has happened already. What was not there is owed.
    pub fn spend(&mut self, amount: f64, now: Instant) {
        self.spent = self.spent_at(now) + amount;
        self.counted = Some(now);
    }

    pub fn has(&self, amount: f64, now: Instant) -> bool {
        self.spent_at(now) + amount <= self.burst
    }

    /// How long until no more than `owed` is owed; `None` if that is now.
    pub fn wait(&self, owed: f64, now: Instant) -> Option<Duration> {
        let excess = self.spent_at(now) - self.burst - owed;
        if excess <= 0.0 {
            return None;
        }
        Some(Duration::from_secs_f64(excess / self.a_second))
    }

    pub fn is_whole(&self, now: Instant) -> bool {
        self.spent_at(now) == 0.0
    }

    fn spent_at(&self, now: Instant) -> f64 {
        let passed = now - self.counted.unwrap_or(now);
        (self.spent - passed.as_secs_f64() * self.a_second).max(0.0)
    }
}
