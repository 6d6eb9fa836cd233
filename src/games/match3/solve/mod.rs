//! Hints, solutions and new levels.

mod beam;
mod generate;
mod hint;
mod layout;
#[cfg(test)]
mod tests;
mod value;

use super::rules::{Cells, Match3, Move, Observer, Position, Step, Strike, Swap};
use crate::engine::level::Draft;
use crate::engine::{Budget, Cancel, Effort, Generator, Mode, Random, Request, Solver, Verdict};

impl Solver for Match3 {
    const SOLVE_NODES: u64 = 100_000_000;

    fn hint(&self, effort: Effort, cancel: &Cancel) -> Option<Move> {
        let nodes = match effort {
            Effort::Fast => 60_000,
            Effort::Normal => 600_000,
            Effort::Best => 6_000_000,
        };
        hint::best_swap(&self.position, nodes, cancel).map(Move::Swap)
    }

    fn imagined(&self, random: Random) -> Self {
        let mut state = self.clone();
        state.position.random = random;
        state
    }

    fn solve(&self, budget: &mut Budget) -> Verdict<Move> {
        beam::solve(&self.position, budget)
    }
}

/// Counts the nodes that a move costs. A node is the work of moving one tile by one cell, so that
/// a budget takes about the same time on a quiet board as on one that cascades or keeps shuffling.
struct Meter(u64);

impl Observer for Meter {
    fn strike(&mut self, strike: &Strike, _: &Position) {
        self.0 += 20 + 4 * strike.blasts.len() as u64;
    }

    fn step(&mut self, _: Step) {
        self.0 += 1;
    }

    fn attempt(&mut self, cells: Cells) {
        self.0 += 20 + 12 * u64::from(cells.len());
    }
}

/// The position that a legal swap leads to, paid for from `budget`.
fn after(position: &Position, swap: Swap, budget: &mut Budget) -> Position {
    let (mut next, mut meter) = (position.clone(), Meter(20));
    next.play(swap, &mut meter);
    budget.spend(meter.0);
    next
}

impl Generator for Match3 {
    const MODES: &'static [Mode] = super::level::MODES;

    fn generate(request: &Request) -> Draft {
        generate::generate(request)
    }
}
