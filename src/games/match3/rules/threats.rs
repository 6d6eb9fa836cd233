//! What the board does after a move: mold spreads, fuses burn, and new fuses and cargo arrive.

use serde::{Deserialize, Serialize};

use super::{Cells, LONGEST_FUSE, Observer, Position, Tile};
use crate::engine::Pos;

/// The fuses and the cargo that a level sends in, and those that have been dealt with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Supply {
    /// In moves; 0 for never.
    pub fuse_every: u32,
    /// `None` for the longest.
    pub fuse_length: Option<u8>,
    /// In moves; 0 for only when none is on the board.
    pub cargo_every: u32,
    pub defused: u64,
    pub delivered: u64,
}

impl Position {
    /// `mold_before` is the mold from before the move.
    pub(super) fn push_back(&mut self, mold_before: Cells, observer: &mut impl Observer) {
        if !mold_before.is_empty() && self.board.mold == mold_before {
            self.spread_mold(observer);
        }
        self.burn_fuses();
        if self.burnt_out().is_some() {
            return;
        }
        if self.wants_fuse() {
            self.light_fuse(observer);
        }
        if self.wants_cargo() {
            self.bring_cargo(observer);
        }
    }

    /// A fuse that has reached zero.
    pub fn burnt_out(&self) -> Option<Pos> {
        let (pos, _) = self.board.fuses().find(|&(_, count)| count == 0)?;
        Some(pos)
    }

    /// It leaves the spawners alone, so that new tiles can always enter.
    fn spread_mold(&mut self, observer: &mut impl Observer) {
        let within_reach = self.board.mold.neighbors() & self.board.plain();
        if let Some(pos) = self.pick(within_reach - self.spawners) {
            observer.threat(pos, &self.board);
            self.board.take(pos);
            self.board.mold.insert(pos);
        }
    }

    fn burn_fuses(&mut self) {
        for pos in self.board.fuse_cells().iter() {
            if let Some(Tile::Fuse(hue, count)) = self.board.tile(pos) {
                self.board
                    .replace(pos, Tile::Fuse(hue, count.saturating_sub(1)));
            }
        }
    }

    fn wants_fuse(&self) -> bool {
        let is_needed = self.supply.defused < self.goal.fuses && self.board.fuse_cells().is_empty();
        is_needed || self.tally.moves.is_multiple_of(self.supply.fuse_every)
    }

    fn light_fuse(&mut self, observer: &mut impl Observer) {
        // A row below the spawners too, where more runs can reach it.
        let near_top = self.spawners | self.spawners.down();
        if let Some(pos) = self.pick(near_top & self.board.plain())
            && let Some(hue) = self.board.tile(pos).and_then(Tile::hue)
        {
            observer.threat(pos, &self.board);
            let length = self.supply.fuse_length.unwrap_or(LONGEST_FUSE);
            self.board.replace(pos, Tile::Fuse(hue, length));
        }
    }

    fn wants_cargo(&self) -> bool {
        let on_board = u64::from(self.board.cargo().len());
        let is_due = on_board == 0 || self.tally.moves.is_multiple_of(self.supply.cargo_every);
        is_due && self.supply.delivered + on_board < self.goal.cargo
    }

    /// Above an exit, where there is a spawner for that.
    pub(super) fn bring_cargo(&mut self, observer: &mut impl Observer) {
        let exits = self.board.exits;
        let free = (self.spawners & self.board.plain()) - exits;
        let is_above_exit = |pos: &Pos| exits.iter().any(|exit| exit.col == pos.col);
        let above_exits: Cells = free.iter().filter(is_above_exit).collect();
        if let Some(pos) = self.pick(if above_exits.is_empty() {
            free
        } else {
            above_exits
        }) {
            observer.threat(pos, &self.board);
            self.board.replace(pos, Tile::Cargo);
        }
    }

    pub(super) fn pick(&mut self, cells: Cells) -> Option<Pos> {
        if cells.is_empty() {
            return None;
        }
        cells.iter().nth(self.random.below(cells.len() as usize))
    }
}
