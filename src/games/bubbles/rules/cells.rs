//! Sets of cells as bits, so that groups and holds are found for the whole field at once.

use std::ops::{BitAnd, BitOr, Sub};

use super::LARGEST;
use crate::engine::Pos;

/// The rows of the largest field, and its danger zone.
const ROWS: usize = LARGEST.height as usize + 1;

/// A word for each row, with a cell at the bit of its `Shape::indent`. A cell's neighbors are
/// then two bits away in its own row and one bit away in the next, whether its row is long or short.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cells([u64; ROWS]);

impl Cells {
    pub(super) fn only(row: u8, indent: u8) -> Cells {
        let mut cells = Cells::default();
        cells.0[usize::from(row)] = 1 << indent;
        cells
    }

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
        if word == 0 {
            return None;
        }
        let lowest = word.trailing_zeros() as u8;
        word &= word - 1;
        Some(lowest)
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
