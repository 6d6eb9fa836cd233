//! What a record says of its play, before anything else is taken into account.

use super::{Board, stored};
use crate::engine::{Badge, Day, Status, checksum};
use crate::games::Origin;
use crate::play::Entry;
use crate::store::Record;
use crate::store::record::entries_text;

pub struct Facts<'a> {
    pub record: &'a Record,
    pub board: Board,
    /// Of a free game, chosen or not.
    pub code: Option<String>,
    /// Of its last move.
    pub day: Day,
    pub played_ms: i64,
    pub status: Status,
    /// Whether the score is one to rank: it is won, or it has no goal.
    pub has_score: bool,
    pub score: i64,
    pub stars: u8,
    pub moves: u32,
    pub assisted: bool,
    pub watched: bool,
    /// Whether a hint or "watch it play" has shown a move.
    pub shown: bool,
    pub borrowed: bool,
    pub badges: Vec<&'static Badge>,
    pub steps: u32,
}

impl<'a> Facts<'a> {
    pub fn of(record: &'a Record) -> Self {
        let setup = &record.setup;
        let (play, _) = record.restore();
        let tally = play.tally();
        let (time, day) = record.played();
        Self {
            record,
            board: Board::of(setup),
            code: if setup.is_free() { setup.code() } else { None },
            day,
            played_ms: stored(time.as_millis() as u64),
            status: tally.status,
            has_score: tally.status == Status::Won || (!play.has_goal() && tally.score > 0),
            score: stored(tally.score),
            stars: setup.stars(&*play),
            moves: tally.moves,
            assisted: play.is_assisted(),
            watched: play.is_watched(),
            shown: record
                .entries
                .iter()
                .any(|entry| matches!(entry, Entry::Hint | Entry::Watched)),
            borrowed: record.entries.contains(&Entry::Borrowed),
            // Anyone can write a level that hands out a feat.
            badges: if let Origin::File { .. } = setup.origin {
                Vec::new()
            } else {
                play.badges(&record.entries)
            },
            steps: steps(record).count() as u32,
        }
    }

    /// Of its first so many steps. A copy that has gone another way has another.
    pub fn checksum(&self, count: u32) -> u32 {
        checksum(&entries_text(steps(self.record).take(count as usize)))
    }

    pub fn is_finished(&self) -> bool {
        self.status != Status::Playing
    }
}

fn steps(record: &Record) -> impl Iterator<Item = &Entry> {
    record.entries.iter().filter(|entry| entry.changes_board())
}
