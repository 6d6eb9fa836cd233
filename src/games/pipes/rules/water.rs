//! Which pipes are joined, and where the water gets to.

use super::{Cell, Openings, Pipes};
use crate::engine::{Dir, Grid, Pos, Size};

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

/// The next cell in a direction, which on a board that wraps may lie at the opposite edge.
pub fn neighbor(size: Size, wrap: bool, pos: Pos, dir: Dir) -> Option<Pos> {
    size.step(pos, dir).or_else(|| {
        wrap.then(|| match dir {
            Dir::Up => Pos {
                row: size.height - 1,
                ..pos
            },
            Dir::Down => Pos { row: 0, ..pos },
            Dir::Left => Pos {
                col: size.width - 1,
                ..pos
            },
            Dir::Right => Pos { col: 0, ..pos },
        })
    })
}

impl Pipes {
    /// The neighbor that is joined to `pos` on one side. A joint takes at least one pipe.
    fn joined(&self, pos: Pos, dir: Dir) -> Option<Pos> {
        let here = self.cells[pos];
        if !here.openings().has(dir) {
            return None;
        }
        neighbor(self.cells.size(), self.wrap, pos, dir).filter(|&next| {
            let there = self.cells[next];
            there.openings().has(dir.opposite()) && here.pipe().or(there.pipe()).is_some()
        })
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
        self.cells[pos]
            .pipe()
            .map_or(Openings::NONE, |pipe| pipe & !self.joints(pos))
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
            let Some(here) = water.arrivals[pos].filter(|_| self.cells[pos] != Cell::End) else {
                continue;
            };
            for dir in Dir::ALL {
                if let Some(next) = self.joined(pos, dir).filter(|&next| !water.reaches(next)) {
                    water.arrivals[next] = Some(Arrival {
                        distance: here.distance + 1,
                        side: Some(dir.opposite()),
                    });
                    water.order.push(next);
                }
            }
        }
        water
    }
}
