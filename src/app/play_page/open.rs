//! The ways to start a play.

use std::rc::Rc;

use super::PlayPage;
use super::tracker::PlayTracker;
use crate::app::Context;
use crate::app::play_area::PlayArea;
use crate::engine::capitalized;
use crate::engine::level::LevelError;
use crate::games::Setup;
use crate::play::Entry;
use crate::store::{Record, Restored};

impl PlayPage {
    /// Starts a new play, or tells why there is none.
    pub fn open(setup: Result<Setup, LevelError>, cx: &mut Context) {
        match setup {
            Ok(setup) => Self::open_in_pack(setup, Rc::default(), cx),
            Err(error) => cx.notices.add(capitalized(&error.to_string())),
        }
    }

    pub fn open_in_pack(setup: Setup, pack: Rc<[Setup]>, cx: &mut Context) {
        cx.push(Self {
            pack,
            ..Self::unbegun(setup, Vec::new())
        });
    }

    pub fn open_resumed(saved: Restored, pack: Rc<[Setup]>, cx: &mut Context) {
        let page = Self {
            pack,
            ..Self::resumed(saved, cx)
        };
        cx.push(page);
    }

    /// Plays on from a record, in a save of its own.
    pub fn open_copy(record: Record, cx: &mut Context) {
        cx.push(Self::unbegun(record.setup, record.entries));
    }

    /// Plays a level for the editor. Nothing is kept, but a win is reported on the way back.
    pub fn open_test(setup: Setup, cx: &mut Context) {
        cx.push(Self::test(setup));
    }

    pub(super) fn test(setup: Setup) -> Self {
        let play = setup.start();
        Self::new(PlayArea::new(setup, play))
    }

    /// Its save begins once it is shown, which is after the page before it has closed its own.
    pub(super) fn unbegun(setup: Setup, entries: Vec<Entry>) -> Self {
        let mut page = Self::test(setup);
        page.area.play.restore(&entries);
        page.to_begin = Some(entries);
        page
    }

    pub(super) fn resumed(Restored { record, play }: Restored, cx: &mut Context) -> Self {
        let mut page = Self::new(PlayArea::new(record.setup.clone(), play));
        page.tracker = Some(PlayTracker::resume(&record, &page.area, cx));
        page
    }

    pub(super) fn begin(&mut self, entries: Vec<Entry>, cx: &mut Context) {
        let setup = self.area.setup.clone();
        let record = Record {
            id: cx.new_id(),
            date: cx.today,
            setup,
            entries,
        };
        self.tracker = Some(PlayTracker::begin(record, &self.area, cx));
    }
}
