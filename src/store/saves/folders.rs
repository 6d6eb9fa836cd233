//! The files of saved plays. An unfinished one is a journal in `playing/`; when it is over or
//! replaced, it moves to `history/`.
//!
//! A file is named `GAME-NUMBER-TAG.record`. Within a folder, a higher number is later, whatever
//! the clock and the files' times say.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{HistoryPage, Which};
use crate::games::Slot;
use crate::store::files::{Folder, sync_name};
use crate::store::journal::Journal;
use crate::store::notices::FileNotices;
use crate::store::record::RecordError;
use crate::store::{Record, Restored, Tail, Worker};

pub const PLAYING: &str = "playing";
pub const HISTORY: &str = "history";

pub const HISTORY_CAP: usize = 1000;
/// How many of the history's newest files are searched for a play that comes back.
const RECENT: usize = 40;

#[derive(Clone)]
pub struct SaveFolders {
    playing: Folder,
    history: Folder,
    worker: Worker,
    notices: FileNotices,
}

impl SaveFolders {
    pub fn new(home: &Folder, worker: Worker, notices: FileNotices) -> Self {
        Self {
            playing: home.join(PLAYING),
            history: home.join(HISTORY),
            worker,
            notices,
        }
    }

    /// The unfinished plays that can be read, the latest first.
    pub fn unfinished(&self) -> impl Iterator<Item = (PathBuf, Slot)> {
        newest_first(&self.playing.path)
            .into_iter()
            .filter_map(|path| {
                let slot = self.readable(&path, Record::read_slot(&path))?;
                Some((path, slot))
            })
    }

    pub fn read(&self, path: &Path) -> Option<(Record, Tail)> {
        self.readable(path, Record::read(path))
    }

    /// Takes up an unfinished play. Without a journal, it needs a new file.
    pub fn resume(&self, which: &Which) -> Option<(Restored, Option<Journal>)> {
        let mut matching = self.unfinished().filter(|(_, slot)| which.matches(slot));
        let (path, opened, mut record, tail) = matching.find_map(|(path, _)| {
            // Locked before it is read, or its last owner could add moves in between.
            let opened = Journal::open(&path);
            let (record, tail) = self.read(&path)?;
            which
                .accepts(&record)
                .then_some((path, opened, record, tail))
        })?;
        let (play, whole) = record.restore();
        if !whole {
            record.start_over(&*play);
        }
        let journal = match (opened, tail) {
            // A file holds one format. The old one goes to the history as it is.
            (Ok(_), Tail::Clean | Tail::Torn(_)) if whole && !record.is_of_this_format() => None,
            (Ok(journal), Tail::Clean) if whole => journal.holding(&record, 0).ok(),
            (Ok(journal), Tail::Torn(bytes)) if whole => journal.holding(&record, bytes).ok(),
            (Ok(_), _) => {
                let kept = self.shelve(&path).unwrap_or(path);
                let notice =
                    "The save is damaged, so it opens at its last good move. The file is kept.";
                self.notices.add(notice, &kept);
                None
            }
            (Err(error), _) => {
                if error.kind() == ErrorKind::WouldBlock {
                    let notice = "This game is also open elsewhere, so you are playing a copy. Both are kept.";
                    self.notices.add(notice, &path);
                }
                None
            }
        };
        let restored = if whole {
            Restored { record, play }
        } else {
            record.into()
        };
        Some((restored, journal.map(|journal| self.make_latest(journal))))
    }

    pub fn create(&self, record: &Record) -> io::Result<Journal> {
        self.playing.make()?;
        let path = next_path(&self.playing.path, record.setup.game.about().name);
        let journal = Journal::create(&path, record)?;
        self.sync(&journal);
        Ok(journal)
    }

    pub fn sync(&self, journal: &Journal) {
        self.worker.run(journal.sync());
    }

    /// Moves the other plays of a slot to the history.
    pub fn clear_slot(&self, slot: &Slot, own: &Path) {
        self.remove_unplayed(slot, own);
        for (journal, record, tail) in self.others_in(slot, own) {
            if record.has_moves() || tail != Tail::Clean {
                // One that cannot be moved stays behind the later play.
                let _ = self.shelve(&journal.path);
            }
        }
    }

    /// Deletes the other plays of a slot in which no move was made.
    pub fn remove_unplayed(&self, slot: &Slot, own: &Path) {
        for (journal, record, tail) in self.others_in(slot, own) {
            // Only a lock proves that nobody is about to make its first move.
            if journal.is_locked && !record.has_moves() && tail == Tail::Clean {
                let _ = fs::remove_file(&journal.path);
            }
        }
    }

    /// Leaves out what is being played elsewhere, and what this version cannot read.
    fn others_in(&self, slot: &Slot, own: &Path) -> impl Iterator<Item = (Journal, Record, Tail)> {
        let others = self
            .unfinished()
            .filter(move |(path, found)| found == slot && path != own);
        others.filter_map(|(path, _)| {
            let journal = Journal::open(&path).ok()?;
            let (record, tail) = Record::read(&path).ok()?;
            Some((journal, record, tail))
        })
    }

    /// Moves a file to the history, and returns where it is now.
    pub fn shelve(&self, path: &Path) -> io::Result<PathBuf> {
        let shelved = next_path(&self.history.path, game_of(path));
        self.history.make()?;
        match self.rename(path, &shelved) {
            // Where there are no locks, another running copy may have moved it already.
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            renamed => renamed?,
        }
        let history = self.history.path.clone();
        self.worker.run(move || {
            for oldest in newest_first(&history).into_iter().skip(HISTORY_CAP) {
                if Record::read(&oldest).is_ok() {
                    let _ = fs::remove_file(oldest);
                }
            }
        });
        Ok(shelved)
    }

    /// Brings the history's file of this very record back into play.
    pub fn unshelve(&self, record: &Record) -> Option<Journal> {
        let text = record.to_text();
        let holds_it = |path: &PathBuf| {
            fs::metadata(path).is_ok_and(|metadata| metadata.len() == text.len() as u64)
                && fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
        };
        let shelved = newest_first(&self.history.path)
            .into_iter()
            .take(RECENT)
            .find(holds_it)?;
        let mut journal = Journal::open(&shelved).ok()?.holding(record, 0).ok()?;
        journal.path = next_path(&self.playing.path, game_of(&shelved));
        self.rename(&shelved, &journal.path).ok()?;
        Some(journal)
    }

    pub fn history(&self, first: usize, count: usize) -> HistoryPage {
        let files = newest_first(&self.history.path);
        let read = |path: &PathBuf| match Record::read(path) {
            Ok((record, _)) => Ok(record),
            Err(error) => Err(self.notices.describe(&unreadable(&error), path)),
        };
        HistoryPage {
            total: files.len(),
            first,
            records: files.iter().skip(first).take(count).map(read).collect(),
        }
    }

    fn make_latest(&self, mut journal: Journal) -> Journal {
        if newest_first(&self.playing.path).first() != Some(&journal.path) {
            let latest = next_path(&self.playing.path, game_of(&journal.path));
            if self.rename(&journal.path, &latest).is_ok() {
                journal.path = latest;
            }
        }
        journal
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)?;
        let names = [to.to_owned(), from.to_owned()];
        self.worker.run(move || {
            for name in names {
                let _ = sync_name(&name);
            }
        });
        Ok(())
    }

    fn readable<T>(&self, path: &Path, read: Result<T, RecordError>) -> Option<T> {
        match read {
            Ok(found) => return Some(found),
            // Another running copy has just moved it, or only just made it.
            Err(RecordError::Io(error)) if error.kind() == ErrorKind::NotFound => {}
            Err(RecordError::Empty) => {}
            Err(error) => self.notices.add(&unreadable(&error), path),
        }
        None
    }
}

fn unreadable(error: &RecordError) -> String {
    format!("A saved game cannot be opened: {error}. The file is kept.")
}

/// The game and the number in a file's name.
fn name_parts(path: &Path) -> (&str, u64) {
    let stem = path
        .file_stem()
        .and_then(|stem| stem.to_str())
        .unwrap_or("");
    let mut parts = stem.split('-');
    let game = parts.next().unwrap_or("");
    (
        game,
        parts
            .next()
            .and_then(|number| number.parse().ok())
            .unwrap_or(0),
    )
}

fn game_of(path: &Path) -> &str {
    name_parts(path).0
}

pub fn newest_first(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    files.retain(|path| path.extension().is_some_and(|ending| ending == "record"));
    files.sort_by_cached_key(|path| (name_parts(path).1, path.clone()));
    files.reverse();
    files
}

/// A name that is later than any in the folder, and that no other running copy will choose.
fn next_path(folder: &Path, game: &str) -> PathBuf {
    let highest = newest_first(folder)
        .first()
        .map_or(0, |path| name_parts(path).1);
    let now = SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_micros() as u64;
    let number = now.max(highest.saturating_add(1));
    let tag: u32 = rand::random();
    folder.join(format!("{game}-{number}-{tag:08x}.record"))
}
