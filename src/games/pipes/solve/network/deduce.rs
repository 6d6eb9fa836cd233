//! What can be told about a network without guessing.
//!
//! A rotation is ruled out if it disagrees with a neighbor, closes some pipes off from the rest,
//! or makes a loop too many. Turning never changes the number of openings, so it is known from
//! the start how many loops a solved network has.

use crate::engine::{Budget, Dir, Grid};
use crate::games::pipes::rules::{Mesh, Openings};

/// What is known contradicts itself, or the budget has run out.
pub struct DeadEnd;

/// Why some joints cannot be made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    Island,
    Loop,
}

/// The rotations that a pipe may still have, in the order in which they were given.
#[derive(Clone, Copy, Default)]
pub struct Options {
    rotations: [Openings; 4],
    count: u8,
}

impl Options {
    pub fn all(&self) -> &[Openings] {
        &self.rotations[..self.count.into()]
    }

    pub fn only(self, wanted: impl Fn(Openings) -> bool) -> Self {
        let mut kept = Self::default();
        // Each is written, and counted only if wanted, which spares the innermost loop a branch.
        for &rotation in self.all() {
            kept.rotations[usize::from(kept.count)] = rotation;
            kept.count += u8::from(wanted(rotation));
        }
        kept
    }
}

impl FromIterator<Openings> for Options {
    fn from_iter<I: IntoIterator<Item = Openings>>(rotations: I) -> Self {
        let mut options = Self::default();
        for rotation in rotations {
            options.rotations[usize::from(options.count)] = rotation;
            options.count += 1;
        }
        options
    }
}

#[derive(Clone, Copy)]
struct Node {
    options: Options,
    /// The sides known to be joined, and those known not to be.
    open: Openings,
    shut: Openings,
    /// Pipes known to be joined form a group. This leads to the one that keeps the group's counts.
    leader: u16,
    pipes: u16,
    /// The group's openings that are not yet known to be joined to anything.
    loose: u16,
}

#[derive(Clone)]
pub struct Knowledge<'a> {
    mesh: &'a Mesh,
    nodes: Vec<Node>,
    pipes: u16,
    loops_left: u16,
}

impl<'a> Knowledge<'a> {
    /// `options` gives each cell's rotations; for a cell without a pipe, one with no openings.
    /// `None` if the openings cannot pair up, or are too few to join all pipes.
    pub fn new(mesh: &'a Mesh, options: impl Iterator<Item = Options>) -> Option<Self> {
        let node = |(cell, options): (usize, Options)| Node {
            options,
            open: Openings::NONE,
            shut: Dir::ALL
                .into_iter()
                .filter(|&dir| mesh.beside(cell, dir).is_none())
                .collect(),
            leader: cell as u16,
            pipes: 1,
            loose: options.rotations[0].count(),
        };
        let nodes: Vec<Node> = options.enumerate().map(node).collect();
        let pipes = nodes.iter().filter(|node| node.loose > 0).count() as u16;
        let openings: u16 = nodes.iter().map(|node| node.loose).sum();
        if !openings.is_multiple_of(2) {
            return None;
        }
        let loops_left = (openings / 2 + 1).checked_sub(pipes)?;
        Some(Self {
            mesh,
            nodes,
            pipes,
            loops_left,
        })
    }

    pub fn options(&self, cell: usize) -> Options {
        self.nodes[cell].options
    }

    /// The sides known to be joined, and those known not to be.
    pub fn sides(&self, cell: usize) -> (Openings, Openings) {
        (self.nodes[cell].open, self.nodes[cell].shut)
    }

    pub fn undecided(&self) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(|&cell| self.nodes[cell].options.count != 1)
    }

    pub fn assume(&mut self, cell: usize, rotation: Openings) {
        self.nodes[cell].options = Options::from_iter([rotation]);
    }

    /// Every pipe in the first rotation that it has left.
    pub fn layout(&self) -> Grid<Openings> {
        Grid::from_fn(self.mesh.size, |pos| {
            self.nodes[self.mesh.size.index(pos)].options.rotations[0]
        })
    }

    /// Draws all conclusions.
    pub fn deduce(&mut self, budget: &mut Budget) -> Result<(), DeadEnd> {
        let mut pending = Vec::new();
        let mut unsettled = Vec::from_iter(0..self.nodes.len());
        // A new joint changes what a whole group can do, however far away, so all are looked at
        // again.
        for sweep in 0.. {
            let thorough = sweep > 0;
            let mut learned = false;
            unsettled
                .retain(|&cell| self.nodes[cell].open | self.nodes[cell].shut != Openings::ALL);
            for &first in &unsettled {
                learned |= self.revise(first, thorough, &mut pending)?;
                while let Some(cell) = pending.pop() {
                    budget.spend(1);
                    self.revise(cell, thorough, &mut pending)?;
                }
            }
            if !budget.spend(unsettled.len() as u64) {
                return Err(DeadEnd);
            }
            if thorough && !learned {
                break;
            }
        }
        Ok(())
    }

    /// Narrows one cell's options, and tells its neighbors what all that are left agree on.
    /// Returns whether there was anything to tell.
    fn revise(
        &mut self,
        cell: usize,
        thorough: bool,
        pending: &mut Vec<usize>,
    ) -> Result<bool, DeadEnd> {
        let Node {
            options,
            open,
            shut,
            ..
        } = self.nodes[cell];
        let mut options = options.only(|pipe| pipe & (open | shut) == open);
        // Looking at the groups costs more, and waits until the neighbors have said what they can.
        if thorough {
            options = options.only(|pipe| self.obstacle(cell, pipe & !open).is_none());
        }
        self.narrow(cell, options, pending)
    }

    /// Leaves a cell these options, and adds to `pending` the neighbors that learn something by it.
    pub fn narrow(
        &mut self,
        cell: usize,
        options: Options,
        pending: &mut Vec<usize>,
    ) -> Result<bool, DeadEnd> {
        let (open, shut) = self.sides(cell);
        if options.count == 0 {
            return Err(DeadEnd);
        }
        let mut always = Openings::ALL;
        let mut never = Openings::ALL;
        for &pipe in options.all() {
            always = always & pipe;
            never = never & !pipe;
        }
        self.nodes[cell] = Node {
            options,
            open: open | always,
            shut: shut | never,
            ..self.nodes[cell]
        };
        let news = (always | never) & !(open | shut);
        for dir in news.dirs() {
            let next = self.mesh.beside(cell, dir).ok_or(DeadEnd)?;
            let facing = Openings::of(dir.opposite());
            if always.has(dir) {
                self.nodes[next].open |= facing;
                self.join(cell, next)?;
            } else {
                self.nodes[next].shut |= facing;
            }
            pending.push(next);
        }
        Ok(news != Openings::NONE)
    }

    /// `None` if new joints on these sides of a cell leave a way to join everything.
    pub fn obstacle(&self, cell: usize, sides: Openings) -> Option<Obstacle> {
        if sides == Openings::NONE {
            return None;
        }
        let mut groups = [self.leader(cell); 5];
        let mut count = 1;
        for next in sides.dirs().filter_map(|dir| self.mesh.beside(cell, dir)) {
            let group = self.leader(next);
            if !groups[..count].contains(&group) {
                groups[count] = group;
                count += 1;
            }
        }
        let new_loops = sides.count() + 1 - count as u16;
        if new_loops > self.loops_left {
            return Some(Obstacle::Loop);
        }
        let mut loose = 0;
        let mut pipes = 0;
        for &group in &groups[..count] {
            loose += self.nodes[group].loose;
            pipes += self.nodes[group].pipes;
        }
        if loose > 2 * sides.count() || pipes == self.pipes {
            None
        } else {
            Some(Obstacle::Island)
        }
    }

    fn join(&mut self, first: usize, second: usize) -> Result<(), DeadEnd> {
        let mut groups = [self.leader(first), self.leader(second)];
        groups.sort_by_key(|&group| self.nodes[group].pipes);
        let [small, large] = groups;
        if small == large {
            self.loops_left = self.loops_left.checked_sub(1).ok_or(DeadEnd)?;
        } else {
            self.nodes[small].leader = large as u16;
            self.nodes[large].pipes += self.nodes[small].pipes;
            self.nodes[large].loose += self.nodes[small].loose;
        }
        let group = &mut self.nodes[large];
        group.loose = group.loose.checked_sub(2).ok_or(DeadEnd)?;
        let is_closed_off = group.loose == 0 && group.pipes != self.pipes;
        if is_closed_off { Err(DeadEnd) } else { Ok(()) }
    }

    fn leader(&self, mut cell: usize) -> usize {
        while usize::from(self.nodes[cell].leader) != cell {
            cell = self.nodes[cell].leader.into();
        }
        cell
    }
}
