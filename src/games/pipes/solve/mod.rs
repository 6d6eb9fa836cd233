//! Hints and solutions, for routes and for networks.

mod judgement;
mod network;
mod route;
#[cfg(test)]
pub(super) mod tests;

pub use judgement::{Judgement, after, judge};
pub use network::{Deduction, Rule, explain, ways_to_lie};
pub use route::{Shortfall, final_count, shortfall};
#[cfg(test)]
pub use tests::solution_count;

use super::rules::{Cell, Move, Pipes, Variant, distance};
use crate::engine::{Budget, Cancel, Effort, Solver, Valued, Verdict};

/// What a hint may spend.
pub const NODES: u64 = 750_000;

impl Solver for Pipes {
    const SOLVE_NODES: u64 = 40_000_000;
    /// Enough for half a turn of every pipe in the largest network.
    const AUTOPLAY_MOVES: u32 = 1500;

    /// Many moves are equally good, so only the one to teach is listed.
    fn ranked(&self, effort: Effort, cancel: &Cancel) -> Vec<Valued<Move>> {
        if !self.tally.is_playing() {
            return Vec::new();
        }
        let nodes = match effort {
            Effort::Fast | Effort::Normal => NODES,
            Effort::Best => 16_000_000,
        };
        let plan = match self.variant {
            Variant::Route => route::plan(self, nodes, cancel),
            Variant::Network => network::plan(self, nodes, cancel),
        };
        Vec::from_iter(plan.and_then(Valued::first_of))
    }

    fn value(
        &self,
        step: &Move,
        next: &[Move],
        ranked: &[Valued<Move>],
        cancel: &Cancel,
    ) -> Option<Valued<Move>> {
        judgement::value(self, step, next, ranked.first()?, cancel)
    }

    /// Only a win scores, so it is joints in a network, and in a route how near to the ends few
    /// pipes make the water spill.
    fn headway(&self) -> i64 {
        if self.variant == Variant::Network {
            return -(self.loose_count() as i64);
        }
        let mut reached = self.water().order;
        for pos in reached.clone() {
            let spills = self.loose(pos).dirs();
            let next = spills.filter_map(|dir| self.neighbor(pos, dir));
            reached.extend(next.filter(|&next| self.cells[next] != Cell::Rock));
        }
        let gap = |end| reached.iter().map(|&pos| distance(pos, end)).min();
        let gaps: i64 = self.targets().filter_map(gap).map(i64::from).sum();
        -2 * gaps - self.laid_count() as i64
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
