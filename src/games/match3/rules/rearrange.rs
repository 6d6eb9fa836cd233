//! Dealing, shuffling and recoloring: the ways to a board with a swap and no run.

use super::{Board, Cells, Observer, Position, Power, Tile};
use crate::engine::{Hue, Pos};

const DEALS: u32 = 20;
const SHUFFLES: u32 = 30;
const RECOLORINGS: u32 = 300;
/// How often a deal may go back on itself, for each of its cells.
const DEAL_STEPS: u32 = 20;

#[derive(Clone, Debug)]
pub enum Rearrangement {
    /// No swap was left. Holds where each tile came from and went to.
    Shuffle(Vec<(Pos, Pos)>),
    /// No shuffle gave a swap.
    Recolor,
    /// A cascade had gone on for too long.
    EndCascade,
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
        let before = self.board.clone();
        let movable = self.board.movable();
        if (movable & movable.neighbors()).is_empty() {
            return false;
        }
        // Cargo keeps the way that it has made.
        let movable = movable - self.board.cargo();
        for attempt in 0..SHUFFLES + RECOLORINGS {
            observer.attempt(movable);
            let how = if attempt < SHUFFLES {
                self.shuffle(movable).map(Rearrangement::Shuffle)
            } else if self.color(movable - before.rainbows()).is_ok() {
                Some(Rearrangement::Recolor)
            } else {
                None
            };
            if let Some(how) = how
                && self.board.has_swap()
            {
                observer.rearrange(how, &before, &self.board);
                return true;
            }
            self.board.clone_from(&before);
        }
        false
    }

    /// Recolors just enough tiles to leave no run.
    pub(super) fn end_cascade(&mut self, observer: &mut impl Observer) {
        let before = self.board.clone();
        let gems = before.occupied() - before.rainbows() - before.cargo();
        self.board.clear(gems);
        // In reading order at most two colors are ruled out for a cell, and there are three or more.
        for pos in gems.iter() {
            let hue = match before.tile(pos).and_then(Tile::hue) {
                Some(hue) if !self.board.would_run(pos, hue) => Some(hue),
                _ => self.pick_hue(pos),
            };
            if let Some(hue) = hue {
                self.board.put(pos, recolored(&before, pos, hue));
            }
        }
        observer.rearrange(Rearrangement::EndCascade, &before, &self.board);
    }

    /// Lays the tiles out again, each cell taking the next one that makes no run.
    fn shuffle(&mut self, cells: Cells) -> Option<Vec<(Pos, Pos)>> {
        let mut bag = Vec::new();
        for pos in cells.iter() {
            bag.push((pos, self.board.take(pos)?));
        }
        self.random.shuffle(&mut bag);
        let mut moves = Vec::new();
        for to in cells.iter() {
            let fits = |tile: Tile| tile.hue().is_none_or(|hue| !self.board.would_run(to, hue));
            let first_fit = bag.iter().position(|&(_, tile)| fits(tile))?;
            let (from, tile) = bag.swap_remove(first_fit);
            self.board.put(to, tile);
            moves.push((from, to));
        }
        Some(moves)
    }

    /// Gives `cells` random colors that make no run. Stripes, bombs and fuses stay what they are.
    fn color(&mut self, cells: Cells) -> Result<(), Pos> {
        let before = self.board.clone();
        self.board.clear(cells);
        let mut rest = cells;
        for _ in 0..cells.len() * DEAL_STEPS {
            let Some(pos) = rest.first() else { break };
            let hue = match self.pick_hue(pos) {
                Some(hue) => hue,
                None => {
                    // Hemmed in: take back what was dealt around the cell.
                    let near = cells & (Cells::block(pos, 2, 0) | Cells::block(pos, 0, 2));
                    self.board.clear(near);
                    rest |= near;
                    self.pick_hue(pos).ok_or(pos)?
                }
            };
            self.board.put(pos, recolored(&before, pos, hue));
            rest.remove(pos);
        }
        match rest.first() {
            Some(undealt) => Err(undealt),
            None => Ok(()),
        }
    }

    fn pick_hue(&mut self, pos: Pos) -> Option<Hue> {
        let mut hues = self.palette.hues().to_vec();
        hues.retain(|&hue| !self.board.would_run(pos, hue));
        self.random.pick(&hues)
    }
}

fn recolored(board: &Board, pos: Pos, hue: Hue) -> Tile {
    match board.tile(pos) {
        Some(Tile::Gem(_, power)) => Tile::Gem(hue, power),
        Some(Tile::Fuse(_, count)) => Tile::Fuse(hue, count),
        _ => Tile::Gem(hue, Power::Plain),
    }
}
