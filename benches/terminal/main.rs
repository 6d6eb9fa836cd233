//! `cargo bench --bench terminal [-- start keys bytes bursts idle ssh crowd]`: the release binary on a
//! pty at 80×24, beside Debian's `2048` if that is installed. Linux only; the last two need
//! OpenSSH.

mod crowd;
mod latency;
mod process;
#[path = "../../tests/arcade/pty.rs"]
mod pty;
#[path = "../../tests/arcade/serve/server.rs"]
mod server;
#[path = "../../tests/arcade/sshd.rs"]
mod sshd;
mod traffic;

use std::process::Command;
use std::time::{Duration, Instant};

use pty::Pty;
use rustix::termios::{LocalModes, tcgetattr};
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_puzzle-arcade");
const PEER: &str = "/usr/games/2048";
const LEFT: &str = "\x1b[D";
const RIGHT: &str = "\x1b[C";
const ARROWS: [&str; 4] = [LEFT, "\x1b[B", RIGHT, "\x1b[A"];
/// Longer than any pause within an animation.
const STILL: Duration = Duration::from_millis(200);

/// Each game on its default board, and keys that play it when pressed over and over.
const GAMES: [(&str, &[&str]); 4] = [
    ("--game 2048", &ARROWS),
    (
        "--game match3 --mode endless",
        &[
            " ", RIGHT, " ", "\x1b[B", LEFT, " ", LEFT, "\x1b[A", " ", "\x1b[A", RIGHT, "\x1b[B",
        ],
    ),
    (
        "--game pipes --mode network",
        &[" ", RIGHT, " ", "\x1b[B", " ", LEFT, " ", "\x1b[A"],
    ),
    (
        "--game bubbles --mode endless",
        &[LEFT, LEFT, " ", RIGHT, RIGHT, RIGHT, RIGHT, " ", LEFT, LEFT],
    ),
];

fn main() {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    let suites: [(&str, fn()); 7] = [
        ("start", latency::start),
        ("keys", latency::keys),
        ("bytes", traffic::bytes_a_move),
        ("bursts", traffic::bursts),
        ("idle", process::idle_and_memory),
        ("ssh", crowd::playing),
        ("crowd", crowd::idle),
    ];
    for (name, run) in suites
        .into_iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
    {
        println!("{name}");
        run();
    }
}

/// A program with a home folder of its own, which lasts as long as this does.
struct Program {
    path: &'static str,
    arguments: String,
    home: TempDir,
    /// Whether it is told that it runs over SSH.
    remote: bool,
}

impl Program {
    fn new(path: &'static str, arguments: &str) -> Self {
        Self {
            path,
            arguments: arguments.into(),
            home: tempfile::tempdir().unwrap(),
            remote: false,
        }
    }

    fn command(&self) -> Command {
        let mut command = Command::new(self.path);
        command
            .args(self.arguments.split_whitespace())
            .env_clear()
            .env("HOME", self.home.path());
        if self.remote {
            command.env("SSH_CONNECTION", "set");
        }
        command
    }

    fn arcade(arguments: &str) -> Self {
        Self::new(BINARY, arguments)
    }

    fn peer() -> Option<Self> {
        std::path::Path::new(PEER)
            .exists()
            .then(|| Self::new(PEER, ""))
    }

    /// Starts it, and waits until its first screen is complete.
    fn ready(&self) -> Pty {
        let mut pty = Pty::spawn(&mut self.command());
        pty.read(pty::PATIENCE);
        pty.drain(STILL);
        assert!(
            !tcgetattr(&pty.slave)
                .unwrap()
                .local_modes
                .contains(LocalModes::ICANON),
            "it takes single keys"
        );
        pty
    }
}

/// Presses a key. Returns how long the first byte of the answer took, if one came.
fn press(pty: &mut Pty, key: &str, patience: Duration) -> Option<Duration> {
    let start = Instant::now();
    pty.send(key);
    (pty.read(patience) > 0).then(|| start.elapsed())
}

fn percentile<T: Ord + Copy>(values: &mut [T], percent: usize) -> T {
    values.sort();
    values[(values.len() - 1) * percent / 100]
}

fn report(what: &str, figures: impl std::fmt::Display) {
    println!("  {what:<48} {figures}");
}
