//! The two hosts of the app, a terminal and a script, and what they share: threads, the clock,
//! and saving.

mod choice;
mod driver;
mod keeper;
mod levels;

mod options;
pub mod script;
pub mod terminal;

pub use choice::Choice;
pub use levels::open_for_editing;
pub use options::{Options, today};
