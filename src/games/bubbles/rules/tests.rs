//! Each step after a landing, and their order.

use crate::play::Fields;
use serde_json::json;

use super::*;

pub fn text(keys: &str, board: &str) -> String {
    format!("game = 'bubbles'\nboard = '''\n{board}\n'''\n{keys}")
}

pub fn game(keys: &str, board: &str) -> Bubbles {
    Level::parse(&text(keys, board)).unwrap().start(1).unwrap()
}

/// The shot that lands in the named cell.
pub fn shot_at(state: &Bubbles, cell: &str, special: Option<Special>) -> Move {
    let flights = state.landings();
    let flight = flights
        .iter()
        .find(|flight| flight.lands.to_string() == cell);
    Move::Fire(Shot {
        angle: flight
            .unwrap_or_else(|| panic!("no shot reaches {cell}"))
            .angle,
        special,
    })
}

fn fire(state: &mut Bubbles, cell: &str) -> Events {
    state.apply(&shot_at(state, cell, None)).unwrap()
}

fn names(cells: &[Pos]) -> String {
    cell_names(cells).join(" ")
}

fn row(state: &Bubbles, number: usize) -> String {
    state.board()[number - 1].join(" ")
}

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
        assert_eq!(
            (names(&last.popped).as_str(), names(&last.dropped).as_str()),
            (popped, dropped),
            "{rule}"
        );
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
        assert_eq!(
            (flight.lands.to_string().as_str(), flight.reflections),
            (cell, reflections),
            "{angle}"
        );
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
    assert_eq!(
        (state.tally.status, state.tally.score),
        (Status::Won, 3 * 10 + 20 + 3 * 100)
    );
}

#[test]
fn switching_is_free() {
    let mut state = game("queue = 'r g'\nmove_limit = 1", "r g b y p");
    state.apply(&Move::Switch).unwrap();
    let details = state.details();
    assert_eq!(
        (&details["current"], &details["next"], state.tally.moves),
        (&json!("g"), &json!("r"), 0)
    );
}

#[test]
fn a_waiting_color_that_has_gone_is_drawn_again_unless_the_queue_named_it() {
    for (named, expected) in [
        (true, crate::engine::Hue::Red),
        (false, crate::engine::Hue::Green),
    ] {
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
    assert_eq!(
        (
            state.power,
            state.tally.moves,
            state.details()["current"].clone()
        ),
        (0, 1, json!("g"))
    );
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
        assert_eq!(
            (events.strikes.len(), state.streak, state.tally.status),
            (fired, streak, status),
            "{case}"
        );
        assert_eq!((state.twin, state.tally.moves), (false, 1), "{case}");
    }
}

#[test]
fn popped_lights_hurt_the_boss_and_dropped_ones_do_not() {
    let mut state = game("boss = 5\nqueue = 'r'", "r^ r^ . . g^\nb^ . . .");
    fire(&mut state, "b2");
    assert_eq!(
        (state.details()["boss"].clone(), state.tally.status),
        (json!(3), Status::Playing)
    );
}

const CHAIN: &str =
    "boss = 9\nqueue = 'r'\n[[spawner]]\npath = 'a3 b3 c3 d3 e3'\ncolors = 'w'\nlights = 100";

#[test]
fn a_chain_is_pushed_as_far_as_its_first_gap_after_the_drop() {
    let mut state = game(CHAIN, ". . . . .\n. . . .\n@ g r r b");
    let events = fire(&mut state, "c4");
    assert_eq!(names(&state.last_shot.dropped), "e3");
    assert_eq!(row(&state, 3), "@ w^ w^ w^ g");
    assert_eq!(
        (events.spawned[0].len(), state.details()["boss"].clone()),
        (3, json!(9))
    );
}

#[test]
fn what_lies_beyond_the_gap_stays_in_place() {
    let mut state = game(CHAIN, ". . . . y\n. . . y\n@ g r r b");
    fire(&mut state, "c4");
    assert_eq!(row(&state, 3), "@ w^ w^ g b");
}

#[test]
fn every_game_has_one_outcome() {
    let column = "r . . . .\nr . . .\nr . . . .\nr . . .";
    let tall = "r . . . g\nr . . g\nr . . . g\nr . . g";
    let table = [
        (
            "move_limit = 1\nqueue = 'r'",
            "r r . . #",
            "a2",
            Status::Won,
            "You cleared the field.",
        ),
        (
            "move_limit = 1\nqueue = 'g'",
            "r r . . .",
            "a2",
            Status::Lost,
            "Out of shots.",
        ),
        (
            "rows = 4\nqueue = 'r'",
            column,
            "b5",
            Status::Won,
            "You cleared the field.",
        ),
        ("rows = 4\nqueue = 'r'", tall, "b5", Status::Playing, ""),
        (
            "rows = 4\nqueue = 'b'",
            tall,
            "b5",
            Status::Lost,
            "A bubble reached the danger zone.",
        ),
        (
            "boss = 1\nqueue = 'r'",
            "r r^ . g g",
            "a2",
            Status::Won,
            "You beat the slime.",
        ),
        (
            "boss = 2\nqueue = 'r'",
            "r r^ . g g",
            "a2",
            Status::Lost,
            "No light is left to hurt the boss.",
        ),
    ];
    for (keys, board, cell, status, ending) in table {
        let mut state = game(keys, board);
        fire(&mut state, cell);
        assert_eq!(state.tally.status, status, "{keys}");
        assert!(
            state.tally.is_playing() || state.ending() == ending,
            "{keys}: {}",
            state.ending()
        );
    }
}

#[test]
fn a_win_beats_a_bubble_in_the_danger_zone() {
    let mut state = game(
        "rows = 4\nboss = 1\nqueue = 'r'",
        "g . . r r^\ng . . .\ng . . . .\ng . . .",
    );
    state.field.set("a5".parse().unwrap(), Piece::Stone);
    fire(&mut state, "d2");
    assert_eq!(
        (
            state.field.is_overrun(),
            state.tally.status,
            state.board().len()
        ),
        (true, Status::Won, 5)
    );
}

#[test]
fn misses_bring_a_row_and_hits_do_not() {
    let mut state = game("endless = true\nqueue = 'b r y p o c'", "r r g g g g g g g");
    let mut seen = Vec::new();
    for cell in ["h2", "a2", "g2", "f2", "e2", "d2"] {
        seen.push((
            fire(&mut state, cell).rows_added,
            state.details()["misses_left"].as_u64().unwrap(),
        ));
    }
    assert_eq!(seen, [(0, 4), (0, 4), (0, 3), (0, 2), (0, 1), (1, 5)]);
    assert_eq!(
        (state.board()[0].len(), row(&state, 2).as_str()),
        (8, ". . g g g g g g g")
    );
}

#[test]
fn the_endless_pace_rises() {
    let mut endless = Endless::new(Vec::new());
    let patience = [0, 5, 12, 24, 48, 500].map(|rows| {
        endless.rows_added = rows;
        endless.patience()
    });
    assert_eq!(patience, [5, 4, 3, 2, 1, 1]);
}

#[test]
fn a_cleared_endless_field_is_stocked_again() {
    let mut state = game("endless = true\nqueue = 'r'", "r r . . .");
    let events = fire(&mut state, "a2");
    assert_eq!(
        (events.rows_added, state.tally.score, state.tally.status),
        (4, 1030, Status::Playing)
    );
}
