//! What a swap is sure to make, and what that does for the goal.

mod facts;
#[cfg(test)]
mod tests;
mod words;

use super::rules::{Match3, Move, TaskKind};
use super::solve::{moves_needed, prospects};
use crate::engine::{Cancel, Coach, Reason, Valued, counted, outlook_of_race};
use facts::Facts;

/// What stands for the moves left where there is no limit.
const LEISURE: u32 = 30;

impl Coach for Match3 {
    fn reason(&self, choice: &Valued<Move>, _: &[Valued<Move>], _: &Cancel) -> Option<Reason> {
        let facts = self.facts(choice)?;
        Some(facts.reason(words::of(&facts)))
    }

    fn flaw(&self, played: &Valued<Move>, better: &Valued<Move>, _: &Cancel) -> Option<Reason> {
        let facts = self.facts(played)?;
        let missed = facts.missed(&self.facts(better)?);
        Some(facts.reason(words::flaw(&facts, missed)))
    }

    /// A lucky cascade can do anything else, but fuses and cargo come at most one a move.
    fn doom(&self, _: &Cancel) -> Option<String> {
        let position = &self.position;
        let left = position.tally.moves_left()?;
        position.tasks().find_map(|task| {
            let (on_board, name) = match task.kind {
                TaskKind::Fuses => (position.board.fuse_cells(), "fuses"),
                TaskKind::Cargo => (position.board.cargo(), "cargo"),
                _ => return None,
            };
            // What comes after the last move is too late.
            if u64::from(on_board.len()) + u64::from(left) > task.left {
                return None;
            }
            let moves = counted(left as usize, "move");
            Some(format!("{moves} cannot bring enough {name}"))
        })
    }

    fn outlook(&self, _: &Valued<Move>) -> f32 {
        let position = &self.position;
        if !position.has_goal() {
            return prospects(position);
        }
        let left = position.tally.moves_left().unwrap_or(LEISURE);
        outlook_of_race(left, moves_needed(position))
    }
}

impl Match3 {
    fn facts(&self, choice: &Valued<Move>) -> Option<Facts> {
        match choice.step {
            Move::Swap(swap) => Facts::of(&self.position, swap),
            _ => None,
        }
    }
}
