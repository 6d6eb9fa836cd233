//! Saved plays. Each stays in memory until all of it is on disk, so a write that fails is only late.

mod folders;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

pub use folders::HISTORY_CAP;
pub(super) use folders::SaveFolders;

use super::files::cause;
use super::journal::Journal;
use super::{Record, Restored};
use crate::games::{Game, Slot};
use crate::play::Entry;

/// Appends survive any end of the program at once, and a power cut after about this long.
const SYNC_INTERVAL: Duration = Duration::from_secs(2);
/// How many restarts in a row can be taken back.
const REMEMBERED: usize = 20;

/// Picks out an unfinished play: the latest of those that match.
#[derive(Clone)]
pub enum Which {
    Latest,
    LatestOf(&'static dyn Game),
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
}

impl Save {
    fn write(&mut self, folders: &SaveFolders) -> io::Result<()> {
        if let Some(journal) = &mut self.journal
            && journal.is_intact()
        {
            return journal.catch_up(&self.record);
        }
        let journal = folders.create(&self.record)?;
        let path = journal.path.clone();
        self.journal = Some(journal);
        if !self.is_over {
            folders.clear_slot(&self.record.setup.slot(), &path);
        }
        Ok(())
    }

    fn put_away(self, folders: &SaveFolders) {
        let Some(journal) = self.journal else { return };
        folders.sync(&journal);
        if self.is_over {
            folders.shelve(&journal.path);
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
                    *found = folders.read(&path).map(|(record, _)| record);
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

    /// Starts to save a play. The one that was in its slot goes to the history.
    pub fn begin(&mut self, record: Record) {
        self.close(false);
        self.take_up(record, None);
    }

    /// Goes back to a play that was replaced earlier in this run.
    pub fn reopen(&mut self, id: &str) -> Option<Restored> {
        let index = self.closed.iter().position(|record| record.id == id)?;
        let record = self.closed.remove(index)?;
        self.close(false);
        let journal = match self.unwritten.iter().position(|save| save.record.id == id) {
            Some(index) => self.unwritten.remove(index).journal,
            None => self
                .folders
                .as_ref()
                .and_then(|folders| folders.unshelve(&record)),
        };
        if let (Some(folders), Some(journal)) = (&self.folders, &journal) {
            folders.clear_slot(&record.setup.slot(), &journal.path);
        }
        self.take_up(record.clone(), journal);
        Some(record.into())
    }

    pub fn append(&mut self, entries: &[Entry]) {
        if let Some(open) = &mut self.open {
            open.record.entries.extend_from_slice(entries);
            self.write();
        }
    }

    pub fn close(&mut self, finished: bool) {
        let Some(mut save) = self.open.take() else {
            return;
        };
        self.closed.truncate(REMEMBERED);
        self.closed.push_front(save.record.clone());
        save.is_over = finished;
        self.unwritten.push(save);
        self.write();
    }

    /// Writes all that is not on disk yet, or as much as it can.
    pub fn write(&mut self) {
        let Some(folders) = &self.folders else {
            self.unwritten.retain(|save| !save.is_over);
            return;
        };
        let mut failure = None;
        for mut save in std::mem::take(&mut self.unwritten) {
            match save.write(folders) {
                Ok(()) => save.put_away(folders),
                Err(error) => {
                    failure = Some(error);
                    self.unwritten.push(save);
                }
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
            .rposition(|save| !save.is_over && which.matches(&save.record.setup.slot()))
    }

    fn take_up(&mut self, record: Record, journal: Option<Journal>) {
        let slot = record.setup.slot();
        for save in &mut self.unwritten {
            save.is_over |= save.record.setup.slot() == slot;
        }
        self.unwritten
            .retain(|save| !save.is_over || save.record.has_moves());
        self.open = Some(Save {
            record,
            journal,
            is_over: false,
        });
        self.write();
    }
}
