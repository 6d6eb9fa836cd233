use super::*;
use crate::engine::Rules;
use crate::games::match3::rules::tests::{game, plain, swap};

#[test]
fn each_special_and_each_cascade_sends_a_lock() {
    let table = [
        ("three", "r r . / . . r / . . .", "c2 c1", 0),
        ("four", "r r . r / . . r . / . . . .", "c2 c1", 1),
        ("five", "r r . r r / . . r . . / . . . . .", "c2 c1", 1),
        ("two specials", "r r b r / b b r b / . . . .", "c2 c1", 2),
        (
            "a fall that makes no run",
            ". b b . / . . . r / b r r .",
            "d2 d3",
            0,
        ),
        ("a cascade", ". . . . / . b b r / b r r .", "d2 d3", 1),
    ];
    for (name, board, cells, expected) in table {
        let events = game("digging = true", board).apply(&swap(cells)).unwrap();
        assert_eq!(sent(&events), expected, "{name}");
    }
}

#[test]
fn locks_land_four_at_a_time_up_to_ten_and_leave_a_swap() {
    let mut state = game("", &plain(7, 7));
    assert!(state.apply(&Move::Lock(1)).is_err());
    (DUEL.prepare)(&mut state);
    for (expected, locks) in [(4, 4), (4, 8), (2, 10)] {
        assert_eq!(room(&state), expected);
        state.apply(&Move::Lock(expected)).unwrap();
        assert_eq!(state.position.board.locks.len(), locks);
        assert!(!state.legal_moves().is_empty());
    }
    assert_eq!((room(&state), state.tally().moves), (0, 0));
}
