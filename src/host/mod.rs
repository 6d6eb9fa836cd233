//! The hosts of the app, a terminal and a script, and what they share.

mod background;
#[cfg(test)]
mod calendar_tests;
mod choice;
mod clock;
mod connection;
mod driver;
mod names;
mod options;
pub mod script;
mod searches;
mod storage;
pub mod terminal;

pub use choice::Choice;
pub use clock::today;
pub use names::one_of;
pub use options::Options;
pub use storage::Storage;
