//! The badges of this game.

use super::rules::{Events, Twenty48, Variant, value};
use crate::engine::{Badge, Feat, Feats, Size};

impl Feats for Twenty48 {
    const FEATS: &'static [Feat<Self>] = &[
        (
            Badge::new("tile-1024", "Halfway", "Make 1024 in classic 4×4"),
            |_, after| has_made(after, Variant::Classic, 4, 1024),
        ),
        (
            Badge::new("tile-2048", "The namesake", "Make 2048 in classic 4×4"),
            |_, after| has_made(after, Variant::Classic, 4, 2048),
        ),
        (
            Badge::new("tile-4096", "Overtime", "Make 4096 in classic 4×4"),
            |_, after| has_made(after, Variant::Classic, 4, 4096),
        ),
        (
            Badge::new("tile-8192", "Thin air", "Make 8192 in classic 4×4"),
            |_, after| has_made(after, Variant::Classic, 4, 8192),
        ),
        (
            Badge::new("small-256", "Tight quarters", "Make 256 in classic 3×3"),
            |_, after| has_made(after, Variant::Classic, 3, 256),
        ),
        (
            Badge::new("tidy", "Clean desk", "Hold 512 among five tiles on 4×4"),
            |_, after| has_made(after, Variant::Classic, 4, 512) && after.tile_count() <= 5,
        ),
        (
            Badge::new(
                "numbersum-2048",
                "Compound sum",
                "Make 2048 in numbersum 4×4",
            ),
            |_, after| has_made(after, Variant::NumberSum, 4, 2048),
        ),
        (
            Badge::new(
                "four-pairs",
                "Full house",
                "Make four tiles of 16+ at once, 4×4",
            ),
            merges_four_pairs,
        ),
    ];
}

/// In a game that began with an empty square board of this side.
fn has_made(state: &Twenty48, variant: Variant, side: u8, tile: u64) -> bool {
    state.goal.is_none()
        && state.variant == variant
        && state.tiles.size() == Size::new(side, side)
        && value(state.top_rank()) >= tile
}

fn merges_four_pairs(events: &Events, after: &Twenty48) -> bool {
    let large = events
        .merged
        .iter()
        .filter(|&&pos| value(after.tiles[pos]) >= 16);
    after.tiles.size() == Size::new(4, 4) && large.count() >= 4
}
