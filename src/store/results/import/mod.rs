//! Takes in the scores, progress, settings and saves of format 1: all players' at once, in one
//! transaction, so that a kill leaves all of it or none.

mod files;

use std::path::Path;

use rusqlite::{Connection, OptionalExtension, Result, named_params};

use super::catch_up::{length_of, mark_seen, saves_in};
use super::database::store_setting;
use super::facts::Facts;
use super::report::store_record;
use super::{Board, add_player, stored};
use crate::engine::{Day, Status};
use crate::store::Record;
use crate::store::notices::FileNotices;
use files::{Best, Progress, Scores, Settings, Statistics};

pub fn once(db: &mut Connection, root: &Path, notices: &FileNotices) -> Result<()> {
    let is_done = |db: &Connection| {
        db.prepare_cached("SELECT 1 FROM imports WHERE format = 1")?
            .exists([])
    };
    if is_done(db)? {
        return Ok(());
    }
    let change = db.transaction()?;
    // Another copy may have done it while we waited.
    if is_done(&change)? {
        return Ok(());
    }
    let scores = files::read_all::<Scores>(root, "scores", notices);
    import_scores(&change, scores.into_iter().map(|(_, scores)| scores))?;
    for (name, home) in files::homes(root) {
        import_player(&change, add_player(&change, &name)?, &home, notices)?;
    }
    change.execute("INSERT INTO imports VALUES (1)", [])?;
    change.commit()
}

/// A score of format 1.
struct OldResult<'a> {
    play: &'a str,
    player: i64,
    board: &'a Board,
    day: Day,
    score: u64,
    assisted: bool,
}

impl OldResult<'_> {
    fn insert(&self, db: &Connection) -> Result<()> {
        // Format 1 could rank one play twice, with help and without, and stand-ins can repeat it.
        let sql = "INSERT INTO results (play, player, board, day, score, best_score, assisted, helped,
                ranked, scored, finished, imported)
            VALUES (
                iif(EXISTS (SELECT 1 FROM results WHERE play = :play AND player = :player AND assisted != :assisted),
                    :play || '*', :play),
                :player, :board, :day, :score, :score, :assisted, :assisted, :ranked, 1, 1, 1)
            ON CONFLICT DO UPDATE SET score = max(score, :score), best_score = max(best_score, :score)";
        db.prepare_cached(sql)?.execute(named_params! {
            ":play": self.play,
            ":player": self.player,
            ":board": self.board.add(db)?,
            ":day": self.day,
            ":score": stored(self.score),
            ":assisted": self.assisted,
            ":ranked": self.board.date().is_none_or(|date| date == self.day),
        })?;
        Ok(())
    }
}

fn import_scores(db: &Connection, files: impl Iterator<Item = Scores>) -> Result<()> {
    let mut tables: Vec<_> = files.flat_map(|scores| scores.tables).collect();
    // Of a play that is in both tables, the assisted result is the one that can go on.
    tables.sort_by_key(|table| !table.assisted);
    for table in tables {
        let board = Board::named(&table.game, &table.mode, &table.board);
        for score in table.scores {
            let player = add_player(db, &score.player.unwrap_or_default())?;
            OldResult {
                play: &score.id,
                player,
                board: &board,
                day: score.date,
                score: score.score,
                assisted: table.assisted,
            }
            .insert(db)?;
        }
    }
    Ok(())
}

fn import_player(db: &Connection, player: i64, home: &Path, notices: &FileNotices) -> Result<()> {
    // The first that can be read is the one that was in use.
    if let Some((_, settings)) = files::read_all::<Settings>(home, "settings", notices).first() {
        for setting in settings.changes() {
            store_setting(db, player, &setting)?;
        }
    }
    for path in saves_in(home) {
        if let Ok((record, _)) = Record::read(&path)
            && !record.is_of_this_format()
        {
            import_record(db, player, &record)?;
            mark_seen(db, player, &path, length_of(&path))?;
        }
    }
    let progress = files::read_all::<Progress>(home, "progress", notices);
    for (path, progress) in &progress {
        for (key, best) in &progress.bests {
            import_best(db, player, key, best, files::last_changed(path))?;
        }
        for (game, statistics) in &progress.statistics {
            import_statistics(db, player, game, statistics)?;
        }
    }
    Ok(())
}

/// Gives a result its record. A play that had no score gets none now: it may have been watched.
fn import_record(db: &Connection, player: i64, record: &Record) -> Result<()> {
    if !record.has_moves() {
        return Ok(());
    }
    let facts = Facts::of(record);
    let sql = "INSERT INTO results (play, player, board, day, finished, moves, won, helped, steps, checksum, imported)
        VALUES (:play, :player, :board, :day, :finished, :moves, :won, :helped, :steps, :checksum, 1)
        ON CONFLICT DO UPDATE SET finished = :finished, moves = :moves, won = :won, helped = :helped,
            steps = :steps, checksum = :checksum WHERE :steps > steps
        RETURNING id";
    let row = named_params! {
        ":play": record.id,
        ":player": player,
        ":board": facts.board.add(db)?,
        ":day": facts.day,
        ":finished": facts.is_finished(),
        ":moves": facts.moves,
        ":won": facts.status == Status::Won,
        ":helped": facts.assisted,
        ":steps": facts.steps,
        ":checksum": facts.checksum(facts.steps),
    };
    match db
        .prepare_cached(sql)?
        .query_row(row, |row| row.get(0))
        .optional()?
    {
        Some(result) => store_record(db, result, record),
        None => Ok(()),
    }
}

/// Puts a best's stars on its result. One that the score tables had dropped becomes a result again.
fn import_best(db: &Connection, player: i64, key: &str, best: &Best, changed: Day) -> Result<()> {
    let [game, mode, name] = key.splitn(3, '/').collect::<Vec<_>>()[..] else {
        return Ok(());
    };
    let board = Board::named(game, mode, name);
    let id = board.add(db)?;
    let day = match board.date() {
        Some(date) if best.on_the_day => date,
        Some(date) if date == changed => date.plus(1).unwrap_or(date),
        _ => changed,
    };
    let top = best.score.max(best.assisted_score);
    for (score, assisted) in [(best.score, false), (best.assisted_score, true)] {
        if score == 0 && (top > 0 || assisted) {
            continue;
        }
        let sql = "SELECT 1 FROM results WHERE player = ? AND board = ? AND scored AND assisted = ?
            AND score >= ? AND ranked >= ?";
        let row = (
            player,
            id,
            assisted,
            stored(score),
            best.on_the_day && !has_ranked(db, player, id)?,
        );
        if !db.prepare_cached(sql)?.exists(row)? {
            let play = format!("best {key} {score}");
            OldResult {
                play: &play,
                player,
                board: &board,
                day,
                score,
                assisted,
            }
            .insert(db)?;
        }
    }
    // Only the top score is known to have earned them all.
    let sql = "UPDATE results SET stars = max(stars, iif(score >= ?1, ?2, min(?2, 1))),
            best_stars = max(best_stars, iif(score >= ?1, ?2, min(?2, 1)))
        WHERE player = ?3 AND board = ?4 AND scored";
    db.prepare_cached(sql)?
        .execute((stored(top), best.stars.min(3), player, id))?;
    Ok(())
}

fn has_ranked(db: &Connection, player: i64, board: i64) -> Result<bool> {
    db.prepare_cached("SELECT 1 FROM results WHERE player = ? AND board = ? AND ranked")?
        .exists([player, board])
}

/// The first file's counts less what the imported plays count for, and then each stand-in's.
fn import_statistics(db: &Connection, player: i64, game: &str, counts: &Statistics) -> Result<()> {
    let sql = "INSERT INTO earlier_statistics
            SELECT ?1, ?2, ?3 - coalesce(sum(moves > 0), 0), ?4 - coalesce(sum(won), 0), ?5 - coalesce(sum(moves), 0)
            FROM results JOIN boards ON boards.id = board WHERE player = ?1 AND game = ?2
        ON CONFLICT DO UPDATE SET played = played + ?3, won = won + ?4, moves = moves + ?5";
    // Far beyond any real count, and safe to add up.
    let count = |count: u64| stored(count.min(1 << 48));
    db.prepare_cached(sql)?.execute((
        player,
        game,
        count(counts.played),
        count(counts.won),
        count(counts.moves),
    ))?;
    Ok(())
}
