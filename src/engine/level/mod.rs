//! Level files: reading them as people save them, explaining what is wrong, and writing them.

mod board;
mod draft;
mod error;
mod format;
mod identity;
mod import;
mod keys;
mod manifest;
#[cfg(test)]
mod tests;
mod text;

pub use board::BoardText;
pub use draft::Draft;
pub use error::LevelError;
pub use format::{Brush, COMMON_FIELDS, Field, FieldKind, Format, Paths};
pub use import::{Imported, Importer};
pub use keys::{Keys, Word};
pub use manifest::Manifest;
pub use text::{lines_with_starts, plain_spaces};

use toml_edit::Document;

/// A game's state, from a level and back to its tokens.
pub trait Loader: Sized {
    const FORMAT: Format;

    /// The level's keys and the shape of its board have been checked against `FORMAT`.
    fn load(level: &Level, seed: u32) -> Result<Self, LevelError>;

    /// The board as rows of level tokens.
    fn board(&self) -> Vec<Vec<String>>;
}

/// A level file with the keys that all games share read. The game reads the rest.
#[derive(Debug)]
pub struct Level {
    pub game: Word,
    pub name: Option<String>,
    pub tip: Option<String>,
    pub seed: u32,
    pub move_limit: Option<u32>,
    pub stars: Option<[u64; 2]>,
    /// The winning line, a move to an entry.
    pub solution: Vec<Word>,
    pub board: BoardText,
    document: Document<String>,
}

impl Level {
    pub fn parse(text: &str) -> Result<Self, LevelError> {
        let document = text::parse_toml(text)?;
        let keys = Keys::root(&document);
        let game = keys
            .text("game")?
            .ok_or_else(|| keys.missing("game", "game = \"2048\""))?;
        Ok(Self {
            game,
            name: keys.shown("name")?,
            tip: keys.shown("tip")?,
            seed: keys.number("seed", 0..=u32::MAX)?.unwrap_or(0),
            move_limit: keys.number("move_limit", 1..=1_000_000)?,
            stars: stars(&keys)?,
            solution: keys.lines("solution")?,
            board: BoardText::read(&keys)?,
            document,
        })
    }

    pub fn keys(&self) -> Keys<'_> {
        Keys::root(&self.document)
    }

    /// Refuses keys and board shapes that the game does not know.
    pub fn conform(&self, format: &Format) -> Result<(), LevelError> {
        let fields = COMMON_FIELDS
            .iter()
            .chain(format.fields)
            .chain(format.paths.iter().flat_map(|paths| paths.fields));
        let mut known = vec!["game", "board", "format", "solution"];
        known.extend(fields.map(|field| field.key));
        self.keys().refuse_unknown(&known)?;
        self.board.check_shape(format)
    }

    /// Loads the level as a game of `R`, with every check.
    pub fn start<R: Loader>(&self, seed: u32) -> Result<R, LevelError> {
        self.conform(&R::FORMAT)?;
        R::load(self, seed)
    }
}

fn stars(keys: &Keys) -> Result<Option<[u64; 2]>, LevelError> {
    match keys.numbers("stars")?.as_deref() {
        None => Ok(None),
        Some(&[two, three]) if two <= three => Ok(Some([two, three])),
        Some(_) => Err(keys
            .error("stars", "`stars` takes two scores, the lower first")
            .fix("write it as stars = [1500, 2500]")),
    }
}
