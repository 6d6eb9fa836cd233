//! A folder of levels as a pack, with the title and author that its `pack.toml` gives.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::error::Fault;
use super::{LevelFileError, load, read};
use crate::engine::level::{Draft, Manifest};
use crate::engine::printable;
use crate::games::Setup;
use crate::store::folders::{files_under, has_ending};

pub const MANIFEST: &str = "pack.toml";

#[derive(Clone)]
pub struct Pack {
    /// `None` for the levels that lie beside packs.
    pub title: Option<String>,
    pub author: Option<String>,
    pub files: Vec<PackFile>,
}

#[derive(Clone)]
pub struct PackFile {
    pub path: PathBuf,
    /// The error is one line, without the file's folders.
    pub level: Result<Setup, String>,
}

impl Pack {
    /// Without its files. A faulty manifest counts as none here, and as one of the `strays`.
    pub fn of(folder: Option<&Path>) -> Self {
        let Some(folder) = folder else {
            return Self {
                title: None,
                author: None,
                files: Vec::new(),
            };
        };
        let Manifest { title, author } = manifest(&folder.join(MANIFEST)).unwrap_or_default();
        let folder = fs::canonicalize(folder).unwrap_or_default();
        let name = folder
            .file_name()
            .map(|name| printable(&name.to_string_lossy()));
        Self {
            title: title.or(name),
            author,
            files: Vec::new(),
        }
    }

    pub fn name(&self) -> &str {
        self.title.as_deref().unwrap_or("Single levels")
    }

    pub fn add(&mut self, path: PathBuf, level: Result<Setup, LevelFileError>) {
        let level = level.map_err(|error| error.short_headline());
        self.files.push(PackFile { path, level });
    }

    /// Those that can be played.
    pub fn levels(&self) -> impl Iterator<Item = &Setup> {
        self.files
            .iter()
            .filter_map(|file| file.level.as_ref().ok())
    }

    pub fn faults(&self) -> impl Iterator<Item = &String> {
        self.files
            .iter()
            .filter_map(|file| file.level.as_ref().err())
    }
}

/// A player's own levels, in the order of their names: each folder as a pack, and the files between.
pub fn own_packs(folder: &Path) -> Vec<Pack> {
    let files = in_folder(folder).unwrap_or_default();
    let to_pack = |files: &[PathBuf]| {
        let mut pack = Pack::of(pack_folder(&files[0], folder));
        for path in files {
            // Results know these levels by their files' names alone.
            pack.add(path.clone(), load(path, None, None));
        }
        pack
    };
    let runs = files.chunk_by(|a, b| pack_folder(a, folder) == pack_folder(b, folder));
    runs.map(to_pack).collect()
}

/// A host's levels: each folder as a pack, and one pack of all the files beside those.
pub fn shared_packs(folder: &Path) -> Vec<Pack> {
    let files = in_folder(folder).unwrap_or_default();
    let mut packs: Vec<(Option<&Path>, Pack)> = Vec::new();
    for path in &files {
        let home = pack_folder(path, folder);
        let known = packs.iter().position(|(known, _)| *known == home);
        let index = known.unwrap_or(packs.len());
        if known.is_none() {
            packs.push((home, Pack::of(home)));
        }
        packs[index].1.add(path.clone(), load(path, home, None));
    }
    packs.into_iter().map(|(_, pack)| pack).collect()
}

/// The folder directly in `top` that a file is under.
fn pack_folder<'a>(file: &'a Path, top: &Path) -> Option<&'a Path> {
    let mut above = file.ancestors().skip(1);
    above.find(|above| above.parent() == Some(top))
}

/// The level files of a folder that must hold some.
pub fn in_pack(folder: &Path) -> Result<Vec<PathBuf>, LevelFileError> {
    match in_folder(folder) {
        Ok(files) if files.is_empty() => {
            let stray = strays(folder).into_iter().next();
            Err(stray.unwrap_or_else(|| LevelFileError::new(folder, Fault::NoLevels)))
        }
        Ok(files) => Ok(files),
        Err(error) => Err(LevelFileError::new(folder, Fault::Unreadable(error))),
    }
}

/// The level files in and under a folder.
pub fn in_folder(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = files_under(folder)?;
    files.retain(|path| has_ending(path, ".toml") && !is_manifest(path));
    Ok(files)
}

/// What is wrong with the files under a folder that are meant for a pack, and are no levels of it.
pub fn strays(folder: &Path) -> Vec<LevelFileError> {
    let mut strays = Vec::new();
    for path in files_under(folder).unwrap_or_default() {
        if has_ending(&path, ".toml.txt") {
            strays.push(LevelFileError::new(&path, Fault::Misnamed));
        } else if is_manifest(&path) {
            strays.extend(manifest(&path).err());
        }
    }
    strays
}

/// A level may have that name too.
pub fn is_manifest(path: &Path) -> bool {
    let is_level = |text: String| Draft::parse(&text).is_ok_and(|it| it.get("board").is_some());
    path.ends_with(MANIFEST) && path.exists() && !read(path).is_ok_and(is_level)
}

pub fn manifest(path: &Path) -> Result<Manifest, LevelFileError> {
    let text = read(path)?;
    Manifest::parse(&text).map_err(|error| LevelFileError::invalid(path, &text, error))
}
