//! A player who follows the highest-scoring lines of a puzzle, and knows what will spawn.
//!
//! Frozen, and not shared with the solver: the wins that it finds decide a seed's board, move limit
//! and stars.

use std::cmp::Reverse;

use crate::engine::{Dir, Status};
use crate::games::twenty48::rules::{Rank, Twenty48, value};

const BEAM_WIDTH: usize = 48;

pub struct Win {
    pub moves: Vec<Dir>,
    pub score: u64,
}

struct Line {
    moves: Vec<Dir>,
    state: Twenty48,
}

/// Yields the highest-scoring win of each length that it finds, the shortest first.
pub struct TrialPlayer {
    lines: Vec<Line>,
}

impl TrialPlayer {
    pub fn new(start: &Twenty48) -> Self {
        let line = Line {
            moves: Vec::new(),
            state: start.clone(),
        };
        Self { lines: vec![line] }
    }

    /// Makes one more move in every line. Returns the best win among them.
    fn advance(&mut self) -> Option<Win> {
        let mut best: Option<Win> = None;
        let mut lines = Vec::new();
        for line in &self.lines {
            for dir in Dir::ALL {
                let mut state = line.state.clone();
                if state.slide(dir).is_err() {
                    continue;
                }
                let moves = [&line.moves[..], &[dir]].concat();
                let score = state.tally.score;
                match state.tally.status {
                    Status::Won if best.as_ref().is_none_or(|best| score > best.score) => {
                        best = Some(Win { moves, score });
                    }
                    Status::Playing if !is_hopeless(&state) => lines.push(Line { moves, state }),
                    _ => {}
                }
            }
        }
        lines.sort_by(|a, b| a.sort_key().cmp(&b.sort_key()));
        lines.dedup_by(|a, b| a.state.tiles == b.state.tiles);
        lines.truncate(BEAM_WIDTH);
        self.lines = lines;
        best
    }
}

impl Iterator for TrialPlayer {
    type Item = Win;

    fn next(&mut self) -> Option<Win> {
        while !self.lines.is_empty() {
            if let Some(win) = self.advance() {
                return Some(win);
            }
        }
        None
    }
}

impl Line {
    /// The highest score first, and equal boards side by side.
    fn sort_key(&self) -> (Reverse<u64>, &[Rank]) {
        (Reverse(self.state.tally.score), self.state.tiles.values())
    }
}

/// Whether the goal is out of reach even if every tile met its match and every spawn were worth 4.
fn is_hopeless(state: &Twenty48) -> bool {
    let Some(goal) = state.goal else { return false };
    let Some(moves) = state.tally.moves_left() else {
        return false;
    };
    let doublings = state.most_doublings();
    let lowest_of_use = u32::from(goal).saturating_sub(moves * doublings).max(1);
    let moves_from_a_four = u32::from(goal - 2).div_ceil(doublings);
    let mut usable = 4 * u64::from(moves.saturating_sub(moves_from_a_four));
    for &rank in state.tiles.values() {
        if u32::from(rank) >= lowest_of_use {
            usable += value(rank);
        }
    }
    usable < value(goal)
}
