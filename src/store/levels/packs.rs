//! A folder of levels as packs: one for each folder in it, and one for the files beside those.

use std::path::Path;

use super::{LevelFileError, in_folder, load};
use crate::engine::printable;
use crate::games::Setup;

const LOOSE_LEVELS: &str = "Single levels";

pub struct Pack {
    pub name: String,
    /// Never empty.
    pub levels: Vec<Setup>,
}

/// The packs, and what is wrong with each file that was left out.
pub fn packs_in(folder: &Path) -> (Vec<Pack>, Vec<LevelFileError>) {
    let mut packs: Vec<Pack> = Vec::new();
    let mut faults = Vec::new();
    for path in in_folder(folder).unwrap_or_default() {
        let mut above = path.ancestors().skip(1);
        let own_folder = above.find(|above| above.parent() == Some(folder));
        let name = match own_folder.and_then(Path::file_name) {
            Some(name) => printable(&name.to_string_lossy()),
            None => LOOSE_LEVELS.into(),
        };
        let known = packs.iter_mut().find(|pack| pack.name == name);
        match (load(&path, own_folder, None), known) {
            (Ok(level), Some(pack)) => pack.levels.push(level),
            (Ok(level), None) => packs.push(Pack {
                name,
                levels: vec![level],
            }),
            (Err(fault), _) => faults.push(fault),
        }
    }
    (packs, faults)
}
