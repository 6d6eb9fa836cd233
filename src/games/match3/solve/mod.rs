//! Hints and solutions. No generator uses them, so they are free to improve.

mod beam;
mod hint;
mod nodes;
#[cfg(test)]
mod tests;
mod value;

pub use value::{moves_needed, prospects};

use super::rules::{Match3, Move};
use crate::engine::{Budget, Cancel, Effort, Random, Solver, Valued, Verdict};

/// For comparing one swap with the best.
const VALUING_NODES: u64 = 400_000;

impl Solver for Match3 {
    const SOLVE_NODES: u64 = 100_000_000;

    fn ranked(&self, effort: Effort, cancel: &Cancel) -> Vec<Valued<Move>> {
        let nodes = match effort {
            Effort::Fast => 60_000,
            Effort::Normal => 600_000,
            Effort::Best => 6_000_000,
        };
        let swaps = hint::ranked_swaps(&self.position, nodes, cancel).into_iter();
        swaps
            .map(|(swap, loss)| Valued::new(Move::Swap(swap), loss))
            .collect()
    }

    /// The ranking spends few samples on a poor swap, too few to blame anyone for it.
    fn value(
        &self,
        step: &Move,
        _: &[Move],
        ranked: &[Valued<Move>],
        cancel: &Cancel,
    ) -> Option<Valued<Move>> {
        let (Move::Swap(swap), Move::Swap(best)) = (*step, ranked.first()?.step) else {
            return None;
        };
        let budget = &mut Budget::cancellable(VALUING_NODES, cancel);
        let loss = hint::loss(&self.position, swap, best, budget);
        Some(Valued::new(*step, loss))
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
