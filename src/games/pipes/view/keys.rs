//! The keys, and what each does.

use super::View;
use super::hand::{Carried, Hand};
use crate::engine::Dir;
use crate::games::pipes::rules::{Cell, Form, Move, Pipes, Turn};
use crate::play::Response;
use crate::ui::{Binding, Key};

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
    NextClick,
    Shift,
}

pub const ROTATE: Key = Key::Char('r');
pub const TURN_BACK: Key = Key::Char('e');
pub const NEXT_CLICK: Key = Key::Char('t');
/// By `Dir`.
pub const SHIFT_KEYS: &[Key] = &[
    Key::Char('-'),
    Key::Char('='),
    Key::Char('['),
    Key::Char(']'),
];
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
    &[TURN_BACK],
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
    Binding::new(
        Command::NextClick,
        &[NEXT_CLICK],
        "t",
        "",
        "Have a click turn, pin or turn back",
    ),
    Binding::new(
        Command::Shift,
        SHIFT_KEYS,
        "[ ] - =",
        "",
        "Shift the view: left, right, up, down",
    ),
];

/// Only a board that wraps can be shifted.
pub const FLAT_NETWORK_BINDINGS: &[Binding<Command>] =
    NETWORK_BINDINGS.split_at(NETWORK_BINDINGS.len() - 1).0;

impl View {
    pub(super) fn run_command(
        &mut self,
        command: Command,
        key: Key,
        state: &Pipes,
    ) -> Response<Self> {
        self.follow = true;
        if let Some(dir) = key.dir() {
            return self.step(dir, state);
        }
        let target = self.selection().unwrap_or(self.cursor);
        match (command, std::mem::take(&mut self.hand)) {
            (Command::Draw | Command::Grab, Hand::Drawing(pen)) => {
                pen.lift().map_or(Response::Nothing, Response::Play)
            }
            (Command::Draw | Command::Grab, Hand::Carrying { carried, .. }) => {
                self.put_down(carried)
            }
            (Command::Grab, _) if state.cells[target] != Cell::Start => self.pick_up(target, state),
            (Command::Draw | Command::Grab, _) => self.start_drawing(state),
            (Command::Rotate(turn), hand @ Hand::Carrying { .. }) => {
                self.hand = hand;
                self.rotate_carried(turn)
            }
            (Command::Rotate(turn), _) => Response::Play(Move::Rotate(target, turn)),
            (
                Command::Remove,
                Hand::Carrying {
                    carried: Carried::FromTray(_),
                    ..
                },
            )
            | (Command::Step, _) => Response::Nothing,
            (Command::Remove, _) => Response::Play(Move::Remove(target)),
            (Command::Lay, _) => match FORM_KEYS.iter().position(|&form_key| form_key == key) {
                Some(index) => Response::Play(Move::Lay(self.cursor, Form::ALL[index].openings())),
                None => Response::Nothing,
            },
            (Command::Flow, _) => Response::Play(Move::Flow),
            (Command::Pin, _) => Response::Play(Move::Pin(target)),
            (Command::NextClick, _) => {
                self.click = self.click.next();
                Response::Nothing
            }
            (Command::Shift, _) => {
                let dir = Dir::ALL
                    .into_iter()
                    .find(|&dir| SHIFT_KEYS[dir as usize] == key);
                self.shift = dir
                    .and_then(|dir| state.neighbor(self.shift, dir))
                    .unwrap_or(self.shift);
                Response::Nothing
            }
        }
    }

    fn step(&mut self, dir: Dir, state: &Pipes) -> Response<Self> {
        self.selected = None;
        match state.neighbor(self.cursor, dir) {
            Some(next) => self.move_to(next),
            None => Response::Nothing,
        }
    }
}
