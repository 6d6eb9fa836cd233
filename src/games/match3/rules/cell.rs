//! What one cell can hold.

use serde::{Deserialize, Serialize};

use crate::engine::Hue;

pub const HUES: [Hue; 6] = [
    Hue::Red,
    Hue::Green,
    Hue::Blue,
    Hue::Yellow,
    Hue::Purple,
    Hue::Orange,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Power {
    Plain,
    /// A stripe that clears its row.
    Row,
    Column,
    Bomb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Gem(Hue, Power),
    Rainbow,
}

impl Tile {
    pub fn hue(self) -> Option<Hue> {
        match self {
            Tile::Gem(hue, _) => Some(hue),
            Tile::Rainbow => None,
        }
    }

    pub fn is_special(self) -> bool {
        !matches!(self, Tile::Gem(_, Power::Plain))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Content {
    #[default]
    Empty,
    Tile(Tile),
    /// A tile that is yet to be dealt. Only levels have these.
    Random,
    Crate,
    DoubleCrate,
    Stone,
    Hole,
}

impl Content {
    pub fn is_tile(self) -> bool {
        matches!(self, Content::Tile(_) | Content::Random)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub content: Content,
    pub locked: bool,
    pub ice: bool,
}

/// The three or more colors in which new tiles come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Hue>", into = "Vec<Hue>")]
pub struct Palette {
    hues: [Hue; HUES.len()],
    count: usize,
}

impl Palette {
    pub fn hues(&self) -> &[Hue] {
        &self.hues[..self.count]
    }
}

impl TryFrom<Vec<Hue>> for Palette {
    type Error = &'static str;

    /// The order of the colors makes no difference.
    fn try_from(wanted: Vec<Hue>) -> Result<Self, Self::Error> {
        let count = HUES.iter().filter(|hue| wanted.contains(hue)).count();
        if count < 3 {
            return Err("a level needs three or more colors");
        }
        let mut hues = HUES;
        hues.sort_by_key(|hue| !wanted.contains(hue));
        Ok(Self { hues, count })
    }
}

impl From<Palette> for Vec<Hue> {
    fn from(palette: Palette) -> Self {
        palette.hues().to_vec()
    }
}
