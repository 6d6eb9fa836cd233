//! A slide as far as it can be foreseen, and each way that luck can finish it.

use crate::engine::{Dir, Pos};
use crate::games::twenty48::rules::{Events, Rank, Twenty48, Variant, is_obstacle};

pub struct Slid<'a> {
    pub dir: Dir,
    pub before: &'a Twenty48,
    /// It awaits its spawn.
    pub after: Twenty48,
    events: Events,
}

impl<'a> Slid<'a> {
    /// `dir` is a legal move.
    pub fn of(before: &'a Twenty48, dir: Dir) -> Self {
        let mut after = before.clone();
        let events = after.shift(dir);
        Self {
            dir,
            before,
            after,
            events,
        }
    }

    /// Where the tiles that end in these cells stand before the move.
    pub fn origins(&self, cells: &[Pos]) -> Vec<Pos> {
        let arriving = self
            .events
            .slides
            .iter()
            .filter(|(_, to)| cells.contains(to));
        arriving.map(|&(from, _)| from).collect()
    }

    pub fn merged(&self) -> &[Pos] {
        &self.events.merged
    }

    /// The largest tile that it makes.
    pub fn largest_merge(&self) -> Option<(Rank, Pos)> {
        let made = self
            .merged()
            .iter()
            .map(|&pos| (self.after.tiles[pos], pos));
        made.max()
    }

    /// Each game that can follow, with its share of the chances. Falling stones are left out.
    pub fn futures(&self) -> Vec<(Twenty48, u32)> {
        let empty = self.after.empty_cells();
        let with = |tiles: &[(Pos, Rank)], chances| {
            let mut future = self.after.clone();
            for &(pos, rank) in tiles {
                future.tiles[pos] = rank;
            }
            future.judge();
            (future, chances)
        };
        let mut futures = Vec::new();
        for (index, &pos) in empty.iter().enumerate() {
            match self.after.variant {
                Variant::Classic => futures.extend([with(&[(pos, 1)], 9), with(&[(pos, 2)], 1)]),
                Variant::NumberSum if empty.len() == 1 => futures.push(with(&[(pos, 1)], 1)),
                Variant::NumberSum => {
                    let both = |&other| with(&[(pos, 1), (other, 1)], 1);
                    futures.extend(empty[..index].iter().map(both));
                }
            }
        }
        futures
    }
}

impl Twenty48 {
    /// A corner that holds a tile of at least this rank.
    pub(super) fn corner_with(&self, least: Rank) -> Option<Pos> {
        let size = self.tiles.size();
        let right = size.width - 1;
        let bottom = size.height - 1;
        let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)];
        let holds = |&pos: &Pos| self.tiles[pos] >= least && !is_obstacle(self.tiles[pos]);
        corners
            .into_iter()
            .map(|(col, row)| Pos::new(col, row))
            .find(holds)
    }

    /// The largest tile that is side by side with one `step` ranks above it, and their cells.
    pub(super) fn largest_neighbors(&self, step: Rank) -> Option<(Rank, [Pos; 2])> {
        let mut largest = None;
        for (pos, &rank) in self.tiles.iter() {
            for dir in Dir::ALL {
                if let Some(next) = self.tiles.size().step(pos, dir)
                    && rank != 0
                    && !is_obstacle(self.tiles[next])
                    && self.tiles[next] == rank + step
                {
                    largest = largest.max(Some((rank, [pos, next])));
                }
            }
        }
        largest
    }
}
