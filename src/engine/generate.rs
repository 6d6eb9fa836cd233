//! New boards. The same request must give the same level for good, so a generator never calls a
//! hint or a solver: those are free to improve.

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use super::Size;
use super::level::Draft;

pub trait Generator {
    /// The first is the default. Game codes hold places in this list, so only append to it.
    const MODES: &'static [Mode];

    /// A new level with a goal, its `seed` and its `solution`. Daily puzzles come from here, so it
    /// must be quick.
    fn generate(request: &Request) -> Draft;
}

/// A way to play a game. Every mode comes down to a level's text and a seed.
#[derive(Clone, Copy)]
pub struct Mode {
    pub name: &'static str,
    pub blurb: &'static str,
    /// The default board size.
    pub size: Size,
    /// Whether `deal` heeds the difficulty.
    pub graded: bool,
    /// Writes the level for a new game; `None` for the campaign.
    pub deal: Option<fn(&Request) -> Draft>,
}

impl Mode {
    /// The names under which the campaign's results and the daily puzzles' are stored.
    pub const LEVELS: &str = "levels";
    pub const DAILY: &str = "daily";

    pub const fn campaign(blurb: &'static str, size: Size) -> Self {
        Self {
            name: Self::LEVELS,
            blurb,
            size,
            graded: false,
            deal: None,
        }
    }
}

/// What kind of new board is wanted. The size is within the game's limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    pub mode: &'static str,
    pub size: Size,
    pub difficulty: Difficulty,
    pub seed: u32,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Difficulty; 3] = [Self::Easy, Self::Normal, Self::Hard];

    pub fn name(self) -> &'static str {
        self.into()
    }
}
