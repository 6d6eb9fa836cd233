use super::deal_endless;
use crate::engine::level::{Level, Loader};
use crate::engine::{Difficulty, Generator, Request, Rules, Size, Status};
use crate::games::bubbles::rules::{Bubbles, LARGEST, Shape};
use crate::play::Fields;

#[test]
fn generated_levels_are_won_by_their_solutions_with_three_stars() {
    let sizes = [(5, 4), (20, 4), (5, 24), (6, 5), (11, 10), (14, 12)];
    for (seed, (width, height)) in (0..).zip(sizes) {
        for difficulty in Difficulty::ALL {
            let request = Request {
                mode: "levels",
                size: Size::new(width, height),
                difficulty,
                seed,
            };
            let level = Level::parse(&Bubbles::generate(&request).to_string()).unwrap();
            let mut state: Bubbles = level.start(level.seed).unwrap();
            for word in &level.solution {
                state.apply(&word.text.parse().unwrap()).unwrap();
            }
            assert_eq!(state.tally.status, Status::Won, "{request:?}");
            assert!(state.tally.score >= level.stars.unwrap()[1], "{request:?}");
        }
    }
}

#[test]
fn endless_is_dealt_at_every_size() {
    let smallest = Bubbles::FORMAT.smallest;
    for width in smallest.width..=LARGEST.width {
        for height in smallest.height..=LARGEST.height {
            let size = Size::new(width, height);
            let request = Request {
                mode: "endless",
                size,
                difficulty: Difficulty::Hard,
                seed: 3,
            };
            let level = Level::parse(&deal_endless(&request).to_string()).unwrap();
            let state: Bubbles = level.start(3).unwrap();
            assert_eq!(state.field.shape(), Shape::new(size));
            assert_eq!(state.goal(), None);
            assert!(!state.has_goal());
        }
    }
}
