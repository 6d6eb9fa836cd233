//! The outlines of generated fields, each mirrored left to right.

use crate::engine::Pos;
use crate::games::bubbles::rules::Shape;

pub struct Outline {
    pub name: &'static str,
    /// Whether a cell is filled, by its half bubbles from the middle, its row, and how far out
    /// and how far down it is in percent.
    holds: fn(aside: u32, row: u32, out: u32, down: u32) -> bool,
}

pub const OUTLINES: [Outline; 7] = [
    Outline {
        name: "arch",
        holds: |_, _, out, down| down <= 45 + out * out / 160,
    },
    Outline {
        name: "chandelier",
        holds: |_, _, out, down| down <= 110 - out * out / 140,
    },
    Outline {
        name: "curtains",
        holds: |aside, _, _, down| down <= 45 || aside % 8 < 3 || aside % 8 > 5,
    },
    Outline {
        name: "fangs",
        holds: |_, _, out, down| down + 3 * out.abs_diff(55) / 2 <= 125,
    },
    Outline {
        name: "lattice",
        holds: |aside, row, _, _| row % 3 != 2 || aside % 6 > 1,
    },
    Outline {
        name: "bell",
        holds: |_, row, out, down| row < 2 || out <= 15 + down * 2 / 3,
    },
    Outline {
        name: "waves",
        holds: |aside, _, _, down| down <= 60 + 12 * (aside % 8).abs_diff(4),
    },
];

impl Outline {
    /// The cells that it fills when it is `depth` rows deep, in reading order. The top row is full.
    pub fn cells(&self, shape: Shape, depth: u32) -> Vec<Pos> {
        let middle = shape.width - 1;
        let is_filled = |&pos: &Pos| {
            let aside = u32::from(shape.indent(pos).abs_diff(middle));
            let row = u32::from(pos.row);
            let out = 100 * aside / u32::from(middle);
            let down = 100 * (row + 1) / depth;
            row == 0 || row < depth && (self.holds)(aside, row, out, down)
        };
        shape.cells().filter(is_filled).collect()
    }
}
