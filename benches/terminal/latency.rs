//! Time to the first frame, and from a key to the first byte.

use std::thread;
use std::time::{Duration, Instant};

use crate::pty::{PATIENCE, Pty};
use crate::{ARROWS, BINARY, GAMES, PEER, Program, STILL, percentile, press, report};

const STARTS: usize = 300;
const ROUNDS: usize = 8;
const KEYS_A_ROUND: usize = 60;

fn report_all(rows: Vec<(&str, Vec<Duration>)>) {
    for (name, mut times) in rows {
        let median = percentile(&mut times, 50);
        let p99 = percentile(&mut times, 99);
        let samples = times.len();
        report(
            name,
            format!("median {median:>9.2?}  p99 {p99:>9.2?}  ({samples} samples)"),
        );
    }
}

/// Until the last thing that the first frame draws has arrived. The programs take turns.
pub fn start() {
    let mut programs: Vec<(&str, Program, &[u8])> = Program::peer()
        .map(|peer| ("Debian's 2048", peer, &b"or q"[..]))
        .into_iter()
        .collect();

    let mut add = |name, program| programs.push((name, program, &b"\x1b[?2026l"[..]));
    add("menu", Program::arcade(""));
    for choice in [
        "--game 2048",
        "--game match3",
        "--game pipes",
        "--game bubbles",
    ] {
        add(choice, played(choice, &[]));
    }
    add(
        "--game match3, some moves in",
        played("--game match3", GAMES[1].1),
    );
    add(
        "--game match3 --level 1, a new game",
        Program::arcade("--game match3 --level 1"),
    );
    let mut rows: Vec<_> = programs
        .iter()
        .map(|(name, ..)| (*name, Vec::new()))
        .collect();
    for _ in 0..STARTS {
        for ((_, program, end), (_, times)) in programs.iter().zip(&mut rows) {
            let start = Instant::now();
            let mut pty = Pty::spawn(&mut program.command());
            while !pty.output.windows(end.len()).any(|window| window == *end) {
                assert!(pty.read(PATIENCE) > 0);
            }
            times.push(start.elapsed());
        }
    }
    report_all(rows);
}

fn played(choice: &str, keys: &[&str]) -> Program {
    let program = Program::arcade(choice);
    let mut pty = program.ready();
    pty.send(keys.concat().repeat(3) + "q");
    pty.drain(STILL);
    program
}

/// Each key comes to a still screen. The programs are played side by side, each in a new game
/// every round, so that the first move, which starts the saving, is among the samples.
pub fn keys() {
    let peer = Program::peer().map(|_| ("Debian's 2048", PEER, "", &ARROWS[..]));
    let programs = peer
        .into_iter()
        .chain(GAMES.map(|(choice, keys)| (choice, BINARY, choice, keys)));
    let players = programs.map(|(name, path, choice, keys)| {
        (
            name,
            thread::spawn(move || {
                (0..ROUNDS)
                    .flat_map(|_| round(&Program::new(path, choice), keys))
                    .collect()
            }),
        )
    });
    let players: Vec<_> = players.collect();
    let rows = players
        .into_iter()
        .map(|(name, player)| (name, player.join().unwrap()));
    report_all(rows.collect());
}

fn round(program: &Program, keys: &[&str]) -> Vec<Duration> {
    let mut pty = program.ready();
    let answered = |key: &&str| {
        let time = press(&mut pty, key, STILL);
        pty.drain(STILL);
        time
    };
    keys.iter()
        .cycle()
        .take(KEYS_A_ROUND)
        .filter_map(answered)
        .collect()
}
