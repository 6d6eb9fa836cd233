//! What a cell of the board holds.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Openings;

/// What keeps a pipe in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    /// Nothing: it came from the tray.
    Laid,
    /// It is part of the level, and only rotates.
    Fixed,
    Pinned,
    Bolted,
}

/// Saves hold it as its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Cell {
    #[default]
    Empty,
    Rock,
    Start,
    End,
    Pipe(Openings, Hold),
}

impl Cell {
    pub fn pipe(self) -> Option<Openings> {
        match self {
            Self::Pipe(openings, _) => Some(openings),
            _ => None,
        }
    }

    /// The pipe here, if the player laid it.
    pub fn laid(self) -> Option<Openings> {
        match self {
            Self::Pipe(openings, Hold::Laid) => Some(openings),
            _ => None,
        }
    }

    /// Whether a run of pipes could lead through it.
    pub fn is_passable(self) -> bool {
        matches!(self, Self::Empty | Self::Pipe(..))
    }

    /// The sides on which a pipe can join this cell.
    pub fn openings(self) -> Openings {
        match self {
            Self::Empty | Self::Rock => Openings::NONE,
            Self::Start | Self::End => Openings::ALL,
            Self::Pipe(openings, _) => openings,
        }
    }
}

impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("."),
            Self::Rock => f.write_str("#"),
            Self::Start => f.write_str("s"),
            Self::End => f.write_str("e"),
            Self::Pipe(openings, Hold::Fixed) => write!(f, "{openings}"),
            Self::Pipe(openings, Hold::Laid) => write!(f, "{openings}+"),
            Self::Pipe(openings, Hold::Pinned) => write!(f, "{openings}*"),
            Self::Pipe(openings, Hold::Bolted) => write!(f, "{openings}!"),
        }
    }
}

impl FromStr for Cell {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        for (mark, hold) in [('+', Hold::Laid), ('*', Hold::Pinned), ('!', Hold::Bolted)] {
            if let Some(openings) = text.strip_suffix(mark) {
                return Ok(Self::Pipe(openings.parse()?, hold));
            }
        }
        Ok(match text {
            "." => Self::Empty,
            "#" => Self::Rock,
            "s" => Self::Start,
            "e" => Self::End,
            _ => Self::Pipe(text.parse()?, Hold::Fixed),
        })
    }
}

impl From<Cell> for String {
    fn from(cell: Cell) -> String {
        cell.to_string()
    }
}

impl TryFrom<String> for Cell {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
