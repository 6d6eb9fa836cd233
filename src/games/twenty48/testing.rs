//! What the tests of 2048's parts share.

use super::rules::Twenty48;
use crate::engine::level::{Level, LevelError};
use crate::engine::{Rules, Size, Status};

pub fn load(keys: &str, board: &str) -> Result<Twenty48, LevelError> {
    Level::parse(&format!("game = '2048'\nboard = '''{board}'''\n{keys}"))?.start(1)
}

pub fn game(keys: &str, board: &str) -> Twenty48 {
    load(keys, board).unwrap()
}

pub fn every_size() -> impl Iterator<Item = Size> {
    (3..=8).flat_map(|height| (3..=8).map(move |width| Size::new(width, height)))
}

pub fn assert_solution_earns_three_stars(text: &str) {
    let level = Level::parse(text).unwrap();
    let mut state: Twenty48 = level.start(level.seed).unwrap();
    for word in &level.solution {
        state.apply(&word.text.parse().unwrap()).unwrap();
    }
    assert_eq!(state.tally.status, Status::Won, "{text}");
    assert!(state.tally.score >= level.stars.unwrap()[1], "{text}");
}
