//! What pipes' level files may hold: their keys, their tokens and the editor's brushes.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::engine::level::{Brush, Field, FieldKind, Format};
use crate::engine::{Dir, Size};
use crate::games::pipes::rules::{Cell, Hold, Openings};

/// The editor's brush that bolts the pipe under it.
pub const BOLT: &str = "!";

/// The marks that follow a cell's token, for a barrier on its right and for one below it.
const BARRIERS: [(&str, Dir); 2] = [("|", Dir::Right), ("_", Dir::Down)];

pub const FORMAT: Format = Format {
    smallest: Size::new(2, 2),
    largest: Size::new(26, 26),
    staggered: false,
    fields: &[
        Field::new(
            "rules",
            "Rules",
            FieldKind::Choice(&["route", "network"]),
            "route",
        ),
        Field::new("par", "Par", FieldKind::Number, "12"),
        Field::new("tray.straight", "Straights", FieldKind::Number, "6"),
        Field::new("tray.curve", "Curves", FieldKind::Number, "4"),
        Field::new("tray.tee", "Tees", FieldKind::Number, "1"),
        Field::new("tray.cross", "Crosses", FieldKind::Number, "1"),
        Field::new("wrap", "Edges wrap", FieldKind::Flag, "true"),
        Field::new("source", "Source", FieldKind::Text, "c3"),
    ],
    paths: None,
    brushes: &[
        Brush::new(".", "empty"),
        Brush::new("#", "rock"),
        Brush::new("s", "start"),
        Brush::new("e", "end"),
        Brush::new(BOLT, "bolt"),
        Brush::new("ud", "straight"),
        Brush::new("lr", "straight"),
        Brush::new("dr", "curve"),
        Brush::new("dl", "curve"),
        Brush::new("ur", "curve"),
        Brush::new("ul", "curve"),
        Brush::new("dlr", "tee"),
        Brush::new("udl", "tee"),
        Brush::new("ulr", "tee"),
        Brush::new("udr", "tee"),
        Brush::new("udlr", "cross"),
        Brush::new("u", "tap"),
        Brush::new("d", "tap"),
        Brush::new("l", "tap"),
        Brush::new("r", "tap"),
        Brush::new("|", "barrier right"),
        Brush::new("_", "barrier below"),
    ],
    paint,
    blank: "game = \"pipes\"\nboard = \"\"\"\ns . . . .\n. . . . .\n. . . . .\n. . . . .\n. . . . e\n\"\"\"\n\n\
            [tray]\nstraight = 6\ncurve = 3\n",
};

/// What a level says of one cell. It does not say which pipes the player laid or pinned.
#[derive(Clone, Copy, Default)]
pub struct Token {
    pub cell: Cell,
    /// On its right and below it.
    pub barriers: Openings,
}

/// The side that a brush puts a barrier on.
pub fn barrier_of(brush: &str) -> Option<Openings> {
    let (_, dir) = BARRIERS.into_iter().find(|&(mark, _)| mark == brush)?;
    Some(Openings::of(dir))
}

fn paint(cell: &str, brush: &str) -> String {
    let mut token: Token = cell.parse().unwrap_or_default();
    match (brush.parse(), barrier_of(brush), token.cell) {
        (_, Some(side), _) => token.barriers |= side,
        (_, _, Cell::Pipe(pipe, _)) if brush == BOLT => token.cell = Cell::Pipe(pipe, Hold::Bolted),
        _ if brush == BOLT => return cell.to_owned(),
        (Ok(pipe @ Cell::Pipe(..)), ..) => token.cell = pipe,
        _ => return brush.to_owned(),
    }
    token.to_string()
}

impl Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cell {
            Cell::Pipe(pipe, Hold::Laid | Hold::Pinned) => write!(f, "{pipe}")?,
            cell => write!(f, "{cell}")?,
        }
        for (mark, dir) in BARRIERS {
            if self.barriers.has(dir) {
                f.write_str(mark)?;
            }
        }
        Ok(())
    }
}

impl FromStr for Token {
    /// What would be a token.
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const FIX: &str = "use . # s e, or a pipe as its openings (each of u d l r at most once), \
                           with ! to bolt it, and then | or _ for a barrier on its right or below";
        let bare = text.trim_end_matches(['|', '_']);
        let marked = BARRIERS.into_iter().filter(|(mark, _)| text.contains(mark));
        let barriers = marked.map(|(_, dir)| dir).collect();
        match bare.parse() {
            Ok(Cell::Pipe(_, Hold::Laid | Hold::Pinned)) | Err(_) => Err(FIX.into()),
            Ok(cell) => Ok(Self { cell, barriers }),
        }
    }
}
