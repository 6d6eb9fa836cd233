//! Messages that must not be missed, shown one at a time above the footer.

use std::collections::VecDeque;
use std::time::Duration;

use super::page::body;
use crate::engine::printable;
use crate::ui::{Screen, Theme, fg, widgets};

/// A notice goes with the first input after this long, or after this many inputs. So it needs no
/// timer, and a player in full flow still sees it.
const SHORTEST_STAY: Duration = Duration::from_secs(3);
const MOST_INPUTS: u32 = 12;

#[derive(Default)]
pub struct Notices {
    waiting: VecDeque<String>,
    shown_for: Duration,
    inputs: u32,
    /// While there are any, a mark stays in the corner of every screen.
    failures: Vec<String>,
}

impl Notices {
    pub fn add(&mut self, text: String) {
        let text = printable(&text);
        if self.waiting.is_empty() {
            self.start_showing();
        }
        if !self.waiting.contains(&text) {
            self.waiting.push_back(text);
        }
    }

    /// Tells of each failure to save once, and no longer than it lasts.
    pub fn set_failures(&mut self, failures: Vec<String>) {
        let failures: Vec<String> = failures.iter().map(|failure| printable(failure)).collect();
        let earlier = std::mem::replace(&mut self.failures, failures.clone());
        self.waiting
            .retain(|notice| failures.contains(notice) || !earlier.contains(notice));
        for failure in failures
            .into_iter()
            .filter(|failure| !earlier.contains(failure))
        {
            self.add(failure);
        }
    }

    pub fn advance(&mut self, time: Duration) {
        self.shown_for = self.shown_for.saturating_add(time);
    }

    pub fn input(&mut self) {
        self.inputs += 1;
        if self.shown_for >= SHORTEST_STAY || self.inputs >= MOST_INPUTS {
            self.waiting.pop_front();
            self.start_showing();
        }
    }

    fn start_showing(&mut self) {
        self.shown_for = Duration::ZERO;
        self.inputs = 0;
    }

    pub fn draw(&self, screen: &mut Screen) {
        if !self.failures.is_empty() {
            let alarm = screen.theme.bad;
            let style = fg(Theme::ink_on(alarm)).bg(alarm).bold();
            screen.right_aligned(screen.area().row(0), " ! NOT SAVED ", style);
        }
        let Some(text) = self.waiting.front() else {
            return;
        };
        let body = body(screen);
        let rows = widgets::wrap(text, body.width - 2).len().min(4) as i32;
        let banner = body.split_bottom(rows).1;
        screen.fill(banner, screen.theme.accent);
        widgets::paragraph(
            screen,
            banner.inset(1, 0),
            text,
            fg(Theme::ink_on(screen.theme.accent)).bold(),
        );
    }
}
