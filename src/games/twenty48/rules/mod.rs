//! Sliding, merging and spawning.

mod line;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use line::{LONGEST_SIDE, each_line, slide_line};

use crate::engine::{Dir, Grid, Illegal, Pos, Random, Rules, Status, Tally};

/// A tile as its power of two; 0 is an empty cell.
pub type Rank = u8;

pub fn value(rank: Rank) -> u64 {
    1 << rank
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Variant {
    Classic,
    /// A later tile may merge into one that was made in the same move, and two 2s spawn.
    NumberSum,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Twenty48 {
    pub(super) tiles: Grid<Rank>,
    pub(super) variant: Variant,
    pub(super) goal: Option<Rank>,
    pub(super) tally: Tally,
    pub(super) random: Random,
}

#[derive(Debug, Default)]
pub struct Events {
    /// Where each tile that was on the board went, moved or not.
    pub slides: Vec<(Pos, Pos)>,
    pub merged: Vec<Pos>,
    pub spawned: Vec<Pos>,
}

impl Twenty48 {
    pub(super) fn top_rank(&self) -> Rank {
        self.tiles.values().iter().copied().max().unwrap_or(0)
    }

    pub(super) fn tile_count(&self) -> usize {
        self.tiles
            .values()
            .iter()
            .filter(|&&rank| rank != 0)
            .count()
    }

    /// The most times that one move can double a tile.
    pub(super) fn most_doublings(&self) -> u32 {
        let size = self.tiles.size();
        match self.variant {
            Variant::Classic => 1,
            Variant::NumberSum => u32::from(size.width.max(size.height)) - 1,
        }
    }

    pub(super) fn spawn(&mut self) -> Option<Pos> {
        let empty: Vec<Pos> = self
            .tiles
            .iter()
            .filter(|(_, rank)| **rank == 0)
            .map(|(pos, _)| pos)
            .collect();
        let pos = self.random.pick(&empty)?;
        let four = self.variant == Variant::Classic && self.random.percent(10);
        self.tiles[pos] = if four { 2 } else { 1 };
        Some(pos)
    }

    pub(super) fn judge(&mut self) {
        let won = self.goal.is_some_and(|goal| self.top_rank() >= goal);
        self.tally.judge(won, self.is_stuck());
    }

    fn is_stuck(&self) -> bool {
        !Dir::ALL.into_iter().any(|dir| self.can_slide(dir))
    }

    fn can_slide(&self, dir: Dir) -> bool {
        self.tiles.iter().any(|(pos, &rank)| {
            let next = self.tiles.size().step(pos, dir);
            rank != 0 && next.is_some_and(|next| [0, rank].contains(&self.tiles[next]))
        })
    }

    fn slide(&mut self, cells: &[Pos], events: &mut Events) {
        let mut ranks = [0; LONGEST_SIDE];
        let ranks = &mut ranks[..cells.len()];
        for (rank, &pos) in ranks.iter_mut().zip(cells) {
            *rank = self.tiles[pos];
        }
        slide_line(ranks, self.variant, |travel| {
            events.slides.push((cells[travel.from], cells[travel.to]));
            if let Some(rank) = travel.makes {
                self.tally.score = self.tally.score.saturating_add(value(rank));
                events.merged.push(cells[travel.to]);
            }
        });
        for (&rank, &pos) in ranks.iter().zip(cells) {
            self.tiles[pos] = rank;
        }
    }
}

impl Rules for Twenty48 {
    type Move = Dir;
    type Events = Events;

    fn apply(&mut self, &dir: &Dir) -> Result<Events, Illegal> {
        self.tally.require_playing()?;
        if !self.can_slide(dir) {
            return Err(format!("nothing can slide {dir}").into());
        }
        let mut events = Events::default();
        each_line(self.tiles.size(), dir, |cells| {
            self.slide(cells, &mut events)
        });
        let spawns = match self.variant {
            Variant::Classic => 1,
            Variant::NumberSum => 2,
        };
        for _ in 0..spawns {
            if let Some(pos) = self.spawn() {
                events.spawned.push(pos);
            }
        }
        self.tally.moves += 1;
        self.judge();
        Ok(events)
    }

    fn legal_moves(&self) -> Vec<Dir> {
        if !self.tally.is_playing() {
            return Vec::new();
        }
        Dir::ALL
            .into_iter()
            .filter(|&dir| self.can_slide(dir))
            .collect()
    }

    fn tally(&self) -> &Tally {
        &self.tally
    }

    fn has_goal(&self) -> bool {
        self.goal.is_some()
    }

    fn ending(&self) -> String {
        match self.tally.status {
            Status::Won => format!("You made {}.", value(self.top_rank())),
            _ if self.is_stuck() => "No tile can slide.".into(),
            _ => "Out of moves.".into(),
        }
    }
}
