//! A level's fuses and cargo.

use crate::engine::level::{Level, LevelError};
use crate::games::match3::rules::{Board, Goal, LONGEST_FUSE, Supply};

pub fn read(level: &Level, board: &Board, goal: Goal) -> Result<Supply, LevelError> {
    let keys = level.keys();
    let has_cargo = goal.cargo > 0 || !board.cargo().is_empty();
    if has_cargo && board.exits.is_empty() {
        let error = level.board.error(&[], "the level has cargo, but no exit");
        return Err(error.fix("put `v` after the token of a low cell, as in `?v`"));
    }
    level.board.refuse(
        (board.cargo() & board.exits).iter(),
        "cargo starts on an exit at",
        "put it higher up",
    )?;
    if keys.has("cargo_every") && goal.cargo == 0 {
        let error = keys.error(
            "cargo_every",
            "new cargo comes only while the goal asks for it",
        );
        return Err(error.fix("add `cargo = 3` to the goal"));
    }
    Ok(Supply {
        fuse_every: keys.number("fuse_every", 1..=99)?.unwrap_or(0),
        fuse_length: keys.number("fuse_length", 1..=LONGEST_FUSE)?,
        cargo_every: keys.number("cargo_every", 1..=99)?.unwrap_or(0),
        ..Supply::default()
    })
}
