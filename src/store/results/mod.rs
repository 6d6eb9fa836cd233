//! Results and settings, in one SQLite database that all players of a data folder share.
//! A result is stored once; stars, bests, streaks and standings are queries.

mod board;
mod catch_up;
mod database;
mod duels;
mod facts;
mod import;
mod open;
mod progress;
mod report;
mod reviews;
mod standings;
mod studied;

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use rusqlite::{Connection, OptionalExtension, Result};

pub use board::Board;
pub use database::Database;
pub use duels::{DuelScore, Pair};
pub use progress::{Best, PastResult, Progress};
pub use report::{Placing, Worth};
pub use reviews::Accuracy;
pub use standings::{ScoreTable, Standing, WeekStanding, Withheld};

use crate::engine::Day;

impl ToSql for Day {
    fn to_sql(&self) -> Result<ToSqlOutput<'_>> {
        Ok(self.to_string().into())
    }
}

impl FromSql for Day {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value
            .as_str()?
            .parse()
            .map_err(|_| FromSqlError::InvalidType)
    }
}

/// The highest numbers that SQLite holds stand for any higher.
fn stored(number: u64) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}

fn loaded(number: i64) -> u64 {
    number.try_into().unwrap_or(0)
}

fn find_player(db: &Connection, name: &str) -> Result<Option<i64>> {
    db.prepare_cached("SELECT id FROM players WHERE name = ?")?
        .query_row([name], |row| row.get(0))
        .optional()
}

fn add_player(db: &Connection, name: &str) -> Result<i64> {
    match find_player(db, name)? {
        Some(id) => Ok(id),
        None => db
            .prepare_cached("INSERT INTO players (name) VALUES (?)")?
            .insert([name]),
    }
}
