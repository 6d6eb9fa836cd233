//! One board of a duel, and the attacks that wait for it.

use std::collections::VecDeque;
use std::time::Duration;

use super::Terms;
use crate::play::Play;

pub struct Side {
    pub play: Box<dyn Play>,
    /// The oldest first.
    waiting: VecDeque<Wave>,
    /// All that got past what was waiting here.
    pub(super) sent: u32,
    /// All that was ever announced here.
    pub(super) announced: u32,
    /// The landing that must be the next move, and how much lands by it.
    pub(super) due: Option<(String, u32)>,
    /// The moves that its player has made, and when the last one was.
    pub(super) steps: u32,
    pub(super) last_step: Duration,
    /// When the time for the next turn began to run.
    pub(super) turn_began: Duration,
}

struct Wave {
    count: u32,
    turns_left: u32,
}

impl Side {
    pub(super) fn new(play: Box<dyn Play>) -> Self {
        Self {
            play,
            waiting: VecDeque::new(),
            sent: 0,
            announced: 0,
            due: None,
            steps: 0,
            last_step: Duration::ZERO,
            turn_began: Duration::ZERO,
        }
    }

    pub fn incoming(&self) -> u32 {
        self.waiting.iter().map(|wave| wave.count).sum()
    }

    /// The turns until the first of it lands.
    pub fn turns_left(&self) -> Option<u32> {
        Some(self.waiting.front()?.turns_left.max(1))
    }

    /// How much of it would land then, on the board as it is.
    pub fn next_to_land(&self) -> u32 {
        let turns = self.turns_left().unwrap_or(0);
        let first = self.waiting.iter().filter(|wave| wave.turns_left <= turns);
        let landing = self.play.landing(first.map(|wave| wave.count).sum());
        landing.map_or(0, |(_, count)| count)
    }

    pub(super) fn announce(&mut self, count: u32, terms: &Terms) {
        self.announced += count;
        let count = count.min(terms.most_waiting - self.incoming());
        if count > 0 {
            self.waiting.push_back(Wave {
                count,
                turns_left: terms.warning_turns,
            });
        }
    }

    /// Counts a move that its player has just made.
    pub(super) fn count_step(&mut self, now: Duration) {
        self.steps += 1;
        self.last_step = now;
        let Some(attack) = self.play.take_attack() else {
            return;
        };
        self.turn_began = now;
        self.sent += attack - self.remove(attack);
        let mut ready = 0;
        for wave in &mut self.waiting {
            wave.turns_left = wave.turns_left.saturating_sub(1);
            if wave.turns_left == 0 {
                ready += wave.count;
            }
        }
        if self.play.tally().is_playing() {
            self.due = self.play.landing(ready);
        }
    }

    /// Counts the landing that was due, which has just been made.
    pub(super) fn count_landing(&mut self) {
        if let Some((_, count)) = self.due.take() {
            self.remove(count);
        }
    }

    /// Takes up to this much from what waits, and returns how much there was.
    fn remove(&mut self, most: u32) -> u32 {
        let mut removed = 0;
        for wave in &mut self.waiting {
            let taken = wave.count.min(most - removed);
            wave.count -= taken;
            removed += taken;
        }
        self.waiting.retain(|wave| wave.count > 0);
        removed
    }
}
