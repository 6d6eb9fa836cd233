//! The puzzles whose moves a player has been shown: by a hint, by "watch it play", in a review,
//! or in somebody else's record.

use rusqlite::{Connection, OptionalExtension, Result};

use super::add_player;
use crate::engine::Day;
use crate::games::Setup;
use crate::store::Record;

/// Notes that a record was watched, unless it is the player's own.
pub fn note_record(db: &mut Connection, name: &str, record: &Record, day: Day) -> Result<()> {
    let change = db.transaction()?;
    let player = add_player(&change, name)?;
    let is_own = change
        .prepare_cached("SELECT 1 FROM results WHERE play = ? AND player = ? AND NOT borrowed")?
        .exists((&record.id, player))?;
    if !is_own {
        note(&change, player, &record.setup, day)?;
    }
    change.commit()
}

pub fn note(db: &Connection, player: i64, setup: &Setup, day: Day) -> Result<()> {
    let sql =
        "INSERT INTO studied VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET day = max(day, ?3)";
    db.prepare_cached(sql)?
        .execute((player, puzzle(setup), day))?;
    Ok(())
}

/// Whether a play on `day` comes after such help. It wears off overnight, except for a daily puzzle.
pub fn applies(db: &Connection, player: i64, setup: &Setup, day: Day) -> Result<bool> {
    let last: Option<Day> = db
        .prepare_cached("SELECT day FROM studied WHERE player = ? AND puzzle = ?")?
        .query_row((player, puzzle(setup)), |row| row.get(0))
        .optional()?;
    Ok(last.is_some_and(|last| last == day || setup.daily_date().is_some()))
}

/// The same for the same game, by whichever menu, file or code it was reached.
fn puzzle(setup: &Setup) -> String {
    format!("{} {}", setup.level().digest(), setup.seed)
}
