mod brute_force;

use crate::engine::level::Loader;
use std::ops::ControlFlow;

use super::*;
use crate::engine::level::Level;
use crate::engine::{Difficulty, Rules, Size, Status};
use crate::games::campaign;
use crate::games::pipes::level::distance;
use crate::games::pipes::rules::tests::{after, game};
use crate::games::pipes::rules::{Cell, Hold, Tray};

fn verdict(state: &Pipes) -> Verdict<Move> {
    state.solve(&mut Budget::new(Pipes::SOLVE_NODES))
}

/// The game that `line` wins.
fn won_by(state: &Pipes, line: &[Move]) -> Pipes {
    let mut end = state.clone();
    for step in line {
        end.apply(step)
            .unwrap_or_else(|reason| panic!("{step}: {reason}\n{state:?}"));
    }
    assert_eq!(end.tally.status, Status::Won, "{state:?}");
    end
}

fn solved(state: &Pipes) -> Option<Pipes> {
    match verdict(state) {
        Verdict::Winnable(line) => Some(won_by(state, &line)),
        Verdict::Impossible => None,
        Verdict::Unknown => panic!("no verdict on {state:?}"),
    }
}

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

fn solution_count(state: &Pipes) -> usize {
    let mut count = 0;
    network::solutions(state, &[Hold::Bolted], &mut Budget::new(u64::MAX), |_| {
        count += 1;
        ControlFlow::<()>::Continue(())
    });
    count
}

fn generated(mode: &'static str, size: Size, difficulty: Difficulty, seed: u32) -> (Level, Pipes) {
    let level = Level::parse(
        &Pipes::generate(&Request {
            mode,
            size,
            difficulty,
            seed,
        })
        .to_string(),
    )
    .unwrap();
    let state = level.start(seed).unwrap();
    (level, state)
}

/// The level's own solution wins with three stars, at par.
fn assert_flawless(level: &Level, state: &Pipes) {
    let line: Vec<Move> = level
        .solution
        .iter()
        .map(|word| word.text.parse().unwrap())
        .collect();
    let end = won_by(state, &line);
    let count = if state.variant == Variant::Route {
        end.laid_count() as u32
    } else {
        end.turned
    };
    assert_eq!(state.par, Some(count), "{:?}", level.name);
    assert!(
        end.tally.score >= level.stars.unwrap()[1],
        "{:?}",
        level.name
    );
}

#[test]
fn boards_of_every_size_are_won_by_the_solver() {
    for (seed, (width, height)) in
        (0..).zip((2..=26).flat_map(|side| [(side, side), (2, side), (side, 3), (side, 28 - side)]))
    {
        let (size, difficulty) = (Size::new(width, height), Difficulty::ALL[seed as usize % 3]);
        let (level, network) = generated("network", size, difficulty, seed);
        assert_flawless(&level, &network);
        assert_eq!(
            (solved(&network).is_some(), solution_count(&network)),
            (true, 1),
            "{size}"
        );
        let (level, route) = generated("route", size, difficulty, seed);
        assert_flawless(&level, &route);
        assert_eq!(
            solved(&route).map(|end| end.laid_count() as u32),
            route.par,
            "{size}"
        );
        assert!(
            route.targets().all(|end| distance(route.source, end) > 1),
            "{size}"
        );
    }
}

#[test]
fn on_normal_and_hard_the_tray_rules_out_the_shortest_way() {
    for seed in 0..60 {
        let side = [6, 8, 10, 10, 13][seed as usize % 5];
        let (_, state) = generated(
            "route",
            Size::new(side, side),
            Difficulty::ALL[1 + seed as usize % 2],
            seed,
        );
        let mut rich = Pipes {
            tray: Tray([99, 99, 0, 0]),
            ..state.clone()
        };
        state
            .find(|cell| cell.pipe().is_some())
            .for_each(|pos| rich.cells[pos] = Cell::Rock);
        assert!(
            Some(solved(&rich).unwrap().laid_count() as u32) < state.par,
            "seed {seed}"
        );
    }
}

#[test]
fn a_search_that_runs_out_of_budget_does_not_say_impossible() {
    for mode in ["route", "network"] {
        let (_, state) = generated(mode, Size::new(10, 10), Difficulty::Hard, 1);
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
    let network = |limit| {
        game(
            &format!("rules = 'network'\nmove_limit = {limit}"),
            "dr dl / u d",
        )
    };
    assert_eq!(
        (solved(&network(1)).is_some(), solved(&network(2)).is_some()),
        (false, true)
    );
    let route = |limit| {
        game(
            &format!("move_limit = {limit}\ntray.straight = 2"),
            "s . . e / . . . .",
        )
    };
    assert!(solved(&route(1)).is_some() && solved(&route(2)).is_some());
    assert_eq!(won_by_hints(route(1)).tally.moves, 1);
}

#[test]
fn the_hint_builds_on_the_players_pipes_or_names_the_one_in_the_way() {
    let (roomy, tight) = ("tray = { straight = 4, curve = 4 }", "tray.straight = 2");
    let table = [
        (roomy, "", "lay straight b1 lr"),
        (roomy, "lay straight b1", "rotate b1"),
        (roomy, "draw a1 b1 c1 d1", "flow"),
        // Longer than par, but it is the player's own way and nearly done.
        (roomy, "draw a1 a2 b2 c2", "lay curve d2 ul"),
        (tight, "lay straight b1 lr, lay straight a2", "remove a2"),
    ];
    for (tray, moves, expected) in table {
        assert_eq!(
            hint(&after(game(tray, "s . . e / . . . ."), moves)).to_string(),
            expected,
            "{moves}"
        );
    }
    assert_eq!(
        hint(&after(game(roomy, "s . . e / # # # #"), "lay curve c1")).to_string(),
        "remove c1"
    );
    assert_eq!(
        hint(&after(game("rules = 'network'", "dr dl / r r"), "pin a2")).to_string(),
        "pin a2"
    );
    assert_eq!(
        game("", "s . / . e").hint(Effort::Normal, &Cancel::default()),
        None
    );
}

/// The game after some random moves.
fn littered(mut state: Pipes, seed: u32) -> Pipes {
    let mut random = Random::new(seed);
    for _ in 0..random.below(30) {
        let (moves, mut next) = (state.legal_moves(), state.clone());
        next.apply(&moves[random.below(moves.len())]).unwrap();
        if next.tally.is_playing() {
            state = next;
        }
    }
    state
}

#[test]
fn hints_and_solutions_win_from_any_mess() {
    for seed in 0..90 {
        let mode = ["route", "network"][seed as usize % 2];
        let (_, state) = generated(
            mode,
            Size::new(7, 6),
            Difficulty::ALL[seed as usize % 3],
            seed,
        );
        let state = littered(state, seed);
        assert!(solved(&state).is_some());
        won_by_hints(state);
    }
}

#[test]
fn the_campaign_is_at_par_and_each_kind_takes_the_solver_ever_more_effort() {
    let mut efforts = [0; 2];
    for (seed, built_in) in (0..).zip(campaign::levels("pipes")) {
        let level = Level::parse(built_in.text()).unwrap();
        let state: Pipes = level.start(0).unwrap();
        assert_flawless(&level, &state);
        assert!(
            won_by_hints(state.clone()).tally.score >= level.stars.unwrap()[1],
            "{}",
            built_in.id
        );
        won_by_hints(littered(state.clone(), seed));
        assert!(
            state.variant == Variant::Route || solution_count(&state) == 1,
            "{}",
            built_in.id
        );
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
    let mut rows = vec![vec!["."; 26]; 26];
    (rows[0][0], rows[3][24], rows[25][25], rows[24][2]) = ("s", "e", "e", "e");
    let board: Vec<String> = rows.iter().map(|row| row.join(" ")).collect();
    let state = game(
        "tray = { straight = 60, curve = 40, tee = 2 }",
        &board.join("/"),
    );
    assert_eq!(solved(&state).map(|end| end.laid_count()), Some(68));
    assert!(matches!(
        hint(&after(state, "draw a1 a2 a3 b3")),
        Move::Lay(..) | Move::Rotate(..)
    ));
}
