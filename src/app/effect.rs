//! What the app asks of its host, and what comes back.

use std::path::PathBuf;

use super::Manuscript;
use crate::engine::Cancel;
use crate::games::{Finding, Game, Setup};
use crate::play::Entry;
use crate::store::{HistoryPage, Outcome, Record, Restored, Scores, Setting};
use crate::ui::Key;

pub enum Effect {
    Quit,
    Suspend,
    Repaint,
    Search(Search),

    /// Starts to save a game. It stays the open one until `Close`.
    Begin(Record),
    Append(Vec<Entry>),
    Close {
        finished: bool,
    },
    /// Opens a game's unfinished play.
    Resume(&'static dyn Game),
    /// Opens a game that was closed earlier in this run, by its id.
    Reopen(String),
    Report(Outcome),
    Change(Setting),

    ListUnfinished {
        most: usize,
    },
    ListHistory {
        first: usize,
        count: usize,
    },
    ListScores,
    ListOwnLevels,

    /// Opens a level file for the editor. The game is needed if the file is new.
    OpenLevel(PathBuf, Option<&'static dyn Game>),
    SaveLevel(PathBuf, String),
    /// Keeps unsaved work on a level for next time, or with `None` drops what was kept.
    SetRecovery(PathBuf, Option<String>),
}

pub enum Reply {
    Hint(Option<String>),
    Resumed(&'static dyn Game, Option<Box<Restored>>),
    Reopened(Box<Record>),
    Unfinished(Vec<Record>),
    History(HistoryPage),
    Scores(Scores),
    /// The folder, and each file in it as a level or as what is wrong with it.
    OwnLevels(PathBuf, Vec<(PathBuf, Result<Setup, String>)>),
    LevelOpened(Box<Manuscript>),
    LevelSaved(Result<(), String>),
    /// The key of what was picked in a dialog.
    Chosen(Key),
    QuitWanted,
    Solved(Finding),
}

/// Work for another thread. Its reply is dropped if it was cancelled meanwhile.
pub struct Search {
    pub cancel: Cancel,
    pub work: Box<dyn FnOnce(&Cancel) -> Reply + Send>,
}

/// A search that is under way. Dropping this cancels it.
pub struct Pending(pub(super) Cancel);

impl Drop for Pending {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
