//! The level editor, from scripts and on a terminal.

use crate::support::{Folder, arcade, feed, games, in_repository, run, script, state_after};
use crate::terminal::start;

const COMMENTED: &str = "# Mine\ngame = '2048' # which\nboard = '''\n2 2 .\n. . .\n. . .\n'''\n# One slide\nsolution = 'left'\n\n[goal]\ntile = 4 # low\n";

#[test]
fn a_level_of_each_game_is_built_saved_and_won() {
    for game in games() {
        let folder = Folder::new();
        let lines = in_repository(&format!("tests/editor-scripts/{game}.script"));
        feed(
            arcade(&format!("edit {folder}/new.toml --game {game} --script")).arg(lines),
            "",
        )
        .passed();
        assert!(folder.read("new.toml").contains("solution"), "{game}");
        let checked = run(&format!("check {folder}")).passed();
        assert!(
            checked.out.contains("winnable") && checked.err.is_empty(),
            "{checked:?}"
        );
    }
}

#[test]
fn saving_keeps_comments_and_drops_only_a_broken_solution() {
    let folder = Folder::new();
    let edit = format!("edit {}", folder.write("level.toml", COMMENTED));
    script(&edit, "key ctrl-s").passed();
    assert_eq!(folder.read("level.toml"), COMMENTED);
    script(&edit, "click c3\nexpect solved = true\nclick a1 right\nexpect solved = false\nundo\nexpect solved = true\nredo\nkey ctrl-s").passed();
    let saved = folder.read("level.toml");
    assert!(
        ["# Mine", "# which", "# One slide", "# low"]
            .iter()
            .all(|comment| saved.contains(comment))
            && !saved.contains("solution"),
        "{saved}"
    );
}

#[test]
fn an_invalid_draft_is_marked_saved_and_reopened() {
    let folder = Folder::new();
    let edit = format!("edit {}", folder.write("level.toml", COMMENTED));
    script(&edit, "click brush:8\npress a3\ndrag c3\nrelease c3\nexpect marked = a3 b3 c3\nkey p\nexpect screen = editor\nkey ctrl-s").passed();
    script(
        &edit,
        "expect valid = false\nexpect row 3 = \"8 8 8\"\nexpect error contains \"starts won\"",
    )
    .passed();
    script(
        &format!(
            "edit {}",
            folder.write(
                "ragged.toml",
                "game = '2048'\nboard = '2 zz 2\\n4'"
                    .replace('\'', "\"")
                    .as_str()
            )
        ),
        "expect row 2 = \"4 . .\"",
    )
    .passed();
}

#[test]
fn leaving_with_unsaved_work_asks_first() {
    let folder = Folder::new();
    let edit = format!("edit {}", folder.write("level.toml", COMMENTED));
    script(&edit, "click c3\nkey q\nexpect screen = confirm\nkey esc\nexpect screen = editor\nkey esc n\nexpect screen = menu").passed();
    assert_eq!(folder.read("level.toml"), COMMENTED);
    script(&edit, "click c3\nkey esc y\nexpect screen = menu").passed();
    assert!(folder.read("level.toml").contains(". . 2"));
    script(
        "edit /dev/null/level.toml --game 2048",
        "click a1\nkey esc y\nexpect screen = editor\nexpect \"Not saved\"",
    )
    .passed();
}

#[test]
fn a_hang_up_leaves_a_recovery_file_that_is_taken_up_again() {
    let folder = Folder::new();
    let mut pty = start(&format!("edit {folder}/new.toml --game 2048"), &folder);
    pty.send(" ");
    pty.wait_for("* new.toml");
    pty.master = None;
    pty.exit_code();
    let recovered = folder.read("new.toml.recovery");
    let mut pty = start(&format!("edit {folder}/new.toml"), &folder);
    pty.wait_for("* new.toml");
    pty.send("\x13q");
    assert_eq!(pty.exit_code(), Some(0));
    assert!(folder.read("new.toml") == recovered && !folder.join("new.toml.recovery").exists());
}

#[test]
fn a_level_made_from_the_menu_appears_on_it() {
    let data = Folder::new();
    let make = "click \"My levels\"\nclick \"New 2048 level\"\nclick brush:32\nclick a1\nclick b1\nkey ctrl-s esc";
    script(&format!("--data-dir {data}"), make).passed();
    script(
        &format!("--data-dir {data}"),
        "click \"My levels\"\nkey enter left\nexpect status = won\nkey enter e\nexpect screen = editor",
    )
    .passed();
}

#[test]
fn a_new_level_can_start_as_a_built_in_one() {
    let folder = Folder::new();
    let edit = format!("edit {folder}/copy.toml --game pipes --level 3");
    script(
        &edit,
        "expect solved = true\nexpect unsaved = true\nkey ctrl-s",
    )
    .passed();
    let board = |choice: &str| state_after(choice, "")["board"].clone();
    assert_eq!(
        board(&format!("{folder}/copy.toml")),
        board("pipes --level 3")
    );
    script(&edit, "state").assert_stopped(2, "exists already");

    let from_menu = "click \"Pipes\"\nkey enter down down e\nexpect screen = editor\nkey ctrl-s";
    script(&format!("--data-dir {folder}/data"), from_menu).passed();
    let copies = run(&format!("check {folder}/data/levels")).passed().out;
    assert!(copies.contains("-1.toml: winnable"), "{copies}");
}

#[test]
fn measuring_offers_what_check_suggests() {
    let folder = Folder::new();
    let level = folder.write("level.toml", &COMMENTED.replace("tile = 4", "tile = 16"));
    let suggested = run(&format!("check --measure --json {level}")).json()["suggested"].clone();
    let lines =
        "key t\nexpect \"Measure the level first\"\nkey m\nexpect \"hint 100%\"\nkey t ctrl-s";
    script(&format!("edit {level}"), lines).passed();
    let keys = script(&level, "level").passed().json();
    assert!(keys["move_limit"].is_number());
    for key in ["move_limit", "stars"] {
        assert_eq!(keys[key], suggested[key]);
    }
    run(&format!("check --strict {level}")).passed();
}
