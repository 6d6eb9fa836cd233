//! A duel against another player. The server's referee keeps the clock and says how it ended;
//! the player's own moves are made here first, and never wait.

use std::time::Duration;

use super::{DuelArea, DuelPage, Opponent};
use crate::app::online::{DuelClock, DuelMessage, HubRequest, Lobby};
use crate::app::page::Nav;
use crate::app::{Context, Effect};
use crate::engine::seconds_left;
use crate::play::{COUNTDOWN, Duel, Entry, Who};
use crate::store::Record;

pub struct Friend {
    /// `None` until the referee has said.
    clock: Option<DuelClock>,
}

impl Friend {
    pub fn starts_in(&self) -> Duration {
        self.clock.map_or(COUNTDOWN, |clock| clock.starts_in)
    }

    pub fn absence(&self, area: &DuelArea) -> Option<String> {
        let left = seconds_left(self.clock?.rival_has?);
        Some(format!(
            "{} has dropped, and has {left} s to come back.",
            area.rival_name()
        ))
    }
}

impl DuelPage {
    /// Leaves whatever is open for a duel that begins, goes on after a drop, or ended meanwhile.
    pub fn open_with_friend(record: &Record, cx: &mut Context) {
        let Some((duel, _)) = record.replay_duel() else {
            return;
        };
        let area = DuelArea {
            setup: record.setup.clone(),
            duel,
        };
        let opponent = Opponent::Friend(Friend { clock: None });
        if let Some(online) = &mut cx.online {
            // It may still tell of the challenge.
            online.news.clear();
        }
        cx.go(Nav::MainMenu);
        cx.push(Lobby::default());
        cx.push(Self::new(area, record.id.clone(), opponent));
    }

    pub(super) fn pass_to_hub(&mut self, cx: &mut Context) {
        let duel = &mut self.area.duel;
        duel.announce(Who::Own);
        let mut entries = duel.take_entries();
        entries.retain(|entry| !matches!(entry, Entry::At(_)));
        if !entries.is_empty() {
            cx.tell_host(Effect::Hub(HubRequest::Duel(entries)));
        }
    }

    /// It comes whatever covers the page, and however small the window is.
    pub(super) fn hear_referee(&mut self, message: &DuelMessage, cx: &mut Context) {
        let Opponent::Friend(friend) = &mut self.opponent else {
            return;
        };
        let duel = &mut self.area.duel;
        match message {
            _ if self.is_over => return,
            DuelMessage::Begin(_) => {}
            DuelMessage::Entries(entries) => {
                for entry in entries {
                    // The referee has checked it.
                    let _ = duel.follow(entry);
                }
            }
            DuelMessage::Clock(clock) => {
                duel.run_clock(clock.time);
                friend.clock = Some(*clock);
                duel.force_late_turn(Who::Own);
            }
            DuelMessage::End(record) if record.id == self.id => self.take_result(record, cx),
            DuelMessage::End(_) => {}
        }
        self.settle(cx);
    }

    fn take_result(&mut self, record: &Record, cx: &mut Context) {
        let Some((official, _)) = record.replay_duel() else {
            return;
        };
        let summary = |duel: &Duel| (duel.ending(), duel.side(Who::Own).play.line());
        // The two differ if a move was on its way as the duel ended. If not, the last one plays on.
        if summary(&official) != summary(&self.area.duel) {
            self.area.duel = official;
        }
        cx.tell_host(Effect::Begin(record.clone()));
        self.conclude(cx);
    }
}
