//! The files beside a script: its snapshots and its pictures.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use ratatui::buffer::Buffer;

use super::{Stop, picture, snapshot};
use crate::store::files::{cause, decoded, replace};

/// More than the snapshot of the largest screen.
const LARGEST_SNAPSHOT: u64 = 32 << 20;

/// The snapshots that a run with `--update` has met, in any of its scripts. A second use of one
/// compares, or the update would hide a clash.
pub type Updates = Arc<Mutex<BTreeSet<PathBuf>>>;

/// The default is the working folder.
#[derive(Default)]
pub struct Files {
    pub(super) folder: PathBuf,
    /// Set where a snapshot that differs is rewritten.
    updates: Option<Updates>,
    pub updated: Vec<PathBuf>,
}

impl Files {
    pub fn beside(script: &Path, updates: Option<Updates>) -> Self {
        Self {
            folder: script.parent().unwrap_or(Path::new("")).into(),
            updates,
            updated: Vec::new(),
        }
    }

    pub(super) fn screenshot(&self, name: &Path, screen: &Buffer) -> Result<(), Stop> {
        write(&self.folder.join(name), &picture::svg(screen))
    }

    pub(super) fn snapshot(&mut self, name: &Path, screen: &Buffer) -> Result<(), Stop> {
        let path = self.folder.join(name);
        let name = path.display();
        // Held to the end, so that no other script compares with a file about to be written.
        let mut met = self
            .updates
            .as_ref()
            .and_then(|updates| updates.lock().ok());
        let may_update = met.as_mut().is_some_and(|met| meet(met, &path));
        let found = snapshot::of(screen);
        let failure = match read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                format!("there is no snapshot {name}; `test --update` writes it")
            }
            Err(error) => return Err(file_error(&path, &error)),
            Ok(expected) => {
                check_kind(&path, &expected)?;
                match snapshot::difference(&expected, &found) {
                    Some(difference) => format!("the screen differs from {name}: {difference}"),
                    None => return Ok(()),
                }
            }
        };
        if !may_update {
            return Err(Stop::Failed(failure));
        }
        write(&path, &found)?;
        if let Some(met) = &mut met {
            meet(met, &path);
        }
        self.updated.push(path);
        Ok(())
    }
}

/// False if it was met before, by any spelling of its path. A file that is missing is not noted.
fn meet(met: &mut BTreeSet<PathBuf>, path: &Path) -> bool {
    fs::canonicalize(path).map_or(true, |real| met.insert(real))
}

/// Keeps an update from writing over a level or a script that was named by mistake.
fn check_kind(path: &Path, text: &str) -> Result<(), Stop> {
    let is_named_so = path.extension().is_some_and(|ending| ending == "snap");
    let fault = if snapshot::is_newer(text) {
        "was made by a newer version of puzzle-arcade"
    } else if snapshot::is_one(text) || text.trim().is_empty() || is_named_so {
        return Ok(());
    } else {
        "is not a snapshot, so it is left as it is; name another file"
    };
    Err(Stop::Malformed(format!("{} {fault}", path.display())))
}

fn read(path: &Path) -> io::Result<String> {
    io::read_to_string(decoded(File::open(path)?).take(LARGEST_SNAPSHOT))
}

fn write(path: &Path, text: &str) -> Result<(), Stop> {
    replace(path, text).map_err(|error| file_error(path, &error))
}

fn file_error(path: &Path, error: &io::Error) -> Stop {
    Stop::Malformed(format!("{}: {}", path.display(), cause(error)))
}
