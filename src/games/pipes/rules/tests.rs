use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::json;

use super::*;
use crate::engine::level::Loader;
use crate::engine::testing::seeded;
use crate::engine::{Dir, Size};
use crate::games::pipes::testing::{NETWORK, after, game};
use crate::play::Fields;

const FULL_TRAY: &str = "tray = { straight = 5, curve = 5, tee = 1, cross = 1 }";

fn picture(state: &Pipes) -> String {
    let rows: Vec<String> = state.board().iter().map(|row| row.join(" ")).collect();
    rows.join(" / ")
}

#[test]
fn forms_leave_the_tray_and_rotate_as_documented() {
    for (form, fresh, turned) in [
        ("straight", "ud", "lr"),
        ("curve", "dl", "ul"),
        ("tee", "dlr", "udl"),
        ("cross", "udlr", "udlr"),
    ] {
        let laid = after(game(FULL_TRAY, "s . / . e"), &format!("lay {form} b1"));
        assert_eq!(laid.board()[0][1], fresh);
        let once = after(laid, "rotate b1");
        assert_eq!(once.board()[0][1], turned);
        assert_eq!(after(once, "rotate b1 back").board()[0][1], fresh);
    }
}

#[test]
fn water_follows_the_rules() {
    let table = [
        ("s lr e / . . .", "b1", true),
        ("s ud e / . . .", "", false),
        ("s lr ud e / . . . .", "b1", false),
        ("s e / . .", "", false),
        ("s e / ur ul", "a2 b2", true),
        ("s dlr e / . . .", "b1", true),
        ("s lr e lr e / . . . . .", "b1", false),
        ("e lr s lr e / . . . . .", "b1 d1", true),
        (". e . / s udlr e / . e .", "b2", true),
        ("s dlr dl / . ur ulr / . . e", "b1 c1 b2 c2", false),
    ];
    for (board, wet, wins) in table {
        let state = after(game("", board), "flow");
        let wet: Vec<&str> = wet.split_whitespace().collect();
        assert_eq!(state.details()["wet"], json!(wet), "{board}");
        assert_eq!(state.tally.status == Status::Won, wins, "{board}");
        assert_eq!(state.tally.moves, 0, "{board}");
    }
}

#[test]
fn an_illegal_move_says_why_and_changes_nothing() {
    let route = after(
        game("tray = { straight = 2, curve = 1 }", "s . . # / . ud lr! e"),
        "lay curve b1",
    );
    let network = after(game(NETWORK, "dr dl! / u r"), "pin a1");
    let table = [
        (&route, "lay straight a1", "nothing goes on the start at a1"),
        (&route, "lay straight d2", "nothing goes on the end at d2"),
        (&route, "lay straight d1", "nothing goes on the rock at d1"),
        (&route, "lay straight b1", "nothing goes on the pipe at b1"),
        (&route, "lay straight z9", "the board has no cell z9"),
        (&route, "lay curve c1", "the tray has no curve left"),
        (&route, "shift b1 b2", "nothing goes on the pipe at b2"),
        (
            &route,
            "shift b2 c1",
            "the pipe at b2 is fixed: it only rotates",
        ),
        (&route, "remove c2", "the pipe at c2 is bolted"),
        (&route, "rotate c2", "the pipe at c2 is bolted"),
        (&route, "rotate a2", "there is no pipe at a2"),
        (&route, "pin b1", "pins are for networks"),
        (&route, "draw a1 c1", "a run cannot jump to c1 from a1"),
        (&route, "draw c1 d1", "nothing goes on the rock at d1"),
        (
            &route,
            "draw c1 c2",
            "the pipe at c2 is bolted the other way",
        ),
        (&route, "draw a1 a2 b2", "the tray has no curve left"),
        (
            &route,
            "draw b1 b2 c2",
            "the straight at b2 cannot go that way",
        ),
        (
            &route,
            "draw a2 a1 b1",
            "a run cannot pass through the start",
        ),
        (&route, "draw c1 b1 c1", "a run cannot cross itself at c1"),
        (&route, "draw c2 d2", "that run changes no pipe"),
        (
            &network,
            "rotate a1",
            "the pipe at a1 is pinned; unpin it to turn it",
        ),
        (&network, "pin b1", "the pipe at b1 is bolted"),
        (&network, "flow", "a network's pipes only rotate"),
        (&network, "remove a2", "a network's pipes only rotate"),
    ];
    for (state, text, reason) in table {
        let mut tried = state.clone();
        assert_eq!(
            tried.apply(&text.parse().unwrap()),
            Err(reason.into()),
            "{text}"
        );
        assert_eq!(&tried, state, "{text}");
    }
}

#[test]
fn a_stroke_lays_and_turns_pipes_along_its_run() {
    let table = [
        (
            FULL_TRAY,
            "s . . / . . . / . . e",
            "draw a1 b1 c1 c2 c3",
            "s lr dl / . . ud / . . e",
        ),
        // The tips go straight, unless bending joins them to something.
        (
            FULL_TRAY,
            "s . . . / . . . . / . . . e",
            "draw a1 b1 c1",
            "s lr lr . / . . . . / . . . e",
        ),
        (
            FULL_TRAY,
            "s . . / . . e",
            "draw a1 b1 c1",
            "s lr dl / . . e",
        ),
        (
            FULL_TRAY,
            "s . . / . . . / . . e",
            "draw b1 b2",
            "s dl . / . ud . / . . e",
        ),
        (
            "tray = { straight = 1, curve = 1 }",
            "s . . . / e # # #",
            "draw a1 b1 c1",
            "s lr dl . / e # # #",
        ),
        (
            FULL_TRAY,
            "s . . . / . . . . / . . . e",
            "draw a1 b1, draw b1 b2",
            "s dl . . / . ud . . / . . . e",
        ),
        (
            FULL_TRAY,
            "s ud ur / . # e",
            "draw a1 b1 c1 c2",
            "s lr dl / . # e",
        ),
        (
            FULL_TRAY,
            "s . . / . . e",
            "lay straight b1, draw a1 b1 b2 c2",
            "s dl . / . ur e",
        ),
    ];
    for (tray, board, moves, expected) in table {
        let start = game(tray, board);
        let drawn = after(start.clone(), moves);
        assert_eq!(picture(&drawn), expected, "{moves}");
        assert_eq!(
            usize::from(start.tray.total() - drawn.tray.total()),
            drawn.laid_count(),
            "{moves}"
        );
        assert_eq!(drawn.tally.moves as usize, moves.split(',').count());
    }
}

#[test]
fn pipes_left_in_the_tray_score() {
    let direct = after(game(FULL_TRAY, "s . e / . . ."), "lay straight b1 lr");
    let wasteful = after(direct.clone(), "lay tee b2");
    assert_eq!(
        [direct, wasteful].map(|state| after(state, "flow").tally.score),
        [2100, 2000]
    );
}

#[test]
fn a_network_is_won_when_all_is_joined_and_nothing_is_loose() {
    let table = [
        ("", "dr dl / u r", "rotate b2 back", true),
        ("", "dr dl / ur ur", "rotate b2 back", true),
        ("", "r l / r u", "rotate b2 back", false),
        ("", "dr dl / u ur", "rotate b2 back", false),
        ("", "d # / ur u", "rotate b2 back", true),
        ("wrap = true", "# # # / l # u / # # #", "rotate c2", true),
        ("", "# # # / l # u / # # #", "rotate c2", false),
    ];
    for (keys, board, moves, wins) in table {
        let state = after(game(&format!("{NETWORK}\n{keys}"), board), moves);
        assert_eq!(state.tally.status == Status::Won, wins, "{board}");
    }
}

#[test]
fn turns_of_one_pipe_in_a_row_count_once() {
    let won = |moves| after(game(NETWORK, "dr dl / u r"), moves).tally.score;
    assert_eq!(
        won("rotate b2, rotate b2, rotate b2"),
        won("rotate b2 back")
    );
    assert_eq!(
        won("rotate a1, rotate a1 back, rotate b2 back"),
        won("rotate b2 back") - 10
    );
}

#[test]
fn a_route_completed_by_the_last_move_can_still_flow() {
    let start = game(&format!("move_limit = 1\n{FULL_TRAY}"), "s . e / . . .");
    let ready = after(start.clone(), "lay straight b1 lr");
    assert_eq!(ready.legal_moves(), [Move::Flow]);
    assert_eq!(after(ready, "flow").tally.status, Status::Won);
    assert_eq!(after(start, "lay straight b1").tally.status, Status::Lost);
}

#[test]
fn malformed_moves_are_refused() {
    for text in [
        "",
        "lay",
        "lay bend c3",
        "lay curve c3 ud",
        "draw a1",
        "rotate c3 left",
        "flow c3",
        "turn c3",
    ] {
        assert!(text.parse::<Move>().is_err(), "{text}");
    }
}

/// A stroke of up to five steps on a 4×4 board. It may cross itself.
fn runs() -> impl Strategy<Value = Vec<Pos>> {
    let steps = vec(select(Dir::ALL.to_vec()), 1..=5);
    (0..4u8, 0..4u8, steps).prop_map(|(col, row, steps)| {
        let mut run = vec![Pos::new(col, row)];
        for dir in steps {
            if let Some(next) = Size::new(4, 4).step(run[run.len() - 1], dir) {
                run.push(next);
            }
        }
        run
    })
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Each turn is a stroke or, where that is illegal, one of the listed moves.
    #[test]
    fn random_play_loses_no_pipe_and_survives_saving(
        turns in vec((runs(), any::<Index>()), 0..=120),
    ) {
        let mut state = game(FULL_TRAY, "s . . . / . ud # . / . . lr! . / . . . e");
        for (run, pick) in turns {
            if state.apply(&Move::Draw(run)).is_err() {
                let moves = state.legal_moves();
                if moves.is_empty() {
                    break;
                }
                let step = pick.get(&moves);
                prop_assert_eq!(step.to_string().parse(), Ok(step.clone()));
                state.apply(step).unwrap();
            }
            prop_assert_eq!(usize::from(state.tray.total()) + state.laid_count(), 12);
            let saved = serde_json::to_string(&state).unwrap();
            prop_assert_eq!(&serde_json::from_str::<Pipes>(&saved).unwrap(), &state);
        }
    }
}

#[test]
fn no_joint_crosses_a_barrier() {
    let wraps = "rules = 'network'\nwrap = true\nsource = 'a1'";
    let flat = "rules = 'network'\nsource = 'a1'";
    for (keys, board, wet) in [
        (flat, "dr dl / u r", "a1 b1 a2"),
        (flat, "dr| dl / u r", "a1 a2"),
        (flat, "dr_ dl / u r", "a1 b1"),
        (flat, "dr_| dl / u r", "a1"),
        (wraps, "ul # r / # # # / d # u", "a1 c1 a3"),
        (wraps, "ul # r| / # # # / d # u", "a1 a3"),
        (wraps, "ul # r / # # # / d_ # u", "a1 c1"),
    ] {
        let wet: Vec<&str> = wet.split(' ').collect();
        assert_eq!(game(keys, board).details()["wet"], json!(wet), "{board}");
    }
}

#[test]
fn islands_and_loops_too_many_are_faults() {
    for (board, islands, loops) in [
        ("r l u / u u u", "a1 b1", ""),
        ("r| l u / u u u", "", ""),
        ("dr dlr u / ur ul u", "", "a1 b1 a2 b2"),
        ("dr dl u u / ur ul u u", "a1 b1 a2 b2", ""),
        ("dr dl d / ur ul u", "c1 c2", "a1 b1 a2 b2"),
        // These openings need a loop.
        ("dr dlr ur / ur ul u", "", ""),
        // The pipe between two loops is in neither.
        (
            "dr dlr lr dlr dl / ur ul # ur ulr / u u u u u",
            "",
            "a1 b1 d1 e1 a2 b2 d2 e2",
        ),
    ] {
        let details = game(NETWORK, board).details();
        for (field, cells) in [("islands", islands), ("loops", loops)] {
            let cells: Vec<&str> = cells.split_whitespace().collect();
            assert_eq!(details[field], json!(cells), "{field} of {board}");
        }
    }
}
