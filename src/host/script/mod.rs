//! The headless host: a script plays the app through the same input handling and drawing as a
//! terminal does, in virtual time. `docs/scripting.md` has the language.

mod command;
mod expect;
mod lines;
#[cfg(test)]
mod tests;

use std::io::{self, Read, Write};
use std::time::Duration;

use ratatui::buffer::Cell;
use serde_json::json;

use super::driver::{Driver, Surroundings};
use super::{Choice, Options, Storage, today};
use crate::app::{App, Message, Opening, Seeds};
use crate::engine::{did_you_mean, printable};
use crate::play::MoveError;
use crate::store::Store;
use crate::store::files::decoded;
use crate::ui::{Abilities, Extent, Target, cluster_width, text_width};
use command::{Command, Place};
use lines::Lines;

const SCREEN: Extent = Extent::new(80, 24);

/// Why a script stopped.
#[derive(Debug)]
pub enum Stop {
    /// A check did not hold.
    Failed(String),
    /// The script cannot be understood.
    Malformed(String),
    Output(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

pub struct Runner {
    driver: Driver,
    manual_clock: bool,
    seed: Option<u32>,
    kiosk: bool,
}

impl Runner {
    pub fn new(options: &Options, seed: Option<u32>) -> anyhow::Result<Self> {
        let store = if options.data_dir.is_some() {
            options.store()
        } else {
            Store::default()
        };
        let driver = Driver::new(Surroundings {
            storage: Storage::for_script(store, options.recorder()?),
            overrides: options.overrides(),
            abilities: Abilities::FULL,
            extent: SCREEN,
            seeds: Seeds::Fixed(seed.unwrap_or(0)),
            today: today(),
            kiosk: options.kiosk,
            scripted: true,
            membership: None,
        });
        Ok(Self {
            driver,
            manual_clock: false,
            seed,
            kiosk: options.kiosk,
        })
    }

    pub fn storage(&mut self) -> &mut Storage {
        &mut self.driver.storage
    }

    /// The seed of the command line holds for every `open` that gives none.
    fn opening(&self, choice: &Choice) -> anyhow::Result<Opening> {
        let mut choice = choice.clone();
        choice.seed = choice.seed.or(self.seed);
        choice.opening_or_resume(0, self.kiosk)
    }

    /// Runs each line as it arrives. Messages start with `name` and the line's number.
    pub fn run(
        mut self,
        opening: Opening,
        name: &str,
        script: impl Read,
        out: &mut impl Write,
    ) -> Result<(), Stop> {
        self.driver.start(opening);
        let result = self.run_lines(name, Lines::new(decoded(script)), out);
        for warning in self.driver.close() {
            let _ = writeln!(io::stderr(), "{}", printable(&warning));
        }
        result
    }

    fn run_lines(
        &mut self,
        name: &str,
        lines: Lines<impl Read>,
        out: &mut impl Write,
    ) -> Result<(), Stop> {
        let mut commands = 0;
        for (line, number) in lines.zip(1..) {
            let place = |cause: &str| {
                format!(
                    "{name}:{number}: {}",
                    cause.lines().map(printable).collect::<Vec<_>>().join("\n")
                )
            };
            let command = line
                .and_then(|line| Command::parse(&line))
                .map_err(|cause| Stop::Malformed(place(&cause)))?;
            let Some(command) = command else { continue };
            commands += 1;
            self.execute(command, out).map_err(|stop| match stop {
                Stop::Failed(cause) => {
                    Stop::Failed(format!("{}\n{}", place(&cause), self.screen().join("\n")))
                }
                Stop::Malformed(cause) => Stop::Malformed(place(&cause)),
                output => output,
            })?;
            out.flush()?;
        }
        if commands == 0 {
            Err(Stop::Malformed(format!(
                "{name}: the script has no command"
            )))
        } else {
            Ok(())
        }
    }

    fn execute(&mut self, command: Command, out: &mut impl Write) -> Result<(), Stop> {
        self.require_running()?;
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
                    .opening(&choice)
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
        }
        Ok(())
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

    fn make_move(&mut self, text: &str, legal: bool) -> Result<(), Stop> {
        let made = self.driver.act(|app| app.make_move(text));
        self.settle();
        match made {
            None => Err(Stop::Failed(format!(
                "`{text}` needs a game, but the screen is {}",
                self.driver.app.state()["screen"]
            ))),
            Some(Err(MoveError::Malformed(cause))) => Err(Stop::Malformed(cause)),
            Some(Err(reason)) if legal => Err(Stop::Failed(format!(
                "expected `{text}` to be legal, but it is illegal: {reason}"
            ))),
            Some(Ok(())) if !legal => Err(Stop::Failed(format!(
                "expected `{text}` to be illegal, but it is legal"
            ))),
            Some(_) => Ok(()),
        }
    }

    fn locate(&mut self, place: &Place) -> Result<(i32, i32), Stop> {
        let area = self.driver.frame().area;
        let found = match place {
            &Place::Screen(x, y) if x < area.width.into() && y < area.height.into() => Ok((x, y)),
            Place::Screen(x, y) => Err(format!(
                "{},{} is outside the {}x{} screen",
                x + 1,
                y + 1,
                area.width,
                area.height
            )),
            Place::Text(text) => self.locate_text(text),
            Place::Target(target) => {
                self.driver
                    .app
                    .hits()
                    .locate(target)
                    .ok_or_else(|| match target {
                        Target::Cell(pos) => format!("cell {pos} is not on screen"),
                        Target::Control(name) => {
                            format!(
                                "no control `{name}` is on screen; {}",
                                did_you_mean(name, self.driver.app.hits().control_names())
                            )
                        }
                    })
            }
        };
        found.map_err(Stop::Failed)
    }

    fn locate_text(&mut self, text: &str) -> Result<(i32, i32), String> {
        let mut places = Vec::new();
        for (y, line) in (0..).zip(self.screen()) {
            places.extend(
                line.match_indices(text)
                    .map(|(at, _)| (text_width(&line[..at]) + text_width(text) / 2, y)),
            );
        }
        match places[..] {
            [place] => Ok(place),
            _ => Err(format!(
                "expected \"{text}\" on screen once, but found it {} times",
                places.len()
            )),
        }
    }

    fn screen(&mut self) -> Vec<String> {
        let buffer = self.driver.frame();
        buffer
            .content
            .chunks(buffer.area.width.max(1).into())
            .map(row_text)
            .collect()
    }
}

pub(super) fn row_text(mut cells: &[Cell]) -> String {
    let mut text = String::new();
    while let Some(cell) = cells.first() {
        text += cell.symbol();
        // A wide character covers the cells after it.
        let width = cluster_width(cell.symbol()).max(1) as usize;
        cells = cells.get(width..).unwrap_or_default();
    }
    text.trim_end().to_owned()
}
