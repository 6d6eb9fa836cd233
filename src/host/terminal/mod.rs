//! The local host: one connection, on this process's terminal and under its signals.

mod events;
mod job;
mod output;
mod tty;

use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

pub use tty::Tty;

use super::clock::{Time, today};
use super::connection::{self, Connection, Parting};
use super::driver::Surroundings;
use super::searches::SearchPool;
use super::{Options, Storage};
use crate::app::{Opening, Seeds};
use crate::engine::{Random, printable};
use crate::ui::Extent;
use events::{Event, Events};

/// Runs the app on the terminal. `opening` is given a fresh seed, and may refuse before the
/// terminal is touched.
pub fn run(
    options: &Options,
    opening: impl FnOnce(u32, &mut Storage) -> Result<Opening>,
) -> Result<()> {
    let mut seeds = Seeds::Random(Random::for_purpose(rand::random(), 0));
    let mut storage = Storage::for_player(options.store(), options.recorder()?);
    let opening = opening(seeds.next(None), &mut storage)?;
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal(),
        "there is no terminal to play in; use --script FILE to play without one, or `ssh -t` to get one"
    );
    let abilities = connection::detect(|name| std::env::var(name).ok()).with_context(|| {
        let term = std::env::var("TERM").unwrap_or_default();
        format!("TERM={term} cannot show the arcade; use --script FILE to play without a terminal")
    })?;
    let mut events = Events::new()?;
    if !job::wait_for_foreground(&mut events)? {
        return Ok(());
    }
    let tty = Tty::open(events.waker())?;
    let extent = tty::extent();
    let around = Surroundings {
        storage,
        overrides: options.overrides(),
        abilities,
        extent,
        seeds,
        today: today(),
        kiosk: options.kiosk,
        scripted: false,
        membership: None,
    };
    let connection = Connection::new(
        around,
        opening,
        SearchPool::default(),
        events.waker(),
        Instant::now(),
    );
    let mut terminal = Terminal {
        connection,
        events,
        tty,
        extent,
    };
    // An error means that the terminal is no longer ours, which is a way to quit like any other.
    let _ = terminal.run();
    terminal.close();
    Ok(())
}

struct Terminal {
    connection: Connection,
    events: Events,
    tty: Tty,
    extent: Extent,
}

impl Terminal {
    fn run(&mut self) -> io::Result<()> {
        while !self.connection.has_quit() {
            if self.tty.is_ready()? {
                self.tty.show(self.connection.output(Instant::now()));
            }
            for event in self.events.wait(self.connection.deadline())? {
                match event {
                    Event::Input(bytes) => self.receive(&bytes)?,
                    Event::Resized => self.refit(),
                    Event::Stop => self.suspend(false)?,
                    Event::Continued => {
                        self.wait_for_foreground()?;
                        self.resume()?;
                    }
                    Event::Ended => return Ok(()),
                }
            }
            self.connection.tick(Time::now());
        }
        Ok(())
    }

    fn receive(&mut self, bytes: &[u8]) -> io::Result<()> {
        // Not every change of size comes with a signal.
        if tty::extent() != self.extent {
            self.refit();
        }
        self.connection.receive(bytes, Time::now());
        if self.connection.take_suspend() {
            self.suspend(true)?;
        }
        Ok(())
    }

    fn refit(&mut self) {
        self.extent = tty::extent();
        self.connection.resize(self.extent, Time::now());
    }

    /// Returns on `fg`, or at once where there is no shell to come back from.
    fn suspend(&mut self, whole_job: bool) -> io::Result<()> {
        self.tty
            .give_back(self.connection.mouse_is_busy(Instant::now()));
        job::suspend(whole_job)?;
        self.wait_for_foreground()?;
        self.connection.skip_to(Instant::now());
        self.resume()
    }

    fn wait_for_foreground(&mut self) -> io::Result<()> {
        if job::wait_for_foreground(&mut self.events)? {
            return Ok(());
        }
        // It was ended while it was stopped, and the terminal is the shell's.
        Err(io::ErrorKind::Interrupted.into())
    }

    fn resume(&mut self) -> io::Result<()> {
        self.tty.take()?;
        self.extent = tty::extent();
        self.connection.resume(self.extent, Time::now());
        Ok(())
    }

    /// Saves first: the terminal may be gone, or stuck.
    fn close(mut self) {
        let mouse_is_busy = self.connection.mouse_is_busy(Instant::now());
        let Parting {
            lines_to_paste,
            warnings,
        } = self.connection.close();
        let mut is_reading = self.tty.give_back(mouse_is_busy);
        for line in lines_to_paste {
            is_reading = is_reading && self.tty.print(&line);
        }
        if is_reading || !io::stderr().is_terminal() {
            for line in warnings.iter().flat_map(|warning| warning.lines()) {
                let _ = writeln!(io::stderr(), "{}", printable(line));
            }
        }
    }
}
