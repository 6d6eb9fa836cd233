//! The routes from the spawners, and the tiles that travel along them.

use super::{Cells, Observer, Position, Power, Tile};
use crate::engine::Pos;

/// Where each cell gets its tiles from.
#[derive(Default)]
pub struct Routes {
    /// The cells that a spawner can reach.
    pub fed: Cells,
    from_above: Cells,
    from_left: Cells,
    from_right: Cells,
}

impl Routes {
    pub fn new(open: Cells, spawners: Cells, rows: u8) -> Self {
        let mut routes = Self::default();
        let mut fed = 0;
        for row in 0..rows {
            let open = open.row(row);
            routes.from_above.add_to_row(row, open & fed);
            fed = open & (fed | spawners.row(row));
            // Spreading a step at a time gives each cell its nearer side.
            loop {
                let from_left = fed << 1 & open & !fed;
                let from_right = fed >> 1 & open & !fed & !from_left;
                if from_left | from_right == 0 {
                    break;
                }
                routes.from_left.add_to_row(row, from_left);
                routes.from_right.add_to_row(row, from_right);
                fed |= from_left | from_right;
            }
            routes.fed.add_to_row(row, fed);
        }
        routes
    }

    /// The neighbor that feeds a cell with a route; `None` for a spawner.
    #[inline]
    fn feeder(&self, pos: Pos) -> Option<Pos> {
        if self.from_above.contains(pos) {
            Some(Pos::new(pos.col, pos.row - 1))
        } else if self.from_left.contains(pos) {
            Some(Pos::new(pos.col - 1, pos.row))
        } else if self.from_right.contains(pos) {
            Some(Pos::new(pos.col + 1, pos.row))
        } else {
            None
        }
    }
}

/// A tile moves by one cell, or enters the board. All steps of one tick happen together.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub tick: u16,
    pub tile: Tile,
    pub from: Option<Pos>,
    pub to: Pos,
}

/// Follows the tiles that enter the board.
struct NewTiles(Cells);

impl Observer for NewTiles {
    fn step(&mut self, Step { from, to, .. }: Step) {
        if let Some(from) = from {
            if !self.0.contains(from) {
                return;
            }
            self.0.remove(from);
        }
        self.0.insert(to);
    }
}

impl Position {
    /// As `refill`, but the cells that new tiles would fill stay empty. The rest owes nothing to luck.
    pub fn let_fall(&mut self) {
        let mut new = NewTiles(Cells::NONE);
        self.refill(&mut new);
        self.board.clear(new.0);
    }

    /// Moves tiles along the routes until every cell with a route is full.
    pub(super) fn refill(&mut self, observer: &mut impl Observer) {
        let routes = Routes::new(self.board.open(), self.spawners, self.board.size.height);
        for tick in 0.. {
            let gaps = routes.fed - self.board.occupied();
            if gaps.is_empty() {
                break;
            }
            let mut arrived = Cells::NONE;
            // Lower gaps pull first, so a tile at a fork falls before it turns aside.
            for gap in gaps.iter().rev() {
                let mut next = Some(gap);
                while let Some(to) = next {
                    let from = routes.feeder(to);
                    let tile = match from {
                        Some(from) if arrived.contains(from) => None,
                        Some(from) => self.board.take(from),
                        None => self.new_tile(),
                    };
                    let Some(tile) = tile else { break };
                    self.board.put(to, tile);
                    arrived.insert(to);
                    observer.step(Step {
                        tick,
                        tile,
                        from,
                        to,
                    });
                    next = from;
                }
            }
        }
    }

    fn new_tile(&mut self) -> Option<Tile> {
        let hue = self.random.pick(self.palette.hues())?;
        Some(Tile::Gem(hue, Power::Plain))
    }
}
