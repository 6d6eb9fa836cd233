//! What the loader refuses, and what the editor relies on.

use proptest::prelude::*;

use crate::engine::Pos;
use crate::engine::level::{Level, Loader};
use crate::engine::testing::seeded;
use crate::games::match3::rules::tests::load;
use crate::games::match3::rules::{Cell, Match3};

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
        ("", "? c ? / ? ? ? / ? ? ?", "cargo, but no exit"),
        ("goal.cargo = 1", PLAIN, "cargo, but no exit"),
        ("", "? ? ? / ? ? ? / ? cv ?", "starts on an exit at b3"),
        ("", "? c! ? / ? ? ? / ? ?v ?", "cannot be locked"),
        ("", "? ? ? / ? ? ? / ? #v ?", "in a stone or a hole"),
        ("", "? r@0 ? / ? ? ? / ? ? ?", "1 to 9 moves"),
        ("", "? r@10 ? / ? ? ? / ? ? ?", "1 to 9 moves"),
        (
            "goal.mold = true",
            PLAIN,
            "names mold, but the board has none",
        ),
        ("cargo_every = 2", PLAIN, "only while the goal asks"),
        (
            "stages = true\nmove_limit = 5",
            PLAIN,
            "each stage has its own",
        ),
        ("stages = true", "? ? ? / ? r@3 ? / ? ?v ?", "at b2 and b3"),
        ("", "? ? ? / ? .~ ? / ? ? ?", "`?` for a random tile"),
        ("", "? ? ? / ? x~ ? / ? ? ?", "only a tile"),
        ("", "? ? ? / ? r~! ? / ? ? ?", "then `!`, then `~`"),
        ("", "? ? ? / ? ~ ? / ? ? ?", "put a tile before it"),
        ("", "? ? ? / ? q ? / ? ? ?", "one of r g b y p o"),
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

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn random_tiles_fit_between_set_ones_even_with_three_colors(seed: u32) {
        let rows = [
            "r r ? g g ? b b ? r r ?",
            "? ? ? ? ? ? ? ? ? ? ? ?",
            "? ? ? ? ? ? ? ? ? ? ? ?",
        ];
        let state = load("colors = 'r g b'", &rows.repeat(4).join("/"), seed).unwrap();
        prop_assert!(state.position.board.runs().is_empty());
        prop_assert_eq!(&state.board()[9][..2], ["r", "r"]);
    }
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
    let blank = Level::parse(Match3::FORMAT.blank).unwrap();
    assert!(blank.start::<Match3>(0).is_ok());
}
