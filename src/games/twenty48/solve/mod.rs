//! Hints and solutions.

mod beam;
mod bits;
mod expectimax;
mod general;
mod goal;
mod heuristic;
mod maze;
mod model;
mod network;
mod packed;
#[cfg(test)]
mod tests;
mod upright;

pub use goal::Goal;
pub use network::{survival, train};

use super::rules::{Move, Twenty48, Variant};
use crate::engine::{Budget, Cancel, Dir, Effort, Random, Solver, Valued, Verdict};
use expectimax::ranked_moves;
use general::General;
use heuristic::LineValues;
use network::Network;
use packed::Packed;
use upright::Upright;

impl Solver for Twenty48 {
    const SOLVE_NODES: u64 = 20_000_000;
    /// More than a 4×4 game lasts, even one that makes 65,536. Larger boards go on for days.
    const AUTOPLAY_MOVES: u32 = 50_000;

    fn ranked(&self, effort: Effort, cancel: &Cancel) -> Vec<Valued<Move>> {
        let ways = self.ranked_ways(effort, cancel).into_iter();
        ways.map(|(dir, loss)| Valued::new(Move::Slide(dir), loss))
            .collect()
    }

    fn imagined(&self, random: Random) -> Self {
        Self {
            random,
            ..self.clone()
        }
    }

    fn solve(&self, budget: &mut Budget) -> Verdict<Move> {
        beam::solve(self, budget)
    }
}

impl Twenty48 {
    /// Whether it is the game that the network and the packed board were made for.
    pub(super) fn is_plain(&self) -> bool {
        self.variant == Variant::Classic && !self.has_obstacles() && self.wanted.is_empty()
    }

    fn ranked_ways(&self, effort: Effort, cancel: &Cancel) -> Vec<(Dir, f32)> {
        if !self.tally.is_playing() {
            return Vec::new();
        }
        let goal = Goal::of(self);
        let is_plain = self.is_plain();
        // The network knows how to survive, but not how to hurry.
        if is_plain && !goal.is_some_and(Goal::is_race) {
            let tiles = network::scaled_down(&self.tiles);
            if let Some(board) = bits::pack(&tiles) {
                // Among halved tiles a win cannot be told, but surviving leads to one.
                let goal = if tiles == self.tiles { goal } else { None };
                return ranked_moves(&Packed::new(Network::get()), board, goal, effort, cancel);
            }
        }
        let upright = Upright::of(&self.tiles);
        let ranked = if is_plain && let Some(board) = bits::pack(&upright.tiles) {
            ranked_moves(&Packed::new(LineValues::get()), board, goal, effort, cancel)
        } else {
            let (model, board) = General::of(&upright.tiles, self);
            ranked_moves(&model, board, goal, effort, cancel)
        };
        let real = |(dir, loss)| (upright.real(dir), loss);
        ranked.into_iter().map(real).collect()
    }
}
