//! The rules. `Position` resolves a move; `Match3` adds what only a real game needs.

mod board;
mod cell;
mod cells;
mod events;
mod goal;
mod position;
mod refill;
mod stir;
mod strike;
#[cfg(test)]
pub(super) mod tests;

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

pub use board::Board;
pub use cell::{Cell, Content, HUES, Palette, Power, Tile, hue_named};
pub use cells::{Cells, SIDE};
pub use events::{Events, Observer, Round, Stirring};
pub use goal::{Aim, Goal, Task};
pub use position::Position;
pub use refill::{Routes, Step};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
pub use stir::Stir;
pub use strike::{Blast, Reach, Strike};

use super::level;
use crate::engine::level::{Format, Level, LevelError, Loader};
use crate::engine::{Illegal, Pos, Rules, Status, Tally, cell_names, counted, thousands};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Match3 {
    pub(super) position: Position,
    /// The cells that each round of the last move hit.
    rounds: Vec<Cells>,
    /// The time limit, in a game against the clock.
    seconds: Option<u32>,
    time_is_up: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swap {
    pub from: Pos,
    pub to: Pos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Swap(Swap),
    Timeout,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Swap(Swap { from, to }) => write!(f, "swap {from} {to}"),
            Move::Timeout => f.write_str("timeout"),
        }
    }
}

impl FromStr for Move {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split(' ').collect::<Vec<_>>()[..] {
            ["swap", from, to] => Ok(Move::Swap(Swap {
                from: from.parse()?,
                to: to.parse()?,
            })),
            ["timeout"] => Ok(Move::Timeout),
            _ => Err(format!("`{text}` is not a move such as `swap c3 d3`")),
        }
    }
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
        self.rounds.clear();
        self.rounds
            .extend(events.rounds.iter().map(|round| round.strike.hit));
        Ok(events)
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.position
            .board
            .swaps()
            .filter(|_| self.position.tally.is_playing())
            .map(Move::Swap)
            .collect()
    }

    fn tally(&self) -> &Tally {
        &self.position.tally
    }

    fn has_goal(&self) -> bool {
        crate::play::Fields::goal(self).is_some()
    }

    fn ending(&self) -> String {
        let tally = &self.position.tally;
        match (tally.status, tally.moves_left()) {
            (Status::Won, None) => "Goal reached.".into(),
            (Status::Won, Some(0)) => "Goal reached on the last move.".into(),
            (Status::Won, Some(spare)) => {
                format!(
                    "{} to spare: +{}.",
                    counted(spare as usize, "move"),
                    thousands(self.position.bonus())
                )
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

impl Loader for Match3 {
    const FORMAT: Format = level::FORMAT;

    fn load(level: &Level, seed: u32) -> Result<Self, LevelError> {
        level::load(level, seed)
    }

    fn board(&self) -> Vec<Vec<String>> {
        self.position.board.cells().tokens(Cell::to_string)
    }
}

impl crate::play::Fields for Match3 {
    fn goal(&self) -> Option<Value> {
        let mut goal = json!({});
        for Task { aim, left, .. } in self.position.tasks() {
            *match aim {
                Aim::Score => &mut goal["score"],
                Aim::Collect(hue) => &mut goal["collect"][hue.letter().to_string()],
                Aim::Crates => &mut goal["crates"],
                Aim::Ice => &mut goal["ice"],
            } = left.into();
        }
        self.position.has_goal().then_some(goal)
    }

    fn details(&self) -> Value {
        json!({ "rounds": self.rounds.iter().map(|cells| cell_names(cells.iter())).collect::<Value>() })
    }
}
