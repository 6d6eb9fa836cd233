//! Storing a play's result, and the rules that keep it fair. `docs/results.md` has them in words.
//!
//! A play may be reported any number of times, from any copy of it, to the same effect.

use rusqlite::{Connection, OptionalExtension, Result, named_params};

use super::facts::Facts;
use super::{add_player, duels, standings, studied};
use crate::engine::{Badge, Status};
use crate::store::Record;

/// Where a play stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Placing {
    pub worth: Worth,
    /// Also by help that came before this play.
    pub assisted: bool,
    pub attempts: u32,
    /// The player's place on this board, and how many players have one. Only once the play has ended.
    pub rank: Option<(usize, usize)>,
    /// Its score, if it has just ended as the player's best on this board.
    pub new_best: Option<u64>,
    /// The badges that this play was the first to earn.
    pub badges: Vec<&'static Badge>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Worth {
    /// It has a goal, and is not won.
    #[default]
    NoScore,
    Ranked,
    /// Practice: a daily puzzle won on another day than its own.
    OffItsDay,
    /// Practice: the daily puzzle was won before, or this play has a result that stays.
    AlreadySettled,
    /// Nothing: "watch it play" made some of the moves.
    Watched,
    /// Nothing: it goes on from a record that is not the player's.
    Borrowed,
}

/// What is stored of the play so far.
#[derive(Default)]
struct Stored {
    id: i64,
    finished: bool,
    scored: bool,
    ranked: bool,
    score: i64,
    assisted: bool,
    attempts: u32,
    /// In any copy of the play.
    helped: bool,
    borrowed: bool,
    steps: u32,
    checksum: u32,
}

/// What a daily puzzle's result carries from the player's other plays of it.
#[derive(Default)]
struct Earlier {
    attempts: u32,
    played_ms: i64,
    helped: bool,
    ranked: bool,
}

pub fn store(db: &mut Connection, name: &str, record: &Record) -> Result<Placing> {
    if let Some(rival) = record.setup.rival() {
        let counts = duels::store(db, name, record, rival)?;
        let worth = if counts {
            Worth::Ranked
        } else {
            Worth::NoScore
        };
        return Ok(Placing {
            worth,
            ..Placing::default()
        });
    }
    let facts = Facts::of(record);
    let change = db.transaction()?;
    let player = add_player(&change, name)?;
    let report = Report::new(&change, player, &facts)?;
    let mut placing = report.store()?;
    let before = report.stored;
    change.commit()?;
    if facts.is_finished() {
        let rows = standings::of_board(db, Some(player), &facts.board, false)?;
        if let Some(index) = rows.iter().position(|row| row.is_own) {
            placing.rank = Some((index + 1, rows.len()));
            if rows[index].result == before.id && !(before.finished && before.ranked) {
                placing.new_best = Some(rows[index].score);
            }
        }
    }
    Ok(placing)
}

struct Report<'a> {
    db: &'a Connection,
    player: i64,
    board: i64,
    facts: &'a Facts<'a>,
    stored: Stored,
    earlier: Earlier,
    /// Whether another copy of the play had already gone on from where this one branches off.
    is_branch: bool,
    /// Whether the player was shown moves of this puzzle before this report.
    is_studied: bool,
}

impl<'a> Report<'a> {
    fn new(db: &'a Connection, player: i64, facts: &'a Facts) -> Result<Self> {
        let board = facts.board.add(db)?;
        let stored = match find(db, player, &facts.record.id)? {
            Some(stored) => stored,
            None => add(db, player, board, facts)?,
        };
        let earlier = match facts.board.date() {
            Some(_) => earlier(db, player, board, stored.id)?,
            None => Earlier::default(),
        };
        let is_branch =
            facts.steps < stored.steps || facts.checksum(stored.steps) != stored.checksum;
        Ok(Self {
            db,
            player,
            board,
            facts,
            stored,
            earlier,
            is_branch,
            is_studied: studied::applies(db, player, &facts.record.setup, facts.day)?,
        })
    }

    fn store(&self) -> Result<Placing> {
        let facts = self.facts;
        let replaces = self.replaces_result();
        let worth = self.worth(replaces);
        if replaces {
            self.store_result(worth == Worth::Ranked)?;
        }
        self.store_play(replaces)?;
        if facts.shown {
            studied::note(self.db, self.player, &facts.record.setup, facts.day)?;
        }
        // What came after a result does not change it.
        let (assisted, attempts) = if !replaces && self.is_the_stored_result() {
            (self.stored.assisted, self.stored.attempts)
        } else {
            (self.is_assisted(), self.earlier.attempts + 1)
        };
        Ok(Placing {
            worth,
            assisted,
            attempts,
            rank: None,
            new_best: None,
            badges: self.store_badges()?,
        })
    }

    fn is_the_stored_result(&self) -> bool {
        let Self { facts, stored, .. } = self;
        stored.scored
            && !self.is_branch
            && facts.steps == stored.steps
            && facts.score == stored.score
    }

    fn began_early(&self) -> bool {
        let date = self.facts.board.date();
        date.is_some_and(|date| self.facts.record.date < date)
    }

    fn is_own_work(&self) -> bool {
        !self.facts.watched && !self.stored.borrowed
    }

    fn scores(&self) -> bool {
        self.facts.has_score && self.is_own_work()
    }

    /// Whether the player knew something of this game that a first, fair try does not.
    fn had_foresight(&self) -> bool {
        // A play's own help is in its record, which also says what came before it.
        let was_helped_elsewhere =
            (self.stored.helped || self.stored.assisted) && !self.facts.assisted;
        let was_shown_elsewhere = self.is_studied && !self.facts.shown;
        self.began_early()
            || self.earlier.helped
            || self.is_branch
            || was_helped_elsewhere
            || was_shown_elsewhere
    }

    fn is_assisted(&self) -> bool {
        self.facts.assisted || self.had_foresight()
    }

    fn replaces_result(&self) -> bool {
        let Self { facts, stored, .. } = self;
        if !stored.scored {
            return self.scores() || !self.is_branch;
        }
        let is_first_daily_win = stored.ranked && facts.board.date().is_some();
        // An unfinished game is ranked as it stands, so it gives way once help has added to its score.
        let is_final = stored.finished || facts.score == stored.score;
        let would_lose_a_clean_result = is_final && !stored.assisted && self.is_assisted();
        let is_better =
            facts.score > stored.score || (facts.score == stored.score && !self.is_branch);
        self.scores() && is_better && !is_first_daily_win && !would_lose_a_clean_result
    }

    fn worth(&self, replaces: bool) -> Worth {
        let Self { facts, stored, .. } = self;
        if stored.borrowed {
            Worth::Borrowed
        } else if facts.watched {
            Worth::Watched
        } else if !facts.has_score {
            Worth::NoScore
        } else if stored.ranked && self.is_the_stored_result() {
            Worth::Ranked
        } else if facts.board.date().is_some_and(|date| date != facts.day) {
            Worth::OffItsDay
        } else if self.earlier.ranked || !replaces {
            Worth::AlreadySettled
        } else {
            Worth::Ranked
        }
    }

    fn store_result(&self, ranked: bool) -> Result<()> {
        let facts = self.facts;
        let sql =
            "UPDATE results SET board = :board, code = :code, day = :day, finished = :finished,
                scored = :scored, ranked = :ranked, score = :score, stars = :stars,
                assisted = :assisted, attempts = :attempts, ranked_ms = :ranked_ms
            WHERE id = :id";
        self.db.prepare_cached(sql)?.execute(named_params! {
            ":id": self.stored.id,
            ":board": self.board,
            ":code": facts.code,
            ":day": facts.day,
            ":finished": facts.is_finished(),
            ":scored": self.scores(),
            ":ranked": ranked,
            ":score": facts.score,
            ":stars": facts.stars,
            ":assisted": self.is_assisted(),
            ":attempts": self.earlier.attempts + 1,
            ":ranked_ms": facts.played_ms.saturating_add(self.earlier.played_ms),
        })?;
        store_record(self.db, self.stored.id, facts.record)
    }

    fn store_play(&self, is_the_result: bool) -> Result<()> {
        let facts = self.facts;
        let if_scored = |value: i64| if self.scores() { value } else { 0 };
        let (steps, checksum) = if self.is_branch && !is_the_result {
            (self.stored.steps, self.stored.checksum)
        } else {
            (facts.steps, facts.checksum(facts.steps))
        };
        let sql = "UPDATE results SET played_ms = max(coalesce(played_ms, 0), :played_ms),
                moves = max(moves, :moves), won = won OR :won, helped = helped OR :helped,
                best_score = max(best_score, :score), best_stars = max(best_stars, :stars),
                steps = :steps, checksum = :checksum
            WHERE id = :id";
        self.db.prepare_cached(sql)?.execute(named_params! {
            ":id": self.stored.id,
            ":played_ms": facts.played_ms,
            ":moves": if self.is_own_work() { facts.moves } else { 0 },
            ":won": self.scores() && facts.status == Status::Won,
            ":helped": facts.assisted || self.began_early() || !self.is_own_work(),
            ":score": if_scored(facts.score),
            ":stars": if_scored(facts.stars.into()),
            ":steps": steps,
            ":checksum": checksum,
        })?;
        Ok(())
    }

    fn store_badges(&self) -> Result<Vec<&'static Badge>> {
        let facts = self.facts;
        // What came before a play's help was settled when that help was first reported.
        let had_help = self.stored.helped || self.stored.assisted;
        let may_earn = !self.stored.borrowed && !had_help && !self.had_foresight();
        let mut add = self
            .db
            .prepare_cached("INSERT OR IGNORE INTO badges VALUES (?, ?, ?, ?, ?)")?;
        let mut find = self.db.prepare_cached(
            "SELECT 1 FROM badges WHERE (player, game, badge, result) = (?, ?, ?, ?)",
        )?;
        let mut first_earned = Vec::new();
        for &badge in &facts.badges {
            if may_earn {
                add.execute((
                    self.player,
                    &facts.board.game,
                    badge.id,
                    self.stored.id,
                    facts.day,
                ))?;
            }
            if find.exists((self.player, &facts.board.game, badge.id, self.stored.id))? {
                first_earned.push(badge);
            }
        }
        Ok(first_earned)
    }
}

pub(super) fn store_record(db: &Connection, result: i64, record: &Record) -> Result<()> {
    db.prepare_cached("INSERT OR REPLACE INTO records VALUES (?, ?)")?
        .execute((result, record.to_text()))?;
    Ok(())
}

fn find(db: &Connection, player: i64, play: &str) -> Result<Option<Stored>> {
    let sql = "SELECT id, finished, scored, ranked, score, assisted, borrowed, steps, checksum,
            attempts, helped
        FROM results WHERE play = ? AND player = ?";
    let stored = |row: &rusqlite::Row| {
        Ok(Stored {
            id: row.get(0)?,
            finished: row.get(1)?,
            scored: row.get(2)?,
            ranked: row.get(3)?,
            score: row.get(4)?,
            assisted: row.get(5)?,
            borrowed: row.get(6)?,
            steps: row.get(7)?,
            checksum: row.get(8)?,
            attempts: row.get(9)?,
            helped: row.get(10)?,
        })
    };
    db.prepare_cached(sql)?
        .query_row((play, player), stored)
        .optional()
}

/// A play that is new to this player is borrowed if it came from a file, or another player has it.
fn add(db: &Connection, player: i64, board: i64, facts: &Facts) -> Result<Stored> {
    let play = &facts.record.id;
    let is_anothers = db
        .prepare_cached("SELECT 1 FROM results WHERE play = ? AND NOT borrowed")?
        .exists([play])?;
    let borrowed = facts.borrowed || is_anothers;
    let sql = "INSERT INTO results (play, player, board, day, borrowed) VALUES (?, ?, ?, ?, ?)";
    let id = db
        .prepare_cached(sql)?
        .insert((play, player, board, facts.day, borrowed))?;
    Ok(Stored {
        id,
        borrowed,
        ..Stored::default()
    })
}

fn earlier(db: &Connection, player: i64, board: i64, except: i64) -> Result<Earlier> {
    let sql = "SELECT total(steps > 0), total(played_ms), total(ranked) > 0, total(helped) > 0
        FROM results WHERE player = ?1 AND board = ?2 AND id != ?3";
    db.prepare_cached(sql)?
        .query_row([player, board, except], |row| {
            Ok(Earlier {
                attempts: row.get::<_, f64>(0)? as u32,
                played_ms: row.get::<_, f64>(1)? as i64,
                ranked: row.get(2)?,
                helped: row.get(3)?,
            })
        })
}
