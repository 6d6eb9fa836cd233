//! Level files: finding, reading and saving them.

mod packs;
mod recovery;
#[cfg(test)]
mod tests;

use std::fmt;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rustix::fs::{Access, access};

pub use packs::{Pack, packs_in};
pub use recovery::{Recovery, UnsavedWork};

use super::files::{Replacement, cause, decoded, read_at_most};
use crate::engine::level::LevelError;
use crate::engine::{checksum, printable};
use crate::games::{Origin, Setup};

const MAX_BYTES: usize = 1 << 20;

/// Shown, it is a whole report.
#[derive(Debug)]
pub struct LevelFileError {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug)]
enum Fault {
    Unreadable(io::Error),
    Invalid { text: String, error: LevelError },
    NoLevels,
}

impl LevelFileError {
    pub fn invalid(path: &Path, text: &str, error: LevelError) -> Self {
        Self::new(
            path,
            Fault::Invalid {
                text: text.into(),
                error,
            },
        )
    }

    fn new(path: &Path, fault: Fault) -> Self {
        Self {
            path: path.into(),
            fault,
        }
    }

    pub fn is_missing(&self) -> bool {
        matches!(&self.fault, Fault::Unreadable(error)
            if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory))
    }

    /// The place and the cause, in one line.
    pub fn headline(&self) -> String {
        self.headline_for(&self.path.to_string_lossy())
    }

    /// The same, with another name for the file.
    pub fn headline_for(&self, name: &str) -> String {
        match &self.fault {
            Fault::Unreadable(error) => format!("{}: {}", printable(name), cause(error)),
            Fault::Invalid { text, error } => error.headline(name, text),
            Fault::NoLevels => {
                format!("{}: there is no .toml file in this folder", printable(name))
            }
        }
    }
}

impl fmt::Display for LevelFileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.fault {
            Fault::Invalid { text, error } => {
                f.write_str(&error.report(&self.path.to_string_lossy(), text))
            }
            _ => f.write_str(&self.headline()),
        }
    }
}

impl std::error::Error for LevelFileError {}

/// A file's text, with a plain `\n` at the end of every line.
pub fn read(path: &Path) -> Result<String, LevelFileError> {
    let bytes = File::open(path)
        .and_then(|file| read_at_most(decoded(file), MAX_BYTES))
        .map_err(|error| LevelFileError::new(path, Fault::Unreadable(error)))?;
    if bytes.len() > MAX_BYTES {
        let error = LevelError::new("the file is larger than 1 MiB");
        return Err(LevelFileError::invalid(path, "", error));
    }
    match str::from_utf8(&bytes) {
        Ok(text) => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
        Err(error) => {
            let at = error.valid_up_to();
            let error = LevelError::new(format!("byte 0x{:02x} is not UTF-8", bytes[at]));
            let error = error.at(at..at + 1).fix("save the file as UTF-8");
            Err(LevelFileError::invalid(
                path,
                &String::from_utf8_lossy(&bytes),
                error,
            ))
        }
    }
}

/// Loads a level file, which is part of the pack in `folder` if one is given.
pub fn load(
    path: &Path,
    folder: Option<&Path>,
    seed: Option<u32>,
) -> Result<Setup, LevelFileError> {
    let text = read(path)?;
    let mut id = path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    if let Some(Ok(folder)) = folder.map(fs::canonicalize)
        && let Some(pack) = folder.file_name()
    {
        id = format!("{}/{id}", pack.to_string_lossy());
    }
    Setup::new(Origin::File { id }, text.clone(), seed)
        .map_err(|error| LevelFileError::invalid(path, &text, error))
}

/// The level files of a folder that must hold some.
pub fn in_pack(folder: &Path) -> Result<Vec<PathBuf>, LevelFileError> {
    match in_folder(folder) {
        Ok(files) if files.is_empty() => Err(LevelFileError::new(folder, Fault::NoLevels)),
        Ok(files) => Ok(files),
        Err(error) => Err(LevelFileError::new(folder, Fault::Unreadable(error))),
    }
}

/// The `.toml` files in and under a folder, in the order that people number them: 2 before 10.
pub fn in_folder(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.retain(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    entries.sort_by_cached_key(|entry| {
        natural_order(entry.file_name().to_string_lossy().to_lowercase())
    });
    let mut files = Vec::new();
    for entry in entries {
        let path = entry.path();
        if entry.file_type()?.is_dir() {
            files.extend(in_folder(&path)?);
        } else if path
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
        {
            files.push(path);
        }
    }
    Ok(files)
}

/// What comes before a name's first number, that number, and the whole name.
fn natural_order(name: String) -> (String, Option<u64>, String) {
    let before: String = name.chars().take_while(|c| !c.is_ascii_digit()).collect();
    let digits: String = name[before.len()..]
        .chars()
        .take_while(char::is_ascii_digit)
        .collect();
    (before, digits.parse().ok(), name)
}

/// Tells one text of a file from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version(u32);

impl Version {
    pub fn of(text: &str) -> Self {
        Self(checksum(text))
    }
}

/// What a save may write over.
#[derive(Clone, Copy)]
pub enum Replace {
    /// This version of the file, or with `None` no file at all.
    Only(Option<Version>),
    /// The player has agreed.
    Anything,
}

#[derive(Debug, PartialEq, Eq)]
pub enum SaveError {
    /// The file is not the version that may be replaced.
    Changed,
    ReadOnly,
    Failed(String),
}

pub fn save(path: &Path, text: &str, replace: Replace) -> Result<(), SaveError> {
    if let Replace::Only(expected) = replace
        && let Ok(metadata) = fs::metadata(path)
    {
        let is_expected = read(path).is_ok_and(|found| Some(Version::of(&found)) == expected);
        if !is_expected {
            return Err(SaveError::Changed);
        }
        if metadata.permissions().readonly() || access(path, Access::WRITE_OK).is_err() {
            return Err(SaveError::ReadOnly);
        }
    }
    match Replacement::write(path, text.as_bytes()).and_then(Replacement::commit_durably) {
        Ok(_) => Ok(()),
        Err(error) => Err(SaveError::Failed(cause(&error))),
    }
}
