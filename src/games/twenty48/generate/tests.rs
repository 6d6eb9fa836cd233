use super::*;
use crate::engine::level::Level;
use crate::games::twenty48::testing::{assert_solution_earns_three_stars, every_size};

#[test]
fn every_mode_deals_two_tiles_at_every_size() {
    for (mode, highest) in [("classic", 2), ("numbersum", 1)] {
        for (seed, size) in (0..).zip(every_size()) {
            let text = deal(&Request {
                mode,
                size,
                difficulty: Difficulty::Normal,
                seed,
            })
            .to_string();
            let state: Twenty48 = Level::parse(&text).unwrap().start(seed).unwrap();
            assert_eq!(state.tiles.size(), size);
            assert_eq!(state.tile_count(), 2);
            assert!(state.top_rank() <= highest);
        }
    }
}

#[test]
fn generated_levels_win_three_stars_at_every_size() {
    for (seed, size) in (0..).zip(every_size()) {
        let mode = ["levels", "classic", "numbersum", "classic"][seed as usize % 4];
        let difficulty = Difficulty::ALL[usize::from(size.width + size.height) % 3];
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
    let state: Twenty48 = level.start(1).unwrap();
    assert_eq!(
        state.board().concat().join(" "),
        "8 . . 64 16 256 . 8 . 16 . . . 128 512 16"
    );
    assert_eq!(level.move_limit, Some(32));
    assert_eq!(level.stars, Some([2128, 2172]));
}
