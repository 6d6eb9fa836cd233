//! Snapshots of whole screens, as text and in color. Review a change with `cargo insta review`, or accept it
//! with `INSTA_UPDATE=always cargo test`.

use std::fmt::Write;
use std::time::Duration;

use crate::support::{Folder, games, script};
use crate::terminal::start;

fn plain_screen(arguments: &str, lines: &str) -> String {
    script(
        &format!("{arguments} --ascii --color none"),
        &format!("{lines}\nscreen"),
    )
    .passed()
    .out
}

#[test]
fn each_game_without_color_in_a_small_window() {
    for game in games() {
        insta::assert_snapshot!(
            game.clone(),
            plain_screen(&format!("--game {game} --level 1"), "resize 60x20")
        );
    }
}

#[test]
fn the_tallest_campaign_board_stands_clear_of_the_edges_of_80x24() {
    let shown = script("--game match3 --level 26", "resize 80x24\nscreen").passed();
    let rows: Vec<&str> = shown.out.lines().collect();
    assert_eq!(rows[0].trim(), "");
    assert!(rows[1].contains('▀'), "{}", shown.out);
    assert!(rows.iter().all(|row| !row.starts_with('▀')));
}

#[test]
fn the_screens_around_the_games() {
    insta::assert_snapshot!("menu", plain_screen("", "resize 80x23"));
    insta::assert_snapshot!(
        "pause",
        plain_screen("--game 2048", "resize 60x20\nkey esc")
    );
    insta::assert_snapshot!(
        "editor",
        plain_screen(
            "edit /dev/null/new.toml --game 2048",
            "resize 60x20\nclick b2"
        )
    );
}

#[test]
fn a_hint_and_a_review() {
    let network = "--game pipes --level 6";
    insta::assert_snapshot!("hint", plain_screen(network, "resize 80x23\nhint"));
    let level = "--game 2048 --level 17";
    let lost = "key left down\n".repeat(5) + "key right left right\nwait 2s\nresize 80x23\nkey r";
    insta::assert_snapshot!("review", plain_screen(level, &lost));
    insta::assert_snapshot!("review-moment", plain_screen(level, &(lost + " enter")));
}

/// What a terminal of 256 colors shows: the text, then a letter for each cell's style, and a key.
pub fn colored_screen(arguments: &str, data: &Folder, keys: &str, awaited: &str) -> String {
    const LETTERS: &str = ".abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    let mut pty = start(&format!("{arguments} --animation off"), data);
    pty.send(keys);
    pty.wait_for(awaited);
    pty.drain(Duration::from_millis(300));
    let screen = pty.screen();
    let mut styles: Vec<String> = Vec::new();
    let mut letters = String::new();
    let letter = |index: usize| LETTERS.chars().chain('À'..).nth(index).unwrap();
    for row in 0..24 {
        for cell in (0..80).map(|column| screen.cell(row, column).unwrap()) {
            let mut style = format!("on {:?}", cell.bgcolor());
            if !cell.contents().trim().is_empty() {
                let weight = if cell.bold() { "bold " } else { "" };
                style = format!("{weight}{:?} {style}", cell.fgcolor());
            }
            if !styles.contains(&style) {
                styles.push(style.clone());
            }
            letters.push(letter(
                styles.iter().position(|known| *known == style).unwrap(),
            ));
        }
        letters.push('\n');
    }
    let text: Vec<String> = screen
        .rows(0, 80)
        .map(|row| row.trim_end().into())
        .collect();
    let mut snapshot = format!("{}\n\n{letters}\n", text.join("\n"));
    for (index, style) in styles.iter().enumerate() {
        writeln!(snapshot, "{} {style}", letter(index)).unwrap();
    }
    snapshot
}

#[test]
fn the_screens_around_the_games_in_color() {
    let table = [
        ("menu", "", "", "q quit"),
        (
            "pause",
            "--game 2048 --seed 1 --theme light",
            "\x1b",
            "Paused",
        ),
        ("settings", "--game 2048 --seed 1", "o", "Characters"),
        (
            "editor",
            "edit /dev/null/new.toml --game match3",
            "",
            "Esc back",
        ),
    ];
    for (name, arguments, keys, awaited) in table {
        let shown = colored_screen(arguments, &Folder::new(), keys, awaited);
        insta::assert_snapshot!(format!("{name}-in-color"), shown);
    }
}
