//! What a game can tell a player about a position. All of it is optional, and all of it comes
//! from what the player can see.

use strum::{IntoStaticStr, VariantArray};

use super::{Cancel, Pos, Solver, Valued};

pub trait Coach: Solver {
    /// What a review calls a move that is less than good.
    const SLIP: &str = "slip";

    /// Why `choice` is good, beside the `others`, among which it may be.
    fn reason(
        &self,
        _choice: &Valued<Self::Move>,
        _others: &[Valued<Self::Move>],
        _cancel: &Cancel,
    ) -> Option<Reason> {
        None
    }

    /// What `played` gives away, where `better` was to be had.
    fn flaw(
        &self,
        _played: &Valued<Self::Move>,
        _better: &Valued<Self::Move>,
        _cancel: &Cancel,
    ) -> Option<Reason> {
        None
    }

    /// Why no play and no luck can win any more, as a clause. `None` unless that is proven.
    fn doom(&self, _cancel: &Cancel) -> Option<String> {
        None
    }

    /// Why a level that is proven impossible is so, as a clause, where `doom` would not say it best.
    fn obstacle(&self, _cancel: &Cancel) -> Option<String> {
        None
    }

    /// How a game in play stands, from 0 for lost to 1 for won or quite safe. It is an estimate.
    fn outlook(&self, _best: &Valued<Self::Move>) -> f32 {
        0.5
    }
}

/// One sentence that is true of a position, and the cells that it speaks of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    /// Its kind. Scripts see it, so it never changes.
    pub rule: &'static str,
    pub text: String,
    pub cells: Vec<Pos>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    pub fn of(loss: f32) -> Self {
        let is_reached = |grade: &Self| loss >= grade.least_loss();
        let worst = Self::VARIANTS.iter().copied().rfind(is_reached);
        worst.unwrap_or(Self::Best)
    }

    pub const fn least_loss(self) -> f32 {
        [0.0, 0.01, 0.15, 0.4, 1.0][self as usize]
    }

    /// What it takes from the accuracy, of 100.
    pub fn cost(self) -> u64 {
        [0, 15, 50, 80, 100][self as usize]
    }

    pub fn is_slip(self) -> bool {
        self > Self::Good
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// The outlook with so many moves left, and about so many needed. It is a half where they are equal.
pub fn outlook_of_race(left: u32, needed: f32) -> f32 {
    let share = needed.max(0.0) / left.max(1) as f32;
    1.0 / (1.0 + share * share * share)
}
