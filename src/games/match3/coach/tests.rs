use super::facts::{Deed, Gain, Sequel};
use super::*;
use crate::engine::{Random, Rules, Solver, Status};
use crate::games::coaching::{Coverage, positions};
use crate::games::match3::rules::tests::{game, plain, swap};
use crate::games::match3::rules::{Events, Position};

/// How much of a gain a whole move has brought, cascades and all.
fn gained(gain: Gain, before: &Position, events: &Events, after: &Position) -> u64 {
    let (old, new) = (&before.board, &after.board);
    let hit = events.rounds[0].strike.hit;
    match gain {
        Gain::Task(TaskKind::Score) => after.tally.score - before.tally.score,
        Gain::Task(TaskKind::Collect(hue)) => {
            after.collected[hue as usize] - before.collected[hue as usize]
        }
        Gain::Task(TaskKind::Crates) => (old.crates - new.crates).len().into(),
        Gain::Task(TaskKind::Ice) => (old.ice - new.ice).len().into(),
        Gain::Task(TaskKind::Mold) => (old.mold - new.mold).len().into(),
        Gain::Task(TaskKind::Fuses) => after.supply.defused - before.supply.defused,
        Gain::Task(TaskKind::Cargo) => after.supply.delivered - before.supply.delivered,
        Gain::Cracked => (old.double_crates - new.double_crates).len().into(),
        Gain::Freed => (old.locks - new.locks).len().into(),
        Gain::Undermined => {
            let cargo = events.rounds[0].before.board.cargo();
            let is_under = |pos: &_| cargo.iter().any(|it| it < *pos && it.col == pos.col);
            hit.iter().filter(is_under).count() as u64
        }
    }
}

fn makes_special(state: &Match3, step: &Move) -> bool {
    let events = state.clone().apply(step).unwrap();
    !events.rounds[0].strike.made.is_empty()
}

#[test]
fn what_a_reason_says_happens_whatever_the_refills() {
    let mut coverage = Coverage::default();
    for state in positions::<Match3>("match3", 2) {
        for chosen in state.position.board.swaps() {
            let facts = Facts::of(&state.position, chosen).unwrap();
            for luck in 0..3 {
                let mut next = state.imagined(Random::new(luck));
                let events = next.apply(&Move::Swap(chosen)).unwrap();
                let first = &events.rounds[0];
                let case = || format!("{chosen:?} in {state:?}");
                let did = match facts.deed {
                    Deed::Make(tile) => first.strike.made.iter().any(|made| made.1 == tile),
                    Deed::Blast(tiles) => {
                        (first.strike.hit & first.before.board.movable()).len() == tiles
                    }
                    Deed::Run(tiles, Some(hue)) => {
                        (first.strike.runs & first.before.board.of_hue(hue)).len() == tiles
                    }
                    Deed::Run(tiles, None) => first.strike.runs.len() == tiles,
                };
                assert!(did && facts.cells == first.strike.hit, "{}", case());
                coverage.count(facts.deed);
                for &(gain, count) in &facts.gains {
                    assert!(
                        gained(gain, &state.position, &events, &next.position) >= count,
                        "{gain:?} {}",
                        case()
                    );
                    coverage.count(name(gain));
                }
                if facts.wins {
                    assert_eq!(next.tally().status, Status::Won, "{}", case());
                    coverage.count("win");
                }
                let is_undisturbed = events.rounds.len() == 1
                    && events.threats.is_none()
                    && next.tally().is_playing();
                let (kind, follows) = match facts.sequel {
                    Some(Sequel::Delivery) => (
                        "delivery",
                        next.position.supply.delivered > state.position.supply.delivered,
                    ),
                    Some(Sequel::Cascade) => ("cascade", events.rounds.len() > 1),
                    Some(Sequel::Opening) if is_undisturbed => (
                        "opening",
                        next.legal_moves()
                            .iter()
                            .any(|step| makes_special(&next, step)),
                    ),
                    _ => continue,
                };
                assert!(follows, "{kind} {}", case());
                coverage.count(kind);
            }
        }
    }
    coverage.assert_has("make blast run win delivery cascade opening");
    coverage.assert_has("score collect crates ice mold fuses cracked freed undermined");
}

fn name(gain: Gain) -> &'static str {
    match gain {
        Gain::Task(TaskKind::Score) => "score",
        Gain::Task(TaskKind::Collect(_)) => "collect",
        Gain::Task(TaskKind::Crates) => "crates",
        Gain::Task(TaskKind::Ice) => "ice",
        Gain::Task(TaskKind::Mold) => "mold",
        Gain::Task(TaskKind::Fuses) => "fuses",
        Gain::Task(TaskKind::Cargo) => "cargo",
        Gain::Cracked => "cracked",
        Gain::Freed => "freed",
        Gain::Undermined => "undermined",
    }
}

#[test]
fn reasons_in_words() {
    let three = "r r . . . / . . r . . / . . . . .";
    let table = [
        ("", three, "It lines up 3 red tiles."),
        ("goal.collect.r = 9", three, "It collects 3 red."),
        (
            "goal.collect.r = 3",
            three,
            "It lines up 3 red tiles and meets the goal.",
        ),
        (
            "goal.score = 900",
            "r r . r . / . . r . . / . . . . .",
            "It makes a stripe and scores 40 points.",
        ),
        (
            "",
            "r r- . . . / . . r . . / . . . . .",
            "It blasts 5 tiles.",
        ),
    ];
    for (keys, board, text) in table {
        let choice = Valued::new(swap("c1 c2"), 0.0);
        let reason = game(keys, board).reason(&choice, &[], &Cancel::default());
        assert_eq!(reason.unwrap().text, text);
    }
}

#[test]
fn a_slip_is_told_by_what_it_passes_up() {
    let board = "r r . r . / . . r . . / . . . . . / . . g . . / g g . . .";
    let table = [
        (
            "goal.collect.r = 3",
            "It passes up a swap that meets the goal.",
        ),
        ("", "It passes up a swap that makes a stripe."),
    ];
    for (keys, flaw) in table {
        let [played, better] = ["c4 c5", "c1 c2"].map(|cells| Valued::new(swap(cells), 0.0));
        let reason = game(keys, board).flaw(&played, &better, &Cancel::default());
        assert_eq!(reason.unwrap().text, flaw);
    }
}

#[test]
fn a_goal_of_fuses_is_lost_once_too_few_can_come() {
    let level = |moves| {
        game(
            &format!("goal.fuses = 4\nmove_limit = {moves}"),
            &plain(5, 5),
        )
    };
    let doom = |moves| level(moves).doom(&Cancel::default());
    assert_eq!(doom(5), None);
    assert_eq!(doom(4).unwrap(), "4 moves cannot bring enough fuses");
    let verdict = level(4).solve(&mut crate::engine::Budget::new(Match3::SOLVE_NODES));
    assert_eq!(verdict, crate::engine::Verdict::Impossible);
}
