//! The hexagonal grid.

use super::Cells;
use crate::engine::{Pos, Size};

pub const LARGEST: Size = Size::new(20, 24);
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
        let dx = self.x - other.x;
        let dy = self.y - other.y;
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
        Cells::only(pos.row, self.indent(pos))
    }
}

pub fn row_y(row: u8) -> f64 {
    0.5 + f64::from(row) * ROW_HEIGHT
}
