//! 2048: slide the tiles, and equal ones merge.

mod coach;
mod duel;
mod feats;
mod fields;
mod generate;
mod level;
mod rules;
mod solve;
#[cfg(test)]
mod testing;
mod view;

pub use rules::Twenty48;
pub use solve::train;
pub use view::View;
