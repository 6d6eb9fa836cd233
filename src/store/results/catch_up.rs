//! Results that an earlier run could not store, taken from its saves.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, Result};

use super::{add_player, find_player, report, stored};
use crate::store::Record;
use crate::store::saves::{HISTORY, PLAYING, newest_first};

/// A player's saves in about the order of their ends, so that attempts come before the win.
pub fn saves_in(home: &Path) -> impl Iterator<Item = PathBuf> {
    [HISTORY, PLAYING]
        .into_iter()
        .flat_map(|folder| newest_first(&home.join(folder)).into_iter().rev())
}

pub fn run(db: &mut Connection, name: &str, home: &Path) -> Result<()> {
    let mut seen = seen_saves(db, name)?;
    for path in saves_in(home) {
        let length = length_of(&path);
        if seen.remove(&name_of(&path)) == Some(length) {
            continue;
        }
        // What cannot be read now may be readable by a later version.
        let Ok((record, _)) = Record::read(&path) else {
            continue;
        };
        if record.has_moves() {
            report::store(db, name, &record)?;
            let change = db.transaction()?;
            mark_seen(&change, add_player(&change, name)?, &path, length)?;
            change.commit()?;
        }
    }
    let player = find_player(db, name)?;
    for gone in seen.into_keys() {
        db.prepare_cached("DELETE FROM seen_saves WHERE player = ? AND name = ?")?
            .execute((player, gone))?;
    }
    Ok(())
}

pub fn length_of(path: &Path) -> i64 {
    fs::metadata(path).map_or(0, |metadata| stored(metadata.len()))
}

pub fn mark_seen(db: &Connection, player: i64, path: &Path, length: i64) -> Result<()> {
    db.prepare_cached("INSERT OR REPLACE INTO seen_saves VALUES (?, ?, ?)")?
        .execute((player, name_of(path), length))?;
    Ok(())
}

fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

fn seen_saves(db: &Connection, name: &str) -> Result<BTreeMap<String, i64>> {
    let player = find_player(db, name)?;
    let mut query = db.prepare_cached("SELECT name, length FROM seen_saves WHERE player = ?")?;
    query
        .query_map([player], |row| Ok((row.get(0)?, row.get(1)?)))?
        .collect()
}
