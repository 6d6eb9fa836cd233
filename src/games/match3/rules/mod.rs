//! The rules. `Position` resolves a move; `Match3` adds what only a real game needs.

mod board;
mod cell;
mod cells;
mod events;
mod goal;
mod moves;
mod position;
mod rearrange;
mod refill;
mod strike;
mod swaps;
#[cfg(test)]
pub(super) mod tests;
mod token;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use board::Board;
pub use cell::{Cell, Content, HUES, Palette, Power, Tile};
pub use cells::{Cells, SIDE};
pub use events::{Events, Observer, Rearranged, Round};
pub use goal::{Goal, Task, TaskKind};
pub use moves::{Move, Swap};
pub use position::Position;
pub use rearrange::Rearrangement;
pub use refill::{Routes, Step};
pub use strike::{Blast, Reach, Strike};
pub use token::hue_named;

use crate::engine::{Illegal, Pos, Rules, Status, Tally, counted, thousands};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Match3 {
    pub(super) position: Position,
    /// The cells that each round of the last move hit.
    pub(super) rounds: Vec<Cells>,
    /// The time limit, in a game against the clock.
    seconds: Option<u32>,
    time_is_up: bool,
}

impl Match3 {
    pub(super) fn new(mut position: Position, seconds: Option<u32>) -> Self {
        position.settle(&mut ());
        Self {
            position,
            rounds: Vec::new(),
            seconds,
            time_is_up: false,
        }
    }

    /// Whether a cell holds a tile that can move, or why not.
    pub(super) fn check_movable(&self, pos: Pos) -> Result<(), Illegal> {
        let board = &self.position.board;
        if !board.size.contains(pos) {
            return Err(format!("{pos} is off the board").into());
        }
        let cell = board.cell(pos);
        let reason = match cell.content {
            _ if cell.locked => "that tile is locked: free it with a run through it",
            Content::Tile(_) => return Ok(()),
            Content::Crate | Content::DoubleCrate => {
                "a crate cannot move: break it with a run beside it"
            }
            Content::Stone => "a stone cannot move",
            Content::Empty | Content::Random | Content::Hole => "there is no tile there",
        };
        Err(reason.into())
    }

    fn check_swap(&self, swap: Swap) -> Result<(), Illegal> {
        if swap.from.dir_to(swap.to).is_none() {
            return Err(format!("{} and {} are not side by side", swap.from, swap.to).into());
        }
        self.check_movable(swap.from)?;
        self.check_movable(swap.to)?;
        if self.position.board.allows(swap) {
            Ok(())
        } else {
            Err("that swap makes no run".into())
        }
    }
}

impl Rules for Match3 {
    type Move = Move;
    type Events = Events;

    fn apply(&mut self, step: &Move) -> Result<Events, Illegal> {
        self.position.tally.require_playing()?;
        let mut events = Events::default();
        match *step {
            Move::Swap(swap) => {
                self.check_swap(swap)?;
                events.swap = Some(swap);
                self.position.play(swap, &mut events);
            }
            Move::Timeout if self.seconds.is_none() => return Err("this game has no clock".into()),
            Move::Timeout => {
                self.time_is_up = true;
                self.position.tally.moves += 1;
                self.position.tally.status = Status::Lost;
            }
        }
        self.rounds = events.rounds.iter().map(|round| round.strike.hit).collect();
        Ok(events)
    }

    fn legal_moves(&self) -> Vec<Move> {
        if !self.position.tally.is_playing() {
            return Vec::new();
        }
        self.position.board.swaps().map(Move::Swap).collect()
    }

    fn tally(&self) -> &Tally {
        &self.position.tally
    }

    fn has_goal(&self) -> bool {
        self.position.has_goal()
    }

    fn ending(&self) -> String {
        let tally = &self.position.tally;
        match (tally.status, tally.moves_left()) {
            (Status::Won, None) => "Goal reached.".into(),
            (Status::Won, Some(0)) => "Goal reached on the last move.".into(),
            (Status::Won, Some(spare)) => {
                let moves = counted(spare as usize, "move");
                let bonus = thousands(self.position.bonus());
                format!("{moves} to spare: +{bonus}.")
            }
            _ if self.time_is_up => "Time is up.".into(),
            (_, Some(0)) => "Out of moves.".into(),
            _ => "No swap is left, and no shuffle makes one.".into(),
        }
    }

    fn time_limit(&self) -> Option<(Duration, Move)> {
        self.seconds
            .map(|seconds| (Duration::from_secs(seconds.into()), Move::Timeout))
    }
}
