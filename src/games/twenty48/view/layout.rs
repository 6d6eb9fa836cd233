//! How large the tiles are, and where they go.

use crate::engine::{Pos, Size};
use crate::ui::{Area, Extent};

#[derive(Clone, Copy)]
pub struct Scale {
    /// The cells from one tile to the next.
    step: Extent,
    /// Whether tiles are half a row apart, not a whole one. That uses the room better, but an edge
    /// of half blocks costs bytes, so the default board in a default window does without.
    pub tight: bool,
}

const fn roomy(width: i32, height: i32) -> Scale {
    Scale {
        step: Extent::new(width, height),
        tight: false,
    }
}

const fn tight(width: i32, height: i32) -> Scale {
    Scale {
        step: Extent::new(width, height),
        tight: true,
    }
}

const SCALES: [Scale; 16] = [
    roomy(26, 12),
    roomy(22, 10),
    roomy(20, 9),
    roomy(18, 8),
    roomy(15, 6),
    roomy(14, 6),
    roomy(12, 5),
    tight(11, 5),
    tight(10, 4),
    roomy(8, 4),
    tight(7, 3),
    tight(6, 3),
    tight(5, 3),
    tight(6, 2),
    tight(5, 2),
    tight(4, 2),
];

impl Scale {
    /// The largest scale that fits, or else the smallest.
    pub fn largest(size: Size, room: Extent) -> Scale {
        SCALES
            .into_iter()
            .find(|scale| scale.extent(size).fits_in(room))
            .unwrap_or(SCALES[SCALES.len() - 1])
    }

    /// The columns between tiles, and around them.
    pub fn gap(self) -> i32 {
        if self.tight { 1 } else { 2 }
    }

    pub fn extent(self, size: Size) -> Extent {
        Extent::new(
            i32::from(size.width) * self.step.width + self.gap(),
            i32::from(size.height) * self.step.height + 1,
        )
    }

    /// A tile's cells. At a tight scale, the lower half of their last row is the gap.
    pub fn tile(self, board: Area, pos: Pos) -> Area {
        Area::new(
            board.x + self.gap() + i32::from(pos.col) * self.step.width,
            board.y + 1 + i32::from(pos.row) * self.step.height,
            self.step.width - self.gap(),
            self.step.height - i32::from(!self.tight),
        )
    }
}
