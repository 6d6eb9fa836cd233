//! Everyone's results side by side.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::time::Duration;

use rusqlite::{Connection, OptionalExtension, Result, Row};
use serde::Serialize;

use super::{Board, loaded};
use crate::engine::{Day, Mode};
use crate::games::{self, Game};
use crate::store::Record;

/// One player's best result on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub result: i64,
    /// `None` for whoever plays without a name.
    pub player: Option<String>,
    pub is_own: bool,
    pub score: u64,
    pub assisted: bool,
    pub attempts: u32,
    pub time: Option<Duration>,
    pub day: Day,
}

/// One player's ranked daily puzzles of a week.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WeekStanding {
    pub player: Option<String>,
    pub is_own: bool,
    pub wins: u32,
    pub stars: u32,
    pub clean_stars: u32,
}

/// The best results on a board, with help or without, whoever has them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoreTable {
    pub board: Board,
    pub assisted: bool,
    pub scores: Vec<Score>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Score {
    pub score: u64,
    pub player: Option<String>,
    pub date: Day,
    pub id: String,
}

/// Why a result's record cannot be watched.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Withheld {
    #[error("Win this puzzle first, or wait until its day is over.")]
    UnsolvedDaily,
    #[error("This result has no record that can be played.")]
    NotKept,
}

pub(super) fn player_name(row: &Row, column: usize) -> Result<Option<String>> {
    let name: String = row.get(column)?;
    Ok(if name.is_empty() { None } else { Some(name) })
}

/// Unassisted first, and then by score, fewer attempts, less time, and who came first.
pub fn of_board(
    db: &Connection,
    player: Option<i64>,
    board: &Board,
    only_assisted: bool,
) -> Result<Vec<Standing>> {
    // It steps through the index from one player to the next, past all their other results.
    // A code's standings also take in the game that first had it by chance.
    let sql = "WITH RECURSIVE entrants (player) AS (
            SELECT min(player) FROM results WHERE board = ?1 AND ranked
            UNION ALL
            SELECT (SELECT min(player) FROM results WHERE board = ?1 AND ranked AND player > entrants.player)
            FROM entrants WHERE player IS NOT NULL
        ), candidates (id) AS (
            SELECT (
                SELECT id FROM results INDEXED BY standings
                WHERE board = ?1 AND ranked AND player = entrants.player AND assisted >= ?3
                ORDER BY assisted, score DESC, attempts, ranked_ms LIMIT 1
            ) FROM entrants
            UNION ALL
            SELECT id FROM results WHERE code = ?2 AND ranked AND assisted >= ?3
        )
        SELECT results.id, name, player, score, assisted, attempts, ranked_ms, day
        FROM candidates CROSS JOIN results USING (id) CROSS JOIN players ON players.id = player";
    let standing = |row: &Row| {
        let time: Option<i64> = row.get(6)?;
        Ok(Standing {
            result: row.get(0)?,
            player: player_name(row, 1)?,
            is_own: Some(row.get(2)?) == player,
            score: loaded(row.get(3)?),
            assisted: row.get(4)?,
            attempts: row.get(5)?,
            time: time.map(|time| Duration::from_millis(loaded(time))),
            day: row.get(7)?,
        })
    };
    let mut query = db.prepare_cached(sql)?;
    let rows = query.query_map((board.find(db)?, &board.code, only_assisted), standing)?;
    let mut rows: Vec<Standing> = rows.collect::<Result<_>>()?;
    rows.sort_by_key(|row| {
        (
            row.assisted,
            Reverse(row.score),
            row.attempts,
            row.time.unwrap_or(Duration::MAX),
            row.result,
        )
    });
    let mut placed = BTreeSet::new();
    rows.retain(|row| placed.insert(row.player.clone()));
    Ok(rows)
}

/// By stars won without help, then by all stars, and then by wins.
pub fn of_week(db: &Connection, player: Option<i64>, day: Day) -> Result<Vec<WeekStanding>> {
    let monday = day.monday();
    let sunday = day.plus(6 - day.weekday()).unwrap_or(day);
    let names: Vec<&str> = games::ALL.iter().map(|game| game.about().name).collect();
    let sql = "SELECT name, player, count(*) AS wins, sum(stars) AS stars, sum(clean) AS clean FROM (
            SELECT player, max(stars) AS stars, max(iif(assisted, 0, stars)) AS clean
            FROM results INDEXED BY standings
            WHERE ranked AND board IN (
                SELECT id FROM boards
                WHERE game IN (SELECT value FROM json_each(?1)) AND mode = 'daily' AND name BETWEEN ?2 AND ?3)
            GROUP BY board, player
        ) CROSS JOIN players ON players.id = player
        GROUP BY player ORDER BY clean DESC, stars DESC, wins DESC, name";
    let standing = |row: &Row| {
        Ok(WeekStanding {
            player: player_name(row, 0)?,
            is_own: Some(row.get(1)?) == player,
            wins: row.get(2)?,
            stars: row.get(3)?,
            clean_stars: row.get(4)?,
        })
    };
    let week = (serde_json::json!(names).to_string(), monday, sunday);
    db.prepare_cached(sql)?.query_map(week, standing)?.collect()
}

pub fn tables(
    db: &Connection,
    game: &dyn Game,
    places: usize,
    most_boards: usize,
) -> Result<Vec<ScoreTable>> {
    // Dates, codes and files grow without end, so only the latest of each kind are taken.
    let sql = "SELECT game, mode, name, code, level, id FROM boards WHERE game = ?
        ORDER BY iif(mode = 'daily', name, id) DESC";
    let mut boards = db.prepare_cached(sql)?;
    let boards = boards.query_map([game.about().name], |row| {
        Ok((Board::from_row(row)?, row.get(5)?))
    })?;
    let mut tables = Vec::new();
    let mut taken = [0; 3];
    for found in boards {
        let (board, id) = found?;
        let kinds = [
            board.mode == Mode::DAILY,
            !board.code.is_empty(),
            !board.level.is_empty(),
        ];
        let kind = kinds.iter().position(|&is_kind| is_kind);
        if kind.is_some_and(|kind| taken[kind] >= most_boards) {
            continue;
        }
        let before = tables.len();
        for assisted in [false, true] {
            let scores = best_scores(db, id, assisted, places)?;
            if !scores.is_empty() {
                tables.push(ScoreTable {
                    board: board.clone(),
                    assisted,
                    scores,
                });
            }
        }
        if let Some(kind) = kind
            && tables.len() > before
        {
            taken[kind] += 1;
        }
    }
    tables.sort_by(|a, b| (&a.board, a.assisted).cmp(&(&b.board, b.assisted)));
    Ok(tables)
}

fn best_scores(db: &Connection, board: i64, assisted: bool, places: usize) -> Result<Vec<Score>> {
    let sql = "SELECT score, name, day, rtrim(play, '*')
        FROM results INDEXED BY tables CROSS JOIN players ON players.id = player
        WHERE board = ? AND assisted = ? AND scored AND (ranked OR imported)
        ORDER BY score DESC, results.id LIMIT ?";
    let score = |row: &Row| {
        Ok(Score {
            score: loaded(row.get(0)?),
            player: player_name(row, 1)?,
            date: row.get(2)?,
            id: row.get(3)?,
        })
    };
    db.prepare_cached(sql)?
        .query_map((board, assisted, places as i64), score)?
        .collect()
}

pub fn record_of(
    db: &Connection,
    player: Option<i64>,
    result: i64,
    today: Day,
) -> Result<Result<Record, Withheld>> {
    let sql = "SELECT text, mode = 'daily' AND name >= ?3 AND NOT EXISTS (
                SELECT 1 FROM results AS own WHERE own.player = ?2 AND own.board = boards.id AND own.ranked)
        FROM results JOIN boards ON boards.id = board LEFT JOIN records ON result = results.id
        WHERE results.id = ?1";
    let found: Option<(Option<String>, bool)> = db
        .prepare_cached(sql)?
        .query_row((result, player, today), |row| {
            Ok((row.get(0)?, row.get(1)?))
        })
        .optional()?;
    Ok(match found {
        Some((_, true)) => Err(Withheld::UnsolvedDaily),
        Some((Some(text), _)) => Record::parse(text.as_bytes())
            .map(|(record, _)| record)
            .map_err(|_| Withheld::NotKept),
        _ => Err(Withheld::NotKept),
    })
}
