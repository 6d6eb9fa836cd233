//! A program on a real pseudo-terminal, with an emulator that holds what a player would see.
//! The terminal benchmark shares this file.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

/// Long enough for the busiest machine. Only a failing test waits for it.
pub const PATIENCE: Duration = Duration::from_secs(30);

pub struct Pty {
    /// `None` once hung up.
    pub master: Option<File>,
    pub slave: File,
    pub child: Child,
    pub output: Vec<u8>,
    emulator: vt100::Parser,
    emulated: usize,
}

impl Pty {
    /// An 80×24 terminal with 256 colors and UTF-8. The program gets `PATH` and the variables that
    /// `command` sets, which may be other values of `TERM` and `LANG`.
    pub fn spawn(command: &mut Command) -> Self {
        let (master, slave) = pty_process::blocking::open().unwrap();
        master.resize(pty_process::Size::new(24, 80)).unwrap();
        let variables = command
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?)));
        let child = pty_process::blocking::Command::new(command.get_program())
            .args(command.get_args())
            .current_dir(command.get_current_dir().unwrap_or(Path::new(".")))
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap_or_default())
            .envs([("TERM", "xterm-256color"), ("LANG", "C.UTF-8")])
            .envs(variables)
            .spawn_borrowed(&slave)
            .unwrap();
        let master = File::from(OwnedFd::from(master));
        let slave = File::from(slave.as_fd().try_clone_to_owned().unwrap());
        Self {
            master: Some(master),
            slave,
            child,
            output: Vec::new(),
            emulator: vt100::Parser::default(),
            emulated: 0,
        }
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.master
            .as_ref()
            .unwrap()
            .write_all(bytes.as_ref())
            .unwrap();
    }

    /// Reads once, waiting at most this long. Returns how many bytes came.
    pub fn read(&mut self, timeout: Duration) -> usize {
        let Some(mut master) = self.master.as_ref() else {
            return 0;
        };
        if poll(
            &mut [PollFd::new(master, PollFlags::IN)],
            Some(&Timespec::try_from(timeout).unwrap()),
        ) != Ok(1)
        {
            return 0;
        }
        let mut bytes = [0; 1 << 14];
        let count = master.read(&mut bytes).unwrap_or(0);
        self.output.extend(&bytes[..count]);
        count
    }

    /// Reads until nothing has come for this long. Returns how many bytes came.
    pub fn drain(&mut self, quiet: Duration) -> usize {
        std::iter::repeat_with(|| self.read(quiet))
            .take_while(|&count| count > 0)
            .sum()
    }

    pub fn screen(&mut self) -> &mut vt100::Screen {
        self.emulator
            .process(&self.output[std::mem::replace(&mut self.emulated, self.output.len())..]);
        self.emulator.screen_mut()
    }

    /// Reads until `done` holds, and fails with the screen if it never does.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(
                start.elapsed() < PATIENCE,
                "never came: {what}\n{}",
                self.screen().contents()
            );
            self.read(Duration::from_millis(10));
        }
    }

    /// Waits for text, in which any run of spaces counts as one.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        let wanted = format!(" {text} ");
        self.wait_until(text, |pty| {
            format!(
                " {} ",
                pty.screen()
                    .contents()
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" ")
            )
            .contains(&wanted)
        });
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
