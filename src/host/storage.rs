//! The app's effects and queries that touch files or the database, and what it is told when they fail.

use std::mem;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::background::Background;
use super::connection::Waker;
use crate::app::{Message, OpenLevel, OwnLevels, PageId, Query, Reply};
use crate::games::{Game, Setup};
use crate::play::Entry;
use crate::store::levels::{self, LevelFileError, Recovery, UnsavedWork};
use crate::store::results::{Database, Placing};
use crate::store::{Record, Recorder, Restored, Setting, Store};

/// How long the first frame waits for the player's theme. It is over only if the database is stuck.
const START_PATIENCE: Duration = Duration::from_millis(100);
/// How long an exit waits for a disk that does not answer.
const EXIT_PATIENCE: Duration = Duration::from_secs(10);
/// `finish` waits three times.
pub const LONGEST_EXIT: Duration = EXIT_PATIENCE.saturating_mul(3);
/// How many dates, codes and level files the scores screen lists.
const RECENT_BOARDS: usize = 30;

/// Called on the database's thread, once a result is stored.
pub type ResultListener = Arc<dyn Fn(Setup, &Placing) + Send + Sync>;

/// The default keeps nothing beyond the run, and says nothing of it.
#[derive(Default)]
pub struct Storage {
    pub store: Store,
    background: Background,
    recorder: Option<Recorder>,
    /// `None` in a script, whose runs must be alike.
    recovery: Option<Recovery>,
    /// Whether there is a player, who must never wait for the database.
    is_live: bool,
    expects_folder: bool,
    on_result: Option<ResultListener>,
    /// The failures that the app knows of.
    told: Vec<String>,
    messages: Vec<Message>,
}

impl Storage {
    pub fn for_player(store: Store, recorder: Option<Recorder>) -> Self {
        Self {
            recovery: Some(Recovery::default()),
            is_live: true,
            expects_folder: true,
            ..Self::for_script(store, recorder)
        }
    }

    pub fn for_guest(store: Store) -> Self {
        Self {
            is_live: true,
            ..Self::for_script(store, None)
        }
    }

    pub fn for_script(store: Store, recorder: Option<Recorder>) -> Self {
        Self {
            store,
            recorder,
            ..Self::default()
        }
    }

    pub fn telling(self, listener: ResultListener) -> Self {
        Self {
            on_result: Some(listener),
            ..self
        }
    }

    pub fn set_waker(&mut self, waker: Waker) {
        self.background.set_waker(waker);
    }

    /// Loads the player's settings, with these changes, and their progress.
    pub fn start(&mut self, overrides: Vec<Setting>) {
        self.background.run(&self.store, |database| {
            let mut settings = database.settings();
            for setting in overrides {
                settings.change(setting);
            }
            vec![
                Message::Settings(settings),
                Message::Progress(database.progress()),
            ]
        });
        self.messages = self.background.take_messages(&self.store, START_PATIENCE);
        if self.store.has_folder() {
            self.write_results(Database::catch_up);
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
            Query::OwnLevels => Reply::OwnLevels(self.own_levels()),
            Query::Packs => {
                let folder = self.store.shared_levels.as_deref();
                let mut packs = folder.map_or(Vec::new(), levels::shared_packs);
                packs.retain(|pack| pack.levels().next().is_some());
                Reply::Packs(packs)
            }
            Query::OpenLevel(path, game) => Reply::LevelOpened(self.open_level(&path, game)),
            Query::CopyLevel(game, number) => self.copy_level(game, number),
            Query::ReadLevel(path) => Reply::LevelRead(levels::read(&path)),
            Query::SaveLevel(path, text, replace) => {
                Reply::LevelSaved(levels::save(&path, &text, replace))
            }
            Query::Report => return self.report(asker),
            Query::Tables(game) => {
                return self.read(asker, move |database| {
                    let tables = database.tables(game, 1, RECENT_BOARDS);
                    Reply::Tables(game, tables, database.pairs(game))
                });
            }
            Query::Standings {
                board,
                only_assisted,
            } => {
                return self.read(asker, move |database| {
                    let rows = database.standings(&board, only_assisted);
                    Reply::Standings(board, rows)
                });
            }
            Query::Week(day) => {
                return self.read(asker, move |database| Reply::Week(database.week(day)));
            }
            Query::PastResults(game) => {
                return self.read(asker, move |database| {
                    Reply::PastResults(game, database.past_results(game), database.accuracies(game))
                });
            }
            Query::RecordOf { result, today } => {
                return self.read(asker, move |database| {
                    Reply::Record(database.record_of(result, today).map(Box::new))
                });
            }
        };
        self.messages.push(Message::Reply(asker, reply));
    }

    /// Replies, notices, and any change in what is failing to be saved. A script waits for them.
    pub fn take_messages(&mut self) -> Vec<Message> {
        let patience = if self.is_live {
            Duration::ZERO
        } else {
            Duration::MAX
        };
        let mut messages = mem::take(&mut self.messages);
        messages.extend(self.background.take_messages(&self.store, patience));
        messages.extend(self.store.take_notices().into_iter().map(Message::Notice));
        let mut failures = self.losses();
        failures.extend(self.database_failure());
        if failures != self.told {
            let notice = |failure| format!("You can play, but the arcade is {failure}");
            messages.push(Message::Failures(failures.iter().map(notice).collect()));
            self.told = failures;
        }
        messages
    }

    pub fn tasks_waiting(&self) -> usize {
        self.background.unfinished
    }

    /// Whether a write has failed that may yet succeed.
    pub fn is_behind(&self) -> bool {
        self.background.is_behind
            || (self.store.has_folder() || self.recorder.is_some()) && !self.losses().is_empty()
    }

    pub fn retry(&mut self) {
        self.store.saves.write();
        if let Some(recorder) = &mut self.recorder {
            recorder.write();
        }
        if let Some(recovery) = &mut self.recovery {
            recovery.retry();
        }
        if self.background.is_behind && self.background.is_idle() {
            self.write_results(Database::retry);
        }
    }

    /// Makes a last try and waits for the disk. Returns what the player must still be told.
    pub fn finish(&mut self) -> Vec<String> {
        self.background.take_messages(&self.store, EXIT_PATIENCE);
        self.retry();
        self.background.take_messages(&self.store, EXIT_PATIENCE);
        self.store.wait_for_files(EXIT_PATIENCE);
        if let Some(recorder) = &self.recorder {
            recorder.finish();
        }
        let mut untold = self.store.take_notices();
        untold.extend(self.recovery.take().iter().flat_map(Recovery::finish));
        for loss in self.losses() {
            untold.push(format!(
                "Some of this run is lost, as the arcade was {loss}"
            ));
        }
        if let Some(failure) = self.database_failure() {
            untold.push(format!(
                "The arcade was {failure} Results will be taken from the saved games once it can."
            ));
        }
        untold
    }

    /// What would be lost if the program ended now.
    fn losses(&self) -> Vec<String> {
        let mut losses = Vec::new();
        if self.expects_folder && !self.store.has_folder() {
            losses.push("not saving: there is no home folder. Try --data-dir.".into());
        }
        if let Some(cause) = self.store.saves.failure() {
            losses.push(format!("not saving: {}.", self.store.describe(cause)));
        }
        if let Some(cause) = self.recorder.as_ref().and_then(Recorder::failure) {
            losses.push(format!("not recording: {cause}."));
        }
        if let Some(cause) = self.recovery.as_ref().and_then(Recovery::failure) {
            losses.push(format!("not keeping your unsaved work: {cause}."));
        }
        losses
    }

    /// Where the saves fail too, that is the cause to tell.
    fn database_failure(&self) -> Option<String> {
        if self.store.saves.failure().is_some() {
            return None;
        }
        let cause = self.background.failure.as_ref()?;
        Some(format!("not saving: {}.", self.store.describe(cause)))
    }

    fn report(&mut self, asker: PageId) {
        let Some(record) = self.store.saves.open_record().cloned() else {
            return;
        };
        let on_result = self.on_result.clone();
        self.background.run(&self.store, move |database| {
            let id = record.id.clone();
            let setup = record.setup.clone();
            let placing = database.report(record);
            if let (Some(on_result), Some(placing)) = (on_result, &placing) {
                on_result(setup, placing);
            }
            vec![
                Message::Progress(database.progress()),
                Message::Reply(asker, Reply::Reported(id, placing)),
            ]
        });
    }

    fn read(&mut self, asker: PageId, query: impl FnOnce(&mut Database) -> Reply + Send + 'static) {
        self.background.run(&self.store, move |database| {
            vec![Message::Reply(asker, query(database))]
        });
    }

    pub fn write(&mut self, change: impl FnOnce(&mut Database) + Send + 'static) {
        self.background.run(&self.store, |database| {
            change(database);
            Vec::new()
        });
    }

    /// A write that may add results, so that the app needs the player's progress again.
    fn write_results(&mut self, change: impl FnOnce(&mut Database) + Send + 'static) {
        self.background.run(&self.store, |database| {
            change(database);
            vec![Message::Progress(database.progress())]
        });
    }

    fn resumed(&mut self, restored: Option<Restored>) -> Reply {
        if let (Some(recorder), Some(restored)) = (&mut self.recorder, &restored) {
            recorder.take_up(restored.record.clone());
        }
        Reply::Resumed(restored.map(Box::new))
    }

    fn copy_level(&mut self, game: &'static dyn Game, number: usize) -> Reply {
        let (Some(own), Ok(model)) = (self.own_levels(), Setup::built_in(game, number, None))
        else {
            return Reply::OwnLevels(None);
        };
        let mut level = self.open_level(&own.free_path(&model.origin.board_key()), Some(game));
        if let Ok(level) = &mut level {
            level.start_from(&model);
        }
        Reply::LevelOpened(level)
    }

    fn own_levels(&self) -> Option<OwnLevels> {
        let folder = self.store.own_levels_folder()?;
        let strays = levels::strays(&folder);
        let prefix = format!("{}/", folder.display());
        let within = |stray: &LevelFileError| stray.headline().replacen(&prefix, "", 1);
        Some(OwnLevels {
            packs: levels::own_packs(&folder),
            strays: strays.iter().map(within).collect(),
            folder,
        })
    }
}
