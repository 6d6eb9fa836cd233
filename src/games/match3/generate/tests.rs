use crate::engine::level::Level;
use crate::engine::{Difficulty, Generator, Request, Rules, Size, Status};
use crate::games::match3::rules::Match3;
use crate::games::match3::rules::tests::solved;

#[test]
fn generated_levels_are_won_by_their_solutions() {
    let sizes = [
        (3, 3),
        (3, 12),
        (12, 3),
        (4, 5),
        (6, 6),
        (7, 7),
        (9, 8),
        (12, 12),
    ];
    for (seed, (width, height)) in (0..).zip(sizes) {
        let modes = Match3::MODES.iter().cycle().skip(seed as usize);
        for (mode, difficulty) in modes.zip(Difficulty::ALL) {
            let request = Request {
                mode: mode.name,
                size: Size::new(width, height),
                difficulty,
                seed,
            };
            let level = Level::parse(&Match3::generate(&request).to_string()).unwrap();
            assert!(level.name.is_some());
            assert!(level.stars.is_some());
            assert_eq!(level.board.size(), request.size);
            assert_eq!(solved(&level).tally().status, Status::Won, "{request:?}");
        }
    }
}
