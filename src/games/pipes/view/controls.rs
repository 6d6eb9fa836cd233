//! The keys, and what the player has in hand.

use super::View;
use super::pen::Pen;
use crate::engine::{Dir, Illegal, Pos};
use crate::games::pipes::rules::{Cell, Form, Move, Openings, Pipes, Turn, Variant};
use crate::play::Reaction;
use crate::ui::{Binding, Key};

#[derive(Default)]
pub enum Hand {
    #[default]
    Free,
    /// The button is down on a cell, and has not left it: a click, so far.
    Pressing(Pos),
    /// A pipe is held over the cursor, or else `adrift` at a screen cell off the board.
    Carrying {
        load: Load,
        adrift: Option<(i32, i32)>,
    },
    Drawing(Box<Pen>),
}

/// A carried pipe. It stays in the tray or on the board until it is put down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Load {
    Tray(Openings),
    Board(Pos),
}

impl Load {
    pub fn pipe(self, state: &Pipes) -> Openings {
        match self {
            Self::Tray(pipe) => pipe,
            Self::Board(pos) => state.cells[pos].openings(),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Command {
    Step,
    Lay,
    Grab,
    Draw,
    Rotate(Turn),
    Remove,
    Flow,
    Pin,
}

pub const ROTATE: Key = Key::Char('r');
pub const FLOW: Key = Key::Char('f');
pub const PIN: Key = Key::Char('x');
const FORM_KEYS: &[Key] = &[
    Key::Char('1'),
    Key::Char('2'),
    Key::Char('3'),
    Key::Char('4'),
];

const STEP: Binding<Command> =
    Binding::new(Command::Step, Key::ARROWS, "←↑↓→", "", "Move the cursor");
const BACK: Binding<Command> = Binding::new(
    Command::Rotate(Turn::Back),
    &[Key::Char('e')],
    "e",
    "",
    "Rotate the pipe back",
);

pub const ROUTE_BINDINGS: &[Binding<Command>] = &[
    STEP,
    Binding::new(
        Command::Draw,
        &[Key::Enter],
        "Enter",
        "draw",
        "Start or stop drawing with the arrows",
    ),
    Binding::new(Command::Flow, &[FLOW], "f", "flow", "Let the water run"),
    Binding::new(
        Command::Lay,
        FORM_KEYS,
        "1-4",
        "lay",
        "Lay a straight, curve, tee or cross",
    ),
    Binding::new(
        Command::Rotate(Turn::Clockwise),
        &[ROTATE],
        "r",
        "rotate",
        "Rotate the pipe clockwise",
    ),
    BACK,
    Binding::new(
        Command::Grab,
        &[Key::SPACE],
        "Space",
        "",
        "Pick a pipe up, or put it down",
    ),
    Binding::new(
        Command::Remove,
        &[Key::Delete, Key::Backspace],
        "Del",
        "",
        "Return the pipe to the tray",
    ),
];

pub const NETWORK_BINDINGS: &[Binding<Command>] = &[
    Binding::new(
        Command::Step,
        Key::ARROWS,
        "←↑↓→",
        "move",
        "Move the cursor",
    ),
    Binding::new(
        Command::Rotate(Turn::Clockwise),
        &[Key::SPACE, ROTATE],
        "Space",
        "rotate",
        "Rotate the pipe clockwise; r too",
    ),
    BACK,
    Binding::new(
        Command::Pin,
        &[PIN],
        "x",
        "pin",
        "Pin a pipe that you are sure of, or unpin it",
    ),
];

pub fn refusal(reason: Illegal) -> Reaction<View> {
    Reaction::Say(reason.to_string())
}

impl View {
    pub(super) fn obey(&mut self, command: Command, key: Key, state: &Pipes) -> Reaction<Self> {
        self.follow = true;
        if let Some(dir) = key.dir() {
            return self.step(dir, state);
        }
        let target = self.selection().unwrap_or(self.cursor);
        match (command, std::mem::take(&mut self.hand)) {
            (Command::Draw | Command::Grab, Hand::Drawing(pen)) => {
                pen.lift().map_or(Reaction::Nothing, Reaction::Play)
            }
            (Command::Draw | Command::Grab, Hand::Carrying { load, .. }) => self.put_down(load),
            (Command::Grab, _) if state.cells[target] != Cell::Start => self.pick_up(target, state),
            (Command::Draw | Command::Grab, _) => self.start_drawing(state),
            (Command::Rotate(turn), Hand::Carrying { load, adrift }) => {
                self.rotate_load(load, adrift, turn)
            }
            (Command::Rotate(turn), _) => Reaction::Play(Move::Rotate(target, turn)),
            (
                Command::Remove,
                Hand::Carrying {
                    load: Load::Tray(_),
                    ..
                },
            )
            | (Command::Step, _) => Reaction::Nothing,
            (Command::Remove, _) => Reaction::Play(Move::Remove(target)),
            (Command::Lay, _) => {
                let form = FORM_KEYS
                    .iter()
                    .zip(Form::ALL)
                    .find(|(form_key, _)| **form_key == key);
                form.map_or(Reaction::Nothing, |(_, form)| {
                    Reaction::Play(Move::Lay(self.cursor, form.openings()))
                })
            }
            (Command::Flow, _) => Reaction::Play(Move::Flow),
            (Command::Pin, _) => Reaction::Play(Move::Pin(target)),
        }
    }

    /// The pipe that is selected, or that has been picked up from the board.
    pub(super) fn selection(&self) -> Option<Pos> {
        match self.hand {
            Hand::Carrying {
                load: Load::Board(pos),
                ..
            } => Some(pos),
            _ => self.selected,
        }
    }

    fn step(&mut self, dir: Dir, state: &Pipes) -> Reaction<Self> {
        self.selected = None;
        state
            .cells
            .size()
            .step(self.cursor, dir)
            .map_or(Reaction::Nothing, |next| self.move_to(next))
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
            (self.hand, self.selected) =
                (Hand::Drawing(Box::new(Pen::new(state, self.cursor))), None);
        }
        Reaction::Nothing
    }

    pub(super) fn pick_up(&mut self, pos: Pos, state: &Pipes) -> Reaction<Self> {
        state.movable(pos).map_or_else(refusal, |_| {
            (self.hand, self.selected) = (
                Hand::Carrying {
                    load: Load::Board(pos),
                    adrift: None,
                },
                None,
            );
            Reaction::Nothing
        })
    }

    pub(super) fn put_down(&self, load: Load) -> Reaction<Self> {
        match load {
            Load::Tray(pipe) => Reaction::Play(Move::Lay(self.cursor, pipe)),
            Load::Board(from) if from == self.cursor => Reaction::Nothing,
            Load::Board(from) => Reaction::Play(Move::Shift(from, self.cursor)),
        }
    }

    pub(super) fn rotate_load(
        &mut self,
        load: Load,
        adrift: Option<(i32, i32)>,
        turn: Turn,
    ) -> Reaction<Self> {
        let (load, reaction) = match load {
            Load::Tray(pipe) => (Load::Tray(pipe.turned(turn)), Reaction::Nothing),
            Load::Board(pos) => (load, Reaction::Play(Move::Rotate(pos, turn))),
        };
        self.hand = Hand::Carrying { load, adrift };
        reaction
    }
}
