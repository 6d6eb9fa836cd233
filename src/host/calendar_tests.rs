//! What needs a date of our choosing: play across days, and snapshots of the screens that show dates.

use std::time::Duration;

use tempfile::TempDir;

use super::Storage;
use super::driver::{Driver, Surroundings};
use super::script::screen_text;
use crate::app::{App, Message, Opening, Seeds};
use crate::engine::{Cancel, Day};
use crate::games::{self, Finding, Setup};
use crate::store::Store;
use crate::store::files::Folder;
use crate::ui::{Abilities, Depth, Extent, Key};

/// A Wednesday.
const TODAY: &str = "2026-12-23";

fn day(offset: i32) -> Day {
    TODAY.parse::<Day>().unwrap().plus(offset).unwrap()
}

fn daily(game: &str, offset: i32) -> Setup {
    Setup::daily(games::find(game).unwrap(), day(offset)).unwrap()
}

struct Visit(Driver);

impl Visit {
    fn new(data: &TempDir, player: &str, offset: i32) -> Self {
        let store = Store::new(
            Folder::new(data.path().into()),
            Some(player.parse().unwrap()),
            false,
        );
        Self(Driver::new(Surroundings {
            storage: Storage::for_script(store, None),
            overrides: Vec::new(),
            // Without color, boards are drawn in text, which a snapshot can show.
            abilities: Abilities {
                depth: Depth::None,
                ..Abilities::FULL
            },
            extent: Extent::new(80, 23),
            seeds: Seeds::Fixed(1),
            today: day(offset),
            kiosk: false,
            scripted: true,
            membership: None,
        }))
    }

    fn play(&mut self, moves: &[String]) -> &mut Self {
        for step in moves {
            self.0.send(Message::Time(Duration::from_secs(3)));
            self.0.act(|app| app.make_move(step)).unwrap().unwrap();
            self.0.act(App::finish_animation);
        }
        self
    }

    fn open(&mut self, setup: &Setup) -> &mut Self {
        self.0.start(Opening::Game(setup.clone()));
        self
    }

    fn win(&mut self, setup: &Setup) -> &mut Self {
        self.open(setup).play(&solution(setup))
    }

    fn menu(&mut self) -> &mut Self {
        self.0.open(Opening::Menu);
        self
    }

    fn keys(&mut self, keys: &str) -> &mut Self {
        for typed in keys.chars() {
            self.0.send(Message::Key(match typed {
                '\r' => Key::Enter,
                '\t' => Key::Tab,
                _ => Key::Char(typed),
            }));
        }
        self
    }

    fn screen(&mut self) -> String {
        screen_text(self.0.frame()).join("\n")
    }

    #[track_caller]
    fn expect(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(text), "no `{text}` in\n{screen}");
        self
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.0.close();
    }
}

fn solution(setup: &Setup) -> Vec<String> {
    let Finding::Winnable(line) = setup.solve(&Cancel::default()) else {
        panic!("not winnable")
    };
    line
}

/// From the main menu, with no game to continue.
fn to_the_day() -> String {
    "s".repeat(games::ALL.len()) + "\r"
}

#[test]
fn a_streak_counts_the_puzzles_won_on_their_own_day() {
    let data = tempfile::tempdir().unwrap();
    for (puzzle, played) in [(-3, -3), (-2, -1), (-1, -1), (0, 0)] {
        Visit::new(&data, "ada", played).win(&daily("pipes", puzzle));
    }
    for (offset, streak) in [(0, "2 days"), (1, "2 days"), (2, "0 days")] {
        Visit::new(&data, "ada", offset)
            .menu()
            .keys(&to_the_day())
            .keys("3")
            .expect(&format!("Streak: {streak}"));
    }
}

#[test]
fn a_puzzle_that_is_finished_after_its_day_is_practice() {
    let data = tempfile::tempdir().unwrap();
    let puzzle = daily("pipes", 0);
    let line = solution(&puzzle);
    Visit::new(&data, "ada", 0).open(&puzzle).play(&line[..1]);
    Visit::new(&data, "ada", 1)
        .open(&puzzle)
        .play(&line[1..])
        .expect("Practice");
}

#[test]
fn a_look_at_tomorrows_puzzle_is_help_with_it() {
    let data = tempfile::tempdir().unwrap();
    Visit::new(&data, "ada", 0).open(&daily("pipes", 1));
    Visit::new(&data, "ada", 1)
        .win(&daily("pipes", 1))
        .expect("With earlier help");
}

#[test]
fn anyone_can_watch_a_result_once_its_day_is_over() {
    let data = tempfile::tempdir().unwrap();
    Visit::new(&data, "ada", 0).win(&daily("2048", 0));
    Visit::new(&data, "bob", 0)
        .menu()
        .keys(&to_the_day())
        .keys("\t\r")
        .expect("Win this puzzle first");
    Visit::new(&data, "bob", 1)
        .menu()
        .keys(&to_the_day())
        .keys("a\t\r")
        .expect("Replay 0 of");
}

#[test]
fn the_screens_of_results() {
    let data = tempfile::tempdir().unwrap();
    let pipes = games::find("pipes").unwrap();
    let level = |number| Setup::built_in(pipes, number, None).unwrap();
    for offset in -3..0 {
        let mut ada = Visit::new(&data, "ada", offset);
        for game in games::ALL.iter().skip(if offset == -2 { 0 } else { 2 }) {
            ada.win(&daily(game.about().name, offset));
        }
        ada.win(&level((4 + offset) as usize));
    }
    let puzzle = daily("pipes", 0);
    Visit::new(&data, "bob", 0)
        .open(&puzzle)
        .play(&solution(&puzzle)[..1])
        .keys("un")
        .play(&solution(&puzzle));
    Visit::new(&data, "cy", 0)
        .open(&puzzle)
        .play(&solution(&puzzle)[..1])
        .keys("n")
        .play(&solution(&puzzle));
    let mut ada = Visit::new(&data, "ada", 0);
    insta::assert_snapshot!("daily-card", ada.win(&puzzle).screen());
    insta::assert_snapshot!("day", ada.menu().keys(&to_the_day()).keys("ss").screen());
    insta::assert_snapshot!("day-results", ada.keys("\t").screen());
    insta::assert_snapshot!("week", ada.keys("\t").screen());
    insta::assert_snapshot!("chapter-ending", ada.win(&level(8)).screen());
    insta::assert_snapshot!("levels", ada.keys("b").screen());
    for number in 1..49 {
        ada.win(&level(number));
    }
    insta::assert_snapshot!("campaign-ending", ada.win(&level(49)).screen());
    insta::assert_snapshot!("profile", ada.menu().keys("p3").screen());
    insta::assert_snapshot!("scores", ada.menu().keys("sss\r3").screen());
}

#[test]
fn help_with_a_level_wears_off_overnight() {
    let data = TempDir::new().unwrap();
    let level = Setup::built_in(games::find("pipes").unwrap(), 1, None).unwrap();
    let mut first = Visit::new(&data, "ada", 0);
    first.open(&level).keys("i");
    let search = first.0.wishes.searches.remove(0);
    let hint = (search.work)(&search.cancel);
    first.0.send(Message::Reply(search.asker, hint));
    first.keys("n");
    for (offset, is_helped) in [(0, true), (1, false)] {
        let card = Visit::new(&data, "ada", offset).win(&level).screen();
        assert_eq!(card.contains("earlier help"), is_helped, "{card}");
    }
}
