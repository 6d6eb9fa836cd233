//! A token bucket that keeps a remote link from falling behind. It holds frames back, never
//! input, and the latest frame always goes out.

use std::time::{Duration, Instant};

const BYTES_A_SECOND: f64 = 20_000.0;
const BURST: f64 = 4_000.0;
/// How far into debt a still frame may go, so that it need not wait behind an animation's.
const STILL_CREDIT: f64 = 3_000.0;

pub struct Pacing {
    remote: bool,
    balance: f64,
    counted: Instant,
}

impl Pacing {
    pub fn new(remote: bool, now: Instant) -> Self {
        Self {
            remote,
            balance: BURST,
            counted: now,
        }
    }

    /// When the next frame may go out, unless that is now.
    pub fn hold_until(&mut self, now: Instant, animating: bool) -> Option<Instant> {
        self.balance =
            BURST.min(self.balance + (now - self.counted).as_secs_f64() * BYTES_A_SECOND);
        self.counted = now;
        let debt = -self.balance - if animating { 0.0 } else { STILL_CREDIT };
        if debt <= 0.0 {
            return None;
        }
        Some(now + Duration::from_secs_f64(debt / BYTES_A_SECOND))
    }

    pub fn spend(&mut self, bytes: usize) {
        if self.remote {
            self.balance -= bytes as f64;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bytes_in_a_second(remote: bool, animating: bool) -> usize {
        let start = Instant::now();
        let mut pacing = Pacing::new(remote, start);
        let mut send = |frame: &u64| {
            let free = pacing
                .hold_until(start + Duration::from_millis(16 * frame), animating)
                .is_none();
            pacing.spend(if free { 3000 } else { 0 });
            free
        };
        (0..62).filter(&mut send).count() * 3000
    }

    #[test]
    fn only_a_remote_link_is_held_to_its_rate() {
        assert_eq!(bytes_in_a_second(false, true), 62 * 3000);
        for animating in [true, false] {
            assert!((20_000..=32_000).contains(&bytes_in_a_second(true, animating)));
        }
    }
}
