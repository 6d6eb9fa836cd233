//! `scores`: the score tables and the player's statistics.

use std::io::Write;

use anyhow::{Result, ensure};
use serde_json::{Map, Value, json};

use super::complain;
use crate::engine::{printable, thousands};
use crate::games::{self, Game};
use crate::host::{Options, today};

pub fn run(options: &Options, json: bool, out: &mut impl Write) -> Result<()> {
    let store = options.store();
    ensure!(
        store.has_folder(),
        "there is no home folder; give one with --data-dir"
    );
    let scores = store.scores();
    let progress = store.progress();
    store
        .take_notices()
        .iter()
        .for_each(|notice| complain(notice));
    let statistics = |game: &dyn Game| {
        let mut counts = json!(progress.statistics(game));
        counts["stars"] = json!(progress.total_stars(game));
        counts["daily_streak"] = json!(progress.streak(game, today()));
        (game.about().name.to_owned(), counts)
    };
    let statistics: Map<String, Value> = games::ALL.iter().map(|&game| statistics(game)).collect();
    if json {
        return Ok(writeln!(
            out,
            "{}",
            json!({ "tables": scores.tables, "statistics": statistics })
        )?);
    }
    for (game, counts) in &statistics {
        let count =
            |(name, count): (&String, &Value)| format!("{} {count}", name.replace('_', " "));
        writeln!(
            out,
            "{game}: {}",
            counts
                .as_object()
                .into_iter()
                .flatten()
                .map(count)
                .collect::<Vec<_>>()
                .join(", ")
        )?;
        for table in scores.tables.iter().filter(|table| table.game == *game) {
            let class = if table.assisted {
                ", with undo or hints"
            } else {
                ""
            };
            writeln!(
                out,
                "  {}",
                printable(&format!("{} {}{class}", table.mode, table.board))
            )?;
            for (score, place) in table.scores.iter().zip(1..) {
                let line = format!(
                    "{place:>6}. {:>10}  {}  {}",
                    thousands(score.score),
                    score.date,
                    score.player.as_deref().unwrap_or("")
                );
                writeln!(out, "{}", printable(line.trim_end()))?;
            }
        }
    }
    Ok(())
}
