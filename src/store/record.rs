//! The text of a saved game, which is also its record: a header, then a line for each entry.

use std::fmt::Write;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::files::{cause, read_at_most};
use crate::engine::level::LevelError;
use crate::engine::{Day, checksum, printable};
use crate::games::{self, Origin, Setup, Slot};
use crate::play::{Duel, Entry, MoveError, Play};

/// Format 2 adds `chosen` to the header, and the lines `watched`, `borrowed` and `played`, and duels.
const FORMAT_VERSION: u32 = 2;
/// Released rules never change: a new mechanic is a new key, token or mode.
const RULES_VERSION: u32 = 1;
const MAX_BYTES: usize = 256 << 20;

#[derive(Clone)]
pub struct Record {
    /// Names the play, and stays the same in every copy of it.
    pub id: String,
    pub date: Day,
    pub setup: Setup,
    pub entries: Vec<Entry>,
    /// The format that it was read in.
    format: u32,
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
    #[serde(default)]
    chosen: bool,
    level: String,
}

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("{}", cause(.0))]
    Io(#[from] io::Error),
    #[error("it is empty, and so not a record of a game")]
    Empty,
    #[error("it is not a record of a game")]
    NotARecord,
    #[error("it is larger than 256 MiB")]
    TooLarge,
    #[error("it was made by a newer version of puzzle-arcade")]
    Newer,
    #[error("its header is damaged: {0}")]
    Header(serde_json::Error),
    #[error("its level is refused: {0}")]
    Level(LevelError),
}

/// An entry that does not follow from those before it.
#[derive(Debug, thiserror::Error)]
#[error("{}", printable(&.cause.to_string()))]
pub struct BrokenRecord {
    pub good_entries: usize,
    cause: MoveError,
}

impl Header {
    fn parse(line: &[u8]) -> Result<Self, RecordError> {
        if line.is_empty() {
            return Err(RecordError::Empty);
        }
        if !line.ends_with(b"\n") {
            return Err(RecordError::NotARecord);
        }
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let json: serde_json::Value =
            serde_json::from_slice(line).map_err(|_| RecordError::NotARecord)?;
        let exceeds = |field: &str, known: u32| json[field].as_u64() > Some(known.into());
        if exceeds("format", FORMAT_VERSION) || exceeds("rules", RULES_VERSION) {
            return Err(RecordError::Newer);
        }
        serde_json::from_value(json).map_err(RecordError::Header)
    }
}

impl Record {
    pub fn new(id: String, date: Day, setup: Setup, entries: Vec<Entry>) -> Self {
        Self {
            id,
            date,
            setup,
            entries,
            format: FORMAT_VERSION,
        }
    }

    pub fn read(path: &Path) -> Result<(Self, Tail), RecordError> {
        let bytes = read_at_most(File::open(path)?, MAX_BYTES)?;
        if bytes.len() > MAX_BYTES {
            return Err(RecordError::TooLarge);
        }
        Self::parse(&bytes)
    }

    /// Reads no more than the header.
    pub(super) fn read_slot(path: &Path) -> Result<Slot, RecordError> {
        let mut line = Vec::new();
        BufReader::new(File::open(path)?.take(MAX_BYTES as u64)).read_until(b'\n', &mut line)?;
        let header = Header::parse(&line)?;
        let game = games::find(&header.game).map_err(|_| RecordError::Newer)?;
        Ok(Slot::of(game, &header.origin))
    }

    /// Reads as far as the first line that is not whole.
    pub fn parse(bytes: &[u8]) -> Result<(Self, Tail), RecordError> {
        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
        let header = Header::parse(lines.next().unwrap_or_default())?;
        let setup = Setup::new(header.origin, header.level, Some(header.seed))
            .map_err(RecordError::Level)?;
        let mut record = Self {
            id: header.id,
            date: header.date,
            setup: setup.chosen(header.chosen),
            entries: Vec::new(),
            format: header.format,
        };
        for (line, number) in lines.zip(2..) {
            if !line.ends_with(b"\n") {
                return Ok((record, Tail::Torn(line.len())));
            }
            let line = line.trim_ascii();
            if line.is_empty() {
                continue;
            }
            match str::from_utf8(line).ok().and_then(parse_entry) {
                Some(entry) => record.entries.push(entry),
                None => return Ok((record, Tail::Damaged(number))),
            }
        }
        Ok((record, Tail::Clean))
    }

    pub(super) fn is_of_this_format(&self) -> bool {
        self.format == FORMAT_VERSION
    }

    /// The time played, and the day of the last move.
    pub fn played(&self) -> (Duration, Day) {
        for entry in self.entries.iter().rev() {
            if let Entry::Played(time, day) = *entry {
                return (time, day);
            }
        }
        (Duration::ZERO, self.date)
    }

    pub fn has_moves(&self) -> bool {
        self.entries.iter().any(Entry::is_move)
    }

    /// Replaces entries that cannot all be followed by the moves that lead to `play`.
    pub(super) fn start_over(&mut self, play: &dyn Play) {
        let (time, day) = self.played();
        let is_borrowed = self.entries.contains(&Entry::Borrowed);
        self.entries = play.line().into_iter().map(Entry::Move).collect();
        if play.is_watched() {
            self.entries.insert(1, Entry::Watched);
        }
        if is_borrowed {
            self.entries.push(Entry::Borrowed);
        }
        self.entries.push(Entry::Played(time, day));
        if play.is_assisted() {
            self.entries.push(Entry::Hint);
        }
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
            chosen: self.setup.is_chosen,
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

    /// Both sides of a duel as far as the entries hold, and the first that does not.
    /// `None` unless it is a duel.
    pub fn replay_duel(&self) -> Option<(Duel, Option<BrokenRecord>)> {
        let mut duel = self.setup.start_duel()?;
        let mut broken = None;
        for (index, entry) in self.entries.iter().enumerate() {
            if let Err(cause) = duel.follow(entry) {
                broken = Some(BrokenRecord {
                    good_entries: index,
                    cause,
                });
                break;
            }
        }
        duel.animate(Duration::MAX);
        Some((duel, broken))
    }

    /// Plays every entry, trusting no snapshot.
    pub fn verify(&self) -> Result<Box<dyn Play>, BrokenRecord> {
        if let Some((_, Some(broken))) = self.replay_duel() {
            return Err(broken);
        }
        let mut play = self.setup.start();
        for (index, entry) in self.entries.iter().enumerate() {
            play.perform(entry).map_err(|cause| BrokenRecord {
                good_entries: index,
                cause,
            })?;
            play.take_entries();
        }
        play.animate(Duration::MAX);
        Ok(play)
    }
}

pub(super) fn entries_text<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> String {
    let mut text = String::new();
    for entry in entries {
        let _ = match entry {
            Entry::Move(step) => writeln!(text, "move {step}"),
            Entry::Amend(step) => writeln!(text, "amend {step}"),
            Entry::Retract => writeln!(text, "retract"),
            Entry::Undo => writeln!(text, "undo"),
            Entry::Redo => writeln!(text, "redo"),
            Entry::Hint => writeln!(text, "hint"),
            Entry::Watched => writeln!(text, "watched"),
            Entry::Borrowed => writeln!(text, "borrowed"),
            Entry::Played(time, day) => writeln!(text, "played {} {day}", time.as_millis()),
            Entry::Clock(used) => writeln!(text, "clock {}", used.as_millis()),
            Entry::Snapshot(json) => writeln!(text, "state {:08x} {json}", checksum(json)),
            Entry::At(time) => writeln!(text, "at {}", time.as_millis()),
            Entry::Incoming(count) => writeln!(text, "incoming {count}"),
            Entry::Forfeit => writeln!(text, "forfeit"),
            Entry::Rival(entry) => write!(text, "rival {}", entries_text([&**entry])),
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
        ("watched", "") => Entry::Watched,
        ("borrowed", "") => Entry::Borrowed,
        ("played", rest) => {
            let (time, day) = rest.split_once(' ')?;
            Entry::Played(Duration::from_millis(time.parse().ok()?), day.parse().ok()?)
        }
        ("clock", used) => Entry::Clock(Duration::from_millis(used.parse().ok()?)),
        ("at", time) => Entry::At(Duration::from_millis(time.parse().ok()?)),
        ("incoming", count) => Entry::Incoming(count.parse().ok()?),
        ("forfeit", "") => Entry::Forfeit,
        ("rival", rest) if !rest.starts_with("rival") => Entry::Rival(Box::new(parse_entry(rest)?)),
        ("state", rest) => {
            // A snapshot is trusted as a valid state, so a changed one must not pass.
            let (sum, json) = rest.split_once(' ')?;
            if u32::from_str_radix(sum, 16) != Ok(checksum(json)) {
                return None;
            }
            Entry::Snapshot(json.into())
        }
        _ => return None,
    })
}
