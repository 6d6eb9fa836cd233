//! Level files: finding, reading and saving them.

mod error;
mod packs;
mod recovery;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use rustix::fs::{Access, access};

pub use error::LevelFileError;
pub use packs::{
    MANIFEST, Pack, PackFile, in_folder, in_pack, is_manifest, manifest, own_packs, shared_packs,
    strays,
};
pub use recovery::{Recovery, UnsavedWork};

use super::files::{Replacement, cause, decoded, read_at_most};
use crate::engine::checksum;
use crate::engine::level::LevelError;
use crate::games::{self, Origin, Setup};
use error::Fault;

/// What messages call standard input.
pub const STDIN: &str = "<stdin>";
const MAX_BYTES: usize = 1 << 20;

/// A file's text, with a plain `\n` at the end of every line.
pub fn read(path: &Path) -> Result<String, LevelFileError> {
    let fault = |error| match games::importer_of(&path.to_string_lossy()) {
        Some(importer) => Fault::Foreign(importer.kind),
        None => Fault::Unreadable(error),
    };
    let file = File::open(path).map_err(|error| LevelFileError::new(path, fault(error)))?;
    read_from(file, path)
}

/// The same for a path from the command line, where `-` is standard input. Gives its name too.
pub fn read_input(path: &Path) -> Result<(&Path, String), LevelFileError> {
    if path != Path::new("-") {
        return Ok((path, read(path)?));
    }
    let name = Path::new(STDIN);
    Ok((name, read_from(io::stdin(), name)?))
}

fn read_from(source: impl Read, path: &Path) -> Result<String, LevelFileError> {
    let bytes = read_at_most(decoded(source), MAX_BYTES)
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
    if is_manifest(path) {
        let fault = Fault::Other("what a pack says of itself; give its folder");
        return Err(LevelFileError::new(path, fault));
    }
    let misnamed = path.with_added_extension("txt");
    if !path.exists() && misnamed.exists() {
        return Err(LevelFileError::new(&misnamed, Fault::Misnamed));
    }
    let (path, text) = read_input(path)?;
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
