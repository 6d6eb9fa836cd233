//! A level being written, by a generator or in the editor. It need not be valid, and it keeps its
//! author's comments and layout.
//!
//! Dots in a key reach into tables, and a number into repeated ones: `goal.score`, `spawner.0.path`.

use std::fmt::{self, Display};

use toml_edit::{Array, ArrayOfTables, Decor, DocumentMut, Item, RawString, Table, Value};

use super::{LevelError, text};

#[derive(Clone, Debug)]
pub struct Draft {
    document: DocumentMut,
}

impl Draft {
    pub fn new(game: &str) -> Self {
        Self {
            document: DocumentMut::new(),
        }
        .with("game", game)
    }

    /// Anything that is TOML, and not of a newer format, is a draft.
    pub fn parse(text: &str) -> Result<Self, LevelError> {
        Ok(Self {
            document: text::parse_toml(text)?.into_mut(),
        })
    }

    pub fn get(&self, key: &str) -> Option<&Item> {
        key.split('.')
            .try_fold(self.document.as_item(), |item, step| {
                match step.parse::<usize>() {
                    Ok(index) => item.get(index),
                    Err(_) => item.get(spelled(item, step)),
                }
            })
    }

    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        let mut value = value.into();
        if let Some(slot) = self.slot(key) {
            if let Some(old) = slot.as_value() {
                *value.decor_mut() = old.decor().clone();
            }
            *slot = Item::Value(value);
        }
        self
    }

    /// Removes a key or a table. The comments around it move to the end of the file.
    pub fn without(mut self, key: &str) -> Self {
        let (parent, name) = key.rsplit_once('.').unwrap_or(("", key));
        let Some(item) = self.get(key) else {
            return self;
        };
        let mut comments = comments_in(item);
        match (self.slot(parent), name.parse::<usize>()) {
            (Some(Item::ArrayOfTables(tables)), Ok(index)) => drop(tables.remove(index)),
            (Some(Item::Value(Value::Array(values))), Ok(index)) => drop(values.remove(index)),
            (Some(parent), _) => {
                let name = spelled(parent, name);
                if let Some(table) = parent.as_table_like_mut() {
                    comments.insert_str(
                        0,
                        &table
                            .key(&name)
                            .map(|key| comments_of(key.leaf_decor()))
                            .unwrap_or_default(),
                    );
                    table.remove(&name);
                }
            }
            (None, _) => {}
        }
        self.document.set_trailing(format!(
            "{}{comments}",
            self.document.trailing().as_str().unwrap_or("")
        ));
        let emptied = self
            .get(parent)
            .and_then(Item::as_table_like)
            .is_some_and(|table| table.is_empty());
        if emptied { self.without(parent) } else { self }
    }

    /// How many repeated tables there are of this name.
    pub fn count(&self, name: &str) -> usize {
        (0..)
            .take_while(|index| self.get(&format!("{name}.{index}")).is_some())
            .count()
    }

    /// Adds an empty table to the repeated ones of this name.
    pub fn with_another(mut self, name: &str) -> Self {
        match self.slot(name) {
            Some(Item::ArrayOfTables(tables)) => tables.push(Table::new()),
            Some(Item::Value(Value::Array(values))) => values.push(toml_edit::InlineTable::new()),
            Some(slot) => *slot = ArrayOfTables::from_iter([Table::new()]).into(),
            None => {}
        }
        self
    }

    /// Its name, fit for a file's: `net-5x5`.
    pub fn slug(&self) -> String {
        let name = self.get("name").and_then(Item::as_str).unwrap_or("level");
        let name = name.to_lowercase().replace('×', "x");
        name.replace(|c: char| !c.is_ascii_alphanumeric(), "-")
    }

    /// The board's tokens, in lower case.
    pub fn rows(&self) -> Vec<Vec<String>> {
        let board = self.get("board").and_then(Item::as_str).unwrap_or("");
        let tokens = |line: &str| {
            line.split_whitespace()
                .map(str::to_lowercase)
                .collect::<Vec<_>>()
        };
        board
            .lines()
            .map(tokens)
            .filter(|row| !row.is_empty())
            .collect()
    }

    /// Sets the board, in aligned columns. A row shorter than the first is indented by half a cell.
    pub fn with_board(self, rows: &[Vec<String>]) -> Self {
        let widest = rows
            .iter()
            .flatten()
            .map(|token| token.chars().count())
            .max()
            .unwrap_or(1)
            .min(16);
        let line = |row: &Vec<String>| {
            let indent = if row.len() < rows[0].len() {
                widest.div_ceil(2)
            } else {
                0
            };
            let tokens: Vec<String> = row.iter().map(|token| format!("{token:widest$}")).collect();
            " ".repeat(indent) + tokens.join(" ").trim_end()
        };
        self.with("board", block(rows.iter().map(line)))
    }

    /// Sets the scores for two and three stars.
    pub fn with_stars(self, scores: [u64; 2]) -> Self {
        self.with("stars", Array::from_iter(scores.map(u64::cast_signed)))
    }

    pub fn with_solution(self, moves: &[impl Display]) -> Self {
        self.with("solution", block(moves.iter().map(ToString::to_string)))
    }

    /// The place for a key's value, with any tables on the way to it made.
    fn slot(&mut self, key: &str) -> Option<&mut Item> {
        key.split('.').filter(|step| !step.is_empty()).try_fold(
            self.document.as_item_mut(),
            |item, step| {
                if let Ok(index) = step.parse::<usize>() {
                    return item.get_mut(index);
                }
                if !item.is_table_like() {
                    *item = toml_edit::table();
                }
                item.get_mut(spelled(item, step))
            },
        )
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

/// A key in the letter case that its author used.
fn spelled(table: &Item, name: &str) -> String {
    let mut names = table
        .as_table_like()
        .into_iter()
        .flat_map(|table| table.iter())
        .map(|(written, _)| written);
    names
        .find(|written| written.eq_ignore_ascii_case(name))
        .unwrap_or(name)
        .to_owned()
}

fn comments_of(decor: &Decor) -> String {
    let lines = [decor.prefix(), decor.suffix()]
        .into_iter()
        .flatten()
        .filter_map(RawString::as_str)
        .flat_map(str::lines);
    block(
        lines
            .map(str::trim)
            .filter(|line| line.starts_with('#'))
            .map(String::from),
    )
}

fn comments_in(item: &Item) -> String {
    match item {
        Item::Table(table) => {
            let inner = |(name, item)| {
                table
                    .key(name)
                    .map(|key| comments_of(key.leaf_decor()))
                    .unwrap_or_default()
                    + &comments_in(item)
            };
            comments_of(table.decor()) + &table.iter().map(inner).collect::<String>()
        }
        _ => item
            .as_value()
            .map(|value| comments_of(value.decor()))
            .unwrap_or_default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_keep_comments_and_spelling() {
        let text = "# Top\nName = 'Old' # beside\n# Found by hand\nsolution = 'up'\n\n# Why\n[goal]\ntile = 8 # low\n";
        let draft = Draft::parse(text)
            .unwrap()
            .with("name", "New")
            .without("solution")
            .without("goal.tile");
        assert_eq!(
            draft.to_string(),
            "# Top\nName = \"New\" # beside\n# Found by hand\n# low\n# Why\n"
        );
    }

    #[test]
    fn repeated_tables_are_reached_by_number() {
        let draft = Draft::new("x")
            .with_another("path")
            .with_another("path")
            .with("path.0.a", 1)
            .with("path.1.a", 2);
        assert_eq!(draft.count("path"), 2);
        assert_eq!(
            draft.without("path.0").to_string(),
            "game = \"x\"\n\n[[path]]\na = 2\n"
        );
    }
}
