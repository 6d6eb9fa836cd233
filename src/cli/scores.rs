//! `scores`: everyone's standings, and one player's statistics.

use std::io::Write;

use anyhow::{Result, ensure};
use serde_json::{Map, Value, json};

use super::complain;
use crate::engine::{counted, printable, thousands};
use crate::games::{self, Game};
use crate::host::{Options, today};
use crate::store::results::{Board, Database, ScoreTable, Standing};

const PLACES: usize = 10;

/// All that is printed of one game.
struct GameScores {
    name: &'static str,
    statistics: Map<String, Value>,
    tables: Vec<ScoreTable>,
    standings: Vec<(Board, Vec<Standing>)>,
}

pub fn run(options: &Options, json: bool, out: &mut impl Write) -> Result<()> {
    let store = options.store();
    ensure!(
        store.has_folder(),
        "there is no home folder; give one with --data-dir"
    );
    let (scores, failure) = store.with_database(|database| {
        database.catch_up();
        let scores: Vec<GameScores> = games::ALL
            .iter()
            .map(|&game| load(game, database))
            .collect();
        (scores, database.failure())
    });
    for notice in store.take_notices() {
        complain(&notice);
    }
    if let Some(cause) = failure {
        complain(&format!(
            "Some results may be missing: {}.",
            store.describe(&cause)
        ));
    }
    let player = store.player.as_ref().map(|player| player.name());
    if json {
        writeln!(out, "{}", to_json(scores, player))?;
        return Ok(());
    }
    match player {
        Some(name) => writeln!(out, "Statistics of {name}, and everyone's standings")?,
        None => writeln!(
            out,
            "Statistics of the player with no name (no --player), and everyone's standings"
        )?,
    }
    scores.iter().try_for_each(|game| write_text(game, out))
}

fn load(game: &dyn Game, database: &mut Database) -> GameScores {
    let progress = database.progress();
    let counts = progress.statistics(game);
    let statistics = [
        ("played", json!(counts.played)),
        ("won", json!(counts.won)),
        ("moves", json!(counts.moves)),
        ("stars", json!(progress.total_stars(game))),
        ("daily_streak", json!(progress.streak(game, today()))),
    ];
    let tables = database.tables(game, PLACES, usize::MAX);
    let mut standings = Vec::new();
    for same_board in tables.chunk_by(|a, b| a.board == b.board) {
        let board = &same_board[0].board;
        let rows = database.standings(board, false);
        if !rows.is_empty() {
            standings.push((board.clone(), rows));
        }
    }
    let statistics = statistics
        .into_iter()
        .map(|(name, count)| (name.into(), count))
        .collect();
    GameScores {
        name: game.about().name,
        statistics,
        tables,
        standings,
    }
}

fn to_json(mut scores: Vec<GameScores>, player: Option<&str>) -> Value {
    let statistics: Map<String, Value> = scores
        .iter()
        .map(|game| (game.name.into(), game.statistics.clone().into()))
        .collect();
    scores.sort_by_key(|game| game.name);
    let tables: Value = scores
        .iter()
        .flat_map(|game| &game.tables)
        .map(table_json)
        .collect();
    let standings: Value = scores
        .iter()
        .flat_map(|game| &game.standings)
        .map(standings_json)
        .collect();
    json!({ "tables": tables, "statistics": statistics, "standings": standings, "player": player })
}

fn table_json(
    ScoreTable {
        board,
        assisted,
        scores,
    }: &ScoreTable,
) -> Value {
    let mut table = json!({ "game": board.game, "mode": board.mode, "board": board.name, "assisted": assisted, "scores": scores });
    for (field, value) in [("code", &board.code), ("level", &board.level)] {
        if !value.is_empty() {
            table[field] = json!(value);
        }
    }
    table
}

fn standings_json((board, rows): &(Board, Vec<Standing>)) -> Value {
    let row = |(row, rank): (&Standing, usize)| {
        json!({
            "rank": rank,
            "player": row.player,
            "score": row.score,
            "assisted": row.assisted,
            "attempts": row.attempts,
        })
    };
    let rows: Value = rows.iter().zip(1..).map(row).collect();
    json!({ "game": board.game, "mode": board.mode, "board": board.full_name(), "rows": rows })
}

fn write_text(game: &GameScores, out: &mut impl Write) -> Result<()> {
    let count = |(name, count): (&String, &Value)| format!("{} {count}", name.replace('_', " "));
    let counts: Vec<String> = game.statistics.iter().map(count).collect();
    writeln!(out, "{}: {}", game.name, counts.join(", "))?;
    for (board, rows) in &game.standings {
        writeln!(
            out,
            "  {}",
            printable(&format!("{} {}", board.mode, board.full_name()))
        )?;
        for (row, rank) in rows.iter().zip(1..) {
            let name = row.player.as_deref().unwrap_or("");
            let mut line = format!(
                "{rank:>6}. {:>10}  {}  {name}",
                thousands(row.score),
                row.day
            );
            if row.attempts > 1 {
                line = format!(
                    "{}  {}",
                    line.trim_end(),
                    counted(row.attempts as usize, "attempt")
                );
            }
            if row.assisted {
                line = format!("{}  with help", line.trim_end());
            }
            writeln!(out, "{}", printable(line.trim_end()))?;
        }
    }
    Ok(())
}
