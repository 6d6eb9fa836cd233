//! The real binary with a million results from 1,000 players. Each figure is a script's line, there
//! and back through a pipe, so it includes the queries and the frame.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::timing::report;

const RUNS: usize = 30;

/// Every player has each daily puzzle of the last 100 days, 120 wins of levels and 480 free games,
/// most of them classic 2048. They are interleaved, as years of play would leave them.
const FILL: &str = "
    CREATE TEMP TABLE numbers AS
        WITH RECURSIVE up (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM up WHERE n < 999) SELECT n FROM up;
    INSERT INTO players (name) SELECT 'player' || n FROM numbers;
    CREATE TEMP TABLE turns AS
        SELECT game, 'daily' AS mode, date('now', -n || ' days') AS name, date('now', -n || ' days') AS day
            FROM numbers, (SELECT DISTINCT game FROM levels) WHERE n BETWEEN 0 AND 99
        UNION ALL SELECT * FROM (SELECT game, 'levels', id, date('now', '-50 days') FROM levels LIMIT 120)
        UNION ALL SELECT iif(n < 400, '2048', 'match3'), iif(n < 400, 'classic', 'timed'),
            iif(n < 400, '4x4', '7x7'), date('now', -(n % 100) || ' days') FROM numbers WHERE n < 480;
    INSERT OR IGNORE INTO boards (game, mode, name, code, level) SELECT game, mode, name, '', '' FROM turns;
    INSERT INTO results (play, player, board, code, day, finished, scored, ranked, score, stars, assisted,
            ranked_ms, played_ms, moves, won, best_score, best_stars, steps)
        SELECT hex(randomblob(8)), players.id, boards.id, iif(mode IN ('daily', 'levels'), NULL, hex(randomblob(5))),
            day, 1, 1, 1, abs(random() % 20000), 2, random() % 4 = 0, 90000, 90000, 100, 1, 20000, 2, 100
        FROM turns JOIN boards USING (game, mode, name), players WHERE players.name != ''
        ORDER BY day, random();
    INSERT INTO records SELECT id, printf('%.1000c', 'x') FROM results;";

struct Script {
    child: Child,
    answers: BufReader<ChildStdout>,
}

fn arcade(data: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzle-arcade"));
    command
        .args(arguments.split(' '))
        .arg("--data-dir")
        .arg(data);
    command
}

impl Script {
    fn start(data: &Path, player: usize) -> Self {
        let mut command = arcade(data, &format!("--script - --player player{player}"));
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        Self { child, answers }
    }

    fn time(&mut self, lines: &str) -> Duration {
        let start = Instant::now();
        writeln!(self.child.stdin.as_ref().unwrap(), "{lines}\nlegal").unwrap();
        assert!(
            self.answers.read_line(&mut String::new()).unwrap() > 0,
            "{lines}"
        );
        start.elapsed()
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        let _ = self.child.wait();
    }
}

fn fill(data: &Path) {
    let output = |arguments| arcade(data, arguments).output().unwrap().stdout;
    output("scores");
    let db = rusqlite::Connection::open(data.join("arcade.db")).unwrap();
    db.execute_batch("PRAGMA cache_size = -1000000; BEGIN; CREATE TEMP TABLE levels (game, id)")
        .unwrap();
    let list: Value = serde_json::from_slice(&output("list --json")).unwrap();
    for game in list["games"].as_array().unwrap() {
        for level in game["levels"].as_array().unwrap() {
            db.execute(
                "INSERT INTO levels VALUES (?, ?)",
                [game["name"].as_str(), level["id"].as_str()],
            )
            .unwrap();
        }
    }
    db.execute_batch(&format!("{FILL} COMMIT")).unwrap();
    let count: i64 = db
        .query_row("SELECT count(*) FROM results", [], |row| row.get(0))
        .unwrap();
    assert_eq!(count, 1_000_000);
}

pub fn run() {
    let data = tempfile::tempdir().unwrap();
    fill(data.path());
    let win = "expect status = won\nexpect \"of 1,000\"";
    // What to do first, and then what to time.
    let cases = [
        ("start, to the main menu", "", "expect \"4 of \"".into()),
        (
            "store a win, and rank it among up to 30",
            "open --game 2048 --level 1 --seed 5\nkey left left",
            "key left\nexpect \"Your rank\"".into(),
        ),
        (
            "store a win, and rank it among 1,000",
            "open --game 2048 --level 1\nkey left left",
            format!("key left\n{win}"),
        ),
        (
            "the day",
            "open",
            "click \"Daily puzzles\"\nexpect \"of 1,000\"".into(),
        ),
        (
            "the day's results",
            "",
            "key tab\nexpect \"attempts\"".into(),
        ),
        ("the week", "", "key tab\nexpect \"all games\"".into()),
        (
            "the scores, at 400,000 on one board",
            "open",
            "click \"Scores\"\nexpect \" 1. player\"".into(),
        ),
        (
            "the profile",
            "open",
            "key p\nexpect \"Classic 4×4\"".into(),
        ),
        (
            "a list of levels",
            "open\nclick \"Pipes\"",
            "click \"Levels\"\nexpect \"Chapter\"".into(),
        ),
    ];
    let mut times = vec![Vec::new(); cases.len()];
    for player in 0..RUNS {
        let mut script = Script::start(data.path(), player);
        for ((_, before, timed), times) in cases.iter().zip(&mut times) {
            let timed: &String = timed;
            if !before.is_empty() {
                script.time(before);
            }
            times.push(script.time(timed));
        }
    }
    for ((name, ..), times) in cases.iter().zip(times) {
        report(name, times);
    }
}
