//! New networks: a random tree, rewired wherever deduction gets stuck on it.
//!
//! A network that deduction alone solves has one solution, and a player never has to guess.

use super::deduce::{Knowledge, Mesh, Options};
use super::line;
use crate::engine::{Budget, Difficulty, Dir, Grid, Random, Size};
use crate::games::pipes::level::{SHORTEST_WRAPPED_SIDE, middle};
use crate::games::pipes::rules::{Cell, Hold, Openings, Pipes, Turn, Variant, network_score};
use crate::games::pipes::solve::Puzzle;

/// Rounds of rewiring after which a pipe is bolted instead, which always helps.
const MOST_ROUNDS: u32 = 60;
/// A cross has nothing to turn, so a tree gets none where it can be helped.
const MOST_OPENINGS: u16 = 3;

pub fn generate(size: Size, difficulty: Difficulty, random: &mut Random) -> Puzzle {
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
    let bolted = tree.make_deducible(random);
    let layout = Grid::from_fn(size, |pos| tree.pipes[size.index(pos)]);
    let (cells, par) = loop {
        let cells = Grid::from_fn(size, |pos| match bolted.contains(&size.index(pos)) {
            true => Cell::Pipe(layout[pos], Hold::Bolted),
            false => Cell::Pipe(
                (0..random.below(4)).fold(layout[pos], |pipe, _| pipe.turned(Turn::Clockwise)),
                Hold::Fixed,
            ),
        });
        let par = cells
            .iter()
            .filter(|&(pos, cell)| cell.openings() != layout[pos])
            .count();
        if 3 * par >= size.area() - bolted.len() && par > 0 {
            break (cells, par as u32);
        }
    };
    let source = middle(&cells);
    let state = Pipes {
        wrap,
        par: Some(par),
        ..Pipes::new(Variant::Network, cells, source)
    };
    let stars =
        [par + par / 2 + 2, par + par / 10].map(|turned| network_score(size.area(), turned));
    Puzzle {
        stars,
        solution: line(&state, &layout),
        state,
    }
}

struct Tree<'a> {
    mesh: &'a Mesh,
    pipes: Vec<Openings>,
    /// The side on which each cell's way to the root lies.
    rootward: Vec<Option<Dir>>,
}

impl<'a> Tree<'a> {
    /// Grows from its newest cell `run_on` percent of the time, and else from any.
    fn grow(mesh: &'a Mesh, run_on: u32, random: &mut Random) -> Self {
        let cells = mesh.size.area();
        loop {
            let mut tree = Self {
                mesh,
                pipes: vec![Openings::NONE; cells],
                rootward: vec![None; cells],
            };
            let (mut growing, mut grown) = (vec![random.below(cells)], 1);
            while !growing.is_empty() {
                let index = if random.percent(run_on) {
                    growing.len() - 1
                } else {
                    random.below(growing.len())
                };
                let cell = growing[index];
                let bare =
                    tree.pick_neighbor(cell, random, |next| tree.pipes[next] == Openings::NONE);
                match bare.filter(|_| tree.pipes[cell].count() < MOST_OPENINGS) {
                    Some((dir, next)) => {
                        tree.attach(next, dir.opposite());
                        growing.push(next);
                        grown += 1;
                    }
                    None => drop(growing.remove(index)),
                }
            }
            // Now and then a cell is walled in by tees.
            if grown == cells {
                return tree;
            }
        }
    }

    fn pick_neighbor(
        &self,
        cell: usize,
        random: &mut Random,
        wanted: impl Fn(usize) -> bool,
    ) -> Option<(Dir, usize)> {
        let beside = |dir| self.mesh.beside(cell, dir);
        let sides: Openings = (!self.pipes[cell])
            .dirs()
            .filter(|&dir| beside(dir).is_some_and(&wanted))
            .collect();
        let dir = sides.dirs().nth(random.below(sides.count().into()))?;
        Some((dir, beside(dir)?))
    }

    /// Makes the neighbor on one side the cell's way to the root, in place of any that it had.
    fn attach(&mut self, cell: usize, side: Dir) {
        for dir in self.rootward[cell].replace(side).into_iter().chain([side]) {
            let ends = [
                (Some(cell), dir),
                (self.mesh.beside(cell, dir), dir.opposite()),
            ];
            for (end, facing) in ends
                .into_iter()
                .filter_map(|(end, dir)| Some((end?, Openings::of(dir))))
            {
                self.pipes[end] = if dir == side {
                    self.pipes[end] | facing
                } else {
                    self.pipes[end] & !facing
                };
            }
        }
    }

    /// Hangs a cell, with all that hangs from it, on another of its neighbors.
    fn rewire(&mut self, cell: usize, random: &mut Random) {
        let parent = |&cell: &usize| self.mesh.beside(cell, self.rootward[cell]?);
        let can_hold = |next: usize| {
            self.pipes[next].count() < MOST_OPENINGS
                && std::iter::successors(Some(next), parent).all(|above| above != cell)
        };
        if let Some((side, _)) = self.pick_neighbor(cell, random, can_hold) {
            self.attach(cell, side);
        }
    }

    /// Returns the cells that had to be bolted.
    fn make_deducible(&mut self, random: &mut Random) -> Vec<usize> {
        let mut bolted = Vec::new();
        for round in 0.. {
            let stuck = self.stuck_cells(&bolted);
            let Some(any) = random.pick(&stuck) else {
                break;
            };
            if round >= MOST_ROUNDS {
                bolted.push(any);
                continue;
            }
            for cell in stuck {
                if cell == any || random.percent(40) {
                    // A stuck cell may have nowhere else to hang, so at times its neighbor moves instead.
                    let beside = self
                        .mesh
                        .beside(cell, Dir::ALL[random.below(4)])
                        .filter(|_| round > 2 && random.percent(50));
                    self.rewire(beside.unwrap_or(cell), random);
                }
            }
        }
        bolted
    }

    /// The cells at which deduction stops.
    fn stuck_cells(&self, bolted: &[usize]) -> Vec<usize> {
        let options =
            self.pipes
                .iter()
                .enumerate()
                .map(|(cell, &pipe)| match bolted.contains(&cell) {
                    true => Options::from_iter([pipe]),
                    false => pipe.rotations().collect(),
                });
        let mut knowledge =
            Knowledge::new(self.mesh, options).expect("a tree has the openings to be joined");
        knowledge
            .deduce(&mut Budget::new(u64::MAX))
            .expect("the tree itself is a solution");
        knowledge.undecided().collect()
    }
}
