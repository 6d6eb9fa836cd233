//! A game in play: the `View` that each game provides, and all that it gets in return.

mod advice;
mod badges;
mod duel;
mod entry;
mod fields;
mod handle;
mod line;
mod review;
mod timeline;
mod typed;
mod view;

pub use advice::{Advice, Hint, advise};
pub use duel::{
    Attack, COUNTDOWN, Computer, Duel, DuelRules, Duelist, Ending, Intent, LONGEST_DUEL, Outcome,
    Side, Terms, Who,
};
pub use entry::Entry;
pub use fields::{Fields, merge_fields};
pub use handle::{LITTLE_TIME, MoveError, Play, parse_move};
pub use review::{Note, Review, Reviewer};
pub use timeline::{Timeline, ease_in, ease_in_out, ease_out, lerp};
pub use typed::TypedPlay;
pub use view::{About, Chapter, Focus, Moment, Move, Response, View};
