//! A record on screen as it is followed entry by entry, in a replay or live: one play, or both
//! sides of a duel.

use std::time::Duration;

use serde_json::Value;

use super::duel::{DuelArea, DuelExtras, verdict};
use super::play_area::{Extras, PlayArea};
use crate::games::Setup;
use crate::play::{Entry, Play, Who};
use crate::ui::{Color, Extent, Look, Screen};

pub enum RecordView {
    Play(Box<PlayArea>),
    Duel(Box<DuelArea>),
}

impl RecordView {
    /// Goes straight to where the entries lead.
    pub fn new(setup: &Setup, entries: &[Entry]) -> Self {
        let Some(mut area) = DuelArea::new(setup.clone()) else {
            let mut play = setup.start();
            play.restore(entries);
            return Self::Play(Box::new(PlayArea::new(setup.clone(), play)));
        };
        for entry in entries {
            let _ = area.duel.follow(entry);
        }
        area.duel.animate(Duration::MAX);
        Self::Duel(Box::new(area))
    }

    /// The entries have been checked, when they were played or when their record was opened.
    pub fn perform(&mut self, entries: &[Entry]) {
        for entry in entries {
            let _ = match self {
                Self::Play(area) => area.play.perform(entry),
                Self::Duel(area) => area.duel.follow(entry),
            };
        }
        self.play_mut().take_entries();
    }

    /// That of the player whose record it is.
    pub fn play(&self) -> &dyn Play {
        match self {
            Self::Play(area) => &*area.play,
            Self::Duel(area) => &*area.duel.side(Who::Own).play,
        }
    }

    pub fn play_mut(&mut self) -> &mut dyn Play {
        match self {
            Self::Play(area) => &mut *area.play,
            Self::Duel(area) => &mut *area.duel.side_mut(Who::Own).play,
        }
    }

    /// Whether it is against a clock, which a pause stops.
    pub fn is_timed(&self) -> bool {
        match self {
            Self::Play(area) => area.play.time_left().is_some() && area.play.tally().is_playing(),
            Self::Duel(area) => area.duel.ending().is_none(),
        }
    }

    /// How a duel ended, once that has been shown.
    pub fn verdict(&self, own_name: &str) -> Option<String> {
        match self {
            Self::Duel(area) if !self.is_animating() => verdict(area, own_name),
            _ => None,
        }
    }

    pub fn animate(&mut self, time: Duration) {
        match self {
            Self::Play(area) => area.play.animate(time),
            Self::Duel(area) => area.duel.animate(time),
        }
    }

    pub fn is_animating(&self) -> bool {
        match self {
            Self::Play(area) => area.play.is_animating(),
            Self::Duel(area) => area.duel.is_animating(),
        }
    }

    pub fn smallest(&self, look: &Look) -> Extent {
        match self {
            Self::Play(area) => area.smallest(look),
            Self::Duel(area) => area.smallest(look),
        }
    }

    pub fn state(&self) -> Value {
        match self {
            Self::Play(area) => area.state(),
            Self::Duel(area) => area.state(),
        }
    }

    /// `live_player` is whose game it is, unless it is over and replayed.
    pub fn draw(&mut self, screen: &mut Screen, note: (&str, Color), live_player: Option<&str>) {
        match self {
            Self::Play(area) => {
                let extras = Extras {
                    note: Some(note),
                    ..Extras::default()
                };
                area.draw(screen, &extras);
            }
            Self::Duel(area) => {
                let extras = DuelExtras {
                    own_name: live_player,
                    is_revealed: live_player.is_none(),
                    note: Some(note),
                    watchers: &[],
                };
                area.draw(screen, &extras);
            }
        }
        screen.cover_regions();
    }
}
