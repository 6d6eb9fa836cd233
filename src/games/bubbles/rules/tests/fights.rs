//! Bosses that act.

use serde_json::json;
use strum::VariantArray;

use super::{fire, game, names, shot_at};
use crate::engine::level::Loader;
use crate::engine::{Rules, Status};
use crate::games::bubbles::rules::{Act, Angle, Bubbles, Move, Piece, Shot, Special};
use crate::play::Fields;

/// The only pair that a shot can get at is in the corner, so the weak spot is a2.
const BOARD: &str = "r b y g b y g\nr^ g b y g b";

fn fight(keys: &str) -> Bubbles {
    game(&format!("boss = 20\n{keys}"), BOARD)
}

/// A shot that pops nothing, far from the light.
fn miss(state: &mut Bubbles) {
    let flight = *state
        .landings()
        .iter()
        .max_by_key(|it| it.lands.col)
        .unwrap();
    state.shooter.current.hue = crate::engine::Hue::ALL[4 + state.tally.moves as usize % 4];
    fire(state, &flight.lands.to_string());
    assert_eq!(state.last_shot.popped, []);
}

fn marked(state: &Bubbles) -> String {
    let mut cells = state.intent().unwrap().victims(&state.field);
    cells.sort();
    names(&cells)
}

#[test]
fn an_act_is_announced_counts_down_and_is_followed_by_the_next() {
    let mut state = fight("acts = 'spit shield'\nacts_every = 2");
    for (action, shots) in [
        ("spit", 2),
        ("spit", 1),
        ("shield", 2),
        ("shield", 1),
        ("spit", 2),
    ] {
        state.apply(&Move::Switch).unwrap();
        assert_eq!(
            state.details()["intent"],
            json!({"action": action, "in": shots})
        );
        miss(&mut state);
    }
    assert_eq!(game("boss = 1", BOARD).details()["intent"], json!(null));
}

#[test]
fn each_act_changes_the_cells_that_it_marked() {
    type Check = fn(Piece, Piece) -> bool;
    let table: [(&str, &str, Check); 4] = [
        ("spit", "a3 b3 c3", |_, after| after == Piece::Stone),
        ("recolor", "a1 b1 a2 b2", |before, after| {
            after.hue().is_some() && after.hue() != before.hue()
        }),
        ("ink", "a1 b1 c1 b2 c2", |before, after| {
            Some(after) == before.hue().map(Piece::Inked)
        }),
        ("steal", "a2", |before, after| {
            Some(after) == before.hue().map(Piece::Bubble)
        }),
    ];
    for (act, cells, is_right) in table {
        let mut state = fight(&format!("acts = '{act}'\nacts_every = 1"));
        assert_eq!(marked(&state), cells, "{act}");
        let before = state.field.clone();
        miss(&mut state);
        for pos in before
            .shape()
            .cells()
            .filter(|pos| !state.last_shot.landed.contains(pos))
        {
            let (was, is) = (before.get(pos), state.field.get(pos));
            if cells.contains(&pos.to_string()) {
                assert!(is_right(was, is), "{act} at {pos}");
            } else {
                assert_eq!(was, is, "{act} at {pos}");
            }
        }
    }
}

#[test]
fn a_thief_takes_a_light_out_of_reach_and_spits_if_there_is_none() {
    for (board, action, cells) in [
        ("r b y g^ b y g\nr g b y g b", "steal", "d1"),
        ("r b y g b y g\nr g b y g b", "spit", "a3 b3 c3"),
    ] {
        let state = game("boss = 20\nacts = 'steal'", board);
        assert_eq!(state.details()["intent"]["action"], action);
        assert_eq!(marked(&state), cells);
    }
}

#[test]
fn a_theft_heals_unless_the_light_is_popped_first() {
    let board = "r g g b b y y^\nr^ g b b y y";
    for (pops_it, health) in [(false, 13), (true, 7)] {
        let mut state = game(
            "boss = 18\nacts = 'steal'\nacts_every = 1\nqueue = 'r'",
            board,
        );
        state.boss.as_mut().unwrap().health = 10;
        if pops_it {
            fire(&mut state, "a3");
        } else {
            miss(&mut state);
        }
        assert_eq!(state.details()["boss"], health);
    }
}

#[test]
fn a_push_lowers_the_field_with_its_chains_and_can_lose() {
    let keys = "boss = 9\nrows = 4\nacts = 'push'\nacts_every = 1\n[[spawner]]\npath = 'a1 b1 c1'";
    let mut state = game(keys, "@ r^ g . . . .");
    miss(&mut state);
    assert_eq!(state.board()[1][..3], ["@", "r^", "g"]);
    assert_eq!(names(&state.spawners[0].path), "a2 b2 c2");
    while state.tally.is_playing() {
        miss(&mut state);
    }
    assert_eq!(state.ending(), "A bubble reached the danger zone.");
}

#[test]
fn only_a_bank_shot_a_bomb_or_a_blast_gets_past_a_shield() {
    let open = ". . r^ r^ . . g^";
    for (board, reflections, special, damage) in [
        (open, 0, None, 0),
        (open, 1, None, 2),
        (open, 0, Some(Special::Blast), 2),
        (". . r^ r^ + . g^", 0, None, 2),
    ] {
        let mut state = game("boss = 20\nacts = 'shield'\nqueue = 'r'", board);
        let fight = state.fight.as_mut().unwrap();
        fight.is_shielded = true;
        fight.intent.weak_spot = None;
        state.power = 20;
        let pops_both = |&shot: &Shot| {
            let strike = &state.forecast(shot).strikes[0];
            let lights = strike.popped & *state.field.lights();
            let lands = strike.flight.lands.to_string();
            strike.flight.reflections == reflections && lights.count() == 2 && lands == "d2"
        };
        let shot = Angle::all()
            .map(|angle| Shot { angle, special })
            .find(pops_both);
        state.apply(&Move::Fire(shot.unwrap())).unwrap();
        assert_eq!(
            state.details()["boss"],
            20 - damage,
            "{board} {reflections}"
        );
    }
}

#[test]
fn a_shield_stands_until_the_next_act() {
    let mut state = fight("acts = 'shield ink'\nacts_every = 2");
    for is_shielded in [false, true, true, false] {
        miss(&mut state);
        assert_eq!(state.details()["shielded"], is_shielded);
        assert_eq!(state.details()["weak_spot"].is_null(), is_shielded);
    }
}

#[test]
fn ink_matches_nothing_until_a_neighbor_pops() {
    let mut state = game("boss = 9\nqueue = 'r g'", "r~ r~ g g . . b^");
    assert_eq!(state.board()[0][..2], ["~", "~"]);
    fire(&mut state, "a2");
    assert_eq!(state.last_shot.popped, []);
    fire(&mut state, "c2");
    assert_eq!(state.board()[0][..4], ["~", "r", ".", "."]);
}

#[test]
fn a_hard_hit_interrupts_and_half_health_changes_the_ways() {
    let board = "r^ r^ . . . . g^";
    for (keys, is_interrupted, next) in [
        ("boss = 20\ninterrupt = 3", false, (Act::Shield, 1)),
        ("boss = 20\ninterrupt = 2", true, (Act::Shield, 1)),
        ("boss = 4\ninterrupt = 2", true, (Act::Spit, 5)),
    ] {
        let ways = "acts = 'push shield'\nacts_every = 1\nangry_acts = 'spit'\nangry_every = 5";
        let mut state = game(&format!("{keys}\n{ways}\nqueue = 'r'"), board);
        state.fight.as_mut().unwrap().intent.weak_spot = None;
        let events = state.apply(&shot_at(&state, "a2", None)).unwrap();
        assert_eq!(events.interrupted, is_interrupted, "{keys}");
        assert_eq!(events.deed.is_none(), is_interrupted, "{keys}");
        let intent = state.intent().unwrap();
        assert_eq!((intent.act, intent.shots_left), next, "{keys}");
    }
}

#[test]
fn a_beaten_boss_does_not_act() {
    let mut state = game(
        "boss = 1\nacts = 'push'\nacts_every = 1\nqueue = 'r'",
        BOARD,
    );
    assert!(fire(&mut state, "a3").deed.is_none());
    assert_eq!(state.tally.status, Status::Won);
    assert_eq!(state.details()["intent"], json!(null));
}

#[test]
fn taking_the_weak_spot_foils_any_act_and_hurts_the_boss() {
    for act in Act::VARIANTS {
        let mut state = fight(&format!("acts = '{} ink'\nqueue = 'r'", act.name()));
        assert_eq!(state.details()["weak_spot"], "a2");
        let events = fire(&mut state, "a3");
        assert!(events.foiled.is_some() && events.deed.is_none());
        assert_eq!(state.details()["boss"], 20 - 1 - 2);
        assert_eq!(state.details()["intent"], json!({"action": "ink", "in": 3}));
    }
}

#[test]
fn a_weak_spot_goes_along_with_its_chain() {
    let keys = "boss = 9\nacts = 'steal'\nqueue = 'g'\n[[spawner]]\npath = 'a1 b1 c1 d1 e1'";
    let mut state = game(keys, "@ r^ b g g . .");
    assert_eq!(state.details()["weak_spot"], "b1");
    fire(&mut state, "d2");
    assert_eq!(state.details()["weak_spot"], "d1");
    assert_eq!(marked(&state), "d1");
}
