//! Mold, fuses and cargo.

use serde_json::json;

use super::{game, swap};
use crate::engine::level::Loader;
use crate::engine::{Rules, Status};
use crate::games::match3::rules::Match3;
use crate::play::Fields;

/// With six colors and this seed, no refill in these tables makes a run.
fn after(keys: &str, board: &str, cells: &str) -> Match3 {
    let mut state = game(
        &format!("digging = true\ncolors = 'r g b y p o'\n{keys}"),
        board,
    );
    state.apply(&swap(cells)).unwrap();
    assert!(state.rounds.len() <= 2, "{board}");
    state
}

fn count(state: &Match3, token: &str) -> usize {
    let tokens = state.board().concat();
    tokens.iter().filter(|found| found.contains(token)).count()
}

#[test]
fn mold_spreads_after_a_move_that_clears_none_of_it() {
    for (board, mold) in [
        ("r r b r / . . . . / . . . . / m . . .", 2),
        // A run beside it clears it.
        ("r r b r / m . . . / . . . . / . . . .", 0),
        // Then the rest does not spread.
        ("r r b r / m . . . / . . . . / . . . m", 1),
        // So does a blast.
        ("r| r b r / . . . . / . . . . / m . . .", 0),
        // It takes no special, lock, fuse, cargo or spawner.
        ("r r b r / . . . . / . b+ . . / * m b! .", 1),
        ("r r b r / . . . . / . c . . / b@9 m # .v", 1),
        ("r r b r . / . . . # m / . . . . #", 1),
    ] {
        let state = after("", &board.replace(".v", "bv"), "d1 c1");
        assert_eq!(count(&state, "m"), mold, "{board}");
    }
}

#[test]
fn mold_covers_ice_and_is_a_goal() {
    let state = after(
        "goal.mold = true",
        "r r b r / . . . . / # . . . / m b~ . .",
        "d1 c1",
    );
    assert_eq!(state.board()[3][1], "m~");
    assert_eq!(state.goal(), Some(json!({"mold": 2})));
    let state = after("goal.mold = true", "r r b r / m . . . / . . . .", "d1 c1");
    assert_eq!(state.tally().status, Status::Won);
}

#[test]
fn a_fuse_counts_down_and_loses_at_zero_unless_the_move_wins() {
    for (keys, board, left, status) in [
        (
            "",
            "r r b r / . . . . / b@3 . . .",
            Some(2),
            Status::Playing,
        ),
        ("", "r r b r / . . . . / b@1 . . .", Some(0), Status::Lost),
        ("", "r r b r / . . . . / b@1! . . .", Some(0), Status::Lost),
        (
            "goal.collect.r = 3",
            "r r b r / . . . . / b@1 . . .",
            Some(1),
            Status::Won,
        ),
        ("", "r r@1 b r / . . . . / . . . .", None, Status::Playing),
        ("", "r| r b r / . . . . / b@1 . . .", None, Status::Playing),
        ("", "r r * b / . . . . / b@1 . . .", None, Status::Playing),
        (
            "goal.fuses = 1",
            "r r@1 b r / . . . . / . . . .",
            None,
            Status::Won,
        ),
        // A new one comes on its move, or when the goal needs one.
        (
            "fuse_every = 1\nfuse_length = 4",
            "r r b r / . . . . / . . . .",
            Some(4),
            Status::Playing,
        ),
        (
            "fuse_every = 2",
            "r r b r / . . . . / . . . .",
            None,
            Status::Playing,
        ),
        (
            "goal.fuses = 2",
            "r r@1 b r / . . . . / . . . .",
            Some(9),
            Status::Playing,
        ),
    ] {
        let state = after(keys, board, "d1 c1");
        let fuse = state.position.board.fuses().next().map(|(_, count)| count);
        assert_eq!(
            (fuse, state.tally().status),
            (left, status),
            "{keys} {board}"
        );
    }
    let lost = after("", "r r b r / . . . . / b@1 . . .", "d1 c1");
    assert_eq!(lost.ending(), "A fuse burned down.");
}

#[test]
fn cargo_falls_survives_blasts_and_leaves_by_an_exit() {
    for (goal, board, cells, on_board, wanted) in [
        (1, ". . . . / c . . . / rv r b r", "d3 c3", 0, 0),
        (1, "c . . . / . . . . / rv r b r", "d3 c3", 1, 1),
        (1, ". . . . / c . . . / r rv b r", "d3 c3", 1, 1),
        (1, "c . . . / . . . . / r| rv b r", "d3 c3", 1, 1),
        // It can be swapped, if the other tile makes a run.
        (1, ". . . . / r r c . / . . rv .", "c2 c3", 0, 0),
        // The next one comes once none is left.
        (2, ". . . . / c . . . / rv r b r", "d3 c3", 1, 1),
    ] {
        let state = after(&format!("goal.cargo = {goal}"), board, cells);
        assert_eq!(count(&state, "c"), on_board, "{board}");
        assert_eq!(state.goal(), Some(json!({"cargo": wanted})), "{board}");
    }
    let mut state = game("", "* c . / . . . / . . bv");
    assert!(state.apply(&swap("a1 b1")).is_err());
}
