//! How large the board is drawn, and where its cells are on screen.

use crate::engine::{Pos, Size};
use crate::ui::{Area, Extent, Look};

#[derive(Clone, Copy)]
pub struct Scale {
    /// The screen cells from one tile to the next.
    pub step: Extent,
    /// What the board takes beyond its steps: a closing gap, or less where room is short.
    extra: Extent,
}

const fn scale(columns: i32, rows: i32, extra_columns: i32, extra_rows: i32) -> Scale {
    Scale {
        step: Extent::new(columns, rows),
        extra: Extent::new(extra_columns, extra_rows),
    }
}

pub const SCALES: [Scale; 8] = [
    scale(12, 6, 1, 1),
    scale(10, 5, 1, 1),
    scale(8, 4, 1, 1),
    scale(6, 3, 1, 1),
    scale(4, 2, 1, 0),
    scale(4, 2, -1, 0),
    scale(4, 1, 1, 0),
    scale(3, 1, 0, 0),
];

impl Scale {
    pub fn largest(size: Size, room: Extent) -> Scale {
        SCALES
            .into_iter()
            .find(|scale| scale.extent(size).fits_in(room))
            .unwrap_or(SCALES[SCALES.len() - 1])
    }

    pub fn extent(self, size: Size) -> Extent {
        Extent::new(
            i32::from(size.width) * self.step.width + self.extra.width,
            i32::from(size.height) * self.step.height + self.extra.height,
        )
    }

    pub fn has_sprites(self, look: &Look) -> bool {
        look.has_pixels() && self.step.height >= 3
    }

    /// The screen cells of a tile, with the gap on its left and above it.
    pub fn cell(self, board: Area, at: impl Into<Point>) -> Area {
        let at = at.into();
        let Extent { width, height } = self.step;
        let x = board.x + self.extra.width.min(0) + (at.col * width as f32).round() as i32;
        let y = board.y + (at.row * height as f32).round() as i32;
        Area::new(x, y, width, height)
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
