//! The hosts of the app, a terminal, a script and a server, and what they share.

mod allowance;
mod background;
#[cfg(test)]
mod calendar_tests;
mod choice;
mod clock;
mod connection;
mod driver;
mod names;
mod options;
mod scores;
pub mod script;
mod searches;
#[cfg(feature = "serve")]
pub mod server;
mod storage;
pub mod terminal;

pub use choice::Choice;
pub use clock::today;
pub use names::{game_name, one_of};
pub use options::Options;
pub use scores::Scores;
pub use storage::Storage;
