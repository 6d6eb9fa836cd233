use proptest::prelude::*;
use proptest::sample::select;

use crate::engine::testing::seeded;
use crate::engine::{Difficulty, Request, Size};
use crate::games::pipes::rules::{Cell, Tray, distance};
use crate::games::pipes::solve::solution_count;
use crate::games::pipes::testing::{assert_flawless, generated, solved};

#[test]
fn boards_of_every_size_are_won_by_the_solver() {
    let sides = (2..=26).flat_map(|side| [(side, side), (2, side), (side, 3), (side, 28 - side)]);
    for (seed, (width, height)) in (0..).zip(sides) {
        let size = Size::new(width, height);
        let difficulty = Difficulty::ALL[seed as usize % 3];
        let request = |mode| Request {
            mode,
            size,
            difficulty,
            seed,
        };

        for mode in ["network", "barriers"] {
            let (level, network) = generated(&request(mode));
            assert_flawless(&level, &network);
            assert!(solved(&network).is_some(), "{size}");
            assert_eq!(solution_count(&network), 1, "{size}");
        }

        let (level, route) = generated(&request("route"));
        assert_flawless(&level, &route);
        assert_eq!(
            solved(&route).map(|end| end.laid_count() as u32),
            route.par,
            "{size}"
        );
        assert!(
            route.targets().all(|end| distance(route.source, end) > 1),
            "{size}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn on_normal_and_hard_the_tray_rules_out_the_shortest_way(
        side in select(vec![6, 8, 10, 10, 13]),
        difficulty in select(vec![Difficulty::Normal, Difficulty::Hard]),
        seed: u32,
    ) {
        let size = Size::new(side, side);
        let (_, state) = generated(&Request { mode: "route", size, difficulty, seed });
        let mut rich = state.clone();
        rich.tray = Tray([99, 99, 0, 0]);
        for pos in state.find(|cell| cell.pipe().is_some()) {
            rich.cells[pos] = Cell::Rock;
        }
        let shortest = solved(&rich).unwrap().laid_count() as u32;
        prop_assert!(shortest < state.par.unwrap());
    }
}
