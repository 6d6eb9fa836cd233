//! Flags, subcommands and exit statuses.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::{BINARY, Folder, arcade, feed, games, run, script, state_after};

const TINY: &str = "game = '2048'\nboard = '''\n2 2 .\n. . .\n. . .\n'''\n";

#[test]
fn bad_usage_exits_2_and_names_the_cause() {
    let table = [
        ("", "--script"),
        ("--game 2048", "--script"),
        ("--game pipse", "did you mean `pipes`?"),
        ("--game 2048 --mode clasic", "did you mean `classic`?"),
        ("--game 2048 --size 2x9", "from 3x3 to 8x8"),
        ("--game 2048 --size big", "such as 5x5"),
        ("--game 2048 --level 0", "no level 0"),
        ("--game 2048 --level 1 --mode classic", "does not go with"),
        ("--game pipes --mode levels --size 5x5", "their own boards"),
        ("--game 2048 --seed 4294967296", "from 0 to 4294967295"),
        ("--game 2048 --seed -1", "from 0 to 4294967295"),
        ("--game 2048 --daily 2026-02-30", "not a date"),
        ("--level 3", "needs --game"),
        ("--level nowhere.toml", "nowhere.toml: no such file"),
        ("--level /dev/zero", "larger than 1 MiB"),
        ("--level docs", "no .toml file"),
        ("--game pipes --level levels/2048", "a game of 2048"),
        ("--code ABCDE-FGHJK", "mistyped"),
        ("--player ../root", "a name is"),
        ("--script nowhere", "nowhere: no such file"),
        ("--kiosk --level levels/2048", "--kiosk"),
        ("--kiosk edit x.toml", "--kiosk"),
        ("chekc", "did you mean `check`?"),
        ("chek levels --json", "did you mean `check`?"),
        ("tests/scripts/menu.script", "run it with `test`"),
        ("solve pipse", "did you mean `pipes`?"),
        ("nowhere.toml", "no such file"),
        ("pipes -g 2048", "one game only"),
        ("levels/2048 --size 5x5", "a board of its own"),
        ("solve", "choose a game"),
        ("generate", "choose a game"),
        ("edit nowhere.toml", "--game"),
        ("replay Cargo.toml", "not a record"),
    ];
    for (arguments, cause) in table {
        let refused = run(arguments);
        refused.assert_stopped(2, cause);
        assert_eq!(refused.out, "");
    }
}

#[test]
fn names_are_forgiving() {
    for (typed, name) in [
        ("Match-3", "match3"),
        ("pipe", "pipes"),
        ("BUBBLE", "bubbles"),
    ] {
        assert_eq!(state_after(&format!("-g {typed}"), "")["game"], name);
    }
}

#[test]
fn a_failed_check_names_the_line_and_shows_the_screen() {
    let failed = script("--game 2048", "# first\nexpect score >= 100");
    failed.assert_stopped(1, "<stdin>:2: expected score >= 100, but found 0");
    assert!(failed.err.contains("Classic 4×4"));
}

#[test]
fn another_program_can_play_through_a_pipe() {
    let mut child = arcade("--game 2048 --script -")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    loop {
        writeln!(input, "legal").unwrap();
        let legal: Vec<String> = serde_json::from_str(&output.next().unwrap().unwrap()).unwrap();
        let Some(step) = legal.first() else { break };
        writeln!(input, "move {step}").unwrap();
    }
    writeln!(input, "expect status = lost\nexpect \"Game over\"").unwrap();
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_output_pipe_ends_the_program_quietly() {
    for arguments in [
        "list",
        "check",
        "man",
        "completions bash",
        "autoplay --game 2048 --strategy random --games 100000",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = arcade(arguments).stdout(writer).output().unwrap();
        assert_eq!(
            (output.status.code(), output.stderr),
            (Some(0), Vec::new()),
            "{arguments}"
        );
    }
}

#[test]
fn output_to_a_closed_stream_does_not_land_in_a_record() {
    let folder = Folder::new();
    let play = "key left down\nstate\nscreen\nkey right\n";
    let lines = folder.write("play.script", play);
    let line = format!(
        "exec '{BINARY}' -g 2048 --seed 1 --record {folder}/record --script - <{lines} >&- 2>&-"
    );
    feed(Command::new("/bin/sh").args(["-c", &line]).env_clear(), "").passed();
    let replayed = run(&format!("replay {folder}/record --verify"))
        .passed()
        .json();
    assert_eq!(
        replayed["board"],
        state_after("-g 2048 --seed 1", play)["board"]
    );
}

#[test]
fn check_proves_every_built_in_level() {
    let checked = run("check --strict").passed();
    assert!(
        checked.err.is_empty() && checked.out.lines().all(|line| line.contains(": winnable")),
        "{checked:?}"
    );
    for (game, least) in [
        ("2048/", 15),
        ("match3/", 30),
        ("pipes/", 30),
        ("bubbles/", 30),
    ] {
        assert!(
            checked
                .out
                .lines()
                .filter(|line| line.starts_with(game))
                .count()
                >= least,
            "{game}"
        );
    }
}

#[test]
fn check_tells_its_results_apart_in_order() {
    let folder = Folder::new();
    folder.write("1.toml", &format!("{TINY}goal.tile = 4"));
    folder.write("2.toml", TINY);
    assert_eq!(run(&format!("check {folder}")).status, 0);
    folder.write("3.toml", &format!("{TINY}move_limit = 1\ngoal.tile = 16"));
    folder.write("10.toml", &format!("{TINY}goal.tile = 1024"));
    assert_eq!(run(&format!("check {folder}")).status, 1);
    folder.write("11.toml", &format!("{TINY}goal.tile = 5"));
    let checked = run(&format!("check --json {folder}"));
    checked.assert_stopped(2, "11.toml:7:");
    let results: Vec<Value> = checked
        .out
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["result"].clone())
        .collect();
    assert_eq!(
        results,
        ["winnable", "no goal", "impossible", "unknown", "invalid"]
    );
}

#[test]
fn a_generated_level_is_won_by_a_searched_line() {
    let folder = Folder::new();
    for game in games() {
        let text = run(&format!(
            "generate --game {game} --difficulty easy --seed 3"
        ))
        .passed()
        .out;
        assert_eq!(
            text,
            run(&format!(
                "generate --game {game} --difficulty easy --seed 3"
            ))
            .out
        );
        let mut level: toml_edit::DocumentMut = text.parse().unwrap();
        level.remove("solution").unwrap();
        let choice = format!("--level {}", folder.write("level.toml", &level.to_string()));
        script(&choice, &run(&format!("solve {choice}")).passed().out).passed();
    }
}

#[test]
fn autoplay_counts_seeds_up_and_stops() {
    for game in games() {
        let played = run(&format!(
            "autoplay --game {game} --size 6x6 --games 3 --seed 7 --effort fast --max-moves 4 --json"
        ))
        .passed();
        let lines: Vec<Value> = played
            .out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        assert_eq!(
            lines
                .iter()
                .map(|line| line["seed"].clone())
                .collect::<Vec<_>>(),
            [7, 8, 9]
        );
        assert!(
            lines
                .iter()
                .all(|line| (1..=4).contains(&line["moves"].as_u64().unwrap())
                    && line["seconds"].is_number())
        );
        assert_eq!(lines[0]["top_tile"].is_number(), game == "2048");
    }
}

#[test]
fn a_pack_is_played_in_the_order_of_its_numbers() {
    let pack = Folder::new();
    ["10-last", "2-first"].iter().for_each(|name| {
        drop(pack.write(&format!("{name}.toml"), &format!("{TINY}goal.tile = 4")))
    });
    let lines = "expect level = 2-first\nkey left enter\nexpect level = 10-last\nkey left enter\nexpect screen = levels";
    script(&format!("--level {pack}"), lines).passed();
}

#[test]
fn a_kiosk_takes_only_a_games_name_from_its_guest() {
    let guest = |command: &str| {
        feed(
            arcade("--kiosk --script -").env("SSH_ORIGINAL_COMMAND", command),
            "state",
        )
    };
    assert_eq!(guest("pipes").passed().json()["game"], "pipes");
    for command in ["pipes --level 2", "edit x", "--help", "sh"] {
        guest(command).assert_stopped(2, "only a game's name");
    }
    script("--kiosk", "expect not \"My levels\"").passed();
    script(
        "--kiosk --game 2048 --data-dir /dev/null/x",
        "expect \"not saving\"\nexpect not \"/dev/null\"",
    )
    .passed();
}

#[test]
fn a_game_a_file_or_a_code_needs_no_flag() {
    let level = "tests/levels/pipes/yard.toml";
    let table = [
        (
            "pipes --script -".to_owned(),
            "--game pipes --script -".to_owned(),
        ),
        (
            format!("{level} --script -"),
            format!("--level {level} --script -"),
        ),
        (
            "1019-701R --script -".into(),
            "--code 1019-701R --script -".into(),
        ),
        (format!("solve {level}"), format!("solve --level {level}")),
        (
            "generate pipes --mode network".into(),
            "generate -g pipes --mode network".into(),
        ),
        ("list pipes".into(), "list -g pipes".into()),
    ];
    for (short, long) in table {
        let out = |flags| feed(&mut arcade(flags), "state").passed().out;
        assert_eq!(out(&short), out(&long));
    }
    let folder = Folder::new();
    for command in [
        "list pipes".into(),
        format!("scores -g pipes --data-dir {folder}"),
    ] {
        let out = run(&command).passed().out;
        assert!(out.contains("pipes") && !out.contains("bubbles"), "{out}");
    }
}
