//! Reading and writing whole files with care, and finding levels among them.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::engine::level::{self, MAX_BYTES};
use crate::games::{Origin, Setup};

/// An I/O error in words, without its number.
pub fn cause(error: &io::Error) -> String {
    error
        .to_string()
        .split(" (os error")
        .next()
        .unwrap_or_default()
        .to_lowercase()
}

/// Reads up to one byte more than `limit`, so that an endless file is refused quickly.
pub fn read_at_most(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::with_capacity(limit.min(file.metadata()?.len() as usize) + 1);
    file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Replaces a file in one step: a crash leaves either the old one or the new one.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link stays a link, and the file keeps its permissions.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut aside = tempfile::Builder::new()
        .prefix(".writing-")
        .make_in(folder, |path| File::create_new(path))?;
    aside.write_all(bytes)?;
    if let Ok(existing) = fs::metadata(&path) {
        aside.as_file().set_permissions(existing.permissions())?;
    }
    aside.as_file().sync_all()?;
    aside.persist(&path).map(drop).map_err(|error| error.error)
}

/// A level file's text. The error is a whole message.
pub fn read_level_text(path: &Path) -> Result<String, String> {
    let name = path.display().to_string();
    let bytes =
        read_at_most(path, MAX_BYTES).map_err(|error| format!("{name}: {}", cause(&error)))?;
    level::decode(&bytes).map_err(|error| error.report(&name, &String::from_utf8_lossy(&bytes)))
}

/// Loads a level file, which is part of the pack in `folder` if one is given.
pub fn load_level(path: &Path, folder: Option<&Path>, seed: Option<u32>) -> Result<Setup, String> {
    let text = read_level_text(path)?;
    let pack = folder.and_then(|folder| {
        Some(
            fs::canonicalize(folder)
                .ok()?
                .file_name()?
                .to_string_lossy()
                .into_owned(),
        )
    });
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let id = pack.map_or(stem.to_string(), |pack| format!("{pack}/{stem}"));
    Setup::new(Origin::File { id }, text.clone(), seed)
        .map_err(|error| error.report(&path.display().to_string(), &text))
}

/// The `.toml` files in and under a folder, in the order that people number them: 2 before 10.
pub fn level_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_cached_key(|entry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let number = |c: char| c.is_ascii_digit();
        let (before, rest) = name.split_at(name.find(number).unwrap_or(name.len()));
        (
            before.to_owned(),
            rest.split(|c| !number(c))
                .next()
                .and_then(|digits| digits.parse::<u64>().ok()),
            name.clone(),
        )
    });
    let mut files = Vec::new();
    for entry in entries
        .iter()
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
    {
        let path = entry.path();
        if entry.file_type()?.is_dir() {
            files.extend(level_files(&path)?);
        } else if path
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
        {
            files.push(path);
        }
    }
    Ok(files)
}

/// The level files of a folder that must hold some. The error is a whole message.
pub fn levels_in(folder: &Path) -> Result<Vec<PathBuf>, String> {
    match level_files(folder) {
        Ok(files) if files.is_empty() => Err(format!(
            "{}: there is no .toml file in this folder",
            folder.display()
        )),
        found => found.map_err(|error| format!("{}: {}", folder.display(), cause(&error))),
    }
}
