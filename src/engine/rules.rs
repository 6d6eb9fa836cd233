//! The contract between a game's rules and everything else.

use std::borrow::Cow;
use std::fmt::{self, Debug, Display};
use std::str::FromStr;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::level::Level;

/// A game's whole state, random stream included. Its serde form is the snapshot in saves.
pub trait Rules:
    Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
    /// Its text form is what scripts, saves and solutions hold. It is parsed from lower case
    /// with single spaces.
    type Move: Clone + Debug + PartialEq + Display + FromStr<Err = String> + Send + 'static;
    /// What a move did, for the view to play back.
    type Events;

    /// Makes a move. An illegal one, as is any once the game has ended, changes nothing.
    fn apply(&mut self, step: &Self::Move) -> Result<Self::Events, Illegal>;

    fn legal_moves(&self) -> Vec<Self::Move>;

    fn tally(&self) -> &Tally;

    /// Whether the game can be won.
    fn has_goal(&self) -> bool;

    /// Why the game was won or lost, as a short sentence. Asked only once it has ended.
    fn ending(&self) -> String;

    /// The time that the player has, and the move that is made when it runs out.
    fn time_limit(&self) -> Option<(Duration, Self::Move)> {
        None
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    Playing,
    Won,
    Lost,
}

impl Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Status::Playing => "playing",
            Status::Won => "won",
            Status::Lost => "lost",
        })
    }
}

/// The counts that every game keeps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tally {
    pub status: Status,
    pub score: u64,
    pub moves: u32,
    pub move_limit: Option<u32>,
}

impl Tally {
    pub fn new(level: &Level) -> Self {
        Self {
            move_limit: level.move_limit,
            ..Self::default()
        }
    }

    pub fn moves_left(&self) -> Option<u32> {
        self.move_limit
            .map(|limit| limit.saturating_sub(self.moves))
    }

    pub fn is_playing(&self) -> bool {
        self.status == Status::Playing
    }

    pub fn require_playing(&self) -> Result<(), Illegal> {
        if self.is_playing() {
            Ok(())
        } else {
            Err("the game is over".into())
        }
    }

    /// Settles the outcome once a move's effects are over. A win beats a loss.
    pub fn judge(&mut self, won: bool, stuck: bool) {
        self.status = if won {
            Status::Won
        } else if stuck || self.moves_left() == Some(0) {
            Status::Lost
        } else {
            Status::Playing
        };
    }
}

/// Why a move cannot be made, in lower case and in words for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Illegal(Cow<'static, str>);

impl From<&'static str> for Illegal {
    fn from(reason: &'static str) -> Self {
        Self(reason.into())
    }
}

impl From<String> for Illegal {
    fn from(reason: String) -> Self {
        Self(reason.into())
    }
}

/// A snapshot leaves out what a game does not use, so that one from before that existed is the same.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
