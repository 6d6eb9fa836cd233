//! Which game is to be played: a level's text, a seed, and where they came from.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::game::{Starter, no_duels};
use super::{Finding, Game};
use crate::engine::level::{Level, LevelError};
use crate::engine::{Cancel, Day, Difficulty, Mode, Request, Size, Status, capitalized, printable};
use crate::play::{Duel, Play};

/// Keeps the daily puzzles apart from the seeds that people try.
const DAILY_SEEDS: u32 = 3_000_000_000;

#[derive(Clone)]
pub struct Setup {
    pub game: &'static dyn Game,
    pub origin: Origin,
    pub text: String,
    pub seed: u32,
    pub name: Option<String>,
    /// Whether the player picked the seed or a code, and so may know what is coming.
    pub is_chosen: bool,
    level: Arc<Level>,
    starter: Starter,
}

/// Part of the record format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Origin {
    Free {
        mode: String,
        size: Size,
        difficulty: Difficulty,
    },
    BuiltIn {
        id: String,
    },
    Daily {
        date: Day,
    },
    /// `id` is the file's name, after its folder's if it is part of a pack.
    File {
        id: String,
    },
    Duel {
        rival: Rival,
    },
}

impl Origin {
    /// What scores are compared on, within a game and mode: a size, a level or a date.
    pub fn board_key(&self) -> String {
        match self {
            Self::Free {
                size,
                difficulty: Difficulty::Normal,
                ..
            } => size.to_string(),
            Self::Free {
                size, difficulty, ..
            } => format!("{size} {}", difficulty.name()),
            Self::BuiltIn { id } => id.clone(),
            Self::Daily { date } => date.to_string(),
            Self::File { id } => format!("file:{id}"),
            Self::Duel { rival } => rival.name(),
        }
    }
}

/// Part of the record format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rival {
    Computer(Difficulty),
    Player(String),
}

impl Rival {
    /// No player's name has a space, so the computer's is never one.
    pub fn name(&self) -> String {
        match self {
            Self::Computer(strength) => format!("{} computer", strength.name()),
            Self::Player(name) => printable(name),
        }
    }
}

/// A place for one unfinished play. Each mode of a game has one, and so has each daily puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    pub game: &'static str,
    name: String,
}

impl Slot {
    pub fn of(game: &dyn Game, origin: &Origin) -> Self {
        match origin {
            Origin::Free { mode, .. } => Self::mode(game, mode),
            Origin::BuiltIn { .. } => Self::mode(game, Mode::LEVELS),
            Origin::Daily { date } => Self::daily(game, *date),
            Origin::File { .. } => Self::files(game),
            Origin::Duel {
                rival: Rival::Computer(strength),
            } => Self::duel(game, *strength),
            Origin::Duel { .. } => Self::mode(game, "duel with a player"),
        }
    }

    pub fn mode(game: &dyn Game, name: &str) -> Self {
        Self {
            game: game.about().name,
            name: name.into(),
        }
    }

    pub fn daily(game: &dyn Game, date: Day) -> Self {
        Self::mode(game, &date.to_string())
    }

    pub fn duel(game: &dyn Game, strength: Difficulty) -> Self {
        Self::mode(game, &format!("{} duel", strength.name()))
    }

    /// Levels from files share a slot, which is not the campaign's.
    pub fn files(game: &dyn Game) -> Self {
        Self::mode(game, "files")
    }
}

impl Setup {
    /// Checks the level in full. Without a `seed`, the level's own is used.
    pub fn new(origin: Origin, text: String, seed: Option<u32>) -> Result<Self, LevelError> {
        let level = Level::parse(&text)?;
        let game = super::of_level(&level)?;
        let seed = seed.unwrap_or(level.seed);
        let starter = match origin {
            Origin::Duel { .. } => game.load_duel(&level, seed)?,
            _ => game.load(&level, seed)?,
        };
        let name = match &origin {
            Origin::File { id } => level
                .name
                .clone()
                .or_else(|| id.rsplit('/').next().map(printable)),
            _ => level.name.clone(),
        };
        Ok(Self {
            game,
            origin,
            text,
            seed,
            name,
            is_chosen: false,
            level: Arc::new(level),
            starter,
        })
    }

    /// A new board of a mode that is not the campaign.
    pub fn deal(
        game: &dyn Game,
        mode: &Mode,
        size: Size,
        difficulty: Difficulty,
        seed: u32,
    ) -> Result<Self, LevelError> {
        game.format().check_size(size).map_err(LevelError::new)?;
        let deal = mode
            .deal
            .ok_or_else(|| LevelError::new("the levels have their own boards"))?;
        let difficulty = if mode.graded {
            difficulty
        } else {
            Difficulty::Normal
        };
        let text = deal(&Request {
            mode: mode.name,
            size,
            difficulty,
            seed,
        })
        .to_string();
        Self::new(
            Origin::Free {
                mode: mode.name.into(),
                size,
                difficulty,
            },
            text,
            Some(seed),
        )
    }

    /// A level of the campaign, counted from 1.
    pub fn built_in(game: &dyn Game, number: usize, seed: Option<u32>) -> Result<Self, LevelError> {
        let levels = game.levels();
        let level = levels.get(number.wrapping_sub(1)).ok_or_else(|| {
            LevelError::new(format!("{} has no level {number}", game.about().name))
                .fix(format!("use 1 to {}", levels.len()))
        })?;
        Self::new(
            Origin::BuiltIn {
                id: level.id.into(),
            },
            level.text().into(),
            seed,
        )
    }

    pub fn daily(game: &dyn Game, date: Day) -> Result<Self, LevelError> {
        let mode = &game.modes()[0];
        let seed = DAILY_SEEDS + date.number();
        let draft = game.generate(&Request {
            mode: mode.name,
            size: mode.size,
            difficulty: Difficulty::Normal,
            seed,
        });
        Self::new(Origin::Daily { date }, draft.to_string(), None)
    }

    pub fn duel(game: &dyn Game, rival: Rival, seed: u32) -> Result<Self, LevelError> {
        let terms = game.duel().ok_or_else(|| no_duels(game))?;
        let text = (terms.deal)(seed).to_string();
        Self::new(Origin::Duel { rival }, text, Some(seed))
    }

    /// The same choice with another seed: a new board in a free mode, and else the same level.
    pub fn reseeded(&self, seed: u32) -> Result<Self, LevelError> {
        match &self.origin {
            Origin::Free {
                mode,
                size,
                difficulty,
            } => Self::deal(
                self.game,
                super::find_mode(self.game, mode).map_err(LevelError::new)?,
                *size,
                *difficulty,
                seed,
            ),
            Origin::Duel { rival } => Self::duel(self.game, rival.clone(), seed),
            origin => Self::new(origin.clone(), self.text.clone(), Some(seed)),
        }
    }

    pub fn chosen(self, is_chosen: bool) -> Self {
        Self { is_chosen, ..self }
    }

    /// Whether it was dealt by a mode, and is not a puzzle that others may meet too.
    pub fn is_free(&self) -> bool {
        matches!(self.origin, Origin::Free { .. })
    }

    pub fn daily_date(&self) -> Option<Day> {
        match self.origin {
            Origin::Daily { date } => Some(date),
            _ => None,
        }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn start(&self) -> Box<dyn Play> {
        (self.starter)()
    }

    /// `None` unless it is a duel.
    pub fn rival(&self) -> Option<&Rival> {
        match &self.origin {
            Origin::Duel { rival } => Some(rival),
            _ => None,
        }
    }

    /// `None` unless it is a duel.
    pub fn start_duel(&self) -> Option<Duel> {
        self.rival()?;
        Some(Duel::new(self.game.duel()?, [self.start(), self.start()]))
    }

    pub fn solve(&self, cancel: &Cancel) -> Finding {
        self.game
            .solve(&self.level, self.seed, cancel)
            .expect("a setup's level was checked when it was made")
    }

    pub fn mode(&self) -> &str {
        match &self.origin {
            Origin::Free { mode, .. } => mode,
            Origin::BuiltIn { .. } | Origin::File { .. } => Mode::LEVELS,
            Origin::Daily { .. } => Mode::DAILY,
            Origin::Duel { .. } => "duel",
        }
    }

    pub fn slot(&self) -> Slot {
        Slot::of(self.game, &self.origin)
    }

    /// Its place in the campaign, from 1.
    pub fn number(&self) -> Option<usize> {
        let Origin::BuiltIn { id } = &self.origin else {
            return None;
        };
        self.game
            .levels()
            .iter()
            .position(|level| level.id == id)
            .map(|index| index + 1)
    }

    /// `Classic 4×4`, `7 · Overhang`.
    pub fn subtitle(&self) -> String {
        let name = self.name.clone().unwrap_or_default();
        match (&self.origin, self.number()) {
            (Origin::Free { mode, .. }, _) => {
                format!(
                    "{} {}",
                    capitalized(mode),
                    self.origin.board_key().replace('x', "×")
                )
            }
            (Origin::Daily { date }, _) => format!("Daily {date}"),
            (Origin::Duel { rival }, _) => format!("Duel with {}", rival.name()),
            (_, Some(number)) => format!("{number} · {name}"),
            (_, None) => name,
        }
    }

    /// The stars that a play has earned: none before it is won, if it was only watched, or in a duel.
    pub fn stars(&self, play: &dyn Play) -> u8 {
        let tally = play.tally();
        if tally.status == Status::Won && !play.is_watched() && self.rival().is_none() {
            self.stars_for(tally.score)
        } else {
            0
        }
    }

    /// The stars that a win with this score earns.
    pub fn stars_for(&self, score: u64) -> u8 {
        1 + self
            .level
            .stars
            .iter()
            .flatten()
            .filter(|&&needed| score >= needed)
            .count() as u8
    }

    /// The score that would earn one more star.
    pub fn next_star(&self, score: u64) -> Option<u64> {
        self.level
            .stars
            .into_iter()
            .flatten()
            .find(|&needed| score < needed)
    }
}
