//! The computer player: it looks one shot ahead, overlooks some, and its aim can be off.
//! Frozen, and so apart from the hint.

use crate::engine::{Difficulty, Random};
use crate::games::bubbles::rules::{Bubbles, Census, Forecast, Move, Shot};
use crate::play::Intent;

const SWITCH_MS: u32 = 500;
const END: i32 = 1_000_000;

struct Habits {
    /// The most times that it plays off a wall.
    reflections: u8,
    switches: bool,
    /// The percentages of shots that it overlooks, and that go astray.
    overlooked: u32,
    slips: u32,
    milliseconds: u32,
}

pub fn intent(state: &Bubbles, strength: Difficulty, dice: &mut Random) -> Option<Intent<Bubbles>> {
    let habits = match strength {
        Difficulty::Easy => Habits {
            reflections: 0,
            switches: false,
            overlooked: 30,
            slips: 20,
            milliseconds: 5600,
        },
        Difficulty::Normal => Habits {
            reflections: 1,
            switches: false,
            overlooked: 15,
            slips: 10,
            milliseconds: 4500,
        },
        Difficulty::Hard => Habits {
            reflections: 1,
            switches: true,
            overlooked: 8,
            slips: 4,
            milliseconds: 3500,
        },
    };
    if habits.switches && is_better_switched(state, &habits) {
        return Some(Intent {
            step: Move::Switch,
            milliseconds: SWITCH_MS,
        });
    }
    let mut shots = shots(state, &habits);
    shots.sort_by_key(|&(cost, _)| cost);
    let overlooked = (1..shots.len()).take_while(|_| dice.percent(habits.overlooked));
    let (_, mut shot) = *shots.get(overlooked.count())?;
    if dice.percent(habits.slips) {
        shot.angle = shot.angle.turned(dice.pick(&[-8, -5, 5, 8])?);
    }
    Some(Intent {
        step: Move::Fire(shot),
        milliseconds: habits.milliseconds,
    })
}

/// It rolls no dice for this, so it never switches back.
fn is_better_switched(state: &Bubbles, habits: &Habits) -> bool {
    let least_cost = |state| shots(state, habits).into_iter().map(|(cost, _)| cost).min();
    let mut switched = state.clone();
    switched.shooter.switch();
    least_cost(&switched) < least_cost(state)
}

/// The shots that it would think of, each with its cost.
fn shots(state: &Bubbles, habits: &Habits) -> Vec<(i32, Shot)> {
    let mut shots = Vec::new();
    for flight in state.landings() {
        if flight.reflections > habits.reflections {
            continue;
        }
        for special in state.shot_kinds() {
            let angle = flight.angle;
            let shot = Shot { angle, special };
            shots.push((cost(&state.forecast(shot)), shot));
        }
    }
    shots
}

fn cost(forecast: &Forecast) -> i32 {
    let field = &forecast.field;
    if forecast.won {
        return -END;
    }
    if field.is_overrun() {
        return END;
    }
    let census = Census::of(field);
    let lowest_rows = (0..field.shape().rows).rev().zip([120, 60, 25, 10, 4]);
    let danger: i32 = lowest_rows
        .map(|(row, weight)| weight * field.occupied().row(row).count_ones() as i32)
        .sum();
    let in_hand = 5 * forecast.power as i32 + 20 * i32::from(forecast.twin);
    14 * census.bubbles + 25 * census.groups + 15 * census.singles + danger - in_hand
}
