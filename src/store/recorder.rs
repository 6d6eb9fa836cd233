//! The file of `--record`, which holds the last play in which a move was made.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use super::files::{Replacement, cause};
use super::journal::Journal;
use super::record::{Record, RecordError};
use crate::play::Entry;

pub struct Recorder {
    path: PathBuf,
    /// The file as we last saw it. Only that version is ever replaced.
    seen: Option<Fingerprint>,
    /// The play that belongs in the file.
    recorded: Option<Record>,
    /// Set once the file holds that play.
    journal: Option<Journal>,
    /// The open play, until its first move earns it the file.
    waiting: Option<Record>,
    failure: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Fingerprint {
    inode: u64,
    length: u64,
    modified: (i64, i64),
}

/// `None` if there is nothing to lose: no file, an empty one, or a pipe.
fn fingerprint(path: &Path) -> Option<Fingerprint> {
    let metadata = fs::metadata(path).ok()?;
    if is_stream(path) || !metadata.is_file() || metadata.len() == 0 {
        return None;
    }
    Some(Fingerprint {
        inode: metadata.ino(),
        length: metadata.len(),
        modified: (metadata.mtime(), metadata.mtime_nsec()),
    })
}

/// Such as `/dev/stdout`, to which others write too, even if it leads to a file.
fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"]
        .iter()
        .any(|stream| path.starts_with(stream))
}

fn open(path: &Path) -> io::Result<File> {
    File::options().create(true).append(true).open(path)
}

impl Recorder {
    /// Refuses a file that cannot be written, or that holds anything but a record.
    pub fn new(path: PathBuf) -> Result<Self, RecordError> {
        let seen = fingerprint(&path);
        if seen.is_some() {
            Record::read(&path)?;
        }
        let is_new = fs::symlink_metadata(&path).is_err();
        open(&path)?;
        if is_new {
            // The run may yet be refused for another reason.
            fs::remove_file(&path)?;
        }
        Ok(Self {
            path,
            seen,
            recorded: None,
            journal: None,
            waiting: None,
            failure: None,
        })
    }

    /// Another play has become the open one.
    pub fn take_up(&mut self, record: Record) {
        self.waiting = Some(record);
        let holds_moves = self
            .recorded
            .as_ref()
            .map_or(self.seen.is_some(), Record::has_moves);
        if !holds_moves {
            self.record_waiting();
            self.write();
        }
    }

    pub fn append(&mut self, entries: &[Entry]) {
        if entries.iter().any(Entry::changes_board) {
            self.record_waiting();
        }
        if let Some(record) = self.waiting.as_mut().or(self.recorded.as_mut()) {
            record.entries.extend_from_slice(entries);
        }
        self.write();
    }

    /// Brings the file up to date, if it can be.
    pub fn write(&mut self) {
        let failure = self.try_write().err();
        self.failure = failure.map(|error| format!("{} ({})", cause(&error), self.path.display()));
    }

    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    pub fn finish(&self) {
        if let Some(journal) = &self.journal {
            journal.sync()();
        }
    }

    fn record_waiting(&mut self) {
        if self.waiting.is_some() {
            self.recorded = self.waiting.take();
            self.journal = None;
        }
    }

    fn try_write(&mut self) -> io::Result<()> {
        let Some(record) = &self.recorded else {
            return Ok(());
        };
        let found = fingerprint(&self.path);
        if found.is_some() && found != self.seen {
            return Err(io::Error::other("another program has changed the file"));
        }
        let written = match &mut self.journal {
            Some(journal) if is_stream(&self.path) || journal.is_intact() => {
                journal.catch_up(record)
            }
            _ => {
                self.journal = None;
                let journal = match found {
                    Some(_) => replace(&self.path, record),
                    None => {
                        open(&self.path).and_then(|file| Journal::start(file, &self.path, record))
                    }
                };
                journal.map(|journal| self.journal = Some(journal))
            }
        };
        self.seen = fingerprint(&self.path);
        written
    }
}

/// The old record stays until the new one is whole.
fn replace(path: &Path, record: &Record) -> io::Result<Journal> {
    let _unplayed =
        Journal::open(path).map_err(|_| io::Error::other("the file is in use, or read-only"))?;
    let file = Replacement::write(path, record.to_text().as_bytes())?.commit()?;
    Journal::lock(file, path)?.holding(record, 0)
}
