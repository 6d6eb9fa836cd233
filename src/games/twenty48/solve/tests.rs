use std::cell::Cell;

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;

use super::model::Model;
use super::*;
use crate::engine::Pos;
use crate::engine::testing::seeded;
use crate::engine::{Grid, Rules, Size, Status, Tally};
use crate::games::twenty48::rules::Rank;
use crate::games::twenty48::rules::{STONE, WALL, is_obstacle};
use crate::games::twenty48::testing::game;
use crate::games::{self, Autoplay};
use crate::play::Fields;
use proptest::sample::Index;

const CLASSIC_SIZE: Size = Size::new(4, 4);

/// Boards of five neighboring ranks below `ceiling`, so that merges are common.
fn positions(size: Size, variant: Variant, ceiling: Rank) -> impl Strategy<Value = Twenty48> {
    // A cell has a tile if its roll is below the percentage that is filled.
    let cells = vec((0..100u8, 0..5u8), size.area());
    (cells, 30..=100u8, 1..=ceiling - 5, any::<u32>()).prop_map(
        move |(cells, filled, lowest, seed)| {
            let tiles = Grid::from_fn(size, |pos| {
                let (roll, above_lowest) = cells[size.index(pos)];
                if roll < filled {
                    lowest + above_lowest
                } else {
                    0
                }
            });
            let mut state = Twenty48 {
                tiles,
                variant,
                goal: None,
                tally: Tally::default(),
                random: Random::new(seed),
                wanted: Vec::new(),
                stone_every: None,
                is_duel: false,
            };
            state.judge();
            state
        },
    )
}

fn variants() -> impl Strategy<Value = Variant> {
    prop_oneof![3 => Just(Variant::Classic), 2 => Just(Variant::NumberSum)]
}

fn any_positions() -> impl Strategy<Value = Twenty48> {
    let sizes = prop_oneof![
        1 => Just(CLASSIC_SIZE),
        2 => (3..=8u8, 3..=8u8).prop_map(|(width, height)| Size::new(width, height)),
    ];
    let plain = (sizes, variants()).prop_flat_map(|(size, variant)| positions(size, variant, 24));
    let obstacles = vec((any::<Index>(), WALL..=STONE + 3), 0..6);
    (plain, any::<bool>(), obstacles).prop_map(|(mut state, is_plain, obstacles)| {
        let cells: Vec<Pos> = state.tiles.size().cells().collect();
        for (place, rank) in obstacles {
            if !is_plain && rank != STONE {
                state.tiles[*place.get(&cells)] = rank;
            }
        }
        state.judge();
        state
    })
}

fn assert_slides_as_the_rules_do<M: Model>(state: &Twenty48, model: &M, board: M::Board) {
    assert!(model.reaches(board, state.top_rank()));
    assert!(!model.reaches(board, state.top_rank() + 1));
    for (dir, (slid, _)) in Dir::ALL.into_iter().zip(model.slides(board)) {
        let mut next = state.clone();
        if let Ok(events) = next.slide(dir) {
            for pos in events.spawned {
                next.tiles[pos] = 0;
            }
        }
        let ranks: Vec<Rank> = model.ranks(slid).collect();
        let mut expected = next.tiles.values().to_vec();
        expected.retain(|&rank| !is_obstacle(rank));
        assert_eq!(ranks, expected, "{dir}");
    }
}

fn wins(mut state: Twenty48, line: &[Move]) -> bool {
    line.iter().all(|step| state.apply(step).is_ok()) && state.tally.status == Status::Won
}

fn follow_hints(state: Twenty48, moves: u32) -> Twenty48 {
    Autoplay {
        strategy: games::Strategy::Hint,
        effort: Effort::Fast,
        max_moves: Some(moves),
    }
    .play(state, 0, drop)
}

#[test]
fn the_packed_board_agrees_with_the_rules_and_the_general_board() {
    let fitted = Cell::new(0);
    proptest!(seeded(5000), |(state in positions(CLASSIC_SIZE, Variant::Classic, 16))| {
        let Some(bits) = bits::pack(&state.tiles) else {
            return Ok(());
        };
        let packed = Packed::new(LineValues::get());
        let (general, bytes) = General::of(&state.tiles, &state);
        for ((_, fast), (_, slow)) in packed.slides(bits).into_iter().zip(general.slides(bytes)) {
            prop_assert!((fast - slow).abs() < 0.01);
        }
        assert_slides_as_the_rules_do(&state, &packed, bits);
        fitted.set(fitted.get() + 1);
    });
    assert!((4000..5000).contains(&fitted.get()), "{fitted:?}");
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_general_board_agrees_with_the_rules(state in any_positions()) {
        let (model, board) = General::of(&state.tiles, &state);
        assert_slides_as_the_rules_do(&state, &model, board);
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn hints_are_legal_and_blind_to_the_seed(
        mut state in any_positions(),
        move_limit in option::weighted(0.25, 1..=7u32),
        other_seed: u32,
    ) {
        if move_limit.is_some() {
            state.goal = Some(state.top_rank() + 1);
            state.tally.move_limit = move_limit;
        }
        let hint = state.hint(Effort::Fast, &Cancel::default());
        match hint {
            Some(dir) => prop_assert!(state.legal_moves().contains(&dir)),
            None => prop_assert!(state.legal_moves().is_empty()),
        }
        let imagined = state.imagined(Random::new(other_seed));
        prop_assert_eq!(imagined.hint(Effort::Fast, &Cancel::default()), hint);
    }
}

#[test]
fn a_cancelled_hint_is_still_legal() {
    let state = game("", "2 4 8\n. . .\n. . .");
    let cancel = Cancel::default();
    cancel.cancel();
    assert_eq!(
        state.hint(Effort::Best, &cancel),
        Some(Move::Slide(Dir::Down))
    );
}

#[test]
fn the_hint_keeps_large_tiles_at_the_edge_that_the_player_chose() {
    let table = [
        (". . . .\n. . . .\n2 4 . .\n512 256 128 64", Dir::Up),
        (". . . 512\n. . 2 256\n. . 4 128\n. . . 64", Dir::Left),
        ("64 . . .\n128 2 . .\n256 4 . .\n512 . . .", Dir::Right),
    ];
    for (board, away) in table {
        let hint = game("", board).hint(Effort::Normal, &Cancel::default());
        assert_ne!(hint, Some(Move::Slide(away)), "{board}");
    }
}

#[test]
fn the_hint_makes_32768_with_or_without_that_goal() {
    let chain = "16384 8192 4096 2048\n128 256 512 1024\n. . . .\n2 . . .";
    for keys in ["", "goal.tile = 32768"] {
        let play = |seed| follow_hints(game(keys, chain).imagined(Random::new(seed)), 100);
        let made = (0..20).filter(|&seed| play(seed).top_rank() == 15).count();
        assert!(made >= 5, "{keys}: {made} of 20");
    }
}

#[test]
fn the_hint_takes_a_win_that_is_not_timed_over_a_tidy_board() {
    let state = game(
        "goal.tile = 256",
        "128 64 32 16\n. . . .\n. . . .\n128 2 4 8",
    );
    assert_eq!(follow_hints(state, 1).tally.status, Status::Won);
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn the_hint_gives_up_a_tidy_board_to_win_in_time(seed: u32) {
        let race = "256 128 64 8\n. . . 8\n. . . .\n128 . . .";
        let state = game("goal.tile = 512\nmove_limit = 3", race).imagined(Random::new(seed));
        prop_assert_eq!(follow_hints(state, 3).tally.status, Status::Won);
    }
}

#[test]
fn following_the_hint_plays_well_on_every_kind_of_board() {
    let empty = |side| vec![vec!["."; side].join(" "); side].join("\n");
    let beyond_four_bits = "32768 32768 65536 131072\n. . . .\n. . . .\n. . . .".to_owned();
    let table = [
        ("", empty(4), 1100, 2048),
        ("", empty(3), 150, 256),
        ("", empty(6), 600, 1024),
        ("rules = 'numbersum'", empty(4), 300, 1024),
        ("", beyond_four_bits, 10, 262_144),
        (
            "",
            "256 256 512 1024\n. . . .\n. . . .\n. . . .".into(),
            3,
            2048,
        ),
    ];
    for (keys, board, moves, tile) in table {
        assert_eq!(
            follow_hints(game(keys, &board), moves).highlights()["top_tile"],
            tile,
            "{keys} {board}"
        );
    }
}

#[test]
fn solve_tells_winnable_impossible_and_unknown_apart() {
    let chain = "2 2 4 8\n. . . .\n. . . .";
    let solve = |keys, nodes| game(keys, chain).solve(&mut Budget::new(nodes));
    let in_three = solve("goal.tile = 16\nmove_limit = 3", 10_000);
    assert!(matches!(in_three, Verdict::Winnable(line) if line.len() == 3));
    assert_eq!(
        solve("goal.tile = 16\nmove_limit = 2", 10_000),
        Verdict::Impossible
    );
    assert_eq!(
        solve("goal.tile = 2048\nmove_limit = 500", 10_000),
        Verdict::Impossible
    );
    assert_eq!(solve("goal.tile = 2048", 10_000), Verdict::Unknown);
    let jammed = game("goal.tile = 4096", "1024 512 256\n32 64 128\n2048 8 .");
    assert_eq!(
        jammed.solve(&mut Budget::new(1_000_000)),
        Verdict::Impossible
    );
}

fn can_win(state: &Twenty48) -> bool {
    let after = |dir| {
        let mut next = state.clone();
        next.slide(dir).is_ok() && can_win(&next)
    };
    state.tally.status == Status::Won || Dir::ALL.into_iter().any(after)
}

/// Small boards with a goal one or two doublings away, and a few moves to make it in.
fn short_races() -> impl Strategy<Value = Twenty48> {
    let boards = (3..=4u8, variants())
        .prop_flat_map(|(width, variant)| positions(Size::new(width, 3), variant, 7));
    (boards, 1..=2u8, 1..=5u32).prop_map(|(mut state, doublings, moves)| {
        state.goal = Some(state.top_rank() + doublings);
        state.tally.move_limit = Some(moves);
        state
    })
}

#[test]
fn solve_agrees_with_trying_every_line() {
    let winnable = Cell::new(0);
    proptest!(seeded(1000), |(state in short_races())| {
        match state.solve(&mut Budget::new(1_000_000)) {
            Verdict::Winnable(line) => {
                prop_assert!(wins(state, &line));
                winnable.set(winnable.get() + 1);
            }
            verdict => {
                prop_assert_eq!(verdict, Verdict::Impossible);
                prop_assert!(!can_win(&state));
            }
        }
    });
    assert!((200..800).contains(&winnable.get()), "{winnable:?}");
}

#[test]
fn solve_reaches_2048_from_an_empty_board() {
    let state = game("goal.tile = 2048", &". . . .\n".repeat(4));
    let verdict = state.solve(&mut Budget::new(Twenty48::SOLVE_NODES));
    assert!(matches!(verdict, Verdict::Winnable(line) if wins(state, &line)));
}
