//! Animation: a pipe turns, and water runs.

use super::tile::Fill;
use crate::engine::{Pos, Status};
use crate::games::pipes::rules::{Event, Pipes, Turn, Variant, Water};
use crate::play::{Timeline, ease_out};

pub enum Scene {
    /// The water is as it was, less what the turn cuts off.
    Turn { pos: Pos, turn: Turn, before: Water },
    /// Water runs on from `distance` cells out, into all that was not wet `before`.
    Run {
        distance: u16,
        before: Option<Water>,
    },
    /// The ends that a flow has reached fill up.
    Pour,
    /// A light passes over a won board, from the source outward.
    Gleam,
}

/// The cells that the light of a win covers at once.
const GLEAM_LENGTH: f32 = 3.0;

pub fn timeline(before: &Pipes, event: Event, after: &Pipes) -> Timeline<Scene> {
    let mut timeline = Timeline::default();
    let water = after.water();
    let cells_from = |distance: u16| u32::from(water.length() + 1 - distance);
    match event {
        Event::Changed => {}
        Event::Flowed => {
            let run = Scene::Run {
                distance: 1,
                before: None,
            };
            timeline.push((70 * cells_from(0)).min(1500), run);
            if after.joined_count() > 0 {
                timeline.push(450, Scene::Pour);
            }
        }
        Event::Turned(pos, turn) => {
            let before = before.water();
            let turning = Scene::Turn {
                pos,
                turn,
                before: before.clone(),
            };
            timeline.push(64, turning);
            if let Some(&first_new) = water.order.iter().find(|&&pos| !before.reaches(pos))
                && let Some(arrival) = water.arrivals[first_new]
            {
                let run = Scene::Run {
                    distance: arrival.distance,
                    before: Some(before),
                };
                timeline.push((24 * cells_from(arrival.distance)).min(200), run);
            }
        }
    }
    if after.tally.status == Status::Won {
        let milliseconds = match after.variant {
            Variant::Route => 500,
            Variant::Network => 900,
        };
        timeline.push(milliseconds, Scene::Gleam);
    }
    timeline
}

/// How much water a cell shows at a moment of a scene.
pub fn fill(scene: Option<(&Scene, f32)>, water: &Water, pos: Pos) -> Fill {
    let Some(arrival) = water.arrivals[pos] else {
        return Fill::Dry;
    };
    let Some((scene, progress)) = scene else {
        return Fill::Wet;
    };
    let distance = f32::from(arrival.distance);
    let length = f32::from(water.length());
    match scene {
        Scene::Turn { before, .. } if before.reaches(pos) => Fill::Wet,
        Scene::Turn { .. } => Fill::Dry,
        Scene::Run {
            before: Some(before),
            ..
        } if before.reaches(pos) => Fill::Wet,
        Scene::Run {
            distance: first, ..
        } => {
            let Some(side) = arrival.side else {
                return Fill::Wet;
            };
            let front = f32::from(*first) + progress * (length + 1.0 - f32::from(*first));
            match front - distance {
                ..0.0 => Fill::Dry,
                1.0.. => Fill::Wet,
                across => Fill::Running(side, across),
            }
        }
        Scene::Pour => Fill::Wet,
        Scene::Gleam => {
            let front = progress * (length + GLEAM_LENGTH);
            if (0.0..GLEAM_LENGTH).contains(&(front - distance)) {
                Fill::Gleaming
            } else {
                Fill::Wet
            }
        }
    }
}

/// How full an end is that a flow reaches.
pub fn poured(scene: Option<(&Scene, f32)>) -> f32 {
    match scene {
        Some((Scene::Run { .. }, _)) => 0.0,
        Some((Scene::Pour, progress)) => progress,
        _ => 1.0,
    }
}

/// The quarter turns clockwise that the pipe at `pos` still has to make.
pub fn turn_remaining(scene: Option<(&Scene, f32)>, pos: Pos) -> f32 {
    let Some((
        &Scene::Turn {
            pos: turning, turn, ..
        },
        progress,
    )) = scene
    else {
        return 0.0;
    };
    if turning != pos {
        return 0.0;
    }
    // The first frame is already well on its way, so that a key is seen to work at once.
    let remaining = 1.0 - ease_out(0.25 + 0.6 * progress);
    match turn {
        Turn::Clockwise => remaining,
        Turn::Back => -remaining,
    }
}
