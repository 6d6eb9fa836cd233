//! The level editor, one for all games. Each game's `Format` says what there is to edit.

mod commands;
mod draw;
mod form;
mod measuring;
mod open_level;
mod panel;
mod paths;
mod saving;
mod tools;

use std::path::PathBuf;

use serde_json::{Value, json};

pub use open_level::OpenLevel;

use super::effect::Pending;
use super::help::Help;
use super::page::{Answer, Page};
use super::play_page::PlayPage;
use super::{Context, Reply};
use crate::engine::{Pos, capitalized, cell_names, counted};
use crate::games::{Finding, Setup, Tuning};
use crate::ui::{Binding, Extent, Gesture, Key, Legend, Look, Pointer, Screen};
use commands::{BINDINGS, Command};
use form::Form;
use saving::Exit;

const NO_GOAL: &str = "No goal: set one in the form.";

pub struct Editor {
    level: OpenLevel,
    cursor: Pos,
    /// The first cell shown, where the board is larger than its room.
    scroll: Pos,
    brush: String,
    mode: Mode,
    /// Set during a drag: whether it has changed anything yet.
    stroke: Option<bool>,
    remark: Option<String>,
    /// With what the panel says meanwhile.
    search: Option<(Pending, &'static str)>,
    /// What was measured, until the level changes.
    offer: Option<Tuning>,
    /// Where to go once unsaved work has been dealt with.
    leaving: Option<Exit>,
    /// The file of the save that is under way.
    save_to: PathBuf,
}

enum Mode {
    Paint,
    /// Drawing the path with this number.
    Path(usize),
    Form(Form),
}

impl Editor {
    pub fn new(level: OpenLevel) -> Self {
        let mut remark = None;
        if level.is_recovered {
            remark = Some("Unsaved work was recovered. Undo goes back to the file.".into());
        }
        Self {
            brush: level.format().brushes[1].token.into(),
            save_to: level.path.clone(),
            level,
            remark,
            cursor: Pos::default(),
            scroll: Pos::default(),
            mode: Mode::Paint,
            stroke: None,
            search: None,
            offer: None,
            leaving: None,
        }
    }

    fn run(&mut self, command: Command, key: Key, cx: &mut Context) {
        match command {
            Command::Move => {
                if let Some(dir) = key.dir()
                    && let Some(next) = self.level.size().step(self.cursor, dir)
                {
                    self.cursor = next;
                }
            }
            Command::Paint => self.touch(),
            Command::Erase => self.erase(),
            Command::Brush => self.choose_brush(key),
            Command::Pick => {
                self.brush = self.level.token(self.cursor).unwrap_or(&self.brush).into()
            }
            Command::Resize => self.resize(key),
            Command::Path => self.start_path(),
            Command::Form => self.mode = Mode::Form(Form::default()),
            Command::Undo if !self.level.undo() => self.remark = Some("Nothing to undo.".into()),
            Command::Redo if !self.level.redo() => self.remark = Some("Nothing to redo.".into()),
            Command::Undo | Command::Redo => {}
            Command::Play => {
                if let Some(setup) = self.valid_setup() {
                    PlayPage::open_test(setup, cx);
                }
            }
            Command::Solve => {
                if let Some(setup) = self.valid_setup() {
                    let search = cx.search(move |cancel| Reply::Solved(setup.solve(cancel)));
                    self.search = Some((search, "Solving"));
                }
            }
            Command::Measure => self.measure(cx),
            Command::Take => self.take_offer(),
            Command::Save => self.save(cx),
            Command::Help => cx.push(Help::new("Editor", commands::HELP, self.legends())),
            Command::Leave if self.search.take().is_some() => {}
            Command::Leave => self.ask_to_leave(Exit::Back, cx),
        }
    }

    fn point(&mut self, pointer: &Pointer) {
        let mut brushes = self.level.format().brushes.iter();
        let brush = brushes.find(|brush| pointer.control() == Some(&panel::brush_control(brush)));
        match (pointer.gesture, pointer.cell(), brush) {
            (Gesture::Press, Some(cell), _) => {
                self.cursor = cell;
                self.stroke = Some(false);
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
            binding.command != Command::Path || self.level.format().paths.is_some()
        });
        offered.map(|binding| binding.legend).collect()
    }

    fn valid_setup(&mut self) -> Option<Setup> {
        let Ok(setup) = &self.level.checked else {
            self.remark = Some("Mend the level first.".into());
            return None;
        };
        Some(setup.clone())
    }

    fn take_finding(&mut self, finding: Finding) {
        self.search = None;
        self.remark = Some(match finding {
            Finding::Winnable(line) => {
                self.edit(self.level.draft.clone().with_solution(&line));
                format!(
                    "Winnable in {}. The solution is stored.",
                    counted(line.len(), "move")
                )
            }
            Finding::Impossible(reason) => format!("Impossible: {reason}."),
            Finding::Unknown => "Unknown: the solver gave up. Win it yourself to prove it.".into(),
            Finding::NoGoal => NO_GOAL.into(),
        });
    }

    /// Runs an input, and then sees to what follows from any change.
    fn handle(&mut self, cx: &mut Context, input: impl FnOnce(&mut Self, &mut Context)) {
        let before = self.level.draft.to_string();
        let had_solution = self.level.has_solution();
        input(self, cx);
        if self.level.draft.to_string() != before {
            self.search = None;
            self.offer = None;
            self.keep_unsaved(cx);
        }
        if had_solution && !self.level.has_solution() {
            self.remark = Some("The stored solution is removed.".into());
        }
        self.cursor.row = self.cursor.row.min(self.level.size().height - 1);
        let width = self.level.rows[usize::from(self.cursor.row)].len();
        self.cursor.col = self.cursor.col.min(width as u8 - 1);
    }
}

impl Page for Editor {
    fn name(&self) -> &'static str {
        "editor"
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        self.remark = None;
        self.handle(cx, |editor, cx| {
            match (&mut editor.mode, Binding::find(BINDINGS, key)) {
                (Mode::Form(form), Some(Command::Save)) => {
                    form.commit(&mut editor.level);
                    if !form.is_typing() {
                        editor.run(Command::Save, key, cx);
                    }
                }
                (Mode::Form(form), command)
                    if form.is_typing()
                        || !matches!(command, Some(Command::Undo | Command::Redo)) =>
                {
                    if !form.key(key, &mut editor.level) {
                        editor.mode = Mode::Paint;
                    }
                }
                (Mode::Path(_), Some(Command::Leave | Command::Path)) => editor.mode = Mode::Paint,
                (_, Some(command)) => editor.run(command, key, cx),
                (_, None) => {}
            }
        });
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Context) {
        if pointer.gesture == Gesture::Press {
            self.remark = None;
        }
        self.handle(cx, |editor, _| match &mut editor.mode {
            Mode::Form(form) => form.pointer(pointer, &mut editor.level),
            Mode::Paint | Mode::Path(_) => editor.point(pointer),
        });
    }

    fn paste(&mut self, text: &str, _: &mut Context) {
        if let Mode::Form(form) = &mut self.mode {
            form.paste(text);
        }
    }

    fn reply(&mut self, reply: Reply, cx: &mut Context) {
        self.handle(cx, |editor, cx| match reply {
            Reply::Solved(finding) => editor.take_finding(finding),
            Reply::Measured(measurement) => editor.show_measurement(measurement),
            Reply::LevelSaved(outcome) => editor.saved(outcome, cx),
            Reply::LevelRead(text) => editor.reloaded(text),
            _ => {}
        });
    }

    fn answer(&mut self, answer: Answer, cx: &mut Context) {
        self.handle(cx, |editor, cx| match answer {
            Answer::Won(line) => editor.take_finding(Finding::Winnable(line)),
            Answer::Chosen(key) => editor.chosen(key, cx),
            Answer::Typed(name) => editor.save_as(&name, cx),
            Answer::QuitWanted => editor.ask_to_leave(Exit::Quit, cx),
        });
    }

    fn leave(&mut self, cx: &mut Context) {
        if let Mode::Form(form) = &mut self.mode {
            form.commit(&mut self.level);
        }
        self.keep_unsaved(cx);
    }

    fn takes_text(&self) -> bool {
        matches!(&self.mode, Mode::Form(form) if form.is_typing())
    }

    fn has_unsaved_work(&self) -> bool {
        self.level.is_unsaved()
    }

    fn smallest(&self, _: &Look) -> Extent {
        draw::SMALLEST
    }

    fn state(&self) -> Option<Value> {
        let fault = self.level.checked.as_ref().err();
        Some(json!({
            "game": self.level.game.about().name,
            "board": self.level.rows,
            "cursor": self.cursor.to_string(),
            "brush": self.brush,
            "valid": fault.is_none(),
            "error": fault.map(|fault| capitalized(&fault.to_string())),
            "marked": cell_names(fault.iter().flat_map(|fault| fault.cells())),
            "solved": self.level.solution_length().is_some(),
            "unsaved": self.level.is_unsaved(),
        }))
    }

    fn draw(&mut self, screen: &mut Screen, _: &Context) {
        self.draw_all(screen);
    }
}
