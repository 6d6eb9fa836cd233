//! Typed access to a level's keys, with errors that point into the file.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use toml_edit::{Document, Item, TableLike};

use super::LevelError;
use crate::engine::{did_you_mean, printable};

/// A piece of a level's text that knows where it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    pub text: String,
    pub(super) span: Range<usize>,
}

impl Word {
    pub fn error(&self, cause: impl AsRef<str>) -> LevelError {
        LevelError::new(cause).at(self.span.clone())
    }

    /// The part of this word that `piece`, a slice of its text, is.
    pub(super) fn part(&self, piece: &str) -> Word {
        let exact = self.span.len() == self.text.len();
        let start = self.span.start + (piece.as_ptr().addr() - self.text.as_ptr().addr());
        let span = if exact {
            start..start + piece.len()
        } else {
            self.span.clone()
        };
        Word {
            text: piece.to_lowercase(),
            span,
        }
    }
}

/// One table of a level. Keys match in any letter case, and an absent key reads as `None`.
#[derive(Clone)]
pub struct Keys<'a> {
    table: &'a dyn TableLike,
    span: Range<usize>,
    source: &'a str,
}

impl<'a> Keys<'a> {
    pub(super) fn root(document: &'a Document<String>) -> Self {
        Self {
            table: document.as_table(),
            span: 0..0,
            source: document.raw(),
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.entry(key).is_some()
    }

    /// The keys that this table holds, in lower case.
    pub fn names(&self) -> Vec<String> {
        self.table
            .iter()
            .map(|(name, _)| name.to_lowercase())
            .collect()
    }

    /// An error at `key`, or at this table if the key is absent.
    pub fn error(&self, key: &str, cause: impl AsRef<str>) -> LevelError {
        let span = self
            .entry(key)
            .and_then(|(name, _)| self.table.key(name)?.span());
        LevelError::new(cause).at(span.unwrap_or(self.span.clone()))
    }

    /// The error for a required key that is absent.
    pub fn missing(&self, key: &str, example: &str) -> LevelError {
        let near = |name: &String| strsim::damerau_levenshtein(name, key) <= 1;
        match self
            .names()
            .into_iter()
            .filter(|name| name.len() < 40 && name != "name")
            .find(near)
        {
            Some(name) => self
                .error(&name, format!("unknown key `{name}`"))
                .fix(did_you_mean(&name, [key])),
            None => self
                .error(key, format!("`{key}` is missing"))
                .fix(format!("add a line such as {example}")),
        }
    }

    pub fn text(&self, key: &str) -> Result<Option<Word>, LevelError> {
        self.read(key, "one text in quotes, as in \"a b c\"", |item| {
            let text = item.as_str()?;
            let raw = item.span()?;
            // Text with escapes differs from its source, and can only be pointed at as a whole.
            let found = self.source[raw.clone()].find(text).map(|at| raw.start + at);
            Some(Word {
                text: text.to_owned(),
                span: found.map_or(raw, |at| at..at + text.len()),
            })
        })
    }

    /// A text that is safe to show. A blank one counts as absent.
    pub(super) fn shown(&self, key: &str) -> Result<Option<String>, LevelError> {
        Ok(match self.text(key)? {
            Some(word) if !word.text.trim().is_empty() => Some(printable(word.text.trim())),
            _ => None,
        })
    }

    /// The words of a text, in lower case: `"r g b"`.
    pub fn words(&self, key: &str) -> Result<Option<Vec<Word>>, LevelError> {
        let split = |whole: Word| {
            whole
                .text
                .split_whitespace()
                .map(|word| whole.part(word))
                .collect()
        };
        Ok(self.text(key)?.map(split))
    }

    /// The value that goes with the key's word, which must be one of `options`.
    pub fn choice<T: Copy>(
        &self,
        key: &str,
        options: &[(&str, T)],
    ) -> Result<Option<T>, LevelError> {
        let Some(word) = self.text(key)? else {
            return Ok(None);
        };
        match options
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(word.text.trim()))
        {
            Some(&(_, value)) => Ok(Some(value)),
            None => Err(word
                .error(format!("`{key}` cannot be `{}`", word.text))
                .fix(did_you_mean(
                    &word.text,
                    options.iter().map(|(name, _)| *name),
                ))),
        }
    }

    pub fn number<T>(&self, key: &str, range: RangeInclusive<T>) -> Result<Option<T>, LevelError>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        self.read(
            key,
            format_args!("a whole number from {} to {}", range.start(), range.end()),
            |item| {
                T::try_from(item.as_integer()?)
                    .ok()
                    .filter(|number| range.contains(number))
            },
        )
    }

    /// An absent flag is off.
    pub fn flag(&self, key: &str) -> Result<bool, LevelError> {
        Ok(self
            .read(key, "true or false", Item::as_bool)?
            .unwrap_or(false))
    }

    pub fn table(&self, key: &str) -> Result<Option<Keys<'a>>, LevelError> {
        self.read(
            key,
            format_args!("a table: a line [{key}] with its own keys below it"),
            |item| Some(self.child(item.as_table_like()?, item.span())),
        )
    }

    /// Repeated tables: `[[spawner]]`.
    pub fn tables(&self, key: &str) -> Result<Vec<Keys<'a>>, LevelError> {
        let wanted = format_args!("tables headed [[{key}]]");
        Ok(self
            .read(key, wanted, |item| self.children(item))?
            .unwrap_or_default())
    }

    pub fn numbers(&self, key: &str) -> Result<Option<Vec<u64>>, LevelError> {
        self.read(key, "a list of whole numbers", |item| {
            item.as_array()?
                .iter()
                .map(|value| u64::try_from(value.as_integer()?).ok())
                .collect()
        })
    }

    /// The lines of a text that are not blank, in lower case.
    pub(super) fn lines(&self, key: &str) -> Result<Vec<Word>, LevelError> {
        let Some(whole) = self.text(key)? else {
            return Ok(Vec::new());
        };
        Ok(whole
            .text
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .map(|line| whole.part(line))
            .collect())
    }

    /// Refuses any key, at any depth, that the dotted names in `known` do not cover.
    pub(super) fn refuse_unknown(&self, known: &[&str]) -> Result<(), LevelError> {
        let here = || known.iter().filter_map(|path| path.split('.').next());
        let mut seen = Vec::new();
        for (written, item) in self.table.iter() {
            let name = written.to_lowercase();
            if !here().any(|key| key == name) {
                return Err(self.unknown(written, here().collect()));
            }
            if seen.contains(&name) {
                return Err(self.error(written, format!("`{name}` is set twice")));
            }
            let inner: Vec<&str> = known
                .iter()
                .filter_map(|path| path.strip_prefix(&name)?.strip_prefix('.'))
                .collect();
            if !inner.is_empty() {
                let table = item
                    .as_table_like()
                    .map(|table| vec![self.child(table, item.span())]);
                for table in table.or_else(|| self.children(item)).unwrap_or_default() {
                    table.refuse_unknown(&inner)?;
                }
            }
            seen.push(name);
        }
        Ok(())
    }

    fn unknown(&self, name: &str, mut known: Vec<&str>) -> LevelError {
        let error = self.error(name, format!("unknown key `{name}`"));
        let belongs_on_top =
            name == "solution" || super::COMMON_FIELDS.iter().any(|field| field.key == name);
        if belongs_on_top {
            error.fix("move it above the first [table] heading")
        } else {
            known.dedup();
            error.fix(did_you_mean(name, known))
        }
    }

    fn entry(&self, key: &str) -> Option<(&'a str, &'a Item)> {
        self.table
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(key))
    }

    fn read<T>(
        &self,
        key: &str,
        wanted: impl Display,
        convert: impl FnOnce(&'a Item) -> Option<T>,
    ) -> Result<Option<T>, LevelError> {
        let Some((_, item)) = self.entry(key) else {
            return Ok(None);
        };
        convert(item).map(Some).ok_or_else(|| {
            let cause = format!("`{key}` must be {wanted}");
            let error = item.span().map_or_else(
                || self.error(key, &cause),
                |span| LevelError::new(&cause).at(span),
            );
            let is_quoted = item
                .as_str()
                .is_some_and(|text| text.parse::<i64>().is_ok() || text.parse::<bool>().is_ok());
            if is_quoted {
                error.fix("remove the quotes")
            } else {
                error
            }
        })
    }

    fn child(&self, table: &'a dyn TableLike, span: Option<Range<usize>>) -> Keys<'a> {
        Keys {
            table,
            span: span.unwrap_or(self.span.clone()),
            source: self.source,
        }
    }

    fn children(&self, item: &'a Item) -> Option<Vec<Keys<'a>>> {
        match item {
            Item::ArrayOfTables(tables) => Some(
                tables
                    .iter()
                    .map(|table| self.child(table, table.span()))
                    .collect(),
            ),
            _ => item
                .as_array()?
                .iter()
                .map(|value| Some(self.child(value.as_inline_table()?, value.span())))
                .collect(),
        }
    }
}
