//! A script for each way of getting a rank, a star or a streak without earning it.

use serde_json::{Value, json};

use crate::results::scores;
use crate::support::{Folder, games, run, script, state_after, winning_script};

const DAILY: &str = "--game pipes --daily";
const LEVEL: &str = "--game pipes --level 1";
const WATCH: &str = "key v\nwait 600s\nexpect status = won\n";
/// Ten slides that score.
const SLIDES: &str = "key a s d s a s d s a s\n";

fn play(data: &Folder, player: &str, flags: &str, lines: &str) {
    script(
        &format!("{flags} --player {player} --data-dir {data}"),
        lines,
    )
    .passed();
}

/// Each row of each board, as its board, player, whether it is assisted, and its attempts.
fn standings(data: &Folder) -> Vec<Value> {
    let mut rows = Vec::new();
    for board in scores(data, "")["standings"].as_array().unwrap() {
        for (row, rank) in board["rows"].as_array().unwrap().iter().zip(1..) {
            assert_eq!(row["rank"], rank);
            let name = if board["mode"] == "daily" {
                &board["mode"]
            } else {
                &board["board"]
            };
            rows.push(json!([
                name,
                row["player"],
                row["assisted"],
                row["attempts"]
            ]));
        }
    }
    rows
}

fn results_in_tables(data: &Folder) -> usize {
    let tables = scores(data, "")["tables"].clone();
    tables
        .as_array()
        .unwrap()
        .iter()
        .map(|table| table["scores"].as_array().unwrap().len())
        .sum()
}

fn first_move(flags: &str) -> String {
    winning_script(flags).lines().next().unwrap().to_owned() + "\n"
}

#[test]
fn watching_it_play_earns_nothing() {
    let data = Folder::new();
    for flags in [DAILY, LEVEL] {
        play(
            &data,
            "ada",
            flags,
            &format!("{WATCH}expect stars = 0\nexpect \"earns nothing\""),
        );
    }
    // Nor does making only the last move oneself.
    play(
        &data,
        "ada",
        LEVEL,
        &format!("{WATCH}undo\nmove flow\nexpect status = won\nexpect stars = 0"),
    );
    let counts = scores(&data, "ada")["statistics"]["pipes"].clone();
    assert_eq!(
        [&counts["won"], &counts["stars"], &counts["daily_streak"]],
        [0, 0, 0]
    );
    assert_eq!(
        (standings(&data), results_in_tables(&data)),
        (Vec::new(), 0)
    );
}

#[test]
fn watching_keeps_what_the_player_had_scored_and_undo_takes_the_watching_back() {
    let data = Folder::new();
    let own = state_after("--game 2048", SLIDES)["score"].clone();
    play(
        &data,
        "ada",
        "--game 2048",
        &format!("{SLIDES}key v\nwait 20s\nexpect score > {own}"),
    );
    let row = &scores(&data, "")["standings"][0]["rows"][0];
    assert_eq!((&row["score"], &row["assisted"]), (&own, &json!(false)));
    let lines = format!(
        "{WATCH}{}{}expect stars = 3",
        "undo\n".repeat(9),
        winning_script(LEVEL)
    );
    script(LEVEL, &lines).passed();
}

#[test]
fn a_win_with_help_keeps_its_stars_drawn_differently() {
    let data = Folder::new();
    let win = winning_script(LEVEL);
    play(
        &data,
        "ada",
        LEVEL,
        &format!("hint\n{win}expect stars = 3\nkey b\nexpect \"✦✦✦\"\nexpect not \"★★★\""),
    );
    let first = first_move(LEVEL);
    play(
        &data,
        "bob",
        LEVEL,
        &format!("{first}undo\n{win}key b\nexpect \"✦✦✦\""),
    );
    play(
        &data,
        "bob",
        LEVEL,
        &format!("{win}key b\nexpect \"★★★\"\nexpect not \"✦\""),
    );
    assert_eq!(
        standings(&data),
        [
            json!(["first-drop", "bob", false, 1]),
            json!(["first-drop", "ada", true, 1])
        ]
    );
}

#[test]
fn a_daily_result_carries_the_attempts_and_the_help_that_came_before() {
    let data = Folder::new();
    let win = winning_script(DAILY);
    let first = first_move(DAILY);
    play(&data, "watcher", DAILY, WATCH);
    play(
        &data,
        "watcher",
        DAILY,
        &format!("{win}expect \"earlier help\"\nexpect \"2 attempts\""),
    );
    play(&data, "peeker", DAILY, &format!("hint\nkey n\n{win}"));
    play(
        &data,
        "trier",
        DAILY,
        &format!("{first}key n\n{first}key n\n{win}expect \"3 attempts\""),
    );
    play(&data, "slow", DAILY, &format!("wait 60s\n{win}"));
    play(
        &data,
        "quick",
        &format!("{DAILY} --record {data}/record"),
        &format!("wait 50s\n{win}expect \"no help\""),
    );
    play(
        &data,
        "student",
        &format!("replay {data}/record"),
        &format!("wait 60s\nopen {DAILY}\n{win}"),
    );
    let row = |player, assisted, attempts| json!(["daily", player, assisted, attempts]);
    let expected = [
        row("quick", false, 1),
        row("slow", false, 1),
        row("trier", false, 3),
        row("peeker", true, 1),
        row("student", true, 1),
        row("watcher", true, 2),
    ];
    assert_eq!(standings(&data), expected);
}

#[test]
fn only_the_first_win_on_its_day_is_ranked() {
    let data = Folder::new();
    let win = winning_script(DAILY);
    play(
        &data,
        "ada",
        DAILY,
        &format!("hint\n{win}key n\n{win}expect \"only the first win\""),
    );
    for date in ["2026-01-01", "2999-01-01"] {
        let other_day = format!("{DAILY} {date}");
        play(
            &data,
            "ada",
            &other_day,
            &format!("{}expect \"Practice\"", winning_script(&other_day)),
        );
    }
    assert_eq!(
        (standings(&data), results_in_tables(&data)),
        (vec![json!(["daily", "ada", true, 1])], 1)
    );
    assert_eq!(
        scores(&data, "ada")["statistics"]["pipes"]["daily_streak"],
        1
    );
}

#[test]
fn a_daily_record_is_shown_only_to_those_who_have_won_it() {
    let data = Folder::new();
    let win = winning_script(DAILY);
    let watch = "open\nclick \"Daily puzzles\"\nkey down down tab enter\n";
    play(&data, "ada", DAILY, &win);
    play(
        &data,
        "bob",
        DAILY,
        &format!("{WATCH}{watch}expect screen = daily\nexpect \"Win this puzzle first\""),
    );
    play(
        &data,
        "bob",
        DAILY,
        &format!(
            "{win}open\nexpect \"1 of {}\"\n{watch}expect screen = replay",
            games().len()
        ),
    );
}

#[test]
fn one_game_is_one_result_however_often_it_is_continued() {
    let data = Folder::new();
    play(&data, "ada", "--game 2048", &format!("{SLIDES}key n"));
    for round in 0..10 {
        let moves = ["key w d ", "key d w "][round % 2].to_owned() + &"a s ".repeat(round * 7 % 10);
        play(
            &data,
            "ada",
            "",
            &format!("click \"History\"\nkey end c\nexpect moves <= 10\n{moves}"),
        );
    }
    assert_eq!(results_in_tables(&data), 1);
    assert_eq!(
        standings(&data),
        [json!(["4x4", "ada", true, 1])],
        "the best of ten tries had foresight"
    );
    assert_eq!(scores(&data, "ada")["statistics"]["2048"]["played"], 1);
}

#[test]
fn a_game_that_is_continued_once_stays_unassisted() {
    let data = Folder::new();
    play(
        &data,
        "ada",
        "--game 2048",
        &format!("{SLIDES}key n\nopen\nclick \"History\"\nkey c\n{SLIDES}"),
    );
    assert_eq!(standings(&data), [json!(["4x4", "ada", false, 1])]);
}

#[test]
fn a_finished_result_without_help_is_not_lost_to_an_undo() {
    let data = Folder::new();
    play(
        &data,
        "ada",
        LEVEL,
        &format!(
            "{}undo\nredo\nexpect \"already has its result\"",
            winning_script(LEVEL)
        ),
    );
    assert_eq!(
        (standings(&data), results_in_tables(&data)),
        (vec![json!(["first-drop", "ada", false, 1])], 1)
    );
}

#[test]
fn another_players_game_earns_nothing() {
    let data = Folder::new();
    let all_but_the_flow = winning_script(LEVEL)
        .split("move flow")
        .next()
        .unwrap()
        .to_owned();
    let take_over = "key end enter\nmove flow\nexpect status = won\n";
    play(
        &data,
        "ada",
        &format!("{LEVEL} --record {data}/ada"),
        &all_but_the_flow,
    );
    script(
        &format!("{LEVEL} --record {data}/stranger"),
        &all_but_the_flow,
    )
    .passed();
    for record in ["ada", "stranger"] {
        play(
            &data,
            "bob",
            &format!("replay {data}/{record}"),
            &format!("{take_over}expect \"earns nothing\""),
        );
    }
    play(&data, "ada", &format!("replay {data}/ada"), take_over);
    assert_eq!(standings(&data), [json!(["first-drop", "ada", false, 1])]);
    assert_eq!(scores(&data, "bob")["statistics"]["pipes"]["stars"], 0);
}

#[test]
fn many_wins_by_one_player_push_nobody_out() {
    let data = Folder::new();
    let win = winning_script(LEVEL);
    play(&data, "ada", LEVEL, &format!("{win}key n\n").repeat(12));
    play(
        &data,
        "bob",
        LEVEL,
        &format!("{win}expect \"Your rank: 2nd of 2\""),
    );
    assert_eq!(standings(&data).len(), 2);
}

#[test]
fn a_chosen_seed_stands_only_beside_the_same_game() {
    let data = Folder::new();
    let code = |flags| state_after(flags, "")["code"].as_str().unwrap().to_owned();
    let dealt = code("--game 2048");
    let chosen = code("--game 2048 --seed 5");
    play(&data, "ada", "--game 2048", SLIDES);
    play(&data, "bob", &format!("--code {dealt}"), SLIDES);
    play(&data, "cy", "--game 2048 --seed 5", SLIDES);
    play(&data, "cy", "--game 2048", SLIDES);
    let mut boards: Vec<String> = standings(&data)
        .iter()
        .map(|row| format!("{} {}", row[0], row[1]))
        .collect();
    boards.sort();
    let mut expected = [
        ("4x4", "ada"),
        (&dealt, "ada"),
        (&dealt, "bob"),
        (&chosen, "cy"),
    ]
    .map(|(board, player)| format!("{board:?} {player:?}"));
    expected.sort();
    assert_eq!(boards, expected);
}

#[test]
fn whenever_the_clock_is_stopped_the_board_is_hidden() {
    let timed = "--game match3 --mode timed --seed 1";
    let swap = format!(
        "move {}\n",
        script(timed, "legal").passed().json()[0].as_str().unwrap()
    );
    let data = Folder::new();
    let shows_board = |lines: &str| {
        let screen = script(
            &format!("{timed} --data-dir {data}"),
            &format!("{swap}{lines}\nscreen"),
        )
        .passed()
        .out;
        // Below the title, which is drawn in blocks too.
        screen.lines().skip(6).any(|line| line.contains('▀'))
    };
    assert!(shows_board(""));
    for lines in [
        "key o",
        "key ?",
        "key esc",
        "key esc o",
        "key m",
        "key m down down enter",
        "key n m\nclick \"History\"",
    ] {
        assert!(!shows_board(lines), "{lines}");
    }
    // A replay does show it.
    let continued = state_after(
        &format!("--data-dir {data}"),
        "click \"History\"\nkey enter end enter",
    );
    assert_eq!(
        (&continued["screen"], &continued["assisted"]),
        (&json!("game"), &json!(true))
    );
}

#[test]
fn two_levels_of_one_name_keep_their_own_stars_and_scores() {
    let data = Folder::new();
    let level = |seed| {
        run(&format!("generate --game pipes --size 5x5 --seed {seed}"))
            .passed()
            .out
    };
    let path = data.write("players/ada/levels/1.toml", &level(1));
    let flags = format!("--level {path}");
    let stars = |stars| format!("click \"My levels\"\nexpect \"{stars}\"");
    play(&data, "ada", &flags, &winning_script(&flags));
    data.write(
        "players/ada/levels/1.toml",
        &format!("# Still the same level.\n{}", level(1)),
    );
    play(&data, "ada", "", &stars("★★★"));
    data.write("players/ada/levels/1.toml", &level(2));
    play(&data, "ada", "", &stars("☆☆☆"));
    play(&data, "ada", &flags, &winning_script(&flags));
    let rows = standings(&data);
    assert!(rows.len() == 2 && rows[0][0] != rows[1][0], "{rows:?}");
}

#[test]
fn moves_that_were_shown_are_help_however_the_board_is_reached_again() {
    let data = Folder::new();
    let win = winning_script(LEVEL);
    play(&data, "first", LEVEL, &win);
    let ways = [
        ("restarter", format!("{WATCH}key n n\n")),
        ("relister", format!("{WATCH}key b enter\n")),
        ("hinted", "hint\nkey n\n".into()),
        (
            "student",
            format!(
                "open\nclick \"Scores\"\nclick \"Pipes\"\nclick result:1\nexpect screen = replay\nopen {LEVEL}\n"
            ),
        ),
    ];
    for (player, way) in ways {
        play(
            &data,
            player,
            LEVEL,
            &format!("{way}{win}expect \"earlier help\""),
        );
    }
    let helped = standings(&data).iter().filter(|row| row[2] == true).count();
    assert_eq!(helped, 4);
}

#[test]
fn help_in_one_copy_of_a_game_is_help_in_all() {
    let data = Folder::new();
    let win = winning_script(DAILY);
    let (first, rest) = win.split_once('\n').unwrap();
    let in_a_copy = "key n m\nclick \"History\"\nkey c\nundo\nkey n m\n";
    let in_the_original = "click \"History\"\nkey end c\nexpect assisted = false\n";
    play(
        &data,
        "ada",
        DAILY,
        &format!("{first}\n{in_a_copy}{in_the_original}{rest}"),
    );
    assert_eq!(standings(&data), [json!(["daily", "ada", true, 1])]);
}

#[test]
fn what_comes_after_a_result_does_not_change_it() {
    let win = winning_script(DAILY);
    let back = format!(
        "key n\n{}hint\nundo\nundo\nexpect status = won\n",
        first_move(DAILY)
    );
    let card = "expect \"no help\"\nexpect not \"2 attempts\"\nexpect not \"earlier help\"";
    play(&Folder::new(), "ada", DAILY, &format!("{win}{back}{card}"));
}
