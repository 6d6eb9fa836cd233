//! The ways to start a play.

use std::rc::Rc;

use super::tracker::PlayTracker;
use super::{PlayPage, Purpose};
use crate::app::Context;
use crate::app::duel::DuelPage;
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
            Ok(setup) if setup.rival().is_some() => DuelPage::open(setup, cx),
            Ok(setup) => Self::open_in_pack(setup, Rc::default(), cx),
            Err(error) => cx.notices.add(capitalized(&error.to_string())),
        }
    }

    pub fn open_in_pack(setup: Setup, pack: Rc<[Setup]>, cx: &mut Context) {
        let record = Record::new(cx.new_id(), cx.today, setup, Vec::new());
        cx.push(Self {
            pack,
            ..Self::unbegun(record)
        });
    }

    pub fn open_resumed(saved: Restored, pack: Rc<[Setup]>, cx: &mut Context) {
        if saved.record.setup.rival().is_some() {
            return DuelPage::open_resumed(saved.record, cx);
        }
        let page = Self {
            pack,
            ..Self::resumed(saved, cx)
        };
        cx.push(page);
    }

    /// Plays on from a record, in a save of its own. It stays the same play, with one result.
    pub fn open_copy(mut record: Record, cx: &mut Context) {
        if record.setup.start().time_left().is_some() {
            // Its board could be studied while the clock stood still.
            record.entries.push(Entry::Hint);
        }
        cx.push(Self::unbegun(record));
    }

    /// Plays a level for the editor. Nothing is kept, but a win is reported on the way back.
    pub fn open_test(setup: Setup, cx: &mut Context) {
        cx.push(Self::unkept(setup, Purpose::Test));
    }

    /// Plays on after some moves of a game. Nothing is kept.
    pub fn open_practice(setup: Setup, moves: &[String], cx: &mut Context) {
        let entries = moves.iter().cloned().map(Entry::Move).collect();
        cx.push(Self::unkept(setup, Purpose::Practice(entries)));
    }

    pub(super) fn unkept(setup: Setup, purpose: Purpose) -> Self {
        let mut play = setup.start();
        if let Purpose::Practice(entries) = &purpose {
            play.restore(entries);
        }
        Self {
            purpose,
            ..Self::new(PlayArea::new(setup, play))
        }
    }

    /// Its save begins once it is shown, which is after the page before it has closed its own.
    pub(super) fn unbegun(record: Record) -> Self {
        let mut page = Self::new(PlayArea::new(record.setup.clone(), record.restore().0));
        page.to_begin = Some(record);
        page
    }

    pub(super) fn resumed(Restored { record, play }: Restored, cx: &mut Context) -> Self {
        let mut page = Self::new(PlayArea::new(record.setup.clone(), play));
        page.tracker = Some(PlayTracker::resume(&record, &page.area, cx));
        page
    }

    pub(super) fn begin(&mut self, cx: &mut Context) {
        if let Some(Record {
            id,
            date,
            setup,
            entries,
            ..
        }) = self.to_begin.take()
        {
            // A copy of an older record is written in the present format.
            let record = Record::new(id, date, setup, entries);
            self.tracker = Some(PlayTracker::begin(record, &self.area, cx));
        }
    }
}
