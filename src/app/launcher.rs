//! The way into a saved play. It shows nothing, and gives way to the play once the host has replied.

use std::rc::Rc;

use super::page::{Nav, Page};
use super::play_page::PlayPage;
use super::{Context, Query, Reply};
use crate::engine::Difficulty;
use crate::engine::level::LevelError;
use crate::games::{Game, Setup};
use crate::store::Which;
use crate::ui::{Key, Screen};

type NewGame = Box<dyn Fn(&mut Context) -> Result<Setup, LevelError>>;

pub struct Launcher {
    which: Which,
    /// What to start if there is nothing to resume.
    otherwise: NewGame,
    pack: Rc<[Setup]>,
}

impl Launcher {
    pub fn new(
        which: Which,
        otherwise: impl Fn(&mut Context) -> Result<Setup, LevelError> + 'static,
    ) -> Self {
        Self {
            which,
            otherwise: Box::new(otherwise),
            pack: Rc::default(),
        }
    }

    /// A game's latest unfinished play, or else its default mode.
    pub fn latest_of(game: &'static dyn Game) -> Self {
        Self::new(Which::LatestOf(game), move |cx| {
            let mode = &game.modes()[0];
            if mode.deal.is_none() {
                return Setup::built_in(game, cx.progress.next_level(game), None);
            }
            Setup::deal(
                game,
                mode,
                mode.size,
                Difficulty::Normal,
                cx.seeds.next(None),
            )
        })
    }

    /// The unfinished play in this setup's slot, or else the setup itself.
    pub fn slot_of(setup: Setup, pack: Rc<[Setup]>) -> Self {
        let which = Which::In(setup.slot());
        Self {
            pack,
            ..Self::new(which, move |_| Ok(setup.clone()))
        }
    }
}

impl Page for Launcher {
    fn name(&self) -> &'static str {
        "game"
    }

    fn shown(&mut self, cx: &mut Context) {
        cx.ask(Query::Resume(self.which.clone()));
    }

    fn reply(&mut self, reply: Reply, cx: &mut Context) {
        let Reply::Resumed(saved) = reply else { return };
        cx.go(Nav::Back);
        match saved {
            Some(saved) => PlayPage::open_resumed(*saved, self.pack.clone(), cx),
            None => PlayPage::open((self.otherwise)(cx), cx),
        }
    }

    fn key(&mut self, _: Key, _: &mut Context) {}

    fn draw(&mut self, _: &mut Screen, _: &Context) {}
}
