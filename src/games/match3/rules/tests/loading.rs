//! What the loader refuses, and what the editor and the saves rely on.

use super::super::{Board, Cell, Match3};
use super::{game, load};
use crate::engine::level::Level;
use crate::engine::level::Loader;
use crate::engine::{Pos, Rules};

const PLAIN: &str = "? ? ? / ? ? ? / ? ? ?";

#[test]
fn a_cut_off_cell_is_named_and_marked() {
    let ring = "? ? ? ? ? / ? # # # ? / ? # ? # ? / ? ? ? ? ?";
    let error = load("", ring, 0).unwrap_err();
    assert_eq!(error.cells(), [Pos::new(2, 2)]);
    assert!(error.to_string().contains("no new tile can reach c3"));
    assert!(load("digging = true", ring, 0).is_err());
    assert!(load("", &ring.replace("? # ? #", "? ? ? #"), 0).is_ok());
    assert!(load("digging = true", &ring.replace('#', "x"), 0).is_ok());
}

#[test]
fn bad_levels_name_their_cause() {
    let table = [
        ("", "? ? ? / x ?! x / ? ? ?", "digging = true"),
        ("", "? ? ? / ? # # / # x #", "can reach b3"),
        ("spawners = 'a'", "? # ? / ? # ? / ? # ?", "c1, c2 and c3"),
        ("", "r r! r+ / ? ? ? / ? ? ?", "run at a1, b1 and c1"),
        (
            "colors = 'r g b'",
            "r r ? g g / ? ? b ? ? / ? ? b ? ?",
            "every color would make a run at c1",
        ),
        ("", "_ _ _ / x x x / # # #", "no tile"),
        ("", "? ? ? / ? .~ ? / ? ? ?", "`?` for a random tile"),
        ("", "? ? ? / ? x~ ? / ? ? ?", "only a tile"),
        ("", "? ? ? / ? r~! ? / ? ? ?", "then `!`, then `~`"),
        ("", "? ? ? / ? ~ ? / ? ? ?", "put a tile before it"),
        ("", "? ? ? / ? c ? / ? ? ?", "one of r g b y p o"),
        ("", "? ? ? / ? é- ? / ? ? ?", "one of r g b y p o"),
        ("colors = 'r g'", PLAIN, "three or more"),
        ("colors = 'r g g'", PLAIN, "named twice"),
        ("colors = 'r g w'", PLAIN, "`w` is not a color"),
        ("spawners = 'd'", PLAIN, "from a to c"),
        ("spawners = ''", PLAIN, "names no column"),
        ("spawners = 'a'", "_ ? ? / _ ? ? / _ ? ?", "only holes"),
        ("goal.ice = true", PLAIN, "names ice"),
        ("goal.crates = true", PLAIN, "names crates"),
        ("goal.score = 0", PLAIN, "from 1"),
        ("goal.collect = { r = 0 }", PLAIN, "from 1"),
        ("goal.collect = { o = 5 }", PLAIN, "add o to `colors`"),
        ("goal.collect = { red = 5 }", PLAIN, "`red` is not a color"),
        ("goal.collect = { r = 5, R = 6 }", PLAIN, "set twice"),
    ];
    for (keys, board, cause) in table {
        let error = load(keys, board, 0).unwrap_err().to_string();
        assert!(error.contains(cause), "{keys} {board}: {error}");
    }
}

#[test]
fn random_tiles_fit_between_set_ones_even_with_three_colors() {
    let rows = [
        "r r ? g g ? b b ? r r ?",
        "? ? ? ? ? ? ? ? ? ? ? ?",
        "? ? ? ? ? ? ? ? ? ? ? ?",
    ];
    for seed in 0..200 {
        let state = load("colors = 'r g b'", &rows.repeat(4).join("/"), seed).unwrap();
        assert!(state.position.board.runs().is_empty());
        assert_eq!(state.board()[9][..2], ["r", "r"]);
    }
}

#[test]
fn a_seed_means_the_same_game_for_good() {
    let mut state = load("", &vec!["? ".repeat(5); 5].join("/"), 7).unwrap();
    let letters = |state: &Match3| {
        state
            .board()
            .iter()
            .map(|row| row.concat())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(letters(&state), "rryrg ggrrg pbpyr yybpp bbgbb");
    for _ in 0..200 {
        state.apply(&state.legal_moves()[0]).unwrap();
    }
    assert_eq!(
        (letters(&state).as_str(), state.tally().score),
        ("bbrgy pybyg pg-gyp bbpgr bgrpp", 14420)
    );
}

#[test]
fn painting_keeps_what_the_brush_does_not_replace() {
    let paint = Match3::FORMAT.paint;
    let table = [
        ("g", "?!", "g!"),
        ("g!", "?~", "g!~"),
        ("g~", "r+", "g+~"),
        ("?", "r-", "r-"),
        ("g+!", "b", "b!"),
        ("x", "?~", "?~"),
        ("g!~", "x", "x"),
        ("g!~", "?", "?"),
    ];
    for (cell, brush, expected) in table {
        assert_eq!(paint(cell, brush), expected);
        for brush in Match3::FORMAT.brushes {
            let once = paint(cell, brush.token);
            assert_eq!(paint(&once, brush.token), once);
            assert_eq!(once.parse::<Cell>().unwrap().to_string(), once);
        }
    }
    assert!(
        Level::parse(Match3::FORMAT.blank)
            .unwrap()
            .start::<Match3>(0)
            .is_ok()
    );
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
