//! Each step after a landing, and their order.

use super::{fire, game, names, shot_at};
use crate::engine::{Hue, Rules, Status};
use crate::games::bubbles::rules::{FULL_POWER, Flight, Move, Special};
use crate::play::Fields;

#[test]
fn a_red_bubble_pops_and_drops_what_the_rules_say() {
    let table = [
        ("two are too few", "g g r g g", "c2", "", ""),
        ("three pop", "g r r g g", "b2", "b1 c1 b2", ""),
        (
            "a shot joins two groups",
            "r g g g g\nr . r g",
            "b2",
            "a1 a2 b2 c2",
            "",
        ),
        (
            "lights count as their color",
            "g r^ r g g",
            "b2",
            "b1 c1 b2",
            "",
        ),
        (
            "what hung from a group drops",
            "r r . . g\nb . . .\nb . . . .",
            "b2",
            "a1 b1 b2",
            "a2 a3",
        ),
        (
            "what has another hold stays",
            "b r r . g\nb . . .",
            "c2",
            "b1 c1 c2",
            "",
        ),
        (
            "a bomb needs no match",
            "g b b b g\n. + . .",
            "c3",
            "b1 c1 b2 c3",
            "",
        ),
        (
            "a bomb sets off its neighbors",
            "+ + b y g\n. + . .",
            "c3",
            "a1 b1 c1 b2 c3",
            "",
        ),
        (
            "a bomb beside a pop stays",
            "+ r r . g",
            "c2",
            "b1 c1 c2",
            "",
        ),
        (
            "a match and a bomb add up",
            "r r r + g\n. . . .",
            "c2",
            "a1 b1 c1 d1 e1 c2",
            "",
        ),
        ("stones do not pop", "g # # b g\n. + . .", "c3", "b2 c3", ""),
        ("stones drop", "r r . . g\n# . . .", "b2", "a1 b1 b2", "a2"),
        (
            "a stone holds bubbles up",
            "# r r . g\nb . . .",
            "c2",
            "b1 c1 c2",
            "",
        ),
        (
            "a dropped bomb is a dud",
            "r r r . g\n+ . . .\nb . . . .",
            "c2",
            "a1 b1 c1 c2",
            "a2 a3",
        ),
    ];
    for (rule, board, cell, popped, dropped) in table {
        let mut state = game("queue = 'r'", board);
        fire(&mut state, cell);
        let last = &state.last_shot;
        assert_eq!(names(&last.popped), popped, "{rule}");
        assert_eq!(names(&last.dropped), dropped, "{rule}");
        assert_eq!(state.power as usize, last.popped.len(), "{rule}");
    }
}

#[test]
fn flights_follow_the_geometry() {
    let empty = "g . . . . . . . . . .";
    let table = [
        (empty, "0", "f1", 0),
        // 8.66 rows up at 30 degrees is 5 to the right: exactly into the corner.
        (empty, "29.5", "k1", 0),
        (empty, "45", "g1", 1),
        (empty, "-45", "e1", 1),
        // Equally near to b1 and a2.
        (empty, "60", "b1", 1),
        // Head on, the two cells below are equally near.
        (". . . . . g . . . . .", "0", "e2", 0),
        // A gap of one bubble lets a shot through.
        (
            ". . . g . . . g . . .\n. . . g . . g . . .\n. . . . g . g . . . .",
            "0",
            "f1",
            0,
        ),
    ];
    for (board, angle, cell, reflections) in table {
        let flight = Flight::trace(&game("", board).field, angle.parse().unwrap());
        assert_eq!(flight.lands.to_string(), cell, "{angle}");
        assert_eq!(flight.reflections, reflections, "{angle}");
    }
}

#[test]
fn moves_are_read_and_written() {
    for text in [
        "fire -12.5",
        "fire 0",
        "fire 30 blast",
        "fire -0.5 twin",
        "switch",
    ] {
        assert_eq!(text.parse::<Move>().unwrap().to_string(), text);
    }
    assert_eq!("fire +30.0".parse::<Move>(), "fire 30".parse());
    for text in [
        "",
        "fire",
        "fire 1.3",
        "fire nan",
        "fire inf",
        "fire 1e9",
        "fire 3 bomb",
        "switch 2",
    ] {
        assert!(text.parse::<Move>().is_err(), "{text}");
    }
}

#[test]
fn illegal_shots_change_nothing() {
    let mut state = game("", "r g b y p");
    let before = state.clone();
    for text in ["fire 80.5", "fire -16000", "fire 0 blast", "fire 0 twin"] {
        assert!(state.apply(&text.parse().unwrap()).is_err(), "{text}");
    }
    assert_eq!(state, before);
}

#[test]
fn the_streak_multiplies_points_and_earns_a_twin() {
    let mut state = game("queue = 'r g b w'", "r r g g b b y\n. . . . . .");
    let mut seen = Vec::new();
    for cell in ["a2", "c2", "e2", "a1"] {
        fire(&mut state, cell);
        seen.push((state.streak, state.tally.score, state.twin));
    }
    assert_eq!(
        seen,
        [
            (1, 30, false),
            (2, 90, false),
            (3, 180, true),
            (0, 180, true)
        ]
    );
}

#[test]
fn drops_score_double_and_spare_shots_pay_their_bonus() {
    let mut state = game(
        "queue = 'r'\nmove_limit = 4\nshot_bonus = 100",
        "r r . . .\nb . . .",
    );
    fire(&mut state, "b2");
    assert_eq!(state.tally.status, Status::Won);
    assert_eq!(state.tally.score, 3 * 10 + 20 + 3 * 100);
}

#[test]
fn switching_is_free() {
    let mut state = game("queue = 'r g'\nmove_limit = 1", "r g b y p");
    state.apply(&Move::Switch).unwrap();
    let details = state.details();
    assert_eq!(details["current"], "g");
    assert_eq!(details["next"], "r");
    assert_eq!(state.tally.moves, 0);
}

#[test]
fn a_waiting_color_that_has_gone_is_drawn_again_unless_the_queue_named_it() {
    for (named, expected) in [(true, Hue::Red), (false, Hue::Green)] {
        let mut state = game("queue = 'r r'", "r r . g g");
        state.shooter.next.named = named;
        fire(&mut state, "a2");
        assert_eq!(state.shooter.current.hue, expected);
    }
}

#[test]
fn a_blast_pops_within_two_steps_and_charges_nothing() {
    let mut state = game(
        "queue = 'r g'",
        "y y b b b b b y y\ny y b # b + y y\ny y b b . b b y y",
    );
    state.power = FULL_POWER;
    state
        .apply(&shot_at(&state, "e3", Some(Special::Blast)))
        .unwrap();
    assert_eq!(
        names(&state.last_shot.popped),
        "d1 e1 f1 g1 c2 e2 f2 g2 c3 d3 f3 g3"
    );
    assert_eq!(names(&state.last_shot.dropped), "d2");
    assert_eq!(state.power, 0);
    assert_eq!(state.tally.moves, 1);
    assert_eq!(state.details()["current"], "g");
}

#[test]
fn a_twin_fires_both_bubbles_as_one_shot() {
    let table = [
        (
            "the second pops what the first set up",
            "r r",
            "g g r g g",
            2,
            1,
            Status::Playing,
        ),
        ("neither pops", "b y", "g g r g g", 2, 0, Status::Playing),
        ("the first wins", "r g", ". r r . .", 1, 1, Status::Won),
        (
            "the first is in the danger zone",
            "b b",
            ". . g . .\n. g g .\n. . g . .\n. g g .",
            1,
            0,
            Status::Lost,
        ),
    ];
    for (case, queue, board, fired, streak, status) in table {
        let mut state = game(&format!("rows = 4\nqueue = '{queue}'"), board);
        state.twin = true;
        let events = state.apply(&"fire 0 twin".parse().unwrap()).unwrap();
        assert_eq!(events.strikes.len(), fired, "{case}");
        assert_eq!(state.streak, streak, "{case}");
        assert_eq!(state.tally.status, status, "{case}");
        assert!(!state.twin, "{case}");
        assert_eq!(state.tally.moves, 1, "{case}");
    }
}
