//! The groups that a network's pipes are joined in, and what is plainly wrong with them.

use super::{Openings, Pipes};
use crate::engine::{Dir, Grid, Pos};

/// Something that no solved network has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A group with no loose opening, which the rest cannot join. One that has most of the pipes
    /// is the mainland: flagging it would hide where the trouble is.
    Island,
    /// A loop, while there are more of them than the openings allow.
    Loop,
}

pub struct Groups {
    /// Each group's pipes. The first is the earliest in reading order.
    pub members: Vec<Vec<Pos>>,
    pub faults: Grid<Option<Fault>>,
}

impl Groups {
    pub fn with_fault(&self, fault: Fault) -> impl Iterator<Item = Pos> {
        let faults = self.faults.iter();
        faults.filter_map(move |(pos, &found)| (found == Some(fault)).then_some(pos))
    }
}

/// How a pipe was reached from the first of its group.
#[derive(Clone, Copy)]
struct Way {
    from: Pos,
    steps: u16,
}

impl Pipes {
    pub fn groups(&self) -> Groups {
        let size = self.cells.size();
        let mut ways = Grid::filled(size, None);
        let mut members = Vec::new();
        for first in self.find(|cell| cell.pipe().is_some()) {
            if ways[first].is_none() {
                members.push(self.group_from(first, &mut ways));
            }
        }
        let mut faults = Grid::filled(size, None);
        let loops = self.loops(&ways);
        if loops.len() > self.loops_allowed() {
            for pos in loops.into_iter().flatten() {
                faults[pos] = Some(Fault::Loop);
            }
        }
        let pipes: usize = members.iter().map(Vec::len).sum();
        let is_island = |group: &&Vec<Pos>| {
            2 * group.len() <= pipes && group.iter().all(|&pos| self.loose(pos) == Openings::NONE)
        };
        for &pos in members.iter().filter(is_island).flatten() {
            faults[pos] = Some(Fault::Island);
        }
        Groups { members, faults }
    }

    fn group_from(&self, first: Pos, ways: &mut Grid<Option<Way>>) -> Vec<Pos> {
        ways[first] = Some(Way {
            from: first,
            steps: 0,
        });
        let mut group = vec![first];
        let mut visited = 0;
        while let Some(&from) = group.get(visited) {
            visited += 1;
            let steps = ways[from].map_or(0, |way| way.steps) + 1;
            for next in Dir::ALL
                .into_iter()
                .filter_map(|dir| self.joined(from, dir))
            {
                if ways[next].is_none() {
                    ways[next] = Some(Way { from, steps });
                    group.push(next);
                }
            }
        }
        group
    }

    /// Every joint that no way passes closes one loop: the two ways back, up to where they meet.
    fn loops(&self, ways: &Grid<Option<Way>>) -> Vec<Vec<Pos>> {
        let from = |pos: Pos| ways[pos].map_or(pos, |way| way.from);
        let steps = |pos: Pos| ways[pos].map_or(0, |way| way.steps);
        let mut loops = Vec::new();
        for pos in self.cells.size().cells() {
            for dir in [Dir::Right, Dir::Down] {
                let Some(next) = self.joined(pos, dir) else {
                    continue;
                };
                if from(pos) == next || from(next) == pos {
                    continue;
                }
                let mut ends = [pos, next];
                let mut cells = ends.to_vec();
                while ends[0] != ends[1] {
                    let farther = usize::from(steps(ends[1]) > steps(ends[0]));
                    ends[farther] = from(ends[farther]);
                    cells.push(ends[farther]);
                }
                loops.push(cells);
            }
        }
        loops
    }

    /// Turning never changes the number of openings, and so neither the loops of a solution.
    fn loops_allowed(&self) -> usize {
        let pipes = self.cells.values().iter().filter_map(|cell| cell.pipe());
        let openings: usize = pipes.clone().map(|pipe| usize::from(pipe.count())).sum();
        (openings / 2 + 1).saturating_sub(pipes.count())
    }
}
