//! Rectangles of screen cells. They are signed, so a layout that does not fit cannot overflow.

use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    pub width: i32,
    pub height: i32,
}

impl Extent {
    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    pub fn fits_in(self, room: Extent) -> bool {
        self.width <= room.width && self.height <= room.height
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    pub fn extent(self) -> Extent {
        Extent::new(self.width, self.height)
    }

    /// The first column beyond the area.
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    /// The first row beyond the area.
    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn middle(self) -> (i32, i32) {
        (self.x + self.width / 2, self.y + self.height / 2)
    }

    pub fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub fn intersect(self, other: Area) -> Area {
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        Area::new(
            x,
            y,
            (self.right().min(other.right()) - x).max(0),
            (self.bottom().min(other.bottom()) - y).max(0),
        )
    }

    pub fn inset(self, columns: i32, rows: i32) -> Area {
        Area::new(
            self.x + columns,
            self.y + rows,
            self.width - 2 * columns,
            self.height - 2 * rows,
        )
    }

    /// An area of the given extent in the middle of this one.
    pub fn centered(self, extent: Extent) -> Area {
        let x = self.x + (self.width - extent.width) / 2;
        let y = self.y + (self.height - extent.height) / 2;
        Area::new(x, y, extent.width, extent.height)
    }

    /// As `centered`, but no larger than this area.
    pub fn centered_at_most(self, largest: Extent) -> Area {
        self.centered(Extent::new(
            self.width.min(largest.width),
            self.height.min(largest.height),
        ))
    }

    /// One row, counted from the area's top.
    pub fn row(self, index: i32) -> Area {
        Area::new(self.x, self.y + index, self.width, 1)
    }

    /// The first `rows` rows, and the rest.
    pub fn split_top(self, rows: i32) -> (Area, Area) {
        (
            Area {
                height: rows,
                ..self
            },
            Area {
                y: self.y + rows,
                height: self.height - rows,
                ..self
            },
        )
    }

    /// The rest, and the last `rows` rows.
    pub fn split_bottom(self, rows: i32) -> (Area, Area) {
        self.split_top(self.height - rows)
    }

    /// The first `columns` columns, and the rest.
    pub fn split_left(self, columns: i32) -> (Area, Area) {
        (
            Area {
                width: columns,
                ..self
            },
            Area {
                x: self.x + columns,
                width: self.width - columns,
                ..self
            },
        )
    }
}
