//! Which pipes are joined, and where the water gets to.

use super::{Cell, Openings, Pipes};
use crate::engine::{Dir, Grid, Pos};

/// How the water first gets into a cell.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    /// Cells from the source.
    pub distance: u16,
    /// The side that it comes in by; `None` at the source.
    pub side: Option<Dir>,
}

#[derive(Clone)]
pub struct Water {
    pub arrivals: Grid<Option<Arrival>>,
    /// The wet cells, nearest to the source first.
    pub order: Vec<Pos>,
}

impl Water {
    pub fn reaches(&self, pos: Pos) -> bool {
        self.arrivals[pos].is_some()
    }

    /// The distance of the farthest wet cell.
    pub fn length(&self) -> u16 {
        self.order
            .last()
            .and_then(|&pos| self.arrivals[pos])
            .map_or(0, |arrival| arrival.distance)
    }
}

impl Pipes {
    /// The neighbor that is joined to `pos` on one side. A joint takes at least one pipe.
    pub(super) fn joined(&self, pos: Pos, dir: Dir) -> Option<Pos> {
        let here = self.cells[pos];
        if !here.openings().has(dir) || self.is_barred(pos, dir) {
            return None;
        }
        let next = self.neighbor(pos, dir)?;
        let there = self.cells[next];
        let has_pipe = here.pipe().is_some() || there.pipe().is_some();
        if has_pipe && there.openings().has(dir.opposite()) {
            Some(next)
        } else {
            None
        }
    }

    /// The sides on which a cell is joined to its neighbors.
    pub fn joints(&self, pos: Pos) -> Openings {
        self.cells[pos]
            .openings()
            .dirs()
            .filter(|&dir| self.joined(pos, dir).is_some())
            .collect()
    }

    /// A pipe's openings that lead nowhere.
    pub fn loose(&self, pos: Pos) -> Openings {
        match self.cells[pos].pipe() {
            Some(pipe) => pipe & !self.joints(pos),
            None => Openings::NONE,
        }
    }

    pub fn loose_count(&self) -> usize {
        self.cells
            .size()
            .cells()
            .map(|pos| usize::from(self.loose(pos).count()))
            .sum()
    }

    pub fn water(&self) -> Water {
        let mut water = Water {
            arrivals: Grid::filled(self.cells.size(), None),
            order: vec![self.source],
        };
        water.arrivals[self.source] = Some(Arrival {
            distance: 0,
            side: None,
        });
        let mut visited = 0;
        while let Some(&pos) = water.order.get(visited) {
            visited += 1;
            if self.cells[pos] == Cell::End {
                continue;
            }
            let distance = water.arrivals[pos].map_or(0, |arrival| arrival.distance);
            for dir in Dir::ALL {
                if let Some(next) = self.joined(pos, dir)
                    && !water.reaches(next)
                {
                    water.arrivals[next] = Some(Arrival {
                        distance: distance + 1,
                        side: Some(dir.opposite()),
                    });
                    water.order.push(next);
                }
            }
        }
        water
    }
}
