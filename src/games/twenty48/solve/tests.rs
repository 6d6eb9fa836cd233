use super::expectimax::Model;
use super::*;
use crate::engine::level::Level;
use crate::engine::level::Loader;
use crate::engine::{Difficulty, Grid, Random, Rules, Size, Status, Tally};
use crate::games::{Autoplay, Strategy};
use crate::play::Fields;

fn game(keys: &str, board: &str) -> Twenty48 {
    Level::parse(&format!("game = '2048'\nboard = '''{board}'''\n{keys}"))
        .unwrap()
        .start(1)
        .unwrap()
}

/// A board of five neighboring ranks below `ceiling`, so that merges are common.
fn position(seed: u32, size: Size, variant: Variant, ceiling: usize) -> Twenty48 {
    let mut random = Random::for_purpose(seed.into(), 1);
    let (lowest, filled) = (1 + random.below(ceiling - 5), 30 + random.below(71) as u32);
    let rank = |_| {
        if random.percent(filled) {
            (lowest + random.below(5)) as Rank
        } else {
            0
        }
    };
    let tiles = Grid::from_fn(size, rank);
    let mut state = Twenty48 {
        tiles,
        variant,
        goal: None,
        tally: Tally::default(),
        random: Random::new(seed),
    };
    state.judge();
    state
}

fn any_position(seed: u32) -> Twenty48 {
    let size = if seed.is_multiple_of(3) {
        Size::new(4, 4)
    } else {
        Size::new(3 + seed as u8 % 6, 3 + seed as u8 / 6 % 6)
    };
    position(
        seed,
        size,
        if seed % 5 < 3 {
            Variant::Classic
        } else {
            Variant::NumberSum
        },
        24,
    )
}

fn assert_slides_as_the_rules_do<M: Model>(state: &Twenty48, (model, board): (M, M::Board)) {
    assert!(model.reaches(board, state.top_rank()) && !model.reaches(board, state.top_rank() + 1));
    for (dir, (slid, _)) in Dir::ALL.into_iter().zip(model.slides(board)) {
        let mut next = state.clone();
        next.apply(&dir)
            .into_iter()
            .flat_map(|events| events.spawned)
            .for_each(|pos| next.tiles[pos] = 0);
        assert_eq!(
            model.ranks(slid).collect::<Vec<_>>(),
            next.tiles.values(),
            "{dir} on {:?}",
            state.board()
        );
    }
}

fn wins(mut state: Twenty48, line: &[Dir]) -> bool {
    line.iter().all(|dir| state.apply(dir).is_ok()) && state.tally.status == Status::Won
}

fn follow_hints(state: Twenty48, moves: u32) -> Twenty48 {
    Autoplay {
        strategy: Strategy::Hint,
        effort: Effort::Fast,
        max_moves: Some(moves),
    }
    .play(state, 0)
}

#[test]
fn the_packed_board_agrees_with_the_rules_and_the_general_board() {
    let mut fitted = 0;
    for seed in 0..5000 {
        let state = position(seed, Size::new(4, 4), Variant::Classic, 16);
        let Some(bits) = bits::pack(&state.tiles) else {
            continue;
        };
        let packed = Packed::new(LineValues::get());
        let (general, bytes) = General::of(&state.tiles, state.variant);
        for (fast, slow) in packed.slides(bits).into_iter().zip(general.slides(bytes)) {
            assert!((fast.1 - slow.1).abs() < 0.01);
        }
        assert_slides_as_the_rules_do(&state, (packed, bits));
        fitted += 1;
    }
    assert!((4000..5000).contains(&fitted), "{fitted}");
}

#[test]
fn the_general_board_agrees_with_the_rules() {
    for state in (0..3000).map(any_position) {
        assert_slides_as_the_rules_do(&state, General::of(&state.tiles, state.variant));
    }
}

#[test]
fn hints_are_legal_and_blind_to_the_seed() {
    for seed in 0..600 {
        let mut state = any_position(seed);
        if seed % 4 == 0 {
            (state.goal, state.tally.move_limit) = (Some(state.top_rank() + 1), Some(1 + seed % 7));
        }
        let hint = state.hint(Effort::Fast, &Cancel::default());
        assert!(hint.map_or(state.legal_moves().is_empty(), |dir| {
            state.legal_moves().contains(&dir)
        }));
        assert_eq!(
            state
                .imagined(Random::new(!seed))
                .hint(Effort::Fast, &Cancel::default()),
            hint
        );
    }
}

#[test]
fn a_cancelled_hint_is_still_legal() {
    let (state, cancel) = (game("", "2 4 8\n. . .\n. . ."), Cancel::default());
    cancel.cancel();
    assert_eq!(state.hint(Effort::Best, &cancel), Some(Dir::Down));
}

#[test]
fn the_hint_keeps_large_tiles_at_the_edge_that_the_player_chose() {
    let table = [
        (". . . .\n. . . .\n2 4 . .\n512 256 128 64", Dir::Up),
        (". . . 512\n. . 2 256\n. . 4 128\n. . . 64", Dir::Left),
        ("64 . . .\n128 2 . .\n256 4 . .\n512 . . .", Dir::Right),
    ];
    for (board, away) in table {
        assert_ne!(
            game("", board).hint(Effort::Normal, &Cancel::default()),
            Some(away),
            "{board}"
        );
    }
}

#[test]
fn tiles_beyond_the_network_are_halved_down_to_the_first_missing_value() {
    let table = [
        ("8192 4096 4 2", "8192 4096 4 2"),
        ("16384 4096 4 2", "8192 4096 4 2"),
        ("32768 16384 4096 4096", "8192 4096 2048 2048"),
        ("131072 64 64 2", "8192 64 64 2"),
    ];
    let tiles = |row: &str| game("", &format!("{row}\n. . . .\n. . . .\n. . . .")).tiles;
    for (row, halved) in table {
        assert_eq!(network::familiar(&tiles(row)), tiles(halved), "{row}");
    }
}

#[test]
fn the_hint_makes_32768_with_or_without_that_goal() {
    let chain = "16384 8192 4096 2048\n128 256 512 1024\n. . . .\n2 . . .";
    for keys in ["", "goal.tile = 32768"] {
        let play = |seed| {
            follow_hints(
                Twenty48 {
                    random: Random::new(seed),
                    ..game(keys, chain)
                },
                100,
            )
        };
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

#[test]
fn the_hint_gives_up_a_tidy_board_to_win_in_time() {
    let race = "256 128 64 8\n. . . 8\n. . . .\n128 . . .";
    for seed in 0..20 {
        let state = Twenty48 {
            random: Random::new(seed),
            ..game("goal.tile = 512\nmove_limit = 3", race)
        };
        assert_eq!(
            follow_hints(state, 3).tally.status,
            Status::Won,
            "seed {seed}"
        );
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
    assert!(
        matches!(solve("goal.tile = 16\nmove_limit = 3", 10_000), Verdict::Winnable(line) if line.len() == 3)
    );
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

#[test]
fn solve_agrees_with_trying_every_line() {
    fn can_win(state: &Twenty48) -> bool {
        let after = |dir| {
            let mut next = state.clone();
            next.apply(&dir).is_ok() && can_win(&next)
        };
        state.tally.status == Status::Won || Dir::ALL.into_iter().any(after)
    }
    let mut winnable = 0;
    for seed in 0..1000 {
        let variant = if seed % 3 == 0 {
            Variant::NumberSum
        } else {
            Variant::Classic
        };
        let mut state = position(seed, Size::new(3 + seed as u8 % 2, 3), variant, 7);
        (state.goal, state.tally.move_limit) = (
            Some(state.top_rank() + 1 + seed as u8 / 7 % 2),
            Some(1 + seed % 5),
        );
        match state.solve(&mut Budget::new(1_000_000)) {
            Verdict::Winnable(line) => {
                assert!(wins(state, &line));
                winnable += 1;
            }
            verdict => assert_eq!(
                (verdict, can_win(&state)),
                (Verdict::Impossible, false),
                "seed {seed}"
            ),
        }
    }
    assert!((200..800).contains(&winnable), "{winnable}");
}

#[test]
fn solve_reaches_2048_from_an_empty_board() {
    let state = game("goal.tile = 2048", &". . . .\n".repeat(4));
    let verdict = state.solve(&mut Budget::new(Twenty48::SOLVE_NODES));
    assert!(matches!(verdict, Verdict::Winnable(line) if wins(state, &line)));
}

#[test]
fn generated_levels_win_three_stars_at_every_size() {
    for (seed, corner) in (0..).zip(Size::new(6, 6).cells()) {
        let size = Size::new(3 + corner.col, 3 + corner.row);
        let mode = ["levels", "classic", "numbersum", "classic"][seed as usize % 4];
        let difficulty = Difficulty::ALL[usize::from(corner.col + corner.row) % 3];
        let text = Twenty48::generate(&Request {
            mode,
            size,
            difficulty,
            seed,
        })
        .to_string();
        assert_solution_earns_three_stars(&text);
    }
}

/// Daily puzzles and codes depend on this.
#[test]
fn a_request_gives_the_same_level_for_good() {
    let request = Request {
        mode: "levels",
        size: Size::new(4, 4),
        difficulty: Difficulty::Normal,
        seed: 1,
    };
    let level = Level::parse(&Twenty48::generate(&request).to_string()).unwrap();
    let board = level
        .start::<Twenty48>(1)
        .unwrap()
        .board()
        .concat()
        .join(" ");
    assert_eq!(
        (board.as_str(), level.move_limit, level.stars),
        (
            "8 . . 64 16 256 . 8 . 16 . . . 128 512 16",
            Some(32),
            Some([2128, 2172])
        )
    );
}

#[test]
fn campaign_solutions_earn_three_stars() {
    for level in crate::games::find("2048").unwrap().levels() {
        assert_solution_earns_three_stars(level.text());
    }
}

fn assert_solution_earns_three_stars(text: &str) {
    let level = Level::parse(text).unwrap();
    let mut state: Twenty48 = level.start(level.seed).unwrap();
    for word in &level.solution {
        state.apply(&word.text.parse().unwrap()).unwrap();
    }
    assert!(
        state.tally.status == Status::Won && state.tally.score >= level.stars.unwrap()[1],
        "{text}"
    );
}
