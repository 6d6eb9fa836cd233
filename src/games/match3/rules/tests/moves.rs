//! A whole move: what is refused, how gaps fill, what it scores, and how a game ends.

use serde_json::json;

use super::{game, load, plain, play, swap};
use crate::engine::level::Loader;
use crate::engine::{Rules, Status};
use crate::games::match3::rules::{Cells, Move, Rearrangement};
use crate::play::Fields;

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
    let mut ways = Vec::new();
    for step in &events.rounds[0].steps {
        if let Some(from) = step.from
            && from.row == step.to.row
        {
            ways.push(format!("{from}>{}", step.to));
        }
    }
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
    let mut points = 0;
    for (number, round) in (1..).zip(&events.rounds) {
        points += 10 * number * u64::from(round.strike.hit.len());
    }
    assert_eq!(state.tally().score, points);
}

#[test]
fn a_cascade_ends_after_round_thirty() {
    let mut state = game("colors = 'r g b'", &plain(12, 12));
    let mut cut_short = 0;
    for _ in 0..20 {
        let events = state.apply(&state.legal_moves()[0]).unwrap();
        assert!(events.rounds.len() <= 30 && state.position.board.runs().is_empty());
        cut_short += events
            .rearranged
            .iter()
            .filter(|change| matches!(change.how, Rearrangement::EndCascade))
            .count();
    }
    assert!(cut_short > 0);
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
    assert_eq!(state.tally().status, Status::Lost);
    assert_eq!(state.ending(), "Out of moves.");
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
    let (limit, step) = state.time_limit().unwrap();
    assert_eq!(limit.as_secs(), 60);
    assert_eq!(step, Move::Timeout);
    state.apply(&Move::Timeout).unwrap();
    assert_eq!(state.tally().status, Status::Lost);
    assert_eq!(state.ending(), "Time is up.");
}
