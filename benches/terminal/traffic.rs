//! Bytes on the wire, and keeping up with fast play.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use crate::pty::Pty;
use crate::{ARROWS, GAMES, Program, STILL, percentile, report};

const KEY_GAP: Duration = Duration::from_millis(33);

fn bytes_of(pty: &mut Pty, keys: &str) -> usize {
    pty.send(keys);
    pty.drain(STILL)
}

/// The same game without a terminal, to learn what keys should do.
struct Script(Child);

impl Script {
    fn start(choice: &str) -> Self {
        let mut command = Program::arcade(&format!("{choice} --script -")).command();
        Self(
            command
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()
                .unwrap(),
        )
    }

    /// Runs lines that print one line of JSON.
    fn ask(&mut self, lines: &str) -> serde_json::Value {
        writeln!(self.0.stdin.as_ref().unwrap(), "{lines}").unwrap();
        let answer = BufReader::new(self.0.stdout.as_mut().unwrap())
            .lines()
            .next();
        serde_json::from_str(&answer.unwrap().unwrap()).unwrap()
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}

/// A game of legal swaps, each as the keys that bring the cursor there and those that make it.
pub fn swaps(choice: &str, count: usize) -> Vec<(String, String)> {
    let mut script = Script::start(choice);
    let way = |from: &str, to: &str| {
        let offset = |at: usize| i32::from(to.as_bytes()[at]) - i32::from(from.as_bytes()[at]);
        let steps = |offset: i32, back: &str, on: &str| {
            (if offset < 0 { back } else { on }).repeat(offset.unsigned_abs() as usize)
        };
        steps(offset(0), "a", "d") + &steps(offset(1), "w", "s")
    };
    let mut cursor = script.ask("state")["cursor"].as_str().unwrap().to_owned();
    let swap = |turn: usize| {
        let legal = script.ask("legal");
        let cells: Vec<&str> = legal[turn % legal.as_array().unwrap().len()]
            .as_str()
            .unwrap()
            .split(' ')
            .collect();
        let keys = (
            way(&cursor, cells[1]),
            format!(" {}", way(cells[1], cells[2])),
        );
        cursor = script.ask(&format!("type \"{}{}\"\nstate", keys.0, keys.1))["cursor"]
            .as_str()
            .unwrap()
            .to_owned();
        keys
    };
    (0..count).map(swap).collect()
}

pub fn code_of(choice: &str) -> String {
    Script::start(choice).ask("state")["code"]
        .as_str()
        .unwrap()
        .into()
}

pub fn bytes_a_move() {
    let ours = [
        "--game 2048 --seed 1 --animation off",
        "--game 2048 --seed 1",
    ]
    .map(|choice| (choice, Program::arcade(choice)));
    for (name, program) in Program::peer()
        .map(|peer| ("Debian's 2048", peer))
        .into_iter()
        .chain(ours)
    {
        let mut pty = program.ready();
        let mut sizes: Vec<usize> = ARROWS
            .iter()
            .cycle()
            .take(100)
            .map(|key| bytes_of(&mut pty, key))
            .filter(|&bytes| bytes > 0)
            .collect();
        report(
            name,
            format!(
                "median {} bytes a move  ({} moves)",
                percentile(&mut sizes, 50),
                sizes.len()
            ),
        );
    }
    let choice = "--game match3 --mode endless --seed 1";
    let program = Program::arcade(choice);
    let mut pty = program.ready();
    let play = |(approach, swap): &(String, String)| {
        bytes_of(&mut pty, approach);
        bytes_of(&mut pty, swap)
    };
    let mut sizes: Vec<usize> = swaps(choice, 60).iter().map(play).collect();
    pty.wait_for("Moves 60");
    report(
        choice,
        format!(
            "median {} bytes a move  (60 moves)",
            percentile(&mut sizes, 50)
        ),
    );
}

/// Sends keys 33 ms apart. Returns when each read came and its size, and when the last key went.
fn fast_play(pty: &mut Pty, keys: &[String]) -> (Vec<(Instant, usize)>, Instant) {
    let start = Instant::now();
    let mut reads = Vec::new();
    for (key, turn) in keys.iter().zip(0..) {
        while let Some(left) = (start + KEY_GAP * turn).checked_duration_since(Instant::now()) {
            let bytes = pty.read(left);
            reads.push((Instant::now(), bytes));
        }
        pty.send(key);
    }
    let last_key = Instant::now();
    while let bytes @ 1.. = pty.read(2 * STILL) {
        reads.push((Instant::now(), bytes));
    }
    (reads, last_key)
}

pub fn bursts() {
    let mut scripted = Script::start("--game 2048 --seed 1");
    let legal_slides =
        scripted.ask(&format!("key{}\nstate", " left down right up".repeat(5)))["moves"].clone();
    for remote in [false, true] {
        let program = Program {
            remote,
            ..Program::arcade("--game 2048 --seed 1")
        };
        let mut pty = program.ready();
        let (reads, last_key) = fast_play(
            &mut pty,
            &ARROWS
                .repeat(5)
                .into_iter()
                .map(String::from)
                .collect::<Vec<_>>(),
        );
        pty.wait_for(&format!("Moves {legal_slides}"));
        let lag = reads.last().unwrap().0.saturating_duration_since(last_key);
        report(
            if remote {
                "20 keys, 33 ms apart, as over SSH"
            } else {
                "20 keys, 33 ms apart"
            },
            format!("all applied; still {lag:.0?} after the last"),
        );
    }
    for (choice, keys) in GAMES {
        let choice = format!("{choice} --seed 1");
        let keys: Vec<String> = if choice.contains("match3") {
            swaps(&choice, 60)
                .into_iter()
                .flat_map(|(approach, swap)| [approach, swap])
                .collect()
        } else {
            keys.iter()
                .cycle()
                .take(120)
                .map(|&key| key.into())
                .collect()
        };
        let program = Program {
            remote: true,
            ..Program::arcade(&choice)
        };
        let (reads, _) = fast_play(&mut program.ready(), &keys);
        let second_from = |&(start, _): &(Instant, usize)| {
            reads
                .iter()
                .filter(|(at, _)| (start..start + Duration::from_secs(1)).contains(at))
                .map(|(_, bytes)| bytes)
                .sum::<usize>()
        };
        report(
            &choice,
            format!(
                "busiest second as over SSH: {} bytes",
                reads.iter().map(second_from).max().unwrap()
            ),
        );
    }
}
