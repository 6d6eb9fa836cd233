//! How large the cells are, and which of them are in view.

use super::shape::{LARGEST_SIDE, ROOMY};
use crate::engine::{Dir, Pos, Size};
use crate::games::pipes::rules::Pipes;
use crate::ui::{Area, Extent, Look};

/// A board that scrolls shows at least this many cells each way.
const FEWEST_IN_VIEW: i32 = 6;
/// Room for the arrows around a board that scrolls.
const SCROLL_BARS: Extent = Extent::new(2, 1);

/// Lengths are in pixels, which are a column wide and half a row high, also where text is drawn.
#[derive(Clone, Copy)]
pub struct Scale {
    /// From one cell to the next.
    pub step: Extent,
    /// Around the board, for the ring of a cell that is too small to hold its own.
    pub border: i32,
    /// Columns and rows around the board.
    margin: Extent,
}

impl Scale {
    pub const fn pixels(side: i32) -> Self {
        Self {
            step: Extent::new(side, side),
            border: if side < ROOMY { 1 } else { 0 },
            margin: Extent::new(0, 0),
        }
    }

    const fn text(columns: i32, rows: i32) -> Self {
        Self {
            step: Extent::new(columns, 2 * rows),
            border: 0,
            margin: Extent::new(1, 1),
        }
    }

    fn extent(self, cells: Size) -> Extent {
        let width = i32::from(cells.width) * self.step.width + 2 * self.border;
        let height = i32::from(cells.height) * self.step.height + 2 * self.border;
        let rows = (height + 1) / 2;
        Extent::new(width + 2 * self.margin.width, rows + 2 * self.margin.height)
    }
}

const PIXEL_SCALES: &[Scale] = &[
    Scale::pixels(LARGEST_SIDE),
    Scale::pixels(12),
    Scale::pixels(10),
    Scale::pixels(8),
    Scale::pixels(6),
    Scale::pixels(4),
    Scale::pixels(3),
];
const TEXT_SCALES: &[Scale] = &[
    Scale::text(10, 5),
    Scale::text(8, 4),
    Scale::text(6, 3),
    Scale::text(4, 2),
    Scale::text(3, 1),
];

pub struct Layout {
    pub scale: Scale,
    board: Size,
    /// The cells in view, and the first of them.
    shown: Size,
    pub corner: Pos,
    /// How far the view of a board that wraps is shifted, to the right and down. The corner is
    /// counted after this.
    pub shift: Pos,
}

impl Layout {
    /// The largest scale at which the whole board fits, or else as much as fits at a small one.
    pub fn new(state: &Pipes, room: Extent, look: &Look) -> Self {
        let board = state.cells.size();
        let mut scales = if look.has_pixels() {
            PIXEL_SCALES
        } else {
            TEXT_SCALES
        };
        // The smallest has no room for a barrier.
        if !state.barriers.is_empty() {
            scales = &scales[..scales.len() - 1];
        }
        if let Some(&scale) = scales
            .iter()
            .find(|scale| scale.extent(board).fits_in(room))
        {
            return Self {
                scale,
                board,
                shown: board,
                corner: Pos::default(),
                shift: Pos::default(),
            };
        }
        // A board that scrolls anyway may as well keep its thick pipes.
        let smallest = if look.has_pixels() {
            Scale::pixels(4)
        } else {
            scales[scales.len() - 1]
        };
        let scale = Scale {
            margin: SCROLL_BARS,
            ..smallest
        };
        let fitting = |pixels: i32, step: i32, cells: u8| {
            ((pixels - 2 * scale.border) / step)
                .max(FEWEST_IN_VIEW)
                .min(cells.into()) as u8
        };
        let width = room.width - 2 * SCROLL_BARS.width;
        let height = 2 * (room.height - 2 * SCROLL_BARS.height);
        let shown = Size::new(
            fitting(width, scale.step.width, board.width),
            fitting(height, scale.step.height, board.height),
        );
        Self {
            scale,
            board,
            shown,
            corner: Pos::default(),
            shift: Pos::default(),
        }
    }

    pub fn extent(&self) -> Extent {
        self.scale.extent(self.shown)
    }

    /// Where to scroll from `corner` so that the neighbors of `cursor` are in view. If `cursor`
    /// itself is out of view, it comes to the middle.
    pub fn corner_following(&self, corner: Pos, cursor: Pos) -> Pos {
        let cursor = self.shifted(cursor);
        let along = |first: u8, at: u8, shown: u8| {
            if !(first..first + shown).contains(&at) {
                return at.saturating_sub(shown / 2);
            }
            let lowest = (at + 2).saturating_sub(shown);
            let highest = at.saturating_sub(1);
            first.max(lowest).min(highest)
        };
        Pos::new(
            along(corner.col, cursor.col, self.shown.width),
            along(corner.row, cursor.row, self.shown.height),
        )
    }

    /// Scrolls as near to `corner` as the board allows.
    pub fn scroll_to(&mut self, corner: Pos) {
        self.corner = Pos::new(
            corner.col.min(self.board.width - self.shown.width),
            corner.row.min(self.board.height - self.shown.height),
        );
    }

    /// Where a cell of the board is in the shifted view.
    fn shifted(&self, pos: Pos) -> Pos {
        Pos::new(
            (pos.col + self.shift.col) % self.board.width,
            (pos.row + self.shift.row) % self.board.height,
        )
    }

    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        let Size { width, height } = self.board;
        self.shown.cells().map(move |pos| {
            Pos::new(
                (self.corner.col + pos.col + width - self.shift.col) % width,
                (self.corner.row + pos.row + height - self.shift.row) % height,
            )
        })
    }

    /// The columns or rows that are out of view on one side.
    pub fn hidden(&self, dir: Dir) -> u8 {
        match dir {
            Dir::Up => self.corner.row,
            Dir::Left => self.corner.col,
            Dir::Down => self.board.height - self.shown.height - self.corner.row,
            Dir::Right => self.board.width - self.shown.width - self.corner.col,
        }
    }

    /// The part of the board's area that the cells take.
    pub fn inside(&self, area: Area) -> Area {
        area.inset(self.scale.margin.width, self.scale.margin.height)
    }

    /// A cell's first pixel, counted from the inside's.
    pub fn origin(&self, pos: Pos) -> (i32, i32) {
        let Scale { step, border, .. } = self.scale;
        let pos = self.shifted(pos);
        (
            i32::from(pos.col - self.corner.col) * step.width + border,
            i32::from(pos.row - self.corner.row) * step.height + border,
        )
    }

    /// A cell's pixels.
    pub fn square(&self, pos: Pos) -> Area {
        let (x, y) = self.origin(pos);
        Area::new(x, y, self.scale.step.width, self.scale.step.height)
    }

    /// The screen cells that belong to a cell of the board.
    pub fn place(&self, area: Area, pos: Pos) -> Area {
        let inside = self.inside(area);
        let (x, y) = self.origin(pos);
        let step = self.scale.step;
        let top = y / 2;
        let bottom = (y + step.height) / 2;
        Area::new(inside.x + x, inside.y + top, step.width, bottom - top).intersect(inside)
    }

    /// The margin on one side of the board.
    pub fn bar(&self, area: Area, dir: Dir) -> Area {
        let inside = self.inside(area);
        let margin = self.scale.margin;
        match dir {
            Dir::Up => Area {
                y: area.y,
                height: margin.height,
                ..inside
            },
            Dir::Down => Area {
                y: inside.bottom(),
                height: margin.height,
                ..inside
            },
            Dir::Left => Area {
                x: area.x,
                width: margin.width,
                ..inside
            },
            Dir::Right => Area {
                x: inside.right(),
                width: margin.width,
                ..inside
            },
        }
    }
}
