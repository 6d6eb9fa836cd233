//! What must hold for every game in the registry.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;
use ratatui::buffer::Buffer;
use serde_json::Value;

use super::{ALL, Game, Origin, Setup};
use crate::engine::level::Level;
use crate::engine::testing::{damaged, damages, seeded};
use crate::engine::{Cancel, Coach, Difficulty, Effort, Random, Request};
use crate::play::{Entry, Play};
use crate::ui::testing::{frame, look, looks};
use crate::ui::{Area, Color, Depth, Extent, Look, Panel, text_width};

/// The room that a board has in a window of 60×20.
const SMALL_ROOM: Extent = Extent::new(35, 19);

fn campaign(game: &'static dyn Game) -> impl Iterator<Item = Setup> {
    (1..=game.levels().len()).map(move |number| Setup::built_in(game, number, None).unwrap())
}

fn free_modes(game: &'static dyn Game) -> impl Iterator<Item = Setup> {
    game.modes()
        .iter()
        .filter(|mode| mode.deal.is_some())
        .flat_map(move |mode| {
            let sizes = [mode.size, game.format().smallest, game.format().largest];
            sizes.map(|size| Setup::deal(game, mode, size, Difficulty::Normal, 5).unwrap())
        })
}

fn every_setup() -> impl Iterator<Item = Setup> {
    ALL.iter()
        .flat_map(|&game| campaign(game).chain(free_modes(game)))
}

fn board_frame(play: &mut dyn Play, look: Look, room: Extent) -> Buffer {
    frame(look, room, |screen| {
        play.draw(screen, screen.area().centered(play.extent(room, &look)))
    })
}

/// The state as the rules have it, without what the view adds.
fn snapshot(play: &mut dyn Play) -> Value {
    play.snapshot();
    match play.take_entries().pop() {
        Some(Entry::Snapshot(json)) => serde_json::from_str(&json).unwrap(),
        other => panic!("{other:?}"),
    }
}

/// One of the legal moves, unless the game has ended.
fn chosen_move(play: &dyn Play, choice: &Index) -> Option<String> {
    let moves = play.legal_moves();
    if moves.is_empty() {
        return None;
    }
    Some(choice.get(&moves).clone())
}

/// Checks every level and mode with a line of up to `length` moves, each chosen among the legal ones.
fn for_every_setup(length: impl Fn(&Setup) -> usize, check: impl Fn(&Setup, &[Index])) {
    for (setup, seed) in every_setup().zip(1..) {
        let config = ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(seed),
            ..seeded(1)
        };
        let lines = prop::collection::vec(any::<Index>(), length(&setup));
        let outcome = TestRunner::new(config).run(&lines, |choices| {
            check(&setup, &choices);
            Ok(())
        });
        assert!(outcome.is_ok(), "{}: {outcome:?}", setup.subtitle());
    }
}

#[test]
fn listed_moves_are_legal_and_others_change_nothing() {
    for_every_setup(
        |_| 12,
        |setup, choices| {
            let mut play = setup.start();
            let mut tried = Vec::new();
            for choice in choices {
                let Some(step) = chosen_move(&*play, choice) else {
                    break;
                };
                play.make(&step.to_uppercase()).unwrap();
                assert_eq!(play.line().last(), Some(&step), "a move's text round-trips");
                tried.push(step);
                let before = snapshot(&mut *play);
                if play.make(choice.get::<String>(&tried)).is_err() {
                    assert_eq!(snapshot(&mut *play), before);
                }
            }
            assert_eq!(play.legal_moves().is_empty(), !play.tally().is_playing());
        },
    );
}

#[test]
fn undo_redo_restore_and_replay_all_agree_with_live_play() {
    // The long lines pass a snapshot.
    let length = |setup: &Setup| match setup.origin {
        Origin::Free { .. } if setup.text.len() < 600 => 150,
        _ => 8,
    };
    for_every_setup(length, |setup, choices| {
        let board = |play: &dyn Play| play.state()["board"].clone();
        let mut play = setup.start();
        for (turn, choice) in choices.iter().enumerate() {
            let Some(step) = chosen_move(&*play, choice) else {
                break;
            };
            let before = board(&*play);
            play.make(&step).unwrap();
            if turn % 7 == 0 {
                let after = board(&*play);
                let tally = play.tally();
                play.undo();
                assert_eq!(board(&*play), before);
                play.redo();
                assert_eq!((board(&*play), play.tally()), (after, tally));
            }
        }
        let entries = play.take_entries();
        let mut restored = setup.start();
        assert!(restored.restore(&entries));
        let mut replayed = setup.start();
        for entry in &entries {
            replayed.perform(entry).unwrap();
        }
        let live = snapshot(&mut *play);
        assert_eq!(snapshot(&mut *restored), live);
        assert_eq!(snapshot(&mut *replayed), live);
        replayed
            .perform(&Entry::Snapshot(live.to_string()))
            .expect("a state round-trips through JSON");
    });
}

#[test]
fn an_animation_ends_soon_and_on_the_still_frame() {
    let room = Extent::new(55, 22);
    for (setup, look) in every_setup().zip(looks().cycle()) {
        let mut watched = setup.start();
        let mut random = Random::new(3);
        for _ in 0..2 {
            let moves = watched.legal_moves();
            let Some(step) = moves.get(random.below(moves.len())) else {
                break;
            };
            watched.make(step).unwrap();
            let mut frames = 0;
            while watched.is_animating() {
                board_frame(&mut *watched, look, room);
                watched.animate(Duration::from_millis(50));
                frames += 1;
                assert!(
                    frames <= 80,
                    "{}: {step} takes over four seconds",
                    setup.subtitle()
                );
            }
        }
        let mut still = setup.start();
        for step in watched.line() {
            board_frame(&mut *still, look, room);
            still.make(&step).unwrap();
            still.animate(Duration::MAX);
        }
        assert_eq!(
            board_frame(&mut *watched, look, room),
            board_frame(&mut *still, look, room),
            "{}",
            setup.subtitle()
        );
    }
}

#[test]
fn a_board_and_its_panel_can_be_drawn_at_any_size() {
    for setup in ALL
        .iter()
        .flat_map(|&game| free_modes(game).chain(campaign(game).step_by(9)))
    {
        let mut play = setup.start();
        for (side, look) in (0..30).chain([50, 70]).zip(looks().cycle()) {
            for room in [Extent::new(3 * side, side), Extent::new(side, 22)] {
                board_frame(&mut *play, look, room);
                frame(look, room, |screen| {
                    play.panel(&mut Panel::new(screen, Area::new(0, 0, Panel::WIDTH, side)))
                });
                let extent = play.extent(room, &look);
                let least = play.extent(Extent::default(), &look);
                assert!(
                    extent.fits_in(room) || !least.fits_in(room),
                    "{}: {extent:?} in {room:?}",
                    setup.subtitle()
                );
            }
        }
    }
}

#[test]
fn every_level_and_default_board_fits_a_small_window() {
    for &game in ALL {
        for setup in campaign(game).chain(free_modes(game).step_by(3)) {
            for look in looks() {
                assert!(
                    setup.start().extent(SMALL_ROOM, &look).fits_in(SMALL_ROOM),
                    "{}",
                    setup.subtitle()
                );
            }
        }
    }
}

#[test]
fn the_hint_shows_in_every_look() {
    for setup in ALL
        .iter()
        .flat_map(|&game| campaign(game).take(1).chain(free_modes(game).take(1)))
    {
        let advice = setup.start().hint_search()(&Cancel::default());
        for (look, room) in
            looks().flat_map(|look| [(look, SMALL_ROOM), (look, Extent::new(55, 22))])
        {
            let mut play = setup.start();
            let plain = board_frame(&mut *play, look, room);
            assert!(!play.show_hint(&advice).unwrap().is_empty());
            assert_ne!(
                board_frame(&mut *play, look, room),
                plain,
                "{}",
                setup.subtitle()
            );
        }
    }
}

#[test]
fn no_two_tokens_look_alike_in_any_look() {
    for &game in ALL {
        let format = game.format();
        let painted = |base: &'static str| {
            let base = (format.paint)(format.brushes[0].token, base);
            format
                .brushes
                .iter()
                .map(move |brush| (format.paint)(&base, brush.token))
        };
        let tokens: BTreeSet<String> = format
            .brushes
            .iter()
            .flat_map(|base| painted(base.token))
            .collect();
        for (look, height) in looks().flat_map(|look| [1, 2, 3, 6].map(|rows| (look, rows))) {
            let mut seen: Vec<(&String, Buffer)> = Vec::new();
            for token in &tokens {
                let drawn = frame(look, Extent::new(2 * height.max(2), height), |screen| {
                    assert!(game.draw_token(screen, screen.area(), token))
                });
                let twin = seen
                    .iter()
                    .find(|(_, other)| *other == drawn)
                    .map(|(token, _)| token);
                assert_eq!(
                    twin,
                    None,
                    "{} `{token}`, {height} high, {:?}",
                    game.about().name,
                    (look.depth, look.ascii)
                );
                seen.push((token, drawn));
            }
        }
    }
}

pub fn check_hints<R: Coach>(mut state: R) {
    let cancel = &Cancel::default();
    let analysis = |state: &R| {
        let ranked = state.ranked(Effort::Fast, cancel);
        let best = ranked.first().expect("a game in play has a hint");
        (
            state.reason(best, &ranked, cancel),
            state.doom(cancel),
            ranked,
        )
    };
    for turn in 0..4 {
        if state.tally().is_playing() {
            let seen = analysis(&state);
            let imagined = analysis(&state.imagined(Random::new(turn)));
            assert!(seen == imagined, "a hint is blind to the stream");
            let (_, _, ranked) = seen;
            assert_eq!(ranked[0].loss, 0.0);
            assert!(ranked.is_sorted_by(|a, b| a.loss <= b.loss));
            state.apply(&ranked[0].step).expect("a hint is legal");
        }
    }
}

#[test]
fn hints_are_legal_and_blind_to_the_random_stream() {
    for setup in every_setup() {
        setup.game.check_hints(setup.level(), setup.seed);
    }
}

#[test]
fn generated_levels_come_with_a_winning_line() {
    for &game in ALL {
        for (mode, seed) in game.modes().iter().zip(1..) {
            for (size, difficulty) in [game.format().smallest, game.format().largest, mode.size]
                .into_iter()
                .zip(Difficulty::ALL)
            {
                let text = game
                    .generate(&Request {
                        mode: mode.name,
                        size,
                        difficulty,
                        seed,
                    })
                    .to_string();
                let level = Level::parse(&text).unwrap();
                game.replay_solution(&level, level.seed)
                    .unwrap_or_else(|error| panic!("{}", error.report("generated", &text)));
            }
        }
    }
}

#[test]
fn every_level_has_a_name_stars_and_a_solution_that_wins() {
    for setup in ALL.iter().flat_map(|&game| campaign(game)) {
        let level = setup.level();
        assert!(
            level.name.is_some() && level.stars.is_some(),
            "{}",
            setup.subtitle()
        );
        setup
            .game
            .replay_solution(level, setup.seed)
            .unwrap_or_else(|error| panic!("{}: {error}", setup.subtitle()));
    }
    for &game in ALL {
        assert!(
            campaign(game)
                .take(3)
                .all(|setup| setup.level().tip.is_some())
        );
        game.load(&Level::parse(game.about().showcase).unwrap(), 0)
            .unwrap();
    }
}

#[test]
fn a_damaged_level_is_a_game_or_an_error() {
    let setups: Vec<Setup> = every_setup().collect();
    let games = Cell::new(0);
    proptest!(seeded(6000), |(which: Index, whole: bool, damages in damages(), choice: Index)| {
        let setup = which.get(&setups);
        // Without its solution, more of the damage falls on the board and the keys.
        let source = match setup.text.split_once("solution") {
            Some((before, _)) if !whole => before,
            _ => &setup.text,
        };
        let text = String::from_utf8_lossy(&damaged(source, &damages)).into_owned();
        match Setup::new(setup.origin.clone(), text.clone(), None) {
            Ok(setup) => {
                let mut play = setup.start();
                if let Some(step) = chosen_move(&*play, &choice) {
                    play.make(&step).unwrap();
                }
                let _ = setup.game.replay_solution(setup.level(), setup.seed);
                games.set(games.get() + 1);
            }
            Err(error) => {
                let report = error.report("f", &text);
                prop_assert!(!report.chars().any(|c| c.is_control() && c != '\n'));
            }
        }
    });
    assert!((100..5900).contains(&games.get()), "{games:?}");
}

#[test]
fn the_chapters_cover_the_campaign_and_the_badges_fit_their_rows() {
    for &game in ALL {
        let numbers = game
            .about()
            .chapters
            .iter()
            .flat_map(|chapter| chapter.levels.clone());
        assert!(numbers.eq(1..=game.levels().len()), "{}", game.about().name);
        // A hyphen ends it in the name of a save.
        assert!(game.about().name.chars().all(char::is_alphanumeric));
        let badges = game.badges();
        let ids: BTreeSet<&str> = badges.iter().map(|badge| badge.id).collect();
        assert_eq!(ids.len(), badges.len());
        for badge in badges {
            assert!(
                text_width(badge.name) <= 15 && text_width(badge.feat) <= 40,
                "{badge:?}"
            );
        }
    }
}

#[test]
fn a_record_earns_the_badges_that_were_seen_in_play() {
    for setup in ALL.iter().flat_map(|&game| campaign(game)) {
        let mut play = setup.start();
        for step in setup
            .game
            .replay_solution(setup.level(), setup.seed)
            .unwrap()
        {
            play.make(&step).unwrap();
        }
        let entries = play.take_entries();
        assert_eq!(
            play.badges(&entries),
            play.take_feats(),
            "{}",
            setup.subtitle()
        );
        assert!(
            play.badges(&[vec![Entry::Hint], entries].concat())
                .is_empty()
        );
    }
}

#[test]
fn no_two_chapters_have_the_same_scenery() {
    let look = look(Depth::Indexed, false);
    let mut seen = vec![frame(look, Extent::new(22, 3), |_| ())];
    for chapter in ALL.iter().flat_map(|game| game.about().chapters) {
        let drawn = frame(look, Extent::new(22, 3), |screen| {
            chapter.scenery.draw(screen, screen.area())
        });
        assert!(!seen.contains(&drawn), "{}", chapter.name);
        seen.push(drawn);
    }
}

#[test]
fn no_scenery_turns_half_gray_in_256_colors() {
    for look in looks().filter(|look| look.depth == Depth::Indexed && !look.ascii) {
        for chapter in ALL.iter().flat_map(|game| game.about().chapters) {
            let bare = frame(look, Extent::new(1, 1), |_| ()).content[0].bg;
            let drawn = frame(look, Extent::new(22, 3), |screen| {
                chapter.scenery.draw(screen, screen.area())
            });
            let colors = drawn.content.iter().map(|cell| cell.bg);
            let grayness: BTreeSet<bool> = colors
                .filter(|&color| color != bare)
                .map(|color| matches!(color, Color::Indexed(232..|59| 102 | 145 | 188)))
                .collect();
            assert_eq!(grayness.len(), 1, "{}", chapter.name);
        }
    }
}
