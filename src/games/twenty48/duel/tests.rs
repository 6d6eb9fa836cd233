use super::*;
use crate::engine::level::Loader;
use crate::engine::{Dir, Rules};
use crate::games::twenty48::testing::game;

fn duel(board: &str) -> Twenty48 {
    let mut state = game("", board);
    (DUEL.prepare)(&mut state);
    state
}

fn stones(state: &Twenty48) -> Vec<String> {
    let mut tokens = state.board().concat();
    tokens.retain(|token| token.starts_with('#'));
    tokens
}

#[test]
fn each_merge_to_64_or_more_sends_a_stone() {
    let table = [
        ("64 . . .", 0),
        ("16 16 . .", 0),
        ("32 32 . .", 1),
        ("128 128 2 2", 1),
        ("32 32 64 64", 2),
    ];
    for (row, expected) in table {
        let mut state = duel(&format!("{row}\n. . . .\n. . . ."));
        let events = state.slide(Dir::Right).unwrap();
        assert_eq!(sent(&events, &state), Some(expected), "{row}");
    }
}

#[test]
fn stones_slide_never_merge_and_crumble_after_eight_moves() {
    let mut state = duel("2 . . .\n. . . .\n. . . .\n. . . .");
    state.apply(&Move::Stones(2)).unwrap();
    for life in (1..=8).rev() {
        assert_eq!(stones(&state), vec![format!("#{life}"); 2]);
        let dir = state.open_ways()[0];
        let events = state.slide(dir).unwrap();
        if life == 8 {
            for pos in events.spawned {
                state.tiles[pos] = 0;
            }
            assert!(state.clone().slide(dir).is_err(), "all has slid");
        }
    }
    assert!(stones(&state).is_empty());
}

#[test]
fn stones_leave_a_cell_free_and_the_coming_tiles_alone() {
    let full = duel("2 4 2\n4 2 4\n2 . .");
    assert!(full.clone().apply(&Move::Stones(2)).is_err());
    let mut state = full.clone();
    state.apply(&Move::Stones(1)).unwrap();
    assert_eq!((state.random, state.tally), (full.random, full.tally));
    assert!(
        game("", "2 . .\n. . .\n. . .")
            .apply(&Move::Stones(1))
            .is_err()
    );
}
