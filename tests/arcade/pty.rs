//! A program on a real pseudo-terminal, with an emulator that holds what a player would see.
//! The terminal benchmark shares this file.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};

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
    /// An 80×24 terminal with 256 colors and UTF-8, unless `command` sets `TERM` or `LANG` itself.
    pub fn spawn(command: &mut Command) -> Self {
        let master = File::from(
            openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap(),
        );
        grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let slave = File::from(
            rustix::fs::open(ptsname(&master, Vec::new()).unwrap(), flags, Mode::empty()).unwrap(),
        );
        tcsetwinsize(
            &master,
            Winsize {
                ws_col: 80,
                ws_row: 24,
                ws_xpixel: 0,
                ws_ypixel: 0,
            },
        )
        .unwrap();
        for (name, value) in [("TERM", "xterm-256color"), ("LANG", "C.UTF-8")] {
            if command.get_envs().all(|(set, _)| set != name) {
                command.env(name, value);
            }
        }
        let stream = || slave.try_clone().unwrap();
        command.stdin(stream()).stdout(stream()).stderr(stream());
        let take_terminal = || {
            Ok(rustix::process::setsid()
                .and_then(|_| rustix::process::ioctl_tiocsctty(rustix::stdio::stdin()))?)
        };
        // SAFETY: a child can take a controlling terminal only between fork and exec, and this
        // makes two system calls there and nothing else.
        let child = unsafe { command.pre_exec(take_terminal) }.spawn().unwrap();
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
