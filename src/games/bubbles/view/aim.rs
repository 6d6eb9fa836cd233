//! Aiming by keys and by mouse. Both think in landing cells, so that no shot takes a steady hand.

use std::cell::OnceCell;

use crate::engine::Pos;
use crate::games::bubbles::rules::{Angle, Bubbles, Flight, Point};

/// Whether the guide reaches the end of this flight, and so has a ghost.
pub fn is_guided(state: &Bubbles, flight: &Flight) -> bool {
    state.guide.is_none_or(|most| flight.reflections <= most)
}

/// A flight to every cell that the ghost can be in, from left to right. Finding them takes every
/// angle, so it is done once for a position.
#[derive(Default)]
pub struct Stops(OnceCell<Vec<Flight>>);

impl Stops {
    fn of(&self, state: &Bubbles) -> &[Flight] {
        self.0.get_or_init(|| {
            state
                .landings()
                .into_iter()
                .filter(|flight| is_guided(state, flight))
                .collect()
        })
    }
}

/// The aim that puts the ghost in the next cell to one side. At the last, it stays.
pub fn stepped(state: &Bubbles, stops: &Stops, aim: Angle, rightward: bool) -> Angle {
    let shape = state.field.shape();
    let here = Flight::trace(&state.field, aim).order(shape);
    let mut stops = stops.of(state).iter();
    let next = if rightward {
        stops.find(|stop| stop.order(shape) > here)
    } else {
        stops.rfind(|stop| stop.order(shape) < here)
    };
    next.map_or(aim, |stop| stop.angle)
}

/// The aim for a pointer at `point`, over `cell`: straight at it, unless only another angle lands
/// in that very cell. `None` if it is too low to fire at.
pub fn pointed(state: &Bubbles, stops: &Stops, point: Point, cell: Option<Pos>) -> Option<Angle> {
    let (field, muzzle) = (&state.field, state.field.shape().muzzle());
    let direct = Angle::toward(point.x - muzzle.x, muzzle.y - point.y);
    let Some(cell) =
        cell.filter(|&pos| field.shape().is_safe(pos) && !field.occupied().contains(pos))
    else {
        return direct;
    };
    direct
        .filter(|&angle| Flight::trace(field, angle).lands == cell)
        .or_else(|| {
            stops
                .of(state)
                .iter()
                .find(|stop| stop.lands == cell)
                .map(|stop| stop.angle)
        })
        .or(direct)
}
