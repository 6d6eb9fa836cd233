//! What a game's level files may hold. Declared once, it feeds the loader and the editor.

use toml_edit::{Array, InlineTable, Value};

use crate::engine::Size;

pub struct Format {
    pub smallest: Size,
    pub largest: Size,
    /// Whether every second row is one cell shorter, as on a hexagonal field. Such a board may
    /// leave out rows at the bottom.
    pub staggered: bool,
    /// The game's own keys. Any other key in a file is an error.
    pub fields: &'static [Field],
    pub paths: Option<Paths>,
    /// The editor's palette. The first brush erases, and fills new cells.
    pub brushes: &'static [Brush],
    /// The token that a cell holds after a brush's token is painted over its own. Painting twice
    /// must equal painting once.
    pub paint: fn(cell: &str, brush: &str) -> String,
    /// The level that the editor starts a new file with.
    pub blank: &'static str,
}

impl Format {
    pub fn row_width(&self, width: u8, row: usize) -> usize {
        usize::from(width) - usize::from(self.staggered && row % 2 == 1)
    }

    pub fn check_size(&self, size: Size) -> Result<(), String> {
        let fits = (self.smallest.width..=self.largest.width).contains(&size.width)
            && (self.smallest.height..=self.largest.height).contains(&size.height);
        if fits {
            Ok(())
        } else {
            Err(self.size_limits(size))
        }
    }

    pub fn size_limits(&self, size: impl std::fmt::Display) -> String {
        format!(
            "the board is {size}, but must be from {} to {}",
            self.smallest, self.largest
        )
    }
}

pub struct Brush {
    pub token: &'static str,
    pub name: &'static str,
}

impl Brush {
    pub const fn new(token: &'static str, name: &'static str) -> Self {
        Self { token, name }
    }
}

/// A key of a level file. Dots reach into tables: `goal.score`.
pub struct Field {
    pub key: &'static str,
    pub label: &'static str,
    pub kind: FieldKind,
    /// A value as the author would type it into the editor's form.
    pub example: &'static str,
    /// A key without which it means nothing. The form shows it once that key is set.
    pub needs: Option<&'static str>,
    /// A key that cannot stand beside it. The form removes that one.
    pub replaces: Option<&'static str>,
}

impl Field {
    pub const fn new(
        key: &'static str,
        label: &'static str,
        kind: FieldKind,
        example: &'static str,
    ) -> Self {
        Self {
            key,
            label,
            kind,
            example,
            needs: None,
            replaces: None,
        }
    }

    pub const fn needing(mut self, key: &'static str) -> Self {
        self.needs = Some(key);
        self
    }

    pub const fn replacing(mut self, key: &'static str) -> Self {
        self.replaces = Some(key);
        self
    }

    /// A value as it is typed into the editor's form. `None` for an empty text, which removes the key.
    pub fn parse(&self, typed: &str) -> Result<Option<Value>, String> {
        let refusal = || format!("Type it like this: {}", self.example);
        let number = |word: &str| word.parse::<i64>().map_err(|_| refusal());
        let words: Vec<&str> = typed
            .split([' ', ',', '='])
            .filter(|word| !word.is_empty())
            .collect();
        Ok(Some(match self.kind {
            _ if typed.trim().is_empty() => return Ok(None),
            FieldKind::Text | FieldKind::Choice(_) => typed.trim().into(),
            FieldKind::Flag => true.into(),
            FieldKind::Number => number(typed.trim())?.into(),
            FieldKind::Numbers => words
                .into_iter()
                .map(number)
                .collect::<Result<Array, _>>()?
                .into(),
            FieldKind::Counts => {
                let pair = |pair: &[&str]| {
                    Ok((
                        pair[0].to_lowercase(),
                        number(pair.get(1).ok_or_else(refusal)?)?,
                    ))
                };
                words
                    .chunks(2)
                    .map(pair)
                    .collect::<Result<InlineTable, String>>()?
                    .into()
            }
        }))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FieldKind {
    Text,
    Number,
    Flag,
    /// One of a few words.
    Choice(&'static [&'static str]),
    /// A list of numbers, typed as `1500 2500`.
    Numbers,
    /// A table of names and numbers, typed as `r 12 g 8`.
    Counts,
}

/// Repeated tables (`[[spawner]]`) whose `path` lists neighboring cells, drawn on the board in
/// the editor.
pub struct Paths {
    pub table: &'static str,
    /// The token of the cell where a path starts.
    pub anchor: &'static str,
    /// The table's keys, with its name before each: `spawner.path`, `spawner.colors`.
    pub fields: &'static [Field],
}

pub const COMMON_FIELDS: &[Field] = &[
    Field::new("name", "Name", FieldKind::Text, "First steps"),
    Field::new("tip", "Tip", FieldKind::Text, "Shown beside the board"),
    Field::new("seed", "Seed", FieldKind::Number, "7"),
    Field::new("move_limit", "Move limit", FieldKind::Number, "20"),
    Field::new("stars", "Star scores", FieldKind::Numbers, "1500 2500"),
];
