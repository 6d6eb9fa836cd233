//! Aiming by keys and by mouse. Both think in landing cells, so that no shot takes a steady hand.

use crate::engine::Pos;
use crate::games::bubbles::rules::{Angle, Bubbles, Flight, Point};

/// Whether the guide reaches the end of this flight, and so has a ghost.
pub fn is_guided(state: &Bubbles, flight: &Flight) -> bool {
    state.guide.is_none_or(|most| flight.reflections <= most)
}

/// A flight to every cell that the ghost can be in, from left to right.
fn guided_flights(state: &Bubbles) -> Vec<Flight> {
    state.flights(1, state.guide.unwrap_or(u8::MAX))
}

/// The aim that puts the ghost in the next cell to one side. At the last, it stays.
pub fn stepped(state: &Bubbles, aim: Angle, rightward: bool) -> Angle {
    let shape = state.field.shape();
    let here = Flight::trace(&state.field, aim).order(shape);
    let mut flights = guided_flights(state).into_iter();
    let next = if rightward {
        flights.find(|flight| flight.order(shape) > here)
    } else {
        flights.rfind(|flight| flight.order(shape) < here)
    };
    next.map_or(aim, |flight| flight.angle)
}

/// The aim for a pointer at `point`, over `cell`: straight at it, unless only another angle lands
/// in that very cell. `None` if it is too low to fire at.
pub fn pointed(state: &Bubbles, point: Point, cell: Option<Pos>) -> Option<Angle> {
    let field = &state.field;
    let muzzle = field.shape().muzzle();
    let direct = Angle::toward(point.x - muzzle.x, muzzle.y - point.y);
    let Some(cell) = cell else { return direct };
    let is_free = field.shape().is_safe(cell) && !field.occupied().contains(cell);
    if !is_free || direct.is_some_and(|angle| Flight::trace(field, angle).lands == cell) {
        return direct;
    }
    let flights = guided_flights(state);
    match flights.iter().find(|flight| flight.lands == cell) {
        Some(flight) => Some(flight.angle),
        None => direct,
    }
}
