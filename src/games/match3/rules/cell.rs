//! What one cell can hold, and the token that stands for it.

use std::fmt::{self, Write};
use std::str::FromStr;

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

/// The hue that a one-letter word names, if tiles come in it.
pub fn hue_named(word: &str) -> Option<Hue> {
    word.parse()
        .ok()
        .and_then(Hue::from_letter)
        .filter(|hue| HUES.contains(hue))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Power {
    Plain,
    /// A stripe that clears its row.
    Row,
    Column,
    Bomb,
}

const POWERS: [(Power, &str); 4] = [
    (Power::Plain, ""),
    (Power::Row, "-"),
    (Power::Column, "|"),
    (Power::Bomb, "+"),
];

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

const FIXED_TOKENS: [(Content, &str); 7] = [
    (Content::Empty, "."),
    (Content::Tile(Tile::Rainbow), "*"),
    (Content::Random, "?"),
    (Content::Crate, "x"),
    (Content::DoubleCrate, "x2"),
    (Content::Stone, "#"),
    (Content::Hole, "_"),
];

impl Content {
    pub fn is_tile(self) -> bool {
        matches!(self, Content::Tile(_) | Content::Random)
    }

    fn parse(token: &str) -> Option<Self> {
        FIXED_TOKENS
            .iter()
            .find(|(_, known)| *known == token)
            .map(|&(content, _)| content)
            .or_else(|| {
                let (letter, sign) = token.split_at_checked(1)?;
                let &(power, _) = POWERS.iter().find(|(_, known)| *known == sign)?;
                Some(Content::Tile(Tile::Gem(hue_named(letter)?, power)))
            })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub content: Content,
    pub locked: bool,
    pub ice: bool,
}

impl FromStr for Cell {
    /// The likely fix.
    type Err = String;

    fn from_str(token: &str) -> Result<Self, String> {
        let (token, ice) = token
            .strip_suffix('~')
            .map_or((token, false), |rest| (rest, true));
        let (token, locked) = token
            .strip_suffix('!')
            .map_or((token, false), |rest| (rest, true));
        let fix = match Content::parse(token) {
            Some(content)
                if content.is_tile() || !locked && (!ice || content == Content::Empty) =>
            {
                return Ok(Self {
                    content,
                    locked,
                    ice,
                });
            }
            Some(_) => "only a tile can be locked (`!`) or lie on ice (`~`)",
            None if token.is_empty() => "put a tile before it, as in `?!` or `?~`",
            None if token.len() > 1 && token.contains(['!', '~']) => {
                "write the tile, then `!`, then `~`, as in `r-!~`"
            }
            None => {
                "use `?`, one of r g b y p o (alone or with `-`, `|` or `+`), `*`, `#`, `_`, `x` or `x2`"
            }
        };
        Err(fix.into())
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Content::Tile(Tile::Gem(hue, power)) = self.content {
            f.write_char(hue.letter())?;
            f.write_str(POWERS[power as usize].1)?;
        }
        let fixed = FIXED_TOKENS
            .iter()
            .find(|(content, _)| *content == self.content);
        f.write_str(fixed.map_or("", |(_, token)| token))?;
        f.write_str(if self.locked { "!" } else { "" })?;
        f.write_str(if self.ice { "~" } else { "" })
    }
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
        let mut hues = HUES;
        hues.sort_by_key(|hue| !wanted.contains(hue));
        let count = HUES.iter().filter(|hue| wanted.contains(hue)).count();
        if count >= 3 {
            Ok(Self { hues, count })
        } else {
            Err("a level needs three or more colors")
        }
    }
}

impl From<Palette> for Vec<Hue> {
    fn from(palette: Palette) -> Self {
        palette.hues().to_vec()
    }
}
