//! Runs the app for either host: carries out its effects, and keeps its frame.

use std::collections::VecDeque;

use anyhow::Result;
use ratatui::buffer::Buffer;

use super::keeper::Keeper;

use super::options::{today, unix_time};
use super::{Options, levels};
use crate::app::{App, Context, Effect, Message, Opening, Reply, Search, Seeds};
use crate::store::{HistoryPage, Store, files};
use crate::ui::{Depth, Extent};

/// No screen is larger, so that a frame's memory and time stay bounded.
pub const LARGEST_SCREEN: Extent = Extent::new(1000, 500);

pub struct Driver {
    pub app: App,
    keeper: Keeper,
    /// Effects that have been asked for, in order.
    waiting: VecDeque<Effect>,
    buffer: Buffer,
    /// Whether the app may have changed since `buffer` was drawn.
    stale: bool,
    recovers: bool,
    /// For after the screen is given back.
    last_words: Vec<String>,
    pub requests: Requests,
}

/// The effects that each host carries out in its own way.
#[derive(Default)]
pub struct Requests {
    pub quit: bool,
    pub suspend: bool,
    pub repaint: bool,
    pub searches: Vec<Search>,
}

/// What a host finds out for itself.
pub struct Surroundings {
    pub store: Option<Store>,
    pub seeds: Seeds,
    pub extent: Extent,
    pub depth: Depth,
    pub ascii: bool,
    /// Whether the editor keeps recovery files. Not in a script, whose runs must be alike.
    pub recovers: bool,
}

impl Driver {
    pub fn new(options: &Options, around: Surroundings) -> Result<Self> {
        let unique = unix_time().as_nanos() as u64 ^ u64::from(std::process::id()) << 42;
        let mut cx = Context::new(around.seeds, today(), unique);
        if let Some(store) = &around.store {
            (cx.settings, cx.progress) = (store.settings(), store.progress());
        }
        options.override_settings(&mut cx.settings);
        (cx.depth, cx.ascii, cx.kiosk) = (
            options.depth().unwrap_or(around.depth),
            options.ascii || around.ascii,
            options.kiosk,
        );
        Ok(Self {
            app: App::new(cx, around.extent),
            keeper: Keeper::new(around.store, options.record.clone())?,
            waiting: VecDeque::new(),
            buffer: Buffer::default(),
            stale: true,
            recovers: around.recovers,
            last_words: Vec::new(),
            requests: Requests::default(),
        })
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
        self.carry_out_all();
        result
    }

    pub fn frame(&mut self) -> &Buffer {
        if std::mem::take(&mut self.stale) {
            self.app.draw(&mut self.buffer);
        }
        &self.buffer
    }

    /// Housekeeping that can wait until a frame is out.
    pub fn after_frame(&mut self) {
        if let Some(store) = &mut self.keeper.store {
            store.saves.sync_if_due();
        }
    }

    /// Saves whatever is open.
    pub fn close(&mut self) {
        self.act(App::quit);
    }

    /// Waits for the disk, and returns what the player has not yet been told.
    pub fn finish(&mut self) -> Vec<String> {
        self.keeper.store.iter().for_each(Store::finish);
        self.keeper
            .take_notices()
            .into_iter()
            .chain(self.last_words.drain(..))
            .collect()
    }

    fn carry_out_all(&mut self) {
        loop {
            for notice in self.keeper.take_notices() {
                self.app.update(Message::Notice(notice));
            }
            self.waiting.extend(self.app.take_effects());
            if self.waiting.is_empty() {
                return;
            }
            if let Some(reply) = self
                .waiting
                .pop_front()
                .and_then(|effect| self.carry_out(effect))
            {
                self.app.update(Message::Reply(reply));
            }
        }
    }

    fn carry_out(&mut self, effect: Effect) -> Option<Reply> {
        let store = self.keeper.store.as_ref();
        match effect {
            Effect::Quit => self.requests.quit = true,
            Effect::Suspend => self.requests.suspend = true,
            Effect::Repaint => self.requests.repaint = true,
            Effect::Search(search) => self.requests.searches.push(search),
            Effect::Begin(record) => self.keeper.begin(record),
            Effect::Append(entries) => self.keeper.append(entries),
            Effect::Close { finished } => self.keeper.close(finished),
            Effect::Report(outcome) => store?.record(outcome),
            Effect::Change(setting) => store?.change_setting(setting),
            Effect::Resume(game) => {
                return Some(Reply::Resumed(game, self.keeper.resume(game).map(Box::new)));
            }
            Effect::Reopen(id) => {
                return self.keeper.reopen(&id).map(Box::new).map(Reply::Reopened);
            }
            Effect::ListUnfinished { most } => {
                return Some(Reply::Unfinished(self.keeper.unfinished(most)));
            }
            Effect::ListHistory { first, count } => {
                return Some(Reply::History(
                    store.map_or(HistoryPage::default(), |store| {
                        store.saves.history(first, count)
                    }),
                ));
            }
            Effect::ListScores => return Some(Reply::Scores(store?.scores())),
            Effect::ListOwnLevels => {
                let folder = store.map(Store::own_levels_folder);
                let paths = folder
                    .iter()
                    .flat_map(|folder| files::level_files(folder).unwrap_or_default());
                let levels = paths
                    .map(|path| (path.clone(), files::load_level(&path, None, None)))
                    .collect();
                if folder.is_none() {
                    self.app.update(Message::Notice(
                        "There is no data folder for your levels. Try --data-dir.".into(),
                    ));
                }
                return Some(Reply::OwnLevels(folder?, levels));
            }
            Effect::OpenLevel(path, game) => {
                match levels::open_for_editing(&path, game, self.recovers) {
                    Ok(manuscript) => return Some(Reply::LevelOpened(Box::new(manuscript))),
                    Err(report) => self
                        .app
                        .update(Message::Notice(report.lines().next()?.into())),
                }
            }
            Effect::SaveLevel(path, text) => {
                return Some(Reply::LevelSaved(levels::save(&path, &text)));
            }
            Effect::SetRecovery(path, text) if self.recovers => self
                .last_words
                .extend(levels::set_recovery(&path, text.as_deref())),
            Effect::SetRecovery(..) => {}
        }
        None
    }
}
