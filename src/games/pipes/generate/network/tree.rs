//! A random tree of pipes that covers the board.

use std::iter::successors;

use crate::engine::{Dir, Random};
use crate::games::pipes::rules::{Mesh, Openings};

/// A cross has nothing to turn, so a tree gets none where it can be helped.
const MOST_OPENINGS: u16 = 3;

pub struct Tree<'a> {
    pub mesh: &'a Mesh,
    pub pipes: Vec<Openings>,
    /// The side on which each cell's way to the root lies.
    parent_side: Vec<Option<Dir>>,
}

impl<'a> Tree<'a> {
    /// Grows from its newest cell `run_on` percent of the time, and else from any.
    pub fn grow(mesh: &'a Mesh, run_on: u32, random: &mut Random) -> Self {
        let cells = mesh.size.area();
        loop {
            let mut tree = Self {
                mesh,
                pipes: vec![Openings::NONE; cells],
                parent_side: vec![None; cells],
            };
            let mut growing = vec![random.below(cells)];
            let mut grown = 1;
            while !growing.is_empty() {
                let index = if random.percent(run_on) {
                    growing.len() - 1
                } else {
                    random.below(growing.len())
                };
                let cell = growing[index];
                let is_bare = |next: usize| tree.pipes[next] == Openings::NONE;
                if let Some((dir, next)) = tree.pick_neighbor(cell, random, is_bare)
                    && tree.pipes[cell].count() < MOST_OPENINGS
                {
                    tree.attach(next, dir.opposite());
                    growing.push(next);
                    grown += 1;
                } else {
                    growing.remove(index);
                }
            }
            // Now and then a cell is walled in by tees.
            if grown == cells {
                return tree;
            }
        }
    }

    /// Hangs a cell, with all that hangs from it, on another of its neighbors.
    pub fn rewire(&mut self, cell: usize, random: &mut Random) {
        let parent = |&cell: &usize| self.mesh.beside(cell, self.parent_side[cell]?);
        let can_hold = |next: usize| {
            self.pipes[next].count() < MOST_OPENINGS
                && successors(Some(next), parent).all(|above| above != cell)
        };
        if let Some((side, _)) = self.pick_neighbor(cell, random, can_hold) {
            self.attach(cell, side);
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
        if let Some(old_side) = self.parent_side[cell] {
            self.change_joint(cell, old_side, |pipe, opening| pipe & !opening);
        }
        self.change_joint(cell, side, |pipe, opening| pipe | opening);
        self.parent_side[cell] = Some(side);
    }

    /// Changes the two pipes that meet on one side of a cell, each with its opening toward the
    /// other.
    fn change_joint(&mut self, cell: usize, side: Dir, change: fn(Openings, Openings) -> Openings) {
        self.pipes[cell] = change(self.pipes[cell], Openings::of(side));
        if let Some(next) = self.mesh.beside(cell, side) {
            self.pipes[next] = change(self.pipes[next], Openings::of(side.opposite()));
        }
    }
}
