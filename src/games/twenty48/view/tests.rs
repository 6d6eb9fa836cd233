use std::collections::HashSet;
use std::time::Duration;

use ratatui::buffer::Buffer;

use super::scene::Gain;
use super::*;
use crate::engine::level::Level;
use crate::engine::{Pos, Size, Valued};
use crate::games::twenty48::testing::every_size;
use crate::play::View as _;
use crate::ui::Depth;
use crate::ui::testing::{frame, look, looks};

#[test]
fn every_board_fits_the_smallest_window_and_grows_in_a_large_one() {
    for size in every_size() {
        let extent = |room| Scale::largest(size, room).extent(size);
        assert!(
            extent(Extent::new(35, 19)).fits_in(Extent::new(35, 19)),
            "{size}"
        );
        assert!(
            !extent(Extent::new(175, 49)).fits_in(Extent::new(130, 36)),
            "{size}"
        );
    }
}

#[test]
fn no_two_tiles_have_the_same_characters_in_any_look_or_at_any_scale() {
    for look in looks() {
        for side in 3..=8 {
            for room in [
                Extent::new(35, 19),
                Extent::new(55, 22),
                Extent::new(175, 49),
            ] {
                let scale = Scale::largest(Size::new(side, side), room);
                let area = Area {
                    x: 0,
                    y: 0,
                    ..scale.tile(Area::default(), Pos::default())
                };
                let text = |rank| {
                    let tile = Tile {
                        area,
                        tight: scale.tight,
                    };
                    let buffer = frame(look, area.extent(), |screen| tile.draw(screen, rank));
                    buffer
                        .content
                        .iter()
                        .map(|cell| cell.symbol())
                        .collect::<String>()
                };
                let texts: HashSet<String> = (1..=46).map(text).collect();
                assert_eq!(texts.len(), 46, "{look:?} {area:?}");
                assert!(texts.iter().all(|text| !text.contains('…')));
            }
        }
    }
}

#[test]
fn every_value_has_its_own_color() {
    for (depth, ranks) in [(Depth::Indexed, 46), (Depth::Basic, 13)] {
        let look = look(depth, false);
        let shown = |rank| {
            frame(look, Extent::new(1, 1), |screen| {
                screen.fill(screen.area(), tile::color(rank, &look))
            })
        };
        assert_eq!(
            (1..=ranks).map(shown).collect::<HashSet<_>>().len(),
            usize::from(ranks)
        );
    }
}

#[test]
fn a_large_merge_is_still_within_three_tenths_of_a_second() {
    let level = Level::parse("game = '2048'\nboard = \"256 256 .\\n. . .\\n. . .\"").unwrap();
    let before: Twenty48 = level.start(0).unwrap();
    let mut after = before.clone();
    let mut timeline = View::animate(&before, after.slide(Dir::Left).unwrap(), &after);
    timeline.advance(Duration::from_millis(200));
    assert!(matches!(
        timeline.now(),
        Some((Scene::Rise(Gain { points: 512, .. }), _))
    ));
    // The last frame may come one frame late.
    timeline.advance(Duration::from_millis(80));
    assert!(timeline.now().is_none());
}

#[test]
fn each_hint_looks_different_in_every_look() {
    let state: Twenty48 = Level::parse(View::ABOUT.showcase)
        .unwrap()
        .start(0)
        .unwrap();
    for look in looks() {
        for room in [Extent::new(20, 9), Extent::new(55, 22)] {
            let extent = View::extent(&state, room, &look);
            let with = |hint: Option<Dir>| {
                let hint = hint.map(|dir| Hint {
                    choice: Valued::new(Move::Slide(dir), 0.0),
                    cells: Vec::new(),
                });
                let moment = Moment {
                    state: &state,
                    scene: None,
                    hint: hint.as_ref(),
                };
                frame(look, extent, |screen| {
                    View::default().draw(screen, screen.area(), moment)
                })
            };
            let pictures: HashSet<Buffer> = Dir::ALL
                .into_iter()
                .map(Some)
                .chain([None])
                .map(with)
                .collect();
            assert_eq!(pictures.len(), 5);
        }
    }
}
