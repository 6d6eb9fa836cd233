use std::fs;
use std::path::PathBuf;

use proptest::prelude::*;
use proptest::sample::Index;
use tempfile::TempDir;

use super::*;
use crate::engine::testing::{damaged, damages, seeded};
use crate::engine::{Day, Difficulty};
use crate::games::{self, Game, Setup};
use crate::play::Entry;
use crate::store::files::Folder;
use crate::store::*;

fn game() -> &'static dyn Game {
    games::find("2048").unwrap()
}

fn day(text: &str) -> Day {
    text.parse().unwrap()
}

/// A game of this many moves, with a snapshot among them.
fn record(moves: usize) -> Record {
    let setup = Setup::deal(
        game(),
        &game().modes()[0],
        "8x8".parse().unwrap(),
        Difficulty::Normal,
        1,
    )
    .unwrap();
    let mut play = setup.start();
    for turn in 0..moves {
        let legal = play.legal_moves();
        play.make(&legal[turn % legal.len()]).unwrap();
        if turn == 4 {
            play.snapshot();
        }
    }
    Record::new(
        format!("game-of-{moves}"),
        day("2026-12-25"),
        setup,
        play.take_entries(),
    )
}

fn open(folder: &TempDir) -> Store {
    Store::new(Folder::new(folder.path().into()), None, false)
}

fn files(folder: &TempDir, name: &str) -> Vec<PathBuf> {
    fs::read_dir(folder.path().join(name))
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path())
        .collect()
}

fn plant(folder: &TempDir, bytes: &[u8]) -> PathBuf {
    let path = folder.path().join("playing/2048-1.record");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    path
}

fn moves(record: &Record) -> usize {
    record.restore().0.tally().moves as usize
}

#[test]
fn a_save_cut_at_any_byte_opens_at_its_last_whole_move_and_goes_on() {
    let text = record(9).to_text();
    for cut in 1..=text.len() {
        let folder = tempfile::tempdir().unwrap();
        let path = plant(&folder, &text.as_bytes()[..cut]);
        let whole_moves = text[..cut]
            .split_inclusive('\n')
            .filter(|line| line.starts_with("move") && line.ends_with('\n'))
            .count();
        let mut store = open(&folder);
        let Some(Restored {
            record: resumed, ..
        }) = store.saves.resume(&Which::Latest)
        else {
            assert!(!text[..cut].contains('\n') && store.take_notices().len() == 1);
            assert_eq!(fs::read(path).unwrap(), &text.as_bytes()[..cut]);
            continue;
        };
        assert_eq!(moves(&resumed), whole_moves);
        store
            .saves
            .append(&[Entry::Move(resumed.restore().0.legal_moves().remove(0))]);
        let (after, tail) = Record::read(&path).unwrap();
        assert_eq!((moves(&after), tail), (whole_moves + 1, Tail::Clean));
    }
}

#[test]
fn a_damaged_save_is_kept_and_play_goes_on_from_before_the_damage() {
    let text = record(9).to_text();
    for (damaged, good_moves) in [
        (text.replace("\"score\":", "\"score\":9"), 5),
        (text.clone() + "move sideways\nmove up\n", 9),
    ] {
        let folder = tempfile::tempdir().unwrap();
        plant(&folder, damaged.as_bytes());
        let mut store = open(&folder);
        assert_eq!(
            moves(&store.saves.resume(&Which::Latest).unwrap().record),
            good_moves
        );
        assert!(store.take_notices()[0].contains("damaged"));
        assert_eq!(
            fs::read_to_string(&files(&folder, "history")[0]).unwrap(),
            damaged
        );
        assert!(
            Record::read(&files(&folder, "playing")[0])
                .unwrap()
                .0
                .verify()
                .is_ok()
        );
    }
}

#[test]
fn an_undo_into_a_damaged_stretch_is_refused_and_changes_nothing() {
    let mut damaged = record(5);
    // No tile can slide up for ever, so these lead nowhere. The snapshot after them is whole.
    damaged
        .entries
        .splice(..0, vec![Entry::Move("up".into()); 5000]);
    let (mut play, whole) = damaged.restore();
    let before = play.state();
    play.undo();
    assert!(whole && play.take_remark().unwrap().contains("damaged"));
    assert_eq!((play.state(), play.take_entries()), (before, Vec::new()));
}

#[test]
fn unreadable_and_newer_saves_are_kept_and_named() {
    for (save, why) in [
        ("rubbish\n", "not a record"),
        ("{\"format\":3}\n", "newer version"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = plant(&folder, save.as_bytes());
        let mut store = open(&folder);
        assert!(store.saves.resume(&Which::Latest).is_none());
        store.saves.begin(record(1));
        let notices = store.take_notices();
        assert!(
            notices.len() == 1 && notices[0].contains(why),
            "{notices:?}"
        );
        assert_eq!(fs::read_to_string(path).unwrap(), save);
    }
}

#[test]
fn a_second_copy_plays_a_copy_of_the_open_game() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = open(&folder);
    let mut second = open(&folder);
    first.saves.begin(record(3));
    let copy = second.saves.resume(&Which::Latest).unwrap().record;
    first.saves.append(&[Entry::Undo]);
    second
        .saves
        .append(&[Entry::Move(copy.restore().0.legal_moves().remove(0))]);
    second.saves.begin(record(9));
    let count = |name| {
        files(&folder, name)
            .iter()
            .map(|path| moves(&Record::read(path).unwrap().0))
            .sum::<usize>()
    };
    assert_eq!((count("playing"), count("history")), (2 + 9, 4));
}

#[test]
fn the_history_drops_its_oldest_games_whatever_the_clock_says() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("history")).unwrap();
    let old = record(1).to_text();
    // As if the clock had been centuries ahead, and had then run backward.
    let name = |number: usize| {
        folder
            .path()
            .join(format!("history/2048-9{number:015}-1.record"))
    };
    for number in 0..HISTORY_CAP {
        fs::write(name(number), &old).unwrap();
        let time = std::time::UNIX_EPOCH + Duration::from_secs(9_000_000_000 - number as u64);
        fs::File::open(name(number))
            .unwrap()
            .set_modified(time)
            .unwrap();
    }
    let mut store = open(&folder);
    for moves in [2, 3, 4] {
        store.saves.begin(record(moves));
    }
    store.wait_for_files(Duration::MAX);
    let page = store.saves.history(0, 3);
    let newest: Vec<usize> = page.records.iter().flatten().map(moves).collect();
    assert_eq!((page.total, newest), (HISTORY_CAP, vec![3, 2, 1]));
    assert_eq!(
        [0, 1, 2].map(|number| name(number).exists()),
        [false, false, true]
    );
}

#[test]
fn a_damaged_record_is_a_game_or_an_error() {
    let mut texts = Vec::new();
    for &game in games::ALL {
        let setup = Setup::built_in(game, game.levels().len() / 2 + 1, None).unwrap();
        let mut play = setup.start();
        for step in game.replay_solution(setup.level(), setup.seed).unwrap() {
            play.make(&step).unwrap();
        }
        play.undo();
        play.snapshot();
        texts.push(
            Record::new("won".into(), day("2026-12-25"), setup, play.take_entries()).to_text(),
        );
    }
    let verified = std::cell::Cell::new(0);
    proptest!(seeded(2400), |(which: Index, damages in damages())| {
        if let Ok((record, _)) = Record::parse(&damaged(which.get::<String>(&texts), &damages)) {
            record.restore().0.state();
            verified.set(verified.get() + usize::from(record.verify().is_ok()));
        }
    });
    assert!(verified.get() > 100, "{verified:?}");
}
