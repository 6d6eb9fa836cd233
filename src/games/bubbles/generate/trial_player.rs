//! The player that measures a new level. It looks one shot ahead, and never at the random stream.
//!
//! Frozen: its shots are a level's limit, stars and solution. It is kept apart from the hint, so
//! that the hint can improve without changing any seed's game.

use crate::engine::Status;
use crate::games::bubbles::rules::{Angle, Bubbles, Census, Field, Flight, Forecast, Shot, Turn};

/// A game that takes more shots than this is given up.
const LONGEST: usize = 400;
/// Of the angles, one in this many is tried.
const STRIDE: usize = 5;
const WON: i32 = -400;
const LOST: i32 = 2_000_000;

#[derive(Clone)]
pub struct Win {
    pub line: Vec<Turn>,
    pub score: u64,
}

/// Plays a level whose goal is to clear the field.
pub fn play(mut state: Bubbles) -> Option<Win> {
    let mut line = Vec::new();
    while state.tally.is_playing() && line.len() < LONGEST {
        let turn = best_turn(&state)?;
        state.play(turn);
        line.push(turn);
    }
    if state.tally.status != Status::Won {
        return None;
    }
    Some(Win {
        line,
        score: state.tally.score,
    })
}

/// A bubble goes beside its own color or a bomb, unless every such shot loses.
fn best_turn(state: &Bubbles) -> Option<Turn> {
    let field = &state.field;
    let flights = Flight::to_each_cell(field, Angle::all().step_by(STRIDE));
    let promising = |state: &Bubbles| {
        let near = (*field.of_hue(state.shooter.current.hue) | *field.bombs()).grown();
        let mut flights = flights.clone();
        flights.retain(|flight| near.contains(flight.lands));
        flights
    };
    if let Some((turn, cost)) = cheapest(state, promising)
        && cost < LOST
    {
        return Some(turn);
    }
    let (turn, _) = cheapest(state, |_| flights.clone())?;
    Some(turn)
}

/// Tries every kind of shot with either bubble, along the `flights` for that bubble.
fn cheapest(state: &Bubbles, flights: impl Fn(&Bubbles) -> Vec<Flight>) -> Option<(Turn, i32)> {
    let mut turns = Vec::new();
    let mut add = |state: &Bubbles, switch| {
        for Flight { angle, .. } in flights(state) {
            for special in state.shot_kinds() {
                let shot = Shot { angle, special };
                turns.push((Turn { switch, shot }, cost(&state.forecast(shot))));
            }
        }
    };
    add(state, false);
    if state.shooter.current != state.shooter.next {
        let mut switched = state.clone();
        switched.shooter.switch();
        add(&switched, true);
    }
    turns.into_iter().min_by_key(|&(_, cost)| cost)
}

/// How far the field is from being cleared, in about hundredths of a shot.
fn cost(forecast: &Forecast) -> i32 {
    if forecast.won {
        return WON;
    }
    if forecast.field.is_overrun() {
        return LOST;
    }
    let census = Census::of(&forecast.field);
    let work = 6 * census.bubbles
        + 30 * census.groups
        + 22 * census.singles
        + 60 * census.top_groups
        + 50 * census.top_singles
        + 40 * census.colors;
    let in_hand = 7 * forecast.power as i32 + 45 * i32::from(forecast.twin);
    let streak = 8 * forecast.streak.min(6) as i32;
    work + danger(&forecast.field) - in_hand - streak
}

/// For the pieces in the last five rows.
fn danger(field: &Field) -> i32 {
    let mut danger = 0;
    for (row, weight) in (0..field.shape().rows).rev().zip([32, 16, 8, 4, 2]) {
        danger += weight * field.occupied().row(row).count_ones() as i32;
    }
    danger
}
