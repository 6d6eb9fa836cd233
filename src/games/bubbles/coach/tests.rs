use super::facts::Answer;
use super::*;
use crate::engine::{Effort, Random, Solver, Status};
use crate::games::bubbles::rules::Events;
use crate::games::bubbles::rules::tests::game;
use crate::games::coaching::{Coverage, hinted, positions};

/// What each move comes to, with either bubble.
fn every_shot(state: &Bubbles) -> impl Iterator<Item = (Bubbles, Events)> {
    let mut switched = state.clone();
    switched.apply(&Move::Switch).unwrap();
    [state.clone(), switched].into_iter().flat_map(|state| {
        let shots = state
            .legal_moves()
            .into_iter()
            .filter(|step| *step != Move::Switch);
        shots.map(move |step| {
            let mut next = state.clone();
            let events = next.apply(&step).unwrap();
            (next, events)
        })
    })
}

#[test]
fn what_a_reason_says_happens() {
    let mut coverage = Coverage::default();
    let mut random = Random::new(4);
    for state in positions::<Bubbles>("bubbles", 2) {
        let ranked = state.ranked(Effort::Fast, &Cancel::default());
        let turns: Vec<Turn> = ranked.iter().filter_map(|it| Turn::of(it.line())).collect();
        let hits_hard = |turn: &&Turn| state.loaded_for(**turn).forecast(turn.shot).damage() > 1;
        let any = [&turns[0], &turns[random.below(turns.len())]];
        for &turn in turns.iter().filter(hits_hard).chain(any) {
            let state = state.loaded_for(turn);
            let facts = Facts::of(&state, turn.shot);
            let mut next = state.clone();
            let events = next.apply(&Move::Fire(turn.shot)).unwrap();
            let case = format!("{turn:?} in {state:?}");
            let shot = &next.last_shot;
            assert_eq!(
                [facts.popped, facts.dropped],
                [&shot.popped, &shot.dropped].map(|it| it.len() as u32),
                "{case}"
            );
            let changed = shot.landed.iter().chain(&shot.popped).chain(&shot.dropped);
            assert!(
                changed.into_iter().all(|pos| facts.cells.contains(pos)),
                "{case}"
            );
            assert_eq!(facts.wins, next.tally.status == Status::Won, "{case}");
            assert!(
                !facts.overruns || next.tally.status == Status::Lost,
                "{case}"
            );
            if let (Some(before), Some(after), None) = (state.boss, next.boss, &events.deed) {
                assert_eq!(before.health - after.health, facts.damage, "{case}");
            }
            if facts.popped == 0 {
                let can_pop = every_shot(&state).any(|(next, _)| !next.last_shot.popped.is_empty());
                assert_eq!(facts.passes_up_pops, can_pop, "{case}");
            }
            if let Some(hue) = facts.pair {
                assert!(
                    facts
                        .cells
                        .iter()
                        .any(|&pos| state.field.get(pos).hue() == Some(hue)),
                    "{case}"
                );
            }
            coverage.count(facts.rule());
            let Some((act, answer)) = facts.answer else {
                continue;
            };
            let acted = events.deed.as_ref().is_some_and(|deed| deed.act == act);
            let is_stopped = |(next, events): (Bubbles, Events)| {
                events.foiled.is_some() || events.interrupted || next.tally.status == Status::Won
            };
            let (kind, holds) = match answer {
                Answer::Foiled => ("foiled", events.foiled.is_some() && !acted),
                Answer::Interrupted => ("interrupted", events.interrupted && !acted),
                Answer::Waits(shots) => (
                    "waits",
                    next.fight.unwrap().intent.shots_left == shots && !acted,
                ),
                Answer::Ignored => ("ignored", acted && every_shot(&state).any(is_stopped)),
                Answer::Unstoppable => {
                    ("unstoppable", acted && !every_shot(&state).any(is_stopped))
                }
            };
            assert!(holds, "{kind}: {case}");
            coverage.count(kind);
        }
    }
    coverage.assert_has("win answer damage drop pop pair park");
    coverage.assert_has("foiled interrupted waits ignored unstoppable");
}

#[test]
fn reasons_in_words() {
    let table = [
        (
            "queue = 'r r'",
            "r r . g g\nb . . .",
            "It pops 3 and drops 1.",
        ),
        ("queue = 'r r'", "r r . . .", "It pops 3 and wins."),
        (
            "queue = 'g r'",
            "r r . . .",
            "Then this shot pops 3 and wins.",
        ),
        (
            "queue = 'r r r r'",
            "r . . . .",
            "No shot pops; this one makes a red pair.",
        ),
        (
            "queue = 'r r'\nboss = 3",
            "r^ r^ . g^ g",
            "It pops 3 and deals 2 damage.",
        ),
    ];
    for (keys, board, text) in table {
        assert_eq!(hinted(&game(keys, board)).text, text);
    }
}

#[test]
fn a_slip_is_told_by_what_it_passes_up() {
    let table = [
        ("queue = 'r r'", "r r . . . . .", "wins"),
        ("queue = 'r r'", "r r . . . . g\nb . . . . .", "clears 4"),
        (
            "queue = 'r r'\nboss = 3",
            "r^ r^ . . . . g^",
            "deals 2 damage",
        ),
    ];
    let cancel = &Cancel::default();
    for (keys, board, missed) in table {
        let state = game(keys, board);
        let ranked = state.ranked(Effort::Normal, cancel);
        let is_idle = |it: &&Valued<Move>| state.facts(it).unwrap().rule() == "park";
        let played = ranked.iter().find(is_idle).unwrap();
        assert_eq!(
            state.flaw(played, &ranked[0], cancel).unwrap().text,
            format!("It passes up a shot that {missed}.")
        );
    }
}

#[test]
fn a_game_is_called_lost_only_where_no_shot_wins() {
    let doom = |keys, board| game(keys, board).doom(&Cancel::default());
    assert_eq!(doom("queue = 'g r'\nmove_limit = 1", "r r . . ."), None);
    assert_eq!(doom("queue = 'g r'\nmove_limit = 2", "r r . g g"), None);
    assert_eq!(
        doom("queue = 'g r'\nmove_limit = 1", "r r . g g").unwrap(),
        "no shot wins with the last bubble"
    );
    let mut wasted = game("queue = 'r g'\nboss = 2", "r r . . b^\ng^ . . .");
    assert_eq!(wasted.doom(&Cancel::default()), None);
    let drops_a_light = every_shot(&wasted).find(|(next, _)| !next.last_shot.dropped.is_empty());
    (wasted, _) = drops_a_light.unwrap();
    assert_eq!(
        wasted.doom(&Cancel::default()).unwrap(),
        "1 light left, 2 needed"
    );
}
