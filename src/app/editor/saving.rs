//! Saving a level and leaving the editor, and the questions on the way.

use super::{Editor, Mode};
use crate::app::dialog::Dialog;
use crate::app::page::Nav;
use crate::app::prompt::Prompt;
use crate::app::{Context, Effect, Query};
use crate::engine::printable;
use crate::store::levels::{LevelFileError, Replace, SaveError};
use crate::ui::{Key, Legend};

const SAVE: Legend = Legend::choice(&[Key::Char('y'), Key::Ctrl('s')], "y", "Save and leave");
const DISCARD: Legend = Legend::choice(&[Key::Char('n')], "n", "Discard the changes");
const RENAME: Legend = Legend::choice(&[Key::Char('e')], "e", "Save under another name");
const RELOAD: Legend = Legend::choice(&[Key::Char('r')], "r", "Reload the file");
const OVERWRITE: Legend = Legend::choice(&[Key::Char('o')], "o", "Overwrite it");
const KEEP_EDITING: Legend = Legend::choice(&[Key::Esc], "Esc", "Keep editing");

#[derive(Clone, Copy)]
pub enum Exit {
    Back,
    Quit,
}

impl Editor {
    pub(super) fn save(&mut self, cx: &mut Context) {
        self.save_to = self.level.path.clone();
        self.write(Replace::Only(self.level.version), cx);
    }

    pub(super) fn save_as(&mut self, name: &str, cx: &mut Context) {
        self.save_to = self.level.path.with_file_name(name);
        if self.save_to.extension().is_none() {
            self.save_to.set_extension("toml");
        }
        let is_same_file = self.save_to == self.level.path;
        let expected = if is_same_file {
            self.level.version
        } else {
            None
        };
        self.write(Replace::Only(expected), cx);
    }

    fn write(&self, replace: Replace, cx: &mut Context) {
        let text = self.level.draft.to_string();
        cx.ask(Query::SaveLevel(self.save_to.clone(), text, replace));
    }

    pub(super) fn saved(&mut self, outcome: Result<(), SaveError>, cx: &mut Context) {
        let dialog = |title, choices: &[Legend]| Dialog::new("confirm", title, choices.to_vec());
        let question = match outcome {
            Ok(()) => {
                cx.tell_host(Effect::KeepUnsaved(self.level.path.clone(), None));
                self.level.mark_saved(self.save_to.clone());
                self.remark = Some("Saved.".into());
                self.finish_leaving(cx);
                return;
            }
            Err(SaveError::Failed(cause)) => {
                self.remark = Some(format!("Not saved: {cause}."));
                self.leaving = None;
                return;
            }
            Err(SaveError::Changed) if self.save_to == self.level.path => dialog(
                "The file has changed",
                &[RENAME, RELOAD, OVERWRITE, KEEP_EDITING],
            )
            .asking(if self.level.is_recovered {
                "The recovered work may be older than this file."
            } else {
                "Another program has changed this file since you opened it."
            }),
            Err(SaveError::Changed) => {
                dialog("The name is taken", &[RENAME, OVERWRITE, KEEP_EDITING])
                    .asking("There is already a file of that name.")
            }
            Err(SaveError::ReadOnly) => {
                dialog("The file is read-only", &[RENAME, OVERWRITE, KEEP_EDITING])
                    .asking("It is marked as not to be changed.")
            }
        };
        cx.push(question);
    }

    pub(super) fn reloaded(&mut self, text: Result<String, LevelFileError>) {
        let outcome = match text {
            Ok(text) => self.level.reload(&text).map_err(|error| error.to_string()),
            Err(error) => Err(error.headline()),
        };
        self.mode = Mode::Paint;
        self.remark = Some(match outcome {
            Ok(()) => "Reloaded. Undo brings your version back.".into(),
            Err(cause) => format!("Not reloaded: {}.", printable(&cause)),
        });
    }

    pub(super) fn chosen(&mut self, key: Key, cx: &mut Context) {
        let is = |choice: Legend| choice.keys[0] == key;
        if is(SAVE) {
            self.save(cx);
        } else if is(DISCARD) {
            self.level.give_up();
            self.finish_leaving(cx);
        } else if is(OVERWRITE) {
            self.write(Replace::Anything, cx);
        } else if is(RENAME) {
            let stem = self
                .save_to
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy();
            let advice = "The file goes beside the one that you opened.";
            cx.push(Prompt::new("Save as", advice, &format!("{stem}-2.toml")));
        } else {
            self.leaving = None;
            if is(RELOAD) {
                cx.ask(Query::ReadLevel(self.level.path.clone()));
            }
        }
    }

    pub(super) fn ask_to_leave(&mut self, exit: Exit, cx: &mut Context) {
        self.leaving = Some(exit);
        if self.level.is_unsaved() {
            cx.push(Dialog::new(
                "confirm",
                "Unsaved changes",
                vec![SAVE, DISCARD, KEEP_EDITING],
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

    /// Has the work kept where it outlives the program.
    pub(super) fn keep_unsaved(&self, cx: &mut Context) {
        cx.tell_host(Effect::KeepUnsaved(
            self.level.path.clone(),
            self.level.unsaved_work(),
        ));
    }
}
