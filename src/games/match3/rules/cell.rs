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
    /// A plain tile that loses the game once it has counted down this many moves.
    Fuse(Hue, u8),
    /// It has no color and no blast harms it. It leaves by an exit.
    Cargo,
}

/// One digit, so that it fits the smallest tile.
pub const LONGEST_FUSE: u8 = 9;

impl Tile {
    pub fn hue(self) -> Option<Hue> {
        match self {
            Tile::Gem(hue, _) | Tile::Fuse(hue, _) => Some(hue),
            Tile::Rainbow | Tile::Cargo => None,
        }
    }

    pub fn is_special(self) -> bool {
        match self {
            Tile::Gem(_, power) => power != Power::Plain,
            Tile::Rainbow => true,
            Tile::Fuse(..) | Tile::Cargo => false,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Content {
    #[default]
    Empty,
    Tile(Tile),
    /// A tile that is yet to be dealt. Only levels have these.
    Random,
    RandomFuse(u8),
    Mold,
    Crate,
    DoubleCrate,
    Stone,
    Hole,
}

impl Content {
    pub fn is_tile(self) -> bool {
        matches!(
            self,
            Content::Tile(_) | Content::Random | Content::RandomFuse(_)
        )
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub content: Content,
    pub locked: bool,
    pub ice: bool,
    pub exit: bool,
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
