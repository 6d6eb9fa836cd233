//! The modes, and new boards for them. Frozen: what a request gives may never change.

mod network;
mod route;
#[cfg(test)]
mod tests;

use super::level;
use super::rules::{Move, Pipes, Variant};
use crate::engine::level::Draft;
use crate::engine::{Difficulty, Generator, Mode, Random, Request, Size};

const DEFAULT_SIZE: Size = Size::new(10, 10);
/// Sets the random stream that boards are made from apart from all others.
const PURPOSE: u64 = 0x919e;

impl Generator for Pipes {
    const MODES: &'static [Mode] = &[
        Mode::campaign("Routes and networks, easy to hard", DEFAULT_SIZE),
        Mode {
            name: "route",
            blurb: "Find the way that the tray allows",
            size: DEFAULT_SIZE,
            graded: true,
            deal: Some(deal),
        },
        Mode {
            name: "network",
            blurb: "Turn the pipes until all are joined",
            size: DEFAULT_SIZE,
            graded: true,
            deal: Some(deal),
        },
        Mode {
            name: "barriers",
            blurb: "A network with barriers between its pipes",
            size: DEFAULT_SIZE,
            graded: true,
            deal: Some(deal),
        },
    ];

    fn generate(request: &Request) -> Draft {
        let puzzle = Puzzle::new(request);
        let kind = match puzzle.state.variant {
            Variant::Route => "Route",
            Variant::Network => "Network",
        };
        let name = format!("{kind} {}, {}", request.seed, request.difficulty.name());
        level::write(&puzzle.state, puzzle.stars)
            .with("name", name)
            .with("seed", i64::from(request.seed))
            .with_solution(&puzzle.solution)
    }
}

pub fn deal_duel(seed: u32) -> Draft {
    deal(&Request {
        mode: "network",
        size: Size::new(9, 9),
        difficulty: Difficulty::Normal,
        seed,
    })
}

fn deal(request: &Request) -> Draft {
    let puzzle = Puzzle::new(request);
    level::write(&puzzle.state, puzzle.stars)
}

/// A generated game.
struct Puzzle {
    state: Pipes,
    stars: [u64; 2],
    solution: Vec<Move>,
}

impl Puzzle {
    fn new(request: &Request) -> Self {
        let purpose = PURPOSE + request.difficulty as u64;
        let mut random = Random::for_purpose(request.seed.into(), purpose);
        match request.mode {
            "network" | "barriers" => network::generate(request, &mut random),
            _ => route::generate(request.size, request.difficulty, &mut random),
        }
    }
}
