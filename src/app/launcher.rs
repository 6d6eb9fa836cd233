//! The way into a play that depends on what is stored. It gives way to the play once the host has
//! replied.

use std::rc::Rc;

use super::page::{BACK, Nav, Page, body};
use super::play_page::PlayPage;
use super::{Context, Query, Reply};
use crate::engine::Day;
use crate::engine::level::LevelError;
use crate::games::{Game, Setup, Slot};
use crate::store::Which;
use crate::ui::{Key, Screen, fg, widgets};

pub struct Launcher {
    /// The unfinished play to look for first, until it has been.
    resume: Option<Which>,
    otherwise: NewGame,
    pack: Rc<[Setup]>,
}

enum NewGame {
    /// The first level not yet won, with another seed if one is given.
    NextLevel(&'static dyn Game, Option<u32>),
    DefaultMode(&'static dyn Game),
    Daily(&'static dyn Game, Day),
    Ready(Setup),
}

impl Launcher {
    /// A game's latest unfinished play, or else its default mode.
    pub fn latest_of(game: &'static dyn Game) -> Self {
        let is_campaign = game.modes()[0].deal.is_none();
        let otherwise = if is_campaign {
            NewGame::NextLevel(game, None)
        } else {
            NewGame::DefaultMode(game)
        };
        Self::new(Some(Which::LatestOf(game)), otherwise)
    }

    pub fn next_level(game: &'static dyn Game, seed: Option<u32>) -> Self {
        Self::new(None, NewGame::NextLevel(game, seed))
    }

    pub fn daily(game: &'static dyn Game, date: Day) -> Self {
        Self::new(
            Some(Which::In(Slot::daily(game, date))),
            NewGame::Daily(game, date),
        )
    }

    /// The unfinished play in this setup's slot, or else the setup itself.
    pub fn slot_of(setup: Setup, pack: Rc<[Setup]>) -> Self {
        Self {
            pack,
            ..Self::new(Some(Which::In(setup.slot())), NewGame::Ready(setup))
        }
    }

    fn new(resume: Option<Which>, otherwise: NewGame) -> Self {
        Self {
            resume,
            otherwise,
            pack: Rc::default(),
        }
    }

    /// `None` until it is known which level is next.
    fn new_game(&self, cx: &mut Context) -> Option<Result<Setup, LevelError>> {
        Some(match self.otherwise {
            NewGame::NextLevel(..) if !cx.progress.is_known => return None,
            NewGame::NextLevel(game, seed) => {
                Setup::built_in(game, cx.progress.next_level(game), seed)
            }
            NewGame::DefaultMode(game) => {
                let mode = &game.modes()[0];
                Setup::deal(
                    game,
                    mode,
                    mode.size,
                    Default::default(),
                    cx.seeds.next(None),
                )
            }
            NewGame::Daily(game, date) => Setup::daily(game, date),
            NewGame::Ready(ref setup) => Ok(setup.clone()),
        })
    }

    fn start_new_game(&self, cx: &mut Context) {
        if let Some(setup) = self.new_game(cx) {
            cx.go(Nav::Back);
            PlayPage::open(setup, cx);
        }
    }
}

impl Page for Launcher {
    fn name(&self) -> &'static str {
        "game"
    }

    fn shown(&mut self, cx: &mut Context) {
        match &self.resume {
            Some(which) => cx.ask(Query::Resume(which.clone())),
            None => self.start_new_game(cx),
        }
    }

    fn reply(&mut self, reply: Reply, cx: &mut Context) {
        self.resume = None;
        if let Reply::Resumed(Some(saved)) = reply {
            cx.go(Nav::Back);
            PlayPage::open_resumed(*saved, self.pack.clone(), cx);
        } else {
            self.start_new_game(cx);
        }
    }

    fn progress_changed(&mut self, cx: &mut Context) {
        if self.resume.is_none() {
            self.start_new_game(cx);
        }
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        if key == Key::Esc {
            cx.go(Nav::Back);
        }
    }

    fn draw(&mut self, screen: &mut Screen, _: &Context) {
        screen.centered(
            body(screen),
            "Finding your next level…",
            fg(screen.theme.muted),
        );
        widgets::footer(screen, &[BACK]);
    }
}
