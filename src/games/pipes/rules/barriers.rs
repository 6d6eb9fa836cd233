//! The barriers between a network's cells, which no joint crosses.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::geometry::neighbor;
use super::{Mesh, Openings, Pipes};
use crate::engine::{Dir, Pos};

/// Each barrier is held by the cell on its left, or by the one above it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Barriers {
    right: BTreeSet<Pos>,
    below: BTreeSet<Pos>,
}

impl Barriers {
    pub fn is_empty(&self) -> bool {
        self.right.is_empty() && self.below.is_empty()
    }

    /// The sides of a cell whose barriers it holds.
    pub fn held_by(&self, pos: Pos) -> Openings {
        let mut sides = Openings::NONE;
        if self.right.contains(&pos) {
            sides |= Openings::of(Dir::Right);
        }
        if self.below.contains(&pos) {
            sides |= Openings::of(Dir::Down);
        }
        sides
    }

    /// Only the right and the lower one of `sides` count.
    pub fn add(&mut self, pos: Pos, sides: Openings) {
        if sides.has(Dir::Right) {
            self.right.insert(pos);
        }
        if sides.has(Dir::Down) {
            self.below.insert(pos);
        }
    }
}

impl Pipes {
    /// The next cell in a direction, barrier or none.
    pub fn neighbor(&self, pos: Pos, dir: Dir) -> Option<Pos> {
        neighbor(self.cells.size(), self.wrap, pos, dir)
    }

    pub fn is_barred(&self, pos: Pos, dir: Dir) -> bool {
        let next = || self.neighbor(pos, dir);
        match dir {
            Dir::Right => self.barriers.right.contains(&pos),
            Dir::Down => self.barriers.below.contains(&pos),
            Dir::Left => next().is_some_and(|left| self.barriers.right.contains(&left)),
            Dir::Up => next().is_some_and(|above| self.barriers.below.contains(&above)),
        }
    }

    /// The sides of a cell that have a barrier.
    pub fn barred(&self, pos: Pos) -> Openings {
        let is_barred = |&dir: &Dir| self.is_barred(pos, dir);
        Dir::ALL.into_iter().filter(is_barred).collect()
    }

    /// The cells that can be joined.
    pub fn mesh(&self) -> Mesh {
        let size = self.cells.size();
        let mut mesh = Mesh::new(size, self.wrap);
        for pos in size.cells() {
            for dir in self.barriers.held_by(pos).dirs() {
                mesh.part(size.index(pos), dir);
            }
        }
        mesh
    }
}
