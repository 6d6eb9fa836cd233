use super::*;
use crate::engine::level::{Level, Loader};
use crate::games::twenty48::testing::game;

#[test]
fn rows_merge_as_each_variant_says() {
    let table = [
        ("2 . 2 2", ". . 2 4", ". . 2 4"),
        ("2 4 2 2", ". 2 4 4", ". . 2 8"),
        ("8 4 2 2", ". 8 4 4", ". . . 16"),
        (". 2 2 4", ". . 4 4", ". . 4 4"),
        ("2 2 2 2", ". . 4 4", ". . 4 4"),
        ("65536 65536 . .", ". . . 131072", ". . . 131072"),
    ];
    for (row, classic, numbersum) in table {
        for (rules, expected) in [("classic", classic), ("numbersum", numbersum)] {
            let mut state = game(
                &format!("rules = '{rules}'"),
                &format!("{row}\n. . . .\n. . . ."),
            );
            let events = state.slide(Dir::Right).unwrap();
            assert_eq!(events.spawned.len(), if rules == "classic" { 1 } else { 2 });
            for pos in events.spawned {
                state.tiles[pos] = 0;
            }
            assert_eq!(state.board()[0].join(" "), expected, "{rules}: {row}");
        }
    }
}

#[test]
fn every_merge_scores_its_sum() {
    let mut state = game("rules = 'numbersum'", "8 4 2 2\n. . . .\n. . . .");
    state.slide(Dir::Right).unwrap();
    assert_eq!(state.tally.score, 4 + 8 + 16);
}

#[test]
fn a_win_with_the_last_move_is_a_win() {
    let mut state = game("move_limit = 1\ngoal.tile = 8", "4 4 .\n. . .\n. . .");
    let mut other = state.clone();
    state.slide(Dir::Left).unwrap();
    other.slide(Dir::Down).unwrap();
    assert_eq!(state.tally.status, Status::Won);
    assert_eq!(other.tally.status, Status::Lost);
}

#[test]
fn a_full_board_without_a_pair_is_lost() {
    let mut state = game("", "8 16 32\n16 32 64\n. 128 256");
    state.slide(Dir::Left).unwrap();
    assert_eq!(state.tally.status, Status::Lost);
    assert_eq!(state.ending(), "No tile can slide.");
}

#[test]
fn one_spawn_in_ten_is_a_four() {
    let level = Level::parse("game = '2048'\nboard = '''. . .\n. . .\n. . .'''").unwrap();
    let mut fours = 0;
    for seed in 0..5000 {
        let state: Twenty48 = level.start(seed).unwrap();
        fours += state
            .tiles
            .values()
            .iter()
            .filter(|&&rank| rank == 2)
            .count();
    }
    assert!((900..1100).contains(&fours), "{fours}");
}

#[test]
fn walls_stand_and_stones_slide_and_age() {
    let table = [
        ("2 x 2 .", "2 x . 2"),
        ("2 . x 2", ". 2 x 2"),
        ("2 2 x .", ". 4 x ."),
        ("x x 2 .", "x x . 2"),
        ("2 #5 2 .", ". 2 #4 2"),
        ("#5 #5 . 2", ". #4 #4 2"),
        ("2 #1 . x", ". 2 . x"),
    ];
    for (row, expected) in table {
        let mut state = game("", &format!("{row}\nx x x x\nx x x ."));
        for pos in state.slide(Dir::Right).unwrap().spawned {
            state.tiles[pos] = 0;
        }
        assert_eq!(state.board()[0].join(" "), expected, "{row}");
    }
    let walled_in = game("", "2 x 2\nx . x\n. x .");
    assert_eq!(walled_in.tally.status, Status::Lost);
}

#[test]
fn a_set_is_won_by_holding_exactly_its_tiles_at_once() {
    let table = [
        ("[16, 16]", "8 8 8 8", true),
        ("[16, 16]", "16 16 8 8", false),
        ("[16, 32]", "16 16 8 8", true),
        ("[16]", "32 32 . .", false),
        ("[16, 16, 16]", "8 8 8 8", false),
    ];
    for (tiles, row, wins) in table {
        let mut state = game("goal.tiles = [1024]", &format!("{row}\n. . . .\n. . . ."));
        state.wanted = game(&format!("goal.tiles = {tiles}"), "2 . .\n. . .\n. . .").wanted;
        state.slide(Dir::Right).unwrap();
        assert_eq!(state.tally.status == Status::Won, wins, "{tiles}: {row}");
    }
}

#[test]
fn a_levels_stones_fall_on_time() {
    let mut state = game("stone_every = 3", "2 . . .\n. . . .\n. . . .\n. . . .");
    for moves_to_stone in [3, 2, 1, 3, 2, 1] {
        assert_eq!(state.moves_to_stone(), Some(moves_to_stone));
        let fallen = state.slide(state.open_ways()[0]).unwrap().stones;
        assert_eq!(fallen.len(), usize::from(moves_to_stone == 1));
    }
}
