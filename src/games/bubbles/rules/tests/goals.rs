//! Bosses, endless play, and how a game ends.

use super::{fire, game, names};
use crate::engine::level::Loader;
use crate::engine::{Rules, Status};
use crate::games::bubbles::rules::{Bubbles, Endless, Piece};
use crate::play::Fields;

fn row(state: &Bubbles, number: usize) -> String {
    state.board()[number - 1].join(" ")
}

#[test]
fn popped_lights_hurt_the_boss_and_dropped_ones_do_not() {
    let mut state = game("boss = 5\nqueue = 'r'", "r^ r^ . . g^\nb^ . . .");
    fire(&mut state, "b2");
    assert_eq!(state.details()["boss"], 3);
    assert_eq!(state.tally.status, Status::Playing);
}

const CHAIN: &str =
    "boss = 9\nqueue = 'r'\n[[spawner]]\npath = 'a3 b3 c3 d3 e3'\ncolors = 'w'\nlights = 100";

#[test]
fn a_chain_is_pushed_as_far_as_its_first_gap_after_the_drop() {
    let mut state = game(CHAIN, ". . . . .\n. . . .\n@ g r r b");
    let events = fire(&mut state, "c4");
    assert_eq!(names(&state.last_shot.dropped), "e3");
    assert_eq!(row(&state, 3), "@ w^ w^ w^ g");
    assert_eq!(events.spawned[0].len(), 3);
    assert_eq!(state.details()["boss"], 9);
}

#[test]
fn what_lies_beyond_the_gap_stays_in_place() {
    let mut state = game(CHAIN, ". . . . y\n. . . y\n@ g r r b");
    fire(&mut state, "c4");
    assert_eq!(row(&state, 3), "@ w^ w^ g b");
}

#[test]
fn every_game_has_one_outcome() {
    let column = "r . . . .\nr . . .\nr . . . .\nr . . .";
    let tall = "r . . . g\nr . . g\nr . . . g\nr . . g";
    let table = [
        (
            "move_limit = 1\nqueue = 'r'",
            "r r . . #",
            "a2",
            Status::Won,
            "You cleared the field.",
        ),
        (
            "move_limit = 1\nqueue = 'g'",
            "r r . . .",
            "a2",
            Status::Lost,
            "Out of shots.",
        ),
        (
            "rows = 4\nqueue = 'r'",
            column,
            "b5",
            Status::Won,
            "You cleared the field.",
        ),
        ("rows = 4\nqueue = 'r'", tall, "b5", Status::Playing, ""),
        (
            "rows = 4\nqueue = 'b'",
            tall,
            "b5",
            Status::Lost,
            "A bubble reached the danger zone.",
        ),
        (
            "boss = 1\nqueue = 'r'",
            "r r^ . g g",
            "a2",
            Status::Won,
            "You beat the slime.",
        ),
        (
            "boss = 2\nqueue = 'r'",
            "r r^ . g g",
            "a2",
            Status::Lost,
            "No light is left to hurt the boss.",
        ),
    ];
    for (keys, board, cell, status, ending) in table {
        let mut state = game(keys, board);
        fire(&mut state, cell);
        assert_eq!(state.tally.status, status, "{keys}");
        assert!(
            state.tally.is_playing() || state.ending() == ending,
            "{keys}: {}",
            state.ending()
        );
    }
}

#[test]
fn a_win_beats_a_bubble_in_the_danger_zone() {
    let mut state = game(
        "rows = 4\nboss = 1\nqueue = 'r'",
        "g . . r r^\ng . . .\ng . . . .\ng . . .",
    );
    state.field.set("a5".parse().unwrap(), Piece::Stone);
    fire(&mut state, "d2");
    assert!(state.field.is_overrun());
    assert_eq!(state.tally.status, Status::Won);
    assert_eq!(state.board().len(), 5);
}

#[test]
fn misses_bring_a_row_and_hits_do_not() {
    let mut state = game("endless = true\nqueue = 'b r y p o c'", "r r g g g g g g g");
    let mut seen = Vec::new();
    for cell in ["h2", "a2", "g2", "f2", "e2", "d2"] {
        let rows_added = fire(&mut state, cell).rows_added;
        let misses_left = state.details()["misses_left"].as_u64().unwrap();
        seen.push((rows_added, misses_left));
    }
    assert_eq!(seen, [(0, 4), (0, 4), (0, 3), (0, 2), (0, 1), (1, 5)]);
    assert_eq!(state.board()[0].len(), 8);
    assert_eq!(row(&state, 2), ". . g g g g g g g");
}

#[test]
fn the_endless_pace_rises() {
    let mut endless = Endless::new(Vec::new());
    let misses_per_row = [0, 5, 12, 24, 48, 500].map(|rows| {
        endless.rows_added = rows;
        endless.misses_per_row()
    });
    assert_eq!(misses_per_row, [5, 4, 3, 2, 1, 1]);
}

#[test]
fn a_cleared_endless_field_is_stocked_again() {
    let mut state = game("endless = true\nqueue = 'r'", "r r . . .");
    let events = fire(&mut state, "a2");
    assert_eq!(events.rows_added, 4);
    assert_eq!(state.tally.score, 1030);
    assert_eq!(state.tally.status, Status::Playing);
}
