//! What a game supplies for duels: its attack, its ending, and a computer player.

use std::time::Duration;

use crate::engine::level::Draft;
use crate::engine::{Difficulty, Random, Rules};
use crate::ui::Key;

pub struct DuelRules<R: Rules> {
    pub terms: Terms,
    /// Turns a level's start into a duel's, in which attacks can land.
    pub prepare: fn(&mut R),
    pub attack: Option<Attack<R>>,
    /// Who has more of this wins when time is up.
    pub lead: fn(&R) -> u64,
    /// The computer's next move, and how long a person would think about it. It sees only what a
    /// player sees. Frozen, since a seed gives the same duel for good.
    pub computer: fn(&R, Difficulty, &mut Random) -> Option<Intent<R>>,
}

pub struct Terms {
    /// The level that both sides play.
    pub deal: fn(seed: u32) -> Draft,
    /// One sentence for the menu.
    pub blurb: &'static str,
    /// For the help screen.
    pub rules: &'static [&'static str],
    /// What one who wins on their own board did, and one who loses there: `made 512`.
    pub won: &'static str,
    pub lost: &'static str,
    /// What the lead is counted in: `points`.
    pub lead: &'static str,
    /// What an attack sends: `stone`.
    pub attack: &'static str,
    /// The turns that the victim has before an attack lands.
    pub warning_turns: u32,
    /// What is sent beyond this is lost, so that one who is far behind can still answer.
    pub most_waiting: u32,
    pub time_limit: Duration,
    /// The time for a turn, and the key that is pressed when it is up.
    pub turn_limit: Option<(Duration, Key)>,
}

pub struct Attack<R: Rules> {
    /// What a move sends; `None` if the move is not a turn.
    pub sent: fn(&R::Events, after: &R) -> Option<u32>,
    /// How much can land at once on this board.
    pub room: fn(&R) -> u8,
    /// The move by which that much lands.
    pub landing: fn(u8) -> R::Move,
    pub is_landing: fn(&R::Move) -> bool,
}

pub struct Intent<R: Rules> {
    pub step: R::Move,
    pub milliseconds: u32,
}

pub const COUNTDOWN: Duration = Duration::from_secs(3);
/// Where the game itself has no clock, so that a duel ends even if nobody moves.
pub const LONGEST_DUEL: Duration = Duration::from_secs(600);

/// A board as one side of a duel, with its types erased.
pub trait Duelist {
    /// What the last move sent, if it was a turn. It is given once.
    fn take_attack(&mut self) -> Option<u32>;
    /// The move that lands as much as it can of `waiting`, and how much that is.
    fn landing(&self, waiting: u32) -> Option<(String, u32)>;
    fn is_landing(&self, text: &str) -> bool;
    fn lead(&self) -> u64;
    /// The computer's move, and its milliseconds.
    fn intent(&self, strength: Difficulty, dice: &mut Random) -> Option<(String, u32)>;
}
