//! The JSON files of format 1. They are read once, and never written.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::engine::Day;
use crate::store::notices::FileNotices;
use crate::store::{Animation, Setting};
use crate::ui::ThemeName;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Scores {
    pub tables: Vec<Table>,
}

#[derive(Deserialize)]
pub struct Table {
    pub game: String,
    pub mode: String,
    pub board: String,
    pub assisted: bool,
    pub scores: Vec<Score>,
}

#[derive(Deserialize)]
pub struct Score {
    pub score: u64,
    pub player: Option<String>,
    pub date: Day,
    pub id: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// By `game/mode/board`.
    pub bests: BTreeMap<String, Best>,
    pub statistics: BTreeMap<String, Statistics>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Best {
    pub stars: u8,
    pub score: u64,
    pub assisted_score: u64,
    pub on_the_day: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Statistics {
    pub played: u64,
    pub won: u64,
    pub moves: u64,
}

#[derive(Deserialize)]
pub struct Settings {
    theme: Option<ThemeName>,
    animation: Option<Animation>,
    mouse: Option<bool>,
    marks: Option<bool>,
}

impl Settings {
    pub fn changes(&self) -> impl Iterator<Item = Setting> {
        let changes = [
            self.theme.map(Setting::Theme),
            self.animation.map(Setting::Animation),
            self.mouse.map(Setting::Mouse),
            self.marks.map(Setting::Marks),
        ];
        changes.into_iter().flatten()
    }
}

/// `NAME.json`, and then the files that stood in while it could not be read: `NAME-2.json` and on.
pub fn read_all<T: DeserializeOwned>(
    folder: &Path,
    name: &str,
    notices: &FileNotices,
) -> Vec<(PathBuf, T)> {
    let stand_ins = (2..=9).map(|number| format!("{name}-{number}.json"));
    let mut found = Vec::new();
    for file in std::iter::once(format!("{name}.json")).chain(stand_ins) {
        let path = folder.join(file);
        let parsed = match fs::read(&path) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                continue;
            }
            Err(_) => None,
            Ok(bytes) => parse(&bytes),
        };
        match parsed {
            Some(value) => found.push((path, value)),
            None => notices.add(
                &format!("An older {name} file cannot be read, and is kept as it is."),
                &path,
            ),
        }
    }
    found
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let json: serde_json::Value = serde_json::from_slice(bytes).ok()?;
    if json["format"] != 1 {
        return None;
    }
    serde_json::from_value(json).ok()
}

/// Each player's name and folder. The player with no name comes first.
pub fn homes(root: &Path) -> Vec<(String, PathBuf)> {
    let mut homes = vec![(String::new(), root.to_owned())];
    for entry in fs::read_dir(root.join("players"))
        .into_iter()
        .flatten()
        .flatten()
    {
        homes.push((entry.file_name().to_string_lossy().into(), entry.path()));
    }
    homes.sort();
    homes
}

/// For a best score, of which format 1 kept no date.
pub fn last_changed(path: &Path) -> Day {
    let changed = fs::metadata(path)
        .and_then(|metadata| metadata.modified())
        .ok();
    let since_1970 = changed.and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
    Day::from_unix_seconds(since_1970.unwrap_or_default().as_secs())
}
