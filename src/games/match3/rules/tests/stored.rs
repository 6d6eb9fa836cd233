//! What saves and records rely on.

use super::{game, load, plain};
use crate::engine::Rules;
use crate::engine::level::Loader;
use crate::games::match3::rules::{Board, Match3};

#[test]
fn a_seed_means_the_same_game_for_good() {
    let mut state = load("", &plain(5, 5), 7).unwrap();
    let letters = |state: &Match3| {
        let rows: Vec<String> = state.board().iter().map(|row| row.concat()).collect();
        rows.join(" ")
    };
    assert_eq!(letters(&state), "rryrg ggrrg pbpyr yybpp bbgbb");
    for _ in 0..200 {
        state.apply(&state.legal_moves()[0]).unwrap();
    }
    assert_eq!(letters(&state), "bbrgy pybyg pg-gyp bbpgr bgrpp");
    assert_eq!(state.tally().score, 14420);
}

#[test]
fn the_stored_board_is_its_tokens_and_a_damaged_one_is_refused() {
    let stored = serde_json::to_value(game("", "r r b+~ / y * r! / x2 # _")).unwrap();
    assert_eq!(
        stored["position"]["board"],
        serde_json::json!(["r r b+~", "y * r!", "x2 # _"])
    );
    for damaged in [
        "[]",
        r#"["r g", "r"]"#,
        r#"["r g q"]"#,
        r#"["r r r r r r r r r r r r r"]"#,
    ] {
        assert!(serde_json::from_str::<Board>(damaged).is_err(), "{damaged}");
    }
}
