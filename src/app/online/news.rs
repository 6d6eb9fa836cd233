//! Quiet lines about other players. Each takes the footer's place for a moment, and so covers no
//! part of a game.

use std::collections::VecDeque;
use std::time::Duration;

use crate::engine::printable;
use crate::ui::{Screen, Target, fg};

const STAY: Duration = Duration::from_secs(4);
/// A line gives way sooner to one that waits.
const SHORTEST_STAY: Duration = Duration::from_millis(1500);
const MOST_LINES: usize = 4;
const CONTROL: &str = "news";

#[derive(Default)]
pub struct News {
    lines: VecDeque<String>,
    shown_for: Duration,
}

impl News {
    pub fn add(&mut self, line: String) {
        if self.lines.len() < MOST_LINES {
            self.lines.push_back(printable(&line));
        }
    }

    /// A click on a line brings the footer back, and presses nothing in it.
    pub fn takes_click(&mut self, target: &Target) -> bool {
        let is_hit = *target == Target::control(CONTROL);
        if is_hit {
            self.dismiss();
        }
        is_hit
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    fn dismiss(&mut self) {
        self.lines.pop_front();
        self.shown_for = Duration::ZERO;
    }

    pub fn advance(&mut self, time: Duration) {
        match self.wake_in() {
            Some(left) if left <= time => self.dismiss(),
            Some(_) => self.shown_for += time,
            None => {}
        }
    }

    pub fn wake_in(&self) -> Option<Duration> {
        let stay = match self.lines.len() {
            0 => return None,
            1 => STAY,
            _ => SHORTEST_STAY,
        };
        Some(stay.saturating_sub(self.shown_for))
    }

    pub fn draw(&self, screen: &mut Screen) {
        let Some(line) = self.lines.front() else {
            return;
        };
        let (_, row) = screen.area().split_bottom(1);
        screen.fill(row, screen.theme.surface);
        screen.centered(row, line, fg(screen.theme.hint));
        screen.region(row, Target::control(CONTROL));
    }
}
