//! The text of a saved game, which is also its record: a header, then a line for each entry.

use std::fmt::Write;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::files::{cause, read_at_most};
use crate::engine::{Day, checksum, printable};
use crate::games::{Origin, Setup};
use crate::play::{Entry, Play};

const FORMAT_VERSION: u32 = 1;
/// Released rules never change: a new mechanic is a new key, token or mode.
const RULES_VERSION: u32 = 1;
const MAX_BYTES: usize = 256 << 20;

#[derive(Clone)]
pub struct Record {
    /// Stays the same when a game is copied.
    pub id: String,
    pub date: Day,
    pub setup: Setup,
    pub entries: Vec<Entry>,
}

/// A record, and its game as that stood at the end.
pub struct Restored {
    pub record: Record,
    pub play: Box<dyn Play>,
}

impl From<Record> for Restored {
    fn from(record: Record) -> Self {
        Self {
            play: record.restore().0,
            record,
        }
    }
}

/// What follows the last whole entry of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tail {
    Clean,
    /// This many bytes of a line that was being written.
    Torn(usize),
    /// The number of a whole line that is not an entry.
    Damaged(usize),
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    game: String,
    rules: u32,
    id: String,
    date: Day,
    origin: Origin,
    seed: u32,
    level: String,
}

impl Record {
    pub fn read(path: &Path) -> Result<(Self, Tail), String> {
        let bytes = read_at_most(path, MAX_BYTES).map_err(|error| cause(&error))?;
        if bytes.len() > MAX_BYTES {
            return Err("it is larger than 256 MiB".into());
        }
        Self::parse(&bytes)
    }

    /// Reads as far as the first line that is not whole.
    pub fn parse(bytes: &[u8]) -> Result<(Self, Tail), String> {
        let mut lines = bytes
            .strip_prefix("\u{feff}".as_bytes())
            .unwrap_or(bytes)
            .split_inclusive(|&byte| byte == b'\n');
        let header = lines.next().filter(|line| line.ends_with(b"\n"));
        let mut record = Self::from_header(header.ok_or("it is not a record of a game")?)?;
        for (index, line) in lines.enumerate() {
            if !line.ends_with(b"\n") {
                return Ok((record, Tail::Torn(line.len())));
            }
            match str::from_utf8(line.trim_ascii())
                .ok()
                .filter(|line| !line.is_empty())
                .map(parse_entry)
            {
                Some(Some(entry)) => record.entries.push(entry),
                None if line.trim_ascii().is_empty() => {}
                _ => return Ok((record, Tail::Damaged(index + 2))),
            }
        }
        Ok((record, Tail::Clean))
    }

    fn from_header(line: &[u8]) -> Result<Self, String> {
        const NEWER: &str = "it was made by a newer version of puzzle-arcade";
        let refusal = |error| match serde_json::from_slice::<serde_json::Value>(line) {
            Err(_) => "it is not a record of a game".into(),
            Ok(json) if json["format"].as_u64() > Some(FORMAT_VERSION.into()) => NEWER.into(),
            Ok(_) => format!("its header is damaged: {error}"),
        };
        let header: Header = serde_json::from_slice(line).map_err(refusal)?;
        if header.format > FORMAT_VERSION || header.rules > RULES_VERSION {
            return Err(NEWER.into());
        }
        let setup = Setup::new(header.origin, header.level, Some(header.seed))
            .map_err(|error| format!("its level is refused: {error}"))?;

        Ok(Self {
            id: header.id,
            date: header.date,
            setup,
            entries: Vec::new(),
        })
    }

    pub fn to_text(&self) -> String {
        let Setup {
            game,
            origin,
            text,
            seed,
            ..
        } = self.setup.clone();
        let header = Header {
            format: FORMAT_VERSION,
            game: game.about().name.into(),
            rules: RULES_VERSION,
            id: self.id.clone(),
            date: self.date,
            origin,
            seed,
            level: text,
        };
        format!(
            "{}\n{}",
            serde_json::json!(header),
            entries_text(&self.entries)
        )
    }

    /// The game as it stood at the end, and whether all of the record could be followed.
    pub fn restore(&self) -> (Box<dyn Play>, bool) {
        let mut play = self.setup.start();
        let whole = play.restore(&self.entries);
        (play, whole)
    }

    /// Plays every entry, trusting no snapshot. A failure gives the number of entries that hold.
    pub fn verify(&self) -> Result<Box<dyn Play>, (usize, String)> {
        let mut play = self.setup.start();
        for (index, entry) in self.entries.iter().enumerate() {
            play.perform(entry)
                .map_err(|error| (index, printable(&error.to_string())))?;
            play.take_entries();
        }
        play.animate(Duration::MAX);
        Ok(play)
    }
}

pub(super) fn entries_text(entries: &[Entry]) -> String {
    let mut text = String::new();
    for entry in entries {
        let _ = match entry {
            Entry::Move(step) => writeln!(text, "move {step}"),
            Entry::Amend(step) => writeln!(text, "amend {step}"),
            Entry::Retract => writeln!(text, "retract"),
            Entry::Undo => writeln!(text, "undo"),
            Entry::Redo => writeln!(text, "redo"),
            Entry::Hint => writeln!(text, "hint"),
            Entry::Clock(used) => writeln!(text, "clock {}", used.as_millis()),
            Entry::Snapshot(json) => writeln!(text, "state {:08x} {json}", checksum(json)),
        };
    }
    text
}

fn parse_entry(line: &str) -> Option<Entry> {
    Some(match line.split_once(' ').unwrap_or((line, "")) {
        ("move", step) => Entry::Move(step.into()),
        ("amend", step) => Entry::Amend(step.into()),
        ("retract", "") => Entry::Retract,
        ("undo", "") => Entry::Undo,
        ("redo", "") => Entry::Redo,
        ("hint", "") => Entry::Hint,
        ("clock", used) => Entry::Clock(Duration::from_millis(used.parse().ok()?)),
        ("state", rest) => {
            // A snapshot is trusted as a valid state, so a changed one must not pass.
            let (sum, json) = rest.split_once(' ')?;
            (u32::from_str_radix(sum, 16) == Ok(checksum(json)))
                .then(|| Entry::Snapshot(json.into()))?
        }
        _ => return None,
    })
}
