//! What is kept on disk: saves, results, settings and levels. `docs/formats.md` has the formats.
//!
//! No fault here stops a game. Each becomes a notice for the player, and play goes on.

pub mod files;
pub mod folders;
mod journal;
pub mod levels;
mod notices;
mod player;
mod record;
mod recorder;
pub mod results;
mod saves;
mod settings;
mod worker;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use etcetera::BaseStrategy;

pub use player::Player;
pub use record::{BrokenRecord, Record, RecordError, Restored, Tail};
pub use recorder::Recorder;
pub use results::Progress;
pub use saves::{HISTORY_CAP, HistoryPage, Which};
pub use settings::{Animation, BoardChoice, Characters, Colors, Setting, Settings};

use files::Folder;
use notices::FileNotices;
use results::Database;
use saves::{SaveFolders, Saves};
use worker::Worker;

pub const PLAYERS: &str = "players";
pub const LEVELS: &str = "levels";

/// One player's view of a data folder. The default has no folder, and keeps all in memory.
#[derive(Default)]
pub struct Store {
    pub player: Option<Player>,
    /// The player's own part of the folder.
    home: Option<PathBuf>,
    /// The levels of whoever owns the folder, which a server offers to all.
    pub shared_levels: Option<PathBuf>,
    pub saves: Saves,
    database: Arc<Mutex<Database>>,
    /// Each has a thread of its own, so that no query waits for a save to be synced.
    file_worker: Worker,
    database_worker: Worker,
    notices: FileNotices,
}

/// The platform's folder for our data, if there is a home to put it in.
pub fn default_folder() -> Option<Folder> {
    let platform = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some(Folder::private(platform.data_dir().join("puzzle-arcade")))
}

impl Store {
    pub fn new(root: Folder, player: Option<Player>, hides_paths: bool) -> Self {
        let home = match &player {
            Some(player) => root.join(PLAYERS).join(player.name()),
            None => root.clone(),
        };
        let file_worker = Worker::default();
        let notices = FileNotices::new(hides_paths);
        let name = player.as_ref().map_or("", Player::name);
        let shared_levels = Some(root.path.join(LEVELS));
        let database = Database::new(root, home.path.clone(), name, notices.clone());
        Self {
            player,
            saves: Saves::new(SaveFolders::new(
                &home,
                file_worker.clone(),
                notices.clone(),
            )),
            home: Some(home.path),
            shared_levels,
            database: Arc::new(Mutex::new(database)),
            file_worker,
            database_worker: Worker::default(),
            notices,
        }
    }

    /// It reads the folder's standings and levels, and keeps all of its own in memory.
    pub fn for_guest(root: Folder) -> Self {
        Self {
            shared_levels: Some(root.path.join(LEVELS)),
            database: Arc::new(Mutex::new(Database::for_guest(root))),
            ..Self::default()
        }
    }

    /// Whether anything was ever kept for this player.
    pub fn has_data(&self) -> bool {
        self.home.as_ref().is_some_and(|home| home.exists())
            || self.with_database(Database::knows_player)
    }

    pub fn has_folder(&self) -> bool {
        self.home.is_some()
    }

    pub fn own_levels_folder(&self) -> Option<PathBuf> {
        Some(self.home.as_ref()?.join(LEVELS))
    }

    /// Uses the database here and now, after all that was given to `in_background`.
    pub fn with_database<T>(&self, work: impl FnOnce(&mut Database) -> T) -> T {
        self.wait_for_database(Duration::MAX);
        work(&mut self.database.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Uses the database on its own thread, in the order given.
    pub fn in_background(&self, work: impl FnOnce(&mut Database) + Send + 'static) {
        let database = self.database.clone();
        self.database_worker
            .run(move || work(&mut database.lock().unwrap_or_else(PoisonError::into_inner)));
    }

    pub fn wait_for_database(&self, patience: Duration) {
        self.database_worker.wait(patience);
    }

    /// Waits for the saves to be synced.
    pub fn wait_for_files(&self, patience: Duration) {
        self.file_worker.wait(patience);
    }

    /// With the place of the player's data, unless paths are hidden from them.
    pub fn describe(&self, cause: &str) -> String {
        match &self.home {
            Some(home) => self.notices.describe(cause, home),
            None => cause.into(),
        }
    }

    pub fn take_notices(&self) -> Vec<String> {
        self.notices.take()
    }
}
