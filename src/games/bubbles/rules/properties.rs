//! What must hold on any field, checked against plain and slow versions of the rules.

use crate::engine::Generator;
use std::collections::BTreeSet;

use super::tests::game;
use super::*;
use crate::engine::{Difficulty, Hue, Request, Size};

/// A ragged field of any size, with every kind of piece but spawners.
pub fn random_game(seed: u32) -> Bubbles {
    let mut random = Random::new(seed);
    let size = Size::new(5 + random.below(16) as u8, 4 + random.below(21) as u8);
    let mut field = Field::empty(Shape {
        top_is_short: random.percent(30),
        ..Shape::new(size)
    });
    let (depth, density) = (
        1 + random.below(size.height.into()) as u8,
        55 + random.below(40) as u32,
    );
    for pos in field.shape().cells().filter(|pos| pos.row < depth) {
        let hue = field.clustered_hue(pos, &Hue::ALL[..4], 50, &mut random);
        let piece = [Piece::Bomb, Piece::Stone, Piece::Light(hue)]
            .get(random.below(14))
            .copied();
        if random.percent(density) {
            field.set(pos, piece.unwrap_or(Piece::Bubble(hue)));
        }
    }
    field.set(Pos::new(0, 0), Piece::Bubble(Hue::Red));
    field.remove(&field.unsupported());
    let shooter = Shooter::new(Vec::new(), &field.colors(), &mut random);
    Bubbles {
        field,
        shooter,
        random,
        ..game("", "r . . . .")
    }
}

fn random_move(state: &Bubbles, random: &mut Random) -> Move {
    random.pick(&state.legal_moves()).unwrap()
}

fn touch(shape: Shape, a: Pos, b: Pos) -> bool {
    a != b && shape.center(a).distance(shape.center(b)) < 1.01
}

/// Creeps along the flight, as far at each step as is certain to touch nothing.
fn stepped_landing(field: &Field, angle: Angle) -> Pos {
    let shape = field.shape();
    let centers: Vec<Point> = field
        .occupied()
        .iter()
        .map(|pos| shape.center(pos))
        .collect();
    let (mut right, up) = (
        angle.degrees().to_radians().sin(),
        angle.degrees().to_radians().cos(),
    );
    let mut at = shape.muzzle();
    loop {
        let clear = centers
            .iter()
            .map(|center| center.distance(at) - 0.8)
            .fold((at.y - 0.5) / up, f64::min);
        if clear < 1e-12 {
            let distance = |pos: &Pos| shape.center(*pos).distance(at);
            let empty = || shape.cells().filter(|&pos| !field.occupied().contains(pos));
            let nearest = empty().map(|pos| distance(&pos)).fold(f64::MAX, f64::min);
            return empty().find(|pos| distance(pos) < nearest + 1e-9).unwrap();
        }
        let wall = if right > 0.0 {
            f64::from(shape.width) - 0.5
        } else {
            0.5
        };
        let to_wall = ((wall - at.x) / right).abs();
        at = Point {
            x: at.x + right * clear.min(to_wall),
            y: at.y - up * clear.min(to_wall),
        };
        if to_wall <= clear {
            right = -right;
        }
    }
}

#[test]
fn every_angle_lands_where_a_stepped_flight_does() {
    for seed in 0..40 {
        let field = random_game(seed).field;
        for angle in Angle::all() {
            assert_eq!(
                Flight::trace(&field, angle).lands,
                stepped_landing(&field, angle),
                "{seed}: {angle}"
            );
        }
    }
}

#[test]
fn the_guide_ends_where_the_shot_stops() {
    for seed in 0..40 {
        let field = random_game(seed).field;
        for flight in Angle::all().map(|angle| Flight::trace(&field, angle)) {
            let end = flight.point(field.shape(), flight.length);
            assert!(
                end.distance(field.shape().center(flight.lands)) < 0.58,
                "{seed}: {}",
                flight.angle
            );
        }
    }
}

/// What hangs from the top row or a spawner, by a walk from neighbor to neighbor.
fn held(field: &Field) -> BTreeSet<Pos> {
    let is_anchor = |pos: &Pos| pos.row == 0 || field.get(*pos) == Piece::Spawner;
    let (mut open, mut loose): (Vec<Pos>, Vec<Pos>) = field.occupied().iter().partition(is_anchor);
    let mut held = BTreeSet::new();
    while let Some(pos) = open.pop() {
        held.insert(pos);
        open.extend(loose.extract_if(.., |other| touch(field.shape(), pos, *other)));
    }
    held
}

#[test]
fn exactly_what_has_no_hold_drops() {
    let mut drops = 0;
    for seed in 0..120 {
        let (mut state, mut random) = (random_game(seed), Random::new(seed));
        while state.tally.is_playing() && state.tally.moves < 10 {
            let mut field = state.field.clone();
            let step = random_move(&state, &mut random);
            for strike in state.apply(&step).unwrap().strikes {
                if let Ammo::Bubble(hue) = strike.ammo {
                    field.set(strike.flight.lands, Piece::Bubble(hue));
                }
                field.remove(&strike.popped);
                let held = held(&field);
                field.remove(&strike.dropped);
                assert_eq!(
                    field.occupied().iter().collect::<BTreeSet<_>>(),
                    held,
                    "{seed}"
                );
                drops += strike.dropped.count();
            }
            assert_eq!(field, state.field, "{seed}: the events leave something out");
        }
    }
    assert!(drops > 100, "only {drops} drops were seen");
}

#[test]
fn paths_are_full_after_every_shot_and_states_can_be_stored() {
    let keys = "boss = 99\n[[spawner]]\npath = 'a3 b3 c3 d3 e3 e4 e5 d5'\ncolors = 'r g'\nlights = 30\nbombs = 10\n\
                [[spawner]]\npath = 'g1 f1 e1 d1'\ncolors = 'r b'";
    for seed in 0..30 {
        let mut state = game(keys, "r . . . . . @\n. . . . . .\n@ . . . . . .");
        state.random = Random::new(seed);
        let mut random = Random::new(seed);
        while state.tally.is_playing() && state.tally.moves < 25 {
            if state
                .apply(&random_move(&state, &mut random))
                .unwrap()
                .strikes
                .is_empty()
            {
                continue;
            }
            let mut paths = state.spawners.iter().flat_map(|spawner| &spawner.path);
            assert!(
                paths.all(|&pos| state.field.get(pos) != Piece::Empty),
                "{seed}"
            );
            assert_eq!(
                held(&state.field).len() as u32,
                state.field.occupied().count(),
                "{seed}"
            );
        }
        assert_eq!(
            serde_json::from_str::<Bubbles>(&serde_json::to_string(&state).unwrap()).unwrap(),
            state
        );
    }
}

#[test]
fn neighbors_stay_right_as_rows_push_in() {
    let deal = Bubbles::MODES[1].deal.unwrap();
    for seed in 0..12 {
        let size = Size::new(5 + seed as u8, 4 + seed as u8);
        let request = Request {
            mode: "endless",
            size,
            difficulty: Difficulty::Normal,
            seed,
        };
        let mut field = Level::parse(&deal(&request).to_string())
            .unwrap()
            .start::<Bubbles>(seed)
            .unwrap()
            .field;
        while !field.is_overrun() {
            let before = field.clone();
            push_row(&mut field, &Hue::ALL, &mut Random::new(seed));
            let shape = field.shape();
            for pos in before.occupied().iter() {
                let lowered = Pos::new(pos.col, pos.row + 1);
                assert_eq!(field.get(lowered), before.get(pos));
                assert_eq!(shape.center(lowered).x, before.shape().center(pos).x);
                let cell = shape.only(lowered);
                let around: Vec<Pos> = ((cell.grown() & *field.occupied()) - cell).iter().collect();
                let touching = field
                    .occupied()
                    .iter()
                    .filter(|&other| touch(shape, lowered, other));
                assert_eq!(around, touching.collect::<Vec<_>>());
            }
            assert_eq!(
                Field::try_from(Vec::from(field.clone())).as_ref(),
                Ok(&field)
            );
        }
    }
}

#[test]
fn a_stored_field_of_the_wrong_shape_is_refused() {
    let too_wide = ["r"; 40].join(" ");
    for rows in [
        &[][..],
        &["r r r"],
        &["r r r", "r"],
        &["r r", "q"],
        &[&too_wide, "r"],
    ] {
        assert!(
            Field::try_from(rows.iter().map(ToString::to_string).collect::<Vec<_>>()).is_err(),
            "{rows:?}"
        );
    }
}
