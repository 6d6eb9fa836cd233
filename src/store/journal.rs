//! A record on disk that is being appended to.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Record;
use super::record::entries_text;
use crate::play::Entry;

pub struct Journal {
    pub(super) file: Arc<File>,
    pub path: PathBuf,
}

impl Journal {
    /// Writes a record to `path`, in place of whatever is there.
    pub fn overwrite(path: &Path, record: &Record) -> io::Result<Self> {
        Self {
            file: Arc::new(File::create(path)?),
            path: path.to_owned(),
        }
        .starting_with(record)
    }

    pub(super) fn create(path: &Path, record: &Record) -> io::Result<Self> {
        Self::locked(
            File::options().append(true).create_new(true).open(path)?,
            path,
        )?
        .starting_with(record)
    }

    /// Fails with `WouldBlock` if another running copy is playing this game.
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        Self::locked(File::options().append(true).open(path)?, path)
    }

    /// One write, so that a kill leaves all of it or none.
    pub fn append(&self, entries: &[Entry]) -> io::Result<()> {
        (&*self.file).write_all(entries_text(entries).as_bytes())
    }

    pub(super) fn drop_tail(&self, bytes: usize) -> io::Result<()> {
        self.file
            .set_len(self.file.metadata()?.len().saturating_sub(bytes as u64))
    }

    fn starting_with(self, record: &Record) -> io::Result<Self> {
        (&*self.file).write_all(record.to_text().as_bytes())?;
        Ok(self)
    }

    /// A journal is moved but never replaced, so the lock can be on the file itself.
    fn locked(file: File, path: &Path) -> io::Result<Self> {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(ErrorKind::WouldBlock.into()),
            // Where the file system has no locks, saving unguarded is better than not saving.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self {
                file: Arc::new(file),
                path: path.to_owned(),
            }),
        }
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        // A sync that is still under way holds the file open, and must not hold the lock too.
        let _ = self.file.unlock();
    }
}
