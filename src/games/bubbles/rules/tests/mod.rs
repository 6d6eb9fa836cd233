mod fights;
mod goals;
mod properties;
mod shots;
pub mod strategies;

use super::{Bubbles, Events, Flight, Move, Shot, Special};
use crate::engine::level::Level;
use crate::engine::{Pos, Rules, cell_names};

pub fn text(keys: &str, board: &str) -> String {
    format!("game = 'bubbles'\nboard = '''\n{board}\n'''\n{keys}")
}

pub fn game(keys: &str, board: &str) -> Bubbles {
    Level::parse(&text(keys, board)).unwrap().start(1).unwrap()
}

/// The shot that lands in the named cell.
fn shot_at(state: &Bubbles, cell: &str, special: Option<Special>) -> Move {
    let flights = state.landings();
    let flight = flights
        .iter()
        .find(|flight| flight.lands.to_string() == cell);
    let Some(&Flight { angle, .. }) = flight else {
        panic!("no shot reaches {cell}")
    };
    Move::Fire(Shot { angle, special })
}

pub fn fire(state: &mut Bubbles, cell: &str) -> Events {
    state.apply(&shot_at(state, cell, None)).unwrap()
}

fn names(cells: &[Pos]) -> String {
    cell_names(cells).join(" ")
}
