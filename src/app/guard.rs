//! Keeps an input that was playing the game from also dismissing its result unread.

use std::time::Duration;

use super::review::REVIEW;
use crate::ui::Key;

/// How long a result is safe from an input that was in use as the game ended.
const TIME_TO_READ: Duration = Duration::from_millis(1000);
/// After that, the input must also have rested this long: a held key never does.
const REST: Duration = Duration::from_millis(300);

/// The inputs that mean one thing in play and another on the result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trigger {
    Enter,
    Tab,
    Review,
    Click,
}

impl Trigger {
    pub fn of(key: Key) -> Option<Self> {
        match key {
            Key::Enter => Some(Self::Enter),
            Key::Tab => Some(Self::Tab),
            _ if REVIEW.keys == [key] => Some(Self::Review),
            _ => None,
        }
    }
}

/// For each trigger, how much longer it counts as being in use.
#[derive(Default)]
pub struct ResultGuard([Duration; 4]);

impl ResultGuard {
    pub fn played_with(&mut self, trigger: Trigger) {
        self.0[trigger as usize] = TIME_TO_READ;
    }

    pub fn game_ended(&mut self) {
        for left in &mut self.0 {
            if !left.is_zero() {
                *left = TIME_TO_READ;
            }
        }
    }

    pub fn advance(&mut self, time: Duration) {
        for left in &mut self.0 {
            *left = left.saturating_sub(time);
        }
    }

    pub fn holds(&self, trigger: Trigger) -> bool {
        !self.0[trigger as usize].is_zero()
    }

    /// Whether this use of a trigger is to be ignored.
    pub fn blocks(&mut self, trigger: Trigger) -> bool {
        if !self.holds(trigger) {
            return false;
        }
        let left = &mut self.0[trigger as usize];
        *left = REST.max(*left);
        true
    }
}
