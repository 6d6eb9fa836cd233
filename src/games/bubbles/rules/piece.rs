//! What a cell can hold, and its token. A saved state holds these, and levels use the same ones.

use std::fmt;
use std::str::FromStr;

use crate::engine::Hue;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Piece {
    #[default]
    Empty,
    Bubble(Hue),
    /// A bubble that hurts the boss when it pops.
    Light(Hue),
    /// A bubble that matches nothing, and whose color is hidden, until a neighbor pops.
    Inked(Hue),
    Bomb,
    Stone,
    Spawner,
}

impl Piece {
    /// As far as it can be seen.
    pub fn hue(self) -> Option<Hue> {
        match self {
            Self::Bubble(hue) | Self::Light(hue) => Some(hue),
            _ => None,
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("."),
            Self::Bubble(hue) => write!(f, "{}", hue.letter()),
            Self::Light(hue) => write!(f, "{}^", hue.letter()),
            Self::Inked(hue) => write!(f, "{}~", hue.letter()),
            Self::Bomb => f.write_str("+"),
            Self::Stone => f.write_str("#"),
            Self::Spawner => f.write_str("@"),
        }
    }
}

/// The error is the likely fix.
impl FromStr for Piece {
    type Err = String;

    fn from_str(token: &str) -> Result<Self, String> {
        let mut symbols = token.chars();
        let piece = match (symbols.next(), symbols.as_str()) {
            (Some('.'), "") => Some(Self::Empty),
            (Some('+'), "") => Some(Self::Bomb),
            (Some('#'), "") => Some(Self::Stone),
            (Some('@'), "") => Some(Self::Spawner),
            (Some(letter), "") => Hue::from_letter(letter).map(Self::Bubble),
            (Some(letter), "^") => Hue::from_letter(letter).map(Self::Light),
            (Some(letter), "~") => Hue::from_letter(letter).map(Self::Inked),
            _ => None,
        };
        piece.ok_or_else(|| {
            "use a color (r g b y p o c w), a light such as r^, ink such as r~, + (bomb), # (stone), @ (spawner) or . (empty)"
                .into()
        })
    }
}
