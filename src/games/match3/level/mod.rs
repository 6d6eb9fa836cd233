//! Match-3's level format.

mod load;
mod supply;
#[cfg(test)]
mod tests;

use super::rules::Tile::{Cargo, Fuse, Gem};
use super::rules::{Cell, Content, Match3, SIDE};
use crate::engine::Size;
use crate::engine::level::{Brush, Field, FieldKind, Format, Level, LevelError, Loader};

impl Loader for Match3 {
    const FORMAT: Format = FORMAT;

    fn load(level: &Level, seed: u32) -> Result<Self, LevelError> {
        load::load(level, seed)
    }

    fn board(&self) -> Vec<Vec<String>> {
        self.position.board.cells().tokens(Cell::to_string)
    }
}

const FORMAT: Format = Format {
    smallest: Size::new(3, 3),
    largest: Size::new(SIDE as u8, SIDE as u8),
    staggered: false,
    fields: &[
        Field::new("colors", "Colors", FieldKind::Text, "r g b y p"),
        Field::new("spawners", "Spawner columns", FieldKind::Text, "a d"),
        Field::new("digging", "Digging", FieldKind::Flag, "true"),
        Field::new("time_limit", "Seconds", FieldKind::Number, "60"),
        Field::new("goal.score", "Goal: score", FieldKind::Number, "2000"),
        Field::new(
            "goal.collect",
            "Goal: collect",
            FieldKind::Counts,
            "r 12 g 8",
        ),
        Field::new("goal.crates", "Goal: crates", FieldKind::Flag, "true"),
        Field::new("goal.ice", "Goal: ice", FieldKind::Flag, "true"),
        Field::new("goal.mold", "Goal: mold", FieldKind::Flag, "true"),
        Field::new("goal.fuses", "Goal: fuses", FieldKind::Number, "4"),
        Field::new("goal.cargo", "Goal: cargo", FieldKind::Number, "3"),
        Field::new("fuse_every", "New fuse every", FieldKind::Number, "4"),
        Field::new("fuse_length", "New fuses last", FieldKind::Number, "8"),
        Field::new("cargo_every", "New cargo every", FieldKind::Number, "5"),
        Field::new("stages", "Endless stages", FieldKind::Flag, "true"),
    ],
    paths: None,
    brushes: &[
        Brush::new("?", "random"),
        Brush::new("r", "red"),
        Brush::new("g", "green"),
        Brush::new("b", "blue"),
        Brush::new("y", "yellow"),
        Brush::new("p", "purple"),
        Brush::new("o", "orange"),
        Brush::new("r-", "row stripe"),
        Brush::new("r|", "column stripe"),
        Brush::new("r+", "bomb"),
        Brush::new("*", "rainbow"),
        Brush::new("?!", "lock"),
        Brush::new("?~", "ice"),
        Brush::new("x", "crate"),
        Brush::new("x2", "double crate"),
        Brush::new("#", "stone"),
        Brush::new("_", "hole"),
        Brush::new("m", "mold"),
        Brush::new("?@9", "long fuse"),
        Brush::new("?@5", "short fuse"),
        Brush::new("c", "cargo"),
        Brush::new("?v", "exit"),
    ],
    paint,
    blank: "game = \"match3\"\nmove_limit = 20\nboard = \"\"\"\n\
        ? ? ? ? ? ? ?\n? ? ? ? ? ? ?\n? ? ? ? ? ? ?\n? ? ? ? ? ? ?\n\
        ? ? ? ? ? ? ?\n? ? ? ? ? ? ?\n? ? ? ? ? ? ?\n\
        \"\"\"\n\n[goal]\nscore = 2000\n",
};

/// A lock, ice or an exit is added to the tile that is there, and a stripe, a bomb or a fuse takes
/// on its color.
fn paint(cell: &str, brush: &str) -> String {
    let Ok(old) = cell.parse::<Cell>() else {
        return brush.to_owned();
    };
    let Ok(new) = brush.parse::<Cell>() else {
        return brush.to_owned();
    };
    if new.exit && !matches!(old.content, Content::Stone | Content::Hole) {
        return Cell { exit: true, ..old }.to_string();
    }
    if brush == "?" || !old.content.is_tile() || !new.content.is_tile() {
        return brush.to_owned();
    }
    let content = match (old.content, new.content) {
        (kept, Content::Random) => kept,
        (Content::Tile(Gem(hue, _) | Fuse(hue, _)), Content::RandomFuse(count)) => {
            Content::Tile(Fuse(hue, count))
        }
        (Content::Tile(Gem(hue, _)), Content::Tile(tile @ Gem(_, power))) if tile.is_special() => {
            Content::Tile(Gem(hue, power))
        }
        (_, content) => content,
    };
    let painted = Cell {
        content,
        locked: (old.locked || new.locked) && content != Content::Tile(Cargo),
        ice: old.ice || new.ice,
        exit: old.exit,
    };
    painted.to_string()
}
