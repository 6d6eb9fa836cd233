//! The badges of this game.

use super::rules::{Bubbles, Events, Strike};
use crate::engine::{Badge, Feat, Feats, Status};

impl Feats for Bubbles {
    const FEATS: &'static [Feat<Self>] = &[
        (
            Badge::new("bank-ten", "Off the cushion", "Drop ten with a bank shot"),
            |events, _| {
                any(events, |strike| {
                    strike.flight.reflections >= 1 && strike.dropped.count() >= 10
                })
            },
        ),
        (
            Badge::new("double-bank", "Geometry", "Drop five after two bounces"),
            |events, _| {
                any(events, |strike| {
                    strike.flight.reflections >= 2 && strike.dropped.count() >= 5
                })
            },
        ),
        (
            Badge::new("drop-20", "Downpour", "Drop 20 with one shot"),
            |events, _| any(events, |strike| strike.dropped.count() >= 20),
        ),
        (
            Badge::new("streak-12", "On a roll", "Reach a streak of 12"),
            |_, after| after.streak >= 12,
        ),
        (
            Badge::new("hard-hit", "Haymaker", "Put out five lights with one shot"),
            |events, _| any(events, |strike| strike.damage >= 5),
        ),
        (
            Badge::new(
                "quick-boss",
                "Giant killer",
                "Beat a boss with 5 shots left",
            ),
            |_, after| {
                after.boss.is_some()
                    && after.tally.status == Status::Won
                    && after.tally.moves_left() >= Some(5)
            },
        ),
        (
            Badge::new("endless-200", "Stamina", "Last 200 shots in endless"),
            |_, after| after.endless.is_some() && after.tally.moves >= 200,
        ),
        (
            Badge::new("endless-clear", "Clear skies", "Empty the field in endless"),
            |events, after| after.endless.is_some() && events.bonus > 0,
        ),
    ];
}

fn any(events: &Events, is_feat: fn(&Strike) -> bool) -> bool {
    events.strikes.iter().any(is_feat)
}
