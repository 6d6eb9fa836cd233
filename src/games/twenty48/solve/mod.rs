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

pub use network::train;

use super::rules::{Move, Twenty48, Variant};
use crate::engine::{Budget, Cancel, Dir, Effort, Random, Solver, Verdict};
use expectimax::best_move;
use general::General;
use goal::Goal;
use heuristic::LineValues;
use network::Network;
use packed::Packed;
use upright::Upright;

impl Solver for Twenty48 {
    const SOLVE_NODES: u64 = 20_000_000;
    /// More than a 4×4 game lasts, even one that makes 65,536. Larger boards go on for days.
    const AUTOPLAY_MOVES: u32 = 50_000;

    fn hint(&self, effort: Effort, cancel: &Cancel) -> Option<Move> {
        self.best_way(effort, cancel).map(Move::Slide)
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
    fn best_way(&self, effort: Effort, cancel: &Cancel) -> Option<Dir> {
        if !self.tally.is_playing() {
            return None;
        }
        let goal = Goal::of(self);
        let is_classic =
            self.variant == Variant::Classic && !self.has_obstacles() && self.wanted.is_empty();
        // The network knows how to survive, but not how to hurry.
        if is_classic && !goal.is_some_and(Goal::is_race) {
            let tiles = network::scaled_down(&self.tiles);
            if let Some(board) = bits::pack(&tiles) {
                // Among halved tiles a win cannot be told, but surviving leads to one.
                let goal = if tiles == self.tiles { goal } else { None };
                return best_move(&Packed::new(Network::get()), board, goal, effort, cancel);
            }
        }
        let upright = Upright::of(&self.tiles);
        let choice = if is_classic && let Some(board) = bits::pack(&upright.tiles) {
            best_move(&Packed::new(LineValues::get()), board, goal, effort, cancel)
        } else {
            let (model, board) = General::of(&upright.tiles, self);
            best_move(&model, board, goal, effort, cancel)
        };
        choice.map(|dir| upright.real(dir))
    }
}
