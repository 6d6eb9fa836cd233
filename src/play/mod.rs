//! A game in play: the `View` that each game provides, and all that it gets in return.

mod entry;
mod handle;
mod history;
mod session;
mod timeline;
mod view;

pub use entry::Entry;
pub use handle::{MoveError, Play, parse_move};
pub use session::Session;
pub use timeline::{Timeline, ease_in, ease_in_out, ease_out, lerp};
pub use view::{About, Moment, Move, Reaction, View};
