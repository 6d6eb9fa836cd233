//! Hints, solutions and generated puzzles.

mod beam;
mod bits;
mod expectimax;
mod general;
mod generate;
mod heuristic;
mod network;
mod packed;
#[cfg(test)]
mod tests;

use super::rules::{Rank, Twenty48, Variant, value};
use crate::engine::level::Draft;
use crate::engine::{
    Budget, Cancel, Dir, Effort, Generator, Grid, Mode, Random, Request, Solver, Verdict,
};
use general::General;
use heuristic::{LineValues, Upright};
use network::Network;
pub use network::train;
use packed::Packed;

impl Solver for Twenty48 {
    const SOLVE_NODES: u64 = 20_000_000;
    /// More than a 4×4 game lasts, even one that makes 65,536. Larger boards go on for days.
    const AUTOPLAY_MOVES: u32 = 50_000;

    fn hint(&self, effort: Effort, cancel: &Cancel) -> Option<Dir> {
        if !self.tally.is_playing() {
            return None;
        }
        let goal = Goal::of(self);
        let pack =
            |tiles: &Grid<Rank>| bits::pack(tiles).filter(|_| self.variant == Variant::Classic);
        // The network knows how to survive, but not how to hurry.
        let familiar = network::familiar(&self.tiles);
        if let Some(board) = pack(&familiar).filter(|_| !goal.is_some_and(Goal::is_race)) {
            // Among halved tiles a win cannot be told, but surviving leads to one.
            let goal = goal.filter(|_| familiar == self.tiles);
            return expectimax::best_move(
                &Packed::new(Network::get()),
                board,
                goal,
                effort,
                cancel,
            );
        }
        let upright = Upright::of(&self.tiles);
        let choice = match pack(&upright.tiles) {
            Some(board) => {
                expectimax::best_move(&Packed::new(LineValues::get()), board, goal, effort, cancel)
            }
            None => {
                let (model, board) = General::of(&upright.tiles, self.variant);
                expectimax::best_move(&model, board, goal, effort, cancel)
            }
        };
        choice.map(|dir| upright.real(dir))
    }

    fn imagined(&self, random: Random) -> Self {
        Self {
            random,
            ..self.clone()
        }
    }

    fn solve(&self, budget: &mut Budget) -> Verdict<Dir> {
        beam::solve(self, budget)
    }
}

/// What a level asks for, as the searches need it.
#[derive(Clone, Copy)]
struct Goal {
    rank: Rank,
    moves_left: Option<u32>,
    /// The most times that one move can double a tile.
    doublings: u32,
}

impl Goal {
    fn of(state: &Twenty48) -> Option<Self> {
        let size = state.tiles.size();
        let doublings = match state.variant {
            Variant::Classic => 1,
            Variant::NumberSum => u32::from(size.width.max(size.height)) - 1,
        };
        Some(Self {
            rank: state.goal?,
            moves_left: state.tally.moves_left(),
            doublings,
        })
    }

    fn is_race(self) -> bool {
        self.moves_left.is_some()
    }

    /// Whether the goal is out of reach even if every tile met its match and every spawn were worth 4.
    /// Only tiles with enough moves left to double up to the goal can be part of it.
    fn is_hopeless(self, ranks: impl Iterator<Item = Rank>, moves_made: u32) -> bool {
        let Some(moves) = self.moves_left.map(|left| left.saturating_sub(moves_made)) else {
            return false;
        };
        let lowest = u32::from(self.rank)
            .saturating_sub(moves * self.doublings)
            .max(1);
        let moves_from_a_four = u32::from(self.rank.saturating_sub(2)).div_ceil(self.doublings);
        let mut usable = 4 * u64::from(moves.saturating_sub(moves_from_a_four));
        for rank in ranks {
            usable += if u32::from(rank) >= lowest {
                value(rank)
            } else {
                0
            };
            if usable >= value(self.rank) {
                return false;
            }
        }
        true
    }
}

impl Generator for Twenty48 {
    const MODES: &'static [Mode] = super::level::MODES;

    fn generate(request: &Request) -> Draft {
        generate::puzzle(request)
    }
}
