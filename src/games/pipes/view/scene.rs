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
    /// A light passes over a won board, from the source outward.
    Gleam,
}

/// The cells that the light of a win covers at once.
const GLEAM_LENGTH: f32 = 3.0;

pub fn timeline(before: &Pipes, event: Event, after: &Pipes) -> Timeline<Scene> {
    let (mut timeline, water) = (Timeline::default(), after.water());
    let cells_from = |distance: u16| u32::from(water.length() + 1 - distance);
    match event {
        Event::Changed => {}
        Event::Flowed => timeline.push(
            (70 * cells_from(0)).min(1500),
            Scene::Run {
                distance: 1,
                before: None,
            },
        ),
        Event::Turned(pos, turn) => {
            let before = before.water();
            timeline.push(
                64,
                Scene::Turn {
                    pos,
                    turn,
                    before: before.clone(),
                },
            );
            let first_new = water.order.iter().find(|&&pos| !before.reaches(pos));
            if let Some(distance) = first_new
                .and_then(|&pos| water.arrivals[pos])
                .map(|arrival| arrival.distance)
            {
                timeline.push(
                    (24 * cells_from(distance)).min(200),
                    Scene::Run {
                        distance,
                        before: Some(before),
                    },
                );
            }
        }
    }
    if after.tally.status == Status::Won {
        timeline.push(
            if after.variant == Variant::Network {
                900
            } else {
                500
            },
            Scene::Gleam,
        );
    }
    timeline
}

/// How much water a cell shows at a moment of a scene.
pub fn fill(scene: Option<(&Scene, f32)>, water: &Water, pos: Pos) -> Fill {
    let Some(arrival) = water.arrivals[pos] else {
        return Fill::Dry;
    };
    let (distance, length) = (f32::from(arrival.distance), f32::from(water.length()));
    match (scene, arrival.side) {
        (Some((Scene::Turn { before, .. }, _)), _) if !before.reaches(pos) => Fill::Dry,
        (
            Some((
                Scene::Run {
                    distance: first,
                    before,
                },
                progress,
            )),
            Some(side),
        ) if !before.as_ref().is_some_and(|before| before.reaches(pos)) => {
            let front = f32::from(*first) + progress * (length + 1.0 - f32::from(*first));
            match front - distance {
                ..0.0 => Fill::Dry,
                1.0.. => Fill::Wet,
                across => Fill::Running(side, across),
            }
        }
        (Some((Scene::Gleam, progress)), _)
            if (0.0..GLEAM_LENGTH).contains(&(progress * (length + GLEAM_LENGTH) - distance)) =>
        {
            Fill::Gleaming
        }
        _ => Fill::Wet,
    }
}

/// The quarter turns clockwise that the pipe at `pos` still has to make.
pub fn turn_left(scene: Option<(&Scene, f32)>, pos: Pos) -> f32 {
    match scene {
        Some((
            &Scene::Turn {
                pos: turning, turn, ..
            },
            progress,
        )) if turning == pos => {
            // The first frame is already well on its way, so that a key is seen to work at once.
            let left = 1.0 - ease_out(0.25 + 0.6 * progress);
            if turn == Turn::Clockwise { left } else { -left }
        }
        _ => 0.0,
    }
}
