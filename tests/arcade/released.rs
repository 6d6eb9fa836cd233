//! A release's games and scripts, which every later version must play the same.
//! `tests/released/README.md` says what the files hold.

use std::fs;

use crc::{CRC_32_ISO_HDLC, Crc};
use serde_json::Value;

use crate::support::{Folder, arcade, feed, files_in, in_repository, run, script, state_after};

const RELEASE: &str = "tests/released/1";

fn recorded(name: &str) -> String {
    fs::read_to_string(in_repository(RELEASE).join(name)).unwrap()
}

/// Each line of the file is a checksum, and the flags for which `text_of` must give that sum.
fn assert_checksums(name: &str, keep: impl Fn(&str) -> bool, text_of: impl Fn(&str) -> String) {
    let crc = Crc::<u32>::new(&CRC_32_ISO_HDLC);
    let lines = recorded(name);
    let lines: Vec<&str> = lines.lines().filter(|line| keep(line)).collect();
    assert!(lines.len() > 100);
    for line in lines {
        let (checksum, flags) = line.split_once(' ').unwrap();
        let text = text_of(flags);
        assert_eq!(
            format!("{:08x}", crc.checksum(text.as_bytes())),
            checksum,
            "{flags}\n{text}"
        );
    }
}

/// The text of the level that these flags start, from the header of its record.
fn level_text(flags: &str) -> String {
    let folder = Folder::new();
    script(&format!("{flags} --record {folder}/record"), "legal").passed();
    let record = folder.read("record");
    let header: Value = serde_json::from_str(record.lines().next().unwrap()).unwrap();
    header["level"].as_str().unwrap().to_owned()
}

/// A later version may add fields to an object, and nothing else.
fn holds(found: &Value, released: &Value) -> bool {
    match (found, released) {
        (Value::Object(found), Value::Object(released)) => released
            .iter()
            .all(|(name, value)| found.get(name).is_some_and(|found| holds(found, value))),
        (Value::Array(found), Value::Array(released)) => {
            found.len() == released.len() && found.iter().zip(released).all(|(a, b)| holds(a, b))
        }
        _ => found == released,
    }
}

/// A test each, so that the games can be checked side by side, or one alone.
macro_rules! for_each_game {
    ($($module:ident: $name:literal),*) => {$(
        mod $module {
            #[test]
            fn a_year_of_daily_puzzles_is_unchanged() {
                super::assert_dailies($name);
            }

            #[test]
            fn played_lines_end_in_the_same_state_by_flags_and_by_code() {
                super::assert_played_lines($name);
            }
        }
    )*};
}

for_each_game!(twenty48: "2048", match3: "match3", pipes: "pipes", bubbles: "bubbles");

fn assert_dailies(game: &str) {
    assert_checksums(
        "dailies.txt",
        |line| line.contains(&format!("--game {game} ")),
        level_text,
    );
}

fn assert_played_lines(game: &str) {
    let lines = recorded(&format!("played-{game}.jsonl"));
    assert!(lines.lines().count() > 40);
    for line in lines.lines() {
        let played: Value = serde_json::from_str(line).unwrap();
        let moves = played["moves"].as_array().unwrap().iter();
        let moves: String = moves
            .map(|step| format!("move {}\n", step.as_str().unwrap()))
            .collect();
        let by_code = format!("--code {}", played["state"]["code"].as_str().unwrap());
        for flags in [played["flags"].as_str().unwrap(), &by_code] {
            let state = state_after(flags, &moves);
            assert!(
                holds(&state, &played["state"]),
                "{flags}\n{state}\n{}",
                played["state"]
            );
        }
    }
}

#[test]
fn generated_levels_are_unchanged() {
    assert_checksums(
        "generated.txt",
        |_| true,
        |flags| run(&format!("generate {flags}")).passed().out,
    );
}

#[test]
fn the_boards_of_free_modes_are_unchanged() {
    assert_checksums("dealt.txt", |_| true, level_text);
}

#[test]
fn games_modes_and_levels_keep_their_places() {
    let released: Value = serde_json::from_str(&recorded("list.json")).unwrap();
    let now = run("list --json").passed().json();
    for (index, game) in released["games"].as_array().unwrap().iter().enumerate() {
        let mut found = now["games"][index].clone();
        for list in ["modes", "levels"] {
            found[list]
                .as_array_mut()
                .unwrap()
                .truncate(game[list].as_array().unwrap().len());
        }
        assert!(holds(&found, game), "{found}");
    }
}

#[test]
fn its_smoke_scripts_pass() {
    for path in files_in(&format!("{RELEASE}/tests/scripts"), "script") {
        feed(
            arcade("--script")
                .arg(path)
                .current_dir(in_repository(RELEASE)),
            "",
        )
        .passed();
    }
    for path in files_in(&format!("{RELEASE}/tests/scripts/editor"), "script") {
        let folder = Folder::new();
        let game = path.file_stem().unwrap().display();
        feed(
            arcade(&format!("edit {folder}/new.toml --game {game} --script")).arg(&path),
            "",
        )
        .passed();
    }
}
