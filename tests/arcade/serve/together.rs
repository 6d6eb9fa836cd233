//! Several players at once, and the ends of a connection.

use std::time::Duration;

use rustix::process::Signal;

use super::{Server, click, moves, slide};
use crate::pty::Pty;

#[test]
#[ignore = "needs openssh-client"]
fn a_game_is_watched_live_at_the_watchers_own_size_and_colors() {
    let server = Server::start("");
    let mut ada = server.join("ada", "2048");
    drop(server.join("bob", ""));
    let mut bob = Pty::spawn(server.ssh("bob", "bob", "-t").env("TERM", "xterm"));
    click(&mut bob, "Lobby");
    bob.wait_for("ada 2048");
    click(&mut bob, "ada");
    bob.wait_for("Live: ada");
    bob.resize(140, 42);
    bob.wait_until("a large screen", |bob| {
        bob.screen()
            .rows(0, 140)
            .nth(41)
            .unwrap()
            .contains("Esc back")
    });
    ada.wait_for("bob watching");
    bob.wait_for(&slide(&mut ada));
    assert!(ada.text().contains("8;5;") && !bob.text().contains("8;5;"));
    click(&mut bob, "Nice!");
    ada.wait_for("bob: Nice!");
    ada.send("o");
    click(&mut ada, "Watchers");
    bob.wait_for("ada has turned watchers off.");
}

#[test]
#[ignore = "needs openssh-client"]
fn the_hosts_packs_are_on_the_menu_with_shared_standings() {
    let server = Server::start("");
    let pack = server.path("data/levels/Office cup");
    std::fs::create_dir_all(&pack).unwrap();
    let level =
        "game = '2048'\nname = 'Warm-up'\nboard = '''\n2 2 .\n. . .\n. . .\n'''\n[goal]\ntile = 4";
    std::fs::write(pack.join("1.toml"), level).unwrap();
    std::fs::write(pack.join("2.toml"), "not a level").unwrap();
    let mut players = ["ada", "bob"].map(|name| server.join(name, ""));
    for (pty, rank) in players.iter_mut().zip(["1st of 1", "of 2"]) {
        for row in ["Level packs", "Office cup", "› Warm-up"] {
            click(pty, row);
        }
        pty.wait_for("Moves 0");
        pty.send("a");
        pty.wait_for(rank);
    }
    players[0].wait_for("bob has a new best:");
}

#[test]
#[ignore = "needs openssh-client"]
fn a_new_connection_takes_the_game_over_even_from_a_dead_one() {
    let server = Server::start("");
    let mut first = server.join("ada", "2048");
    let moves = slide(&mut first);
    let mut second = server.come_back("ada", "");
    second.wait_for(&moves);
    assert_eq!(first.exit_code(), Some(0));
    first.wait_for("your game goes on there.");
    first.assert_restored();

    second.signal(Signal::STOP);
    let mut third = server.come_back("ada", "2048");
    third.wait_for(&moves);
    assert!(!third.text().contains("copy"));
    let saves = std::fs::read_dir(server.path("data/players/ada/playing"));
    assert_eq!(saves.unwrap().count(), 1);
}

#[test]
#[ignore = "needs openssh-client"]
fn a_stalled_watcher_delays_nobody_and_catches_up() {
    let server = Server::start("");
    let mut ada = server.join("ada", "2048");
    let mut bob = server.join("bob", "");
    click(&mut bob, "Lobby");
    bob.wait_for("ada 2048");
    bob.send("\r");
    ada.wait_for("bob watching");
    bob.signal(Signal::STOP);
    for _ in 0..15 {
        let before = moves(&mut ada);
        ada.send("adsw");
        // The server picks the seed, and a few end this soon.
        ada.wait_until("a move", |ada| {
            moves(ada) != before || ada.screen().contents().contains("Game over")
        });
    }
    ada.drain(Duration::from_millis(600));
    bob.signal(Signal::CONT);
    bob.wait_for(&moves(&mut ada));
}

#[test]
#[ignore = "needs openssh-client"]
fn a_kill_loses_no_move_that_was_shown_and_a_restart_keeps_the_keys() {
    let mut server = Server::start("");
    let banner = server.banner.clone();
    let mut ada = server.join("ada", "2048");
    ada.send("adsw".repeat(5));
    ada.wait_until("a move", |ada| moves(ada) != "Moves 0");
    let seen = ada.output.len();
    server.stop(Signal::KILL);
    ada.exit_code();
    // ssh says goodbye in plain text wherever the last frame left the cursor, even over the count.
    let last_escape = ada.output[seen..].iter().rposition(|&byte| byte == 0x1b);
    ada.output.truncate(seen + last_escape.unwrap_or(0));
    let count = |pty: &mut Pty| moves(pty)[6..].parse::<u32>().unwrap();
    let shown = count(&mut ada);
    assert!(shown > 0, "{}", ada.screen().contents());
    server.restart();
    assert_eq!(server.banner, banner);
    let mut ada = server.come_back("ada", "2048");
    ada.wait_for("Esc menu");
    ada.drain(Duration::from_millis(200));
    let kept = count(&mut ada);
    assert!(kept >= shown, "{shown} moves were shown, {kept} kept");
}

#[test]
#[ignore = "needs openssh-client"]
fn sigterm_tells_everyone_saves_and_restores_their_terminals() {
    let mut server = Server::start("");
    let mut ada = server.join("ada", "2048");
    let moves = slide(&mut ada);
    let mut unnamed = Pty::spawn(&mut server.ssh("bob", &server.invite, "-t"));
    unnamed.wait_for("What is your name?");
    let stalled = server.join("cy", "pipes");
    stalled.signal(Signal::STOP);
    assert_eq!(server.stop(Signal::TERM), Some(0));
    for pty in [&mut ada, &mut unnamed] {
        assert_eq!(pty.exit_code(), Some(0));
        pty.wait_for("The arcade is shutting down.");
        pty.assert_restored();
    }
    ada.wait_for("Your games are saved.");
    server.wait_for_log(": shutdown", 3);
    server.restart();
    server.come_back("ada", "2048").wait_for(&moves);
}
