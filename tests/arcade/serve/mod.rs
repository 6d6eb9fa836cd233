//! `serve` and `players`. The tests with a real `ssh` need OpenSSH, so only `.ci/run` runs them.

mod access;
mod duels;
mod hosting;
mod limits;
mod server;
mod together;

use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::pty::{PATIENCE, Pty};
use crate::support::{Run, feed, run};
use server::Server;

impl Server {
    fn data(&self) -> String {
        self.path("data").display().to_string()
    }

    fn players(&self, arguments: &str) -> Run {
        run(&format!("players {arguments} --data-dir {}", self.data()))
    }

    /// `ssh` with no terminal.
    fn run(&self, key: &str, user: &str, rest: &str) -> Run {
        feed(&mut self.ssh(key, user, rest), "")
    }

    fn come_back(&self, key: &str, command: &str) -> Pty {
        Pty::spawn(&mut self.ssh(key, "anyone", &format!("-t {command}")))
    }

    fn log(&self) -> String {
        std::fs::read_to_string(self.path("log")).unwrap()
    }

    #[track_caller]
    fn wait_for_log(&self, text: &str, times: usize) {
        let start = Instant::now();
        while self.log().matches(text).count() < times {
            assert!(start.elapsed() < PATIENCE, "no `{text}`:\n{}", self.log());
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    fn stop(&mut self, signal: Signal) -> Option<i32> {
        kill_process(Pid::from_child(&self.process), signal).unwrap();
        self.process.wait().unwrap().code()
    }

    /// On the same port, where `ssh` insists on the same host key.
    fn restart(&mut self) {
        self.process = server::spawn(&self.folder, &format!("--listen 127.0.0.1:{}", self.port));
        self.read_banner();
    }
}

/// The user name in a line that `players` has printed.
fn invite_in(printed: Run) -> String {
    printed
        .passed()
        .out
        .split([' ', '@'])
        .nth(3)
        .unwrap()
        .into()
}

/// Plays a few moves of 2048, and returns the count that is shown.
fn slide(pty: &mut Pty) -> String {
    pty.wait_for("Moves 0");
    pty.send("adsw");
    pty.wait_until("a move", |pty| moves(pty) != "Moves 0");
    pty.drain(Duration::from_millis(600));
    moves(pty)
}

fn moves(pty: &mut Pty) -> String {
    let screen = pty.screen().contents();
    let count = screen
        .split("Moves")
        .nth(1)
        .and_then(|rest| rest.split_whitespace().next());
    format!("Moves {}", count.unwrap_or("0"))
}

fn click(pty: &mut Pty, text: &str) {
    pty.wait_for(text);
    let rows: Vec<String> = pty.screen().rows(0, 500).collect();
    let y = rows.iter().position(|row| row.contains(text)).unwrap();
    let x = rows[y].split(text).next().unwrap().chars().count();
    let place = format!("{};{}", x + 1, y + 1);
    pty.send(format!("\x1b[<0;{place}M\x1b[<0;{place}m"));
}
