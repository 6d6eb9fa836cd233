use std::cell::RefCell;
use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::engine::testing::seeded;
use crate::engine::{Dir, Effort, Grade, Pos, Size, cell_names};
use crate::games::coaching::{Coverage, hinted, positions};
use crate::games::pipes::rules::{Cell, Hold, Openings, Tray};
use crate::games::pipes::solve::tests::brute_force::{layout_count, networks};
use crate::games::pipes::solve::{Deduction, Rule, Shortfall, explain, shortfall};
use crate::games::pipes::testing::{NETWORK, after, game, generated, requests, solved, won_by};

fn with_bolted(state: &Pipes, pos: Pos, pipe: Openings) -> Pipes {
    let mut state = state.clone();
    state.cells[pos] = Cell::Pipe(pipe, Hold::Bolted);
    state
}

/// The ways that a pipe faces in all solutions, by brute force.
fn ways(state: &Pipes, pos: Pos) -> Vec<Openings> {
    let rotations = state.cells[pos].openings().rotations();
    let fits = |&pipe: &Openings| match state.cells[pos] {
        Cell::Pipe(bolted, Hold::Bolted) => pipe == bolted,
        _ => layout_count(&with_bolted(state, pos, pipe)) > 0,
    };
    rotations.filter(fits).collect()
}

/// Whether the pipe at `pos` is closed off, or on a loop, among the cited pipes, for some turn of
/// those beside it. The others lie as in the solution.
fn is_blocked(layout: &mut Pipes, deduction: &Deduction, free: &[Pos]) -> bool {
    if let Some((&next, rest)) = free.split_first() {
        let lying = layout.cells[next];
        let found = lying.openings().rotations().any(|pipe| {
            layout.cells[next] = Cell::Pipe(pipe, Hold::Fixed);
            is_blocked(layout, deduction, rest)
        });
        layout.cells[next] = lying;
        return found;
    }
    let among = |cited: &BTreeSet<Pos>| {
        let mut part = layout.clone();
        for pos in layout.cells.size().cells() {
            if pos != deduction.pos && !cited.contains(&pos) {
                part.cells[pos] = Cell::Rock;
            }
        }
        part.source = deduction.pos;
        let group = part.water().order;
        let joints: usize = group
            .iter()
            .map(|&pos| usize::from(part.joints(pos).count()))
            .sum();
        let is_closed = group.iter().all(|&pos| part.loose(pos) == Openings::NONE);
        (
            is_closed && group.len() < layout.targets().count(),
            joints / 2 >= group.len(),
        )
    };
    among(&deduction.island).0 || among(&deduction.ring).1
}

fn check_deduction(state: &Pipes, solution: &Pipes, deduction: &Deduction) {
    let Deduction {
        pos,
        walls,
        joins,
        avoids,
        rule,
        ..
    } = *deduction;
    let right = solution.cells[pos].openings();
    assert_eq!(
        ways(state, pos),
        [right],
        "{deduction:?} does not force its pipe"
    );
    for dir in Dir::ALL {
        let next = state
            .neighbor(pos, dir)
            .filter(|_| !state.is_barred(pos, dir));
        assert_eq!(
            walls.has(dir),
            next.is_none_or(|next| state.cells[next].pipe().is_none())
        );
    }
    assert!(
        right.covers(joins) && right & avoids == Openings::NONE,
        "{deduction:?}"
    );
    let fits = |pipe: &Openings| pipe.covers(joins) && *pipe & (walls | avoids) == Openings::NONE;
    let others: Vec<Openings> = right.rotations().skip(1).filter(fits).collect();
    assert_eq!(others.is_empty(), rule <= Rule::Neighbor, "{deduction:?}");
    assert_eq!(
        others.is_empty() && joins | avoids == Openings::NONE,
        rule == Rule::Edge
    );
    let cited = &deduction.island | &deduction.ring;
    let beside = Dir::ALL
        .into_iter()
        .filter_map(|dir| state.neighbor(pos, dir));
    let free: Vec<Pos> = beside.filter(|next| cited.contains(next)).collect();
    for pipe in others {
        let mut layout = with_bolted(solution, pos, pipe);
        assert!(
            is_blocked(&mut layout, deduction, &free),
            "{pipe}: {deduction:?}"
        );
    }
}

#[test]
fn a_named_deduction_forces_its_pipe_by_brute_force() {
    let coverage = RefCell::new(Coverage::default());
    let made = requests("network", Just(Size::new(7, 6))).prop_map(|request| generated(&request).1);
    proptest!(seeded(900), |(state in prop_oneof![4 => networks(), 1 => made])| {
        let solution = if state.works() { None } else { solved(&state) };
        let Some(solution) = solution else { return Ok(()) };
        for pos in state.targets() {
            let Some(deduction) = explain(&state, pos) else { continue };
            if deduction.rule != Rule::Trial {
                check_deduction(&state, &solution, &deduction);
            }
            coverage.borrow_mut().count(deduction.rule);
        }
        let reason = hinted(&state);
        let says_forced = !reason.text.contains("leads to a solution");
        prop_assert_eq!(ways(&state, reason.cells[0]).len() == 1, says_forced);
        let is_by_edge = |pos| explain(&state, pos).is_some_and(|it| it.rule == Rule::Edge);
        let has_easier = state.targets().any(|pos| state.cells[pos].pipe() != solution.cells[pos].pipe() && is_by_edge(pos));
        prop_assert_eq!(reason.rule == "edge", has_easier);
    });
    coverage
        .into_inner()
        .assert_has("edge neighbor island loop trial");
}

#[test]
fn what_a_reason_says_of_the_tray_is_so() {
    let mut coverage = Coverage::default();
    let cancel = &Cancel::default();
    for state in positions::<Pipes>("pipes", 4) {
        if state.variant == Variant::Network {
            continue;
        }
        let plan = &state.ranked(Effort::Normal, cancel)[0];
        let reason = state.reason(plan, &[], cancel).unwrap();
        coverage.count(reason.rule);
        if reason.rule == "stray" {
            let mut kept = state.clone();
            for pos in state.find(|cell| cell.laid().is_some()) {
                kept.cells[pos] = Cell::Pipe(state.cells[pos].openings(), Hold::Fixed);
            }
            assert!(!reason.text.contains("cannot finish") || solved(&kept).is_none());
            continue;
        }
        let mut line: Vec<Move> = plan.line().cloned().collect();
        line.retain(|step| *step != Move::Flow);
        line.push(Move::Flow);
        let end = won_by(&state, &line);
        let used = state.tray.total() - end.tray.total();
        if reason.rule == "shortfall" {
            let Shortfall { form, needed } =
                shortfall(&state, used, &mut Budget::new(NODES)).unwrap();
            assert!(state.tray[form] < needed);
            let rich = Pipes {
                tray: Tray([99; 4]),
                ..state.clone()
            };
            assert!(
                solved(&rich).unwrap().laid_count() < end.laid_count(),
                "{state:?}"
            );
        } else if reason.rule == "tray" {
            for form in state
                .tray
                .forms()
                .filter(|&form| end.tray[form] < state.tray[form])
            {
                let words = format!("{} {}", state.tray[form] - end.tray[form], form.name());
                assert!(reason.text.contains(&words), "{words}: {}", reason.text);
            }
        }
    }
    coverage.assert_has("tray shortfall stray joined");
}

#[test]
fn reasons_in_words() {
    let table = [
        (
            NETWORK,
            "r dl / # r",
            "edge",
            "A tap that is shut in on three sides must open on the fourth.",
            "b2",
        ),
        (
            NETWORK,
            "r ud dl / # # u",
            "edge",
            "A straight on the edge must lie along it.",
            "b1",
        ),
        (
            NETWORK,
            "ul dl / u u",
            "edge",
            "A curve in a corner must run along both walls.",
            "a1",
        ),
        (
            NETWORK,
            "dr dl / r u",
            "neighbor",
            "The pipe above must point at it, so one way is left.",
            "a2 a1",
        ),
        (
            "tray.straight = 2",
            "s . . e / . . . .",
            "tray",
            "The tray has the 2 straights needed, and a straight goes here.",
            "b1",
        ),
        (
            "tray = { straight = 1, curve = 9 }",
            "s . . e / . . . .",
            "shortfall",
            "A shorter route takes 2 straights and the tray has 1, so a curve goes here.",
            "a2",
        ),
    ];
    for (keys, board, rule, text, cells) in table {
        let reason = hinted(&game(keys, board));
        assert_eq!((reason.rule, reason.text.as_str()), (rule, text), "{board}");
        assert_eq!(cell_names(reason.cells).join(" "), cells, "{board}");
    }
}

#[test]
fn a_route_that_is_finished_in_one_stroke_still_needs_its_pipes() {
    let state = game(
        "move_limit = 3\ntray.straight = 5",
        "s ud . . . . e / # # # # # # #",
    );
    let cancel = &Cancel::default();
    let ranked = state.ranked(Effort::Normal, cancel);
    let turn = "rotate b1".parse().unwrap();
    let played = state.value(&turn, &[], &ranked, cancel).unwrap();
    assert_eq!(
        state.reason(&played, &[], cancel).unwrap().text,
        "The tray has the 4 straights needed, and the route runs through this straight."
    );
}

#[test]
fn a_move_is_judged_with_the_turns_that_follow_it() {
    use Grade::*;
    let network = (NETWORK, "ul dl / r u");
    let route = ("tray = { straight = 4, curve = 4 }", "s . . e / . . . .");
    let tight = ("tray.straight = 2", "s . . e / . . . .");
    let table = [
        (network, "", "rotate a2 back", Some(Best)),
        (network, "", "rotate a1, rotate a1", Some(Best)),
        (network, "", "rotate a2, rotate a2, rotate a2", Some(Best)),
        (network, "rotate a2", "rotate a2, rotate a2", None),
        (network, "", "rotate a2 back, rotate a2 back", Some(Best)),
        (network, "rotate a2 back", "rotate a2 back", Some(Blunder)),
        (network, "", "rotate a2, rotate a1", Some(Mistake)),
        // The hint's own turn, though the pipe takes two.
        (network, "", "rotate a1, rotate a2", Some(Best)),
        (network, "", "rotate b1", Some(Blunder)),
        (network, "", "rotate b1, rotate b1 back", Some(Inaccuracy)),
        (network, "", "pin b1", None),
        (network, "", "pin a1", Some(Mistake)),
        (route, "", "lay straight c1", Some(Best)),
        (route, "", "draw a1 b1 c1 d1", Some(Best)),
        (route, "", "lay straight a2", Some(Mistake)),
        (route, "", "flow", None),
        (route, "lay straight c1", "rotate c1", Some(Best)),
        (route, "lay straight c1 lr", "rotate c1", Some(Blunder)),
        (route, "lay straight c1 lr", "remove c1", Some(Inaccuracy)),
        (route, "lay straight a2", "remove a2", Some(Best)),
        (tight, "", "lay straight a2", Some(Blunder)),
        (tight, "lay straight a2", "shift a2 b2", Some(Mistake)),
        (tight, "lay straight a2", "shift a2 b1", Some(Best)),
    ];
    for ((keys, board), before, moves, grade) in table {
        let state = after(game(keys, board), before);
        let line: Vec<Move> = moves
            .split(", ")
            .map(|text| text.parse().unwrap())
            .collect();
        let cancel = &Cancel::default();
        let ranked = state.ranked(Effort::Normal, cancel);
        let valued = state.value(&line[0], &line[1..], &ranked, cancel);
        assert_eq!(
            valued.map(|it| Grade::of(it.loss)),
            grade,
            "{before}; {moves}"
        );
    }
}

#[test]
fn a_network_is_lost_once_its_turns_do_not_fit() {
    let start = game(&format!("{NETWORK}\nmove_limit = 3"), "ul dl / r u");
    assert_eq!(start.doom(&Cancel::default()), None);
    let doom = after(start, "rotate b1").doom(&Cancel::default());
    assert_eq!(doom.unwrap(), "no solution fits in 2 moves");
}
