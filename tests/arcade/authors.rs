//! Importing levels, packs of them, and what `check` tells their author.

use crate::pty::Pty;
use crate::support::{Folder, arcade, feed, games, run, script, state_after};
use crate::terminal::start;

const NET: &str = "3x3:44v2ad39d1";
const ONE_SLIDE: &str = "game = '2048'\nboard = '''\n2 2 .\n. . .\n. . .\n'''\ngoal.tile = 4\n";

/// A Frozen Bubble file of two levels.
fn frozen() -> String {
    let empty = "-   -   -   -   -   -   -   -\n  -   -   -   -   -   -   -\n".repeat(4);
    let level = |top: &str, second: &str| format!("{top}\n  {second}\n{empty}\n");
    level("0   0   1   1   2   2   3   3", "1   1   -   -   -   0   0")
        + &level("6   6   6   7   7   7   4   4", "5   5   -   4   -   5   5")
}

#[test]
fn a_net_id_is_imported_and_is_a_code() {
    let level = run(&format!("import {NET}")).passed();
    assert_eq!(level.err, "");
    let checked = feed(&mut arcade("check --strict -"), &level.out).passed();
    assert!(checked.out.starts_with("<stdin>: winnable"));
    let folder = Folder::new();
    let board = state_after(&folder.write("net.toml", &level.out), "")["board"].clone();
    let typed = format!("click \"Enter a code\"\ntype \"{NET}\"\nkey enter");
    for (flags, lines) in [(&*format!("--code {NET}"), ""), (NET, ""), ("", &typed)] {
        assert_eq!(state_after(flags, lines)["board"], board, "{flags}");
    }
    for command in ["import", "--script - --code"] {
        run(&format!("{command} 5x5#123")).assert_stopped(2, "use the game id");
    }
}

#[test]
fn the_longest_id_can_be_pasted() {
    let data = Folder::new();
    let mut pty = start("", &data);
    pty.wait_for("Enter a code");
    pty.send("\x1b[B".repeat(games().len() + 1) + "\r");
    pty.wait_for("Game code");
    pty.send(format!(
        "\x1b[200~26x26w:{}\n\x1b[201~\r",
        "3vh".repeat(26 * 26)
    ));
    pty.wait_for("Net 26×26");
}

#[test]
fn a_frozen_bubble_file_becomes_a_measured_pack_and_replaces_nothing() {
    let folder = Folder::new();
    let file = folder.write("levels", &frozen().replace('\n', "\r\n"));
    let import = format!("import {file} --out {folder}/pack");
    run(&import).passed();
    let second = folder.read("pack/002-level-2.toml");
    assert!(second.contains("move_limit") && second.contains("stars"));
    assert_eq!(run(&format!("import {file} --level 2")).out, second);
    run(&format!("import {file}")).assert_stopped(0, "level 1 of 2");

    folder.write("pack/001-level-1.toml", ONE_SLIDE);
    run(&format!("{import} --level 2")).passed();
    assert_eq!(folder.read("pack/001-level-1.toml"), ONE_SLIDE);
    let checked = run(&format!("check --strict {folder}/pack")).passed();
    assert_eq!(checked.out.matches(": winnable").count(), 3);
    run("import Cargo.toml").assert_stopped(2, "is not a game id");
}

#[test]
fn another_programs_file_is_named_as_such() {
    let folder = Folder::new();
    for (text, kind) in [(frozen(), "Frozen Bubble"), (NET.into(), "Tatham's Net")] {
        let file = folder.write("theirs.txt", &text);
        for command in ["check", "--script - --level", "edit --script -"] {
            let refused = run(&format!("{command} {file}"));
            refused.assert_stopped(2, kind);
            refused.assert_stopped(2, &format!("puzzle-arcade import {file}"));
        }
    }
}

#[test]
fn a_pack_has_a_heading_and_progress_and_room_for_bad_files() {
    let data = Folder::new();
    data.write("levels/loose.toml", ONE_SLIDE);
    data.write(
        "levels/mine/pack.toml",
        "title = 'Small steps'\nauthor = 'Anon\u{202e}'",
    );
    data.write("levels/mine/1-first.toml", ONE_SLIDE);
    data.write("levels/mine/2-bad.toml", "game = ");
    data.write("levels/mine/3-last.toml", ONE_SLIDE);
    data.write("levels/mine/4-lost.toml.txt", ONE_SLIDE);
    let lines = r#"click "My levels"
        expect "rename it to 4-lost.toml"
        expect "Small steps"
        expect "by Anon?"
        expect "0 of 2"
        key right
        expect chosen = 1-first
        key enter left enter
        expect level = 3-last
        key left enter
        expect "2 of 2"
        click row:3
        expect screen = levels"#;
    script(&format!("--data-dir {data}"), lines).passed();

    let pack = format!("{data}/levels/mine");
    let lines =
        "expect \"Left out 2-bad.toml:1\"\nkey left enter left enter\nexpect \"SMALL STEPS\"";
    script(&pack, lines).passed();
    let checked = run(&format!("check {pack}"));
    checked.assert_stopped(2, "rename it to 4-lost.toml");
    assert_eq!(checked.out.matches(": winnable").count(), 2);
}

#[test]
fn a_pack_has_one_progress_however_it_is_opened() {
    let data = Folder::new();
    for name in ["1", "2", "3"] {
        data.write(&format!("levels/mine/{name}.toml"), ONE_SLIDE);
    }
    let in_menu = |lines| format!("click \"My levels\"\n{lines}");
    let own = format!("--data-dir {data}");
    let named = format!("{own} {data}/levels/mine");
    script(&named, "key left").passed();
    let lines = "expect \"1 of 3\"\nkey down enter\nexpect level = 2\nkey left";
    script(&own, &in_menu(lines)).passed();
    script(&named, "expect level = 3").passed();
}

#[test]
fn an_empty_folder_does_not_end_a_check() {
    let folder = Folder::new();
    let empty = Folder::new();
    let level = folder.write("a.toml", ONE_SLIDE);
    let checked = run(&format!("check {empty} {level}"));
    checked.assert_stopped(2, "no .toml file");
    assert!(checked.out.contains("a.toml: winnable"));
}

#[test]
fn a_path_that_is_printed_for_a_command_passes_for_no_number_or_flag() {
    let folder = Folder::new();
    let here = |arguments: &str| feed(arcade(arguments).current_dir(folder.join("")), "");
    let imported = here(&format!("import {NET} --out 12")).passed();
    assert!(imported.out.ends_with("--level ./12\n"), "{imported:?}");
    folder.write("-a.toml", ONE_SLIDE);
    let solved = here("solve --standalone --level=-a.toml").passed();
    folder.write("a.script", &solved.out);
    here("test a.script").passed();
}

#[test]
fn the_man_page_gives_keys_as_a_level_file_has_them() {
    let page = run("man").passed().out;
    assert!(page.contains(".SS \"game = '2048'\""));
    for example in ["stars = [1500, 2500]", "goal.collect = { r = 12, g = 8 }"] {
        assert!(page.contains(example), "{example}");
    }
}

#[test]
fn a_pack_toml_is_checked_and_may_be_a_level() {
    let folder = Folder::new();
    folder.write("a.toml", ONE_SLIDE);
    folder.write("pack.toml", "titel = 'Mine'");
    run(&format!("check {folder}")).assert_stopped(0, "did you mean `title`?");
    assert_eq!(run(&format!("check --strict {folder}")).status, 1);
    run(&format!(
        "check --strict {folder}/a.toml {folder}/pack.toml"
    ))
    .assert_stopped(1, "`titel`");
    for command in ["solve", "check", &format!("check {folder}/pack.toml")] {
        run(&format!("{command} {folder}/pack.toml")).assert_stopped(2, "give its folder");
    }
    folder.write("b.toml.txt", ONE_SLIDE);
    run(&format!("solve {folder}/b.toml")).assert_stopped(2, "rename it to b.toml");
    std::fs::remove_file(folder.join("b.toml.txt")).unwrap();
    script(&folder.to_string(), "expect level = a").passed();
    folder.write("pack.toml", ONE_SLIDE);
    assert_eq!(
        run(&format!("check --strict {folder}"))
            .passed()
            .out
            .lines()
            .count(),
        2
    );
}

#[test]
fn check_says_why_a_level_is_impossible() {
    let network = "rules = 'network'";
    let table = [
        (
            "2048",
            "2 2 ./. . ./. . .",
            "move_limit = 1\ngoal.tile = 16",
            "1 move left, 5 needed",
        ),
        (
            "bubbles",
            "r^ r g g b b",
            "boss = 8",
            "1 light left, 8 needed",
        ),
        (
            "bubbles",
            "r r g g b b",
            "move_limit = 2",
            "no line of play wins in 2 moves",
        ),
        (
            "pipes",
            "s . e/. . #/. # e",
            "tray.curve = 9",
            "the end at c3, whatever",
        ),
        (
            "pipes",
            "s . ./. . e",
            "tray.straight = 2",
            "no route can be laid with 2 straights",
        ),
        ("pipes", "udl r/r r", network, "the tee at a1"),
        ("pipes", "r r/r r", network, "4 pipes need 6 openings"),
        (
            "pipes",
            "ul ur/dl dr",
            "rules = 'network'\nmove_limit = 2",
            "and the limit is 2",
        ),
    ];
    for (game, board, keys, reason) in table {
        let level = format!(
            "game = '{game}'\nboard = '''{}'''\n{keys}",
            board.replace('/', "\n")
        );
        feed(&mut arcade("check -"), &level).assert_stopped(1, reason);
        let line = feed(&mut arcade("check --json -"), &level).json();
        assert!(line["reason"].as_str().unwrap().contains(reason));
    }
}

#[test]
fn warnings_fail_only_a_strict_check() {
    let table = [
        ("solution = 'up'", "the solution fails at `up`"),
        (
            "stars = [4, 900]",
            "three stars take 900, but the best line found scores 4",
        ),
        ("stars = [800, 900]", "two stars take 800"),
    ];
    for (keys, warning) in table {
        let check = |flags| feed(&mut arcade(flags), format!("{ONE_SLIDE}{keys}"));
        check("check -").assert_stopped(0, warning);
        check("check --strict -").assert_stopped(1, warning);
        let warnings = &check("check --json -").json()["warnings"];
        assert!(
            warnings[0].as_str().unwrap().contains(warning),
            "{warnings}"
        );
    }
}

#[test]
fn win_rates_are_those_of_autoplay() {
    let level = "levels/2048/07-corridor.toml";
    let measured = run(&format!("check --measure --json {level}"))
        .passed()
        .json();
    for player in ["hint", "greedy", "random"] {
        let games = run(&format!("autoplay {level} --games 20 --strategy {player}")).out;
        let rate = games.matches(": won").count() as f64 / 20.0;
        assert_eq!(measured["win_rates"][player], rate);
    }
}

#[test]
fn a_slow_level_shows_progress_on_a_terminal() {
    // It waits for its input for as long as the test likes.
    let mut pty = Pty::spawn(&mut arcade("check -"));
    pty.wait_for("working on <stdin>, 1 s");
    pty.send(format!("{ONE_SLIDE}\x04\x04"));
    pty.wait_for("<stdin>: winnable");
}
