use super::*;
use crate::engine::level::Level;
use crate::engine::{Rules, Status};
use crate::games::bubbles::rules::tests::{fire, game};

fn duel(board: &str) -> Bubbles {
    let mut state = game("queue = 'r'", board);
    (DUEL.prepare)(&mut state);
    state
}

#[test]
fn each_bubble_removed_beyond_three_is_sent() {
    let table = [
        ("a miss", "g g r g g", "c2", 0),
        ("three", "g r r g g", "b2", 0),
        ("four", "r r r g g", "b2", 1),
        (
            "three, and two that drop",
            "r r . . g\nb . . .\nb . . . .",
            "b2",
            2,
        ),
        ("a match and a bomb", "r r r + g\n. . . .", "c2", 3),
    ];
    for (name, board, cell, expected) in table {
        let events = fire(&mut duel(board), cell);
        assert_eq!(sent(&events.strikes), expected, "{name}");
    }
}

#[test]
fn risen_bubbles_hang_pop_nothing_and_take_the_danger_zone_last() {
    assert!(game("", "r r r r r").apply(&Move::Rise(1)).is_err());
    let mut state = duel("r r r r r");
    let shooter = state.shooter.clone();
    let mut count = 5;
    while state.tally.status == Status::Playing {
        let safe = state.field.shape();
        let risen = state.apply(&Move::Rise(1)).unwrap().risen;
        count += 1;
        assert_eq!(state.field.occupied().count(), count);
        assert_eq!(state.tally.status == Status::Lost, !safe.is_safe(risen[0]));
    }
    assert!(count > 15);
    assert_eq!((state.shooter, state.tally.moves), (shooter, 0));
}

#[test]
fn rows_come_ever_sooner() {
    let mut state: Bubbles = Level::parse(&deal_duel(1).to_string())
        .unwrap()
        .start(1)
        .unwrap();
    (DUEL.prepare)(&mut state);
    let field = state.field.clone();
    let mut rows_at = Vec::new();
    for shot in 1..=40 {
        state.field = field.clone();
        let step = state.legal_moves().remove(0);
        if state.apply(&step).unwrap().rows_added > 0 {
            rows_at.push(shot);
        }
    }
    assert_eq!(rows_at, [12, 22, 30, 37]);
}
