//! The player that measures a new level. It tries every swap against imagined refills, and drops
//! the worse half in turns.
//!
//! Frozen: its moves are a level's limit, stars and solution. It is kept apart from the hint, so
//! that the hint can improve without changing any seed's game.

use std::cmp::Reverse;

use super::trial_value::Evaluator;
use crate::engine::{Random, Status};
use crate::games::match3::rules::{Cells, Move, Observer, Position, Step, Strike, Swap};

const IMAGINING: u64 = 0x1de4;
/// The work that choosing one move may take.
const NODES: u64 = 8_000;
/// A game that takes more moves than this is given up.
const LONGEST: usize = 40;

pub struct Win {
    pub line: Vec<Move>,
    pub end: Position,
}

/// Plays a level that has no move limit yet.
pub fn play(mut position: Position) -> Option<Win> {
    let mut line = Vec::new();
    while position.tally.is_playing() && line.len() < LONGEST {
        let swap = best_swap(&position)?;
        position.play(swap, &mut ());
        line.push(Move::Swap(swap));
    }
    if position.tally.status != Status::Won {
        return None;
    }
    Some(Win {
        line,
        end: position,
    })
}

fn best_swap(position: &Position) -> Option<Swap> {
    let mut search = Search {
        evaluator: Evaluator::new(&position.board),
        spent: 0,
        looks_ahead: false,
    };
    let mut candidates: Vec<(Swap, i64)> = position.board.swaps().map(|swap| (swap, 0)).collect();
    let mut imagined = position.clone();
    let mut sample = 0;
    while candidates.len() > 1 && search.spent <= NODES {
        let halvings = u64::from(candidates.len().next_power_of_two().ilog2());
        let halve_at = search.spent + (NODES - search.spent) / halvings;
        while search.spent <= halve_at {
            imagined.random = Random::for_purpose(sample, IMAGINING);
            let values = search.values(&imagined, &candidates);
            if sample == 0 {
                candidates.truncate(values.len());
                search.looks_ahead = search.spent * candidates.len() as u64 * halvings * 3 < NODES;
            }
            if values.len() < candidates.len() {
                break;
            }
            for ((_, total), value) in candidates.iter_mut().zip(values) {
                *total += value;
            }
            sample += 1;
        }
        candidates.sort_by_key(|&(_, total)| Reverse(total));
        candidates.truncate(candidates.len().div_ceil(2));
    }
    candidates.first().map(|&(swap, _)| swap)
}

struct Search {
    evaluator: Evaluator,
    /// In nodes. A node is the work of moving one tile by one cell.
    spent: u64,
    /// Whether there are nodes enough to follow each swap with the best next one.
    looks_ahead: bool,
}

impl Search {
    /// The value of each candidate, for as many as the nodes last.
    fn values(&mut self, position: &Position, candidates: &[(Swap, i64)]) -> Vec<i64> {
        let mut values = Vec::new();
        for &(swap, _) in candidates {
            if self.spent > NODES {
                break;
            }
            let next = self.after(position, swap);
            values.push(self.value(&next));
        }
        values
    }

    fn value(&mut self, position: &Position) -> i64 {
        let now = self.evaluator.value(position);
        if !self.looks_ahead || !position.tally.is_playing() {
            return now;
        }
        let mut best = None;
        for swap in position.board.swaps() {
            if self.spent > NODES {
                break;
            }
            let next = self.after(position, swap);
            best = best.max(Some(self.evaluator.value(&next)));
        }
        (now + 2 * best.unwrap_or(now)) / 3
    }

    fn after(&mut self, position: &Position, swap: Swap) -> Position {
        self.spent += 20;
        let mut next = position.clone();
        next.play(swap, self);
        next
    }
}

impl Observer for Search {
    fn strike(&mut self, strike: &Strike, _: &Position) {
        self.spent += 20 + 4 * strike.blasts.len() as u64;
    }

    fn step(&mut self, _: Step) {
        self.spent += 1;
    }

    fn attempt(&mut self, cells: Cells) {
        self.spent += 20 + 12 * u64::from(cells.len());
    }
}
