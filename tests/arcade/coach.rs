//! Hints with their reasons, and reviews: on screen and from the command line.

use serde_json::{Value, json};

use crate::results::scores;
use crate::support::{Folder, run, script, state_after, winning_script};

/// A game need not give reasons.
const COACHED: [&str; 4] = ["2048", "match3", "pipes", "bubbles"];
const NETWORK: &str = "--game pipes --level 6";
const LEVEL: &str = "--game pipes --level 1";

/// Two merges win it, and there is no move to spare.
const TIGHT: &str = "game = '2048'\ngoal.tile = 32\nmove_limit = 2\n\
    board = '''\n8 8 16\n. . .\n. . .\n'''\n";

fn review(flags: &str, lines: &str) -> Value {
    let folder = Folder::new();
    script(&format!("{flags} --record {folder}/game"), lines).passed();
    run(&format!("review {folder}/game --json")).passed().json()
}

fn grades(review: &Value) -> Value {
    let moves = review["moves"].as_array().unwrap();
    moves.iter().map(|it| it["grade"].clone()).collect()
}

#[test]
fn a_hint_has_a_reason_until_the_board_changes() {
    for game in COACHED {
        let level = format!("--game {game} --level 3");
        assert_eq!(state_after(&level, "")["reason"], Value::Null);
        let state = state_after(&level, "hint");
        let text = state["reason"]["text"].as_str().unwrap();
        assert!(text.ends_with('.') && state["reason"]["rule"].is_string());
        assert!(!state["reason"]["cells"].as_array().unwrap().is_empty());
        let start: Vec<&str> = text.split(' ').take(2).collect();
        let step = state["hint"].as_str().unwrap();
        let lines = format!("hint\nexpect \"{}\"\nmove {step}", start.join(" "));
        assert_eq!(state_after(&level, &lines)["reason"], Value::Null);
    }
}

#[test]
fn the_first_hint_in_a_network_is_decided_by_its_border() {
    assert_eq!(state_after(NETWORK, "hint")["reason"]["rule"], "edge");
}

#[test]
fn a_lost_game_says_how_far_to_undo_and_that_is_far_enough() {
    let level = "--game 2048 --level 17";
    let astray = "key left down\n".repeat(5) + "key right\n";
    let reason = state_after(level, &format!("{astray}hint"))["reason"].clone();
    assert_eq!(reason["rule"], "lost");
    assert_eq!(
        reason["text"],
        "This cannot be won any more (2 moves left, 4 needed): undo 5 moves."
    );
    script(level, &format!("{astray}hint\nexpect not \"Slide \"")).passed();
    let undone = astray + &"undo\n".repeat(5) + "hint";
    assert_ne!(state_after(level, &undone)["reason"]["rule"], "lost");
}

#[test]
fn a_review_has_an_entry_for_each_move_and_repeats() {
    for game in COACHED {
        let level = format!("--game {game} --level 3");
        let win = winning_script(&level);
        let found = review(&level, &win);
        assert_eq!(found, review(&level, &win));
        assert!(found["accuracy"].as_u64().unwrap() <= 100);
        let moves = found["moves"].as_array().unwrap();
        let played = win.lines().filter_map(|line| line.strip_prefix("move "));
        assert_eq!(moves.len(), played.clone().count());
        for ((entry, played), number) in moves.iter().zip(played).zip(1..) {
            assert_eq!(entry["number"], number);
            assert_eq!(entry["played"], played);
            assert!(entry["best"].is_string() && entry["reason"]["text"].is_string());
        }
    }
}

#[test]
fn throwing_a_win_away_is_a_blunder_and_what_follows_has_no_grade() {
    let folder = Folder::new();
    let level = format!("--level {}", folder.write("tight.toml", TIGHT));
    let lost = review(&level, "move down\nmove left");
    assert_eq!(grades(&lost), json!(["blunder", null]));
    assert_eq!(lost["accuracy"], 0);
    let won = review(&level, "move down\nundo\nmove left\nmove left");
    assert_eq!(grades(&won), json!(["best", "best"]));
    assert_eq!(won["accuracy"], 100);
}

#[test]
fn a_forced_move_has_no_grade() {
    let folder = Folder::new();
    let board = "game = '2048'\nboard = '''\n2 4 2\n4 2 4\n. . .\n'''";
    let level = format!("--level {}", folder.write("forced.toml", board));
    assert_eq!(grades(&review(&level, "move down")), json!([null]));
}

#[test]
fn merging_on_an_open_board_is_no_slip() {
    let opening = review("--game 2048 --seed 3", &"key left down\n".repeat(8));
    let grades = grades(&opening);
    let is_fine = |grade: &Value| grade == "best" || grade == "good";
    assert!(grades.as_array().unwrap().iter().all(is_fine), "{grades}");
}

#[test]
fn a_file_that_is_no_record_is_not_reviewed() {
    let folder = Folder::new();
    run("review nowhere").assert_stopped(2, "nowhere");
    run("review README.md").assert_stopped(2, "README.md");
    script(
        &format!("--game 2048 --record {folder}/game"),
        "key a s d s",
    )
    .passed();
    let forged = folder.read("game").replacen("left", "up", 1);
    assert_eq!(
        run(&format!("review {}", folder.write("forged", &forged))).status,
        1
    );
}

#[test]
fn a_moment_can_be_tried_again_and_earns_nothing() {
    let data = Folder::new();
    let level = data.write("tight.toml", TIGHT);
    let lines = "move down\nmove left\nwait 2s\nclick \"Review this game\"\n\
        expect screen = review\nexpect review.moments = 1\nkey enter\n\
        expect review.grade = blunder\nexpect \"Better\"\nclick \"try it from here\"\n\
        expect screen = game\nexpect moves = 0\nkey left left\nexpect status = won\n\
        expect \"Practice\"\nkey z\nexpect review.move = 1\nkey esc esc\nexpect status = lost";
    script(&format!("--level {level} --data-dir {data}"), lines).passed();
    let statistics = &scores(&data, "")["statistics"]["2048"];
    assert_eq!(
        (&statistics["played"], &statistics["won"]),
        (&json!(1), &json!(0))
    );
}

#[test]
fn a_review_fills_in_and_can_be_left_before_it_is_done() {
    let win = winning_script(LEVEL);
    let lines = format!(
        "{win}wait 2s\nclock manual\nkey r\nexpect review.done = 0\nkey right esc\nwait 1s\n\
         expect screen = game\nkey r\nwait 1s\nexpect review.done > 0"
    );
    script(LEVEL, &lines).passed();
}

#[test]
fn a_review_is_help_with_the_next_try_and_leaves_the_result_as_it_was() {
    let data = Folder::new();
    let win = winning_script(LEVEL);
    let lines = format!("{win}wait 2s\nkey r esc n\n{win}expect \"earlier help\"");
    script(&format!("{LEVEL} --data-dir {data}"), &lines).passed();
    assert_eq!(
        scores(&data, "")["standings"][0]["rows"][0]["assisted"],
        false
    );
}

#[test]
fn a_game_that_goes_on_after_its_review_has_had_help() {
    let data = Folder::new();
    let flags = format!("--data-dir {data}");
    let slides = "key a s d s a s d s\n";
    script(&format!("--game 2048 {flags}"), &format!("{slides}key n")).passed();
    script(&flags, &format!("click \"History\"\nkey r esc c\n{slides}")).passed();
    assert_eq!(
        scores(&data, "")["standings"][0]["rows"][0]["assisted"],
        true
    );
}

#[test]
fn accuracy_joins_the_profile_of_an_older_database() {
    let data = Folder::copy_of("tests/formats/2");
    let flags = format!("--player ada --data-dir {data}");
    script(&flags, "key p 3\nexpect not \"Accuracy\"").passed();
    let lines = winning_script(LEVEL) + "wait 2s\nkey r\nexpect review.accuracy = 100";
    script(&format!("{LEVEL} {flags}"), &lines).passed();
    script(&flags, "key p 3\nexpect \"Accuracy\"\nexpect \"100%\"").passed();
}

#[test]
fn a_card_says_what_a_review_costs_and_a_review_how_to_read_it() {
    let folder = Folder::new();
    let level = format!("--level {}", folder.write("tight.toml", TIGHT));
    let lines = "move down\nmove left\nwait 2s\nexpect \"counts as help on a retry\"\n\
        key r ?\nexpect \"not for the luck\"\nkey esc\nexpect screen = review";
    script(&level, lines).passed();
}
