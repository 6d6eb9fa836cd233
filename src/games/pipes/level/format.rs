//! What pipes' level files may hold: their keys, their tokens and the editor's brushes.

use crate::engine::Size;
use crate::engine::level::{Brush, Field, FieldKind, Format};
use crate::games::pipes::rules::{Cell, Hold};

/// The editor's brush that bolts the pipe under it.
pub const BOLT: &str = "!";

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
    ],
    paint,
    blank: "game = \"pipes\"\nboard = \"\"\"\ns . . . .\n. . . . .\n. . . . .\n. . . . .\n. . . . e\n\"\"\"\n\n\
            [tray]\nstraight = 6\ncurve = 3\n",
};

fn paint(cell: &str, brush: &str) -> String {
    if brush != BOLT {
        return brush.to_owned();
    }
    match parse_token(cell) {
        Ok(Cell::Pipe(pipe, _)) => token(Cell::Pipe(pipe, Hold::Bolted)),
        _ => cell.to_owned(),
    }
}

/// A level does not say which pipes the player laid or pinned.
pub fn token(cell: Cell) -> String {
    match cell {
        Cell::Pipe(pipe, Hold::Laid | Hold::Pinned) => pipe.to_string(),
        _ => cell.to_string(),
    }
}

/// Reads a token, or says what would be one.
pub fn parse_token(token: &str) -> Result<Cell, String> {
    const FIX: &str =
        "use . # s e, or a pipe as its openings (each of u d l r at most once), with ! to bolt it";
    match token.parse() {
        Ok(Cell::Pipe(_, Hold::Laid | Hold::Pinned)) | Err(_) => Err(FIX.into()),
        Ok(cell) => Ok(cell),
    }
}
