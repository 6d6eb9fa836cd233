//! The boss, and the spawners that keep a fight supplied.

use serde::{Deserialize, Serialize};

use super::{Field, Fight, Piece, cell_names};
use crate::engine::{Hue, Pos, Random};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Boss {
    pub health: u32,
    pub full_health: u32,
    pub monster: Monster,
}

/// What a boss looks like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Monster {
    #[default]
    Slime,
    Crab,
    Bat,
    Squid,
    Skull,
    Dragon,
}

impl Monster {
    pub const ALL: [Monster; 6] = [
        Self::Slime,
        Self::Crab,
        Self::Bat,
        Self::Squid,
        Self::Skull,
        Self::Dragon,
    ];
    pub const NAMES: [&str; 6] = ["slime", "crab", "bat", "squid", "skull", "dragon"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spawner {
    /// The spawner's own cell, and then those of its chain.
    #[serde(with = "cell_names")]
    pub path: Vec<Pos>,
    pub colors: Vec<Hue>,
    /// The percentage of new bubbles that are lights, and of those that are bombs.
    pub lights: u8,
    pub bombs: u8,
}

impl Spawner {
    pub fn makes_lights(&self) -> bool {
        self.lights > 0 && self.path.len() > 1
    }

    /// The path from the spawner to its first gap, if it has one.
    pub fn stretch_to_gap(&self, field: &Field) -> Option<&[Pos]> {
        let gap = self
            .path
            .iter()
            .position(|&pos| !field.occupied().contains(pos))?;
        Some(&self.path[..=gap])
    }

    /// Lets `piece` in beside the spawner, which pushes the chain as far as its first gap.
    pub fn push(&self, field: &mut Field, mut piece: Piece, fight: Option<&mut Fight>) {
        let Some(stretch) = self.stretch_to_gap(field) else {
            return;
        };
        for &pos in &stretch[1..] {
            let pushed = field.get(pos);
            field.set(pos, piece);
            piece = pushed;
        }
        if let Some(fight) = fight {
            fight.intent.follow(stretch);
        }
    }

    /// Fills the path, and returns the new pieces in the order in which they entered.
    pub fn refill(
        &self,
        field: &mut Field,
        random: &mut Random,
        mut fight: Option<&mut Fight>,
    ) -> Vec<Piece> {
        let mut entered = Vec::new();
        while self.stretch_to_gap(field).is_some() {
            let hue = random.pick(&self.colors).unwrap_or(Hue::Red);
            let piece = match random.below(100) as u8 {
                roll if roll < self.lights => Piece::Light(hue),
                roll if roll - self.lights < self.bombs => Piece::Bomb,
                _ => Piece::Bubble(hue),
            };
            self.push(field, piece, fight.as_deref_mut());
            entered.push(piece);
        }
        entered
    }
}
