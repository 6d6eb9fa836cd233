//! Sliding, merging and spawning.

mod line;
mod moves;
mod stones;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use line::{LONGEST_SIDE, each_line, slide_line};
pub use moves::Move;
pub use stones::{STONE, aged, stone_life};

use crate::engine::{Dir, Grid, Illegal, Pos, Random, Rules, Status, Tally};

/// A tile as its power of two. 0 is an empty cell, and those from `STONE` up are stones.
pub type Rank = u8;

/// It never moves, and each side of it slides by itself.
pub const WALL: Rank = STONE - 1;

/// Whether it is a wall or a stone.
pub fn is_obstacle(rank: Rank) -> bool {
    rank >= WALL
}

/// How many of the `wanted` tiles are among `ranks`, each of which counts once.
pub fn count_held(wanted: &[Rank], ranks: &[Rank]) -> usize {
    let count = |among: &[Rank], rank| among.iter().filter(|&&other| other == rank).count();
    let of_one_rank = wanted.chunk_by(|a, b| a == b);
    of_one_rank
        .map(|same| same.len().min(count(ranks, same[0])))
        .sum()
}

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
    /// For a goal of several tiles, all of them, the largest first. `goal` is then that one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) wanted: Vec<Rank>,
    /// The moves from one falling stone to the next.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) stone_every: Option<u32>,
    pub(super) tally: Tally,
    pub(super) random: Random,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_duel: bool,
}

#[derive(Debug, Default)]
pub struct Events {
    /// Where each tile that was on the board went, moved or not.
    pub slides: Vec<(Pos, Pos)>,
    pub merged: Vec<Pos>,
    pub spawned: Vec<Pos>,
    /// Where stones have landed, and where they have crumbled.
    pub stones: Vec<Pos>,
    pub crumbled: Vec<Pos>,
}

impl Twenty48 {
    pub(super) fn top_rank(&self) -> Rank {
        let ranks = self.tiles.values().iter().copied();
        ranks.filter(|&rank| !is_obstacle(rank)).max().unwrap_or(0)
    }

    pub(super) fn has_obstacles(&self) -> bool {
        self.tiles.values().iter().copied().any(is_obstacle)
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
        let empty = self.empty_cells();
        let pos = self.random.pick(&empty)?;
        let four = self.variant == Variant::Classic && self.random.percent(10);
        self.tiles[pos] = if four { 2 } else { 1 };
        Some(pos)
    }

    pub(super) fn is_goal_met(&self) -> bool {
        match self.wanted.len() {
            0 => self.goal.is_some_and(|goal| self.top_rank() >= goal),
            all => count_held(&self.wanted, self.tiles.values()) == all,
        }
    }

    pub(super) fn judge(&mut self) {
        self.tally.judge(self.is_goal_met(), self.is_stuck());
    }

    /// The ways that something can slide.
    pub(super) fn open_ways(&self) -> Vec<Dir> {
        if !self.tally.is_playing() {
            return Vec::new();
        }
        Dir::ALL
            .into_iter()
            .filter(|&dir| self.can_slide(dir))
            .collect()
    }

    pub(super) fn slide(&mut self, dir: Dir) -> Result<Events, Illegal> {
        self.tally.require_playing()?;
        if !self.can_slide(dir) {
            return Err(format!("nothing can slide {dir}").into());
        }
        let mut events = self.shift(dir);
        for _ in 0..self.spawns_a_move() {
            if let Some(pos) = self.spawn() {
                events.spawned.push(pos);
            }
        }
        events.stones = self.drop_due_stone();
        self.judge();
        Ok(events)
    }

    /// The part of a legal slide that owes nothing to luck.
    pub(super) fn shift(&mut self, dir: Dir) -> Events {
        let mut events = Events::default();
        each_line(self.tiles.size(), dir, |cells| {
            self.slide_cells(cells, &mut events)
        });
        events.crumbled = self.age_stones();
        self.tally.moves += 1;
        events
    }

    pub(super) fn spawns_a_move(&self) -> usize {
        match self.variant {
            Variant::Classic => 1,
            Variant::NumberSum => 2,
        }
    }

    pub(super) fn empty_cells(&self) -> Vec<Pos> {
        let empty = self.tiles.iter().filter(|(_, rank)| **rank == 0);
        empty.map(|(pos, _)| pos).collect()
    }

    pub(super) fn is_stuck(&self) -> bool {
        !Dir::ALL.into_iter().any(|dir| self.can_slide(dir))
    }

    fn can_slide(&self, dir: Dir) -> bool {
        self.tiles.iter().any(|(pos, &rank)| {
            let next = self.tiles.size().step(pos, dir);
            let gives_way = |other: Rank| other == 0 || (other == rank && !is_obstacle(rank));
            rank != 0 && rank != WALL && next.is_some_and(|next| gives_way(self.tiles[next]))
        })
    }

    fn slide_cells(&mut self, cells: &[Pos], events: &mut Events) {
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
    type Move = Move;
    type Events = Events;

    fn apply(&mut self, step: &Move) -> Result<Events, Illegal> {
        self.tally.require_playing()?;
        match *step {
            Move::Slide(dir) => self.slide(dir),
            Move::Stones(count) => self.drop_stones(count),
        }
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.open_ways().into_iter().map(Move::Slide).collect()
    }

    fn tally(&self) -> &Tally {
        &self.tally
    }

    fn has_goal(&self) -> bool {
        self.goal.is_some()
    }

    fn ending(&self) -> String {
        match self.tally.status {
            Status::Won if !self.wanted.is_empty() => "You hold the whole set.".into(),
            Status::Won => format!("You made {}.", value(self.top_rank())),
            _ if self.is_stuck() => "No tile can slide.".into(),
            _ => "Out of moves.".into(),
        }
    }
}
