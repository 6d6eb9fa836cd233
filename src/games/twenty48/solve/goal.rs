//! What a level asks for, as the searches need it.

use crate::games::twenty48::rules::{Rank, Twenty48, is_obstacle, value};

#[derive(Clone, Copy)]
pub struct Goal {
    pub rank: Rank,
    pub moves_left: Option<u32>,
    /// The most times that one move can double a tile.
    doublings: u32,
}

impl Goal {
    pub fn of(state: &Twenty48) -> Option<Self> {
        Some(Self {
            rank: state.goal?,
            moves_left: state.tally.moves_left(),
            doublings: state.most_doublings(),
        })
    }

    pub fn is_race(self) -> bool {
        self.moves_left.is_some()
    }

    /// Whether the goal is out of reach even if every tile met its match and every spawn were worth
    /// 4. Only tiles with enough moves left to double up to the goal can be part of it.
    pub fn is_hopeless(self, ranks: impl Iterator<Item = Rank>, moves_made: u32) -> bool {
        let Some(moves_left) = self.moves_left else {
            return false;
        };
        let moves = moves_left.saturating_sub(moves_made);
        let lowest = u32::from(self.rank)
            .saturating_sub(moves * self.doublings)
            .max(1);
        let moves_from_a_four = u32::from(self.rank.saturating_sub(2)).div_ceil(self.doublings);
        let mut usable = 4 * u64::from(moves.saturating_sub(moves_from_a_four));
        for rank in ranks {
            if u32::from(rank) >= lowest && !is_obstacle(rank) {
                usable += value(rank);
            }
            if usable >= value(self.rank) {
                return false;
            }
        }
        true
    }
}

impl Twenty48 {
    pub(in crate::games::twenty48) fn is_hopeless(&self) -> bool {
        let ranks = self.tiles.values().iter().copied();
        Goal::of(self).is_some_and(|goal| goal.is_hopeless(ranks, 0))
    }
}
