mod loading;
mod properties;
mod tables;

use super::{Match3, Move};
use crate::engine::level::{Level, LevelError};

/// Rows are set apart by `/`. Each `.` becomes a filler that is never red or blue and offers no swap.
fn load(keys: &str, board: &str, seed: u32) -> Result<Match3, LevelError> {
    let row = |(row, line): (usize, &str)| {
        let fill = |(col, token)| {
            if token == "." {
                ["g", "y", "p", "o"][(col + 2 * row) % 4]
            } else {
                token
            }
        };
        line.split_whitespace()
            .enumerate()
            .map(fill)
            .collect::<Vec<_>>()
            .join(" ")
            + "\n"
    };
    let board: String = board.split('/').enumerate().map(row).collect();
    Level::parse(&format!("game = 'match3'\nboard = '''\n{board}'''\n{keys}"))?.start(seed)
}

pub fn game(keys: &str, board: &str) -> Match3 {
    load(keys, board, 1).unwrap()
}

pub fn swap(cells: &str) -> Move {
    format!("swap {cells}").parse().unwrap()
}
