use super::facts::Merit;
use super::*;
use crate::engine::{Budget, Pos, Random, Rules, Solver, Status, Verdict};
use crate::games::coaching::{Coverage, hinted, positions};
use crate::games::twenty48::rules::Rank;
use crate::games::twenty48::testing::game;

/// The game after a real move, on one of many random streams, and its tiles less the new ones.
fn played(state: &Twenty48, dir: Dir, luck: u32) -> (Twenty48, Twenty48) {
    let mut next = state.imagined(Random::new(luck));
    let events = next.apply(&Move::Slide(dir)).unwrap();
    let mut known = next.clone();
    for &pos in events.spawned.iter().chain(&events.stones) {
        known.tiles[pos] = 0;
    }
    (next, known)
}

/// From the campaign, and from random games that start crowded or short of moves.
fn samples(stride: usize) -> Vec<Twenty48> {
    let starts = [
        ("", "64 32 4\n2 8 .\n. . ."),
        ("", "64 32 16\n8 2 2\n. . ."),
        ("", "64 32 16\n4 8 2\n. . ."),
        ("goal.tile = 32\nmove_limit = 2", "8 8 16\n. . .\n. . ."),
    ];
    let mut samples = positions("2048", stride);
    let mut random = Random::new(8);
    for (luck, (keys, board)) in (0..80).zip(starts.iter().cycle()) {
        let mut state = game(keys, board).imagined(Random::new(luck));
        while let Some(step) = random.pick(&state.legal_moves()) {
            samples.push(state.clone());
            state.apply(&step).unwrap();
        }
    }
    samples
}

fn count(state: &Twenty48, rank: Rank) -> usize {
    state
        .tiles
        .values()
        .iter()
        .filter(|&&it| it == rank)
        .count()
}

fn has_side_by_side(state: &Twenty48, one: Rank, other: Rank) -> bool {
    let tiles = || state.tiles.iter();
    let is_by = |pos: Pos| tiles().any(|(next, &rank)| rank == other && pos.dir_to(next).is_some());
    tiles().any(|(pos, &rank)| rank == one && is_by(pos))
}

fn is_in_corner(state: &Twenty48, least: Rank) -> bool {
    let size = state.tiles.size();
    let is_corner = |pos: Pos| {
        Dir::ALL
            .iter()
            .filter(|&&dir| size.step(pos, dir).is_none())
            .count()
            == 2
    };
    let mut tiles = state.tiles.iter();
    tiles.any(|(pos, &rank)| is_corner(pos) && rank >= least && !is_obstacle(rank))
}

fn largest_made(state: &Twenty48, dir: Dir) -> Rank {
    let mut next = state.clone();
    let merged = next.apply(&Move::Slide(dir)).unwrap().merged;
    merged.iter().map(|&pos| next.tiles[pos]).max().unwrap_or(0)
}

fn assert_about(percent: u32, state: &Twenty48, dir: Dir, is_such: impl Fn(&Twenty48) -> bool) {
    let such = (0..1000).filter(|&luck| is_such(&played(state, dir, luck).0));
    assert!(
        (such.count() as u32 / 10).abs_diff(percent) <= 5,
        "{percent}% of {dir} in {state:?}"
    );
}

#[test]
fn every_merit_is_true_of_the_real_move() {
    let mut coverage = Coverage::default();
    for state in samples(3) {
        for dir in state.open_ways() {
            let Fact { claim, cells } = facts::merit(&Slid::of(&state, dir));
            let (next, known) = played(&state, dir, 0);
            let holds = match claim {
                Merit::Win => next.tally.status == Status::Won,
                Merit::Forced => state.legal_moves() == [Move::Slide(dir)],
                Merit::Merge(rank, pairs) => {
                    largest_made(&state, dir) == rank && count(&known, rank) >= pairs
                }
                Merit::Pair(rank) => has_side_by_side(&known, rank, rank),
                Merit::Corner { rank, was_there } => {
                    let stays = cells.len() == 1 && known.tiles[cells[0]] == rank;
                    is_in_corner(&known, rank) && (!was_there || stays)
                }
                Merit::Chain { rank, was_there } => {
                    has_side_by_side(&known, rank, rank + 1)
                        && (was_there || !has_side_by_side(&state, rank, rank + 1))
                }
                Merit::Room { free, .. } => count(&known, 0) == free,
            };
            assert!(holds, "{claim:?} of {dir} in {state:?}");
            assert!(cells.iter().all(|&pos| state.tiles[pos] != 0));
            coverage.count(claim);
        }
    }
    coverage.assert_has("win forced merge pair corner chain room");
}

#[test]
fn every_risk_is_true_of_the_real_move() {
    let mut coverage = Coverage::default();
    for state in samples(4) {
        let ways = state.open_ways();
        let beside_each = |&dir| ways.iter().map(move |&better| (dir, better));
        for (dir, better) in ways.iter().flat_map(beside_each) {
            let Some(risk) = facts::risk(&Slid::of(&state, dir), &Slid::of(&state, better)) else {
                continue;
            };
            let (next, known) = played(&state, dir, 0);
            let holds = match risk.claim {
                Risk::MissesWin => {
                    let won = played(&state, better, 0).0.tally.status == Status::Won;
                    won && next.tally.status != Status::Won
                }
                Risk::TooSlow => (0..5).all(|luck| !can_be_won(&played(&state, dir, luck).0)),
                Risk::Stuck(percent) => {
                    assert_about(percent, &state, dir, Twenty48::is_stuck);
                    true
                }
                Risk::LeavesCorner(rank) => {
                    is_in_corner(&state, rank) && !is_in_corner(&known, rank)
                }
                Risk::ForcedOut(rank, percent) => {
                    assert_about(percent, &state, dir, |next| {
                        let leaves = |&dir: &Dir| !is_in_corner(&played(next, dir, 0).1, rank);
                        next.tally.is_playing() && next.open_ways().iter().all(leaves)
                    });
                    true
                }
                Risk::MissesMerge(rank) => largest_made(&state, dir) < rank,
                Risk::Apart(rank) => {
                    count(&known, rank) > 1 && !has_side_by_side(&known, rank, rank)
                }
                Risk::Unchained(rank) => {
                    let has_both = count(&known, rank) > 0 && count(&known, rank + 1) > 0;
                    has_both && !has_side_by_side(&known, rank, rank + 1)
                }
                Risk::Crowded(free) => count(&known, 0) == free,
            };
            assert!(
                holds,
                "{:?} of {dir} beside {better} in {state:?}",
                risk.claim
            );
            coverage.count(risk.claim);
        }
    }
    coverage.assert_has(
        "misseswin tooslow stuck leavescorner forcedout missesmerge apart unchained crowded",
    );
}

/// By trying every line on the game's own stream.
fn can_be_won(state: &Twenty48) -> bool {
    if !state.tally.is_playing() {
        return state.tally.status == Status::Won;
    }
    state.legal_moves().iter().any(|step| {
        let mut next = state.clone();
        next.apply(step).unwrap();
        match next.tally.moves_left() {
            Some(..=5) => can_be_won(&next),
            _ => matches!(next.solve(&mut Budget::new(20_000)), Verdict::Winnable(_)),
        }
    })
}

#[test]
fn no_luck_wins_a_game_that_is_called_lost() {
    let mut coverage = Coverage::default();
    for state in positions::<Twenty48>("2048", 1) {
        if let Some(doom) = doom::of(&state, &Cancel::default()) {
            assert!(
                (0..8).all(|luck| !can_be_won(&state.imagined(Random::new(luck)))),
                "{state:?}"
            );
            coverage.count(if doom == doom::Doom::NoLine {
                "search"
            } else {
                "count"
            });
        }
    }
    coverage.assert_has("search count");
}

#[test]
fn the_moves_needed_are_told_however_many_they_are() {
    let state = game(
        "goal.tile = 8192\nmove_limit = 1500",
        "2 . . .\n. . . .\n. . . .\n. . . .",
    );
    assert_eq!(
        state.doom(&Cancel::default()).unwrap(),
        "1,500 moves left, 2,059 needed"
    );
}

#[test]
fn reasons_in_words() {
    let table = [
        (
            "goal.tile = 16",
            "8 8 . .\n. . . .\n. . . .\n. . . .",
            "It wins the level.",
            "a1 b1",
        ),
        (
            "goal.tile = 32\nmove_limit = 2",
            "8 8 8 8\n. . . .\n. . . .\n. . . .",
            "It merges 2 pairs of 8s, while down leaves too few moves for the goal.",
            "a1 b1 c1 d1",
        ),
        (
            "",
            "2 4 2 4\n4 2 4 2\n2 4 2 4\n. . . .",
            "It is the only way that anything slides.",
            "",
        ),
    ];
    for (keys, board, text, cells) in table {
        let reason = hinted(&game(keys, board));
        assert_eq!(reason.text, text);
        assert_eq!(crate::engine::cell_names(reason.cells).join(" "), cells);
    }
}

#[test]
fn the_tempting_move_is_the_worse_one_that_scores_most() {
    let state = game("", "256 128 64 32\n. . . 2\n. . . 2\n8 4 . .");
    let ranked = [(Dir::Up, 0.0), (Dir::Left, 0.3), (Dir::Down, 1.0)];
    let ranked = ranked.map(|(dir, loss)| Valued::new(Move::Slide(dir), loss));
    let reason = state
        .reason(&ranked[0], &ranked, &Cancel::default())
        .unwrap();
    assert_eq!(
        reason.text,
        "It keeps the 256 in its corner, which down does not."
    );
}
