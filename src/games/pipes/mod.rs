//! Pipes: lay a route for the water, or turn a network until all of it is joined.

mod level;
mod rules;
mod solve;
mod view;

pub use rules::Pipes;
pub use view::View;
