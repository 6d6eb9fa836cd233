mod moves;
mod properties;
mod stages;
mod stored;
mod strikes;
mod threats;

use super::{Events, Match3, Move};
use crate::engine::Rules;
use crate::engine::level::{Level, LevelError};

const FILLERS: [&str; 4] = ["g", "y", "p", "o"];

/// Rows are set apart by `/`. Each `.` becomes a filler that is never red or blue and offers no swap.
pub fn load(keys: &str, board: &str, seed: u32) -> Result<Match3, LevelError> {
    let mut rows = String::new();
    for (row, line) in board.split('/').enumerate() {
        for (col, token) in line.split_whitespace().enumerate() {
            let filler = FILLERS[(col + 2 * row) % FILLERS.len()];
            rows += if token == "." { filler } else { token };
            rows.push(' ');
        }
        rows.push('\n');
    }
    Level::parse(&format!("game = 'match3'\nboard = '''\n{rows}'''\n{keys}"))?.start(seed)
}

pub fn game(keys: &str, board: &str) -> Match3 {
    load(keys, board, 1).unwrap()
}

/// A board of random tiles, as `load` takes it.
pub fn plain(width: usize, height: usize) -> String {
    vec!["? ".repeat(width); height].join("/")
}

pub fn swap(cells: &str) -> Move {
    format!("swap {cells}").parse().unwrap()
}

/// The game at the end of a level's stored solution.
pub fn solved(level: &Level) -> Match3 {
    let mut state: Match3 = level.start(level.seed).unwrap();
    for word in &level.solution {
        state.apply(&word.text.parse().unwrap()).unwrap();
    }
    state
}

fn play(board: &str, cells: &str) -> Events {
    game("digging = true", board).apply(&swap(cells)).unwrap()
}
