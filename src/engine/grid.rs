//! Cells, their names, and rectangular boards of them.

use std::borrow::Borrow;
use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A cell, counted from 0 and named as in a spreadsheet: `c3`. Cells sort in reading order.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Pos {
    pub row: u8,
    pub col: u8,
}

impl Pos {
    pub const fn new(col: u8, row: u8) -> Self {
        Self { row, col }
    }

    pub fn column_letter(self) -> char {
        char::from(b'a' + self.col.min(25))
    }

    /// The direction in which `other` lies, if it shares a side with this cell.
    pub fn dir_to(self, other: Pos) -> Option<Dir> {
        let offset = (
            i32::from(other.col) - i32::from(self.col),
            i32::from(other.row) - i32::from(self.row),
        );
        Dir::ALL.into_iter().find(|dir| dir.offset() == offset)
    }
}

pub fn cell_names(cells: impl IntoIterator<Item = impl Borrow<Pos>>) -> Vec<String> {
    cells
        .into_iter()
        .map(|pos| pos.borrow().to_string())
        .collect()
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.column_letter(), u16::from(self.row) + 1)
    }
}

impl FromStr for Pos {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = || {
            let (letter, digits) = text.split_at_checked(1)?;
            let letter = letter.bytes().next().filter(u8::is_ascii_alphabetic)?;
            if digits.starts_with('+') {
                return None;
            }
            let row: u8 = digits.parse().ok()?;
            Some(Pos::new(
                letter.to_ascii_lowercase() - b'a',
                row.checked_sub(1)?,
            ))
        };
        parse().ok_or_else(|| format!("`{text}` is not a cell name such as c3"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Dir {
    Up,
    Down,
    Left,
    Right,
}

impl Dir {
    pub const ALL: [Dir; 4] = [Dir::Up, Dir::Down, Dir::Left, Dir::Right];

    /// Columns and rows moved by one step.
    pub const fn offset(self) -> (i32, i32) {
        match self {
            Dir::Up => (0, -1),
            Dir::Down => (0, 1),
            Dir::Left => (-1, 0),
            Dir::Right => (1, 0),
        }
    }

    pub const fn opposite(self) -> Dir {
        match self {
            Dir::Up => Dir::Down,
            Dir::Down => Dir::Up,
            Dir::Left => Dir::Right,
            Dir::Right => Dir::Left,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Dir::Up => "up",
            Dir::Down => "down",
            Dir::Left => "left",
            Dir::Right => "right",
        }
    }
}

impl fmt::Display for Dir {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Dir {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Dir::ALL
            .into_iter()
            .find(|dir| dir.name().eq_ignore_ascii_case(text))
            .ok_or_else(|| format!("`{text}` is not up, down, left or right"))
    }
}

/// A board's columns and rows, written `5x4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Size {
    pub width: u8,
    pub height: u8,
}

impl Size {
    pub const fn new(width: u8, height: u8) -> Self {
        Self { width, height }
    }

    pub fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    pub fn contains(self, pos: Pos) -> bool {
        pos.col < self.width && pos.row < self.height
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Pos> + Clone {
        (0..self.height).flat_map(move |row| (0..self.width).map(move |col| Pos::new(col, row)))
    }

    /// The neighbor of `pos`, unless that is off the board.
    pub fn step(self, pos: Pos, dir: Dir) -> Option<Pos> {
        let (dx, dy) = dir.offset();
        let next = Pos::new(
            pos.col.checked_add_signed(dx as i8)?,
            pos.row.checked_add_signed(dy as i8)?,
        );
        self.contains(next).then_some(next)
    }

    /// The place of `pos` in reading order.
    pub fn index(self, pos: Pos) -> usize {
        usize::from(pos.row) * usize::from(self.width) + usize::from(pos.col)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Ok(Size::new(width, height)),
            _ => Err(format!("`{text}` is not a board size such as 5x5")),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    pub fn from_fn(size: Size, cell: impl FnMut(Pos) -> T) -> Self {
        Self {
            size,
            cells: size.cells().map(cell).collect(),
        }
    }

    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self {
            size,
            cells: vec![value; size.area()],
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn get(&self, pos: Pos) -> Option<&T> {
        if self.size.contains(pos) {
            Some(&self[pos])
        } else {
            None
        }
    }

    /// Every cell with its position, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, &T)> {
        self.size.cells().zip(&self.cells)
    }

    pub fn values(&self) -> &[T] {
        &self.cells
    }

    /// The board as rows of level tokens.
    pub fn tokens(&self, token: impl Fn(&T) -> String) -> Vec<Vec<String>> {
        self.cells
            .chunks(self.size.width.into())
            .map(|row| row.iter().map(&token).collect())
            .collect()
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, pos: Pos) -> &T {
        debug_assert!(self.size.contains(pos));
        &self.cells[self.size.index(pos)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        debug_assert!(self.size.contains(pos));
        &mut self.cells[self.size.index(pos)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cell_names_round_trip() {
        for pos in Size::new(26, 26).cells() {
            assert_eq!(pos.to_string().to_uppercase().parse(), Ok(pos));
        }
        assert_eq!("c4".parse(), Ok(Pos::new(2, 3)));
    }

    #[test]
    fn bad_cell_names_are_refused() {
        for name in ["", "c", "3", "c0", "c+3", "c-1", "c999", "é3", "cc3"] {
            assert!(name.parse::<Pos>().is_err(), "{name}");
        }
    }
}
