//! A record on disk that is being appended to.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Record;
use super::files::sync_name;
use super::record::entries_text;

pub struct Journal {
    file: Arc<File>,
    pub path: PathBuf,
    /// False where the file system has no locks.
    pub is_locked: bool,
    /// The bytes that we have read or written.
    length: u64,
    /// How many of the record's entries those hold.
    entries: usize,
    sync_failed: Arc<AtomicBool>,
}

impl Journal {
    /// Leaves no file behind if it fails.
    pub fn create(path: &Path, record: &Record) -> io::Result<Self> {
        let file = File::options().append(true).create_new(true).open(path)?;
        Self::start(file, path, record).inspect_err(|_| {
            let _ = fs::remove_file(path);
        })
    }

    /// Writes a whole record to an empty file.
    pub fn start(file: File, path: &Path, record: &Record) -> io::Result<Self> {
        let mut journal = Self::lock(file, path)?;
        journal.write(&record.to_text())?;
        journal.entries = record.entries.len();
        Ok(journal)
    }

    /// Fails with `WouldBlock` if another running copy is playing this game.
    pub fn open(path: &Path) -> io::Result<Self> {
        Self::lock(File::options().append(true).open(path)?, path)
    }

    /// A journal is moved but never replaced while it is open, so the lock can be on the file itself.
    pub fn lock(file: File, path: &Path) -> io::Result<Self> {
        let is_locked = match file.try_lock() {
            Ok(()) => true,
            Err(TryLockError::WouldBlock) => return Err(ErrorKind::WouldBlock.into()),
            // Saving unguarded is better than not saving.
            Err(TryLockError::Error(_)) => false,
        };
        Ok(Self {
            length: file.metadata()?.len(),
            file: Arc::new(file),
            path: path.to_owned(),
            is_locked,
            entries: 0,
            sync_failed: Arc::default(),
        })
    }

    /// Notes that the file holds this record, and cuts off the `torn` bytes after it.
    pub fn holding(mut self, record: &Record, torn: usize) -> io::Result<Self> {
        self.entries = record.entries.len();
        if torn > 0 && self.is_intact() {
            self.length = self.length.saturating_sub(torn as u64);
            self.file.set_len(self.length)?;
        }
        Ok(self)
    }

    /// Whether the file is still as we left it. If not, appending to it would lose moves.
    pub fn is_intact(&self) -> bool {
        let Ok(metadata) = self.file.metadata() else {
            return false;
        };
        if !metadata.is_file() {
            return true;
        }
        metadata.len() == self.length
            && metadata.nlink() > 0
            && !self.sync_failed.load(Ordering::Relaxed)
    }

    /// Appends the entries that the file lacks.
    pub fn catch_up(&mut self, record: &Record) -> io::Result<()> {
        self.write(&entries_text(&record.entries[self.entries..]))?;
        self.entries = record.entries.len();
        Ok(())
    }

    /// The slow work of writing it through to the disk, for another thread.
    pub fn sync(&self) -> impl FnOnce() + Send + use<> {
        let file = self.file.clone();
        let path = self.path.clone();
        let failed = self.sync_failed.clone();
        move || {
            if file.sync_data().is_err() {
                failed.store(true, Ordering::Relaxed);
            }
            let _ = sync_name(&path);
        }
    }

    /// One write, so that a kill leaves all of it or none.
    fn write(&mut self, text: &str) -> io::Result<()> {
        if let Err(error) = (&*self.file).write_all(text.as_bytes()) {
            // A full disk may have taken a part.
            let _ = self.file.set_len(self.length);
            return Err(error);
        }
        self.length += text.len() as u64;
        Ok(())
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        // A sync that is still under way holds the file open, and must not hold the lock too.
        let _ = self.file.unlock();
    }
}
