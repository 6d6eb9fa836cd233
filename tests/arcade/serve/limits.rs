//! Each limit, with what the client is told.

use std::io::Read;
use std::net::TcpStream;

use super::{Server, slide};

#[test]
#[ignore = "needs openssh-client"]
fn connections_are_limited_in_all_and_from_one_address() {
    for (flag, refusal) in [
        ("--max-connections 1", "The arcade is full"),
        (
            "--max-per-address 1",
            "Too many connections from your address",
        ),
    ] {
        let server = Server::start(flag);
        let mut ada = server.join("ada", "");
        server
            .run("ada", "anyone", "scores")
            .assert_stopped(255, refusal);
        server.wait_for_log(refusal, 1);
        ada.send("q");
        ada.wait_until("room again", |_| {
            server.run("ada", "anyone", "scores").status == 0
        });
    }
}

#[test]
#[ignore = "needs openssh-client"]
fn failed_logins_close_the_invite_but_not_to_known_keys() {
    let server = Server::start("--max-failed-logins 2");
    drop(server.join("ada", ""));
    for guesses in 1..=2 {
        server
            .run("eve", "guess", "scores")
            .assert_stopped(255, "Ask the host");
        server.wait_for_log("no invite", guesses);
    }
    server
        .run("eve", &server.invite, "scores")
        .assert_stopped(255, "Too many failed logins");
    server.run("ada", "anyone", "scores").passed();
}

#[test]
#[ignore = "needs openssh-client"]
fn a_login_has_only_so_long() {
    let server = Server::start("--login-time 3");
    let mut silent = TcpStream::connect(format!("127.0.0.1:{}", server.port)).unwrap();
    server
        .run("ada", &server.invite, "-N")
        .assert_stopped(255, "The time to log in is over");
    silent.read_to_end(&mut Vec::new()).unwrap();
    server.wait_for_log("time to log in", 2);
}

#[test]
#[ignore = "needs openssh-client"]
fn an_idle_player_is_signed_out_despite_keepalives() {
    let server = Server::start("--idle-time 3");
    let mut ada = server.join("ada", "-oServerAliveInterval=1 2048");
    let moves = slide(&mut ada);
    assert_eq!(ada.exit_code(), Some(0));
    ada.wait_for("You were idle for 0:03,");
    ada.assert_restored();
    server.come_back("ada", "2048").wait_for(&moves);
}

#[test]
#[ignore = "needs openssh-client"]
fn a_huge_window_is_drawn_in_only_in_part() {
    let server = Server::start("--max-window 90x30");
    let mut ada = server.join("ada", "2048");
    ada.resize(300, 100);
    ada.wait_for("at most 90x30");
    ada.wait_until("the footer", |ada| {
        ada.screen()
            .rows(0, 90)
            .nth(29)
            .unwrap()
            .contains("Esc menu")
    });
}

#[test]
#[ignore = "needs openssh-client"]
fn a_flood_of_input_is_dropped_and_play_goes_on() {
    let server = Server::start("--max-input-rate 100");
    let mut ada = server.join("ada", "2048");
    ada.send("x".repeat(3000));
    ada.wait_for("Input over 100 bytes a second was dropped.");
    server.wait_for_log("Input over", 1);
    ada.wait_until("the end", |ada| {
        ada.send("q");
        ada.drain(std::time::Duration::from_millis(200));
        ada.child.try_wait().unwrap().is_some()
    });
}

#[test]
#[ignore = "needs openssh-client"]
fn keys_that_start_games_without_end_are_dropped() {
    let server = Server::start("");
    let mut ada = server.join("ada", "2048");
    ada.send("asn".repeat(1000));
    server.wait_for_log("too much at once", 1);
    let saves = std::fs::read_dir(server.path("data/players/ada/history"));
    assert!(saves.unwrap().count() < 100);
}
