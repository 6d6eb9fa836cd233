//! The app's effects and queries that touch files, and what it is told when they fail.

use std::path::Path;

use crate::app::{Message, OpenLevel, OwnLevels, PageId, Query, Reply};
use crate::games::Game;
use crate::play::Entry;
use crate::store::levels::{self, LevelFileError, Recovery, UnsavedWork};
use crate::store::{Record, Recorder, Restored, Store};

/// The default keeps nothing beyond the run, and says nothing of it.
#[derive(Default)]
pub struct Storage {
    pub store: Store,
    recorder: Option<Recorder>,
    /// `None` in a script, whose runs must be alike.
    recovery: Option<Recovery>,
    /// Whether the player expects a data folder.
    needs_folder: bool,
    /// The failures that the player knows of.
    told: Vec<String>,
    messages: Vec<Message>,
}

impl Storage {
    pub fn for_player(store: Store, recorder: Option<Recorder>) -> Self {
        Self {
            recovery: Some(Recovery::default()),
            needs_folder: true,
            ..Self::for_script(store, recorder)
        }
    }

    pub fn for_script(store: Store, recorder: Option<Recorder>) -> Self {
        Self {
            store,
            recorder,
            ..Self::default()
        }
    }

    pub fn begin(&mut self, record: Record) {
        if let Some(recorder) = &mut self.recorder {
            recorder.take_up(record.clone());
        }
        self.store.saves.begin(record);
    }

    pub fn append(&mut self, entries: &[Entry]) {
        self.store.saves.append(entries);
        if let Some(recorder) = &mut self.recorder {
            recorder.append(entries);
        }
    }

    pub fn keep_unsaved(&mut self, level: &Path, work: Option<&UnsavedWork>) {
        if let Some(recovery) = &mut self.recovery {
            recovery.keep(level, work);
        }
    }

    /// A file that does not exist yet is a new level.
    pub fn open_level(
        &mut self,
        path: &Path,
        game: Option<&'static dyn Game>,
    ) -> Result<Box<OpenLevel>, LevelFileError> {
        let text = match levels::read(path) {
            Err(error) if error.is_missing() => None,
            read => Some(read?),
        };
        let unsaved = self
            .recovery
            .as_mut()
            .and_then(|recovery| recovery.take_up(path));
        match OpenLevel::new(path.to_owned(), text.as_deref(), game, unsaved) {
            Ok(level) => Ok(Box::new(level)),
            Err(error) => Err(LevelFileError::invalid(
                path,
                &text.unwrap_or_default(),
                error,
            )),
        }
    }

    pub fn ask(&mut self, asker: PageId, query: Query) {
        let saves = &mut self.store.saves;
        let reply = match query {
            Query::Resume(which) => {
                let restored = saves.resume(&which);
                self.resumed(restored)
            }
            Query::Reopen(id) => {
                let restored = saves.reopen(&id);
                self.resumed(restored)
            }
            Query::Unfinished(wanted) => Reply::Unfinished(saves.unfinished(&wanted)),
            Query::History { first, count } => Reply::History(saves.history(first, count)),
            Query::Scores => Reply::Scores(self.store.scores()),
            Query::OwnLevels => Reply::OwnLevels(self.own_levels()),
            Query::OpenLevel(path, game) => Reply::LevelOpened(self.open_level(&path, game)),
            Query::ReadLevel(path) => Reply::LevelRead(levels::read(&path)),
            Query::SaveLevel(path, text, replace) => {
                Reply::LevelSaved(levels::save(&path, &text, replace))
            }
        };
        self.messages.push(Message::Reply(asker, reply));
    }

    /// Replies, notices, and any change in what is failing to be saved.
    pub fn take_messages(&mut self) -> Vec<Message> {
        let mut messages = std::mem::take(&mut self.messages);
        messages.extend(self.store.take_notices().into_iter().map(Message::Notice));
        let failures = self.failures();
        if failures != self.told {
            for failure in failures
                .iter()
                .filter(|failure| !self.told.contains(failure))
            {
                messages.push(Message::Notice(format!(
                    "You can play, but the arcade is {failure}"
                )));
            }
            messages.push(Message::Unsaved(!failures.is_empty()));
            self.told = failures;
        }
        messages
    }

    /// Whether a write has failed that may yet succeed.
    pub fn is_behind(&self) -> bool {
        self.store.failure().is_some()
            || self
                .recorder
                .iter()
                .any(|recorder| recorder.failure().is_some())
    }

    pub fn retry(&mut self) {
        self.store.retry();
        if let Some(recorder) = &mut self.recorder {
            recorder.write();
        }
    }

    /// Makes a last try and waits for the disk. Returns what the player must still be told.
    pub fn finish(&mut self) -> Vec<String> {
        self.retry();
        self.store.finish();
        if let Some(recorder) = &self.recorder {
            recorder.finish();
        }
        let mut untold = self.store.take_notices();
        for failure in self.failures() {
            untold.push(format!(
                "Some of this run is lost, as the arcade was {failure}"
            ));
        }
        untold.extend(self.recovery.iter().flat_map(Recovery::finish));
        untold
    }

    fn failures(&self) -> Vec<String> {
        let mut failures = Vec::new();
        if self.needs_folder && !self.store.has_folder() {
            failures.push("not saving: there is no home folder. Try --data-dir.".into());
        }
        if let Some(cause) = self.store.failure() {
            failures.push(format!("not saving: {cause}."));
        }
        if let Some(cause) = self.recorder.as_ref().and_then(Recorder::failure) {
            failures.push(format!("not recording: {cause}."));
        }
        failures
    }

    fn resumed(&mut self, restored: Option<Restored>) -> Reply {
        if let (Some(recorder), Some(restored)) = (&mut self.recorder, &restored) {
            recorder.take_up(restored.record.clone());
        }
        Reply::Resumed(restored.map(Box::new))
    }

    fn own_levels(&self) -> Option<OwnLevels> {
        let folder = self.store.own_levels_folder()?;
        let mut files = Vec::new();
        for path in levels::in_folder(&folder).unwrap_or_default() {
            let level = levels::load(&path, None, None);
            files.push((path, level));
        }
        Some(OwnLevels { folder, files })
    }
}
