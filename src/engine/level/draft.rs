//! A level being written, by a generator or in the editor. It need not be valid.

use std::fmt::{self, Display};

use toml_edit::{DocumentMut, Item, TableLike, Value};

#[derive(Clone, Debug)]
pub struct Draft {
    document: DocumentMut,
}

impl Draft {
    pub fn new(game: &str) -> Self {
        Self { document: DocumentMut::new() }.with("game", game)
    }

    /// Sets a key; dots reach into tables: `goal.score`.
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        set(self.document.as_table_mut(), key, value.into());
        self
    }

    /// Sets the board, in aligned columns. A row shorter than the first is indented by half a cell.
    pub fn with_board(self, rows: &[Vec<String>]) -> Self {
        let widest = rows.iter().flatten().map(|token| token.chars().count()).max().unwrap_or(1);
        let line = |row: &Vec<String>| {
            let indent = if row.len() < rows[0].len() { widest.div_ceil(2) } else { 0 };
            let tokens: Vec<String> = row.iter().map(|token| format!("{token:widest$}")).collect();
            " ".repeat(indent) + tokens.join(" ").trim_end()
        };
        self.with("board", block(rows.iter().map(line)))
    }

    pub fn with_solution(self, moves: &[impl Display]) -> Self {
        self.with("solution", block(moves.iter().map(ToString::to_string)))
    }
}

impl Display for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.document.fmt(f)
    }
}

fn block(lines: impl Iterator<Item = String>) -> String {
    lines.map(|line| line + "\n").collect()
}

fn set(table: &mut dyn TableLike, key: &str, value: Value) {
    match key.split_once('.') {
        Some((name, rest)) => {
            if let Some(inner) = table.entry(name).or_insert_with(toml_edit::table).as_table_like_mut() {
                set(inner, rest, value);
            }
        }
        None => {
            table.insert(key, Item::Value(value));
        }
    }
}
