//! The editor's keys, and its help.

use crate::ui::{Binding, Key};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Move,
    Paint,
    Erase,
    Brush,
    Pick,
    Resize,
    Path,
    Form,
    Undo,
    Redo,
    Play,
    Solve,
    Measure,
    Take,
    Save,
    Help,
    Leave,
}

const fn chars<const N: usize>(typed: &[u8; N]) -> [Key; N] {
    let mut keys = [Key::Esc; N];
    let mut index = 0;
    while index < N {
        keys[index] = Key::Char(typed[index] as char);
        index += 1;
    }
    keys
}

pub const BINDINGS: &[Binding<Command>] = &[
    Binding::new(Command::Move, Key::ARROWS, "←↑↓→", "", "Move the cursor"),
    Binding::new(
        Command::Paint,
        &[Key::SPACE, Key::Enter],
        "Space",
        "paint",
        "Paint the cell; or click and drag",
    ),
    Binding::new(
        Command::Brush,
        &[Key::Tab, Key::BackTab],
        "Tab",
        "",
        "The next brush; with Shift, the last",
    ),
    Binding::new(
        Command::Brush,
        &chars(b"123456789[]"),
        "1-9 [ ]",
        "",
        "Choose a brush; or click it, or use the wheel",
    ),
    Binding::new(
        Command::Erase,
        &[Key::Delete, Key::Backspace],
        "Del",
        "",
        "Erase the cell; or right-click",
    ),
    Binding::new(
        Command::Pick,
        &chars(b"c"),
        "c",
        "",
        "Copy the cell's token, to paint with",
    ),
    Binding::new(
        Command::Resize,
        &chars(b"<>-+="),
        "< > - +",
        "",
        "Fewer or more columns, fewer or more rows",
    ),
    Binding::new(
        Command::Path,
        &chars(b"r"),
        "r",
        "path",
        "Draw the path of the spawner under the cursor",
    ),
    Binding::new(
        Command::Form,
        &chars(b"f"),
        "f",
        "",
        "The form: name, limit, goals and the rest",
    ),
    Binding::new(
        Command::Play,
        &chars(b"p"),
        "p",
        "",
        "Test-play, and come back; a win stores the solution",
    ),
    Binding::new(
        Command::Solve,
        &chars(b"i"),
        "i",
        "",
        "Ask the solver; a line that it finds is stored",
    ),
    Binding::new(
        Command::Measure,
        &chars(b"m"),
        "m",
        "",
        "Measure: how often three computer players win, and a limit and stars",
    ),
    Binding::new(
        Command::Take,
        &chars(b"t"),
        "t",
        "",
        "Take the limit and stars that were measured",
    ),
    Binding::new(
        Command::Save,
        &[Key::Ctrl('s')],
        "Ctrl-S",
        "save",
        "Save, even a draft that is not valid yet",
    ),
    Binding::new(Command::Undo, &chars(b"u"), "u", "undo", "Undo"),
    Binding::new(Command::Redo, &chars(b"y"), "y", "", "Redo"),
    Binding::new(Command::Help, &chars(b"?"), "?", "help", "Help"),
    Binding::new(
        Command::Leave,
        &[Key::Esc],
        "Esc",
        "back",
        "Leave the editor",
    ),
];

pub const HELP: &[&str] = &[
    "Paint a board, set its goal in the form, then win it or ask the solver. Cells at fault are marked with `!`.",
];
