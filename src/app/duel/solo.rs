//! A duel against the computer. The page keeps its clock, which stands while the page is covered.

use std::time::Duration;

use super::{DuelArea, DuelPage, Opponent};
use crate::app::{Context, Effect};
use crate::engine::{Difficulty, capitalized};
use crate::games::{Rival, Setup};
use crate::play::{COUNTDOWN, Computer, Duel, Entry, Who};
use crate::store::Record;

pub struct Solo {
    computer: Computer,
    pub starts_in: Duration,
    /// Finer than the duel's own time, so that no part of a millisecond is lost.
    elapsed: Duration,
    /// What its save starts with, until that has begun.
    to_begin: Option<Record>,
}

impl Solo {
    /// When something next happens by itself.
    fn next_event(&self, duel: &Duel) -> Option<Duration> {
        if duel.ending().is_some() {
            return None;
        }
        let next_second = Duration::from_secs(duel.time().as_secs() + 1);
        let events = [self.computer.due(), duel.turn_deadline(Who::Own)];
        events.into_iter().flatten().chain([next_second]).min()
    }

    pub fn wake_in(&self, duel: &Duel) -> Option<Duration> {
        if !self.starts_in.is_zero() {
            // When the next number shows.
            let millis = self
                .starts_in
                .saturating_sub(Duration::from_nanos(1))
                .subsec_millis();
            return Some(Duration::from_millis(u64::from(millis) + 1));
        }
        Some(self.next_event(duel)?.saturating_sub(self.elapsed))
    }
}

impl DuelPage {
    /// Starts a duel. Unless its seed was chosen, it gets one that cannot be guessed.
    pub fn open(setup: Setup, cx: &mut Context) {
        if setup.is_chosen {
            Self::open_as_it_is(setup, cx);
        } else {
            let seed = cx.seeds.secret(None);
            Self::open_reseeded(&setup, seed, cx);
        }
    }

    pub(super) fn open_reseeded(setup: &Setup, seed: u32, cx: &mut Context) {
        match setup.reseeded(seed) {
            Ok(setup) => Self::open_as_it_is(setup, cx),
            Err(error) => cx.notices.add(capitalized(&error.to_string())),
        }
    }

    /// Goes on with the duel that is the open play.
    pub fn open_resumed(record: Record, cx: &mut Context) {
        match Self::against_computer(&record, None, cx) {
            Some(page) => cx.push(page),
            None => {
                cx.tell_host(Effect::Close { is_over: true });
                cx.notices
                    .add("That duel cannot go on. It is in the history.".into());
            }
        }
    }

    fn open_as_it_is(setup: Setup, cx: &mut Context) {
        let record = Record::new(cx.new_id(), cx.today, setup, Vec::new());
        if let Some(page) = Self::against_computer(&record, Some(record.clone()), cx) {
            cx.push(page);
        }
    }

    /// `None` for a record that is damaged, or of a duel with a player.
    fn against_computer(record: &Record, to_begin: Option<Record>, cx: &Context) -> Option<Self> {
        let setup = record.setup.clone();
        let (duel, None) = record.replay_duel()? else {
            return None;
        };
        let solo = Solo {
            computer: Computer::new(Who::Rival, strength(&setup)?, setup.seed, &duel),
            // A script has nothing to read, and its `wait` is the duel's own time.
            starts_in: if cx.scripted {
                Duration::ZERO
            } else {
                COUNTDOWN
            },
            elapsed: duel.time(),
            to_begin,
        };
        let opponent = Opponent::Computer(Box::new(solo));
        Some(Self::new(
            DuelArea { setup, duel },
            record.id.clone(),
            opponent,
        ))
    }

    /// Once the page is shown, which is after the page before it has closed its own.
    pub(super) fn begin_save(&mut self, cx: &mut Context) {
        if let Opponent::Computer(solo) = &mut self.opponent
            && let Some(record) = solo.to_begin.take()
        {
            cx.tell_host(Effect::Begin(record));
        }
    }

    pub(super) fn close_save(&self, cx: &mut Context) {
        cx.tell_host(Effect::Append(vec![Entry::At(self.area.duel.time())]));
        cx.tell_host(Effect::Close { is_over: false });
    }

    pub(super) fn pass_to_save(&mut self, cx: &mut Context) {
        let duel = &mut self.area.duel;
        duel.announce(Who::Rival);
        let entries = duel.take_entries();
        if !entries.is_empty() {
            cx.tell_host(Effect::Append(entries));
        }
        if !self.is_over {
            self.conclude(cx);
        }
    }

    /// Lets time pass, and all that is due in it happen in order.
    pub(super) fn run_solo(&mut self, time: Duration) {
        let Opponent::Computer(solo) = &mut self.opponent else {
            return;
        };
        let duel = &mut self.area.duel;
        solo.elapsed = solo
            .elapsed
            .saturating_add(time.saturating_sub(solo.starts_in));
        solo.starts_in = solo.starts_in.saturating_sub(time);
        while let Some(next) = solo.next_event(duel)
            && next <= solo.elapsed
        {
            duel.run_clock(next);
            solo.computer.act(duel);
            duel.force_late_turn(Who::Own);
            duel.announce(Who::Rival);
        }
        duel.run_clock(solo.elapsed);
    }
}

fn strength(setup: &Setup) -> Option<Difficulty> {
    match setup.rival()? {
        Rival::Computer(strength) => Some(*strength),
        Rival::Player(_) => None,
    }
}
