//! The board: what is in each cell, and the runs and swaps that it holds.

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
    /// Where `tiles` has each hue, and last the rainbows.
    kinds: [Cells; HUES.len() + 1],
    specials: Cells,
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
        let (across, down) = (
            cells & cells.left() & cells.right(),
            cells & cells.up() & cells.down(),
        );
        Self {
            across: across | across.left() | across.right(),
            down: down | down.up() | down.down(),
        }
    }

    pub fn cells(self) -> Cells {
        self.across | self.down
    }
}

/// Pairs of neighbors, each by its left or its upper cell.
#[derive(Clone, Copy, Default)]
struct Pairs {
    across: Cells,
    down: Cells,
}

impl Pairs {
    /// Those with one cell in each set.
    fn between(one: Cells, other: Cells) -> Self {
        Self {
            across: one & other.left() | other & one.left(),
            down: one & other.up() | other & one.up(),
        }
    }

    /// Those whose swap lines up three of `alike`.
    fn lining_up(alike: Cells, movable: Cells) -> Self {
        let (on_left, on_right, above, below) =
            (alike.right(), alike.left(), alike.down(), alike.up());
        let (two_left, two_right) = (on_left & on_left.right(), on_right & on_right.left());
        let (two_above, two_below) = (above & above.down(), below & below.up());
        let in_row = two_left | two_right | on_left & on_right;
        let in_column = two_above | two_below | above & below;
        // A tile cannot complete a line through the cell that it leaves.
        let mover = alike & movable;
        let arrive = |fits: Cells| fits & movable;
        Self {
            across: mover & arrive(two_right | in_column).left()
                | mover.left() & arrive(two_left | in_column),
            down: mover & arrive(two_below | in_row).up() | mover.up() & arrive(two_above | in_row),
        }
    }

    fn and(self, other: Self) -> Self {
        Self {
            across: self.across | other.across,
            down: self.down | other.down,
        }
    }

    fn is_empty(self) -> bool {
        (self.across | self.down).is_empty()
    }

    fn iter(self) -> impl Iterator<Item = Swap> {
        let across = self.across.iter().map(|from| Swap {
            from,
            to: Pos {
                col: from.col + 1,
                ..from
            },
        });
        across.chain(self.down.iter().map(|from| Swap {
            from,
            to: Pos {
                row: from.row + 1,
                ..from
            },
        }))
    }
}

fn kind(tile: Tile) -> usize {
    tile.hue().map_or(HUES.len(), |hue| hue as usize)
}

impl Board {
    /// A tile that is yet to be dealt leaves its cell empty.
    pub fn new(cells: &Grid<Cell>) -> Self {
        let with = |test: fn(&Cell) -> bool| {
            cells
                .iter()
                .filter(|(_, c)| test(c))
                .map(|(pos, _)| pos)
                .collect()
        };
        let mut board = Self {
            size: cells.size(),
            tiles: Default::default(),
            kinds: Default::default(),
            specials: Cells::NONE,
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
            None if self.floor.contains(pos) => Content::Empty,
            None if self.stones.contains(pos) => Content::Stone,
            None => Content::Hole,
        };
        Cell {
            content,
            locked: self.locks.contains(pos),
            ice: self.ice.contains(pos),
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
        }
    }

    #[inline]
    pub fn take(&mut self, pos: Pos) -> Option<Tile> {
        let tile = self.tiles[usize::from(pos.row)][usize::from(pos.col)].take()?;
        self.kinds[kind(tile)].remove(pos);
        if tile.is_special() {
            self.specials.remove(pos);
        }
        Some(tile)
    }

    pub fn empty(&mut self, cells: Cells) {
        cells
            .iter()
            .for_each(|pos| self.tiles[usize::from(pos.row)][usize::from(pos.col)] = None);
        self.kinds.iter_mut().for_each(|kind| *kind -= cells);
        self.specials -= cells;
    }

    pub fn exchange(&mut self, Swap { from, to }: Swap) {
        for (pos, tile) in [(to, self.take(from)), (from, self.take(to))] {
            tile.into_iter().for_each(|tile| self.put(pos, tile));
        }
    }

    #[inline]
    pub fn of_hue(&self, hue: Hue) -> Cells {
        self.kinds[hue as usize]
    }

    pub fn rainbows(&self) -> Cells {
        self.kinds[HUES.len()]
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
        self.floor - self.crates - self.locks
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
            let next = |&pos: &Pos| {
                self.size
                    .step(pos, dir)
                    .filter(|&next| self.of_hue(hue).contains(next))
            };
            successors(next(&pos), next).count()
        };
        alike(Dir::Left) + alike(Dir::Right) >= 2 || alike(Dir::Up) + alike(Dir::Down) >= 2
    }

    fn legal_pairs(&self) -> Pairs {
        let movable = self.movable();
        let (specials, rainbows) = (self.specials & movable, self.rainbows() & movable);
        let set_off = Pairs::between(specials, specials).and(Pairs::between(rainbows, movable));
        HUES.iter().fold(set_off, |pairs, &hue| {
            pairs.and(Pairs::lining_up(self.of_hue(hue), movable))
        })
    }

    pub fn has_swap(&self) -> bool {
        // The first color or two mostly settle it.
        let movable = self.movable();
        HUES.iter()
            .any(|&hue| !Pairs::lining_up(self.of_hue(hue), movable).is_empty())
            || !self.legal_pairs().is_empty()
    }

    /// Whether two neighbors on the board may be swapped.
    pub fn allows(&self, Swap { from, to }: Swap) -> bool {
        let pairs = self.legal_pairs();
        if from.row == to.row {
            pairs.across
        } else {
            pairs.down
        }
        .contains(from.min(to))
    }

    /// Every legal swap: once, or in both orders where the order moves the blast.
    pub fn swaps(&self) -> impl Iterator<Item = Swap> + use<> {
        let armed = self.specials - self.rainbows() - self.locks;
        let reversed = Pairs::between(armed, armed)
            .iter()
            .map(|Swap { from, to }| Swap { from: to, to: from });
        self.legal_pairs().iter().chain(reversed)
    }
}

impl From<Board> for Vec<String> {
    fn from(board: Board) -> Self {
        board
            .cells()
            .tokens(Cell::to_string)
            .iter()
            .map(|row| row.join(" "))
            .collect()
    }
}

impl TryFrom<Vec<String>> for Board {
    type Error = String;

    fn try_from(rows: Vec<String>) -> Result<Self, String> {
        let parse = |row: &String| row.split_whitespace().map(str::parse).collect();
        let rows: Vec<Vec<Cell>> = rows.iter().map(parse).collect::<Result<_, _>>()?;
        let width = rows.first().map_or(0, Vec::len);
        let fits = |side| (1..=SIDE).contains(&side);
        if !fits(width) || !fits(rows.len()) || rows.iter().any(|row| row.len() != width) {
            return Err("the board is not a rectangle of a size that can be played".into());
        }
        let size = Size::new(width as u8, rows.len() as u8);
        Ok(Self::new(&Grid::from_fn(size, |pos| {
            rows[usize::from(pos.row)][usize::from(pos.col)]
        })))
    }
}
