//! The editor's unsaved work, kept in a file beside the level as it is made.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::{Version, read};
use crate::engine::level::Draft;
use crate::store::files::{Replacement, cause, sync_name};

/// Starts the first line of work on a file that exists. The number is the format's version.
const HEADING: &str = "# Unsaved work (format 1) on the version of this level with the checksum ";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnsavedWork {
    pub text: String,
    /// The version of the level that it grew from, so that a later one is not saved over.
    pub version: Option<Version>,
}

impl UnsavedWork {
    fn parse(text: &str) -> Self {
        let headed = || {
            let (checksum, rest) = text.strip_prefix(HEADING)?.split_once('\n')?;
            let version = Version(u32::from_str_radix(checksum, 16).ok()?);
            Some(Self {
                text: rest.into(),
                version: Some(version),
            })
        };
        headed().unwrap_or_else(|| Self {
            text: text.into(),
            version: None,
        })
    }

    fn to_text(&self) -> String {
        match self.version {
            Some(Version(checksum)) => format!("{HEADING}{checksum:08x}\n{}", self.text),
            None => self.text.clone(),
        }
    }
}

/// The recovery files of one run, by the path of their level.
#[derive(Default)]
pub struct Recovery {
    kept: BTreeMap<PathBuf, Kept>,
}

#[derive(Default)]
struct Kept {
    /// The work as it stands.
    text: String,
    file: Option<OwnFile>,
    /// Why the file lacks that text.
    failure: Option<String>,
}

struct OwnFile {
    path: PathBuf,
    text: String,
    /// Its lock tells another editor that this work is not abandoned.
    handle: File,
}

impl OwnFile {
    /// `None` if it is another editor's, or holds what the editor cannot open.
    fn take(path: PathBuf) -> Option<Self> {
        let handle = File::open(&path).ok()?;
        if matches!(handle.try_lock(), Err(TryLockError::WouldBlock)) {
            return None;
        }
        let text = read(&path).ok()?;
        Draft::parse(&text).ok()?;
        Some(Self { path, text, handle })
    }

    fn write(path: PathBuf, text: &str) -> io::Result<Self> {
        let handle = Replacement::write(&path, text.as_bytes())?.commit()?;
        let _ = handle.try_lock();
        Ok(Self {
            path,
            text: text.into(),
            handle,
        })
    }

    fn is_unchanged(&self) -> bool {
        read(&self.path).is_ok_and(|found| found == self.text)
    }
}

/// Where work on a level may be. Each editor that is open on it takes the first that is free.
fn places_beside(level: &Path) -> impl Iterator<Item = PathBuf> {
    let endings = std::iter::once("recovery".into())
        .chain((2..=9).map(|number| format!("recovery-{number}")));
    endings.map(|ending: String| level.with_added_extension(ending))
}

impl Kept {
    fn write(&mut self, level: &Path) {
        self.file.take_if(|file| !file.is_unchanged());
        let stem = level.file_stem().unwrap_or_default().to_string_lossy();
        let elsewhere =
            std::env::temp_dir().join(format!("puzzle-arcade-{}-{stem}.toml", std::process::id()));
        let places: Vec<PathBuf> = match &self.file {
            Some(file) => vec![file.path.clone()],
            None => {
                let is_free = |place: &PathBuf| fs::symlink_metadata(place).is_err();
                places_beside(level)
                    .filter(is_free)
                    .take(1)
                    .chain([elsewhere])
                    .filter(is_free)
                    .collect()
            }
        };
        self.failure = Some("there is no free name".into());
        for place in places {
            match OwnFile::write(place, &self.text) {
                Ok(file) => {
                    self.file = Some(file);
                    self.failure = None;
                    return;
                }
                Err(error) => self.failure = Some(cause(&error)),
            }
        }
    }
}

impl Recovery {
    /// What an earlier run left of this level.
    pub fn take_up(&mut self, level: &Path) -> Option<UnsavedWork> {
        let earlier = self.kept.remove(level).and_then(|kept| kept.file);
        let file = earlier.or_else(|| places_beside(level).find_map(OwnFile::take))?;
        let work = UnsavedWork::parse(&file.text);
        self.kept.insert(
            level.into(),
            Kept {
                text: file.text.clone(),
                file: Some(file),
                failure: None,
            },
        );
        Some(work)
    }

    /// Keeps the work, or with `None` drops what was kept.
    pub fn keep(&mut self, level: &Path, work: Option<&UnsavedWork>) {
        let mut kept = self.kept.remove(level).unwrap_or_default();
        if let Some(work) = work {
            kept.text = work.to_text();
            kept.write(level);
            self.kept.insert(level.into(), kept);
        } else if let Some(file) = kept.file
            && file.is_unchanged()
        {
            let _ = fs::remove_file(&file.path);
        }
    }

    pub fn failure(&self) -> Option<&str> {
        self.kept.values().find_map(|kept| kept.failure.as_deref())
    }

    pub fn retry(&mut self) {
        for (level, kept) in self
            .kept
            .iter_mut()
            .filter(|(_, kept)| kept.failure.is_some())
        {
            kept.write(level);
        }
    }

    /// Syncs the work that is still unsaved, and says where it is.
    pub fn finish(&self) -> Vec<String> {
        let message = |kept: &Kept| match (&kept.file, &kept.failure) {
            (Some(file), None) => {
                let _ = file.handle.sync_all().and_then(|()| sync_name(&file.path));
                format!("Unsaved work is kept in {}", file.path.display())
            }
            _ => format!(
                "Unsaved work could not be kept in a file, so here it is:\n{}",
                kept.text
            ),
        };
        self.kept.values().map(message).collect()
    }
}
