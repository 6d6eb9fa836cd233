//! One player's terminal, over any transport: bytes, a size and the time go in; bytes and a
//! deadline come out. It uses no stream, signal, clock or global of its own.

mod abilities;
mod decoder;
mod glyph;
mod modes;
mod pacing;
#[cfg(test)]
mod random_play;
mod runs;
#[cfg(test)]
pub mod tests;
mod writer;

use std::mem;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

pub use abilities::detect;
pub use modes::leave;

use super::clock::Time;
use super::driver::{Driver, Surroundings};
use super::searches::{SearchPool, Searched};
use crate::app::{HubRequest, Message, Opening, Presence};
use crate::store::Record;
use crate::ui::Extent;
use decoder::Decoder;
use modes::Modes;
use pacing::Pacing;
use writer::Writer;

/// Mouse reports that are this recent may have more on the way.
const MOUSE_IN_USE: Duration = Duration::from_secs(1);
const RETRY_INTERVAL: Duration = Duration::from_secs(2);

/// Called from any thread, it has the transport call `tick` soon.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

pub struct Connection {
    driver: Driver,
    decoder: Decoder,
    modes: Modes,
    writer: Writer,
    pacing: Pacing,
    searches: SearchPool,
    searched: (Sender<Searched>, Receiver<Searched>),
    waker: Waker,
    /// The moment up to which the app knows that time has passed.
    clock: Instant,
    /// Whether anything has happened since the last frame.
    owes_frame: bool,
    /// While the link is busy, when the next frame may go.
    held_until: Option<Instant>,
    /// While saving fails, when to try again.
    retry_at: Option<Instant>,
    mouse_used: Option<Instant>,
}

/// What to print once the screen is given back.
pub struct Parting {
    pub lines_to_paste: Vec<String>,
    pub warnings: Vec<String>,
}

impl Connection {
    pub fn new(
        mut around: Surroundings,
        opening: Opening,
        searches: SearchPool,
        waker: Waker,
        now: Instant,
    ) -> Self {
        let abilities = around.abilities;
        around.storage.set_waker(waker.clone());
        let mut driver = Driver::new(around);
        driver.start(opening);
        let mut connection = Self {
            driver,
            decoder: Decoder::default(),
            modes: Modes::default(),
            writer: Writer::new(abilities.erases_in_color),
            pacing: Pacing::new(abilities.remote),
            searches,
            searched: mpsc::channel(),
            waker,
            clock: now,
            owes_frame: true,
            held_until: None,
            retry_at: None,
            mouse_used: None,
        };
        connection.follow_up();
        connection
    }

    pub fn receive(&mut self, bytes: &[u8], now: Time) {
        let messages = self.decoder.feed(bytes, now.instant);
        self.deliver(messages, now);
    }

    /// A message that does not come from the terminal.
    pub fn tell(&mut self, message: Message, now: Time) {
        self.deliver(vec![message], now);
    }

    /// Also assumes nothing more about what the terminal shows.
    pub fn resize(&mut self, extent: Extent, now: Time) {
        self.writer.forget();
        self.deliver(vec![Message::Resize(extent)], now);
    }

    /// Does what is due. Call it at the deadline, and after the waker is called.
    pub fn tick(&mut self, now: Time) {
        let is_due =
            |deadline: Option<Instant>| deadline.is_some_and(|deadline| deadline <= now.instant);
        let mut messages = self.decoder.expire(now.instant);
        for Searched {
            asker,
            cancel,
            outcome,
        } in self.searched.1.try_iter()
        {
            match outcome {
                Err(panic) => std::panic::resume_unwind(panic),
                Ok(_) if cancel.is_cancelled() => {}
                // It comes first, as a key may be about to change the position.
                Ok(reply) => messages.insert(0, Message::Reply(asker, reply)),
            }
        }
        if is_due(self.retry_at) {
            self.retry_at = None;
            self.driver.storage.retry();
        }
        messages.extend(self.driver.storage.take_messages());
        let was_held = self
            .held_until
            .take_if(|until| *until <= now.instant)
            .is_some();
        if !messages.is_empty() || was_held || is_due(self.app_deadline()) {
            self.deliver(messages, now);
        }
        self.schedule_retry(now.instant);
    }

    /// When `tick` is next due; `None` while nothing moves.
    pub fn deadline(&self) -> Option<Instant> {
        let frame = self.held_until.or(self.app_deadline());
        [frame, self.decoder.deadline(), self.retry_at]
            .into_iter()
            .flatten()
            .min()
    }

    /// The bytes that bring the terminal up to date. Call it only when the transport can take
    /// them: frames that are never asked for are skipped, not queued.
    pub fn output(&mut self, now: Instant) -> Vec<u8> {
        if !self.owes_frame {
            return Vec::new();
        }
        self.held_until = self.pacing.hold_until(now, self.driver.app.is_animating());
        if self.held_until.is_some() {
            return Vec::new();
        }
        self.owes_frame = false;
        let app = &self.driver.app;
        let mut bytes = self.modes.update(app.wants_mouse(), app.wants_hover());
        bytes.extend(self.writer.update(self.driver.frame()));
        if mem::take(&mut self.driver.wishes.bell) {
            bytes.push(b'\x07');
        }
        self.pacing.spend(bytes.len(), now);
        self.driver.storage.store.saves.sync_if_due(now);
        bytes
    }

    pub fn has_quit(&self) -> bool {
        self.driver.wishes.quit
    }

    /// Whether the player has asked to suspend since this was last called.
    pub fn take_suspend(&mut self) -> bool {
        mem::take(&mut self.driver.wishes.suspend)
    }

    pub fn take_hub_requests(&mut self) -> Vec<HubRequest> {
        mem::take(&mut self.driver.wishes.for_hub)
    }

    pub fn presence(&self) -> Presence {
        self.driver.app.presence()
    }

    /// The play that is open, after a number that changes whenever one is opened.
    pub fn open_play(&self) -> Option<(u64, &Record)> {
        let record = self.driver.storage.store.saves.open_record()?;
        Some((self.plays_opened(), record))
    }

    pub fn plays_opened(&self) -> u64 {
        self.driver.storage.store.saves.openings
    }

    /// For the database.
    pub fn tasks_waiting(&self) -> usize {
        self.driver.storage.tasks_waiting()
    }

    #[cfg(test)]
    pub fn state(&self) -> serde_json::Value {
        self.driver.app.state()
    }

    /// Whether mouse reports may still be on their way.
    pub fn mouse_is_busy(&self, now: Instant) -> bool {
        self.mouse_used
            .is_some_and(|used| now < used + MOUSE_IN_USE)
    }

    /// The screen has been hidden until now, so that time does not count against a game's clock.
    pub fn skip_to(&mut self, now: Instant) {
        self.clock = now;
    }

    /// Another program has had the terminal.
    pub fn resume(&mut self, extent: Extent, now: Time) {
        self.modes = Modes::default();
        self.resize(extent, now);
    }

    /// Saves whatever is open.
    pub fn close(mut self) -> Parting {
        let warnings = self.driver.close();
        Parting {
            lines_to_paste: self.driver.app.lines_to_paste().to_vec(),
            warnings,
        }
    }

    fn app_deadline(&self) -> Option<Instant> {
        Some(self.clock + self.driver.app.wake_in()?)
    }

    /// Lets the time up to `now` pass, and then sends the messages.
    fn deliver(&mut self, messages: Vec<Message>, now: Time) {
        let passed = now.instant.saturating_duration_since(self.clock);
        self.clock += passed;
        self.driver.send(Message::Today(now.today));
        self.driver.send(Message::Time(passed));
        for message in messages {
            if self.has_quit() {
                break;
            }
            if matches!(message, Message::Mouse(..)) {
                self.mouse_used = Some(now.instant);
            }
            self.driver.send(message);
        }
        self.follow_up();
    }

    fn follow_up(&mut self) {
        self.owes_frame = true;
        if mem::take(&mut self.driver.wishes.repaint) {
            self.writer.forget();
        }
        for search in mem::take(&mut self.driver.wishes.searches) {
            let sender = self.searched.0.clone();
            let waker = self.waker.clone();
            self.searches.start(search, move |searched| {
                if sender.send(searched).is_ok() {
                    waker();
                }
            });
        }
        self.schedule_retry(self.clock);
    }

    fn schedule_retry(&mut self, now: Instant) {
        if self.retry_at.is_none() && self.driver.storage.is_behind() {
            self.retry_at = Some(now + RETRY_INTERVAL);
        }
    }
}
