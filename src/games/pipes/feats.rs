//! The badges of this game.

use super::rules::{Cell, Pipes, Variant};
use crate::engine::{Badge, Feat, Feats, Status};

impl Feats for Pipes {
    const FEATS: &'static [Feat<Self>] = &[
        (
            Badge::new("par-15", "Surveyor", "Meet a par of 15 or more"),
            |_, after| meets_par(after, 15),
        ),
        (
            Badge::new("par-30", "Aqueduct", "Meet a par of 30 or more"),
            |_, after| meets_par(after, 30),
        ),
        (
            Badge::new(
                "one-stroke",
                "Steady hand",
                "Meet a par of 10 in one stroke",
            ),
            |_, after| meets_par(after, 10) && after.tally.moves == 1,
        ),
        (
            Badge::new("three-ends", "Three rivers", "Feed three ends, within par"),
            |_, after| meets_par(after, 1) && after.find(|cell| cell == Cell::End).count() == 3,
        ),
        (
            Badge::new("network-100", "Town planner", "Join a network of 100 pipes"),
            |_, after| joined(after) >= 100,
        ),
        (
            Badge::new("network-400", "Metropolis", "Join a network of 400 pipes"),
            |_, after| joined(after) >= 400,
        ),
        (
            Badge::new(
                "wrapped-100",
                "Round the world",
                "Join 100 pipes on a wrapping board",
            ),
            |_, after| after.wrap && joined(after) >= 100,
        ),
        (
            Badge::new(
                "few-turns",
                "No second guess",
                "Join 49 pipes in fewer turns",
            ),
            |_, after| joined(after) >= 49 && (after.turned as usize) < joined(after),
        ),
    ];
}

/// Whether a route is won within its par, and that is at least `least`.
fn meets_par(state: &Pipes, least: u32) -> bool {
    state.tally.status == Status::Won
        && state.variant == Variant::Route
        && state
            .par
            .is_some_and(|par| par >= least && state.laid_count() <= par as usize)
}

/// The pipes of a network that is won.
fn joined(state: &Pipes) -> usize {
    if state.tally.status == Status::Won && state.variant == Variant::Network {
        state.targets().count()
    } else {
        0
    }
}
