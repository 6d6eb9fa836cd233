//! Small versioned JSON files that several running copies may change: lock, read again, merge,
//! write aside, rename.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::files::Replacement;

const FORMAT_VERSION: u32 = 1;
/// Files to try before a folder is taken to be unreadable as a whole.
const MOST_STAND_INS: u32 = 9;

pub trait Document: Default + Serialize + DeserializeOwned {
    const NAME: &'static str;
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    format: u32,
    #[serde(flatten)]
    value: &'a T,
}

#[derive(serde::Deserialize)]
struct Version {
    format: u32,
}

/// A file that was left alone, and a sentence on why.
pub type Skipped = (String, PathBuf);

pub struct Found<T> {
    pub value: T,
    pub skipped: Option<Skipped>,
    /// Where it may be written.
    path: Option<PathBuf>,
}

/// Reads `NAME.json`. If that is unreadable or newer it is left alone, and `NAME-2.json` stands in.
pub fn read<T: Document>(folder: &Path) -> Found<T> {
    let mut skipped = None;
    for attempt in 1..=MOST_STAND_INS {
        let path = folder.join(if attempt == 1 {
            format!("{}.json", T::NAME)
        } else {
            format!("{}-{attempt}.json", T::NAME)
        });
        let fault = match fs::read(&path) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Found {
                    value: T::default(),
                    skipped,
                    path: Some(path),
                };
            }
            Err(_) => "cannot be read",
            Ok(bytes) => match (
                serde_json::from_slice(&bytes),
                serde_json::from_slice(&bytes),
            ) {
                (
                    Ok(Version {
                        format: FORMAT_VERSION,
                    }),
                    Ok(value),
                ) => {
                    return Found {
                        value,
                        skipped: None,
                        path: Some(path),
                    };
                }
                (Ok(Version { format }), _) if format > FORMAT_VERSION => "is from a newer version",
                _ => "cannot be read",
            },
        };
        skipped.get_or_insert((
            format!("The {} file {fault}, and is kept as it is.", T::NAME),
            path,
        ));
    }
    Found {
        value: T::default(),
        skipped,
        path: None,
    }
}

pub fn update<T: Document>(
    folder: &Path,
    change: impl FnOnce(&mut T),
) -> io::Result<Option<Skipped>> {
    // The lock is a file of its own, since the rename would defeat a lock on the document.
    let lock = File::options()
        .create(true)
        .append(true)
        .open(folder.join("lock"))?;
    lock.lock()?;
    let mut found = read::<T>(folder);
    change(&mut found.value);
    let mut bytes = serde_json::to_vec(&Versioned {
        format: FORMAT_VERSION,
        value: &found.value,
    })?;
    bytes.push(b'\n');
    Replacement::write(&found.path.ok_or(ErrorKind::InvalidData)?, &bytes)?.commit_durably()?;
    Ok(found.skipped)
}
