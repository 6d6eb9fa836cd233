//! What the player has in hand, and what keys and mouse alike do with it.

use super::View;
use super::pen::Pen;
use crate::engine::Pos;
use crate::games::pipes::rules::{Cell, Move, Openings, Pipes, Turn, Variant};
use crate::play::Reaction;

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
    pub(super) fn move_to(&mut self, pos: Pos) -> Reaction<Self> {
        let Hand::Drawing(pen) = &mut self.hand else {
            self.cursor = pos;
            return Reaction::Nothing;
        };
        let reaction = pen.lead_to(pos);
        self.cursor = pen.tip();
        reaction
    }

    pub(super) fn start_drawing(&mut self, state: &Pipes) -> Reaction<Self> {
        if state.variant == Variant::Route && state.cells[self.cursor] != Cell::Rock {
            self.hand = Hand::Drawing(Box::new(Pen::new(state, self.cursor)));
            self.selected = None;
        }
        Reaction::Nothing
    }

    pub(super) fn pick_up(&mut self, pos: Pos, state: &Pipes) -> Reaction<Self> {
        if let Err(reason) = state.movable(pos) {
            return Reaction::Say(reason.to_string());
        }
        self.hand = Hand::Carrying {
            carried: Carried::FromBoard(pos),
            off_board: None,
        };
        self.selected = None;
        Reaction::Nothing
    }

    pub(super) fn put_down(&self, carried: Carried) -> Reaction<Self> {
        match carried {
            Carried::FromTray(pipe) => Reaction::Play(Move::Lay(self.cursor, pipe)),
            Carried::FromBoard(from) if from == self.cursor => Reaction::Nothing,
            Carried::FromBoard(from) => Reaction::Play(Move::Shift(from, self.cursor)),
        }
    }

    /// Turns the pipe that is being carried, if there is one.
    pub(super) fn rotate_carried(&mut self, turn: Turn) -> Reaction<Self> {
        let Hand::Carrying { carried, .. } = &mut self.hand else {
            return Reaction::Nothing;
        };
        match carried {
            Carried::FromTray(pipe) => {
                *pipe = pipe.turned(turn);
                Reaction::Nothing
            }
            Carried::FromBoard(pos) => Reaction::Play(Move::Rotate(*pos, turn)),
        }
    }
}
