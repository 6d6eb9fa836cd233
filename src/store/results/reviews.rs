//! What a review leaves behind: its accuracy, and that the player has been shown moves.

use rusqlite::{Connection, Result};

use super::{add_player, studied};
use crate::engine::Day;
use crate::games::{Game, Setup};

/// Of one play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Accuracy {
    pub game: String,
    pub play: String,
    pub day: Day,
    pub percent: u32,
    pub assisted: bool,
}

/// A review is help with its puzzle that day, and with its play for good if that can go on.
pub fn begin(db: &mut Connection, name: &str, setup: &Setup, play: &str, day: Day) -> Result<()> {
    let change = db.transaction()?;
    let player = add_player(&change, name)?;
    studied::note(&change, player, setup, day)?;
    let sql = "UPDATE results SET helped = 1 WHERE play = ? AND player = ? AND NOT finished";
    change.execute(sql, (play, player))?;
    change.commit()
}

/// A borrowed play is left out, and help that its result knows of is added.
pub fn store(db: &mut Connection, name: &str, accuracy: &Accuracy) -> Result<()> {
    let Accuracy {
        game,
        play,
        day,
        percent,
        assisted,
    } = accuracy;
    let change = db.transaction()?;
    let player = add_player(&change, name)?;
    let sql = "WITH result AS (SELECT * FROM results WHERE player = ?1 AND play = ?2)
        INSERT INTO reviews
        SELECT ?1, ?2, ?3, ?4, ?5, ?6 OR EXISTS (SELECT 1 FROM result WHERE assisted)
        WHERE NOT EXISTS (SELECT 1 FROM result WHERE borrowed)
        ON CONFLICT DO UPDATE SET day = ?4, accuracy = ?5, assisted = excluded.assisted";
    change.execute(sql, (player, play, game, day, percent, assisted))?;
    change.commit()
}

/// The oldest first.
pub fn of_game(db: &Connection, player: Option<i64>, game: &dyn Game) -> Result<Vec<Accuracy>> {
    let sql = "SELECT game, play, day, accuracy, assisted FROM reviews
        WHERE player = ? AND game = ? ORDER BY day, rowid";
    let accuracy = |row: &rusqlite::Row| {
        Ok(Accuracy {
            game: row.get(0)?,
            play: row.get(1)?,
            day: row.get(2)?,
            percent: row.get(3)?,
            assisted: row.get(4)?,
        })
    };
    db.prepare_cached(sql)?
        .query_map((player, game.about().name), accuracy)?
        .collect()
}
