//! A stroke being drawn. It is one move, which is amended as the stroke grows and shrinks.

use super::View;
use crate::engine::{Dir, Illegal, Pos, Rules};
use crate::games::pipes::rules::{Move, Pipes};
use crate::play::Reaction;

pub struct Pen {
    /// The game before the stroke, and with it.
    before: Pipes,
    after: Pipes,
    /// Never empty.
    run: Vec<Pos>,
}

impl Pen {
    pub fn new(state: &Pipes, start: Pos) -> Self {
        Self {
            before: state.clone(),
            after: state.clone(),
            run: vec![start],
        }
    }

    pub fn tip(&self) -> Pos {
        self.run[self.run.len() - 1]
    }

    pub fn picture(&self) -> &Pipes {
        &self.after
    }

    /// False once something else has changed the game, such as an undo.
    pub fn is_current(&self, state: &Pipes) -> bool {
        state
            == if self.waits() {
                &self.before
            } else {
                &self.after
            }
    }

    /// Takes the stroke to a cell, or as far toward it as it can go.
    pub fn lead_to(&mut self, target: Pos) -> Reaction<View> {
        let (run, obstacle) = match self.run.iter().position(|&pos| pos == target) {
            Some(index) => (self.run[..=index].to_vec(), None),
            None => self.way_to(target),
        };
        if run == self.run {
            return obstacle.map_or(Reaction::Nothing, |reason| {
                Reaction::Say(reason.to_string())
            });
        }
        let was_made = self.is_move();
        (self.after, self.run) = (self.before.clone(), run);
        let step = Move::Draw(self.run.clone());
        let is_made = self.run.len() > 1 && self.after.apply(&step).is_ok();
        match (was_made, is_made) {
            _ if self.waits() => Reaction::Nothing,
            (false, false) => Reaction::Nothing,
            (false, true) => Reaction::Play(step),
            (true, true) => Reaction::Amend(step),
            (true, false) => Reaction::Retract,
        }
    }

    /// Ends the stroke. Returns its move if that has yet to be made.
    pub fn lift(self) -> Option<Move> {
        (self.waits() && self.is_move()).then_some(Move::Draw(self.run))
    }

    /// The last move of a limited game is made only when the pen lifts: half drawn, it would lose.
    fn waits(&self) -> bool {
        self.before.tally.moves_left() == Some(1)
    }

    fn is_move(&self) -> bool {
        self.after.cells != self.before.cells
    }

    /// A fast pointer skips cells. They are filled in by one of the two ways that bend once:
    /// the one that carries straight on, unless only the other gets there.
    fn way_to(&self, target: Pos) -> (Vec<Pos>, Option<Illegal>) {
        let heads_sideways = self
            .run
            .iter()
            .rev()
            .nth(1)
            .is_none_or(|previous| previous.row == self.tip().row);
        let straight_on = self.walk(target, heads_sideways);
        match (&straight_on, self.walk(target, !heads_sideways)) {
            ((_, Some(_)), other @ (_, None)) => other,
            _ => straight_on,
        }
    }

    /// The run after walking toward `target`, and what stopped it short.
    fn walk(&self, target: Pos, sideways_first: bool) -> (Vec<Pos>, Option<Illegal>) {
        let (mut run, mut pos) = (self.run.clone(), self.tip());
        loop {
            let sideways = (pos.col != target.col).then_some(if pos.col < target.col {
                Dir::Right
            } else {
                Dir::Left
            });
            let upright = (pos.row != target.row).then_some(if pos.row < target.row {
                Dir::Down
            } else {
                Dir::Up
            });
            let dir = if sideways_first {
                sideways.or(upright)
            } else {
                upright.or(sideways)
            };
            let Some(next) = dir.and_then(|dir| self.before.cells.size().step(pos, dir)) else {
                return (run, None);
            };
            pos = next;
            if let Some(index) = run.iter().position(|&drawn| drawn == pos) {
                run.truncate(index + 1);
                continue;
            }
            run.push(pos);
            if let Err(obstacle) = self.before.drawn(&run) {
                run.pop();
                return (run, Some(obstacle));
            }
        }
    }
}
