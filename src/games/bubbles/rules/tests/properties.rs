//! What must hold on any field, checked against plain and slow versions of the rules.

use std::cell::Cell;
use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::Index;

use super::game;
use super::strategies::starts;
use crate::engine::level::Level;
use crate::engine::testing::seeded;
use crate::engine::{Difficulty, Generator, Hue, Pos, Random, Request, Rules, Size, Solver};
use crate::games::bubbles::rules::{
    Ammo, Angle, Bubbles, Events, Field, Flight, Move, Piece, Point, Shape, Strike, push_row,
};

fn play(state: &mut Bubbles, choice: Index) -> Events {
    state.apply(choice.get(&state.legal_moves())).unwrap()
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
    let (mut right, up) = angle.degrees().to_radians().sin_cos();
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

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_angle_lands_where_a_stepped_flight_does(start in starts()) {
        let field = start.game().field;
        for angle in Angle::all() {
            let lands = Flight::trace(&field, angle).lands;
            prop_assert_eq!(lands, stepped_landing(&field, angle), "{}", angle);
        }
    }

    #[test]
    fn the_guide_ends_where_the_shot_stops(start in starts()) {
        let field = start.game().field;
        let shape = field.shape();
        for angle in Angle::all() {
            let flight = Flight::trace(&field, angle);
            let end = flight.point(shape, flight.length);
            prop_assert!(end.distance(shape.center(flight.lands)) < 0.58, "{angle}");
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

/// Makes a move, rebuilds the field from its events, and returns how many pieces dropped.
fn check_drops(state: &mut Bubbles, choice: Index) -> u32 {
    let mut field = state.field.clone();
    let mut drops = 0;
    for strike in play(state, choice).strikes {
        if let Ammo::Bubble(hue) = strike.ammo {
            field.set(strike.flight.lands, Piece::Bubble(hue));
        }
        field.remove(&strike.popped);
        let held = held(&field);
        field.remove(&strike.dropped);
        assert_eq!(BTreeSet::from_iter(field.occupied().iter()), held);
        drops += strike.dropped.count();
    }
    assert_eq!(field, state.field, "the events leave something out");
    drops
}

#[test]
fn exactly_what_has_no_hold_drops() {
    let drops = Cell::new(0);
    proptest!(seeded(120), |(start in starts(), line in any::<[Index; 10]>())| {
        let mut state = start.game();
        for choice in line {
            if state.tally.is_playing() {
                drops.set(drops.get() + check_drops(&mut state, choice));
            }
        }
    });
    assert!(drops.get() > 100, "only {} drops were seen", drops.get());
}

const TWO_CHAINS: &str = "boss = 99
    [[spawner]]
    path = 'a3 b3 c3 d3 e3 e4 e5 d5'
    colors = 'r g'
    lights = 30
    bombs = 10
    [[spawner]]
    path = 'g1 f1 e1 d1'
    colors = 'r b'";

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn paths_are_full_after_every_shot_and_states_can_be_stored(seed: u32, line: [Index; 25]) {
        let mut state = game(TWO_CHAINS, "r . . . . . @\n. . . . . .\n@ . . . . . .");
        state.random = Random::new(seed);
        for choice in line {
            if !state.tally.is_playing() {
                break;
            }
            let is_switch = play(&mut state, choice).strikes.is_empty();
            if is_switch {
                continue;
            }
            for &pos in state.spawners.iter().flat_map(|spawner| &spawner.path) {
                prop_assert_ne!(state.field.get(pos), Piece::Empty);
            }
            prop_assert_eq!(held(&state.field).len() as u32, state.field.occupied().count());
        }
        let stored = serde_json::to_string(&state).unwrap();
        prop_assert_eq!(serde_json::from_str::<Bubbles>(&stored).unwrap(), state);
    }
}

const EVERY_ACT: &str = "acts = 'spit ink shield recolor steal push'\nacts_every = 1\nrows = 14\n";

#[test]
fn in_a_fight_the_ghost_is_exact_and_the_boss_does_only_what_it_announced() {
    let deeds = Cell::new(0);
    proptest!(seeded(80), |(seed: u32, line: [Index; 25])| {
        let board = "r . . . . . @\n. . . . . .\n@ . . . . . .";
        let mut state = game(&format!("{EVERY_ACT}{TWO_CHAINS}"), board);
        state.random = Random::new(seed);
        for choice in line {
            let Some(intent) = state.intent().cloned() else { break };
            let step @ Move::Fire(shot) = *choice.get(&state.legal_moves()) else { continue };
            // What the player sees is enough to foretell the shot.
            let ghost = state.imagined(Random::new(0)).forecast(shot);
            let lands = stepped_landing(&state.field, shot.angle);
            let chains = state.spawners.clone();
            let events = state.apply(&step).unwrap();
            prop_assert_eq!(events.strikes[0].flight.lands, lands);
            if let Some(spot) = state.intent().and_then(|it| it.weak_spot) {
                prop_assert!(state.field.colored().contains(spot));
            }
            let outcome = |strike: &Strike| (strike.flight.lands, strike.popped, strike.dropped, strike.damage);
            prop_assert!(ghost.strikes.iter().map(outcome).eq(events.strikes.iter().map(outcome)));
            if let Some(deed) = events.deed {
                deeds.set(deeds.get() + 1);
                prop_assert_eq!(deed.act, intent.act);
                // A mark on a chain goes along with it.
                let is_on_chain = |pos| chains.iter().any(|it| it.path.contains(pos));
                prop_assert!(deed.cells.len() <= intent.cells.len());
                prop_assert!(deed.cells.iter().all(|pos| intent.cells.contains(pos) || is_on_chain(pos)));
                prop_assert_eq!(ghost.foiled, None);
            }
            prop_assert_eq!(held(&state.field).len() as u32, state.field.occupied().count());
            let stored = serde_json::to_string(&state).unwrap();
            prop_assert_eq!(&serde_json::from_str::<Bubbles>(&stored).unwrap(), &state);
        }
    });
    assert!(deeds.get() > 500, "only {} acts were seen", deeds.get());
}

fn endless_field(size: Size, seed: u32) -> Field {
    let request = Request {
        mode: "endless",
        size,
        difficulty: Difficulty::Normal,
        seed,
    };
    let deal = Bubbles::MODES[1].deal.unwrap();
    let level = Level::parse(&deal(&request).to_string()).unwrap();
    level.start::<Bubbles>(seed).unwrap().field
}

fn check_lowered(before: &Field, field: &Field) {
    let shape = field.shape();
    let occupied = *field.occupied();
    for pos in before.occupied().iter() {
        let lowered = Pos::new(pos.col, pos.row + 1);
        assert_eq!(field.get(lowered), before.get(pos));
        assert_eq!(shape.center(lowered).x, before.shape().center(pos).x);
        let cell = shape.only(lowered);
        let around: Vec<Pos> = ((cell.grown() & occupied) - cell).iter().collect();
        let touching = occupied.iter().filter(|&pos| touch(shape, lowered, pos));
        assert_eq!(around, touching.collect::<Vec<_>>());
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn neighbors_stay_right_as_rows_push_in(width in 5..=16_u8, rows in 4..=15_u8, seed: u32) {
        let mut field = endless_field(Size::new(width, rows), seed);
        let mut random = Random::new(seed);
        while !field.is_overrun() {
            let before = field.clone();
            push_row(&mut field, &Hue::ALL, &mut random);
            check_lowered(&before, &field);
            let stored: Vec<String> = field.clone().into();
            prop_assert_eq!(&Field::try_from(stored).unwrap(), &field);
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
        let stored: Vec<String> = rows.iter().map(ToString::to_string).collect();
        assert!(Field::try_from(stored).is_err(), "{rows:?}");
    }
}
