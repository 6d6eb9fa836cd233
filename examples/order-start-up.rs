//! `cargo run --example order-start-up` rewrites `start-up.ld`, the list of the functions that run
//! before a first frame. It needs Linux and valgrind.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/arcade/pty.rs"]
mod pty;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use pty::Pty;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const STARTS: [&str; 6] = [
    "",
    "-g 2048",
    "-g match3",
    "-g pipes",
    "-g bubbles",
    "--kiosk --player a",
];
const PLAY_AND_QUIT: &str = " d s a w d d s s a a w q";
/// The first function after the first frame, as it is mangled.
const AFTER_FRAME: &str = "*6Events3new*";
const HEADER: &str =
    "/* Written by `cargo run --example order-start-up`; docs/performance.md says why. */";

fn main() -> Result<()> {
    let build = "rustc --release --bin puzzle-arcade --target-dir target -- -C strip=none";
    ensure!(
        Command::new(env!("CARGO"))
            .args(build.split(' '))
            .current_dir(ROOT)
            .status()?
            .success()
    );

    let mut users: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
    for (index, arguments) in STARTS.iter().enumerate() {
        let home = tempfile::tempdir()?;
        // The second start finds the first one's save.
        for visit in 0..2 {
            for pattern in trace(arguments, home.path())? {
                users.entry(pattern).or_default().insert(2 * index + visit);
            }
        }
    }
    // What every start needs comes first, and then what each game needs, together.
    let mut ordered: Vec<_> = users.iter().collect();
    ordered.sort_by_key(|(_, starts)| (Reverse(starts.len()), *starts));
    let lines: String = ordered
        .iter()
        .map(|(pattern, _)| format!("*(.text*.{pattern})\n"))
        .collect();
    let script =
        format!("{HEADER}\nSECTIONS {{ .text.start-up : {{\n{lines}}} }} INSERT BEFORE .text;\n");
    Ok(fs::write(Path::new(ROOT).join("start-up.ld"), script)?)
}

fn trace(arguments: &str, home: &Path) -> Result<Vec<String>> {
    let mut command = Command::new("valgrind");
    command.args(
        "--tool=callgrind --demangle=no --compress-strings=no --callgrind-out-file=calls"
            .split(' '),
    );
    command.arg(format!("--dump-before={AFTER_FRAME}"));
    command
        .arg(Path::new(ROOT).join("target/release/puzzle-arcade"))
        .args(arguments.split_whitespace());
    let mut pty = Pty::spawn(command.current_dir(home).env_clear().env("HOME", home));
    pty.wait_until("a frame", |pty| pty.screen().alternate_screen());
    pty.send(PLAY_AND_QUIT);
    pty.wait_until("the end", |pty| !matches!(pty.child.try_wait(), Ok(None)));
    let calls = fs::read_to_string(home.join("calls.1"))
        .context(format!("{AFTER_FRAME} was never called"))?;
    Ok(calls
        .lines()
        .filter_map(|line| pattern(line.strip_prefix("fn=")?))
        .collect())
}

/// A Rust symbol, with a wildcard for the hashes and numbers that differ from one build to the next.
fn pattern(symbol: &str) -> Option<String> {
    let symbol = symbol.split('\'').next()?;
    if symbol.starts_with("_ZN") {
        return Some(format!("{}17h*", symbol.rsplit_once("17h")?.0));
    }
    let symbol = symbol
        .split_once('.')
        .map_or(symbol.to_owned(), |(name, _)| format!("{name}.*"));
    let mut parts = symbol.strip_prefix("_R")?.split("Cs");
    let start = format!("_R{}", parts.next()?);
    parts.try_fold(start, |before, part| {
        Some(format!("{before}Cs*_{}", part.split_once('_')?.1))
    })
}
