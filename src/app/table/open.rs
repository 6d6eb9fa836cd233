//! The ways to come to the table.

use std::rc::Rc;

use super::Table;
use super::sitting::Sitting;
use crate::app::Context;
use crate::engine::level::LevelError;
use crate::engine::{Difficulty, capitalized};
use crate::games::{Game, Setup};
use crate::store::{Record, Restored};

impl Table {
    /// Starts a new game, or tells why there is none.
    pub fn open(setup: Result<Setup, LevelError>, cx: &mut Context) {
        match setup {
            Ok(setup) => Self::open_in_pack(setup, Rc::default(), cx),
            Err(error) => cx.notices.add(capitalized(&error.to_string())),
        }
    }

    pub fn open_in_pack(setup: Setup, pack: Rc<[Setup]>, cx: &mut Context) {
        let table = Self {
            pack,
            ..Self::at(Sitting::begin(setup, Vec::new(), cx))
        };
        cx.push(table);
    }

    pub fn open_next_level(game: &dyn Game, seed: Option<u32>, cx: &mut Context) {
        Self::open(
            Setup::built_in(game, cx.progress.next_level(game), seed),
            cx,
        );
    }

    /// Goes on with a saved game; without one, starts the game's default mode.
    pub fn open_resumed(game: &'static dyn Game, saved: Option<Restored>, cx: &mut Context) {
        let mode = &game.modes()[0];
        match saved {
            Some(saved) => {
                let table = Self::at(Sitting::resume(saved, cx));
                cx.push(table);
            }
            None if mode.deal.is_none() => Self::open_next_level(game, None, cx),
            None => Self::open(
                Setup::deal(
                    game,
                    mode,
                    mode.size,
                    Difficulty::Normal,
                    cx.seeds.next(None),
                ),
                cx,
            ),
        }
    }

    /// Plays on from a record, as a game of its own.
    pub fn open_copy(record: Record, cx: &mut Context) {
        let table = Self::at(Sitting::begin(record.setup, record.entries, cx));
        cx.push(table);
    }

    /// Plays a level for the editor. Nothing is kept, but a win is reported on the way back.
    pub fn open_trial(setup: Setup, cx: &mut Context) {
        cx.push(Self::at(Sitting::trial(setup)));
    }
}
