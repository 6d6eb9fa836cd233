//! Puzzles in the formats of other programs.

use super::{Draft, LevelError};

pub struct Importer {
    /// With its article: "a Frozen Bubble level file".
    pub kind: &'static str,
    /// Whether a text is meant as one, valid or not.
    pub recognizes: fn(&str) -> bool,
    /// At least one level. An error counts bytes of the text.
    pub read: fn(&str) -> Result<Vec<Imported>, LevelError>,
    /// A code is taken wherever a game's code is, and gives a finished level. Other levels get
    /// their limit and stars by measurement.
    pub is_code: bool,
}

#[derive(Clone)]
pub struct Imported {
    pub draft: Draft,
    /// What did not come over as it was, or is amiss.
    pub warning: Option<String>,
}
