//! What is kept on disk: games, progress, scores and settings. `docs/formats.md` has the formats.
//!
//! No fault here stops a game. Each becomes a notice for the player, and play goes on.

mod document;
pub mod files;
mod journal;
mod player;
mod progress;
mod record;
mod saves;
mod scores;
mod settings;
#[cfg(test)]
mod tests;
mod worker;

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

pub use journal::Journal;
pub use player::Player;
pub use progress::{Outcome, Progress, Statistics};
pub use record::{Record, Restored, Tail};
pub use saves::{HISTORY_CAP, HistoryPage, Saves};
pub use scores::{ScoreTable, Scores};
pub use settings::{Animation, Setting, Settings};

use document::Document;
use worker::Worker;

/// One player's view of a data folder.
pub struct Store {
    /// Holds what all players share.
    root: PathBuf,
    home: PathBuf,
    player: Option<Player>,
    pub saves: Saves,
    worker: Worker,
}

/// The platform's folder for our data, if there is a home to put it in.
pub fn default_folder() -> Option<PathBuf> {
    Some(
        etcetera::base_strategy::choose_native_strategy()
            .ok()?
            .data_dir()
            .join("puzzle-arcade"),
    )
}

impl Store {
    /// A `discreet` store names no path in its notices.
    pub fn new(root: &Path, player: Option<Player>, discreet: bool) -> Self {
        let home = player.as_ref().map_or(root.to_owned(), |player| {
            root.join("players").join(player.name())
        });
        let worker = Worker::new(discreet);
        Self {
            root: root.to_owned(),
            saves: Saves::new(&home, worker.clone()),
            home,
            player,
            worker,
        }
    }

    pub fn own_levels_folder(&self) -> PathBuf {
        self.home.join("levels")
    }

    pub fn settings(&self) -> Settings {
        self.read(&self.home)
    }

    pub fn progress(&self) -> Progress {
        self.read(&self.home)
    }

    pub fn scores(&self) -> Scores {
        self.worker.finish();
        self.read(&self.root)
    }

    pub fn change_setting(&self, setting: Setting) {
        self.update(&self.home, move |settings: &mut Settings| {
            settings.change(setting)
        });
    }

    pub fn record(&self, outcome: Outcome) {
        let (scored, player) = (outcome.clone(), self.player.clone());
        self.update(&self.home, move |progress: &mut Progress| {
            progress.record(&outcome)
        });
        if scored.is_ranked() {
            self.update(&self.root, move |scores: &mut Scores| {
                scores.record(&scored, player.as_ref())
            });
        }
    }

    /// What the player should be told. Nothing is said twice.
    pub fn take_notices(&self) -> Vec<String> {
        self.worker.take_notices()
    }

    /// Waits for the writes that are still under way.
    pub fn finish(&self) {
        self.worker.finish();
    }

    fn read<T: Document>(&self, folder: &Path) -> T {
        let found = document::read(folder);
        found
            .skipped
            .iter()
            .for_each(|(why, path)| self.worker.tell(why, path));
        found.value
    }

    fn update<T: Document>(&self, folder: &Path, change: impl FnOnce(&mut T) + Send + 'static) {
        let folder = folder.to_owned();
        self.worker
            .run(move |worker| match document::update(&folder, change) {
                Ok(skipped) => skipped
                    .iter()
                    .for_each(|(why, path)| worker.tell(why, path)),
                Err(error) => worker.cannot_save(&folder, &error),
            });
    }
}
