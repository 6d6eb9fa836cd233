//! What scores are compared on.

use rusqlite::{Connection, OptionalExtension, Result, Row};

use crate::engine::{Day, Mode};
use crate::games::{Game, Origin, Setup};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Board {
    pub game: String,
    pub mode: String,
    /// A size, a date, a built-in level's id, or `file:` and a file's name.
    pub name: String,
    /// Set where the player chose the seed, and so stands only beside others of the same game.
    pub code: String,
    /// The digest of a level from a file, since two files can have one name.
    pub level: String,
}

impl Board {
    pub fn of(setup: &Setup) -> Self {
        let mut board = Self::named(
            setup.game.about().name,
            setup.mode(),
            &setup.origin.board_key(),
        );
        let is_chosen = match setup.origin {
            Origin::Free { .. } => setup.is_chosen,
            _ => setup.seed != setup.level().seed,
        };
        if is_chosen {
            board.code = setup
                .code()
                .unwrap_or_else(|| format!("seed {}", setup.seed));
        }
        if let Origin::File { .. } = setup.origin {
            board.level = setup.level().digest();
        }
        board
    }

    pub fn daily(game: &dyn Game, date: Day) -> Self {
        Self::named(game.about().name, Mode::DAILY, &date.to_string())
    }

    pub fn named(game: &str, mode: &str, name: &str) -> Self {
        Self {
            game: game.into(),
            mode: mode.into(),
            name: name.into(),
            ..Self::default()
        }
    }

    pub fn date(&self) -> Option<Day> {
        if self.mode == Mode::DAILY {
            self.name.parse().ok()
        } else {
            None
        }
    }

    /// A file's name starts with its pack's only if it was opened by way of that folder. Its digest
    /// tells it from the files of other packs.
    pub(super) fn in_no_pack(mut self) -> Self {
        if !self.level.is_empty()
            && let Some((_, file)) = self.name.rsplit_once('/')
        {
            self.name = Origin::File { id: file.into() }.board_key();
        }
        self
    }

    /// A name that no other board of its game and mode has.
    pub fn full_name(&self) -> String {
        match (self.level.as_str(), self.code.as_str()) {
            ("", "") => self.name.clone(),
            ("", code) => code.into(),
            (level, "") => format!("{}#{level}", self.name),
            (level, seed) => format!("{}#{level} {seed}", self.name),
        }
    }

    /// From a row that starts with `game, mode, name, code, level`.
    pub(super) fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            game: row.get(0)?,
            mode: row.get(1)?,
            name: row.get(2)?,
            code: row.get(3)?,
            level: row.get(4)?,
        })
    }

    pub(super) fn find(&self, db: &Connection) -> Result<Option<i64>> {
        let sql = "SELECT id FROM boards WHERE (game, mode, name, code, level) = (?, ?, ?, ?, ?)";
        db.prepare_cached(sql)?
            .query_row(self.columns(), |row| row.get(0))
            .optional()
    }

    pub(super) fn add(&self, db: &Connection) -> Result<i64> {
        if let Some(id) = self.find(db)? {
            return Ok(id);
        }
        let sql = "INSERT INTO boards (game, mode, name, code, level) VALUES (?, ?, ?, ?, ?)";
        db.prepare_cached(sql)?.insert(self.columns())
    }

    fn columns(&self) -> [&str; 5] {
        [&self.game, &self.mode, &self.name, &self.code, &self.level]
    }
}
