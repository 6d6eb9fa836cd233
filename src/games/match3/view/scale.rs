//! How large the board is drawn, and where its cells are on screen.

use crate::engine::{Pos, Size};
use crate::ui::{Area, Extent, Look};

/// Lengths are in pixels, which are a column wide and half a row high, also where text is drawn.
#[derive(Clone, Copy)]
pub struct Scale {
    /// From one tile to the next.
    pub pitch: Extent,
    /// What the board takes beyond that: a closing gap, or less where room is short.
    extra: Extent,
}

const fn scale(width: i32, height: i32, extra_width: i32, extra_height: i32) -> Scale {
    Scale {
        pitch: Extent::new(width, height),
        extra: Extent::new(extra_width, extra_height),
    }
}

const SCALES: [Scale; 9] = [
    scale(12, 12, 1, 1),
    scale(10, 10, 1, 1),
    scale(8, 8, 1, 1),
    scale(6, 6, 1, 1),
    scale(6, 5, 1, 1),
    scale(4, 4, 1, 0),
    scale(4, 4, -1, 0),
    scale(4, 2, 1, 0),
    scale(3, 2, 0, 0),
];

impl Scale {
    /// From the largest down. Text cannot stand between rows.
    pub fn all(look: &Look) -> impl Iterator<Item = Scale> {
        let has_pixels = look.has_pixels();
        let suits = move |scale: &Scale| has_pixels || scale.pitch.height % 2 == 0;
        SCALES.into_iter().filter(suits)
    }

    pub fn largest(size: Size, room: Extent, look: &Look) -> Scale {
        let fitting = Self::all(look).find(|scale| scale.extent(size).fits_in(room));
        fitting.unwrap_or(SCALES[SCALES.len() - 1])
    }

    /// At which one tile, with its gaps, fills so many screen cells.
    pub fn of_tile(cells: Extent) -> Scale {
        scale(cells.width, 2 * cells.height, 0, 0)
    }

    pub fn extent(self, size: Size) -> Extent {
        let height = i32::from(size.height) * self.pitch.height + self.extra.height;
        Extent::new(
            i32::from(size.width) * self.pitch.width + self.extra.width,
            (height + 1) / 2,
        )
    }

    pub fn has_sprites(self, look: &Look) -> bool {
        look.has_pixels() && self.pitch.height >= 5
    }

    /// The screen cells of a tile, with the gap on its left and above it.
    pub fn cell(self, board: Area, at: impl Into<Point>) -> Area {
        let at = at.into();
        let Extent { width, height } = self.pitch;
        let row_at = |row: f32| (row * height as f32 / 2.0 + 0.5).floor() as i32;
        let x = board.x + self.extra.width.min(0) + (at.col * width as f32).round() as i32;
        let top = row_at(at.row);
        Area::new(x, board.y + top, width, row_at(at.row + 1.0) - top)
    }
}

/// A place on the board, which may lie between cells.
#[derive(Clone, Copy)]
pub struct Point {
    pub col: f32,
    pub row: f32,
}

impl Point {
    pub fn offset(self, columns: f32, rows: f32) -> Point {
        Point {
            col: self.col + columns,
            row: self.row + rows,
        }
    }

    pub fn toward(self, other: impl Into<Point>, progress: f32) -> Point {
        let other = other.into();
        self.offset(
            (other.col - self.col) * progress,
            (other.row - self.row) * progress,
        )
    }
}

impl From<Pos> for Point {
    fn from(pos: Pos) -> Self {
        Self {
            col: pos.col.into(),
            row: pos.row.into(),
        }
    }
}
