//! The colors of tiles and bubbles.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Hue {
    Red,
    Green,
    Blue,
    Yellow,
    Purple,
    Orange,
    Cyan,
    White,
}

impl Hue {
    pub const ALL: [Hue; 8] = [
        Self::Red,
        Self::Green,
        Self::Blue,
        Self::Yellow,
        Self::Purple,
        Self::Orange,
        Self::Cyan,
        Self::White,
    ];

    pub const fn name(self) -> &'static str {
        [
            "red", "green", "blue", "yellow", "purple", "orange", "cyan", "white",
        ][self as usize]
    }

    /// The letter that stands for it in levels.
    pub const fn letter(self) -> char {
        self.name().as_bytes()[0] as char
    }

    pub fn from_letter(letter: char) -> Option<Hue> {
        Self::ALL.into_iter().find(|hue| hue.letter() == letter)
    }
}
