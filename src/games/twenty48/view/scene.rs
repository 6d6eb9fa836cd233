//! Animation: tiles slide, land, and are celebrated.

use crate::engine::{Grid, Pos, Status};
use crate::games::twenty48::rules::{Events, Rank, Twenty48};
use crate::play::Timeline;

/// The tile that free play celebrates.
pub const FAMOUS: Rank = 11;
/// Merges from this tile up are rare enough for their points to float off the board.
const NOTABLE: Rank = 7;
/// Together, with a frame to spare, these leave the screen still within 0.3 s of a key.
const SLIDE_MS: u32 = 60;
const LAND_MS: u32 = 60;
const RISE_MS: u32 = 150;
const IMPACT_MS: u32 = 160;

pub enum Scene {
    /// The tiles as they were, each on its way.
    Slide {
        tiles: Grid<Rank>,
        slides: Vec<(Pos, Pos)>,
    },
    /// Merged tiles swell, and new ones grow.
    Land {
        merged: Vec<Pos>,
        spawned: Vec<Pos>,
        crumbled: Vec<Pos>,
        gain: Option<Gain>,
    },
    /// Stones that have just landed flash.
    Impact(Vec<Pos>),
    /// The points go on rising over the settled board.
    Rise(Gain),
    /// The goal, or the first 2048, shines.
    Triumph(Pos),
    /// The last board stays in sight for a moment before the result covers it.
    Linger,
}

/// A move's points, which rise from its largest merge.
#[derive(Clone, Copy)]
pub struct Gain {
    pub from: Pos,
    pub points: u64,
}

pub fn timeline(before: &Twenty48, events: Events, after: &Twenty48) -> Timeline<Scene> {
    let Events {
        slides,
        merged,
        spawned,
        stones,
        crumbled,
    } = events;
    let mut timeline = Timeline::default();
    if slides.is_empty() {
        timeline.push(IMPACT_MS, Scene::Impact(stones));
        return timeline;
    }
    let last = last_scene(before, &merged, after);
    let gain = match last {
        Some((_, Scene::Rise(gain))) => Some(gain),
        _ => None,
    };
    let tiles = before.tiles.clone();
    timeline.push(SLIDE_MS, Scene::Slide { tiles, slides });
    timeline.push(
        LAND_MS,
        Scene::Land {
            merged,
            spawned: [spawned, stones.clone()].concat(),
            crumbled,
            gain,
        },
    );
    if !stones.is_empty() {
        timeline.push(IMPACT_MS, Scene::Impact(stones));
    }
    if let Some((milliseconds, scene)) = last {
        timeline.push(milliseconds, scene);
    }
    timeline
}

/// What follows the landing, if anything, and its milliseconds.
fn last_scene(before: &Twenty48, merged: &[Pos], after: &Twenty48) -> Option<(u32, Scene)> {
    let largest = merged.iter().copied().max_by_key(|&pos| after.tiles[pos]);
    let is_triumph = match after.goal {
        Some(_) => after.tally.status == Status::Won,
        None => before.top_rank() < FAMOUS && after.top_rank() >= FAMOUS,
    };
    let points = after.tally.score - before.tally.score;
    match largest {
        Some(pos) if is_triumph => {
            let milliseconds = if after.goal.is_some() { 600 } else { 2000 };
            Some((milliseconds, Scene::Triumph(pos)))
        }
        _ if after.tally.status == Status::Lost => Some((700, Scene::Linger)),
        Some(from) if after.tiles[from] >= NOTABLE => {
            Some((RISE_MS, Scene::Rise(Gain { from, points })))
        }
        _ => None,
    }
}
