//! Opening the database, and bringing it up to this version.

use std::io;
use std::thread::sleep;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, TransactionBehavior};
use rusqlite_migration::{M, Migrations};

use crate::store::files::{Folder, cause};

pub const FILE: &str = "arcade.db";
/// Only ever append to these. A database's `user_version` is how many it has had.
const MIGRATIONS: &[M] = &[
    M::up(include_str!("1-schema.sql")),
    M::up(include_str!("2-duels.sql")),
    M::up(include_str!("3-reviews.sql")),
];
/// How long a write waits for another before it is put off.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Debug, thiserror::Error)]
pub enum DatabaseError {
    #[error("{FILE} is damaged, and is kept as it is")]
    Damaged,
    #[error("{FILE} is from a newer version, and is kept as it is")]
    Newer,
    /// It may work later.
    #[error("{0}")]
    Unavailable(String),
}

impl From<rusqlite::Error> for DatabaseError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Damaged,
            Some(ErrorCode::CannotOpen) => Self::Unavailable(format!("{FILE} cannot be opened")),
            _ => Self::Unavailable(error.to_string()),
        }
    }
}

impl From<rusqlite_migration::Error> for DatabaseError {
    fn from(error: rusqlite_migration::Error) -> Self {
        match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
            other => Self::Unavailable(other.to_string()),
        }
    }
}

impl From<io::Error> for DatabaseError {
    fn from(error: io::Error) -> Self {
        Self::Unavailable(cause(&error))
    }
}

pub fn open_file(folder: &Folder) -> Result<Connection, DatabaseError> {
    folder.make()?;
    // An absolute path is never taken for a URI.
    let mut db = Connection::open(std::path::absolute(folder.path.join(FILE))?)?;
    db.busy_timeout(PATIENCE)?;
    let version: i64 = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version > MIGRATIONS.len() as i64 {
        return Err(DatabaseError::Newer);
    }
    // A power cut can then lose the last results, which come back from the saves.
    db.pragma_update(None, "synchronous", "NORMAL")?;
    if version == 0 {
        use_write_ahead_log(&db)?;
    }
    migrate(&mut db)?;
    Ok(db)
}

pub fn open_in_memory() -> Result<Connection, DatabaseError> {
    let mut db = Connection::open_in_memory()?;
    migrate(&mut db)?;
    Ok(db)
}

/// With it, reading never waits for a writer.
fn use_write_ahead_log(db: &Connection) -> rusqlite::Result<()> {
    // SQLite does not wait here for another copy that is doing the same.
    for _ in 0..20 {
        match db.pragma_update(None, "journal_mode", "WAL") {
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
                sleep(Duration::from_millis(10))
            }
            done => return done,
        }
    }
    db.pragma_update(None, "journal_mode", "WAL")
}

fn migrate(db: &mut Connection) -> Result<(), DatabaseError> {
    // A transaction that reads first could not wait for its turn to write.
    db.set_transaction_behavior(TransactionBehavior::Immediate);
    db.set_prepared_statement_cache_capacity(48);
    Ok(Migrations::from_slice(MIGRATIONS).to_latest(db)?)
}
