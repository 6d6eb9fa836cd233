//! Fifty players at once, through a real `sshd` on the loopback address.

use std::fs;
use std::time::Duration;

use crate::process::figure;
use crate::pty::Pty;
use crate::sshd::Sshd;
use crate::{GAMES, STILL, percentile, press, report};

const PLAYERS: usize = 50;
const KEYS_EACH: usize = 40;

fn descendants(process: u32) -> Vec<u32> {
    let children =
        fs::read_to_string(format!("/proc/{process}/task/{process}/children")).unwrap_or_default();
    children
        .split_whitespace()
        .flat_map(|child| child.parse())
        .flat_map(|child| [vec![child], descendants(child)].concat())
        .collect()
}

/// Each player waits for a still screen and then presses a key: about three a second.
fn play(pty: &mut Pty, keys: &[&str]) -> Vec<Duration> {
    let timed = |key: &&str| {
        pty.drain(STILL);
        press(pty, key, STILL * 4)
    };
    keys.iter()
        .cycle()
        .take(KEYS_EACH)
        .filter_map(timed)
        .collect()
}

pub fn run() {
    let players: Vec<String> = (1..=PLAYERS)
        .map(|number| format!("player{number}"))
        .collect();
    let sshd = Sshd::start(&players);
    let connect = |(player, (choice, keys)): (&String, (&str, &'static [&'static str]))| {
        let mut pty = Pty::spawn(&mut sshd.client(player, choice.split(' ').nth(1).unwrap()));
        pty.wait_for("Esc menu");
        (pty, keys)
    };
    let mut connections: Vec<_> = players
        .iter()
        .zip(GAMES.into_iter().cycle())
        .map(connect)
        .collect();
    let mut times: Vec<Duration> = std::thread::scope(|scope| {
        let threads: Vec<_> = connections
            .iter_mut()
            .map(|(pty, keys)| scope.spawn(|| play(pty, keys)))
            .collect();
        threads
            .into_iter()
            .flat_map(|thread| thread.join().unwrap())
            .collect()
    });
    let (median, p99) = (percentile(&mut times, 50), percentile(&mut times, 99));
    report(
        &format!("{PLAYERS} players, key to first byte"),
        format!("median {median:.2?}  p99 {p99:.2?}  ({} keys)", times.len()),
    );
    for name in ["puzzle-arcade", "sshd"] {
        let named = |process: &u32| {
            fs::read_to_string(format!("/proc/{process}/comm"))
                .is_ok_and(|found| found.starts_with(name))
        };
        let processes: Vec<u32> = descendants(sshd.server.id())
            .into_iter()
            .filter(named)
            .collect();
        let memory: u64 = processes
            .iter()
            .map(|process| figure(&format!("/proc/{process}/smaps_rollup"), "Pss"))
            .sum();
        report(
            &format!("{} {name} processes", processes.len()),
            format!("{:.1} MB in all (PSS)", memory as f64 / 1000.0),
        );
    }
}
