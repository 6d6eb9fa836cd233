//! The score tables that all players of a data folder share.

use serde::{Deserialize, Serialize};

use super::document::Document;
use super::{Outcome, Player};
use crate::engine::Day;

const PLACES: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scores {
    pub tables: Vec<ScoreTable>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScoreTable {
    pub game: String,
    pub mode: String,
    /// A size, a level or a date.
    pub board: String,
    /// Games that used undo or hints are ranked apart.
    pub assisted: bool,
    /// The best first.
    pub scores: Vec<Score>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub score: u64,
    pub player: Option<String>,
    pub date: Day,
    pub id: String,
}

impl Document for Scores {
    const NAME: &'static str = "scores";
}

impl ScoreTable {
    fn key(&self) -> (&str, &str, &str, bool) {
        (&self.game, &self.mode, &self.board, self.assisted)
    }
}

impl Scores {
    pub fn record(&mut self, outcome: &Outcome, player: Option<&Player>) {
        let Outcome {
            id,
            mode,
            board,
            assisted,
            score,
            date,
            ..
        } = outcome.clone();
        let empty = ScoreTable {
            game: outcome.game.into(),
            mode,
            board,
            assisted,
            scores: Vec::new(),
        };
        let index = self
            .tables
            .iter()
            .position(|table| table.key() == empty.key())
            .unwrap_or_else(|| {
                let index = self
                    .tables
                    .partition_point(|table| table.key() < empty.key());
                self.tables.insert(index, empty);
                index
            });
        let scores = &mut self.tables[index].scores;
        if scores
            .iter()
            .all(|known| known.id != id || known.score < score)
        {
            scores.retain(|known| known.id != id);
            let place = scores.partition_point(|known| known.score >= score);
            scores.insert(
                place,
                Score {
                    score,
                    player: player.map(|player| player.name().into()),
                    date,
                    id,
                },
            );
            scores.truncate(PLACES);
        }
    }
}
