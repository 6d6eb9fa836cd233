use proptest::prelude::*;

use crate::engine::level::Level;
use crate::engine::testing::seeded;
use crate::engine::{Budget, Cancel, Effort, Random, Rules, Solver, Status, Verdict};
use crate::games::match3::rules::tests::{game, load, solved, swap};
use crate::games::match3::rules::{Match3, Move};
use crate::games::{Autoplay, Strategy, campaign};

const PLAIN: &str = "? ? ? ? ? ? / ? ? ? ? ? ? / ? ? ? ? ? ? / ? ? ? ? ? ? / ? ? ? ? ? ?";

fn hint(state: &Match3) -> Option<Move> {
    state.hint(Effort::Fast, &Cancel::default())
}

fn replayed(mut state: Match3, line: &[Move]) -> Match3 {
    for step in line {
        state.apply(step).unwrap();
    }
    state
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn the_hint_is_legal_and_blind_to_the_random_stream(seed: u32, other_streams: [u32; 15]) {
        let mut state = load("goal.collect = { r = 999 }", PLAIN, seed).unwrap();
        for stream in other_streams {
            let step = hint(&state);
            prop_assert_eq!(hint(&state.imagined(Random::new(stream))), step);
            state.apply(&step.unwrap()).unwrap();
        }
    }
}

#[test]
fn the_hint_follows_the_goal_and_not_the_points() {
    let board = "b b . b . . . / . . b . . . . / . . . . . . . / . . . . r . . / . . . . . r~ r";
    let best = |goal| hint(&game(&format!("move_limit = 1\n{goal}"), board)).unwrap();
    assert_eq!(best("goal.ice = true"), swap("e4 e5"));
    assert_eq!(best("goal.collect = { b = 4 }"), swap("c1 c2"));
}

#[test]
fn a_cancelled_hint_is_still_legal() {
    let state = game("", PLAIN);
    let cancel = Cancel::default();
    cancel.cancel();
    let step = state.hint(Effort::Best, &cancel).unwrap();
    assert!(state.legal_moves().contains(&step));
}

#[test]
fn the_hint_wins_more_of_the_campaign_than_greedy_and_random_play() {
    let wins = |strategy| {
        let player = Autoplay {
            strategy,
            effort: Effort::Fast,
            max_moves: None,
        };
        let play =
            |text| player.play::<Match3>(Level::parse(text).unwrap().start(77).unwrap(), 77, drop);
        campaign::levels("match3")
            .iter()
            .filter(|level| play(level.text()).tally().status == Status::Won)
            .count()
    };
    let [hint, greedy, random] = [Strategy::Hint, Strategy::Greedy, Strategy::Random].map(wins);
    assert!(
        hint > greedy + 5 && greedy > random,
        "{hint}, {greedy}, {random}"
    );
}

#[test]
fn solve_tells_winnable_impossible_and_unknown_apart() {
    let solve = |keys| game(keys, PLAIN).solve(&mut Budget::new(1_000_000));
    let keys = "move_limit = 8\ngoal.score = 2500";
    let Verdict::Winnable(line) = solve(keys) else {
        panic!("no line found")
    };
    assert_eq!(
        replayed(game(keys, PLAIN), &line).tally().status,
        Status::Won
    );
    assert_eq!(
        solve("move_limit = 3\ngoal.score = 1000000"),
        Verdict::Impossible
    );
    assert_eq!(
        solve("move_limit = 30\ngoal.score = 1000000"),
        Verdict::Unknown
    );
    assert_eq!(solve("goal.score = 1000000000"), Verdict::Unknown);
}

#[test]
fn solve_agrees_with_trying_every_line() {
    fn best_score(state: &Match3) -> u64 {
        let after = |step| best_score(&replayed(state.clone(), &[step]));
        state
            .legal_moves()
            .into_iter()
            .map(after)
            .max()
            .unwrap_or(state.tally().score)
    }
    for board in [PLAIN, "? ? ? ? / ? r+ b- ? / ? # ? ? / ? ? ? x"] {
        let best = best_score(&game("move_limit = 3", board));
        let solve = |score| {
            game(&format!("move_limit = 3\ngoal.score = {score}"), board)
                .solve(&mut Budget::new(1 << 30))
        };
        assert!(matches!(solve(best), Verdict::Winnable(_)));
        assert_eq!(solve(best + 10), Verdict::Impossible);
    }
}

#[test]
fn every_campaign_solution_earns_three_stars() {
    for built_in in campaign::levels("match3") {
        let level = Level::parse(built_in.text()).unwrap();
        let tally = *solved(&level).tally();
        let [_, three_stars] = level.stars.unwrap();
        assert_eq!(tally.status, Status::Won, "{}", built_in.id);
        assert!(tally.score >= three_stars, "{}", built_in.id);
    }
}
