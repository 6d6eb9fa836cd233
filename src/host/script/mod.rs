//! The headless host: a script plays the app through the same input handling and drawing as a
//! terminal does, in virtual time. `docs/scripting.md` has the language.

mod command;
mod expect;
mod files;
mod lines;
mod locate;
mod picture;
mod screen;
mod snapshot;
mod stop;
#[cfg(test)]
mod tests;
mod words;

use std::io::{self, Read, Write};
use std::time::Duration;

use serde_json::{Value, json};

pub use command::COMMANDS;
pub use files::{Files, Updates};
pub use picture::svg;
pub use screen::screen_text;
pub use stop::{Stop, Stopped};
pub use words::quoted;

use super::driver::{Driver, Surroundings, USUAL_SCREEN};
use super::{Choice, Options, Storage, today};
use crate::app::{App, Message, Opening, Seeds};
use crate::engine::printable;
use crate::play::MoveError;
use crate::store::Store;
use crate::store::files::decoded;
use crate::ui::Abilities;
use command::Command;
use lines::Lines;

pub struct Runner {
    driver: Driver,
    pub files: Files,
    manual_clock: bool,
    seed: Option<u32>,
    kiosk: bool,
}

impl Runner {
    pub fn new(options: &Options, seed: Option<u32>, files: Files) -> anyhow::Result<Self> {
        let store = if options.data_dir.is_some() {
            options.store()
        } else {
            Store::default()
        };
        let driver = Driver::new(Surroundings {
            storage: Storage::for_script(store, options.recorder()?),
            overrides: options.overrides(),
            abilities: Abilities::FULL,
            extent: USUAL_SCREEN,
            seeds: Seeds::Fixed(seed.unwrap_or(0)),
            today: today(),
            kiosk: options.kiosk,
            scripted: true,
            membership: None,
        });
        Ok(Self {
            driver,
            files,
            manual_clock: false,
            seed,
            kiosk: options.kiosk,
        })
    }

    pub fn storage(&mut self) -> &mut Storage {
        &mut self.driver.storage
    }

    /// The seed of the command line holds for every `open` that gives none.
    fn opening(&self, choice: Choice) -> anyhow::Result<Opening> {
        let mut choice = choice.resolved(&self.files.folder)?;
        choice.seed = choice.seed.or(self.seed);
        choice.opening_or_resume(0, self.kiosk)
    }

    /// Runs each line as it arrives, and then closes the app.
    pub fn run(
        &mut self,
        opening: Opening,
        script: impl Read,
        out: &mut impl Write,
    ) -> Result<(), Stopped> {
        self.driver.start(opening);
        let result = self.run_lines(Lines::new(decoded(script)), out);
        for warning in self.driver.close() {
            let _ = writeln!(io::stderr(), "{}", printable(&warning));
        }
        result
    }

    fn run_lines(&mut self, lines: Lines<impl Read>, out: &mut impl Write) -> Result<(), Stopped> {
        let mut has_command = false;
        for (line, number) in lines.zip(1..) {
            let done = match line.and_then(|line| Command::parse(&line)) {
                Ok(None) => continue,
                Ok(Some(command)) => self.execute(command, out),
                Err(cause) => Err(Stop::Malformed(cause)),
            };
            has_command = true;
            done.map_err(|stop| Stopped {
                stop,
                line: Some(number),
                screen: self.driver.frame().clone(),
            })?;
        }
        if !has_command {
            return Err(Stopped::at_start("the script has no command".into()));
        }
        Ok(())
    }

    fn execute(&mut self, command: Command, out: &mut impl Write) -> Result<(), Stop> {
        if !matches!(command, Command::Try(_)) {
            self.require_running()?;
        }
        match command {
            Command::Keys(keys) => {
                for key in keys {
                    self.require_running()?;
                    self.input(Message::Key(key));
                }
            }
            Command::Mouse(gestures, place) => {
                let (x, y) = self.locate(&place)?;
                for &gesture in gestures {
                    self.input(Message::Mouse(gesture, x, y));
                }
            }
            Command::Move { text, legal } => self.make_move(&text, legal)?,
            Command::Open(choice) => {
                let opening = self
                    .opening(choice)
                    .map_err(|error| Stop::Malformed(format!("{error:#}")))?;
                self.driver.open(opening);
            }
            Command::Resize(extent) => self.input(Message::Resize(extent)),
            Command::Clock { manual } => {
                self.manual_clock = manual;
                self.settle();
            }
            Command::Wait(time) => self.wait(time),
            Command::ExpectText { text, present } => {
                if self.screen().iter().any(|line| line.contains(&text)) != present {
                    let (wanted, found) = if present { ("", "not ") } else { ("no ", "") };
                    return Err(Stop::Failed(format!(
                        "expected {wanted}\"{text}\" on screen, but it is {found}there"
                    )));
                }
            }
            Command::Expect(check) => check.test(&self.driver.app.state())?,
            Command::Screen => writeln!(out, "{}", self.screen().join("\n"))?,
            Command::State => writeln!(out, "{}", self.driver.app.state())?,
            Command::Legal => writeln!(out, "{}", json!(self.driver.app.legal_moves()))?,
            Command::Level => writeln!(out, "{}", self.driver.app.level())?,
            Command::Try(text) => writeln!(out, "{}", self.try_move(&text))?,
            Command::Snapshot(_) | Command::Screenshot(_) if self.kiosk => {
                return Err(Stop::Malformed("--kiosk touches no files".into()));
            }
            Command::Snapshot(name) => self.files.snapshot(&name, self.driver.frame())?,
            Command::Screenshot(name) => self.files.screenshot(&name, self.driver.frame())?,
        }
        Ok(out.flush()?)
    }

    fn require_running(&self) -> Result<(), Stop> {
        if self.driver.wishes.quit {
            Err(Stop::Malformed(
                "the app has quit, so nothing can follow".into(),
            ))
        } else {
            Ok(())
        }
    }

    fn input(&mut self, message: Message) {
        self.driver.send(message);
        self.settle();
    }

    fn settle(&mut self) {
        if !self.manual_clock {
            self.finish_searches();
            self.driver.act(App::finish_animation);
        }
        self.driver.frame();
    }

    /// The reply to one may start another.
    fn finish_searches(&mut self) {
        while !self.driver.wishes.searches.is_empty() {
            let search = self.driver.wishes.searches.remove(0);
            if !search.cancel.is_cancelled() {
                let reply = (search.work)(&search.cancel);
                self.driver.send(Message::Reply(search.asker, reply));
            }
        }
    }

    fn wait(&mut self, mut left: Duration) {
        self.finish_searches();
        while !left.is_zero() {
            let step = self
                .driver
                .app
                .wake_in()
                .map_or(left, |soon| soon.clamp(Duration::from_nanos(1), left));
            self.driver.send(Message::Time(step));
            self.finish_searches();
            left -= step;
        }
        self.settle();
    }

    /// It is a failure of its own if no game is being played.
    fn made(&mut self, text: &str) -> Result<Result<(), MoveError>, Stop> {
        let made = self.driver.act(|app| app.make_move(text));
        self.settle();
        made.ok_or_else(|| {
            let screen = &self.driver.app.state()["screen"];
            Stop::Failed(format!("`{text}` needs a game, but the screen is {screen}"))
        })
    }

    fn make_move(&mut self, text: &str, legal: bool) -> Result<(), Stop> {
        match self.made(text)? {
            Err(MoveError::Malformed(cause)) => Err(Stop::Malformed(cause)),
            Err(reason) if legal => Err(Stop::Failed(format!(
                "expected `{text}` to be legal, but it is illegal: {reason}"
            ))),
            Ok(()) if !legal => Err(Stop::Failed(format!(
                "expected `{text}` to be illegal, but it is legal"
            ))),
            _ => Ok(()),
        }
    }

    /// A bot's move: whatever comes of it is told, and the run goes on.
    fn try_move(&mut self, text: &str) -> Value {
        let made = self.require_running().and_then(|()| self.made(text));
        let error = match made {
            Ok(made) => made.err().map(|reason| reason.to_string()),
            Err(stop) => Some(stop.to_string()),
        };
        let app = &self.driver.app;
        json!({ "ok": error.is_none(), "error": error, "state": app.state(), "legal": app.legal_moves() })
    }

    fn screen(&mut self) -> Vec<String> {
        screen_text(self.driver.frame())
    }
}
