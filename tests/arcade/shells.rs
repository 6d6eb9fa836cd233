//! Completion in real shells, and the manual page.

use std::process::Command;

use crate::pty::Pty;
use crate::support::{Folder, feed, run};

/// What is typed before Tab, and the line after it.
const TABLE: [(&str, &str); 8] = [
    ("che", "check"),
    ("check --js", "check --json"),
    ("pip", "pipes"),
    ("--game bub", "--game bubbles"),
    ("pipes --mode netw", "pipes --mode network"),
    (
        "solve -g pipes --mode barr",
        "solve -g pipes --mode barriers",
    ),
    ("scores -g mat", "scores -g match3"),
    ("check my-le", "check my-level.toml"),
];

fn folder_for(shell: &str) -> Folder {
    let folder = Folder::new();
    folder.write("script", &run(&format!("completions {shell}")).passed().out);
    folder.write("my-level.toml", "");
    folder
}

fn shell(line: &str, folder: &Folder) -> Command {
    let mut command = Command::new("/usr/bin/env");
    command
        .args(line.split(' '))
        .current_dir(folder.to_string())
        .env_clear();
    command
        .env("PATH", "/usr/bin:/bin")
        .env("HOME", folder.to_string())
        .env("TERM", "xterm");
    command
}

fn assert_completes(mut pty: Pty, setup: &str, table: &[(&str, &str)]) {
    // Only a prompt says that the line editor is on. Before it, the terminal echoes keys as well.
    // The quotes keep the echo of this line from passing for the prompt.
    pty.send(format!("{setup}; PS1='rea''dy> '\n"));
    pty.wait_for("ready>");
    for (typed, completed) in table {
        pty.send(format!("\x15puzzle-arcade {typed}\t"));
        pty.wait_for(&format!("puzzle-arcade {completed}"));
    }
}

#[test]
fn bash_completes_subcommands_flags_games_modes_and_files() {
    let folder = folder_for("bash");
    let pty = Pty::spawn(&mut shell("bash --norc", &folder));
    let more = [
        ("solve pip", "solve pipes"),
        ("solve my-", "solve my-level.toml"),
    ];
    assert_completes(pty, ". ./script", &[&TABLE[..], &more].concat());
}

#[test]
#[ignore = "needs zsh"]
fn zsh_does_too() {
    let folder = folder_for("zsh");
    let pty = Pty::spawn(&mut shell("zsh -f", &folder));
    let more = [("solve my-", "solve my-level.toml")];
    let setup = "autoload compinit; compinit -u; . ./script";
    assert_completes(pty, setup, &[&TABLE[..], &more].concat());
}

#[test]
#[ignore = "needs fish"]
fn fish_does_too() {
    let folder = folder_for("fish");
    for (typed, completed) in TABLE {
        let lines = format!("source script; complete -C 'puzzle-arcade {typed}'");
        let offered = feed(&mut shell("fish", &folder), lines).passed().out;
        assert!(
            offered.starts_with(completed.rsplit(' ').next().unwrap()),
            "{typed}: {offered}"
        );
    }
}

#[test]
fn the_manual_page_stands_alone() {
    let page = run("man").passed().out.replace("\\-", "-");
    for topic in [
        "--junit",
        "players invite",
        "snapshot menu.snap",
        "move_limit",
        "spawner.path",
    ] {
        assert!(page.contains(topic), "{topic}");
    }
    assert!(!page.contains("(1)"), "it points to another page");
}
