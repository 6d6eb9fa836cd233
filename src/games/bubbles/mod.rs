pub use super::twenty48::{Twenty48 as Bubbles, View};
