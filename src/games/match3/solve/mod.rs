//! Hints and solutions. No generator uses them, so they are free to improve.

mod beam;
mod hint;
mod nodes;
#[cfg(test)]
mod tests;
mod value;

use super::rules::{Match3, Move};
use crate::engine::{Budget, Cancel, Effort, Random, Solver, Verdict};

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
