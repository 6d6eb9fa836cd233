//! Bubbles' level format.

mod load;
#[cfg(test)]
mod tests;

use super::rules::{self, Bubbles, LARGEST, Monster, Piece};
use crate::engine::Size;
use crate::engine::level::{
    Brush, Draft, Field, FieldKind, Format, Level, LevelError, Loader, Paths,
};

impl Loader for Bubbles {
    const FORMAT: Format = FORMAT;

    fn load(level: &Level, seed: u32) -> Result<Self, LevelError> {
        load::load(level, seed)
    }

    /// The danger zone is left out while it is empty.
    fn board(&self) -> Vec<Vec<String>> {
        let rows = self.field.shape().rows + u8::from(self.field.is_overrun());
        self.field.tokens(rows)
    }
}

const FORMAT: Format = Format {
    smallest: Size::new(5, 4),
    largest: LARGEST,
    staggered: true,
    fields: &[
        Field::new("rows", "Rows that fit", FieldKind::Number, "10"),
        Field::new("queue", "First bubbles", FieldKind::Text, "r g b"),
        Field::new("guide", "Guide's bounces", FieldKind::Number, "1"),
        Field::new("shot_bonus", "Spare shot bonus", FieldKind::Number, "100"),
        Field::new("boss", "Boss hit points", FieldKind::Number, "8"),
        Field::new(
            "monster",
            "Boss's look",
            FieldKind::Choice(&Monster::NAMES),
            "slime",
        ),
        Field::new("endless", "Endless", FieldKind::Flag, "true"),
    ],
    paths: Some(Paths {
        table: "spawner",
        anchor: "@",
        fields: &[
            Field::new("spawner.path", "Path", FieldKind::Text, "b3 c3 d3"),
            Field::new("spawner.colors", "Colors", FieldKind::Text, "r g b"),
            Field::new("spawner.lights", "Lights, percent", FieldKind::Number, "30"),
            Field::new("spawner.bombs", "Bombs, percent", FieldKind::Number, "5"),
        ],
    }),
    brushes: &[
        Brush::new(".", "empty"),
        Brush::new("r", "red"),
        Brush::new("g", "green"),
        Brush::new("b", "blue"),
        Brush::new("y", "yellow"),
        Brush::new("p", "purple"),
        Brush::new("o", "orange"),
        Brush::new("c", "cyan"),
        Brush::new("w", "white"),
        Brush::new(LIGHT_BRUSH, "light"),
        Brush::new("+", "bomb"),
        Brush::new("#", "stone"),
        Brush::new("@", "spawner"),
    ],
    paint,
    blank: "game = \"bubbles\"\nboard = \"\"\"\n\
            r r g g b b b g g r r\n . . . . . . . . . .\n\
            . . . . . . . . . . .\n . . . . . . . . . .\n\
            . . . . . . . . . . .\n . . . . . . . . . .\n\"\"\"\n",
};

/// Lights a bubble of any color, and puts a yellow light where there is none.
const LIGHT_BRUSH: &str = "y^";

fn paint(cell: &str, brush: &str) -> String {
    match cell.parse().ok().and_then(Piece::hue) {
        Some(hue) if brush == LIGHT_BRUSH => Piece::Light(hue).to_string(),
        _ => brush.to_owned(),
    }
}

/// Makes a level start with this field.
pub fn with_field(draft: Draft, field: &rules::Field) -> Draft {
    let board = field.tokens(field.occupied().depth());
    draft
        .with("rows", i64::from(field.shape().rows))
        .with_board(&board)
}
