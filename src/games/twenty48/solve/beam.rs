//! Looks for a win by playing the real game, so it knows every tile that will spawn.

use std::cmp::Reverse;

use super::{Goal, heuristic};
use crate::engine::{Budget, Dir, Rules, Status, Verdict};
use crate::games::twenty48::rules::Twenty48;

const FIRST_WIDTH: usize = 32;
/// It bounds the memory of a search.
const WIDEST: usize = 32_768;

/// Tries ever wider beams. One that never had to drop a board has seen every line of play.
pub fn solve(start: &Twenty48, budget: &mut Budget) -> Verdict<Dir> {
    let tidiness = |state: &Twenty48| (heuristic::tidiness(&state.tiles) * 256.0) as i64;
    let mut width = FIRST_WIDTH;
    while width <= WIDEST {
        let mut beam = Beam::new(start, width, tidiness);
        while !beam.is_empty() {
            if !budget.spend(beam.boards.len() as u64 * start.tiles.size().area() as u64) {
                return Verdict::Unknown;
            }
            if let Some(win) = beam.advance() {
                return Verdict::Winnable(win.moves);
            }
        }
        if !beam.has_dropped {
            return Verdict::Impossible;
        }
        width *= 4;
    }
    Verdict::Unknown
}

pub struct Win {
    pub moves: Vec<Dir>,
    pub score: u64,
}

/// The most promising games after some number of moves.
pub struct Beam {
    width: usize,
    promise: fn(&Twenty48) -> i64,
    /// Each with the place of its last move in `steps`.
    boards: Vec<(Twenty48, Option<usize>)>,
    /// A move, and the place of the one before it.
    steps: Vec<(Dir, Option<usize>)>,
    has_dropped: bool,
}

impl Beam {
    pub fn new(start: &Twenty48, width: usize, promise: fn(&Twenty48) -> i64) -> Self {
        Self { width, promise, boards: vec![(start.clone(), None)], steps: Vec::new(), has_dropped: false }
    }

    pub fn is_empty(&self) -> bool {
        self.boards.is_empty()
    }

    /// Makes one more move in every game, and returns the highest-scoring win among them.
    pub fn advance(&mut self) -> Option<Win> {
        let mut best: Option<Win> = None;
        let mut playing = Vec::new();
        for (state, last) in &self.boards {
            for dir in state.legal_moves() {
                let mut next = state.clone();
                if next.apply(&dir).is_err() {
                    continue;
                }
                let Twenty48 { tally, tiles, .. } = &next;
                if tally.status == Status::Won && best.as_ref().is_none_or(|best| tally.score > best.score) {
                    best = Some(Win { moves: self.line((dir, *last)), score: tally.score });
                }
                let hopeless = |goal: Goal| goal.is_hopeless(tiles.values().iter().copied(), 0);
                if tally.is_playing() && !Goal::of(&next).is_some_and(hopeless) {
                    playing.push((Reverse((self.promise)(&next)), next, (dir, *last)));
                }
            }
        }
        // Every move draws equally much from the random stream, so equal boards have equal futures.
        playing.sort_by(|a, b| (a.0, a.1.tiles.values()).cmp(&(b.0, b.1.tiles.values())));
        playing.dedup_by(|a, b| a.1.tiles == b.1.tiles);
        self.has_dropped |= playing.len() > self.width;
        self.boards.clear();
        for (_, state, step) in playing.into_iter().take(self.width) {
            self.boards.push((state, Some(self.steps.len())));
            self.steps.push(step);
        }
        best
    }

    fn line(&self, last: (Dir, Option<usize>)) -> Vec<Dir> {
        let steps = std::iter::successors(Some(last), |&(_, before)| Some(self.steps[before?]));
        let mut moves: Vec<Dir> = steps.map(|(dir, _)| dir).collect();
        moves.reverse();
        moves
    }
}
