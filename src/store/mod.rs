//! What is kept on disk: plays, progress, scores and settings. `docs/formats.md` has the formats.
//!
//! No fault here stops a game. Each becomes a notice for the player, and play goes on.

mod document;
pub mod files;
mod journal;
pub mod levels;
mod notices;
mod player;
mod progress;
mod record;
mod recorder;
mod saves;
mod scores;
mod settings;
mod worker;

use std::path::PathBuf;
use std::time::Duration;

use etcetera::BaseStrategy;

pub use player::Player;
pub use progress::{Outcome, Progress, Statistics};
pub use record::{Record, RecordError, Restored, Tail};
pub use recorder::Recorder;
pub use saves::{HISTORY_CAP, HistoryPage, Which};
pub use scores::{ScoreTable, Scores};
pub use settings::{Animation, Characters, Colors, Setting, Settings};

use document::Document;
use files::Folder;
use notices::Notices;
use saves::{SaveFolders, Saves};
use worker::Worker;

/// How long an exit waits for a disk that does not answer.
const PATIENCE: Duration = Duration::from_secs(10);

/// One player's view of a data folder. The default has no folder, and keeps plays in memory.
#[derive(Default)]
pub struct Store {
    /// Holds what all players share.
    root: Option<Folder>,
    home: Option<Folder>,
    player: Option<Player>,
    pub saves: Saves,
    worker: Worker,
    notices: Notices,
}

/// The platform's folder for our data, if there is a home to put it in.
pub fn default_folder() -> Option<Folder> {
    let platform = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some(Folder::private(platform.data_dir().join("puzzle-arcade")))
}

impl Store {
    pub fn new(root: Folder, player: Option<Player>, hides_paths: bool) -> Self {
        let home = match &player {
            Some(player) => root.join("players").join(player.name()),
            None => root.clone(),
        };
        let worker = Worker::default();
        let notices = Notices::new(hides_paths);
        let saves = Saves::new(SaveFolders::new(&home, worker.clone(), notices.clone()));
        Self {
            root: Some(root),
            home: Some(home),
            player,
            saves,
            worker,
            notices,
        }
    }

    pub fn has_folder(&self) -> bool {
        self.root.is_some()
    }

    pub fn own_levels_folder(&self) -> Option<PathBuf> {
        Some(self.home.as_ref()?.path.join("levels"))
    }

    pub fn settings(&self) -> Settings {
        self.read(&self.home)
    }

    pub fn progress(&self) -> Progress {
        self.read(&self.home)
    }

    pub fn scores(&self) -> Scores {
        self.finish();
        self.read(&self.root)
    }

    pub fn change_setting(&self, setting: Setting) {
        self.update(&self.home, move |settings: &mut Settings| {
            settings.change(setting)
        });
    }

    pub fn record(&self, outcome: Outcome) {
        let scored = outcome.clone();
        let player = self.player.clone();
        self.update(&self.home, move |progress: &mut Progress| {
            progress.record(&outcome)
        });
        if scored.is_ranked() {
            self.update(&self.root, move |scores: &mut Scores| {
                scores.record(&scored, player.as_ref())
            });
        }
    }

    /// Why something is not saved, for as long as it is not.
    pub fn failure(&self) -> Option<String> {
        Some(
            self.notices
                .describe(self.saves.failure()?, &self.home.as_ref()?.path),
        )
    }

    /// Tries again to write what could not be.
    pub fn retry(&mut self) {
        self.saves.write();
    }

    pub fn take_notices(&self) -> Vec<String> {
        self.notices.take()
    }

    /// Waits for the writes that are still under way.
    pub fn finish(&self) {
        self.worker.wait(PATIENCE);
    }

    fn read<T: Document>(&self, folder: &Option<Folder>) -> T {
        let Some(folder) = folder else {
            return T::default();
        };
        let found = document::read(&folder.path);
        if let Some((why, path)) = &found.skipped {
            self.notices.add(why, path);
        }
        found.value
    }

    fn update<T: Document>(
        &self,
        folder: &Option<Folder>,
        change: impl FnOnce(&mut T) + Send + 'static,
    ) {
        let Some(folder) = folder.clone() else { return };
        let notices = self.notices.clone();
        self.worker.run(move || {
            match folder
                .make()
                .and_then(|()| document::update(&folder.path, change))
            {
                Ok(None) => {}
                Ok(Some((why, path))) => notices.add(&why, &path),
                Err(error) => notices.add(
                    &format!(
                        "The {} file is not saved: {}.",
                        T::NAME,
                        files::cause(&error)
                    ),
                    &folder.path,
                ),
            }
        });
    }
}
