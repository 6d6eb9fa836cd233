//! Match-3: swap neighboring tiles to line up three of a color.

mod coach;
mod duel;
mod feats;
mod fields;
mod generate;
mod level;
mod rules;
mod solve;
mod view;

pub use rules::Match3;
pub use view::View;
