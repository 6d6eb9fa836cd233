use std::cell::Cell;
use std::ops::RangeInclusive;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::engine::level::Level;
use crate::engine::testing::seeded;
use crate::engine::{Budget, Cancel, Effort, Hue, Random, Rules, Solver, Status, Verdict};
use crate::games::bubbles::rules::tests::game;
use crate::games::bubbles::rules::tests::strategies::starts;
use crate::games::bubbles::rules::{Bubbles, Move, Special};
use crate::games::campaign;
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

#[test]
fn behind_a_shield_the_solver_and_the_hint_go_off_a_wall() {
    let mut state = game(
        "rows = 6\nboss = 2\nacts = 'shield'\nmove_limit = 1\nqueue = 'r r'",
        "# # # r^ r^ # #",
    );
    let fight = state.fight.as_mut().unwrap();
    fight.is_shielded = true;
    fight.intent.weak_spot = None;
    let Verdict::Winnable(line) = state.solve(&mut Budget::new(100_000)) else {
        panic!("no line");
    };
    assert!(wins(state.clone(), &line));
    assert!(wins(state.clone(), &[hint(&state)]));
}

#[test]
fn the_hint_does_not_see_under_ink() {
    let hints = ["r~ r~ g~", "g~ b~ b~", "b~ r~ g~"].map(|inked| {
        let state = game(
            "boss = 3\nqueue = 'r g'",
            &format!("{inked} r^ g^ b^ b\nr g g b b r"),
        );
        state.hint(Effort::Normal, &Cancel::default())
    });
    assert_eq!(hints, [hints[0]; 3]);
}

/// Whether the hint wins a fight. One that does not heed the boss is told that no act is near.
fn wins_fight(mut state: Bubbles, heeds: bool, effort: Effort) -> bool {
    while state.tally.is_playing() {
        let mut seen = state.clone();
        if let Some(fight) = seen.fight.as_mut().filter(|_| !heeds) {
            fight.intent.shots_left = u8::MAX;
            fight.intent.weak_spot = None;
        }
        let step = seen.hint(effort, &Cancel::default()).unwrap();
        state.apply(&step).unwrap();
    }
    state.tally.status == Status::Won
}

/// The percentage of the campaign's fights that is won heeding the boss, and ignoring it.
fn win_rates(seeds: RangeInclusive<u32>, effort: Effort) -> [usize; 2] {
    let mut totals = [0; 2];
    let mut games = 0;
    for built_in in campaign::levels("bubbles") {
        let level = Level::parse(built_in.text()).unwrap();
        if !level.keys().has("acts") {
            continue;
        }
        let starts: Vec<Bubbles> = seeds
            .clone()
            .map(|seed| level.start(seed).unwrap())
            .collect();
        let won = [true, false].map(|heeds| {
            let is_won = |start: &&Bubbles| wins_fight((*start).clone(), heeds, effort);
            starts.iter().filter(is_won).count()
        });
        println!("{}: {won:?} of {}", built_in.id, starts.len());
        totals = [totals[0] + won[0], totals[1] + won[1]];
        games += starts.len();
    }
    totals.map(|won| 100 * won / games)
}

#[test]
fn heeding_the_boss_wins_more_fights_than_ignoring_it() {
    let [heeding, ignoring] = win_rates(101..=110, Effort::Fast);
    assert!(heeding >= ignoring + 10, "{heeding}% and {ignoring}%");
}

#[test]
#[ignore = "measures the figures in the manual, which takes minutes"]
fn heeding_the_boss_measured() {
    let [heeding, ignoring] = win_rates(101..=150, Effort::Normal);
    println!("heeding wins {heeding}%, ignoring {ignoring}%");
    assert!(heeding >= ignoring + 10);
}
