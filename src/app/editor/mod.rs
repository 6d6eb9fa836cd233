//! The level editor, one for all games. Each game's `Format` says what there is to edit.

mod commands;
mod draw;
mod form;
mod paths;
mod sheet;
mod tools;

use serde_json::{Value, json};

pub use sheet::Manuscript;

use super::dialog::Dialog;
use super::effect::Pending;
use super::help::Help;
use super::page::{Nav, Page};
use super::table::Table;
use super::{Context, Effect, Reply};
use crate::engine::{Pos, capitalized, cell_names, counted};
use crate::games::{Finding, Setup};
use crate::ui::{Binding, Extent, Gesture, Key, Legend, Look, Pointer, Screen};
use commands::{BINDINGS, Command};
use form::Form;
use sheet::Sheet;

const LEAVING: [Legend; 3] = [
    Legend {
        keys: &[Key::Char('y'), Key::Ctrl('s')],
        label: "y",
        action: "",
        help: "Save and leave",
    },
    Legend {
        keys: &[Key::Char('n')],
        label: "n",
        action: "",
        help: "Discard the changes",
    },
    Legend {
        keys: &[Key::Esc],
        label: "Esc",
        action: "",
        help: "Keep editing",
    },
];

pub struct Editor {
    sheet: Sheet,
    cursor: Pos,
    /// The first cell shown, where the board is larger than its room.
    scroll: Pos,
    brush: String,
    mode: Mode,
    /// Set during a drag: whether it has changed anything yet.
    stroke: Option<bool>,
    remark: Option<String>,
    search: Option<Pending>,
    /// Where to go once unsaved work has been dealt with.
    leaving: Option<Exit>,
}

enum Mode {
    Paint,
    /// Drawing the path with this number.
    Path(usize),
    Form(Form),
}

#[derive(Clone, Copy)]
enum Exit {
    Back,
    Quit,
}

impl Editor {
    pub fn new(manuscript: Manuscript) -> Self {
        let recovered = manuscript.recovered.is_some();
        let sheet = Sheet::new(manuscript);
        Self {
            brush: sheet.format().brushes[1].token.into(),
            remark: recovered
                .then(|| "Unsaved work was recovered. Undo goes back to the file.".into()),
            sheet,
            cursor: Pos::default(),
            scroll: Pos::default(),
            mode: Mode::Paint,
            stroke: None,
            search: None,
            leaving: None,
        }
    }

    fn run(&mut self, command: Command, key: Key, cx: &mut Context) {
        match command {
            Command::Move => {
                self.cursor = key
                    .dir()
                    .and_then(|dir| self.sheet.size().step(self.cursor, dir))
                    .unwrap_or(self.cursor)
            }
            Command::Paint => self.touch(),
            Command::Erase => self.erase(),
            Command::Brush => self.choose_brush(key),
            Command::Pick => {
                self.brush = self.sheet.token(self.cursor).unwrap_or(&self.brush).into()
            }
            Command::Resize => self.resize(key),
            Command::Path => self.start_path(),
            Command::Form => self.mode = Mode::Form(Form::default()),
            Command::Undo if !self.sheet.undo() => self.remark = Some("Nothing to undo.".into()),
            Command::Redo if !self.sheet.redo() => self.remark = Some("Nothing to redo.".into()),
            Command::Undo | Command::Redo => {}
            Command::Play => {
                if let Some(setup) = self.valid_setup() {
                    Table::open_trial(setup, cx);
                }
            }
            Command::Solve => {
                self.search = self
                    .valid_setup()
                    .map(|setup| cx.search(move |cancel| Reply::Solved(setup.solve(cancel))))
            }
            Command::Save => cx.ask(Effect::SaveLevel(
                self.sheet.path.clone(),
                self.sheet.draft.to_string(),
            )),
            Command::Help => cx.push(Help::new("Editor", commands::HELP, self.legends())),
            Command::Leave if self.search.take().is_some() => {}
            Command::Leave => self.ask_to_leave(Exit::Back, cx),
        }
    }

    fn point(&mut self, pointer: &Pointer) {
        let mut brushes = self.sheet.format().brushes.iter();
        let brush = brushes.find(|brush| pointer.control() == Some(&draw::brush_control(brush)));
        match (pointer.gesture, pointer.cell(), brush) {
            (Gesture::Press, Some(cell), _) => {
                (self.cursor, self.stroke) = (cell, Some(false));
                self.touch();
            }
            (Gesture::Press, _, Some(brush)) => self.take_brush(brush),
            (Gesture::Drag | Gesture::Release, Some(cell), _) if self.stroke.is_some() => {
                self.drag_to(cell)
            }
            (Gesture::RightClick, Some(cell), _) => {
                self.cursor = cell;
                self.erase();
            }
            (Gesture::WheelUp, ..) => self.choose_brush(Key::BackTab),
            (Gesture::WheelDown, ..) => self.choose_brush(Key::Tab),
            _ => {}
        }
        if matches!(pointer.gesture, Gesture::Release | Gesture::Cancel) {
            self.stroke = None;
        }
    }

    fn legends(&self) -> Vec<Legend> {
        let offered = BINDINGS.iter().filter(|binding| {
            binding.command != Command::Path || self.sheet.format().paths.is_some()
        });
        offered.map(|binding| binding.legend).collect()
    }

    fn valid_setup(&mut self) -> Option<Setup> {
        self.remark = self
            .sheet
            .checked
            .is_err()
            .then(|| "Mend the level first.".into());
        self.sheet.checked.clone().ok()
    }

    fn ask_to_leave(&mut self, exit: Exit, cx: &mut Context) {
        self.leaving = Some(exit);
        if self.sheet.is_unsaved() {
            cx.push(Dialog::new(
                "confirm",
                "Unsaved changes",
                LEAVING.to_vec(),
                false,
            ));
        } else {
            self.finish_leaving(cx);
        }
    }

    fn finish_leaving(&mut self, cx: &mut Context) {
        match self.leaving.take() {
            Some(Exit::Back) => cx.go(Nav::Back),
            Some(Exit::Quit) => cx.go(Nav::Press(Key::Ctrl('c'))),
            None => {}
        }
    }

    fn take_finding(&mut self, finding: Finding) {
        self.search = None;
        self.remark = Some(match finding {
            Finding::Winnable(line) => {
                self.edit(self.sheet.draft.clone().with_solution(&line));
                format!(
                    "Winnable in {}. The solution is stored.",
                    counted(line.len(), "move")
                )
            }
            Finding::Impossible => "Impossible: no line of play wins.".into(),
            Finding::Unknown => "Unknown: the solver gave up. Win it yourself to prove it.".into(),
            Finding::NoGoal => "No goal: set one in the form.".into(),
        });
    }

    /// Runs an input, and then sees to what follows from any change.
    fn handle(&mut self, input: impl FnOnce(&mut Self)) {
        let (before, had_solution) = (self.sheet.draft.to_string(), self.sheet.has_solution());
        input(self);
        if self.sheet.draft.to_string() != before {
            self.search = None;
        }
        if had_solution && !self.sheet.has_solution() {
            self.remark = Some("The stored solution is removed.".into());
        }
        self.cursor.row = self.cursor.row.min(self.sheet.size().height - 1);
        self.cursor.col = self
            .cursor
            .col
            .min(self.sheet.rows[usize::from(self.cursor.row)].len() as u8 - 1);
    }
}

impl Page for Editor {
    fn name(&self) -> &'static str {
        "editor"
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        self.remark = None;
        self.handle(
            |editor| match (&mut editor.mode, Binding::find(BINDINGS, key)) {
                (Mode::Form(form), Some(Command::Save)) => {
                    form.commit(&mut editor.sheet);
                    if !form.is_typing() {
                        editor.run(Command::Save, key, cx);
                    }
                }
                (Mode::Form(form), command)
                    if form.is_typing()
                        || !matches!(command, Some(Command::Undo | Command::Redo)) =>
                {
                    if !form.key(key, &mut editor.sheet) {
                        editor.mode = Mode::Paint;
                    }
                }
                (Mode::Path(_), Some(Command::Leave | Command::Path)) => editor.mode = Mode::Paint,
                (_, Some(command)) => editor.run(command, key, cx),
                (_, None) => {}
            },
        );
    }

    fn pointer(&mut self, pointer: &Pointer, _: &mut Context) {
        if pointer.gesture == Gesture::Press {
            self.remark = None;
        }
        self.handle(|editor| match &mut editor.mode {
            Mode::Form(form) => form.pointer(pointer, &mut editor.sheet),
            Mode::Paint | Mode::Path(_) => editor.point(pointer),
        });
    }

    fn paste(&mut self, text: &str, _: &mut Context) {
        if let Mode::Form(form) = &mut self.mode {
            form.paste(text);
        }
    }

    fn reply(&mut self, reply: Reply, cx: &mut Context) {
        match reply {
            Reply::Solved(finding) => self.take_finding(finding),
            Reply::LevelSaved(Ok(())) => {
                self.sheet.mark_saved();
                self.remark = Some("Saved.".into());
                self.finish_leaving(cx);
            }
            Reply::LevelSaved(Err(cause)) => {
                (self.remark, self.leaving) = (Some(format!("Not saved: {cause}.")), None)
            }
            Reply::QuitWanted => self.ask_to_leave(Exit::Quit, cx),
            Reply::Chosen(Key::Char('y')) => self.run(Command::Save, Key::Ctrl('s'), cx),
            Reply::Chosen(Key::Char('n')) => {
                self.sheet.mark_saved();
                self.finish_leaving(cx);
            }
            Reply::Chosen(_) => self.leaving = None,
            _ => {}
        }
    }

    fn leave(&mut self, cx: &mut Context) {
        if let Mode::Form(form) = &mut self.mode {
            form.commit(&mut self.sheet);
        }
        let unsaved = self
            .sheet
            .is_unsaved()
            .then(|| self.sheet.draft.to_string());
        cx.ask(Effect::SetRecovery(self.sheet.path.clone(), unsaved));
    }

    fn takes_text(&self) -> bool {
        matches!(&self.mode, Mode::Form(form) if form.is_typing())
    }

    fn has_unsaved_work(&self) -> bool {
        self.sheet.is_unsaved()
    }

    fn smallest(&self, _: &Look) -> Extent {
        draw::SMALLEST
    }

    fn state(&self) -> Option<Value> {
        let fault = self.sheet.checked.as_ref().err();
        Some(json!({
            "game": self.sheet.game.about().name,
            "board": self.sheet.rows,
            "cursor": self.cursor.to_string(),
            "brush": self.brush,
            "valid": fault.is_none(),
            "error": fault.map(|fault| capitalized(&fault.to_string())),
            "marked": cell_names(fault.iter().flat_map(|fault| fault.cells())),
            "solved": self.sheet.solution_length().is_some(),
            "unsaved": self.sheet.is_unsaved(),
        }))
    }

    fn draw(&mut self, screen: &mut Screen, _: &Context) {
        self.draw_all(screen);
    }
}
