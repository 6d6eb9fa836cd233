//! Finding the files of a folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// The files in and under a folder, in the order that people number them: 2 before 10.
pub fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    walk(folder, &mut Vec::new())
}

/// Links are followed, but into no folder that has been `seen`.
fn walk(folder: &Path, seen: &mut Vec<PathBuf>) -> io::Result<Vec<PathBuf>> {
    let real = fs::canonicalize(folder)?;
    if seen.contains(&real) {
        return Ok(Vec::new());
    }
    seen.push(real);
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.retain(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    entries.sort_by_cached_key(|entry| {
        natural_order(entry.file_name().to_string_lossy().to_lowercase())
    });
    let mut files = Vec::new();
    for entry in entries {
        if entry.path().is_dir() {
            files.extend(walk(&entry.path(), seen)?);
        } else {
            files.push(entry.path());
        }
    }
    Ok(files)
}

/// In any letter case.
pub fn has_ending(path: &Path, ending: &str) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.to_lowercase().ends_with(ending)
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
