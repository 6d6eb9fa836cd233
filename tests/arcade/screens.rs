//! Snapshots of whole screens, as text. Review a change with `cargo insta review`, or accept it
//! with `INSTA_UPDATE=always cargo test`.

use crate::support::{games, script};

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
