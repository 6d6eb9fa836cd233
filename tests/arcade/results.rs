//! The database of results: importing the release's files, many writers, and faults.

use std::fs;
use std::process::{Command, Stdio};

use rustix::fs::{CWD, FileType, Mode, OFlags, mknodat};
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::support::{Folder, arcade, in_repository, run, script, state_after, winning_script};
use crate::terminal::start;

const RELEASED: &str = "tests/released/1/data";

pub fn scores(data: &Folder, player: &str) -> Value {
    let player = if player.is_empty() {
        String::new()
    } else {
        format!("--player {player}")
    };
    run(&format!("scores --json --data-dir {data} {player}"))
        .passed()
        .json()
}

fn pipes_stars(data: &Folder) -> Value {
    scores(data, "")["statistics"]["pipes"]["stars"].clone()
}

fn win_a_level(data: &Folder) -> crate::support::Run {
    let level = "--game pipes --level 1";
    script(
        &format!("{level} --data-dir {data}"),
        &winning_script(level),
    )
    .passed()
}

/// All that the release printed of its folder is there, and what its stand-ins held as well.
fn assert_imported_whole(data: &Folder) {
    let released = fs::read_to_string(in_repository(&format!("{RELEASED}-scores.json"))).unwrap();
    let released: Value = serde_json::from_str(&released).unwrap();
    for (name, player) in [("-", ""), ("ada", "ada"), ("bob", "bob")] {
        let mut expected = released[name]["statistics"].clone();
        let mut found = scores(data, player);
        if player == "bob" {
            expected["match3"] = json!({"played": 1, "won": 1, "moves": found["statistics"]["match3"]["moves"], "stars": 3, "daily_streak": 0});
            expected["pipes"] = json!({"played": 3, "won": 3, "moves": found["statistics"]["pipes"]["moves"], "stars": 6, "daily_streak": 0});
        }
        // A streak depends on the day of the test.
        found["statistics"]["pipes"]["daily_streak"] = expected["pipes"]["daily_streak"].clone();
        for (game, statistics) in expected.as_object().unwrap() {
            assert_eq!(&found["statistics"][game], statistics, "{name}: {game}");
        }
        let tables = found["tables"].as_array_mut().unwrap();
        let is_from_a_stand_in =
            |table: &Value| table["board"] == "first-swap" || table["board"] == "round-the-bend";
        assert_eq!(
            tables
                .iter()
                .filter(|table| is_from_a_stand_in(table))
                .count(),
            2
        );
        tables.retain(|table| !is_from_a_stand_in(table));
        assert_eq!(found["tables"], released[name]["tables"], "{name}");
    }
}

#[test]
fn the_released_folder_is_imported_whole_once_and_left_as_it_is() {
    let data = Folder::copy_of(RELEASED);
    assert_imported_whole(&data);
    assert_imported_whole(&data);
    let mut compare = Command::new("diff");
    compare
        .args(["-r", "-x", "arcade.db*"])
        .arg(in_repository(RELEASED))
        .arg(data.to_string());
    assert!(compare.status().unwrap().success());
    let lines = "click \"Settings\"\nexpect \"‹ light ›\"\nkey esc\nclick \"Scores\"\nclick \"Pipes\"\n\
                 click \"Level 1\"\nclick result:3\nexpect screen = replay";
    script(&format!("--player ada --data-dir {data}"), lines).passed();
}

#[test]
fn a_game_from_the_release_goes_on_as_the_same_result() {
    let data = Folder::copy_of(RELEASED);
    let before = scores(&data, "bob");
    let state = state_after(
        &format!("--game 2048 --player bob --data-dir {data}"),
        "key a s d s a s d s",
    );
    let after = scores(&data, "bob");
    let counts = |scores: &Value, name: &str| scores["statistics"]["2048"][name].as_u64().unwrap();
    assert_eq!(counts(&after, "played"), counts(&before, "played"));
    assert_eq!(
        counts(&after, "moves"),
        counts(&before, "moves") + state["moves"].as_u64().unwrap() - 10
    );
    let classic = after["tables"][0]["scores"].as_array().unwrap();
    let own: Vec<_> = classic
        .iter()
        .filter(|score| score["player"] == "bob")
        .collect();
    assert_eq!((own.len(), &own[0]["score"]), (1, &state["score"]));
}

#[test]
fn a_kill_in_the_middle_of_the_import_leaves_all_of_it_for_next_time() {
    let data = Folder::copy_of(RELEASED);
    // The import stops at this pipe, with the scores and two players taken in.
    let pipe = data.join("players/bob/history/2048-1-1.record");
    mknodat(CWD, &pipe, FileType::Fifo, Mode::RWXU, 0).unwrap();
    let mut importing = arcade(&format!("scores --data-dir {data}"))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let _writer = rustix::fs::open(&pipe, OFlags::WRONLY, Mode::empty()).unwrap();
    importing.kill().unwrap();
    importing.wait().unwrap();
    fs::remove_file(pipe).unwrap();
    assert_imported_whole(&data);
}

#[test]
fn a_dozen_writers_at_once_lose_nothing() {
    let data = Folder::copy_of(RELEASED);
    let win = |level| {
        format!(
            "open --game pipes --level {level}\n{}",
            winning_script(&format!("--game pipes --level {level}"))
        )
    };
    let lines: String = (5..10).map(win).collect();
    std::thread::scope(|scope| {
        for writer in 0..12 {
            let arguments = format!("--player writer{} --data-dir {data}", writer % 6);
            let lines = &lines;
            scope.spawn(move || script(&arguments, lines).passed());
        }
    });
    for writer in 0..6 {
        assert_eq!(
            scores(&data, &format!("writer{writer}"))["statistics"]["pipes"]["won"],
            10
        );
    }
    let all = scores(&data, "ada");
    let has_six = |board: &&Value| board["rows"].as_array().unwrap().len() == 6;
    assert_eq!(
        all["standings"]
            .as_array()
            .unwrap()
            .iter()
            .filter(has_six)
            .count(),
        5
    );
    assert_eq!(all["statistics"]["pipes"]["won"], 3);
}

#[test]
fn a_win_under_a_held_lock_is_shown_at_once_and_stored_later() {
    for is_killed in [false, true] {
        let data = Folder::new();
        scores(&data, "");
        let other = rusqlite::Connection::open(data.join("arcade.db")).unwrap();
        other.execute_batch("BEGIN EXCLUSIVE").unwrap();
        let mut pty = start("--game 2048 --level 1", &data);
        pty.send("aaa");
        pty.wait_for("Level complete!");
        pty.wait_for("NOT SAVED");
        if is_killed {
            pty.signal(Signal::KILL);
            pty.exit_code();
        }
        drop(other);
        if !is_killed {
            pty.wait_until("the mark to go", |pty| {
                !pty.screen().contents().contains("NOT SAVED")
            });
        }
        let counts = &scores(&data, "")["statistics"]["2048"];
        assert_eq!((&counts["won"], &counts["stars"]), (&json!(1), &json!(3)));
    }
}

#[test]
fn a_damaged_or_newer_database_is_kept_and_the_results_come_back_from_the_saves() {
    type Spoil = fn(&Folder);
    let spoil: [(Spoil, &str); 2] = [
        (
            |data| drop(data.write("arcade.db", &"rubbish ".repeat(999))),
            "is damaged",
        ),
        (
            |data| {
                let db = rusqlite::Connection::open(data.join("arcade.db")).unwrap();
                db.pragma_update(None, "user_version", 99).unwrap();
            },
            "newer version",
        ),
    ];
    for (spoil, cause) in spoil {
        let data = Folder::new();
        spoil(&data);
        let before = fs::read(data.join("arcade.db")).unwrap();
        win_a_level(&data).assert_stopped(0, cause);
        script(
            &format!("--game pipes --data-dir {data}"),
            "expect \"arcade.db is\"",
        )
        .passed();
        assert_eq!(pipes_stars(&data), 3);
        assert_eq!(fs::read(data.join("arcade.db")).unwrap(), before);
        fs::remove_file(data.join("arcade.db")).unwrap();
        assert_eq!(
            (pipes_stars(&data), win_a_level(&data).err),
            (json!(3), String::new())
        );
    }
}

#[test]
fn the_text_says_whose_statistics_it_shows() {
    let data = Folder::copy_of(RELEASED);
    let text = run(&format!("scores --player ada --data-dir {data}"))
        .passed()
        .out;
    assert!(
        text.starts_with("Statistics of ada") && text.contains("bob  with help"),
        "{text}"
    );
}

#[test]
fn the_menu_remembers_the_size_and_difficulty_of_each_mode() {
    let data = Folder::new();
    let arguments = format!("--player ada --data-dir {data}");
    let modes = "expect \"Playing as ada\"\nclick \"Pipes\"";
    script(
        &arguments,
        &format!("{modes}\nkey right right tab\nclick \"Network\"\nopen --game 2048"),
    )
    .passed();
    script(
        &arguments,
        &format!("{modes}\nexpect \"Network       hard 12×12\"\nexpect \"normal 10×10\""),
    )
    .passed();
}

#[test]
fn a_win_leads_back_to_its_chapter_and_the_last_one_to_an_ending() {
    let win = |level| {
        format!(
            "open --game 2048 --level {level}\n{}",
            winning_script(&format!("--game 2048 --level {level}"))
        )
    };
    let ordinary = "expect \"Your rank: 1st of 1\"\nexpect not \"Chapter\"";
    let chapter = "expect \"Chapter 1: Small change\"";
    let lines = [
        &win(5),
        chapter,
        "expect \"1 of 5 levels\"",
        "key enter\nexpect level = 6",
        &win(1),
        &win(2),
        &win(3),
        ordinary,
        "click list\nexpect screen = levels\nexpect chosen contains \"Around the bend\"\nexpect \"Small change\"",
        "key right\nexpect \"Long division\"\nkey esc\nexpect screen = modes",
        &win(4),
        chapter,
        "expect \"5 of 5 levels\"",
        &win(20),
        "expect \"Chapter 4: The reckoning\"\nexpect not \"campaign\"",
        &(6..=32)
            .filter(|&level| level != 20)
            .map(win)
            .collect::<String>(),
        "expect \"The 2048 campaign\"\nexpect \"32 of 32 levels\"",
    ];
    script("", &lines.join("\n")).passed();
    let list = run("list --json").passed().json();
    assert_eq!(list["games"][0]["levels"][5]["chapter"], "Long division");
}

#[test]
fn a_badge_is_shown_when_it_is_earned_and_only_without_help() {
    let network = "--game pipes --mode network --size 10x10 --seed 1";
    let win = winning_script(network);
    let profile = "open\nkey p 3";
    script(
        network,
        &format!("hint\n{win}expect not \"New:\"\n{profile}\nexpect \"PROFILE · 0 of \""),
    )
    .passed();
    let covered_up = format!("hint\nopen {network}\n{win}undo\nhint\n");
    script(
        network,
        &format!("{covered_up}{profile}\nexpect \"PROFILE · 0 of \""),
    )
    .passed();
    let again = format!("open {network}\n{win}expect not \"New:\"");
    script(
        network,
        &format!(
            "{win}expect \"New: Town planner\"\n{again}\n{profile}\nexpect \"◆ Town planner\""
        ),
    )
    .passed();
    let first_swap = "open --game match3 --level 7\n".to_owned()
        + winning_script("--game match3 --level 7")
            .lines()
            .next()
            .unwrap();
    script(
        "",
        &format!("{first_swap}\nexpect status = playing\nexpect \"New badge: Five in a line\""),
    )
    .passed();
}
