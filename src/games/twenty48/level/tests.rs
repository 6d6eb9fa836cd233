use crate::engine::level::Loader;
use crate::engine::{Status, cell_names};
use crate::games::twenty48::testing::{assert_solution_earns_three_stars, game, load};

const EMPTY: &str = ". . .\n. . .\n. . .";

#[test]
fn errors_name_the_cause_the_fix_and_the_cells() {
    let table = [
        (
            "",
            "2 . .\n. 6 .\n. . .",
            "`6` at b2 is not a token of this game; use `.` or a power of two",
            "b2",
        ),
        ("", "1 . .\n. . .\n. . .", "`1` at a1", "a1"),
        ("", "0 . .\n. . .\n. . .", "use `.` for an empty cell", "a1"),
        ("", "-2 . .\n. . .\n. . .", "`-2` at a1", "a1"),
        ("", "+2 . .\n. . .\n. . .", "`+2` at a1", "a1"),
        (
            "",
            ". . .\n. . .\n. . 2199023255552",
            "from 2 to 2^40",
            "c3",
        ),
        (
            "",
            ". . .\n. . .\n. . 99999999999999999999999",
            "from 2 to 2^40",
            "c3",
        ),
        (
            "",
            ". .\n. .",
            "the board is 2x2, but must be from 3x3 to 8x8",
            "",
        ),
        (
            "",
            ". . . . . . . . .\n. . .\n. . .",
            "the board is 9x3",
            "",
        ),
        (
            "",
            ". . .\n. .\n. . .",
            "row 2 has 2 cells, but needs 3",
            "",
        ),
        ("", "# . .\n. . .\n. . .", "a wall is `x`", "a1"),
        ("", "#0 . .\n. . .\n. . .", "from 1 to 99", "a1"),
        ("goal.tiles = [64, 4]", EMPTY, "4 cannot be in `tiles`", ""),
        ("goal.tiles = []", EMPTY, "takes 1 to 8 tiles", ""),
        ("goal = { tile = 8, tiles = [8] }", EMPTY, "not both", ""),
        (
            "goal.tiles = [8, 8]",
            "8 . 8\n. . .\n. . .",
            "starts won",
            "",
        ),
        ("rules = 'clasic'", EMPTY, "did you mean `classic`?", ""),
        (
            "goal.tile = 100",
            EMPTY,
            "the goal 100 is not a power of two; use 128",
            "",
        ),
        (
            "goal.tile = 0",
            EMPTY,
            "`tile` must be a whole number from 2",
            "",
        ),
        (
            "goal.tile = '64'",
            EMPTY,
            "`tile` must be a whole number",
            "",
        ),
        ("goal.tiles = 64", EMPTY, "must be a list", ""),
        ("goal.til = 64", EMPTY, "did you mean `tile`?", ""),
        ("goal = 64", EMPTY, "`goal` must be a table", ""),
        (
            "goal.tile = 4",
            EMPTY,
            "starts won: a start tile can meet the goal; raise the goal",
            "",
        ),
        (
            "goal.tile = 64",
            "2 64 .\n. . .\n128 . .",
            "starts won: b1 meets the goal of 64",
            "b1 a3",
        ),
    ];
    for (keys, board, message, cells) in table {
        let error = load(keys, board).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
        assert_eq!(cell_names(error.cells()).join(" "), cells);
    }
}

#[test]
fn a_written_board_gets_no_start_tiles() {
    let state = game("", "1099511627776 . .\n. . .\n. . .");
    assert_eq!(
        state.board().concat().join(" "),
        "1099511627776 . . . . . . . ."
    );
}

#[test]
fn a_board_that_cannot_move_loads_as_lost() {
    let state = game("", "2 4 2\n4 2 4\n2 4 2");
    assert_eq!(state.tally.status, Status::Lost);
}

#[test]
fn campaign_solutions_earn_three_stars() {
    for level in crate::games::find("2048").unwrap().levels() {
        assert_solution_earns_three_stars(level.text());
    }
}
