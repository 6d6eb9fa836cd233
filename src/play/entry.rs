//! What a game's journal holds: everything that happened, in order.

use std::time::Duration;

use crate::engine::Day;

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
    /// The last move was made by "watch it play".
    Watched,
    /// The play so far comes from a record that need not be the player's own.
    Borrowed,
    /// The time played so far, and the day of the last move.
    Played(Duration, Day),
    /// The time used so far, in a game against the clock.
    Clock(Duration),
    /// The whole state at this point, as JSON.
    Snapshot(String),

    /// The time since a duel began.
    At(Duration),
    /// An attack of this size is announced.
    Incoming(u32),
    Forfeit,
    /// An entry of a duel's other side.
    Rival(Box<Entry>),
}

impl Entry {
    /// The same entry in the record of a duel's other side.
    pub fn for_rival(self) -> Self {
        match self {
            Self::At(_) => self,
            Self::Rival(entry) => *entry,
            own => Self::Rival(Box::new(own)),
        }
    }

    /// By either side of a duel.
    pub fn is_move(&self) -> bool {
        match self {
            Self::Rival(entry) => entry.is_move(),
            other => matches!(other, Self::Move(_)),
        }
    }

    pub fn changes_board(&self) -> bool {
        matches!(
            self,
            Self::Move(_) | Self::Amend(_) | Self::Retract | Self::Undo | Self::Redo
        )
    }
}
