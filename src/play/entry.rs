//! What a game's journal holds: everything that happened, in order.

use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Move(String),
    /// The last move was replaced by this one.
    Amend(String),
    /// The last move was withdrawn before the player had finished making it.
    Retract,
    Undo,
    Redo,
    Hint,
    /// The time used so far, in a game against the clock.
    Clock(Duration),
    /// The whole state at this point, as JSON.
    Snapshot(String),
}

impl Entry {
    pub fn changes_board(&self) -> bool {
        !matches!(self, Self::Hint | Self::Clock(_) | Self::Snapshot(_))
    }
}
