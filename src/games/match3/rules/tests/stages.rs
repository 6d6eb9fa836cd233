use std::collections::BTreeSet;

use super::{load, plain};
use crate::engine::level::Loader;
use crate::engine::{Cancel, Effort, Rules, Solver, Status};
use crate::games::match3::rules::{Element, Match3, elements_of};
use crate::play::Fields;

#[test]
fn the_elements_come_one_by_one_and_then_together() {
    use Element::*;
    let first: Vec<_> = (1..=8).map(elements_of).collect();
    let expected: [&[Element]; 8] = [
        &[],
        &[Ice],
        &[Crates],
        &[Cargo],
        &[Locks],
        &[Fuses],
        &[Mold],
        &[Ice, Cargo],
    ];
    assert_eq!(first, expected);
    assert_eq!(elements_of(14).len(), 3);
}

#[test]
fn a_won_stage_sets_a_higher_goal_and_every_game_ends() {
    let mut goals = BTreeSet::new();
    for (seed, (width, height)) in
        (0..).zip([(3, 3), (4, 9), (7, 7), (7, 7), (7, 7), (12, 3), (9, 9)])
    {
        let mut state = load("stages = true", &plain(width, height), seed).unwrap();
        let wanted = |state: &Match3| state.position.goal.collect.iter().sum::<u64>();
        while let Some(step) = state.hint(Effort::Fast, &Cancel::default()) {
            let before = state.clone();
            state.apply(&step).unwrap();
            assert!(state.position.board.runs().is_empty());
            if state.stage != before.stage {
                assert_eq!(state.tally().moves_left(), Some(20));
                assert!(wanted(&state) >= wanted(&before));
                goals.extend(state.goal().unwrap().as_object().unwrap().keys().cloned());
            }
        }
        assert_eq!(state.tally().status, Status::Lost);
        assert!(!state.has_goal());
    }
    assert_eq!(
        Vec::from_iter(goals),
        ["cargo", "collect", "crates", "fuses", "ice", "mold"]
    );
}

#[test]
fn a_seed_means_the_same_stages_for_good() {
    let mut state = load("stages = true", &plain(7, 7), 3).unwrap();
    let mut rows = String::new();
    for stage in 2..=14 {
        state.position.begin_stage(stage);
        rows += &state.board().concat().concat();
    }
    assert_eq!(crate::engine::checksum(&rows), 1_564_876_734);
}
