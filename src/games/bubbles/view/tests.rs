use std::collections::BTreeSet;

use ratatui::buffer::Buffer;

use super::ball::{Ball, Fate};
use super::*;
use crate::engine::{Hue, Pos, Rules};
use crate::games::bubbles::rules::Flight;
use crate::games::bubbles::rules::properties::random_game;
use crate::games::bubbles::rules::tests::game;
use crate::play::View as _;
use crate::ui::testing::{frame, frame_and_hits, look};
use crate::ui::{Depth, HitMap, Target};

fn still(state: &Bubbles) -> Moment<'_, View> {
    Moment {
        state,
        scene: None,
        hint: None,
    }
}

fn drawn(view: &mut View, moment: Moment<View>, room: Extent, look: Look) -> (Buffer, HitMap) {
    let extent = View::extent(moment.state, room, &look);
    frame_and_hits(look, extent, |screen| {
        view.draw(screen, screen.area(), moment)
    })
}

fn ghost(view: &View, state: &Bubbles) -> Pos {
    Flight::trace(&state.field, view.shot.angle).lands
}

fn reachable(state: &Bubbles) -> BTreeSet<Pos> {
    Angle::all()
        .map(|angle| Flight::trace(&state.field, angle).lands)
        .collect()
}

#[test]
fn arrows_visit_each_cell_once_from_left_to_right_by_the_fewest_reflections() {
    for seed in 0..25 {
        let (state, mut view) = (random_game(seed), View::default());
        let flights: Vec<Flight> = Angle::all()
            .map(|angle| Flight::trace(&state.field, angle))
            .collect();
        let cells = reachable(&state);
        for _ in 0..cells.len() {
            view.key(Command::Step, Key::Arrow(Dir::Left), still(&state));
        }
        let mut visited = vec![ghost(&view, &state)];
        for _ in 1..cells.len() {
            view.key(Command::Step, Key::Arrow(Dir::Right), still(&state));
            let taken = Flight::trace(&state.field, view.shot.angle);
            assert!(
                flights
                    .iter()
                    .all(|other| other.lands != taken.lands
                        || other.reflections >= taken.reflections)
            );
            visited.push(taken.lands);
        }
        assert!(
            visited.is_sorted_by_key(|&pos| state.field.shape().indent(pos)),
            "{seed}"
        );
        assert_eq!(BTreeSet::from_iter(visited), cells, "{seed}");
    }
}

#[test]
fn the_mouse_reaches_every_safe_cell_that_the_keys_do_at_every_scale() {
    for seed in 0..24 {
        let (state, mut view) = (random_game(seed), View::default());
        let (shape, scale) = (state.field.shape(), 1 + seed as i32 % 4);
        let room = Extent::new(
            2 * scale * i32::from(shape.width) + 4,
            scale * i32::from(shape.rows + 1),
        );
        let (_, hits) = drawn(&mut view, still(&state), room, look(Depth::True, false));
        for cell in reachable(&state)
            .into_iter()
            .filter(|&cell| shape.is_safe(cell))
        {
            let (x, y) = hits.locate(&Target::Cell(cell)).unwrap();
            let target = hits.at(x, y).map(|region| region.target.clone());
            let mut gesture = |gesture| {
                view.pointer(
                    &Pointer {
                        gesture,
                        x,
                        y,
                        target: target.clone(),
                    },
                    still(&state),
                )
            };
            gesture(Gesture::Press);
            let Reaction::Play(Move::Fire(shot)) = gesture(Gesture::Release) else {
                panic!("{seed}: {cell}")
            };
            assert_eq!(
                Flight::trace(&state.field, shot.angle).lands,
                cell,
                "{seed}"
            );
        }
    }
}

#[test]
fn both_ghosts_of_a_twin_are_where_its_bubbles_land() {
    for seed in 0..12 {
        let state = Bubbles {
            twin: true,
            ..random_game(seed)
        };
        for angle in Angle::all() {
            let shot = Shot {
                angle,
                special: Some(Special::Twin),
            };
            let aim = View {
                shot,
                ..View::default()
            }
            .details(&state)["aim"]
                .clone();
            let strikes = state.clone().apply(&Move::Fire(shot)).unwrap().strikes;
            let landed = |index: usize| {
                json!(
                    strikes
                        .get(index)
                        .map(|strike| strike.flight.lands.to_string())
                )
            };
            assert_eq!(
                (&aim["lands"], &aim["twin_lands"]),
                (&landed(0), &landed(1)),
                "{seed}: {angle}"
            );
        }
    }
}

#[test]
fn every_piece_the_ghost_and_each_fate_look_different() {
    let pieces = Hue::ALL
        .into_iter()
        .flat_map(|hue| [Piece::Bubble(hue), Piece::Light(hue)]);
    let pieces = pieces.chain([Piece::Empty, Piece::Bomb, Piece::Stone, Piece::Spawner]);
    let mut balls: Vec<(Ball, Fate)> = pieces.map(|piece| (piece.into(), Fate::Stays)).collect();
    balls.extend([
        (Ball::Blast, Fate::Stays),
        (Hue::Red.into(), Fate::Pops),
        (Hue::Red.into(), Fate::Drops),
    ]);
    for depth in [Depth::Indexed, Depth::Basic, Depth::None] {
        for (ascii, scale) in [false, true]
            .into_iter()
            .flat_map(|ascii| (1..=4).map(move |scale| (ascii, scale)))
        {
            let (look, area) = (look(depth, ascii), Area::new(0, 0, 2 * scale, scale));
            let ghost = frame(look, area.extent(), |screen| {
                ball::draw_ghost(screen, area, look.theme.text)
            });
            let mut seen = vec![ghost];
            for &(ball, fate) in &balls {
                let picture = frame(look, area.extent(), |screen| {
                    ball::draw(screen, area, ball, fate)
                });
                assert!(
                    !seen.contains(&picture),
                    "{ball:?} {fate:?} at scale {scale}, {depth:?}, ASCII {ascii}"
                );
                seen.push(picture);
            }
        }
    }
}

#[test]
fn a_hint_shows_without_color() {
    let state = game("queue = 'r g'", "r r . g g");
    for (ascii, room) in [
        (false, Extent::new(55, 22)),
        (true, Extent::new(55, 22)),
        (true, Extent::new(20, 12)),
    ] {
        let picture = |hint| {
            drawn(
                &mut View::default(),
                Moment {
                    hint,
                    ..still(&state)
                },
                room,
                look(Depth::None, ascii),
            )
            .0
        };
        let fire = Move::Fire(Shot::default());
        assert!(
            picture(Some(&fire)) != picture(None) && picture(Some(&Move::Switch)) != picture(None)
        );
    }
}

#[test]
fn the_default_field_takes_the_largest_scale_that_fits() {
    for keys in ["", "boss = 1"] {
        let state = game(keys, "r^ . . . . . . . . . .");
        for (room, scale) in [
            (Extent::new(35, 19), 1),
            (Extent::new(55, 22), 2),
            (Extent::new(175, 49), 4),
        ] {
            let extent = Layout::extent(&state, room);
            assert!(extent.fits_in(room));
            assert_eq!(
                Layout::new(&state, Area::new(0, 0, extent.width, extent.height)).scale,
                scale,
                "{keys}"
            );
        }
    }
}
