//! The editor's unsaved work, kept in a file beside the level as it is made.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::{Version, read};
use crate::engine::level::Draft;
use crate::store::files::{Replacement, sync_name};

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

struct Kept {
    text: String,
    /// Where the text is; `None` if it could not be written anywhere.
    file: Option<PathBuf>,
}

impl Kept {
    /// The file, unless something else has written it since.
    fn own_file(&self) -> Option<&Path> {
        let file = self.file.as_deref()?;
        let is_ours = read(file).is_ok_and(|found| found == self.text);
        if is_ours { Some(file) } else { None }
    }
}

impl Recovery {
    /// What an earlier run left of this level.
    pub fn take_up(&mut self, level: &Path) -> Option<UnsavedWork> {
        let file = level.with_added_extension("recovery");
        let text = read(&file).ok()?;
        // What the editor cannot open is not ours to replace.
        Draft::parse(&text).ok()?;
        let work = UnsavedWork::parse(&text);
        self.kept.insert(
            level.into(),
            Kept {
                text,
                file: Some(file),
            },
        );
        Some(work)
    }

    /// Keeps the work, or with `None` drops what was kept.
    pub fn keep(&mut self, level: &Path, work: Option<&UnsavedWork>) {
        let earlier = self.kept.remove(level);
        let own_file = earlier.as_ref().and_then(Kept::own_file);
        let Some(work) = work else {
            if let Some(file) = own_file {
                let _ = fs::remove_file(file);
            }
            return;
        };
        let text = work.to_text();
        let process = std::process::id();
        let stem = level.file_stem().unwrap_or_default().to_string_lossy();
        let new_places = [
            level.with_added_extension("recovery"),
            level.with_added_extension(format!("recovery-{process}")),
            std::env::temp_dir().join(format!("puzzle-arcade-{process}-{stem}.toml")),
        ];
        let free_places = new_places
            .into_iter()
            .filter(|place| fs::symlink_metadata(place).is_err());
        let file = own_file
            .map(Path::to_owned)
            .into_iter()
            .chain(free_places)
            .find(|place| {
                Replacement::write(place, text.as_bytes())
                    .and_then(Replacement::commit)
                    .is_ok()
            });
        self.kept.insert(level.into(), Kept { text, file });
    }

    /// Syncs the work that is still unsaved, and says where it is.
    pub fn finish(&self) -> Vec<String> {
        let mut messages = Vec::new();
        for Kept { text, file } in self.kept.values() {
            let Some(file) = file else {
                messages.push(format!(
                    "Unsaved work could not be kept in a file, so here it is:\n{text}"
                ));
                continue;
            };
            let _ = File::open(file)
                .and_then(|file| file.sync_all())
                .and_then(|()| sync_name(file));
            messages.push(format!("Unsaved work is kept in {}", file.display()));
        }
        messages
    }
}
