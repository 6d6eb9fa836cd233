//! How saving scales, measured on the real binary: each figure includes its start and exit.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use puzzle_arcade::internals::{Level, Random, Rules, Twenty48};

use crate::timing::measure;

const BOARD_SIDE: usize = 8;

/// Runs a script that ends in `state`, and returns the peak memory in kB at that point.
fn run_script(data: &Path, choice: &str, script: String) -> u64 {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzle-arcade"));
    command
        .args(choice.split_whitespace())
        .args(["--script", "-", "--data-dir"])
        .arg(data);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .as_ref()
        .unwrap()
        .write_all((script + "state\n").as_bytes())
        .unwrap();
    assert!(
        BufReader::new(child.stdout.as_mut().unwrap())
            .lines()
            .next()
            .is_some()
    );
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    // Killed, so that the next run finds the save just as this one did.
    child.kill().unwrap();
    child.wait().unwrap();
    status
        .split("VmHWM:")
        .nth(1)
        .and_then(|rest| rest.split_whitespace().next()?.parse().ok())
        .unwrap_or(0)
}

/// A script of this many moves on the largest 2048 board, which lasts under almost any play.
fn long_game(moves: usize) -> String {
    let board = format!("{}\n", ". ".repeat(BOARD_SIDE)).repeat(BOARD_SIDE);
    let mut state: Twenty48 = Level::parse(&format!("game = '2048'\nboard = '''{board}'''"))
        .unwrap()
        .start(1)
        .unwrap();
    let mut random = Random::new(1);
    let mut next = || {
        let mut legal = state.legal_moves();
        // Never up, while there is a choice.
        legal.drain(..usize::from(legal.len() == 4));
        let step = random.pick(&legal).expect("the game lasts");
        state.apply(&step).unwrap();
        format!("move {step}\n")
    };
    (0..moves)
        .map(|_| next())
        .fold("resize 0x0\n".to_owned(), |script, line| script + &line)
}

pub fn run() {
    for moves in [20_000, 200_000] {
        let data = tempfile::tempdir().unwrap();
        run_script(
            data.path(),
            &format!("--game 2048 --size {BOARD_SIDE} --seed 1"),
            long_game(moves),
        );
        let mut peak = 0;
        let resume = |_| {
            peak = run_script(
                data.path(),
                "--game 2048",
                format!("expect moves = {moves}\n"),
            )
        };
        measure(&format!("resume a game of {moves} moves"), 15, resume);
        println!("  {:<52} {:.1} MB", "  peak memory", peak as f64 / 1000.0);
    }
    for games in [0, 1000] {
        let data = tempfile::tempdir().unwrap();
        run_script(
            data.path(),
            "--game 2048",
            "key left right n\n".repeat(games),
        );
        assert_eq!(
            fs::read_dir(data.path().join("history")).map_or(0, Iterator::count),
            games
        );
        measure(
            &format!("start at the menu with {games} past games"),
            100,
            |_| run_script(data.path(), "", String::new()),
        );
    }
}
