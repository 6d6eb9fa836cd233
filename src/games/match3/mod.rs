pub use super::twenty48::{Twenty48 as Match3, View};
