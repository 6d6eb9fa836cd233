//! Hints, solutions and new boards, for routes and for networks.

mod network;
mod route;
#[cfg(test)]
mod tests;

use super::level;
use super::rules::{Move, Openings, Pipes, Turn, Variant};
use crate::engine::level::Draft;
use crate::engine::{
    Budget, Cancel, Effort, Generator, Mode, Pos, Random, Request, Solver, Verdict,
};

/// The random stream that boards are made from.
const BOARDS: u64 = 0x919e;

/// A generated game.
struct Puzzle {
    state: Pipes,
    stars: [u64; 2],
    solution: Vec<Move>,
}

impl Puzzle {
    fn new(request: &Request) -> Self {
        let mut random =
            Random::for_purpose(request.seed.into(), BOARDS + request.difficulty as u64);
        let generate = if request.mode == "network" {
            network::generate
        } else {
            route::generate
        };
        generate(request.size, request.difficulty, &mut random)
    }
}

pub fn deal(request: &Request) -> Draft {
    let puzzle = Puzzle::new(request);
    level::write(&puzzle.state, puzzle.stars)
}

impl Solver for Pipes {
    const SOLVE_NODES: u64 = 40_000_000;
    /// Enough for half a turn of every pipe in the largest network.
    const AUTOPLAY_MOVES: u32 = 1500;

    fn hint(&self, effort: Effort, cancel: &Cancel) -> Option<Move> {
        let nodes = match effort {
            Effort::Fast | Effort::Normal => 750_000,
            Effort::Best => 16_000_000,
        };
        let budget = |nodes| Budget::cancellable(nodes, cancel);
        match self.variant {
            _ if !self.tally.is_playing() => None,
            Variant::Route => route::hint(self, nodes, budget),
            // It may search twice: with the pins, and without.
            Variant::Network => network::hint(self, || budget(nodes / 2)),
        }
    }

    fn solve(&self, budget: &mut Budget) -> Verdict<Move> {
        match self.variant {
            Variant::Route => route::solve(self, budget),
            Variant::Network => network::solve(self, budget),
        }
    }
}

/// The fewest moves that turn the pipe at `pos` from one rotation to another.
fn turns(pos: Pos, from: Openings, to: Openings) -> impl Iterator<Item = Move> {
    let (turn, times) = match to {
        _ if to == from => (Turn::Clockwise, 0),
        _ if to == from.turned(Turn::Clockwise) => (Turn::Clockwise, 1),
        _ if to == from.turned(Turn::Back) => (Turn::Back, 1),
        _ => (Turn::Clockwise, 2),
    };
    std::iter::repeat_n(Move::Rotate(pos, turn), times)
}

/// Whether the game has moves enough left for a line.
fn within_limit(state: &Pipes, line: &[Move]) -> bool {
    let moves = line.iter().filter(|step| step.counts()).count();
    state
        .tally
        .moves_left()
        .is_none_or(|left| moves <= left as usize)
}

impl Generator for Pipes {
    const MODES: &'static [Mode] = super::level::MODES;

    fn generate(request: &Request) -> Draft {
        let puzzle = Puzzle::new(request);
        let kind = if puzzle.state.variant == Variant::Network {
            "Network"
        } else {
            "Route"
        };
        level::write(&puzzle.state, puzzle.stars)
            .with(
                "name",
                format!("{kind} {}, {}", request.seed, request.difficulty.name()),
            )
            .with("seed", i64::from(request.seed))
            .with_solution(&puzzle.solution)
    }
}
