//! The board: what is in each cell, and the runs that it holds.

use std::iter::successors;

use serde::{Deserialize, Serialize};

use super::cells::SIDE;
use super::{Cell, Cells, Content, HUES, Swap, Tile};
use crate::engine::{Dir, Grid, Hue, Pos, Size};

/// It is stored as rows of tokens.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Board {
    pub size: Size,
    tiles: [[Option<Tile>; SIDE]; SIDE],
    /// Where `tiles` has each hue, then the rainbows, and last the cargo.
    kinds: [Cells; HUES.len() + 2],
    specials: Cells,
    fuses: Cells,
    pub mold: Cells,
    pub exits: Cells,
    pub locks: Cells,
    pub ice: Cells,
    pub crates: Cells,
    /// The crates that take two more hits.
    pub double_crates: Cells,
    stones: Cells,
    /// Every cell that is neither a stone nor a hole.
    pub floor: Cells,
}

/// The cells of a set that lie in three or more in a row, and in a column.
#[derive(Clone, Copy)]
pub struct Lines {
    pub across: Cells,
    pub down: Cells,
}

impl Lines {
    #[inline]
    pub fn of(cells: Cells) -> Self {
        let across = cells & cells.left() & cells.right();
        let down = cells & cells.up() & cells.down();
        Self {
            across: across | across.left() | across.right(),
            down: down | down.up() | down.down(),
        }
    }

    pub fn cells(self) -> Cells {
        self.across | self.down
    }
}

/// A tile's place in `Board::kinds`.
fn kind(tile: Tile) -> usize {
    match tile {
        Tile::Gem(hue, _) | Tile::Fuse(hue, _) => hue as usize,
        Tile::Rainbow => HUES.len(),
        Tile::Cargo => HUES.len() + 1,
    }
}

impl Board {
    /// A tile that is yet to be dealt leaves its cell empty.
    pub fn new(cells: &Grid<Cell>) -> Self {
        let with = |test: fn(&Cell) -> bool| {
            cells
                .iter()
                .filter(|(_, cell)| test(cell))
                .map(|(pos, _)| pos)
                .collect()
        };
        let mut board = Self {
            size: cells.size(),
            tiles: Default::default(),
            kinds: Default::default(),
            specials: Cells::NONE,
            fuses: Cells::NONE,
            mold: with(|cell| cell.content == Content::Mold),
            exits: with(|cell| cell.exit),
            locks: with(|cell| cell.locked),
            ice: with(|cell| cell.ice),
            crates: with(|cell| matches!(cell.content, Content::Crate | Content::DoubleCrate)),
            double_crates: with(|cell| cell.content == Content::DoubleCrate),
            stones: with(|cell| cell.content == Content::Stone),
            floor: with(|cell| !matches!(cell.content, Content::Stone | Content::Hole)),
        };
        for (pos, cell) in cells.iter() {
            if let Content::Tile(tile) = cell.content {
                board.put(pos, tile);
            }
        }
        board
    }

    pub fn cell(&self, pos: Pos) -> Cell {
        let content = match self.tile(pos) {
            Some(tile) => Content::Tile(tile),
            None if self.double_crates.contains(pos) => Content::DoubleCrate,
            None if self.crates.contains(pos) => Content::Crate,
            None if self.mold.contains(pos) => Content::Mold,
            None if self.floor.contains(pos) => Content::Empty,
            None if self.stones.contains(pos) => Content::Stone,
            None => Content::Hole,
        };
        Cell {
            content,
            locked: self.locks.contains(pos),
            ice: self.ice.contains(pos),
            exit: self.exits.contains(pos),
        }
    }

    pub fn cells(&self) -> Grid<Cell> {
        Grid::from_fn(self.size, |pos| self.cell(pos))
    }

    #[inline]
    pub fn tile(&self, pos: Pos) -> Option<Tile> {
        self.tiles[usize::from(pos.row)][usize::from(pos.col)]
    }

    /// Puts a tile in an empty cell.
    #[inline]
    pub fn put(&mut self, pos: Pos, tile: Tile) {
        debug_assert!(self.tile(pos).is_none());
        self.tiles[usize::from(pos.row)][usize::from(pos.col)] = Some(tile);
        self.kinds[kind(tile)].insert(pos);
        if tile.is_special() {
            self.specials.insert(pos);
        } else if let Tile::Fuse(..) = tile {
            self.fuses.insert(pos);
        }
    }

    #[inline]
    pub fn take(&mut self, pos: Pos) -> Option<Tile> {
        let tile = self.tiles[usize::from(pos.row)][usize::from(pos.col)].take()?;
        self.kinds[kind(tile)].remove(pos);
        if tile.is_special() {
            self.specials.remove(pos);
        } else if let Tile::Fuse(..) = tile {
            self.fuses.remove(pos);
        }
        Some(tile)
    }

    pub fn clear(&mut self, cells: Cells) {
        for pos in cells.iter() {
            self.tiles[usize::from(pos.row)][usize::from(pos.col)] = None;
        }
        for kind in &mut self.kinds {
            *kind -= cells;
        }
        self.specials -= cells;
        self.fuses -= cells;
    }

    /// Puts a tile in the place of another.
    pub fn replace(&mut self, pos: Pos, tile: Tile) {
        self.take(pos);
        self.put(pos, tile);
    }

    /// The tiles at both ends of a swap, if both cells hold one.
    pub fn tiles_of(&self, swap: Swap) -> Option<(Tile, Tile)> {
        Some((self.tile(swap.from)?, self.tile(swap.to)?))
    }

    pub fn exchange(&mut self, Swap { from, to }: Swap) {
        let leaving = self.take(from);
        if let Some(tile) = self.take(to) {
            self.put(from, tile);
        }
        if let Some(tile) = leaving {
            self.put(to, tile);
        }
    }

    #[inline]
    pub fn of_hue(&self, hue: Hue) -> Cells {
        self.kinds[hue as usize]
    }

    pub fn rainbows(&self) -> Cells {
        self.kinds[HUES.len()]
    }

    pub fn cargo(&self) -> Cells {
        self.kinds[HUES.len() + 1]
    }

    /// Each fuse, with the moves that it has left.
    pub fn fuses(&self) -> impl Iterator<Item = (Pos, u8)> {
        self.fuses.iter().filter_map(|pos| match self.tile(pos)? {
            Tile::Fuse(_, count) => Some((pos, count)),
            _ => None,
        })
    }

    pub fn fuse_cells(&self) -> Cells {
        self.fuses
    }

    /// The tiles that can move, and have nothing but a color.
    pub fn plain(&self) -> Cells {
        self.movable() - self.specials - self.fuses - self.cargo()
    }

    /// What a run beside it hits.
    pub fn breakable(&self) -> Cells {
        self.crates | self.mold
    }

    /// Stripes, bombs and rainbows.
    pub fn specials(&self) -> Cells {
        self.specials
    }

    #[inline]
    pub fn occupied(&self) -> Cells {
        self.kinds.iter().fold(Cells::NONE, |all, &kind| all | kind)
    }

    pub fn movable(&self) -> Cells {
        self.occupied() - self.locks
    }

    /// The cells that tiles can flow through.
    pub fn open(&self) -> Cells {
        self.floor - self.breakable() - self.locks
    }

    /// The topmost cell of a column that is not a hole.
    pub fn top_of(&self, col: u8) -> Option<Pos> {
        (0..self.size.height)
            .map(|row| Pos::new(col, row))
            .find(|&pos| (self.floor | self.stones).contains(pos))
    }

    pub fn runs(&self) -> Cells {
        HUES.iter().fold(Cells::NONE, |runs, &hue| {
            runs | Lines::of(self.of_hue(hue)).cells()
        })
    }

    /// Whether a tile of `hue` at `pos` would be in a run.
    pub fn would_run(&self, pos: Pos, hue: Hue) -> bool {
        let alike = |dir| {
            let next = |&pos: &Pos| self.size.step(pos, dir);
            let onward = successors(next(&pos), next);
            onward
                .take_while(|&other| self.of_hue(hue).contains(other))
                .count()
        };
        alike(Dir::Left) + alike(Dir::Right) >= 2 || alike(Dir::Up) + alike(Dir::Down) >= 2
    }
}
