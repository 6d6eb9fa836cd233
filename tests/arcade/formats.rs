//! What a release stored or promised must hold in every later one. Only ever add to these files.

use crate::support::{Folder, files_in, games, in_repository, run, script, state_after};

#[test]
fn seeds_dates_and_codes_give_the_boards_in_the_catalog() {
    let catalog = std::fs::read_to_string(in_repository("tests/formats/catalog.txt")).unwrap();
    let entries: Vec<&str> = catalog
        .lines()
        .filter(|line| !line.starts_with('#'))
        .collect();
    assert!(entries.len() > 20);
    for entry in entries {
        let [choice, code, moves, board] = entry.split(" ; ").collect::<Vec<_>>()[..] else {
            panic!("{entry}")
        };
        let lines: String = moves
            .split(", ")
            .map(|step| format!("move {step}\n"))
            .collect();
        for choice in [choice, &format!("--code {code}")] {
            script(
                choice,
                &format!("expect code = {code}\n{lines}expect board = \"{board}\""),
            )
            .passed();
        }
    }
}

#[test]
fn records_of_format_1_verify() {
    let records = [
        files_in("tests/formats/1/playing", "record"),
        files_in("tests/formats/1/history", "record"),
    ]
    .concat();
    for record in records {
        let state = run(&format!("replay --verify {}", record.display()))
            .passed()
            .json();
        assert_eq!(
            state["status"] == "playing",
            record.parent().unwrap().ends_with("playing")
        );
    }
}

#[test]
fn a_data_folder_of_format_1_opens_whole() {
    let data = Folder::copy_of("tests/formats/1");
    let scores = run(&format!("scores --json --data-dir {data}")).passed();
    assert_eq!(
        (
            scores.err.as_str(),
            scores.json()["tables"].as_array().unwrap().len()
        ),
        ("", 5)
    );
    for game in ["2048", "match3", "pipes", "bubbles"] {
        assert!(
            games().contains(&game.into())
                && scores.json()["statistics"][game]["stars"].as_u64() > Some(0)
        );
        let resumed = state_after(
            &format!("--game {game} --data-dir {data}"),
            "expect assisted = true\nredo\nundo\nundo",
        );
        assert_eq!(resumed["level"], 12, "{game}");
    }
    script(
        &format!("--data-dir {data}"),
        "click \"Settings\"\nexpect \"color-blind\"\nkey esc\nclick \"My levels\"\nexpect not \"draft\"",
    )
    .passed();
    assert_eq!(
        run(&format!("check {data}/levels"))
            .passed()
            .out
            .lines()
            .count(),
        4
    );
}

#[test]
fn a_data_folder_of_format_2_opens_whole() {
    let data = Folder::copy_of("tests/formats/2");
    let flags = format!("--player ada --data-dir {data}");
    let scores = run(&format!("scores --json {flags}")).passed();
    assert_eq!(scores.err, "");
    assert_eq!(scores.json()["standings"].as_array().unwrap().len(), 3);
    assert_eq!(scores.json()["statistics"]["pipes"]["stars"], 3);
    script(&flags, "key p 3\nexpect \"◆ Surveyor\"").passed();
    script(
        &format!("--game 2048 {flags}"),
        "expect moves = 11\nkey o\nexpect \"light\"",
    )
    .passed();
    for record in files_in("tests/formats/2/players/ada/history", "record") {
        run(&format!("replay --verify {}", record.display())).passed();
    }
}

#[test]
fn duels_of_format_2_verify() {
    for record in files_in("tests/formats/2/duels", "record") {
        let state = run(&format!("replay --verify {}", record.display())).passed();
        assert_eq!(state.json()["duel"]["result"], "won");
    }
}
