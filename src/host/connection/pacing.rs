//! A token bucket that keeps a remote link from falling behind. It holds frames back, never
//! input, and the latest frame always goes out.

use std::time::Instant;

use crate::host::allowance::Allowance;

const BYTES_A_SECOND: f64 = 20_000.0;
const BURST: f64 = 4_000.0;
/// How far into debt a still frame may go, so that it need not wait behind an animation's.
const STILL_CREDIT: f64 = 3_000.0;

pub struct Pacing {
    remote: bool,
    allowance: Allowance,
}

impl Pacing {
    pub fn new(remote: bool) -> Self {
        Self {
            remote,
            allowance: Allowance::new(BURST, BYTES_A_SECOND),
        }
    }

    /// When the next frame may go out, unless that is now.
    pub fn hold_until(&self, now: Instant, animating: bool) -> Option<Instant> {
        let credit = if animating { 0.0 } else { STILL_CREDIT };
        Some(now + self.allowance.wait(credit, now)?)
    }

    pub fn spend(&mut self, bytes: usize, now: Instant) {
        if self.remote {
            self.allowance.spend(bytes as f64, now);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn bytes_in_a_second(remote: bool, animating: bool) -> usize {
        let start = Instant::now();
        let mut pacing = Pacing::new(remote);
        let mut send = |frame: &u64| {
            let now = start + Duration::from_millis(16 * frame);
            let free = pacing.hold_until(now, animating).is_none();
            pacing.spend(if free { 3000 } else { 0 }, now);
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
