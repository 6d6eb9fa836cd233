//! Bubbles' level format.

mod fight;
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

    /// The danger zone is left out while it is empty, and so are the colors under ink.
    fn board(&self) -> Vec<Vec<String>> {
        let rows = self.field.shape().rows + u8::from(self.field.is_overrun());
        let mut tokens = self.field.tokens(rows);
        for pos in self.field.ink().iter() {
            tokens[usize::from(pos.row)][usize::from(pos.col)] = "~".into();
        }
        tokens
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
        Field::new("acts", "Boss's acts", FieldKind::Text, "spit steal").needing("boss"),
        Field::new("acts_every", "Shots to an act", FieldKind::Number, "3").needing("acts"),
        Field::new("angry_acts", "Acts when angry", FieldKind::Text, "push ink").needing("acts"),
        Field::new("angry_every", "Shots when angry", FieldKind::Number, "2").needing("acts"),
        Field::new("interrupt", "Hit that stops it", FieldKind::Number, "3").needing("acts"),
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
        Brush::new(INK_BRUSH, "ink"),
    ],
    paint,
    blank: "game = \"bubbles\"\nboard = \"\"\"\n\
            r r g g b b b g g r r\n . . . . . . . . . .\n\
            . . . . . . . . . . .\n . . . . . . . . . .\n\
            . . . . . . . . . . .\n . . . . . . . . . .\n\"\"\"\n",
};

/// Lights a bubble of any color, and puts a yellow light where there is none.
const LIGHT_BRUSH: &str = "y^";

/// The same for ink.
const INK_BRUSH: &str = "y~";

fn paint(cell: &str, brush: &str) -> String {
    match (cell.parse(), brush) {
        (Ok(Piece::Bubble(hue) | Piece::Light(hue) | Piece::Inked(hue)), LIGHT_BRUSH) => {
            Piece::Light(hue).to_string()
        }
        (Ok(Piece::Bubble(hue) | Piece::Light(hue) | Piece::Inked(hue)), INK_BRUSH) => {
            Piece::Inked(hue).to_string()
        }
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
