//! Level files of Frozen Bubble: ten rows of 8 and 7 cells to a level, and blank lines between.

#[cfg(test)]
mod tests;

use super::level::with_field;
use super::rules::{Field, Piece, Shape};
use crate::engine::level::{Draft, Imported, Importer, LevelError, lines_with_starts};
use crate::engine::{Hue, Pos, Size, counted, listed};

pub const IMPORTER: Importer = Importer {
    kind: "a Frozen Bubble level file",
    recognizes,
    read,
    is_code: false,
};

const WRITTEN: Shape = Shape {
    width: 8,
    rows: 10,
    top_is_short: false,
};
/// Left free below the lowest bubble, as far as the original's field allows.
const FREE_ROWS: u8 = 2;
const SHOT_BONUS: i64 = 150;
/// For `0` to `7`. Cyan stands in for black.
const HUES: [Hue; 8] = [
    Hue::Cyan,
    Hue::White,
    Hue::Blue,
    Hue::Green,
    Hue::Yellow,
    Hue::Purple,
    Hue::Red,
    Hue::Orange,
];

type Line<'a> = (usize, &'a str);

fn recognizes(text: &str) -> bool {
    let first = text.trim_start().lines().next().unwrap_or_default();
    let cells = first
        .split_whitespace()
        .filter(|token| piece(token).is_some());
    cells.count() > usize::from(WRITTEN.width / 2) && !first.contains(['#', '='])
}

fn read(text: &str) -> Result<Vec<Imported>, LevelError> {
    let lines: Vec<Line> = lines_with_starts(text).collect();
    let blocks = lines.split(|(_, line)| line.is_empty());
    let levels = blocks.filter(|rows| !rows.is_empty()).zip(1..);
    levels.map(|(rows, number)| level(rows, number)).collect()
}

fn level(rows: &[Line], number: usize) -> Result<Imported, LevelError> {
    if rows.len() != usize::from(WRITTEN.rows) {
        let found = counted(rows.len(), "row");
        let cause = format!("level {number} has {found}, but needs {}", WRITTEN.rows);
        return Err(error(rows[0], cause).fix("set levels apart by a blank line"));
    }
    let mut bubbles = Vec::new();
    for (row, &line) in (0..).zip(rows) {
        bubbles.extend(read_row(line, row, number)?);
    }
    let depth = bubbles.last().map_or(0, |(pos, _)| pos.row + 1);
    let height = WRITTEN.rows.max(depth + FREE_ROWS);
    let mut field = Field::empty(Shape::new(Size::new(WRITTEN.width, height)));
    for (pos, piece) in bubbles {
        field.set(pos, piece);
    }
    let loose = field.unsupported();
    field.remove(&loose);
    if field.colored().is_empty() {
        let cause = format!("level {number} has no bubble in its top row");
        return Err(error(rows[0], cause));
    }
    let mut warning = None;
    if !loose.is_empty() {
        let cells = listed(loose.iter(), "and");
        warning = Some(format!("What hangs from nothing is left out: {cells}."));
    }
    let draft = Draft::new("bubbles")
        .with("name", format!("Level {number}"))
        .with("shot_bonus", SHOT_BONUS);
    Ok(Imported {
        draft: with_field(draft, &field),
        warning,
    })
}

/// The bubbles of one row.
fn read_row(line: Line, row: u8, number: usize) -> Result<Vec<(Pos, Piece)>, LevelError> {
    let place = format!("row {} of level {number}", row + 1);
    let tokens: Vec<&str> = line.1.split_whitespace().collect();
    let needed = WRITTEN.row_width(row);
    if tokens.len() != usize::from(needed) {
        let found = counted(tokens.len(), "cell");
        let error = error(line, format!("{place} has {found}, but needs {needed}"));
        return Err(error.fix("rows have 8 and 7 cells in turn"));
    }
    let mut bubbles = Vec::new();
    for (pos, token) in WRITTEN.row(row).zip(tokens) {
        match piece(token) {
            Some(Piece::Empty) => {}
            Some(piece) => bubbles.push((pos, piece)),
            None => {
                let error = error(line, format!("`{token}` in {place} is not a cell"));
                return Err(error.fix("use 0 to 7 for a color, or - for none"));
            }
        }
    }
    Ok(bubbles)
}

fn piece(token: &str) -> Option<Piece> {
    if token == "-" {
        return Some(Piece::Empty);
    }
    let index: usize = token.parse().ok()?;
    HUES.get(index).copied().map(Piece::Bubble)
}

fn error((start, line): Line, cause: String) -> LevelError {
    LevelError::new(cause).at(start..start + line.len())
}
