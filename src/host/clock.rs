//! The system's clock.

use std::time::{Instant, SystemTime};

use crate::engine::Day;

/// A moment, as a connection is told it.
#[derive(Clone, Copy)]
pub struct Time {
    pub instant: Instant,
    pub today: Day,
}

impl Time {
    pub fn now() -> Self {
        Self {
            instant: Instant::now(),
            today: today(),
        }
    }
}

pub fn today() -> Day {
    let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    Day::from_unix_seconds(since_1970.as_secs())
}
