//! A game in progress with its types erased, so that the app need not know which it is.

use std::time::Duration;

use serde_json::Value;

use super::{Advice, Duelist, Entry, Focus, Review, Reviewer};
use crate::engine::{Badge, Cancel, Illegal, Rules, Tally, plain};
use crate::ui::{Area, Extent, Key, Legend, Look, Panel, Pointer, Screen};

/// From here on, a clock warns.
pub const LITTLE_TIME: Duration = Duration::from_secs(10);

/// Finds a hint, on any thread.
pub type HintSearch = Box<dyn FnOnce(&Cancel) -> Advice + Send>;

pub trait Play: Duelist + Send {
    fn tally(&self) -> Tally;
    fn ending(&self) -> String;
    fn has_goal(&self) -> bool;
    fn legal_moves(&self) -> Vec<String>;
    /// The moves that lead here from the start.
    fn line(&self) -> Vec<String>;
    fn can_undo(&self) -> bool;
    fn can_redo(&self) -> bool;
    /// Whether undo or a hint was ever used.
    fn is_assisted(&self) -> bool;
    /// Whether "watch it play" made any of the moves that lead here.
    fn is_watched(&self) -> bool;
    /// The badges for what was done since this was last called, help or none.
    fn take_feats(&mut self) -> Vec<&'static Badge>;
    /// The badges that these entries earn from the start, up to the first help.
    fn badges(&self, entries: &[Entry]) -> Vec<&'static Badge>;
    /// The next star to aim for, and what it takes, where the score does not say.
    fn way_to_star(&self, scores: [u64; 2]) -> Option<(u8, String)>;
    /// The game's part of a script's `state`.
    fn state(&self) -> Value;
    /// See `Fields::defaults`.
    fn defaults(&self) -> Value;

    fn legends(&self) -> Vec<Legend>;
    fn key(&mut self, key: Key);
    fn pointer(&mut self, pointer: &Pointer);
    fn deselect(&mut self) -> bool;
    fn focus(&self) -> Option<Focus>;
    fn follow(&mut self, focus: Focus);
    fn make(&mut self, text: &str) -> Result<(), MoveError>;
    /// Makes a move for "watch it play".
    fn make_watched(&mut self, text: &str) -> Result<(), MoveError>;
    fn undo(&mut self);
    fn redo(&mut self);
    fn hint_search(&self) -> HintSearch;
    /// Shows advice on the board. Returns its move as a sentence, unless it has none to show.
    fn show_hint(&mut self, advice: &Advice) -> Option<String>;
    /// An empty review of the moves that lead here, and what fills it in.
    fn review(&self) -> (Review, Box<dyn Reviewer>);
    /// What the player should be told about their last input.
    fn take_remark(&mut self) -> Option<String>;

    fn is_animating(&self) -> bool;
    fn shown_score(&self) -> u64;
    fn animate(&mut self, time: Duration);
    /// `None` unless the game is against the clock.
    fn time_left(&self) -> Option<Duration>;
    fn time_limit(&self) -> Option<Duration>;
    fn run_clock(&mut self, time: Duration);

    fn extent(&self, room: Extent, look: &Look) -> Extent;
    fn draw(&mut self, screen: &mut Screen, area: Area);
    /// Draws the board as nobody has touched it: no cursor, aim or hint.
    fn draw_still(&self, screen: &mut Screen, area: Area);
    /// Draws the board in the middle of `room`, as the other side of a duel sees it.
    fn draw_as_rival(&self, screen: &mut Screen, room: Area, is_revealed: bool);
    fn panel(&self, panel: &mut Panel);

    /// What has happened since this was last called.
    fn take_entries(&mut self) -> Vec<Entry>;
    /// Adds the whole state to the entries, so that the game resumes without a replay.
    fn snapshot(&mut self);
    /// Goes straight to where `entries` lead. False if that place could not be reached.
    fn restore(&mut self, entries: &[Entry]) -> bool;
    /// Does what one entry of a record says, with its animation, and checks it.
    fn perform(&mut self, entry: &Entry) -> Result<(), MoveError>;
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    /// The text is not a move of this game.
    #[error("{0}")]
    Malformed(String),
    #[error(transparent)]
    Illegal(#[from] Illegal),
}

/// Reads a move in any letter case and spacing.
pub fn parse_move<R: Rules>(text: &str) -> Result<R::Move, MoveError> {
    plain(text).parse().map_err(MoveError::Malformed)
}
