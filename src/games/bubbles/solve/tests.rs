use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::engine::testing::seeded;
use crate::engine::{Budget, Cancel, Effort, Hue, Random, Rules, Solver, Status, Verdict};
use crate::games::bubbles::rules::tests::game;
use crate::games::bubbles::rules::tests::strategies::starts;
use crate::games::bubbles::rules::{Bubbles, Move, Special};
use crate::play::Fields;

fn hint(state: &Bubbles) -> Move {
    state.hint(Effort::Normal, &Cancel::default()).unwrap()
}

fn wins(mut state: Bubbles, line: &[Move]) -> bool {
    line.iter().all(|step| state.apply(step).is_ok()) && state.tally.status == Status::Won
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn the_hint_is_legal_sees_no_secrets_and_never_switches_back(
        start in starts(),
        other_seed: u32,
    ) {
        let mut state = start.game();
        let mut other = state.clone();
        other.random = Random::new(other_seed);
        other.shooter.queue = vec![Hue::White; 5];
        other.shooter.next.named = true;
        let quick_hint = |state: &Bubbles| state.hint(Effort::Fast, &Cancel::default()).unwrap();
        let step = quick_hint(&state);
        prop_assert_eq!(step, quick_hint(&other));
        state.apply(&step).unwrap();
        if step == Move::Switch {
            prop_assert_ne!(quick_hint(&state), Move::Switch);
        }
    }
}

#[test]
fn the_hint_prefers_the_goal_to_points() {
    let mut state = game(
        "boss = 3\nqueue = 'r r'",
        "r r r r . r^ r^ . g^\nr r r . . . . .\nb b b . . . . . .",
    );
    state.apply(&hint(&state)).unwrap();
    assert_eq!(state.details()["boss"], 1);
}

#[test]
fn the_hint_switches_and_uses_a_special_shot_to_win() {
    assert_eq!(
        hint(&game("queue = 'b r'\nmove_limit = 1", "r r . . .")),
        Move::Switch
    );
    let charged = Bubbles {
        power: 20,
        ..game("queue = 'w w'\nmove_limit = 1", ". r g b .")
    };
    assert!(matches!(hint(&charged), Move::Fire(shot) if shot.special == Some(Special::Blast)));
}

#[test]
fn the_solver_tells_winnable_impossible_and_unknown_apart() {
    let verdict = |keys: &str, board, nodes| game(keys, board).solve(&mut Budget::new(nodes));
    let keys = "move_limit = 4\nqueue = 'r g r g'";
    let board = "r . . . g";
    let Verdict::Winnable(line) = verdict(keys, board, 100_000) else {
        panic!("no line found")
    };
    assert!(wins(game(keys, board), &line));
    assert_eq!(verdict(keys, board, 5), Verdict::Unknown);
    assert_eq!(
        verdict("move_limit = 3", board, 100_000),
        Verdict::Impossible
    );
    assert_eq!(
        verdict("boss = 3", "r^ r^ . . g", 100_000),
        Verdict::Impossible
    );
}

/// By trying every move.
fn can_win(state: &Bubbles, has_switched: bool) -> bool {
    let mut tried: Vec<Bubbles> = Vec::new();
    for step in state.legal_moves() {
        let is_switch = step == Move::Switch;
        if is_switch && has_switched {
            continue;
        }
        let mut next = state.clone();
        next.apply(&step).unwrap();
        if tried.contains(&next) {
            continue;
        }
        if next.tally.status == Status::Won || can_win(&next, is_switch) {
            return true;
        }
        tried.push(next);
    }
    false
}

#[test]
fn the_solver_agrees_with_trying_every_move() {
    const TOKENS: &[&str] = &["r", "r", "g", "g", "+", "."];
    let winnable = Cell::new(0);
    proptest!(seeded(24), |(row in vec(select(TOKENS), 4))| {
        let state = game("rows = 4\nmove_limit = 2", &format!("r {}", row.join(" ")));
        let verdict = state.solve(&mut Budget::new(100_000));
        if let Verdict::Winnable(line) = verdict {
            prop_assert!(wins(state, &line));
            winnable.set(winnable.get() + 1);
        } else {
            prop_assert_eq!(verdict, Verdict::Impossible);
            prop_assert!(!can_win(&state, false));
        }
    });
    let winnable = winnable.get();
    assert!(
        (4..20).contains(&winnable),
        "{winnable} of 24 were winnable"
    );
}
