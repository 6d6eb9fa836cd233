//! Bubbles: aim, bank off the walls, and pop groups of three on a hexagonal field.

mod coach;
mod duel;
mod feats;
mod fields;
mod generate;
mod import;
mod level;
mod rules;
mod solve;
mod view;

pub use rules::Bubbles;
pub use view::View;
