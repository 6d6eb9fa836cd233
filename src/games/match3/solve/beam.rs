//! The solver: a beam search along the real random stream, widened until it wins.

use std::cmp::Reverse;

use super::after;
use super::value::Appraiser;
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
    let appraiser = Appraiser::new(&start.board);
    let mut beam = Beam::new(start.clone());
    while !beam.positions().is_empty() && !budget.is_exhausted() {
        let (mut children, mut wins) = (Vec::new(), Vec::new());
        for (parent, position) in beam.positions().iter().enumerate() {
            if budget.is_exhausted() {
                break;
            }
            for swap in position.board.swaps() {
                let next = after(position, swap, budget);
                match next.tally.status {
                    Status::Playing => children.push((appraiser.value(&next), parent, swap)),
                    Status::Won => wins.push((next.tally.score, parent, swap)),
                    Status::Lost => {}
                }
            }
        }
        if let Some((_, parent, swap)) = wins.into_iter().min_by_key(|&(score, ..)| Reverse(score))
        {
            return Verdict::Winnable(
                beam.line(parent, swap)
                    .into_iter()
                    .map(Move::Swap)
                    .collect(),
            );
        }
        children.sort_by_key(|&(value, ..)| Reverse(value));
        let dropped = children.len() > width || budget.is_exhausted();
        // Playing the chosen ones again is cheaper than keeping every child.
        let replayed =
            |(_, parent, swap)| (parent, swap, after(&beam.positions()[parent], swap, budget));
        beam.advance(
            children.into_iter().take(width).map(replayed).collect(),
            dropped,
        );
    }
    beam.failure()
}
