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
mod stages;
mod strike;
mod swaps;
#[cfg(test)]
pub(super) mod tests;
mod threats;
mod token;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use board::Board;
pub use cell::{Cell, Content, HUES, LONGEST_FUSE, Palette, Power, Tile};
pub use cells::{Cells, SIDE};
pub use events::{Events, Observer, Rearranged, Round};
pub use goal::{Goal, Task, TaskKind};
pub use moves::{Move, Swap};
pub use position::{Position, SPARE_MOVE_POINTS};
pub use rearrange::Rearrangement;
pub use refill::{Routes, Step};
pub use stages::{Element, elements_of};
pub use strike::{Blast, Reach, Strike};
pub use threats::Supply;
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
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_duel: bool,
    /// From 1, in a game of stages.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) stage: Option<u32>,
}

impl Match3 {
    pub(super) fn new(mut position: Position, seconds: Option<u32>) -> Self {
        position.settle(&mut ());
        Self {
            position,
            rounds: Vec::new(),
            seconds,
            time_is_up: false,
            is_duel: false,
            stage: None,
        }
    }

    pub(super) fn in_stages(mut position: Position) -> Self {
        position.begin_stage(1);
        Self {
            stage: Some(1),
            ..Self::new(position, None)
        }
    }

    fn go_on_to_next_stage(&mut self, events: &mut Events) {
        if let Some(stage) = &mut self.stage
            && self.position.tally.status == Status::Won
        {
            *stage += 1;
            events.won_stage = Some(Box::new(self.position.clone()));
            self.position.begin_stage(*stage);
            self.position.settle(&mut ());
        }
    }

    /// Whether every second counts.
    pub(super) fn is_hurried(&self) -> bool {
        self.seconds.is_some() || self.is_duel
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
            Content::Mold => "mold cannot move: clear it with a run beside it",
            Content::Stone => "a stone cannot move",
            Content::Empty | Content::Random | Content::RandomFuse(_) | Content::Hole => {
                "there is no tile there"
            }
        };
        Err(reason.into())
    }

    /// The plain tiles that can move, but for those that new tiles enter by.
    pub(super) fn lockable(&self) -> Cells {
        self.position.board.plain() - self.position.spawners
    }

    fn lock(&mut self, count: u8, events: &mut Events) -> Result<(), Illegal> {
        if !self.is_duel {
            return Err("tiles are locked like that only in a duel".into());
        }
        let mut cells: Vec<Pos> = self.lockable().iter().collect();
        self.position.random.aside().shuffle(&mut cells);
        events.locked = cells.into_iter().take(count.into()).collect();
        self.position.board.locks |= events.locked;
        self.position.settle(events);
        Ok(())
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
                self.go_on_to_next_stage(&mut events);
            }
            Move::Lock(count) => {
                self.lock(count, &mut events)?;
                return Ok(events);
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
        self.position.has_goal() && self.stage.is_none()
    }

    fn ending(&self) -> String {
        let tally = &self.position.tally;
        let ending = match (tally.status, tally.moves_left()) {
            (Status::Won, None) => "Goal reached.".into(),
            (Status::Won, Some(0)) => "Goal reached on the last move.".into(),
            (Status::Won, Some(spare)) => {
                let moves = counted(spare as usize, "move");
                let bonus = thousands(self.position.bonus());
                format!("{moves} to spare: +{bonus}.")
            }
            _ if self.time_is_up => "Time is up.".into(),
            _ if self.position.burnt_out().is_some() => "A fuse burned down.".into(),
            (_, Some(0)) => "Out of moves.".into(),
            _ => "No swap is left, and no shuffle makes one.".into(),
        };
        match self.stage {
            Some(stage) => format!("{ending} You reached stage {stage}."),
            None => ending,
        }
    }

    fn time_limit(&self) -> Option<(Duration, Move)> {
        self.seconds
            .map(|seconds| (Duration::from_secs(seconds.into()), Move::Timeout))
    }
}
