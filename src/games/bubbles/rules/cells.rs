//! The hexagonal grid, and sets of its cells.

use std::ops::{BitAnd, BitOr, Sub};

use crate::engine::{Pos, Size};

pub const LARGEST: Size = Size::new(20, 24);
/// The rows of the largest field, and its danger zone.
const ROWS: usize = LARGEST.height as usize + 1;
/// From one row's centers to the next row's: √3/2.
pub const ROW_HEIGHT: f64 = 0.866_025_403_784_438_6;

/// A place on the field in bubble diameters, with y growing downward.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn distance(self, other: Point) -> f64 {
        let (dx, dy) = (self.x - other.x, self.y - other.y);
        (dx * dx + dy * dy).sqrt()
    }
}

/// Which cells a field has. Row number `rows`, below the last, is the danger zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The cells of a long row.
    pub width: u8,
    pub rows: u8,
    pub top_is_short: bool,
}

impl Shape {
    pub fn new(size: Size) -> Self {
        Self {
            width: size.width,
            rows: size.height,
            top_is_short: false,
        }
    }

    pub fn is_short(self, row: u8) -> bool {
        (row % 2 == 1) != self.top_is_short
    }

    pub fn row_width(self, row: u8) -> u8 {
        self.width - u8::from(self.is_short(row))
    }

    pub fn row(self, row: u8) -> impl Iterator<Item = Pos> {
        (0..self.row_width(row)).map(move |col| Pos::new(col, row))
    }

    /// Every cell in reading order, the danger zone included.
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        (0..=self.rows).flat_map(move |row| self.row(row))
    }

    /// Whether a bubble may rest at `pos`.
    pub fn is_safe(self, pos: Pos) -> bool {
        pos.row < self.rows && pos.col < self.row_width(pos.row)
    }

    /// How many half bubbles lie between the left wall and the cell.
    pub fn indent(self, pos: Pos) -> u8 {
        2 * pos.col + u8::from(self.is_short(pos.row))
    }

    pub fn center(self, pos: Pos) -> Point {
        Point {
            x: f64::from(self.indent(pos) + 1) / 2.0,
            y: row_y(pos.row),
        }
    }

    /// Where shots start.
    pub fn muzzle(self) -> Point {
        Point {
            x: f64::from(self.width) / 2.0,
            y: row_y(self.rows),
        }
    }

    /// The set of just this cell.
    pub fn only(self, pos: Pos) -> Cells {
        let mut cells = Cells::default();
        cells.0[usize::from(pos.row)] = 1 << self.indent(pos);
        cells
    }
}

pub fn row_y(row: u8) -> f64 {
    0.5 + f64::from(row) * ROW_HEIGHT
}

/// A word for each row, with a cell at the bit of its [`Shape::indent`]. A cell's neighbors are
/// then two bits away in its own row and one bit away in the next, whether its row is long or short.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cells([u64; ROWS]);

impl Cells {
    pub fn row(&self, row: u8) -> u64 {
        self.0.get(usize::from(row)).copied().unwrap_or(0)
    }

    pub fn contains(&self, pos: Pos) -> bool {
        self.row(pos.row) >> (2 * pos.col) & 0b11 != 0
    }

    pub fn is_empty(&self) -> bool {
        self.0 == [0; ROWS]
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// The number of rows down to the lowest that holds a cell.
    pub fn depth(&self) -> u8 {
        self.0
            .iter()
            .rposition(|&row| row != 0)
            .map_or(0, |row| row as u8 + 1)
    }

    /// In reading order.
    pub fn iter(self) -> impl Iterator<Item = Pos> {
        (0..self.depth()).flat_map(move |row| {
            set_bits(self.row(row)).map(move |indent| Pos::new(indent / 2, row))
        })
    }

    pub fn top_row(&self) -> Cells {
        let mut top = Cells::default();
        top.0[0] = self.0[0];
        top
    }

    /// These cells and their neighbors, some of which may lie off the field.
    pub fn grown(&self) -> Cells {
        let mut grown = *self;
        for row in &mut grown.0 {
            *row |= *row << 2 | *row >> 2;
        }
        for row in 1..ROWS {
            grown.0[row] |= self.0[row - 1] << 1 | self.0[row - 1] >> 1;
            grown.0[row - 1] |= self.0[row] << 1 | self.0[row] >> 1;
        }
        grown
    }

    /// The cells of `within` that are connected to these, which must be among them.
    pub fn spread(mut self, within: &Cells) -> Cells {
        loop {
            let reached = self.grown() & *within;
            if reached == self {
                return self;
            }
            self = reached;
        }
    }

    /// Moves every cell one row down.
    pub fn lower(&mut self) {
        self.0.rotate_right(1);
        self.0[0] = 0;
    }

    fn combined(mut self, other: &Cells, combine: impl Fn(u64, u64) -> u64) -> Cells {
        for row in 0..ROWS {
            self.0[row] = combine(self.0[row], other.0[row]);
        }
        self
    }
}

/// The places of a word's ones, lowest first.
pub fn set_bits(mut word: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as u8);
        word &= word.wrapping_sub(1);
        lowest
    })
}

impl BitOr for Cells {
    type Output = Cells;

    fn bitor(self, other: Cells) -> Cells {
        self.combined(&other, |a, b| a | b)
    }
}

impl BitAnd for Cells {
    type Output = Cells;

    fn bitand(self, other: Cells) -> Cells {
        self.combined(&other, |a, b| a & b)
    }
}

impl Sub for Cells {
    type Output = Cells;

    fn sub(self, other: Cells) -> Cells {
        self.combined(&other, |a, b| a & !b)
    }
}
