pub mod brute_force;

use std::ops::ControlFlow;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::engine::level::{Level, Loader};
use crate::engine::testing::seeded;
use crate::engine::{Difficulty, Request, Rules, Size, Status};
use crate::games::campaign;
use crate::games::pipes::rules::Hold;
use crate::games::pipes::testing::{
    NETWORK, after, assert_flawless, game, generated, largest_board, requests, solved,
};

fn hint(state: &Pipes) -> Move {
    state
        .hint(Effort::Normal, &Cancel::default())
        .unwrap_or_else(|| panic!("no hint for {:?}", state.board()))
}

fn won_by_hints(mut state: Pipes) -> Pipes {
    for _ in 0..4 * state.cells.size().area() {
        state.apply(&hint(&state)).unwrap();
        if state.tally.status == Status::Won {
            return state;
        }
    }
    panic!("the hints go round in circles on {:?}", state.board());
}

pub fn solution_count(state: &Pipes) -> usize {
    let mut count = 0;
    network::solutions(state, &[Hold::Bolted], &mut Budget::new(u64::MAX), |_| {
        count += 1;
        ControlFlow::<()>::Continue(())
    });
    count
}

#[test]
fn a_search_that_runs_out_of_budget_does_not_say_impossible() {
    for mode in ["route", "network"] {
        let (_, state) = generated(&Request {
            mode,
            size: Size::new(10, 10),
            difficulty: Difficulty::Hard,
            seed: 1,
        });
        let mut full = Budget::new(u64::MAX);
        state.solve(&mut full);
        for tenths in 0..10 {
            assert_eq!(
                state.solve(&mut Budget::new(full.spent() * tenths / 10)),
                Verdict::Unknown
            );
        }
    }
}

#[test]
fn a_move_limit_is_heeded() {
    let network = |limit| game(&format!("{NETWORK}\nmove_limit = {limit}"), "dr dl / u d");
    assert!(solved(&network(1)).is_none());
    assert!(solved(&network(2)).is_some());
    let route = |limit| {
        game(
            &format!("move_limit = {limit}\ntray.straight = 2"),
            "s . . e / . . . .",
        )
    };
    assert!(solved(&route(1)).is_some());
    assert!(solved(&route(2)).is_some());
    assert_eq!(won_by_hints(route(1)).tally.moves, 1);
}

#[test]
fn the_hint_builds_on_the_players_pipes_or_names_the_one_in_the_way() {
    let roomy = "tray = { straight = 4, curve = 4 }";
    let tight = "tray.straight = 2";
    let table = [
        (roomy, "", "lay straight b1 lr"),
        (roomy, "lay straight b1", "rotate b1"),
        (roomy, "draw a1 b1 c1 d1", "flow"),
        // Longer than par, but it is the player's own way and nearly done.
        (roomy, "draw a1 a2 b2 c2", "lay curve d2 ul"),
        (tight, "lay straight b1 lr, lay straight a2", "remove a2"),
    ];
    for (tray, moves, expected) in table {
        let state = after(game(tray, "s . . e / . . . ."), moves);
        assert_eq!(hint(&state).to_string(), expected, "{moves}");
    }
    let corridor = after(game(roomy, "s . . e / # # # #"), "lay curve c1");
    assert_eq!(hint(&corridor).to_string(), "remove c1");
    let wrongly_pinned = after(game(NETWORK, "dr dl / r r"), "pin a2");
    assert_eq!(hint(&wrongly_pinned).to_string(), "pin a2");
    let no_pipes = game("", "s . / . e");
    assert_eq!(no_pipes.hint(Effort::Normal, &Cancel::default()), None);
}

/// A line of moves, each as a choice among those that are legal then.
fn picks() -> impl Strategy<Value = Vec<Index>> {
    vec(any::<Index>(), 0..30)
}

/// The game after the picked moves, less any that would end it.
fn littered(mut state: Pipes, picks: &[Index]) -> Pipes {
    for pick in picks {
        let mut next = state.clone();
        next.apply(pick.get(&state.legal_moves())).unwrap();
        if next.tally.is_playing() {
            state = next;
        }
    }
    state
}

proptest! {
    #![proptest_config(seeded(45))]

    #[test]
    fn hints_and_solutions_win_from_any_mess(
        route in requests("route", Just(Size::new(7, 6))),
        network in requests("network", Just(Size::new(7, 6))),
        picks in picks(),
    ) {
        for request in [route, network] {
            let (_, state) = generated(&request);
            let state = littered(state, &picks);
            prop_assert!(solved(&state).is_some());
            won_by_hints(state);
        }
    }
}

proptest! {
    // One case is a mess on every level.
    #![proptest_config(seeded(1))]

    #[test]
    fn hints_win_the_campaign_from_any_mess(
        messes in vec(picks(), campaign::levels("pipes").len()),
    ) {
        for (built_in, picks) in campaign::levels("pipes").iter().zip(messes) {
            let state = Level::parse(built_in.text()).unwrap().start(0).unwrap();
            won_by_hints(littered(state, &picks));
        }
    }
}

#[test]
fn the_campaign_is_at_par_and_each_kind_takes_the_solver_ever_more_effort() {
    // It teaches them on a small board.
    const FIRST_WITH_BARRIERS: usize = 42;
    let mut efforts = [0; 2];
    for (built_in, number) in campaign::levels("pipes").into_iter().zip(1..) {
        if number == FIRST_WITH_BARRIERS {
            efforts[Variant::Network as usize] = 0;
        }
        let level = Level::parse(built_in.text()).unwrap();
        let state: Pipes = level.start(0).unwrap();
        assert_flawless(&level, &state);
        let score = won_by_hints(state.clone()).tally.score;
        assert!(score >= level.stars.unwrap()[1], "{}", built_in.id);
        if state.variant == Variant::Network {
            assert_eq!(solution_count(&state), 1, "{}", built_in.id);
        }
        let mut budget = Budget::new(Pipes::SOLVE_NODES);
        state.solve(&mut budget);
        let effort = &mut efforts[state.variant as usize];
        assert!(budget.spent() >= *effort, "{} is out of order", built_in.id);
        *effort = budget.spent();
    }
    assert!(efforts.iter().all(|&effort| effort > 0));
}

#[test]
fn the_hint_plays_the_largest_board_with_three_ends() {
    let board = largest_board(&[(0, 0, "s"), (24, 3, "e"), (25, 25, "e"), (2, 24, "e")]);
    let state = game("tray = { straight = 60, curve = 40, tee = 2 }", &board);
    assert_eq!(solved(&state).map(|end| end.laid_count()), Some(68));
    assert!(matches!(
        hint(&after(state, "draw a1 a2 a3 b3")),
        Move::Lay(..) | Move::Rotate(..)
    ));
}
