//! Laying, turning and moving pipes, and when that wins.

mod barriers;
mod cell;
mod geometry;
mod groups;
mod moves;
mod pipe;
mod stroke;
#[cfg(test)]
mod tests;
mod tray;
mod water;

use serde::{Deserialize, Serialize};

pub use barriers::Barriers;
pub use cell::{Cell, Hold};
pub use geometry::{Mesh, SHORTEST_WRAPPED_SIDE, distance};
pub use groups::{Fault, Groups};
pub use moves::Move;
pub use pipe::{Form, Openings, Turn};
pub use tray::Tray;
pub use water::Water;

use crate::engine::{Grid, Illegal, Pos, Rules, Status, Tally, counted};

/// The most ends that a route can have.
pub const MOST_ENDS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Variant {
    /// Lay pipes from the start to every end.
    Route,
    /// Turn the pipes until all are joined and none is loose.
    Network,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pipes {
    pub(super) variant: Variant,
    pub(super) cells: Grid<Cell>,
    /// Where the water comes from: a route's start, or one pipe of a network.
    pub(super) source: Pos,
    pub(super) wrap: bool,
    #[serde(default, skip_serializing_if = "Barriers::is_empty")]
    pub(super) barriers: Barriers,
    pub(super) tray: Tray,
    pub(super) par: Option<u32>,
    /// Whether the last move was a flow, whose spills are then still on the board.
    pub(super) flowed: bool,
    /// The pipes turned so far. Turns of one pipe in a row count once, so that a player whose
    /// clicks turn only clockwise loses nothing by it.
    pub(super) turned: u32,
    pub(super) last_turned: Option<Pos>,
    pub(super) tally: Tally,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Changed,
    Turned(Pos, Turn),
    Flowed,
}

/// The score for a route won with `spare` pipes left in the tray.
pub fn route_score(spare: u16) -> u64 {
    1000 + 100 * u64::from(spare)
}

/// The score for a network of `pipes` pipes, won by turning `turned` of them.
pub fn network_score(pipes: usize, turned: u32) -> u64 {
    100 + 10 * (2 * pipes as u64).saturating_sub(turned.into())
}

/// The scores for two and three stars in a network.
pub fn network_stars(pipes: usize, par: u32) -> [u64; 2] {
    [par + par / 2 + 2, par + par / 10].map(|turned| network_score(pipes, turned))
}

fn none_left(form: Form) -> Illegal {
    format!("the tray has no {} left", form.name()).into()
}

impl Pipes {
    pub(super) fn new(variant: Variant, cells: Grid<Cell>, source: Pos) -> Self {
        Self {
            variant,
            cells,
            source,
            wrap: false,
            barriers: Barriers::default(),
            tray: Tray::default(),
            par: None,
            flowed: false,
            turned: 0,
            last_turned: None,
            tally: Tally::default(),
        }
    }

    /// The cells that `wanted` accepts, in reading order.
    pub(super) fn find(&self, wanted: impl Fn(Cell) -> bool) -> impl Iterator<Item = Pos> {
        self.cells
            .iter()
            .filter(move |(_, cell)| wanted(**cell))
            .map(|(pos, _)| pos)
    }

    pub(super) fn laid_count(&self) -> usize {
        self.find(|cell| cell.laid().is_some()).count()
    }

    /// The cells that the water has to reach.
    pub(super) fn targets(&self) -> impl Iterator<Item = Pos> {
        self.find(|cell| match self.variant {
            Variant::Route => cell == Cell::End,
            Variant::Network => cell.pipe().is_some(),
        })
    }

    pub(super) fn dry_count(&self) -> usize {
        let water = self.water();
        self.targets().filter(|&pos| !water.reaches(pos)).count()
    }

    pub(super) fn joined_count(&self) -> usize {
        self.targets().count() - self.dry_count()
    }

    /// Whether the pipes are as they should be. A route then still needs its flow.
    pub(super) fn works(&self) -> bool {
        let mut cells = self.cells.size().cells();
        if self.variant == Variant::Network && cells.any(|pos| self.loose(pos) != Openings::NONE) {
            return false;
        }
        self.dry_count() == 0
    }

    fn has_move_left_for(&self, step: &Move) -> bool {
        !step.is_counted() || self.tally.moves_left() != Some(0)
    }

    fn cell(&self, pos: Pos) -> Result<Cell, Illegal> {
        self.cells
            .get(pos)
            .copied()
            .ok_or_else(|| format!("the board has no cell {pos}").into())
    }

    fn pipe(&self, pos: Pos) -> Result<(Openings, Hold), Illegal> {
        match self.cell(pos)? {
            Cell::Pipe(pipe, hold) => Ok((pipe, hold)),
            _ => Err(format!("there is no pipe at {pos}").into()),
        }
    }

    /// The pipe at `pos`, if the player may pick it up.
    pub(super) fn movable(&self, pos: Pos) -> Result<Openings, Illegal> {
        match self.pipe(pos)? {
            (pipe, Hold::Laid) => Ok(pipe),
            (_, Hold::Bolted) => Err(format!("the pipe at {pos} is bolted").into()),
            _ => Err(format!("the pipe at {pos} is fixed: it only rotates").into()),
        }
    }

    pub(super) fn require_stock(&self, form: Form) -> Result<(), Illegal> {
        if self.tray[form] > 0 {
            Ok(())
        } else {
            Err(none_left(form))
        }
    }

    fn require_empty(&self, pos: Pos) -> Result<(), Illegal> {
        let occupant = match self.cell(pos)? {
            Cell::Empty => return Ok(()),
            Cell::Rock => "rock",
            Cell::Start => "start",
            Cell::End => "end",
            Cell::Pipe(..) => "pipe",
        };
        Err(format!("nothing goes on the {occupant} at {pos}").into())
    }

    fn lay_from_tray(&mut self, pos: Pos, pipe: Openings) -> Result<(), Illegal> {
        let form = pipe.form().ok_or("no tray holds such a pipe")?;
        self.require_stock(form)?;
        self.tray[form] -= 1;
        self.cells[pos] = Cell::Pipe(pipe, Hold::Laid);
        Ok(())
    }

    fn rotate(&mut self, pos: Pos, turn: Turn) -> Result<(), Illegal> {
        self.cells[pos] = match self.pipe(pos)? {
            (_, Hold::Bolted) => return Err(format!("the pipe at {pos} is bolted").into()),
            (_, Hold::Pinned) => {
                return Err(format!("the pipe at {pos} is pinned; unpin it to turn it").into());
            }
            (pipe, hold) => Cell::Pipe(pipe.turned(turn), hold),
        };
        if self.last_turned != Some(pos) {
            self.turned += 1;
        }
        self.last_turned = Some(pos);
        Ok(())
    }

    fn pin(&mut self, pos: Pos) -> Result<(), Illegal> {
        self.cells[pos] = match self.pipe(pos)? {
            (_, Hold::Bolted) => return Err(format!("the pipe at {pos} is bolted").into()),
            (pipe, Hold::Pinned) => Cell::Pipe(pipe, Hold::Fixed),
            (pipe, _) => Cell::Pipe(pipe, Hold::Pinned),
        };
        Ok(())
    }

    /// Does what a move does to the board and the tray.
    fn change(&mut self, step: &Move) -> Result<Event, Illegal> {
        match (self.variant, step) {
            (_, &Move::Rotate(pos, turn)) => {
                self.rotate(pos, turn)?;
                return Ok(Event::Turned(pos, turn));
            }
            (Variant::Network, &Move::Pin(pos)) => self.pin(pos)?,
            (Variant::Network, _) => return Err("a network's pipes only rotate".into()),
            (Variant::Route, Move::Pin(_)) => return Err("pins are for networks".into()),
            (Variant::Route, Move::Flow) => return Ok(Event::Flowed),
            (Variant::Route, &Move::Lay(pos, pipe)) => {
                self.require_empty(pos)?;
                self.lay_from_tray(pos, pipe)?;
            }
            (Variant::Route, Move::Draw(run)) => {
                let drawn = self.drawn(run)?;
                if drawn.cells == self.cells {
                    return Err("that run changes no pipe".into());
                }
                *self = drawn;
            }
            (Variant::Route, &Move::Shift(from, to)) => {
                self.movable(from)?;
                self.require_empty(to)?;
                self.cells[to] = std::mem::take(&mut self.cells[from]);
            }
            (Variant::Route, &Move::Remove(pos)) => {
                self.tray.put_back(self.movable(pos)?);
                self.cells[pos] = Cell::Empty;
            }
        }
        Ok(Event::Changed)
    }

    fn judge(&mut self) {
        let works = self.works();
        let won = works && (self.flowed || self.variant == Variant::Network);
        if won {
            self.tally.score = match self.variant {
                Variant::Route => route_score(self.tray.total()),
                Variant::Network => network_score(self.targets().count(), self.turned),
            };
        }
        // A route that the last move completed is not lost: its flow is free.
        if won || !works {
            self.tally.judge(won, false);
        }
    }
}

impl Rules for Pipes {
    type Move = Move;
    type Events = Event;

    fn apply(&mut self, step: &Move) -> Result<Event, Illegal> {
        self.tally.require_playing()?;
        if !self.has_move_left_for(step) {
            return Err("no move is left but the flow".into());
        }
        let event = self.change(step)?;
        if step.is_counted() {
            self.tally.moves += 1;
        }
        self.flowed = event == Event::Flowed;
        self.judge();
        Ok(event)
    }

    /// All but `draw`, whose runs are too many to list and do nothing that the others cannot.
    fn legal_moves(&self) -> Vec<Move> {
        if !self.tally.is_playing() {
            return Vec::new();
        }
        let empty: Vec<Pos> = self.find(|cell| cell == Cell::Empty).collect();
        let mut moves = Vec::new();
        for form in self.tray.forms() {
            for &pos in &empty {
                moves.extend(form.openings().rotations().map(|pipe| Move::Lay(pos, pipe)));
            }
        }
        for (pos, &cell) in self.cells.iter() {
            let Cell::Pipe(_, hold) = cell else { continue };
            if matches!(hold, Hold::Laid | Hold::Fixed) {
                moves.push(Move::Rotate(pos, Turn::Clockwise));
                moves.push(Move::Rotate(pos, Turn::Back));
            }
            if hold == Hold::Laid {
                moves.push(Move::Remove(pos));
                moves.extend(empty.iter().map(|&to| Move::Shift(pos, to)));
            }
            if self.variant == Variant::Network && hold != Hold::Bolted {
                moves.push(Move::Pin(pos));
            }
        }
        if self.variant == Variant::Route {
            moves.push(Move::Flow);
        }
        moves.retain(|step| self.has_move_left_for(step));
        moves
    }

    fn tally(&self) -> &Tally {
        &self.tally
    }

    fn has_goal(&self) -> bool {
        true
    }

    fn ending(&self) -> String {
        let par = match self.par {
            Some(par) => format!("; par is {par}"),
            None => String::new(),
        };
        match (self.tally.status, self.variant) {
            (Status::Won, Variant::Route) => {
                format!("You laid {}{par}.", counted(self.laid_count(), "pipe"))
            }
            (Status::Won, Variant::Network) => {
                format!("You turned {}{par}.", counted(self.turned as usize, "pipe"))
            }
            _ => "Out of moves.".into(),
        }
    }
}
