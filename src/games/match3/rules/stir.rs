//! Dealing, shuffling and recoloring: the ways to a board with a swap and no run.

use super::{Board, Cells, Observer, Position, Power, Tile};
use crate::engine::{Hue, Pos};

const DEALS: u32 = 20;
const SHUFFLES: u32 = 30;
const RECOLORINGS: u32 = 300;
/// How often a deal may go back on itself, for each of its cells.
const DEAL_STEPS: u32 = 20;

#[derive(Clone, Debug)]
pub enum Stir {
    /// No swap was left. Holds where each tile came from and went to.
    Shuffle(Vec<(Pos, Pos)>),
    /// No shuffle gave a swap.
    Recolor,
    /// A cascade had gone on for too long.
    Calm,
}

impl Position {
    /// Deals a new game's random tiles. Fails with a cell for which no color avoids a run.
    pub fn deal(&mut self, cells: Cells) -> Result<(), Pos> {
        // Dealing again keeps the tiles that the level sets in place, which a shuffle would not.
        for _ in 0..DEALS {
            self.color(cells)?;
            if self.board.has_swap() {
                break;
            }
        }
        Ok(())
    }

    /// Makes sure that there is a legal swap. If that fails, the board is left as it was.
    pub(super) fn ensure_swap(&mut self, observer: &mut impl Observer) -> bool {
        if self.board.has_swap() {
            return true;
        }
        let (before, movable) = (self.board.clone(), self.board.movable());
        if (movable & movable.neighbors()).is_empty() {
            return false;
        }
        for attempt in 0..SHUFFLES + RECOLORINGS {
            observer.attempt(movable);
            let stir = if attempt < SHUFFLES {
                self.shuffle(movable).map(Stir::Shuffle)
            } else {
                self.color(movable - before.rainbows())
                    .ok()
                    .map(|()| Stir::Recolor)
            };
            if let Some(stir) = stir.filter(|_| self.board.has_swap()) {
                observer.stir(stir, &before, &self.board);
                return true;
            }
            self.board.clone_from(&before);
        }
        false
    }

    /// Recolors just enough tiles to leave no run.
    pub(super) fn calm(&mut self, observer: &mut impl Observer) {
        let before = self.board.clone();
        let gems = before.occupied() - before.rainbows();
        self.board.empty(gems);
        // In reading order at most two colors are ruled out for a cell, and there are three or more.
        for pos in gems.iter() {
            let kept = before
                .tile(pos)
                .and_then(Tile::hue)
                .filter(|&hue| !self.board.would_run(pos, hue));
            if let Some(hue) = kept.or_else(|| self.pick_hue(pos)) {
                self.board.put(pos, recolored(&before, pos, hue));
            }
        }
        observer.stir(Stir::Calm, &before, &self.board);
    }

    /// Lays the tiles out again, each cell taking the next one that makes no run.
    fn shuffle(&mut self, cells: Cells) -> Option<Vec<(Pos, Pos)>> {
        let mut bag: Vec<(Pos, Tile)> = cells
            .iter()
            .filter_map(|pos| Some((pos, self.board.take(pos)?)))
            .collect();
        self.random.shuffle(&mut bag);
        let place = |to| {
            let fits = |(_, tile): &(Pos, Tile)| {
                tile.hue().is_none_or(|hue| !self.board.would_run(to, hue))
            };
            let (from, tile) = bag.swap_remove(bag.iter().position(fits)?);
            self.board.put(to, tile);
            Some((from, to))
        };
        cells.iter().map(place).collect()
    }

    /// Gives `cells` random colors that make no run. Stripes and bombs stay what they are.
    fn color(&mut self, cells: Cells) -> Result<(), Pos> {
        let before = self.board.clone();
        self.board.empty(cells);
        let mut rest = cells;
        for _ in 0..cells.len() * DEAL_STEPS {
            let Some(pos) = rest.first() else { break };
            let hue = self.pick_hue(pos).or_else(|| {
                // Hemmed in: take back what was dealt around the cell.
                let near = cells & (Cells::block(pos, 2, 0) | Cells::block(pos, 0, 2));
                self.board.empty(near);
                rest |= near;
                self.pick_hue(pos)
            });
            self.board
                .put(pos, recolored(&before, pos, hue.ok_or(pos)?));
            rest.remove(pos);
        }
        rest.first().map_or(Ok(()), Err)
    }

    fn pick_hue(&mut self, pos: Pos) -> Option<Hue> {
        let hues = self.palette.hues().iter().copied();
        self.random.pick(
            &hues
                .filter(|&hue| !self.board.would_run(pos, hue))
                .collect::<Vec<_>>(),
        )
    }
}

fn recolored(board: &Board, pos: Pos, hue: Hue) -> Tile {
    match board.tile(pos) {
        Some(Tile::Gem(_, power)) => Tile::Gem(hue, power),
        _ => Tile::Gem(hue, Power::Plain),
    }
}
