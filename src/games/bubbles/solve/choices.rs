//! The different things that a player can do in one turn, each with its cost.

use super::cost;
use crate::games::bubbles::rules::{Bubbles, Flight, Shot, Turn};

/// Of the angles, a quick look tries one in this many.
const QUICK_STRIDE: usize = 5;

#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub turn: Turn,
    pub cost: i32,
}

/// Every kind of shot, with either bubble, at every cell that can be reached; the cheapest first.
pub fn all(state: &Bubbles) -> Vec<Choice> {
    let flights = state.landings();
    let mut choices = weigh(state, |_| flights.clone());
    choices.sort_by_key(|choice| choice.cost);
    choices
}

/// The best turn that a quick look finds. It tries a bubble only beside its own color or a bomb,
/// if there is such a place. It does not read the random stream.
pub fn quick_best(state: &Bubbles) -> Option<Choice> {
    let field = &state.field;
    let flights = state.flights(QUICK_STRIDE, u8::MAX);
    let promising = |state: &Bubbles| {
        let near = (*field.of_hue(state.shooter.current.hue) | *field.bombs()).grown();
        let mut flights = flights.clone();
        flights.retain(|flight| near.contains(flight.lands));
        flights
    };
    match cheapest(weigh(state, promising)) {
        Some(choice) if choice.cost < cost::LOST => Some(choice),
        _ => cheapest(weigh(state, |_| flights.clone())),
    }
}

fn cheapest(choices: Vec<Choice>) -> Option<Choice> {
    choices.into_iter().min_by_key(|choice| choice.cost)
}

/// Every kind of shot with either bubble, along the `flights` for that bubble.
fn weigh(state: &Bubbles, flights: impl Fn(&Bubbles) -> Vec<Flight>) -> Vec<Choice> {
    let mut choices = Vec::new();
    let mut add = |state: &Bubbles, switch| {
        for Flight { angle, .. } in flights(state) {
            for special in state.shot_kinds() {
                let shot = Shot { angle, special };
                let turn = Turn { switch, shot };
                let cost = cost::after(state, &state.forecast(shot));
                choices.push(Choice { turn, cost });
            }
        }
    };
    add(state, false);
    if state.shooter.current != state.shooter.next {
        let mut switched = state.clone();
        switched.shooter.switch();
        add(&switched, true);
    }
    choices
}
