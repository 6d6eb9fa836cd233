//! The badges of this game.

use super::rules::{Events, Match3, Power, Round, Tile};
use crate::engine::{Badge, Feat, Feats, Rules, Status};

impl Feats for Match3 {
    const FEATS: &'static [Feat<Self>] = &[
        (
            Badge::new(
                "rainbow",
                "Five in a line",
                "Make a rainbow with your own swap",
            ),
            |events, _| first_made(events).any(|tile| tile == Tile::Rainbow),
        ),
        (
            Badge::new(
                "two-specials",
                "Two birds",
                "Make two specials with one swap",
            ),
            |events, _| first_made(events).count() >= 2,
        ),
        (
            Badge::new(
                "combination",
                "Power couple",
                "Swap a rainbow with a special",
            ),
            |events, _| swaps_rainbow_with(events, is_special),
        ),
        (
            Badge::new("two-rainbows", "Clean sweep", "Swap two rainbows"),
            |events, _| swaps_rainbow_with(events, |tile| tile == Tile::Rainbow),
        ),
        (
            Badge::new("cascade", "Landslide", "Cascade 8 times, with five colors"),
            |events, after| is_varied(after) && events.rounds.len() >= 8,
        ),
        (
            Badge::new(
                "six-blasts",
                "Fireworks",
                "Six blasts at once, with five colors",
            ),
            |events, after| {
                is_varied(after)
                    && events
                        .rounds
                        .iter()
                        .any(|round| round.strike.blasts.len() >= 6)
            },
        ),
        (
            Badge::new("moves-left", "Short work", "Win with 15 moves or more left"),
            |_, after| {
                after.tally().status == Status::Won && after.tally().moves_left() >= Some(15)
            },
        ),
        (
            Badge::new("timed", "Quick hands", "Score 12,000 in 40 swaps, timed"),
            |_, after| {
                after.time_limit().is_some()
                    && after.tally().moves <= 40
                    && after.tally().score >= 12_000
            },
        ),
    ];
}

fn first_round(events: &Events) -> Option<&Round> {
    events.rounds.first()
}

/// The specials that the swap itself made, and no cascade.
fn first_made(events: &Events) -> impl Iterator<Item = Tile> {
    first_round(events)
        .into_iter()
        .flat_map(|round| &round.strike.made)
        .map(|&(_, tile)| tile)
}

fn swaps_rainbow_with(events: &Events, is_of_kind: fn(Tile) -> bool) -> bool {
    let tiles = || first_round(events)?.before.board.tiles_of(events.swap?);
    tiles().is_some_and(|pair| match pair {
        (Tile::Rainbow, other) | (other, Tile::Rainbow) => is_of_kind(other),
        _ => false,
    })
}

fn is_special(tile: Tile) -> bool {
    !matches!(tile, Tile::Gem(_, Power::Plain))
}

/// With fewer colors, cascades come by themselves.
fn is_varied(state: &Match3) -> bool {
    state.position.palette.hues().len() >= 5
}
