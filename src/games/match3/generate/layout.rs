//! The boards of generated levels: an outline and one or two patterns, mirrored left to right.

use crate::engine::{Difficulty, Grid, Pos, Random, Size};
use crate::games::match3::rules::{Cell, Content};

const RANDOM_TILE: Cell = Cell {
    content: Content::Random,
    locked: false,
    ice: false,
    exit: false,
};
/// A board with a shorter side has no room for blockers.
const ROOMY_SIDE: u8 = 6;

/// A cell by its distances from the edges and from the middle, which mirrored cells share.
#[derive(Clone, Copy)]
struct Place {
    side: u8,
    top: u8,
    bottom: u8,
    off_center: u8,
    off_middle: u8,
}

impl Place {
    fn of(pos: Pos, size: Size) -> Self {
        let right = size.width - 1 - pos.col;
        let bottom = size.height - 1 - pos.row;
        Self {
            side: pos.col.min(right),
            top: pos.row,
            bottom,
            off_center: pos.col.abs_diff(right) / 2,
            off_middle: pos.row.abs_diff(bottom) / 2,
        }
    }
}

/// A name, and the cells that it covers.
type Pattern = (&'static str, fn(Place) -> bool);

const OUTLINES: [Pattern; 7] = [
    ("court", |_| false),
    ("garden", |at| at.side + at.top.min(at.bottom) == 0),
    ("bowl", |at| at.side + at.bottom < 2),
    ("dome", |at| at.side + at.top < 2),
    ("vase", |at| at.side == 0 && at.off_middle == 0),
    ("gate", |at| at.off_center == 0 && at.bottom < 2),
    ("crown", |at| at.top == 0 && at.side % 2 == 1),
];

const ICE: [Pattern; 6] = [
    ("Frozen", |at| at.off_center + at.off_middle < 3),
    ("Frosted", |at| at.off_center.max(at.off_middle) == 2),
    ("Icy", |at| at.bottom < 3 && at.side > 0),
    ("Snowy", |at| at.off_center == at.off_middle),
    ("Glazed", |at| at.off_middle < 2),
    ("Wintry", |at| at.side > 0 && (at.side + at.top) % 2 == 0),
];

const CRATES: [Pattern; 5] = [
    ("Stocked", |at| at.bottom < 2 && at.side > 0),
    ("Stacked", |at| at.off_center + at.bottom < 3),
    ("Walled", |at| at.side == 0 && at.top > 1),
    ("Cluttered", |at| {
        at.off_center == 1 && at.off_middle == 1 || at.bottom == 0
    }),
    ("Buttressed", |at| at.side + at.bottom < 3),
];

const LOCKS: [Pattern; 3] = [
    ("Barred", |at| at.off_middle == 0 && at.side % 2 == 1),
    ("Guarded", |at| at.off_center == 2 && at.off_middle == 1),
    ("Sealed", |at| at.off_center + at.off_middle == 1),
];

pub struct Layout {
    pub name: String,
    pub cells: Grid<Cell>,
}

impl Layout {
    pub fn plain(size: Size) -> Self {
        Self {
            name: "Open court".into(),
            cells: Grid::filled(size, RANDOM_TILE),
        }
    }

    /// It may be unplayable; the loader is the judge of that.
    pub fn random(size: Size, difficulty: Difficulty, random: &mut Random) -> Self {
        let mut layout = Self::plain(size);
        let roomy = size.width.min(size.height) >= ROOMY_SIDE;
        let hard = difficulty == Difficulty::Hard;
        let outlines = if roomy { &OUTLINES[..] } else { &OUTLINES[..1] };
        let noun = layout.cover(outlines, random, |cell| cell.content = Content::Hole);
        let mut adjective = None;
        if roomy && random.percent(55) {
            let double = hard || difficulty == Difficulty::Normal && random.percent(50);
            let content = if double {
                Content::DoubleCrate
            } else {
                Content::Crate
            };
            adjective = Some(layout.cover(&CRATES, random, |cell| cell.content = content));
        }
        if adjective.is_none() || hard {
            adjective = Some(layout.cover(&ICE, random, |cell| cell.ice = true));
        }
        if roomy && difficulty != Difficulty::Easy && random.percent(40) {
            adjective = Some(layout.cover(&LOCKS, random, |cell| cell.locked = true));
        }
        layout.name = format!("{} {noun}", adjective.unwrap_or("Open"));
        layout
    }

    /// Picks a pattern, changes the random tiles that it covers, and returns its name.
    fn cover(
        &mut self,
        patterns: &[Pattern],
        random: &mut Random,
        change: impl Fn(&mut Cell),
    ) -> &'static str {
        let (name, covers) = patterns[random.below(patterns.len())];
        let size = self.cells.size();
        for pos in size.cells() {
            let cell = &mut self.cells[pos];
            if cell.content == Content::Random && covers(Place::of(pos, size)) {
                change(cell);
            }
        }
        name
    }
}
