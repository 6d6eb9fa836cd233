//! The different things that a player can do in one turn, each with its cost.

use super::cost;
use crate::games::bubbles::rules::{Angle, Bubbles, Flight, Move, Shot};

/// Of the angles, a quick look tries one in this many.
const QUICK_STRIDE: usize = 5;

/// A shot, with or without a switch before it.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub switch: bool,
    pub shot: Shot,
    pub cost: i32,
}

impl Turn {
    pub fn play(self, state: &mut Bubbles) {
        if self.switch {
            state.shooter.switch();
        }
        state.fire(self.shot);
    }

    pub fn moves(self) -> impl Iterator<Item = Move> {
        self.switch
            .then_some(Move::Switch)
            .into_iter()
            .chain([Move::Fire(self.shot)])
    }
}

/// Every kind of shot, with either bubble, at every cell that can be reached; the cheapest first.
pub fn all(state: &Bubbles) -> Vec<Turn> {
    let flights = state.landings();
    let mut turns = weigh(state, |_| flights.clone());
    turns.sort_by_key(|turn| turn.cost);
    turns
}

/// The best turn that a quick look finds. It tries a bubble only beside its own color or a bomb,
/// if there is such a place. It does not read the random stream.
pub fn quick_best(state: &Bubbles) -> Option<Turn> {
    let field = &state.field;
    let flights = Flight::to_each_cell(field, Angle::all().step_by(QUICK_STRIDE));
    let promising = |state: &Bubbles| {
        let near = (*field.of_hue(state.shooter.current.hue) | *field.bombs()).grown();
        flights
            .iter()
            .copied()
            .filter(|flight| near.contains(flight.lands))
            .collect()
    };
    let cheapest = |turns: Vec<Turn>| turns.into_iter().min_by_key(|turn| turn.cost);
    cheapest(weigh(state, promising))
        .filter(|turn| turn.cost < cost::LOST)
        .or_else(|| cheapest(weigh(state, |_| flights.clone())))
}

fn weigh(state: &Bubbles, flights: impl Fn(&Bubbles) -> Vec<Flight>) -> Vec<Turn> {
    let mut turns = Vec::new();
    let mut add = |state: &Bubbles, switch| {
        for flight in flights(state) {
            for special in state.shot_kinds() {
                let shot = Shot {
                    angle: flight.angle,
                    special,
                };
                turns.push(Turn {
                    switch,
                    shot,
                    cost: cost::after(state, &state.volley(shot)),
                });
            }
        }
    };
    add(state, false);
    if state.shooter.current != state.shooter.next {
        let mut switched = state.clone();
        switched.shooter.switch();
        add(&switched, true);
    }
    turns
}
