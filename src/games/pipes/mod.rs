//! Pipes: lay a route for the water, or turn a network until all of it is joined.

mod coach;
mod duel;
mod feats;
mod fields;
mod generate;
mod import;
mod level;
mod rules;
mod solve;
#[cfg(test)]
mod testing;
mod view;

pub use rules::Pipes;
pub use view::View;
