//! What the app asks of its host, and what comes back.

use std::path::PathBuf;

use super::{HubRequest, OpenLevel, PageId};
use crate::engine::{Cancel, Day};
use crate::games::{Finding, Game, Measurement, Setup};
use crate::play::{Advice, Entry, Note, Reviewer};
use crate::store::levels::{LevelFileError, Pack, Replace, SaveError, UnsavedWork};
use crate::store::results::{
    Accuracy, Board, Pair, PastResult, Placing, ScoreTable, Standing, WeekStanding, Withheld,
};
use crate::store::{HistoryPage, Record, Restored, Setting, Which};

pub enum Effect {
    Quit,
    Suspend,
    Repaint,
    Bell,
    /// The reply goes to this page.
    Ask(PageId, Query),
    Search(Search),
    Hub(HubRequest),

    /// Starts to save a play. It stays the open one until `Close`.
    Begin(Record),
    Append(Vec<Entry>),
    /// A play that is over has ended or been given up.
    Close {
        is_over: bool,
    },
    /// The player is watching a record that may be somebody else's.
    Study(Box<Record>, Day),
    /// The player is being shown better moves for the play with this id.
    Review(Box<Setup>, String, Day),
    Rate(Accuracy),
    Change(Setting),
    /// Keeps the editor's work on a level for next time, or with `None` drops what was kept.
    KeepUnsaved(PathBuf, Option<UnsavedWork>),
}

pub enum Query {
    /// Makes an unfinished play the open one.
    Resume(Which),
    /// The same for a play that was closed earlier in this run, by its id.
    Reopen(String),
    Unfinished(Vec<Which>),
    History {
        first: usize,
        count: usize,
    },
    /// Stores how the open play stands.
    Report,
    Tables(&'static dyn Game),
    Standings {
        board: Board,
        only_assisted: bool,
    },
    Week(Day),
    PastResults(&'static dyn Game),
    RecordOf {
        result: i64,
        today: Day,
    },
    OwnLevels,
    /// The levels that a server's host offers.
    Packs,
    /// The game is needed if the file is new.
    OpenLevel(PathBuf, Option<&'static dyn Game>),
    /// Opens a new file among the player's own levels, filled with this built-in one.
    CopyLevel(&'static dyn Game, usize),
    ReadLevel(PathBuf),
    SaveLevel(PathBuf, String, Replace),
}

pub enum Reply {
    Resumed(Option<Box<Restored>>),
    /// One for each that was asked for.
    Unfinished(Vec<Option<Record>>),
    History(HistoryPage),
    /// The play's id, and its placing unless that could not be stored yet.
    Reported(String, Option<Placing>),
    Tables(&'static dyn Game, Vec<ScoreTable>, Vec<Pair>),
    Standings(Board, Vec<Standing>),
    Week(Vec<WeekStanding>),
    PastResults(&'static dyn Game, Vec<PastResult>, Vec<Accuracy>),
    Record(Result<Box<Record>, Withheld>),
    /// `None` if there is no data folder.
    OwnLevels(Option<OwnLevels>),
    Packs(Vec<Pack>),
    LevelOpened(Result<Box<OpenLevel>, LevelFileError>),
    LevelRead(Result<String, LevelFileError>),
    LevelSaved(Result<(), SaveError>),

    Hint(Advice),
    /// The next notes, and what works out the rest.
    Reviewed(Vec<Note>, Box<dyn Reviewer>),
    Solved(Finding),
    /// `None` for a level with no goal.
    Measured(Option<Measurement>),
}

#[derive(Default)]
pub struct OwnLevels {
    pub folder: PathBuf,
    pub packs: Vec<Pack>,
    /// A line on each file that is left out.
    pub strays: Vec<String>,
}

impl OwnLevels {
    /// For a new level: `stem-1.toml`, or the first number after that which is free.
    pub fn free_path(&self, stem: &str) -> PathBuf {
        let files = || self.packs.iter().flat_map(|pack| &pack.files);
        let mut paths = (1..).map(|number| self.folder.join(format!("{stem}-{number}.toml")));
        let free = paths.find(|path| files().all(|file| file.path != *path));
        free.unwrap_or_default()
    }
}

/// Work for another thread. Its reply is dropped if it was cancelled meanwhile.
pub struct Search {
    pub asker: PageId,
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
