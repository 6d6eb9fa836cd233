//! Runs the app for any host: carries out its effects, and keeps its frame.

use std::mem;

use ratatui::buffer::Buffer;

use super::storage::Storage;
use crate::app::{App, Effect, HubRequest, Membership, Message, Opening, Search, Seeds, Start};
use crate::engine::Day;
use crate::games::{Origin, Setup};
use crate::store::{Setting, Settings};
use crate::ui::{Abilities, Extent};

/// No screen is larger, so that a frame's memory and time stay bounded.
pub const LARGEST_SCREEN: Extent = Extent::new(1000, 500);
/// A script's, and that of a terminal that does not know its size.
pub const USUAL_SCREEN: Extent = Extent::new(80, 24);

/// `120x40`, if a screen can be that large.
pub fn parse_screen(text: &str) -> Option<Extent> {
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    let side = |text: &str| text.parse::<u16>().ok().map(i32::from);
    let extent = Extent::new(side(width)?, side(height)?);
    if !extent.fits_in(LARGEST_SCREEN) {
        return None;
    }
    Some(extent)
}

pub struct Driver {
    pub app: App,
    pub storage: Storage,
    pub wishes: Wishes,
    buffer: Buffer,
    /// Whether the app may have changed since `buffer` was drawn.
    stale: bool,
}

/// The effects that each host carries out in its own way.
#[derive(Default)]
pub struct Wishes {
    pub quit: bool,
    pub suspend: bool,
    pub repaint: bool,
    pub bell: bool,
    pub searches: Vec<Search>,
    pub for_hub: Vec<HubRequest>,
}

/// What a host finds out for itself.
pub struct Surroundings {
    pub storage: Storage,
    /// Settings that hold for this run only.
    pub overrides: Vec<Setting>,
    pub abilities: Abilities,
    pub extent: Extent,
    pub seeds: Seeds,
    pub today: Day,
    pub kiosk: bool,
    pub scripted: bool,
    /// Who the player is called, and how they stand with the server if there is one.
    pub membership: Option<(String, Membership)>,
}

impl Driver {
    pub fn new(mut around: Surroundings) -> Self {
        let mut settings = Settings::default();
        for setting in &around.overrides {
            settings.change(setting.clone());
        }
        around.storage.start(around.overrides);
        let (player, membership) = around.membership.unzip();
        let stored_name = around
            .storage
            .store
            .player
            .as_ref()
            .map(|it| it.name().into());
        let start = Start {
            settings,
            player: player.or(stored_name),
            membership,
            abilities: around.abilities,
            seeds: around.seeds,
            today: around.today,
            first_id: rand::random(),
            kiosk: around.kiosk,
            scripted: around.scripted,
        };
        let mut driver = Self {
            app: App::new(start, around.extent),
            storage: around.storage,
            wishes: Wishes::default(),
            buffer: Buffer::default(),
            stale: true,
        };
        // What the store has said so far.
        driver.act(|_| ());
        driver
    }

    /// Opens what the run starts with. A daily puzzle or a duel that was begun earlier goes on.
    pub fn start(&mut self, opening: Opening) {
        let goes_on = |setup: &Setup| match setup.origin {
            Origin::Daily { .. } => true,
            Origin::Duel { .. } => !setup.is_chosen,
            _ => false,
        };
        self.open(match opening {
            Opening::Game(setup) if goes_on(&setup) => Opening::ResumeOr(setup),
            other => other,
        });
    }

    pub fn open(&mut self, opening: Opening) {
        self.act(|app| app.open(opening));
    }

    pub fn send(&mut self, message: Message) {
        if matches!(message, Message::Mouse(..)) {
            // The pointer aims at what is on screen now.
            self.frame();
        }
        self.act(|app| app.update(message));
    }

    /// Does something to the app, and then all that it asks for in turn.
    pub fn act<T>(&mut self, act: impl FnOnce(&mut App) -> T) -> T {
        let result = act(&mut self.app);
        self.stale = true;
        loop {
            let effects = self.app.take_effects();
            let messages = self.storage.take_messages();
            if effects.is_empty() && messages.is_empty() {
                return result;
            }
            for message in messages {
                self.app.update(message);
            }
            for effect in effects {
                self.carry_out(effect);
            }
        }
    }

    pub fn frame(&mut self) -> &Buffer {
        if mem::take(&mut self.stale) {
            self.app.draw(&mut self.buffer);
        }
        &self.buffer
    }

    /// Saves whatever is open and waits for the disk. Returns what the player must still be told.
    pub fn close(&mut self) -> Vec<String> {
        self.act(App::quit);
        self.storage.finish()
    }

    fn carry_out(&mut self, effect: Effect) {
        let storage = &mut self.storage;
        match effect {
            Effect::Quit => self.wishes.quit = true,
            Effect::Suspend => self.wishes.suspend = true,
            Effect::Repaint => self.wishes.repaint = true,
            Effect::Bell => self.wishes.bell = true,
            Effect::Search(search) => self.wishes.searches.push(search),
            Effect::Hub(request) => self.wishes.for_hub.push(request),
            Effect::Ask(asker, query) => storage.ask(asker, query),
            Effect::Begin(record) => storage.begin(record),
            Effect::Append(entries) => storage.append(&entries),
            Effect::Close { is_over } => storage.store.saves.close(is_over),
            Effect::Study(record, day) => {
                storage.write(move |database| database.study(record, day))
            }
            Effect::Review(setup, play, day) => {
                storage.write(move |database| database.review(setup, play, day));
            }
            Effect::Rate(accuracy) => storage.write(|database| database.rate(accuracy)),
            Effect::Change(setting) => storage.write(|database| database.change(setting)),
            Effect::KeepUnsaved(level, work) => storage.keep_unsaved(&level, work.as_ref()),
        }
    }
}
