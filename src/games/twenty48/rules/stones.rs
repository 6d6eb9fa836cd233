//! Stones, which slide, never merge, and crumble.

use super::{Events, Rank, Twenty48};
use crate::engine::{Illegal, Pos};

/// A stone is this rank, and one more for each move that it has left.
pub const STONE: Rank = 100;
const LIFE: u8 = 8;

/// The moves that a stone has left; `None` for a tile.
pub fn stone_life(rank: Rank) -> Option<u8> {
    rank.checked_sub(STONE)
}

/// What a cell holds a move later.
pub fn aged(rank: Rank) -> Rank {
    match stone_life(rank) {
        Some(1) => 0,
        Some(_) => rank - 1,
        None => rank,
    }
}

impl Twenty48 {
    /// A stone never takes the last empty cell, so that it cannot end a game by itself.
    pub(in crate::games::twenty48) fn room_for_stones(&self) -> u8 {
        self.empty_cells().len().saturating_sub(1) as u8
    }

    pub(super) fn drop_stones(&mut self, count: u8) -> Result<Events, Illegal> {
        if !self.is_duel {
            return Err("stones fall only in a duel".into());
        }
        if count == 0 || count > self.room_for_stones() {
            return Err("there is no room for that many stones".into());
        }
        Ok(Events {
            stones: self.place_stones(count),
            ..Events::default()
        })
    }

    /// The moves until a level's next stone falls.
    pub(in crate::games::twenty48) fn moves_to_stone(&self) -> Option<u32> {
        let every = self.stone_every?;
        Some(every - self.tally.moves % every)
    }

    pub(super) fn drop_due_stone(&mut self) -> Vec<Pos> {
        if self.stone_every.is_none() || self.moves_to_stone() != self.stone_every {
            return Vec::new();
        }
        self.place_stones(self.room_for_stones().min(1))
    }

    fn place_stones(&mut self, count: u8) -> Vec<Pos> {
        let mut cells = self.empty_cells();
        self.random.aside().shuffle(&mut cells);
        cells.truncate(count.into());
        for &pos in &cells {
            self.tiles[pos] = STONE + LIFE;
        }
        cells
    }

    /// Returns where stones have crumbled.
    pub(super) fn age_stones(&mut self) -> Vec<Pos> {
        let mut crumbled = Vec::new();
        for pos in self.tiles.size().cells() {
            if stone_life(self.tiles[pos]) == Some(1) {
                crumbled.push(pos);
            }
            self.tiles[pos] = aged(self.tiles[pos]);
        }
        crumbled
    }
}
