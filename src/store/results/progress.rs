//! One player's stars, best scores, streaks, badges and statistics.

use std::collections::BTreeMap;
use std::time::Duration;

use rusqlite::{Connection, Result};

use super::{Board, DuelScore, duels, loaded};
use crate::engine::{Badge, Day, Mode};
use crate::games::{Game, Setup};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// False until the database has answered.
    pub is_known: bool,
    /// By board, whatever the seed and the pack.
    bests: BTreeMap<Board, Best>,
    /// By game.
    statistics: BTreeMap<String, Statistics>,
    /// By game and badge, the day that it was earned.
    badges: BTreeMap<(String, String), Day>,
    /// By game and rival.
    duels: BTreeMap<(String, String), DuelScore>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Best {
    pub stars: u8,
    /// Those of them that were earned without help.
    pub clean_stars: u8,
    pub score: u64,
    /// Of the quickest win without help, on a board that the player did not choose.
    pub time: Option<Duration>,
    /// For a daily puzzle: whether it was won on its day.
    pub is_ranked: bool,
    pub is_begun: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    pub played: i64,
    pub won: i64,
    pub moves: i64,
    pub time: Duration,
}

pub struct PastResult {
    pub board: Board,
    pub day: Day,
    pub score: u64,
    pub stars: u8,
    pub assisted: bool,
}

impl Best {
    fn merged(self, other: Best) -> Best {
        Best {
            stars: self.stars.max(other.stars),
            clean_stars: self.clean_stars.max(other.clean_stars),
            score: self.score.max(other.score),
            time: self.time.into_iter().chain(other.time).min(),
            is_ranked: self.is_ranked || other.is_ranked,
            is_begun: self.is_begun || other.is_begun,
        }
    }
}

impl Progress {
    pub fn best(&self, setup: &Setup) -> Best {
        let board = Board {
            code: String::new(),
            ..Board::of(setup)
        };
        // Imported results know a level file only by its name.
        let by_name = Board {
            level: String::new(),
            ..board.clone()
        };
        self.best_on(&board.in_no_pack())
            .merged(self.best_on(&by_name))
    }

    pub fn daily(&self, game: &dyn Game, date: Day) -> Best {
        self.best_on(&Board::daily(game, date))
    }

    /// For each level of a campaign, in order.
    pub fn levels(&self, game: &dyn Game) -> Vec<Best> {
        let best = |level: &crate::games::BuiltIn| {
            self.best_on(&Board::named(game.about().name, Mode::LEVELS, level.id))
        };
        game.levels().iter().map(best).collect()
    }

    pub fn total_stars(&self, game: &dyn Game) -> usize {
        self.levels(game)
            .iter()
            .map(|best| usize::from(best.stars))
            .sum()
    }

    /// The number of the first level not yet won; 1 if all are.
    pub fn next_level(&self, game: &dyn Game) -> usize {
        self.levels(game)
            .iter()
            .position(|best| best.stars == 0)
            .unwrap_or(0)
            + 1
    }

    /// Daily puzzles won in a row, each on its day. Today's does not break it until tomorrow.
    pub fn streak(&self, game: &dyn Game, today: Day) -> usize {
        let won = |day: &Day| self.daily(game, *day).is_ranked;
        let last = if won(&today) {
            Some(today)
        } else {
            today.plus(-1)
        };
        std::iter::successors(last, |day| day.plus(-1))
            .take_while(won)
            .count()
    }

    pub fn longest_streak(&self, game: &dyn Game) -> usize {
        let ranked = self
            .bests
            .iter()
            .filter(|(board, best)| board.game == game.about().name && best.is_ranked);
        let days: Vec<Day> = ranked.filter_map(|(board, _)| board.date()).collect();
        days.chunk_by(|day, next| day.plus(1) == Some(*next))
            .map(<[Day]>::len)
            .max()
            .unwrap_or(0)
    }

    pub fn statistics(&self, game: &dyn Game) -> Statistics {
        self.statistics
            .get(game.about().name)
            .copied()
            .unwrap_or_default()
    }

    /// The day that a badge was earned.
    pub fn badge(&self, game: &dyn Game, badge: &Badge) -> Option<Day> {
        self.badges
            .get(&(game.about().name.into(), badge.id.into()))
            .copied()
    }

    pub fn duels(&self, game: &dyn Game, rival: &str) -> DuelScore {
        let key = (game.about().name.into(), rival.into());
        self.duels.get(&key).copied().unwrap_or_default()
    }

    pub fn best_on(&self, board: &Board) -> Best {
        self.bests.get(board).copied().unwrap_or_default()
    }

    fn count(&mut self, game: String, [played, won, moves, milliseconds]: [i64; 4]) {
        let statistics = self.statistics.entry(game).or_default();
        statistics.played += played;
        statistics.won += won;
        statistics.moves += moves;
        statistics.time += Duration::from_millis(loaded(milliseconds));
    }
}

pub fn load(db: &Connection, player: Option<i64>) -> Result<Progress> {
    let mut progress = Progress {
        is_known: true,
        ..Progress::default()
    };
    let sql = "SELECT game, mode, name, '', level,
            max(best_stars), max(iif(scored AND NOT assisted, stars, 0)), max(best_score), max(ranked), max(steps) > 0,
            sum(moves > 0), sum(won), sum(moves), CAST(total(played_ms) AS INTEGER),
            min(ranked_ms) FILTER (WHERE ranked AND stars > 0 AND NOT assisted AND ranked_ms > 0 AND boards.code = '')
        FROM results JOIN boards ON boards.id = board WHERE player = ? GROUP BY board";
    let mut query = db.prepare_cached(sql)?;
    let mut rows = query.query([player])?;
    while let Some(row) = rows.next()? {
        let board = Board::from_row(row)?;
        progress.count(
            board.game.clone(),
            [row.get(10)?, row.get(11)?, row.get(12)?, row.get(13)?],
        );
        let milliseconds: Option<i64> = row.get(14)?;
        let best = Best {
            stars: row.get(5)?,
            clean_stars: row.get(6)?,
            score: loaded(row.get(7)?),
            time: milliseconds.map(loaded).map(Duration::from_millis),
            is_ranked: row.get(8)?,
            is_begun: row.get(9)?,
        };
        let known = progress.bests.entry(board.in_no_pack()).or_default();
        *known = known.merged(best);
    }
    let mut query = db.prepare_cached(
        "SELECT game, played, won, moves FROM earlier_statistics WHERE player = ?",
    )?;
    let mut rows = query.query([player])?;
    while let Some(row) = rows.next()? {
        progress.count(row.get(0)?, [row.get(1)?, row.get(2)?, row.get(3)?, 0]);
    }
    let mut query = db.prepare_cached("SELECT game, badge, day FROM badges WHERE player = ?")?;
    let badges = query.query_map([player], |row| {
        Ok(((row.get(0)?, row.get(1)?), row.get(2)?))
    })?;
    progress.badges = badges.collect::<Result<_>>()?;
    let counts = duels::COUNTS;
    let sql =
        format!("SELECT {counts}, game, rival FROM duels WHERE player = ? GROUP BY game, rival");
    let mut query = db.prepare_cached(&sql)?;
    let scores = query.query_map([player], |row| {
        Ok(((row.get(3)?, row.get(4)?), DuelScore::from_row(row)?))
    })?;
    progress.duels = scores.collect::<Result<_>>()?;
    Ok(progress)
}

pub fn past_results(
    db: &Connection,
    player: Option<i64>,
    game: &dyn Game,
) -> Result<Vec<PastResult>> {
    let sql = "SELECT game, mode, name, boards.code, level, day, best_score, best_stars, assisted OR best_score > score
        FROM results CROSS JOIN boards ON boards.id = board
        WHERE player = ? AND game = ? AND scored ORDER BY day, results.id";
    let result = |row: &rusqlite::Row| {
        Ok(PastResult {
            board: Board::from_row(row)?,
            day: row.get(5)?,
            score: loaded(row.get(6)?),
            stars: row.get(7)?,
            assisted: row.get(8)?,
        })
    };
    db.prepare_cached(sql)?
        .query_map((player, game.about().name), result)?
        .collect()
}
