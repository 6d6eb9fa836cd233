//! One player's stars, best scores and statistics.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::document::Document;
use crate::engine::{Day, Status};
use crate::games::{Game, Setup};

/// How a game stands, reported when it ends and when the player leaves it.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The game's own name, so that it is ranked once however often it is reported.
    pub id: String,
    pub game: &'static str,
    pub mode: String,
    pub board: String,
    pub status: Status,
    pub has_goal: bool,
    pub score: u64,
    pub stars: u8,
    pub assisted: bool,
    /// When it began.
    pub date: Day,
    /// What this report adds to the statistics.
    pub statistics: Statistics,
}

impl Outcome {
    /// A game with a goal is ranked once it is won; one without, as it stands.
    pub fn is_ranked(&self) -> bool {
        self.status == Status::Won || (!self.has_goal && self.score > 0)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// By `game/mode/board`.
    bests: BTreeMap<String, Best>,
    /// By game.
    statistics: BTreeMap<String, Statistics>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Best {
    pub stars: u8,
    /// Without undo or hints.
    pub score: u64,
    pub assisted_score: u64,
    /// For a daily puzzle: whether the game that won it began on its own day.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub on_the_day: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Statistics {
    pub played: u64,
    pub won: u64,
    pub moves: u64,
}

impl Best {
    pub fn top(self) -> u64 {
        self.score.max(self.assisted_score)
    }
}

impl Statistics {
    pub fn add(&mut self, more: Statistics) {
        self.played = self.played.saturating_add(more.played);
        self.won = self.won.saturating_add(more.won);
        self.moves = self.moves.saturating_add(more.moves);
    }
}

impl Document for Progress {
    const NAME: &'static str = "progress";
}

fn key(game: &str, mode: &str, board: &str) -> String {
    [game, mode, board].join("/")
}

impl Progress {
    pub fn record(&mut self, outcome: &Outcome) {
        self.statistics
            .entry(outcome.game.into())
            .or_default()
            .add(outcome.statistics);
        if outcome.is_ranked() {
            let best = self
                .bests
                .entry(key(outcome.game, &outcome.mode, &outcome.board))
                .or_default();
            let score = if outcome.assisted {
                &mut best.assisted_score
            } else {
                &mut best.score
            };
            *score = outcome.score.max(*score);
            best.stars = outcome.stars.max(best.stars);
            best.on_the_day |= outcome.mode == "daily" && outcome.board == outcome.date.to_string();
        }
    }

    pub fn best(&self, setup: &Setup) -> Best {
        self.best_on(setup.game, setup.mode(), &setup.board_key())
    }

    pub fn best_on(&self, game: &dyn Game, mode: &str, board: &str) -> Best {
        self.bests
            .get(&key(game.about().name, mode, board))
            .copied()
            .unwrap_or_default()
    }

    pub fn statistics(&self, game: &dyn Game) -> Statistics {
        self.statistics
            .get(game.about().name)
            .copied()
            .unwrap_or_default()
    }

    /// The stars of each level of a campaign, in order.
    pub fn stars(&self, game: &dyn Game) -> Vec<u8> {
        game.levels()
            .iter()
            .map(|level| self.best_on(game, "levels", level.id).stars.min(3))
            .collect()
    }

    pub fn total_stars(&self, game: &dyn Game) -> usize {
        self.stars(game).into_iter().map(usize::from).sum()
    }

    /// The number of the first level not yet won; 1 if all are.
    pub fn next_level(&self, game: &dyn Game) -> usize {
        self.stars(game)
            .iter()
            .position(|&stars| stars == 0)
            .unwrap_or(0)
            + 1
    }

    /// Daily puzzles won in a row, each on its day. Today's does not break it until tomorrow.
    pub fn streak(&self, game: &dyn Game, today: Day) -> usize {
        let won = |day: &Day| self.best_on(game, "daily", &day.to_string()).on_the_day;
        let last = if won(&today) {
            Some(today)
        } else {
            today.yesterday()
        };
        std::iter::successors(last, |day| day.yesterday())
            .take_while(won)
            .count()
    }
}
