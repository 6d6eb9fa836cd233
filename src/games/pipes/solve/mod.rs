//! Hints and solutions, for routes and for networks.

mod network;
mod route;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub use tests::solution_count;

use super::rules::{Move, Pipes, Variant};
use crate::engine::{Budget, Cancel, Effort, Solver, Verdict};

impl Solver for Pipes {
    const SOLVE_NODES: u64 = 40_000_000;
    /// Enough for half a turn of every pipe in the largest network.
    const AUTOPLAY_MOVES: u32 = 1500;

    fn hint(&self, effort: Effort, cancel: &Cancel) -> Option<Move> {
        if !self.tally.is_playing() {
            return None;
        }
        let nodes = match effort {
            Effort::Fast | Effort::Normal => 750_000,
            Effort::Best => 16_000_000,
        };
        match self.variant {
            Variant::Route => route::hint(self, nodes, cancel),
            Variant::Network => network::hint(self, nodes, cancel),
        }
    }

    fn solve(&self, budget: &mut Budget) -> Verdict<Move> {
        match self.variant {
            Variant::Route => route::solve(self, budget),
            Variant::Network => network::solve(self, budget),
        }
    }
}

/// Whether the game has moves enough left for a line.
fn within_limit(state: &Pipes, line: &[Move]) -> bool {
    let moves = line.iter().filter(|step| step.is_counted()).count();
    state
        .tally
        .moves_left()
        .is_none_or(|left| moves <= left as usize)
}
