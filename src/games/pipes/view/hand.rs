//! What the player has in hand, and what keys and mouse alike do with it.

use super::View;
use super::pen::Pen;
use crate::engine::Pos;
use crate::games::pipes::rules::{Cell, Move, Openings, Pipes, Turn, Variant};
use crate::play::Response;

#[derive(Default)]
pub enum Hand {
    #[default]
    Free,
    /// The button is down on a cell, and has not left it: a click, so far.
    Pressing(Pos),
    /// A pipe is held over the cursor, or else at a screen cell off the board.
    Carrying {
        carried: Carried,
        off_board: Option<(i32, i32)>,
    },
    Drawing(Box<Pen>),
}

/// A carried pipe. It stays in the tray or on the board until it is put down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Carried {
    FromTray(Openings),
    FromBoard(Pos),
}

impl Carried {
    pub fn pipe(self, state: &Pipes) -> Openings {
        match self {
            Self::FromTray(pipe) => pipe,
            Self::FromBoard(pos) => state.cells[pos].openings(),
        }
    }
}

impl View {
    /// The pipe that is selected, or that has been picked up from the board.
    pub(super) fn selection(&self) -> Option<Pos> {
        match self.hand {
            Hand::Carrying {
                carried: Carried::FromBoard(pos),
                ..
            } => Some(pos),
            _ => self.selected,
        }
    }

    /// Moves the cursor, and with it whatever is in hand.
    pub(super) fn move_to(&mut self, pos: Pos) -> Response<Self> {
        let Hand::Drawing(pen) = &mut self.hand else {
            self.cursor = pos;
            return Response::Nothing;
        };
        let reaction = pen.lead_to(pos);
        self.cursor = pen.tip();
        reaction
    }

    pub(super) fn start_drawing(&mut self, state: &Pipes) -> Response<Self> {
        if state.variant == Variant::Route && state.cells[self.cursor] != Cell::Rock {
            self.hand = Hand::Drawing(Box::new(Pen::new(state, self.cursor)));
            self.selected = None;
        }
        Response::Nothing
    }

    pub(super) fn pick_up(&mut self, pos: Pos, state: &Pipes) -> Response<Self> {
        if let Err(reason) = state.movable(pos) {
            return Response::Say(reason.to_string());
        }
        self.hand = Hand::Carrying {
            carried: Carried::FromBoard(pos),
            off_board: None,
        };
        self.selected = None;
        Response::Nothing
    }

    pub(super) fn put_down(&self, carried: Carried) -> Response<Self> {
        match carried {
            Carried::FromTray(pipe) => Response::Play(Move::Lay(self.cursor, pipe)),
            Carried::FromBoard(from) if from == self.cursor => Response::Nothing,
            Carried::FromBoard(from) => Response::Play(Move::Shift(from, self.cursor)),
        }
    }

    /// Turns the pipe that is being carried, if there is one.
    pub(super) fn rotate_carried(&mut self, turn: Turn) -> Response<Self> {
        let Hand::Carrying { carried, .. } = &mut self.hand else {
            return Response::Nothing;
        };
        match carried {
            Carried::FromTray(pipe) => {
                *pipe = pipe.turned(turn);
                Response::Nothing
            }
            Carried::FromBoard(pos) => Response::Play(Move::Rotate(*pos, turn)),
        }
    }
}
