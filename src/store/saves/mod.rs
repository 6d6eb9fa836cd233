//! Saved plays. Each stays in memory until all of it is on disk, so a write that fails is only late.

mod folders;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::fs;
use std::io;
use std::time::{Duration, Instant};

pub use folders::{HISTORY, HISTORY_CAP, PLAYING};
pub(super) use folders::{SaveFolders, newest_first};

use super::files::cause;
use super::journal::Journal;
use super::{Record, Restored};
use crate::games::{Game, Slot};
use crate::play::Entry;

/// Appends survive any end of the program at once. Against a power cut, they are synced this often
/// during play; after a pause, the system writes the rest out in its own time.
const SYNC_INTERVAL: Duration = Duration::from_secs(2);
/// How many restarts in a row can be taken back.
const REMEMBERED: usize = 20;

/// Picks out an unfinished play: the latest of those that match.
#[derive(Clone)]
pub enum Which {
    Latest,
    LatestOf(&'static dyn Game),
    /// Only a play with a move: any other is as good as a new one.
    In(Slot),
}

impl Which {
    fn matches(&self, slot: &Slot) -> bool {
        match self {
            Self::Latest => true,
            Self::LatestOf(game) => slot.game == game.about().name,
            Self::In(wanted) => slot == wanted,
        }
    }

    fn accepts(&self, record: &Record) -> bool {
        self.matches(&record.setup.slot()) && (record.has_moves() || !matches!(self, Self::In(_)))
    }
}

#[derive(Default)]
pub struct HistoryPage {
    pub total: usize,
    pub first: usize,
    /// Newest first, each a record or why it cannot be read.
    pub records: Vec<Result<Record, String>>,
}

/// With no folders, the default keeps plays for the length of the run.
#[derive(Default)]
pub struct Saves {
    folders: Option<SaveFolders>,
    open: Option<Save>,
    /// How often a play has been made the open one.
    pub openings: u64,
    /// Plays that are closed and not yet all on disk, the oldest first.
    unwritten: Vec<Save>,
    /// Plays closed in this run, the latest first.
    closed: VecDeque<Record>,
    failure: Option<String>,
    synced: Option<Instant>,
}

struct Save {
    record: Record,
    journal: Option<Journal>,
    /// Whether it belongs in the history: it has ended, or another has taken its slot.
    is_over: bool,
    /// Whether it has taken its slot, which it does with its first move.
    has_slot: bool,
}

impl Save {
    fn write(&mut self, folders: &SaveFolders) -> io::Result<()> {
        let slot = self.record.setup.slot();
        let journal = match &mut self.journal {
            Some(journal) if journal.is_intact() => journal,
            _ => {
                self.has_slot = false;
                let journal = self.journal.insert(folders.create(&self.record)?);
                folders.remove_unplayed(&slot, &journal.path);
                journal
            }
        };
        journal.catch_up(&self.record)?;
        if !self.has_slot && !self.is_over && self.record.has_moves() {
            self.has_slot = true;
            folders.clear_slot(&slot, &journal.path);
        }
        Ok(())
    }

    /// Writes the rest of a play that is closed, and moves it to where it belongs.
    fn put_away(&mut self, folders: &SaveFolders) -> io::Result<()> {
        self.write(folders)?;
        let Some(journal) = &self.journal else {
            return Ok(());
        };
        folders.sync(journal);
        match (self.is_over, self.record.has_moves()) {
            (true, true) => folders.shelve(&journal.path).map(drop),
            (true, false) => fs::remove_file(&journal.path),
            (false, _) => Ok(()),
        }
    }
}

impl Saves {
    pub(super) fn new(folders: SaveFolders) -> Self {
        Self {
            folders: Some(folders),
            ..Self::default()
        }
    }

    /// One entry for each that is wanted.
    pub fn unfinished(&self, wanted: &[Which]) -> Vec<Option<Record>> {
        let in_memory = |which| Some(self.unwritten[self.find_unwritten(which)?].record.clone());
        let mut found: Vec<Option<Record>> = wanted.iter().map(in_memory).collect();
        let Some(folders) = &self.folders else {
            return found;
        };
        for (path, slot) in folders.unfinished() {
            for (which, found) in wanted.iter().zip(&mut found) {
                if found.is_none() && which.matches(&slot) {
                    *found = folders
                        .read(&path)
                        .map(|(record, _)| record)
                        .filter(|record| which.accepts(record));
                }
            }
            if found.iter().all(Option::is_some) {
                break;
            }
        }
        found
    }

    /// Makes an unfinished play the open one.
    pub fn resume(&mut self, which: &Which) -> Option<Restored> {
        self.close(false);
        if let Some(index) = self.find_unwritten(which) {
            let Save {
                record, journal, ..
            } = self.unwritten.remove(index);
            self.take_up(record.clone(), journal);
            return Some(record.into());
        }
        let (restored, journal) = self.folders.as_ref()?.resume(which)?;
        self.take_up(restored.record.clone(), journal);
        Some(restored)
    }

    /// Starts to save a play. With its first move, the one that was in its slot goes to the history.
    pub fn begin(&mut self, record: Record) {
        self.close(false);
        self.take_up(record, None);
    }

    /// Goes back to a play that was replaced earlier in this run.
    pub fn reopen(&mut self, id: &str) -> Option<Restored> {
        let index = self.closed.iter().position(|record| record.id == id)?;
        let record = self.closed.remove(index)?;
        self.close(true);
        let journal = match self.unwritten.iter().position(|save| save.record.id == id) {
            Some(index) => self.unwritten.remove(index).journal,
            None => self
                .folders
                .as_ref()
                .and_then(|folders| folders.unshelve(&record)),
        };

        self.take_up(record.clone(), journal);
        Some(record.into())
    }

    pub fn open_record(&self) -> Option<&Record> {
        Some(&self.open.as_ref()?.record)
    }

    pub fn append(&mut self, entries: &[Entry]) {
        if let Some(open) = &mut self.open {
            open.record.entries.extend_from_slice(entries);
            self.write();
        }
    }

    /// A play that `is_over` has ended or been given up, and goes to the history.
    pub fn close(&mut self, is_over: bool) {
        let Some(mut save) = self.open.take() else {
            return;
        };
        self.closed.truncate(REMEMBERED);
        self.closed.push_front(save.record.clone());
        save.is_over = is_over;
        self.unwritten.push(save);
        self.write();
    }

    /// Writes all that is not on disk yet, or as much as it can.
    pub fn write(&mut self) {
        self.displace_unwritten();
        let Some(folders) = &self.folders else {
            self.unwritten.retain(|save| !save.is_over);
            return;
        };
        let mut failure = None;
        for mut save in std::mem::take(&mut self.unwritten) {
            if let Err(error) = save.put_away(folders) {
                failure = Some(error);
                self.unwritten.push(save);
            }
        }
        if let Some(open) = &mut self.open
            && let Err(error) = open.write(folders)
        {
            failure = Some(error);
        }
        self.failure = failure.map(|error| cause(&error));
    }

    /// Why the last write left something out.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// Has the appended moves written through to the disk, if that is due.
    pub fn sync_if_due(&mut self, now: Instant) {
        let synced = *self.synced.get_or_insert(now);
        if now >= synced + SYNC_INTERVAL
            && let Some(folders) = &self.folders
            && let Some(journal) = self.open.as_ref().and_then(|open| open.journal.as_ref())
        {
            self.synced = Some(now);
            folders.sync(journal);
        }
    }

    pub fn history(&self, first: usize, count: usize) -> HistoryPage {
        match &self.folders {
            Some(folders) => folders.history(first, count),
            None => HistoryPage::default(),
        }
    }

    fn find_unwritten(&self, which: &Which) -> Option<usize> {
        self.unwritten
            .iter()
            .rposition(|save| !save.is_over && which.accepts(&save.record))
    }

    fn take_up(&mut self, record: Record, journal: Option<Journal>) {
        self.openings += 1;
        self.open = Some(Save {
            record,
            journal,
            is_over: false,
            has_slot: false,
        });
        self.write();
    }

    /// Does in memory what the open play does to its slot on disk.
    fn displace_unwritten(&mut self) {
        let Some(open) = &self.open else { return };
        let slot = open.record.setup.slot();
        for save in self
            .unwritten
            .iter_mut()
            .filter(|save| save.record.setup.slot() == slot)
        {
            save.is_over |= open.record.has_moves() || !save.record.has_moves();
        }
    }
}
