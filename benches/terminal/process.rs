//! What the running program costs the machine, from `/proc`.

use std::fs;
use std::time::Duration;

use crate::{BINARY, GAMES, Program, STILL, report};

/// A number from a `/proc` file of `name: value` lines.
pub fn figure(path: &str, name: &str) -> u64 {
    let value = |line: &str| {
        line.strip_prefix(name)?
            .strip_prefix(':')?
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    };
    fs::read_to_string(path)
        .unwrap()
        .lines()
        .find_map(value)
        .unwrap()
}

/// How often any of its threads has gone to sleep.
fn wake_ups(process: u32) -> u64 {
    let threads = fs::read_dir(format!("/proc/{process}/task")).unwrap();
    threads
        .map(|thread| {
            figure(
                &format!("{}/status", thread.unwrap().path().display()),
                "voluntary_ctxt_switches",
            )
        })
        .sum()
}

pub fn idle_and_memory() {
    let others: [(&str, &[&str]); 3] = [
        ("", &["\x1b[B"]),
        ("--game 2048", &["?"]),
        ("edit /dev/null/x --game pipes", &["\x1b[B"]),
    ];
    for (choice, keys) in GAMES.into_iter().chain(others) {
        let program = Program::arcade(choice);
        let mut pty = program.ready();
        for key in keys.iter().cycle().take(41) {
            pty.send(key);
            pty.drain(Duration::from_millis(20));
        }
        pty.drain(4 * STILL);
        let process = pty.child.id();
        let before = wake_ups(process);
        // A fixed wait, since a screen with a clock never falls silent.
        std::thread::sleep(Duration::from_secs(3));
        let bytes = pty.drain(Duration::from_millis(20));
        let memory = figure(&format!("/proc/{process}/status"), "VmHWM") as f64 / 1000.0;
        let name = format!(
            "{} {}",
            if choice.is_empty() { "menu" } else { choice },
            if keys == ["?"] { "(help)" } else { "" }
        );
        report(
            &name,
            format!(
                "in 3 s: {bytes} bytes, {} wake-ups; peak memory {memory:.1} MB",
                wake_ups(process) - before
            ),
        );
    }
    report(
        "binary",
        format!("{:.2} MB", fs::metadata(BINARY).unwrap().len() as f64 / 1e6),
    );
}
