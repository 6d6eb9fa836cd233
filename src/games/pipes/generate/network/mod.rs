//! New networks: a random tree, rewired wherever deduction gets stuck on it.
//!
//! A network that deduction alone solves has one solution, and a player never has to guess.

mod barriers;
mod tree;
mod trial_player;

use super::Puzzle;
use crate::engine::{Difficulty, Dir, Grid, Random, Request};
use crate::games::pipes::level::default_source;
use crate::games::pipes::rules::{
    Barriers, Cell, Hold, Mesh, Move, Openings, Pipes, SHORTEST_WRAPPED_SIDE, Turn, Variant,
    network_stars,
};
use tree::Tree;

/// Rounds of rewiring after which a pipe is bolted instead, which always helps.
const MOST_ROUNDS: u32 = 60;

pub fn generate(request: &Request, random: &mut Random) -> Puzzle {
    let Request {
        size, difficulty, ..
    } = *request;
    let wrap =
        difficulty == Difficulty::Hard && size.width.min(size.height) >= SHORTEST_WRAPPED_SIDE;
    let mesh = Mesh::new(size, wrap);
    // Long runs have few forks to think about.
    let run_on = if difficulty == Difficulty::Easy {
        85
    } else {
        15
    };
    let mut tree = Tree::grow(&mesh, run_on, random);
    let (bolted, barriers) = match request.mode {
        "barriers" => (Vec::new(), barriers::raise(&tree, difficulty, random)),
        _ => (make_deducible(&mut tree, random), Barriers::default()),
    };
    let layout = Grid::from_fn(size, |pos| tree.pipes[size.index(pos)]);
    let (cells, par) = loop {
        let cells = scrambled(&layout, &bolted, random);
        let par = cells
            .iter()
            .filter(|&(pos, cell)| cell.openings() != layout[pos])
            .count();
        if 3 * par >= size.area() - bolted.len() && par > 0 {
            break (cells, par as u32);
        }
    };
    let source = default_source(&cells);
    let state = Pipes {
        wrap,
        barriers,
        par: Some(par),
        ..Pipes::new(Variant::Network, cells, source)
    };
    Puzzle {
        stars: network_stars(size.area(), par),
        solution: solution(&state, &layout),
        state,
    }
}

/// Returns the cells that had to be bolted.
fn make_deducible(tree: &mut Tree, random: &mut Random) -> Vec<usize> {
    let mut bolted = Vec::new();
    for round in 0.. {
        let stuck = trial_player::stuck_cells(tree.mesh, &tree.pipes, &bolted);
        let Some(chosen) = random.pick(&stuck) else {
            break;
        };
        if round >= MOST_ROUNDS {
            bolted.push(chosen);
            continue;
        }
        for cell in stuck {
            if cell != chosen && !random.percent(40) {
                continue;
            }
            // A stuck cell may have nowhere else to hang, so at times its neighbor moves instead.
            let dir = Dir::ALL[random.below(4)];
            let moved = match tree.mesh.beside(cell, dir) {
                Some(neighbor) if round > 2 && random.percent(50) => neighbor,
                _ => cell,
            };
            tree.rewire(moved, random);
        }
    }
    bolted
}

/// The board with every pipe turned at random, unless it is bolted.
fn scrambled(layout: &Grid<Openings>, bolted: &[usize], random: &mut Random) -> Grid<Cell> {
    let size = layout.size();
    Grid::from_fn(size, |pos| {
        let mut pipe = layout[pos];
        if bolted.contains(&size.index(pos)) {
            return Cell::Pipe(pipe, Hold::Bolted);
        }
        for _ in 0..random.below(4) {
            pipe = pipe.turned(Turn::Clockwise);
        }
        Cell::Pipe(pipe, Hold::Fixed)
    })
}

/// The moves that turn the pipes back to `layout`, in the order in which the water gets there.
fn solution(state: &Pipes, layout: &Grid<Openings>) -> Vec<Move> {
    let mut solved = state.clone();
    solved.cells = Grid::from_fn(layout.size(), |pos| Cell::Pipe(layout[pos], Hold::Fixed));
    let mut line = Vec::new();
    for pos in solved.water().order {
        line.extend(Move::turns(pos, state.cells[pos].openings(), layout[pos]));
    }
    line
}
