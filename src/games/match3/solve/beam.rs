//! The solver: a beam search along the real random stream, widened until it wins.

use std::cmp::Reverse;

use super::nodes::after;
use super::value::Evaluator;
use crate::engine::{Beam, Budget, Status, Verdict, widening};
use crate::games::match3::rules::{Move, Position};

/// The widest beam then holds about 13 MB of positions.
const FIRST_WIDTH: usize = 16;

pub fn solve(start: &Position, budget: &mut Budget) -> Verdict<Move> {
    widening(FIRST_WIDTH, budget, |width, budget| {
        search(start, width, budget)
    })
}

/// Keeps the best `width` positions after each move.
fn search(start: &Position, width: usize, budget: &mut Budget) -> Verdict<Move> {
    let evaluator = Evaluator::new(&start.board);
    let mut beam = Beam::new(start.clone());
    while !beam.positions().is_empty() && !budget.is_exhausted() {
        let mut children = Vec::new();
        let mut wins = Vec::new();
        for (parent, position) in beam.positions().iter().enumerate() {
            if budget.is_exhausted() {
                break;
            }
            for swap in position.board.swaps() {
                let next = after(position, swap, budget);
                match next.tally.status {
                    Status::Playing => children.push((evaluator.value(&next), parent, swap)),
                    Status::Won => wins.push((next.tally.score, parent, swap)),
                    Status::Lost => {}
                }
            }
        }
        let best_win = wins.into_iter().min_by_key(|&(score, ..)| Reverse(score));
        if let Some((_, parent, swap)) = best_win {
            let swaps = beam.line(parent, swap);
            return Verdict::Winnable(swaps.into_iter().map(Move::Swap).collect());
        }
        children.sort_by_key(|&(value, ..)| Reverse(value));
        let dropped = children.len() > width || budget.is_exhausted();
        // Playing the chosen ones again is cheaper than keeping every child.
        let mut kept = Vec::new();
        for (_, parent, swap) in children.into_iter().take(width) {
            let next = after(&beam.positions()[parent], swap, budget);
            kept.push((parent, swap, next));
        }
        beam.advance(kept, dropped);
    }
    beam.failure()
}
