use std::collections::BTreeSet;

use proptest::prelude::*;
use ratatui::buffer::Buffer;

use super::ball::{Ball, Fate};
use super::*;
use crate::engine::testing::seeded;
use crate::engine::{Hue, Pos, Rules, Valued};
use crate::games::bubbles::rules::Flight;
use crate::games::bubbles::rules::tests::game;
use crate::games::bubbles::rules::tests::strategies::starts;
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

fn reachable(state: &Bubbles) -> BTreeSet<Pos> {
    Angle::all()
        .map(|angle| Flight::trace(&state.field, angle).lands)
        .collect()
}

/// The shot that a click on `cell` fires, if any.
fn click(view: &mut View, state: &Bubbles, hits: &HitMap, cell: Pos) -> Option<Shot> {
    let (x, y) = hits.locate(&Target::Cell(cell)).unwrap();
    let pointer = |gesture| Pointer {
        gesture,
        x,
        y,
        target: hits.at(x, y).map(|region| region.target.clone()),
    };
    view.pointer(&pointer(Gesture::Press), still(state));
    match view.pointer(&pointer(Gesture::Release), still(state)) {
        Response::Play(Move::Fire(shot)) => Some(shot),
        _ => None,
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn arrows_visit_each_cell_once_from_left_to_right_by_the_fewest_reflections(start in starts()) {
        let state = start.game();
        let mut view = View::default();
        let trace = |angle| Flight::trace(&state.field, angle);
        let flights: Vec<Flight> = Angle::all().map(trace).collect();
        let cells = reachable(&state);
        for _ in 0..cells.len() {
            view.key(Command::Step, Key::Arrow(Dir::Left), still(&state));
        }
        let mut visited = vec![trace(view.shot.angle).lands];
        for _ in 1..cells.len() {
            view.key(Command::Step, Key::Arrow(Dir::Right), still(&state));
            let taken = trace(view.shot.angle);
            for other in flights.iter().filter(|other| other.lands == taken.lands) {
                prop_assert!(other.reflections >= taken.reflections);
            }
            visited.push(taken.lands);
        }
        prop_assert!(visited.is_sorted_by_key(|&pos| state.field.shape().indent(pos)));
        prop_assert_eq!(BTreeSet::from_iter(visited), cells);
    }

    #[test]
    fn the_mouse_reaches_every_safe_cell_that_the_keys_do_at_every_scale(
        start in starts(),
        scale in 1..=4,
    ) {
        let state = start.game();
        let mut view = View::default();
        let shape = state.field.shape();
        let columns = 2 * scale * i32::from(shape.width) + 4;
        let room = Extent::new(columns, scale * i32::from(shape.rows + 1));
        let (_, hits) = drawn(&mut view, still(&state), room, look(Depth::True, false));
        for cell in reachable(&state).into_iter().filter(|&cell| shape.is_safe(cell)) {
            let shot = click(&mut view, &state, &hits, cell);
            let lands = shot.map(|shot| Flight::trace(&state.field, shot.angle).lands);
            prop_assert_eq!(lands, Some(cell));
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn both_ghosts_of_a_twin_are_where_its_bubbles_land(start in starts()) {
        let state = Bubbles { twin: true, ..start.game() };
        for angle in Angle::all() {
            let shot = Shot { angle, special: Some(Special::Twin) };
            let view = View { shot, ..View::default() };
            let aim = &view.details(&state)["aim"];
            let strikes = state.clone().apply(&Move::Fire(shot)).unwrap().strikes;
            for (index, ghost) in ["lands", "twin_lands"].into_iter().enumerate() {
                let landed = strikes.get(index).map(|strike| strike.flight.lands.to_string());
                prop_assert_eq!(&aim[ghost], &json!(landed), "{}", angle);
            }
        }
    }
}

#[test]
fn every_piece_the_ghost_and_each_fate_look_different() {
    let pieces = Hue::ALL
        .into_iter()
        .flat_map(|hue| [Piece::Bubble(hue), Piece::Light(hue)]);
    let pieces = pieces.chain([
        Piece::Empty,
        Piece::Bomb,
        Piece::Stone,
        Piece::Spawner,
        Piece::Inked(Hue::Red),
    ]);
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
            let look = look(depth, ascii);
            let area = Area::new(0, 0, 2 * scale, scale);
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
        let picture = |hint: Option<&Hint<Move>>| {
            let moment = Moment {
                hint,
                ..still(&state)
            };
            let (picture, _) = drawn(&mut View::default(), moment, room, look(Depth::None, ascii));
            picture
        };
        for step in [Move::Fire(Shot::default()), Move::Switch] {
            let hint = Hint {
                choice: Valued::new(step, 0.0),
                cells: Vec::new(),
            };
            assert!(picture(Some(&hint)) != picture(None));
        }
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
            let area = Area::new(0, 0, extent.width, extent.height);
            assert_eq!(Layout::new(&state, area).scale, scale, "{keys}");
        }
    }
}
