//! Moves, and their text.

use std::fmt;
use std::str::FromStr;

use crate::engine::Dir;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Slide(Dir),
    /// An attack lands, in a duel.
    Stones(u8),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Slide(dir) => dir.fmt(f),
            Self::Stones(count) => write!(f, "stones {count}"),
        }
    }
}

impl FromStr for Move {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.strip_prefix("stones ").map(str::parse) {
            Some(Ok(count)) => Ok(Self::Stones(count)),
            _ => text.parse().map(Self::Slide),
        }
    }
}
