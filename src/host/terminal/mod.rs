//! The interactive host: one loop that sleeps until a key, a signal, a search or a frame is due.

mod abilities;
mod decoder;
mod events;
mod glyph;
mod pacing;
#[cfg(test)]
mod random_play;
mod tty;
mod writer;

use std::io::{self, Write};
use std::mem;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rustix::stdio::{stdin, stdout};
use rustix::termios::isatty;

pub use tty::Tty;

use super::Options;
use super::driver::{Driver, Surroundings};
use super::options::today;
use crate::app::{Message, Opening, Seeds};
use crate::engine::Random;
use abilities::Abilities;
use decoder::Decoder;
use events::{Event, Events};
use pacing::Pacing;
use writer::Writer;

/// Mouse reports that are this recent may have more on the way.
const MOUSE_IN_USE: Duration = Duration::from_secs(1);

/// Runs the app on the terminal. `opening` is given a fresh seed, and may refuse before the
/// terminal is touched.
pub fn run(options: &Options, opening: impl FnOnce(u32) -> Result<Opening>) -> Result<()> {
    let mut seeds = Seeds::Random(Random::for_purpose(rand::random(), 0));
    let opening = opening(seeds.next(None))?;
    ensure!(
        isatty(stdin()) && isatty(stdout()),
        "there is no terminal to play in; use --script FILE to play without one, or `ssh -t` to get one"
    );
    let abilities = Abilities::detect(|name| std::env::var(name).ok());
    ensure!(
        !abilities.dumb,
        "TERM=dumb cannot show the arcade; use --script FILE to play without a terminal"
    );
    let store = options.store();
    let homeless = store.is_none();
    let around = Surroundings {
        store,
        seeds,
        extent: tty::extent(),
        depth: abilities.depth,
        ascii: abilities.ascii,
        recovers: true,
    };
    let mut driver = Driver::new(options, around)?;
    let events = Events::new()?;
    if homeless {
        driver.send(Message::Notice(
            "You can play, but the arcade is not saving: there is no home folder. Try --data-dir."
                .into(),
        ));
    }
    driver.open(opening);
    let mut host = Host {
        driver,
        tty: Tty::open()?,
        decoder: Decoder::default(),
        writer: Writer::new(abilities.erases_in_color),
        pacing: Pacing::new(abilities.remote),
        clock: Instant::now(),
        mouse_used: None,
    };
    // An error in drawing or running means that the terminal is gone, which is a way to quit like any other.
    let _ = host.run(events);
    host.shut_down();
    Ok(())
}

struct Host {
    driver: Driver,
    tty: Tty,
    decoder: Decoder,
    writer: Writer,
    pacing: Pacing,
    /// The moment up to which the app knows that time has passed.
    clock: Instant,
    mouse_used: Option<Instant>,
}

impl Host {
    fn run(&mut self, mut events: Events) -> io::Result<()> {
        while !self.driver.requests.quit {
            let postponed = self.draw()?;
            let app_wakes = self.driver.app.wake_in().map(|soon| self.clock + soon);
            let deadline = [postponed.or(app_wakes), self.decoder.deadline()]
                .into_iter()
                .flatten()
                .min();
            let happened = events.wait(deadline)?;
            let now = Instant::now();
            self.driver
                .send(Message::Time(now - mem::replace(&mut self.clock, now)));
            self.driver.app.update(Message::Today(today()));
            for event in happened {
                self.handle(event)?;
            }
            let overdue = self.decoder.expire(self.clock);
            self.deliver(overdue)?;
            mem::take(&mut self.driver.requests.searches)
                .into_iter()
                .for_each(|search| events.start(search));
        }
        Ok(())
    }

    fn handle(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Input(bytes) => {
                let messages = self.decoder.feed(&bytes, self.clock);
                self.deliver(messages)?;
            }
            Event::Answer(cancel, reply) if !cancel.is_cancelled() => {
                self.driver.send(Message::Reply(*reply))
            }
            Event::Answer(..) => {}
            Event::Resized => self.refit(),
            Event::Continued => {
                self.tty.enter()?;
                self.refit();
            }
            Event::Ended => self.driver.requests.quit = true,
        }
        Ok(())
    }

    fn deliver(&mut self, messages: Vec<Message>) -> io::Result<()> {
        for message in messages {
            if self.driver.requests.quit {
                break;
            }
            if matches!(message, Message::Mouse(..)) {
                self.mouse_used = Some(self.clock);
            }
            self.driver.send(message);
            if mem::take(&mut self.driver.requests.suspend) {
                self.tty.suspend(self.mouse_is_busy())?;
                // The time spent stopped does not count against a game's clock.
                self.clock = Instant::now();
                self.refit();
            }
            if mem::take(&mut self.driver.requests.repaint) {
                self.refit();
            }
        }
        Ok(())
    }

    /// Takes the terminal's size afresh, and assumes nothing about what it shows.
    fn refit(&mut self) {
        self.driver.send(Message::Resize(tty::extent()));
        self.writer.forget();
    }

    /// Sends what has changed. If the link is busy, it sends nothing and says when to try again.
    fn draw(&mut self) -> io::Result<Option<Instant>> {
        if let Some(later) = self
            .pacing
            .hold_until(Instant::now(), self.driver.app.is_animating())
        {
            return Ok(Some(later));
        }
        let bytes = self.writer.update(self.driver.frame());
        self.tty.show(bytes, self.driver.app.wants_mouse())?;
        self.pacing.spend(bytes.len());
        self.driver.after_frame();
        Ok(None)
    }

    fn mouse_is_busy(&self) -> bool {
        self.mouse_used
            .is_some_and(|used| used.elapsed() < MOUSE_IN_USE)
    }

    /// Saves first: the terminal may be gone, or stuck.
    fn shut_down(mut self) {
        self.driver.close();
        let mouse_is_busy = self.mouse_is_busy();
        let untold = self.driver.finish();
        self.tty.close(mouse_is_busy);
        for line in self.driver.app.farewell() {
            let _ = writeln!(io::stdout(), "{line}");
        }
        for notice in untold {
            let _ = writeln!(io::stderr(), "{notice}");
        }
    }
}
