//! Moves, and their text.

use std::fmt;
use std::str::FromStr;

use crate::engine::Pos;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swap {
    pub from: Pos,
    pub to: Pos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Swap(Swap),
    Timeout,
    /// An attack lands, in a duel.
    Lock(u8),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Swap(Swap { from, to }) => write!(f, "swap {from} {to}"),
            Move::Timeout => f.write_str("timeout"),
            Move::Lock(count) => write!(f, "lock {count}"),
        }
    }
}

impl FromStr for Move {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let usage = || format!("`{text}` is not a move such as `swap c3 d3`");
        match text.split(' ').collect::<Vec<_>>()[..] {
            ["swap", from, to] => Ok(Move::Swap(Swap {
                from: from.parse()?,
                to: to.parse()?,
            })),
            ["timeout"] => Ok(Move::Timeout),
            ["lock", count] => count.parse().map(Move::Lock).map_err(|_| usage()),
            _ => Err(usage()),
        }
    }
}
