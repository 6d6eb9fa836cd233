//! Resuming, progress, scores and records, across real processes.

use std::process::Command;
use std::time::Duration;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::support::{BINARY, Folder, feed, games, run, script, state_after, winning_script};
use crate::terminal::{GAME, start};

fn essentials(state: &Value) -> Value {
    json!([
        state["board"],
        state["score"],
        state["moves"],
        state["seed"],
        state["level"]
    ])
}

#[test]
fn every_game_resumes_with_its_undo_history() {
    for game in games() {
        let data = Folder::new();
        let choice = format!("--game {game} --level 5");
        let first_move = winning_script(&choice).lines().next().unwrap().to_owned();
        let played = state_after(&format!("{choice} --data-dir {data}"), &first_move);
        let by_flag = state_after(&format!("--game {game} --data-dir {data}"), "");
        let by_menu = state_after(&format!("--data-dir {data}"), "click \"Continue\"");
        assert_eq!(
            [essentials(&by_flag), essentials(&by_menu)],
            [essentials(&played), essentials(&played)]
        );
        let undone = state_after(&format!("--game {game} --data-dir {data}"), "undo");
        assert_eq!(essentials(&undone), essentials(&state_after(&choice, "")));
        assert_eq!(
            essentials(&state_after(
                &format!("--game {game} --data-dir {data}"),
                "redo"
            )),
            essentials(&played)
        );
    }
}

#[test]
fn the_timed_clock_stops_and_resumes() {
    let data = Folder::new();
    let pauses =
        "wait 20s\nkey esc\nwait 100s\nkey esc\nresize 10x5\nwait 100s\nresize 80x24\nwait 500ms";
    script(
        &format!("--game match3 --mode timed --data-dir {data}"),
        pauses,
    )
    .passed();
    let resumed = "expect time_left = 39.5\nhint\nexpect hint = null\nwait 39s\nexpect status = playing\nwait 1s\nexpect status != playing";
    script(&format!("--game match3 --data-dir {data}"), resumed).passed();
}

#[test]
fn a_kill_at_any_moment_loses_no_move_that_was_shown() {
    let data = Folder::new();
    let mut pty = start(GAME, &data);
    pty.wait_for("Moves 0");
    pty.send("a");
    pty.wait_for("Moves 1");
    for round in 0..20_u64 {
        let shown = |pty: &mut crate::pty::Pty| {
            let screen = pty.screen().contents();
            screen.split("Moves").nth(1).and_then(|rest| {
                rest.split_whitespace()
                    .next()?
                    .replace(',', "")
                    .parse::<u64>()
                    .ok()
            })
        };
        pty.wait_until("the game", |pty| shown(pty).is_some());
        for _ in 0..round % 4 {
            pty.send("asdw");
            pty.read(Duration::from_millis(20));
        }
        pty.send("asdw".repeat(20));
        pty.read(Duration::from_micros(round * 617 % 3000));
        pty.signal(Signal::KILL);
        pty.exit_code();
        let seen = shown(&mut pty).unwrap_or(0);
        let record = std::fs::read_dir(data.join("playing"))
            .unwrap()
            .next()
            .unwrap()
            .unwrap()
            .path();
        let verified = run(&format!("replay --verify {}", record.display()))
            .passed()
            .json();
        assert!(verified["moves"].as_u64().unwrap() >= seen);
        pty = start("--game 2048", &data);
        pty.wait_until("the same game", |pty| {
            shown(pty) == verified["moves"].as_u64()
        });
    }
}

#[test]
fn copies_that_run_at_once_lose_nothing_of_each_other() {
    let data = Folder::new();
    let all_levels = |game: &str| -> String {
        (1..=5)
            .map(|level| {
                format!(
                    "open --game {game} --level {level}\n{}",
                    winning_script(&format!("--game {game} --level {level}"))
                )
            })
            .collect()
    };
    let scripts: Vec<String> = games().iter().map(|game| all_levels(game)).collect();
    std::thread::scope(|scope| {
        for lines in scripts.iter().chain(&scripts) {
            scope.spawn(|| script(&format!("--data-dir {data}"), lines).passed());
        }
    });
    let scores = run(&format!("scores --json --data-dir {data}"))
        .passed()
        .json();
    assert!(
        games()
            .iter()
            .all(|game| scores["statistics"][game]["won"] == 10),
        "{scores}"
    );
    let tables = scores["tables"].as_array().unwrap();
    assert!(
        tables.len() == 5 * scripts.len()
            && tables
                .iter()
                .all(|table| table["scores"].as_array().unwrap().len() == 2)
    );
    assert_eq!(
        std::fs::read_dir(data.join("history")).unwrap().count(),
        10 * scripts.len()
    );
}

#[test]
fn a_win_leads_on_to_the_next_level_and_help_is_ranked_apart() {
    let data = Folder::new();
    let win = winning_script("--game pipes --level 1");
    script(&format!("--game pipes --data-dir {data}"), &win).passed();
    script(
        &format!("--game pipes --level 1 --data-dir {data}"),
        &format!("hint\n{win}"),
    )
    .passed();
    assert_eq!(
        state_after(&format!("--game pipes --data-dir {data}"), "")["level"],
        2
    );
    let scores = run(&format!("scores --json --data-dir {data}"))
        .passed()
        .json();
    assert_eq!(
        [
            &scores["tables"][0]["assisted"],
            &scores["tables"][1]["assisted"]
        ],
        [false, true]
    );
    script(
        &format!("--data-dir {data}"),
        "click \"Scores\"\nclick \"Pipes\"\nexpect \"Level 1 *\"\nexpect \"2 won\"",
    )
    .passed();
}

#[test]
fn a_replaced_game_comes_back_by_undo_or_from_the_history() {
    let data = Folder::new();
    let arguments = format!("--game 2048 --data-dir {data}");
    script(
        &arguments,
        "key a d a\nkey n\nexpect moves = 0\nundo\nexpect moves = 3\nexpect assisted = false",
    )
    .passed();
    script(&arguments, "expect moves = 3\nkey n a").passed();
    let history = "click \"History\"\nexpect \"1,000 games\"\nkey enter\nwait 5s\nexpect replay.step = 3\nkey esc c\nexpect screen = game";
    assert_eq!(
        state_after(&format!("--data-dir {data}"), history)["moves"],
        3
    );
}

#[test]
fn a_record_is_verified_watched_and_taken_over() {
    let data = Folder::new();
    let level = data.write(
        "own.toml",
        &run("generate --game match3 --seed 4").passed().out,
    );
    let win = winning_script(&format!("--level {level}"));
    let played = state_after(
        &format!("--level {level} --record {data}/game"),
        &format!("{win}undo\nredo"),
    );
    std::fs::remove_file(level).unwrap();
    assert_eq!(
        essentials(&run(&format!("replay --verify {data}/game")).passed().json()),
        essentials(&played)
    );
    let watch = "key space\nwait 5s\nexpect moves = 0\nkey right right left\nexpect moves = 1\nkey up space\nwait 600s\nexpect status = won\n\
                 key home right enter\nexpect screen = game\nexpect moves = 1\nexpect assisted = true";
    script(&format!("replay {data}/game"), watch).passed();
    let forged = data.write(
        "forged",
        &data
            .read("game")
            .replacen("\nmove ", "\nmove swap a1 c3\nmove ", 1),
    );
    run(&format!("replay --verify {forged}")).assert_stopped(1, "forged:2: ");
}

#[test]
fn a_daily_puzzle_starts_a_streak_and_has_a_line_to_paste() {
    let data = Folder::new();
    let date = state_after("--game pipes --daily", "")["code"]
        .as_str()
        .map(|code| format!("--code {code}"))
        .unwrap();
    script(
        &format!("{date} --data-dir {data}"),
        &format!("{}expect \"Pipes daily\"", winning_script(&date)),
    )
    .passed();
    assert_eq!(
        run(&format!("scores --json --data-dir {data}"))
            .passed()
            .json()["statistics"]["pipes"]["daily_streak"],
        1
    );
}

#[test]
fn settings_are_remembered_and_flags_override_them() {
    let data = Folder::new();
    script(
        &format!("--data-dir {data}"),
        "click \"Settings\"\nkey right",
    )
    .passed();
    script(
        &format!("--data-dir {data} --theme high-contrast --animation off"),
        "click \"Settings\"\nexpect \"high-contrast\"\nkey up enter",
    )
    .passed();
    script(
        &format!("--data-dir {data}"),
        "click \"Settings\"\nexpect \"‹ light ›\"\nexpect \"‹ full ›\"\nexpect not \"‹ off ›\"",
    )
    .passed();
}

#[test]
fn players_have_their_own_saves_and_share_the_scores() {
    let data = Folder::new();
    script(
        &format!("{GAME} --player Ada --data-dir {data}"),
        "key a w d s a w",
    )
    .passed();
    assert_eq!(
        state_after(&format!("--game 2048 --player bob --data-dir {data}"), "")["moves"],
        0
    );
    assert_eq!(
        state_after(&format!("--game 2048 --player ada --data-dir {data}"), "")["moves"],
        6
    );
    let scores = run(&format!("scores --json --player bob --data-dir {data}"))
        .passed()
        .json();
    assert_eq!(scores["tables"][0]["scores"][0]["player"], "ada");
}

#[test]
fn a_script_leaves_the_players_data_alone() {
    let data = Folder::new();
    feed(
        crate::support::arcade("--game 2048 --script -")
            .env("PUZZLE_ARCADE_DATA_DIR", data.to_string()),
        "key a d",
    )
    .passed();
    assert_eq!(std::fs::read_dir(data.to_string()).unwrap().count(), 0);
}

#[test]
fn without_a_place_to_save_the_game_plays_and_says_so_once() {
    let lines = "key a\nexpect \"not saving\"\nkey d a d a d a d a d a d a d a d\nkey n a d m\nexpect not \"not saving\"\nkey enter\nexpect moves = 2";
    script(&format!("{GAME} --data-dir /dev/null/x"), lines).passed();
    // A limit of no bytes a file fails each write, as a full disk does.
    let data = Folder::new();
    let full = format!("ulimit -f 0;  exec {BINARY} {GAME} --data-dir {data} --script -");
    feed(Command::new("sh").args(["-c", &full]), lines).assert_stopped(0, "not saving");
}
