//! No file or play of the player's is lost, whatever else happens to the disk or the files.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use rustix::process::{Pid, Resource, Rlimit, Signal, prlimit};

use crate::pty::Pty;
use crate::support::{BINARY, Folder, arcade, feed, run, script, state_after};
use crate::terminal::{GAME, start};

const LEVEL: &str = "game = '2048'\nboard = '''\n2 2 .\n. . .\n. . .\n'''\n";
const CTRL_S: &str = "\x13";

/// The editor on `level.toml`, with one cell painted.
fn editing(folder: &Folder) -> Pty {
    let mut pty = start(
        &format!("edit {}", folder.write("level.toml", LEVEL)),
        folder,
    );
    pty.send("ss ");
    pty.wait_for("* level.toml");
    pty
}

/// A limit on the size of files fails each write beyond it, as a full disk does.
fn limit_files(pty: &Pty, bytes: Option<u64>) {
    let limit = Rlimit {
        current: bytes,
        maximum: None,
    };
    prlimit(Some(Pid::from_child(&pty.child)), Resource::Fsize, limit).unwrap();
}

fn only_file(folder: &Folder, name: &str) -> String {
    let files: Vec<_> = fs::read_dir(folder.join(name)).unwrap().collect();
    assert_eq!(files.len(), 1, "{files:?}");
    files[0].as_ref().unwrap().path().display().to_string()
}

fn verified_moves(record: &str) -> u64 {
    run(&format!("replay --verify {record}")).passed().json()["moves"]
        .as_u64()
        .unwrap()
}

#[test]
fn a_level_that_changed_on_disk_is_saved_over_only_by_choice() {
    let changed = format!("{LEVEL}tip = 'x'\n");
    for (keys, result) in [("r", "Reloaded."), ("o", "Saved."), ("e\r", "level-2.toml")] {
        let folder = Folder::new();
        let mut pty = editing(&folder);
        folder.write("level.toml", &changed);
        pty.send(CTRL_S);
        pty.wait_for("The file has changed");
        assert_eq!(folder.read("level.toml"), changed);
        pty.send(keys);
        pty.wait_for(result);
        pty.send("q");
        assert_eq!(pty.exit_code(), Some(0));
        assert_eq!(folder.read("level.toml") == changed, keys != "o");
        assert_eq!(folder.join("level-2.toml").exists(), keys == "e\r");
        assert!(!folder.join("level.toml.recovery").exists());
    }
}

#[test]
fn a_read_only_level_and_a_name_that_is_taken_are_asked_about() {
    let folder = Folder::new();
    let level = folder.write("level.toml", LEVEL);
    folder.write("level-2.toml", "mine");
    fs::set_permissions(&level, Permissions::from_mode(0o444)).unwrap();
    let lines = "click c3\nkey ctrl-s\nexpect \"read-only\"\nkey e enter\nexpect \"name is taken\"\n\
                 key esc\nexpect unsaved = true";
    script(&format!("edit {level}"), lines).passed();
    assert_eq!(
        [folder.read("level.toml"), folder.read("level-2.toml")],
        [LEVEL, "mine"]
    );
}

#[test]
fn unsaved_work_outlives_a_kill_and_does_not_hide_a_later_change() {
    let folder = Folder::new();
    let mut pty = editing(&folder);
    pty.signal(Signal::KILL);
    pty.exit_code();
    // A script takes up no recovery file, so it must not remove one.
    folder.write("level.toml", &format!("{LEVEL}tip = 'x'\n"));
    script(&format!("edit {folder}/level.toml"), "key ctrl-s").passed();
    let mut pty = start(&format!("edit {folder}/level.toml"), &folder);
    pty.wait_for("recovered.");
    pty.send(CTRL_S);
    pty.wait_for("The file has changed");
    pty.send("o");
    pty.wait_for("Saved.");
    assert!(folder.read("level.toml").contains("2 2 .\n. . .\n2 . ."));
    assert!(!folder.read("level.toml").contains('#'));
}

#[test]
fn record_refuses_other_files_and_replaces_a_record_only_by_a_game_with_a_move() {
    let folder = Folder::new();
    let level = folder.write("level.toml", LEVEL);
    script(&format!("--level {level} --record {level}"), "key left")
        .assert_stopped(2, "not a record");
    assert_eq!(folder.read("level.toml"), LEVEL);

    let recording = format!("{GAME} --record {folder}/record");
    script(&recording, "key a d a").passed();
    let first = folder.read("record");
    script(&recording, "hint\nkey n").passed();
    assert_eq!(folder.read("record"), first);
    script(&recording, "key a n").passed();
    assert_eq!(verified_moves(&format!("{folder}/record")), 1);
}

#[test]
fn a_recording_that_another_program_has_replaced_is_left_alone() {
    let folder = Folder::new();
    let mut pty = start(&format!("{GAME} --record {folder}/record"), &folder);
    pty.send("a");
    pty.wait_for("Moves 1");
    folder.write("record", "notes");
    pty.send("d");
    pty.wait_for("not recording:");
    assert_eq!(folder.read("record"), "notes");
}

#[test]
fn a_full_disk_is_marked_on_screen_and_the_whole_game_is_written_once_there_is_room() {
    let data = Folder::new();
    let mut pty = start(&format!("{GAME} --record {data}/record"), &data);
    pty.send("ad");
    pty.wait_for("Moves 2");
    // Room for a part of a line.
    limit_files(&pty, Some(data.read("record").len() as u64 + 4));
    pty.send("ad".repeat(20));
    pty.wait_for("Moves 42");
    pty.wait_for("NOT SAVED");
    limit_files(&pty, None);
    pty.wait_until("the mark to go", |pty| {
        !pty.screen().contents().contains("NOT SAVED")
    });
    pty.signal(Signal::KILL);
    pty.exit_code();
    assert_eq!(verified_moves(&only_file(&data, "playing")), 42);
    assert_eq!(verified_moves(&format!("{data}/record")), 42);
}

#[test]
fn a_game_that_was_left_while_the_disk_was_full_is_written_later() {
    let data = Folder::new();
    let mut pty = start("", &data);
    pty.wait_for("q quit");
    limit_files(&pty, Some(0));
    pty.send("\r\radswadm");
    pty.wait_for("Continue");
    limit_files(&pty, None);
    pty.send("q");
    assert_eq!(pty.exit_code(), Some(0));
    assert!(verified_moves(&only_file(&data, "playing")) >= 3);
    assert!(!pty.screen().contents().contains("lost"));
}

#[test]
fn what_could_never_be_saved_is_said_on_the_way_out() {
    let data = Folder::new();
    let mut pty = start(GAME, &data);
    pty.wait_for("Moves 0");
    limit_files(&pty, Some(0));
    pty.send("aq");
    assert_eq!(pty.exit_code(), Some(0));
    pty.wait_for("Some of this run is lost,");
    script(&format!("{GAME} --data-dir /dev/null/x"), "key a")
        .assert_stopped(0, "not saving: not a directory");
}

#[test]
fn a_save_that_is_deleted_during_play_is_written_again() {
    let data = Folder::new();
    let mut pty = start(GAME, &data);
    pty.send("a");
    pty.wait_for("Moves 1");
    fs::remove_dir_all(data.join("playing")).unwrap();
    pty.send("d");
    pty.wait_for("Moves 2");
    assert_eq!(verified_moves(&only_file(&data, "playing")), 2);
}

#[test]
#[ignore = "needs strace"]
fn without_locks_no_live_save_is_deleted_or_mixed_with_another() {
    let data = Folder::new();
    let lockless = |arguments: &str| {
        let mut strace = Command::new("strace");
        strace.args([
            "-f",
            "-o",
            "/dev/null",
            "-e",
            "trace=flock",
            "-e",
            "inject=flock:error=ENOLCK",
            BINARY,
        ]);
        let mut pty = Pty::spawn(strace.args(format!("{arguments} --data-dir {data}").split(' ')));
        pty.wait_for("Esc menu");
        pty
    };
    let mut first = lockless(GAME);
    first.send("a");
    first.wait_for("Moves 1");
    assert_eq!(verified_moves(&only_file(&data, "playing")), 1);
    let mut second = lockless("--game 2048");
    second.send("dad");
    second.wait_for("Moves 4");
    first.send("sq");
    first.exit_code();
    second.send("q");
    second.exit_code();
    assert_eq!(verified_moves(&only_file(&data, "playing")), 2);
    assert_eq!(verified_moves(&only_file(&data, "history")), 4);
}

#[test]
fn the_default_data_folder_is_private() {
    let home = Folder::new();
    let mut pty = Pty::spawn(
        arcade(GAME)
            .env_remove("PUZZLE_ARCADE_DATA_DIR")
            .env("HOME", home.to_string()),
    );
    pty.wait_for("Moves 0");
    let metadata = fs::metadata(home.join(".local/share/puzzle-arcade")).unwrap();
    assert_eq!(metadata.permissions().mode() & 0o777, 0o700);
}

#[test]
fn each_mode_and_each_daily_keeps_its_own_unfinished_game() {
    let data = Folder::new();
    let state =
        |flags: &str, lines: &str| state_after(&format!("{flags} --data-dir {data}"), lines);
    let level = data.write("own.toml", LEVEL);
    state(GAME, "key a d a");
    state("--game 2048 --level 17", "key a");
    state(&format!("--level {level}"), "key a");
    let earlier = state("--game 2048 --daily 2026-12-25", "key a s");
    let today = state("--game 2048 --daily", "key a s d w");
    assert!(!data.join("history").exists());

    assert_eq!(state("--game 2048", "")["board"], today["board"]);
    assert_eq!(
        state("--game 2048 --daily 2026-12-25", "")["board"],
        earlier["board"]
    );
    assert_eq!(state("--game 2048", "")["board"], earlier["board"]);
    assert_eq!(state("--game 2048 --daily", "")["board"], today["board"]);
    let modes = "key down enter\nexpect screen = modes";
    assert_eq!(
        state("", &format!("{modes}\nclick \"Classic\""))["moves"],
        3
    );
    assert_eq!(
        state("", &format!("{modes}\nclick \"Daily\""))["board"],
        today["board"]
    );
    assert_eq!(
        state(
            "",
            &format!("{modes}\nclick \"Levels\"\nkey home right right right down enter")
        )["moves"],
        1
    );
    // A new game takes the place of the old one only with its first move.
    assert_eq!(state("", &format!("{modes}\nkey down n"))["moves"], 0);
    assert_eq!(state("", &format!("{modes}\nclick row:2"))["moves"], 3);
    state(GAME, "key a");
    assert_eq!(verified_moves(&only_file(&data, "history")), 3);
}

#[test]
fn a_script_gets_a_fresh_daily_from_every_open() {
    let open = "open --game 2048 --daily 2026-12-25";
    feed(
        &mut arcade("--script -"),
        format!("{open}\nkey a s\n{open}\nexpect moves = 0"),
    )
    .passed();
}
