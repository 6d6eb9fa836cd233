//! Sets of cells as bits, so that runs, swaps and routes are found for the whole board at once.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use crate::engine::{Pos, Size};

/// The longest side of a board.
pub const SIDE: usize = 12;

/// Sixteen bits to a row and four rows to a word. A sideways shift spills only into the four spare
/// columns, which are gone once the result is intersected with real cells.
///
/// It is stored as a number for each row, whose lowest bit is column `a`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u16; SIDE]", into = "[u16; SIDE]")]
pub struct Cells([u64; 3]);

impl Cells {
    pub const NONE: Cells = Cells([0; 3]);

    pub fn all(size: Size) -> Self {
        Self::block(Pos::new(0, 0), size.width - 1, size.height - 1)
    }

    #[inline]
    pub fn only(pos: Pos) -> Self {
        let mut cells = Self::NONE;
        cells.insert(pos);
        cells
    }

    /// The rectangle that reaches so many columns and rows to each side of `center`.
    pub fn block(center: Pos, columns: u8, rows: u8) -> Self {
        let span = |middle: u8, reach: u8| {
            middle.saturating_sub(reach)..(middle + reach + 1).min(SIDE as u8)
        };
        let across = span(center.col, columns);
        let mut cells = Self::NONE;
        for row in span(center.row, rows) {
            cells.add_to_row(row, (1 << across.end) - (1 << across.start));
        }
        cells
    }

    #[inline]
    pub fn row(&self, row: u8) -> u16 {
        (self.0[usize::from(row / 4)] >> (row % 4 * 16)) as u16
    }

    #[inline]
    pub fn add_to_row(&mut self, row: u8, columns: u16) {
        self.0[usize::from(row / 4)] |= u64::from(columns) << (row % 4 * 16);
    }

    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.row(pos.row) >> pos.col & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, pos: Pos) {
        self.add_to_row(pos.row, 1 << pos.col);
    }

    #[inline]
    pub fn remove(&mut self, pos: Pos) {
        self.0[usize::from(pos.row / 4)] &= !(1 << (pos.row % 4 * 16 + pos.col));
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] == 0
    }

    #[inline]
    pub fn len(self) -> u32 {
        // Most sets are empty, and not every processor counts bits in one instruction.
        if self.is_empty() {
            0
        } else {
            self.0.iter().map(|word| word.count_ones()).sum()
        }
    }

    /// In reading order.
    #[inline]
    pub fn iter(self) -> Iter {
        Iter(self)
    }

    #[inline]
    pub fn first(self) -> Option<Pos> {
        self.iter().next()
    }

    /// Every cell moved one step to the left.
    #[inline]
    pub fn left(self) -> Self {
        let [a, b, c] = self.0;
        Self([a >> 1, b >> 1, c >> 1])
    }

    #[inline]
    pub fn right(self) -> Self {
        let [a, b, c] = self.0;
        Self([a << 1, b << 1, c << 1])
    }

    #[inline]
    pub fn up(self) -> Self {
        let [a, b, c] = self.0;
        Self([a >> 16 | b << 48, b >> 16 | c << 48, c >> 16])
    }

    #[inline]
    pub fn down(self) -> Self {
        let [a, b, c] = self.0;
        Self([a << 16, b << 16 | a >> 48, c << 16 | b >> 48])
    }

    /// The cells that share a side with one of these.
    #[inline]
    pub fn neighbors(self) -> Self {
        self.left() | self.right() | self.up() | self.down()
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let [a, b, c] = self.0;
        let [x, y, z] = other.0;
        Self([combine(a, x), combine(b, y), combine(c, z)])
    }
}

pub struct Iter(Cells);

impl Iter {
    #[inline]
    fn take_bit(&mut self, word: usize, bit: u32) -> Pos {
        self.0.0[word] ^= 1 << bit;
        Pos::new(bit as u8 % 16, word as u8 * 4 + bit as u8 / 16)
    }
}

impl Iterator for Iter {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        let word = self.0.0.iter().position(|&word| word != 0)?;
        Some(self.take_bit(word, self.0.0[word].trailing_zeros()))
    }
}

impl DoubleEndedIterator for Iter {
    #[inline]
    fn next_back(&mut self) -> Option<Pos> {
        let word = self.0.0.iter().rposition(|&word| word != 0)?;
        Some(self.take_bit(word, self.0.0[word].ilog2()))
    }
}

impl FromIterator<Pos> for Cells {
    fn from_iter<I: IntoIterator<Item = Pos>>(cells: I) -> Self {
        cells
            .into_iter()
            .fold(Self::NONE, |set, pos| set | Self::only(pos))
    }
}

impl From<[u16; SIDE]> for Cells {
    fn from(rows: [u16; SIDE]) -> Self {
        let mut cells = Self::NONE;
        for (row, columns) in (0..).zip(rows) {
            cells.add_to_row(row, columns);
        }
        cells
    }
}

impl From<Cells> for [u16; SIDE] {
    fn from(cells: Cells) -> Self {
        std::array::from_fn(|row| cells.row(row as u8))
    }
}

impl BitAnd for Cells {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for Cells {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl Sub for Cells {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

impl BitOrAssign for Cells {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl SubAssign for Cells {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
