//! The standings and one player's statistics, as text and as JSON.

use serde_json::{Map, Value, json};

use super::today;
use crate::engine::{counted, printable, thousands};
use crate::games::Game;
use crate::store::Store;
use crate::store::results::{Board, Database, Pair, ScoreTable, Standing};

const PLACES: usize = 10;

pub struct Scores {
    player: Option<String>,
    games: Vec<GameScores>,
    /// Why something may be missing.
    pub warnings: Vec<String>,
}

/// All that is printed of one game.
struct GameScores {
    name: &'static str,
    statistics: Map<String, Value>,
    tables: Vec<ScoreTable>,
    standings: Vec<(Board, Vec<Standing>)>,
    pairs: Vec<Pair>,
}

impl Scores {
    pub fn load(store: &Store, games: &[&dyn Game]) -> Self {
        let (games, failure) = store.with_database(|database| {
            database.catch_up();
            let games = games.iter().map(|&game| load(game, database));
            (games.collect(), database.failure())
        });
        let mut warnings = store.take_notices();
        if let Some(cause) = failure {
            let cause = store.describe(&cause);
            warnings.push(format!("Some results may be missing: {cause}."));
        }
        Self {
            player: store.player.as_ref().map(|player| player.name().into()),
            games,
            warnings,
        }
    }

    pub fn text(&self) -> String {
        let whose = self
            .player
            .as_deref()
            .unwrap_or("the player with no name (no --player)");
        let mut text = format!("Statistics of {whose}, and everyone's standings\n");
        for game in &self.games {
            let count =
                |(name, count): (&String, &Value)| format!("{} {count}", name.replace('_', " "));
            let counts: Vec<String> = game.statistics.iter().map(count).collect();
            text += &format!(
                "{}: {}\n{}",
                game.name,
                counts.join(", "),
                boards_text(game)
            );
        }
        text
    }

    pub fn standings_text(&self) -> String {
        let mut text = String::new();
        for game in &self.games {
            if game.standings.is_empty() && game.pairs.is_empty() {
                text += &format!("{}: no results yet\n", game.name);
            } else {
                text += &format!("{}\n{}", game.name, boards_text(game));
            }
        }
        text
    }

    pub fn into_json(self) -> Value {
        let Self {
            player, mut games, ..
        } = self;
        let statistics: Map<String, Value> = games
            .iter()
            .map(|game| (game.name.into(), game.statistics.clone().into()))
            .collect();
        games.sort_by_key(|game| game.name);
        let tables: Value = games
            .iter()
            .flat_map(|game| &game.tables)
            .map(table_json)
            .collect();
        let standings: Value = games
            .iter()
            .flat_map(|game| &game.standings)
            .map(standings_json)
            .collect();
        let duels: Value = games.iter().flat_map(pairs_json).collect();
        json!({ "tables": tables, "statistics": statistics, "standings": standings, "player": player, "duels": duels })
    }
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
        pairs: database.pairs(game),
    }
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

fn pairs_json(game: &GameScores) -> impl Iterator<Item = Value> {
    game.pairs.iter().map(
        |Pair {
             player,
             rival,
             score,
             ..
         }| {
            json!({
                "game": game.name,
                "player": player,
                "opponent": rival,
                "won": score.won,
                "lost": score.lost,
                "drawn": score.drawn,
            })
        },
    )
}

fn boards_text(game: &GameScores) -> String {
    let mut lines = Vec::new();
    for (board, rows) in &game.standings {
        lines.push(format!("  {} {}", board.mode, board.full_name()));
        for (row, rank) in rows.iter().zip(1..) {
            let score = thousands(row.score);
            let mut parts = vec![format!("{rank:>6}. {score:>10}"), row.day.to_string()];
            parts.extend(row.player.clone());
            if row.attempts > 1 {
                parts.push(counted(row.attempts as usize, "attempt"));
            }
            if row.assisted {
                parts.push("with help".into());
            }
            lines.push(parts.join("  "));
        }
    }
    if !game.pairs.is_empty() {
        lines.push("  duels".into());
    }
    for Pair {
        player,
        rival,
        score,
        ..
    } in &game.pairs
    {
        let player = player.as_deref().unwrap_or("(no name)");
        lines.push(format!("     {player} against {rival}: {score}"));
    }
    lines.iter().map(|line| printable(line) + "\n").collect()
}
