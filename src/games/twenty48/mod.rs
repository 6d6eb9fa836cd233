//! 2048: slide the tiles, and equal ones merge.

mod level;
mod rules;
mod solve;
mod view;

pub use rules::Twenty48;
pub use solve::train;
pub use view::View;
