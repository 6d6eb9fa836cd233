//! A screen as a text file, colors included, and how two of them differ. A row of the screen is a
//! line of text and a line of colors, so that a change shows in few lines of a diff.

use ratatui::buffer::{Buffer, Cell};

use super::screen::{Paint, row_text, rows};
use crate::engine::counted;

const KIND: &str = "puzzle-arcade snapshot ";
const VERSION: u32 = 1;
const MOST_ROWS_SHOWN: usize = 12;

pub fn of(screen: &Buffer) -> String {
    let area = screen.area;
    let mut text = format!("{KIND}{VERSION}, {}x{}\n", area.width, area.height);
    for row in rows(screen) {
        text += &format!("|{}\n", row_text(row));
    }
    for (row, number) in rows(screen).zip(1..) {
        text += &format!("{number}: {}\n", colors(row));
    }
    text
}

/// `12 1c1c1c, 5 ffd75f on 1c1c1c bold`: so many cells alike, and then the next.
fn colors(row: &[Cell]) -> String {
    let paints: Vec<Paint> = row.iter().map(Paint::of).collect();
    let describe = |run: &[Paint]| {
        let Paint {
            ink,
            paper,
            is_bold,
        } = run[0];
        let ink = ink.map_or(String::new(), |ink| format!("{ink:06x} on "));
        let weight = if is_bold { " bold" } else { "" };
        format!("{} {ink}{paper:06x}{weight}", run.len())
    };
    let runs: Vec<String> = paints.chunk_by(|a, b| a == b).map(describe).collect();
    runs.join(", ")
}

pub fn is_one(text: &str) -> bool {
    text.starts_with(KIND)
}

pub fn is_newer(text: &str) -> bool {
    let version = || text.strip_prefix(KIND)?.split(',').next()?.parse().ok();
    version() > Some(VERSION)
}

/// What a person needs to see of the difference. `None` if there is none.
pub fn difference(expected: &str, found: &str) -> Option<String> {
    let expected = lines(expected);
    let found = lines(found);
    if expected == found {
        return None;
    }
    if expected.first() != found.first() || expected.len() != found.len() {
        let size = |lines: &[&str]| Some(lines.first()?.split_once(", ")?.1.to_owned());
        return Some(match (size(&expected), size(&found)) {
            (Some(old), Some(new)) if old != new => format!("it is {new}, and was {old}"),
            _ => "the file is damaged".into(),
        });
    }
    let height = found.len() / 2;
    let mut rows = Vec::new();
    for row in 1..=height {
        let [old, new] = [expected[row], found[row]];
        if old != new {
            rows.push(format!("row {row}:\n- {old}\n+ {new}"));
        } else if expected[height + row] != found[height + row] {
            let change = recoloring(expected[height + row], found[height + row]);
            rows.push(format!("row {row}{change}\n  {new}"));
        }
    }
    let mut report = format!("{} changed", counted(rows.len(), "row"));
    if rows.len() > MOST_ROWS_SHOWN {
        report += &format!(", of which these are the first {MOST_ROWS_SHOWN}");
        rows.truncate(MOST_ROWS_SHOWN);
    }
    Some(format!("{report}\n{}", rows.join("\n")))
}

fn lines(text: &str) -> Vec<&str> {
    let lines = text.split(['\n', '\r']).map(str::trim_end);
    lines.filter(|line| !line.is_empty()).collect()
}

/// Names the first cell in which two lines of colors differ.
fn recoloring(expected: &str, found: &str) -> String {
    let mut pairs = cell_colors(expected).zip(cell_colors(found)).zip(1..);
    match pairs.find(|((old, new), _)| old != new) {
        Some(((old, new), column)) => {
            format!(", column {column}: the color is {new}, and was {old}")
        }
        None => ": the file's line of colors is damaged".into(),
    }
}

fn cell_colors(line: &str) -> impl Iterator<Item = &str> {
    let runs = line.split_once(": ").unwrap_or_default().1;
    runs.split(", ").flat_map(|run| {
        let (count, color) = run.split_once(' ').unwrap_or_default();
        std::iter::repeat_n(color, count.parse().unwrap_or(0))
    })
}
