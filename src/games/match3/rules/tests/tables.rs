//! One small board for each rule.

use crate::engine::level::Loader;
use crate::play::Fields;
use serde_json::json;

use super::super::{Cell, Cells, Content, Events, Move, Stir, Strike};
use super::{game, load, swap};
use crate::engine::{Grid, Rules, Status};

fn play(board: &str, cells: &str) -> Events {
    game("digging = true", board).apply(&swap(cells)).unwrap()
}

/// The first round's hits, a row to a word.
fn hits(board: &str, cells: &str) -> String {
    let round = &play(board, cells).rounds[0];
    let marks = Grid::from_fn(round.before.board.size, |pos| {
        round.strike.hit.contains(pos)
    });
    let rows = marks.tokens(|&hit| if hit { "X" } else { "." }.into());
    rows.iter()
        .map(|row| row.concat())
        .collect::<Vec<_>>()
        .join(" ")
}

/// What the first round leaves in some cells, before anything falls.
fn left_in(board: &str, cells: &str, wanted: &str) -> String {
    let mut round = play(board, cells).rounds.remove(0);
    round.before.suffer(&round.strike, 1);
    let token = |name: &str| round.before.board.cell(name.parse().unwrap()).to_string();
    wanted.split(' ').map(token).collect::<Vec<_>>().join(" ")
}

#[test]
fn runs_make_the_first_special_that_fits_in_the_first_free_place() {
    let table = [
        ("three", "r r . / . . r / . . .", "c2 c1", ""),
        (
            "four in a row",
            "r r . r / . . r . / . . . .",
            "c2 c1",
            "r- c1",
        ),
        (
            "four in a column",
            "r . . / . r . / r . . / r . .",
            "b2 a2",
            "r| a2",
        ),
        ("five", "r r . r r / . . r . . / . . . . .", "c2 c1", "* c1"),
        ("an L", "r . . / r . . / . r r / r . .", "a4 a3", "r+ a3"),
        ("a T", ". r . / r . r / . r . / . r .", "b1 b2", "r+ b2"),
        (
            "four with a T",
            ". r . . / r . r r / . r . . / . r . .",
            "b1 b2",
            "r+ b2",
        ),
        (
            "five with a T",
            ". . r . . / r r . r r / . . r . . / . . r . .",
            "c1 c2",
            "* c2",
        ),
        (
            "one for each color",
            "r r b r / b b r b / . . . .",
            "c1 c2",
            "r- c1, b- c2",
        ),
    ];
    for (name, board, cells, expected) in table {
        let describe = |&(pos, tile)| {
            format!(
                "{} {pos}",
                Cell {
                    content: Content::Tile(tile),
                    ..Cell::default()
                }
            )
        };
        let made: Vec<String> = play(board, cells).rounds[0]
            .strike
            .made
            .iter()
            .map(describe)
            .collect();
        assert_eq!(made.join(", "), expected, "{name}");
    }
}

#[test]
fn a_cascade_puts_its_special_on_the_crossing_or_the_middle_unless_that_is_locked() {
    let table = [
        ("r r r r r / . . . . . / . . . . .", vec!["c1"]),
        ("r r r! r r / . . . . . / . . . . .", vec!["a1"]),
        (". r . / r r r / . r .", vec!["b2"]),
        ("r r r / r! . . / r . .", vec!["a1"]),
        ("r! r r / r . . / r . .", vec!["b1"]),
        // Runs that only touch share no cell.
        ("r r r / r r r / . . .", vec![]),
        ("r r r r / r r r r / . . . .", vec!["b1", "b2"]),
    ];
    for (rows, expected) in table {
        let rows: Vec<String> = rows.split('/').map(str::to_owned).collect();
        let strike = Strike::find(&rows.clone().try_into().unwrap(), None).unwrap();
        assert_eq!(
            strike
                .made
                .iter()
                .map(|(pos, _)| pos.to_string())
                .collect::<Vec<_>>(),
            expected,
            "{rows:?}"
        );
    }
}

#[test]
fn each_special_clears_its_area() {
    let table = [
        (
            "row",
            ". . . . . / r- r . # . / . . r . .",
            "c3 c2",
            "..... XXX.X .....",
        ),
        (
            "column",
            ". . . . . / r r| . . . / . . r . .",
            "c3 c2",
            ".X... XXX.. .X...",
        ),
        (
            "bomb",
            ". . . . . / r r . . . / . . r+ . .",
            "c3 c2",
            ".XXX. XXXX. .XXX.",
        ),
        (
            "bomb in a corner",
            "r+ r . . / . . r . / . . . .",
            "c2 c1",
            "XXX. XX.. ....",
        ),
        (
            "swapped rainbow",
            "* r . . r / . . b . . / r . . r .",
            "a1 b1",
            "XX..X ..... X..X.",
        ),
        (
            "hit rainbow",
            "r- r . . * / b b r b b / b . b . b",
            "c2 c1",
            "XXXXX XX.XX X.X.X",
        ),
        (
            "chain",
            "r- r . . b| / . . r . . / . . . . b+",
            "c2 c1",
            "XXXXX ...XX ...XX",
        ),
        (
            "rainbow on a bomb's color",
            "* r . . . / . . . . . / . . . . r+",
            "b1 a1",
            "XX... ...XX ...XX",
        ),
        (
            "locked special",
            "r r|! . / . . r / . . .",
            "c2 c1",
            "XXX ... ...",
        ),
    ];
    for (name, board, cells, expected) in table {
        assert_eq!(hits(board, cells), expected, "{name}");
    }
}

#[test]
fn each_pair_goes_off_around_the_second_cell() {
    let table = [
        (
            "r- b-",
            "c3 d3",
            "...X... ...X... XXXXXXX ...X... ...X... ...X...",
        ),
        (
            "r| b-",
            "d3 c3",
            "..X.... ..X.... XXXXXXX ..X.... ..X.... ..X....",
        ),
        (
            "r| b+",
            "c3 d3",
            "..XXX.. XXXXXXX XXXXXXX XXXXXXX ..XXX.. ..XXX..",
        ),
        (
            "r+ b-",
            "d3 c3",
            ".XXX... XXXXXXX XXXXXXX XXXXXXX .XXX... .XXX...",
        ),
        (
            "r+ b+",
            "c3 d3",
            ".XXXXX. .XXXXX. .XXXXX. .XXXXX. .XXXXX. .......",
        ),
        (
            "* r-",
            "c3 d3",
            "....... ....... XXXXXXX ....... ....... XXXXXXX",
        ),
        (
            "r| *",
            "c3 d3",
            "...X..X ...X..X ..XX..X ...X..X ...X..X ...X..X",
        ),
        (
            "* r+",
            "c3 d3",
            "....... .XXX... .XXX... .XXX... .....XX .....XX",
        ),
        (
            "* *",
            "c3 d3",
            "XXXXXXX XXXXXXX XXXXXXX XXXXXXX XXXXXXX XXXXXXX",
        ),
    ];
    for (pair, cells, expected) in table {
        let filler = ". . . . . . . / ".repeat(2);
        let board = format!("{filler} . . {pair} . . . / {filler} . . . . . . r");
        assert_eq!(hits(&board, cells), expected, "{pair}");
    }
}

#[test]
fn blockers_take_one_hit_a_round() {
    let table = [
        (
            "crates beside a run",
            ". . r . / r r . x / x2 x2 . x",
            "c1 c2",
            "d2 a3 b3 d3",
            ". x x x",
        ),
        (
            "a run and a blast",
            ". . r . . / r- r . x2 x2 / . . . . .",
            "c1 c2",
            "d2 e2",
            "x x",
        ),
        (
            "no crate beside a blast",
            ". . r . . / r- r . . . / . . . . x",
            "c1 c2",
            "e3",
            "x",
        ),
        (
            "a lock in a run",
            ". . r / r! r . / . . .",
            "c1 c2",
            "a2 b2",
            "r .",
        ),
        (
            "a lock in a blast",
            ". . r . / r- r . b+! / . . . .",
            "c1 c2",
            "d2",
            "b+",
        ),
        (
            "ice under a cleared tile",
            ". . r~ / r~ r b~ / . . .",
            "c1 c2",
            "a2 c2 c1",
            ". . b~",
        ),
        (
            "ice under a lock",
            ". . r / r!~ r . / . . .",
            "c1 c2",
            "a2",
            "r~",
        ),
        (
            "ice under a new special",
            ". . r . / r r b~ r / . . . .",
            "c1 c2",
            "c2",
            "r-",
        ),
    ];
    for (name, board, cells, wanted, expected) in table {
        assert_eq!(left_in(board, cells, wanted), expected, "{name}");
    }
}

#[test]
fn illegal_swaps_say_why_and_change_nothing() {
    let start = game("digging = true", "r r b . / . b! r- . / x . # _");
    let table = [
        ("swap a1 b1", "no run"),
        ("swap c2 d2", "no run"),
        ("swap a1 c1", "not side by side"),
        ("swap a1 a1", "not side by side"),
        ("swap d1 e1", "off the board"),
        ("swap z99 z98", "off the board"),
        ("swap b1 b2", "locked"),
        ("swap a2 a3", "crate"),
        ("swap c2 c3", "stone"),
        ("swap d2 d3", "no tile"),
        ("timeout", "no clock"),
    ];
    for (text, reason) in table {
        let mut state = start.clone();
        let refusal = state.apply(&text.parse().unwrap()).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{text}: {refusal}");
        assert_eq!(state, start);
    }
}

#[test]
fn a_cell_under_a_blocker_is_fed_from_its_nearer_side_and_from_the_left_on_a_tie() {
    let events = play(". . . . . / . # # # . / b r r . b / . . . r .", "d4 d3");
    let sideways = events.rounds[0]
        .steps
        .iter()
        .filter_map(|step| Some((step.from?, step.to)));
    let mut ways: Vec<_> = sideways
        .filter(|(a, b)| a.row == b.row)
        .map(|(a, b)| format!("{a}>{b}"))
        .collect();
    ways.sort();
    assert_eq!(ways, ["a3>b3", "a3>b3", "b3>c3", "e3>d3"]);
}

#[test]
fn a_cell_without_a_route_stays_empty_until_it_gets_one() {
    let mut state = game(
        "digging = true",
        "b . b . / . b . . / x # # # / . . . . / r r . r",
    );
    state.apply(&swap("d5 c5")).unwrap();
    assert_eq!(state.board()[4][..3], [".", ".", "."]);
    state.position.board.crates = Cells::NONE;
    state.apply(&swap("b2 b1")).unwrap();
    assert_eq!(state.position.board.occupied(), state.position.board.floor);
}

#[test]
fn later_rounds_score_more() {
    let mut state = game("", "b . . / r . . / r . . / b r b");
    let events = state.apply(&swap("b4 a4")).unwrap();
    assert!(events.rounds.len() > 1);
    let tiles = events
        .rounds
        .iter()
        .map(|round| u64::from(round.strike.hit.len()));
    assert_eq!(
        state.tally().score,
        (1..)
            .zip(tiles)
            .map(|(round, tiles)| 10 * round * tiles)
            .sum::<u64>()
    );
}

#[test]
fn a_cascade_ends_after_round_thirty() {
    let mut state = game("colors = 'r g b'", &vec!["? ".repeat(12); 12].join("/"));
    let mut calmed = 0;
    for _ in 0..20 {
        let events = state.apply(&state.legal_moves()[0]).unwrap();
        assert!(events.rounds.len() <= 30 && state.position.board.runs().is_empty());
        calmed += events
            .stirrings
            .iter()
            .filter(|stirring| matches!(stirring.stir, Stir::Calm))
            .count();
    }
    assert!(calmed > 0);
}

#[test]
fn a_board_without_a_swap_is_shuffled_then_recolored_then_lost() {
    let sorted = |board: Vec<Vec<String>>| {
        let mut tiles = board.concat();
        tiles.sort();
        tiles.concat()
    };
    // No color has three tiles, so no shuffle can help.
    let recolored = game("", "r g b / b r g / y p o+");
    assert!(sorted(recolored.board()).contains('+') && !recolored.legal_moves().is_empty());

    let shuffled = game("", "r g b / g b r / y p r+");
    assert_eq!(sorted(shuffled.board()), "bbggprrr+y");
    assert!(!shuffled.legal_moves().is_empty());

    let lost = game("", "? ? _ / ? ? _ / _ _ _");
    assert_eq!(lost.tally().status, Status::Lost);
    assert!(lost.ending().contains("No swap"));
}

#[test]
fn every_goal_must_be_met_and_the_last_move_can_win() {
    let board = ". . r / r~ r . / x . .";
    let all = "goal = { score = 30, collect = { r = 3 }, crates = true, ice = true }";
    let mut state = game(&format!("move_limit = 1\n{all}"), board);
    assert_eq!(
        state.goal(),
        Some(json!({ "collect": { "r": 3 }, "crates": 1, "ice": 1, "score": 30 }))
    );
    state.apply(&swap("c1 c2")).unwrap();
    assert_eq!(state.tally().status, Status::Won);
    assert_eq!(
        state.details()["rounds"][0],
        json!(["a2", "b2", "c2", "a3"])
    );
    assert!(state.legal_moves().is_empty());

    let mut state = game(
        &format!("move_limit = 1\n{}", all.replace("r = 3", "r = 99")),
        board,
    );
    state.apply(&swap("c1 c2")).unwrap();
    assert_eq!(
        (state.tally().status, state.ending().as_str()),
        (Status::Lost, "Out of moves.")
    );
}

#[test]
fn a_win_scores_the_moves_to_spare() {
    let score = |limit| {
        let mut state = game(
            &format!("move_limit = {limit}\ngoal.score = 30"),
            ". . r / r r . / . . .",
        );
        state.apply(&swap("c1 c2")).unwrap();
        state.tally().score
    };
    assert_eq!(score(4) - score(1), 3 * 250);
}

#[test]
fn time_running_out_ends_a_timed_game() {
    let mut state = load("time_limit = 60", "? ? ? ? / ? ? ? ? / ? ? ? ?", 3).unwrap();
    assert_eq!(
        state
            .time_limit()
            .map(|(limit, step)| (limit.as_secs(), step)),
        Some((60, Move::Timeout))
    );
    state.apply(&Move::Timeout).unwrap();
    assert_eq!(
        (state.tally().status, state.ending().as_str()),
        (Status::Lost, "Time is up.")
    );
}
