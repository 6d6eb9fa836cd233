//! A stroke being drawn. It is one move, which is amended as the stroke grows and shrinks.

use super::View;
use crate::engine::{Dir, Illegal, Pos, Rules};
use crate::games::pipes::rules::{Move, Pipes};
use crate::play::Response;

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
        let expected = if self.waits() {
            &self.before
        } else {
            &self.after
        };
        state == expected
    }

    /// Takes the stroke to a cell, or as far toward it as it can go.
    pub fn lead_to(&mut self, target: Pos) -> Response<View> {
        let (run, obstacle) = match self.run.iter().position(|&pos| pos == target) {
            Some(index) => (self.run[..=index].to_vec(), None),
            None => self.way_to(target),
        };
        if run == self.run {
            return match obstacle {
                Some(reason) => Response::Say(reason.to_string()),
                None => Response::Nothing,
            };
        }
        let was_made = self.is_move();
        self.after = self.before.clone();
        self.run = run;
        let step = Move::Draw(self.run.clone());
        let is_made = self.run.len() > 1 && self.after.apply(&step).is_ok();
        if self.waits() {
            return Response::Nothing;
        }
        match (was_made, is_made) {
            (false, false) => Response::Nothing,
            (false, true) => Response::Play(step),
            (true, true) => Response::Amend(step),
            (true, false) => Response::Retract,
        }
    }

    /// Ends the stroke. Returns its move if that has yet to be made.
    pub fn lift(self) -> Option<Move> {
        if self.waits() && self.is_move() {
            Some(Move::Draw(self.run))
        } else {
            None
        }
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
        let heads_sideways = match self.run[..] {
            [.., previous, tip] => previous.row == tip.row,
            _ => true,
        };
        let (run, obstacle) = self.walk(target, heads_sideways);
        if obstacle.is_some()
            && let (other_run, None) = self.walk(target, !heads_sideways)
        {
            return (other_run, None);
        }
        (run, obstacle)
    }

    /// The run after walking toward `target`, and what stopped it short.
    fn walk(&self, target: Pos, sideways_first: bool) -> (Vec<Pos>, Option<Illegal>) {
        let mut run = self.run.clone();
        let mut pos = self.tip();
        while let Some(dir) = toward(pos, target, sideways_first)
            && let Some(next) = self.before.cells.size().step(pos, dir)
        {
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
        (run, None)
    }
}

/// The next step from one cell to another; `None` on arrival.
fn toward(from: Pos, to: Pos, sideways_first: bool) -> Option<Dir> {
    if from == to {
        return None;
    }
    let goes_sideways = from.row == to.row || (sideways_first && from.col != to.col);
    Some(match goes_sideways {
        true if from.col < to.col => Dir::Right,
        true => Dir::Left,
        false if from.row < to.row => Dir::Down,
        false => Dir::Up,
    })
}
