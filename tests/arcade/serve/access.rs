//! Who gets in, and what they get.

use std::net::TcpListener;
use std::process::Command;

use super::{Server, invite_in, slide};
use crate::pty::Pty;
use crate::support::{feed, script, state_after, winning_script};

#[test]
#[ignore = "needs openssh-client"]
fn a_newcomer_is_asked_for_a_name_once_with_any_kind_of_key() {
    let server = Server::start("");
    for name in ["ada", "rsa", "ecdsa"] {
        let mut first = server.join(name, "2048");
        let moves = slide(&mut first);
        first.send("q");
        assert_eq!(first.exit_code(), Some(0));
        first.assert_restored();

        let mut again = server.come_back(name, "");
        again.wait_for(&format!("Playing as {name}"));
        again.send("\r");
        again.wait_for(&moves);
        server.wait_for_log(&format!(" {name}: quit"), 1);
    }
    let listed = server.players("list --json").passed().json();
    assert_eq!(listed["players"][2]["name"], "rsa");
}

#[test]
#[ignore = "needs openssh-client"]
fn a_name_must_be_plain_and_free() {
    let server = Server::start("");
    let flags = format!("--game 2048 --player Recipe --data-dir {}", server.data());
    script(&flags, "key left up").passed();
    let _ada = server.join("ada", "");
    let mut stranger = Pty::spawn(&mut server.ssh("eve", &server.invite, "-t"));
    stranger.wait_for("What is your name?");
    for (name, refusal) in [
        ("ADA", "The name ada is taken."),
        ("../ada", "A name is 1 to 24 letters"),
        ("recipe", "The name recipe is taken."),
        (
            "\x1b[200~a\x1b]0;x\x07\x1b[201~",
            "A name is 1 to 24 letters",
        ),
    ] {
        stranger.send(format!("{name}\r"));
        stranger.wait_for(refusal);
    }
    stranger.send("\x1b");
    assert_eq!(stranger.exit_code(), Some(0));
    server
        .run("eve", "anyone", "scores")
        .assert_stopped(255, "Permission denied");
}

#[test]
#[ignore = "needs openssh-client"]
fn a_wrong_or_renewed_invite_is_refused_with_the_reason() {
    let server = Server::start("");
    drop(server.join("ada", ""));
    let renewed = invite_in(server.players("renew"));
    for (key, user) in [("eve", "ada"), ("", "ada"), ("eve", &server.invite)] {
        let refused = server.run(key, user, "scores");
        refused.assert_stopped(255, "Ask the host for the line");
        assert_eq!(refused.out, "");
    }
    server.wait_for_log("no known key, and no invite", 3);
    assert!(!server.log().contains(&server.invite));
    server.run("eve", &renewed, "scores").passed();
    server.run("ada", &server.invite, "scores").passed();
    Server::start("--open")
        .run("eve", "anyone", "scores")
        .passed();
}

#[test]
#[ignore = "needs openssh-client"]
fn someone_without_a_key_is_a_guest() {
    let server = Server::start("");
    let mut guest = Pty::spawn(&mut server.ssh("", &server.invite, "-t 2048"));
    guest.wait_for("To keep your games,");
    slide(&mut guest);
    guest.send("q");
    assert_eq!(guest.exit_code(), Some(0));
    guest.wait_for("To keep your games,");
    assert!(!server.path("data/players").exists() && !server.path("data/playing").exists());
}

#[test]
#[ignore = "needs openssh-client"]
fn a_personal_invite_adds_one_key_to_a_name() {
    let server = Server::start("");
    let flags = format!("--game 2048 --player ada --data-dir {}", server.data());
    let moves = &state_after(&flags, "key left up right down")["moves"];
    let invite = invite_in(server.players("invite Ada"));
    server
        .run("", &invite, "scores")
        .assert_stopped(255, "ssh-keygen");
    Pty::spawn(&mut server.ssh("laptop", &invite, "-t 2048")).wait_for(&format!("Moves {moves}"));
    server
        .run("eve", &invite, "scores")
        .assert_stopped(255, "Permission denied");
    server.come_back("laptop", "").wait_for("Playing as ada");
}

#[test]
#[ignore = "needs openssh-client"]
fn a_removed_player_is_shown_out_and_keeps_their_games() {
    let server = Server::start("");
    let mut ada = server.join("ada", "2048");
    let moves = slide(&mut ada);
    let mut bob = server.join("bob", "");
    server.players("remove ada").passed();
    assert_eq!(ada.exit_code(), Some(1));
    ada.wait_for("The host has removed you");
    ada.assert_restored();
    bob.wait_for("Lobby only you");
    server
        .run("ada", "ada", "scores")
        .assert_stopped(255, "Permission denied");
    let invite = invite_in(server.players("invite ada"));
    Pty::spawn(&mut server.ssh("ada", &invite, "-t 2048")).wait_for(&moves);
}

#[test]
#[ignore = "needs openssh-client"]
fn a_command_is_a_game_the_day_a_code_or_the_scores() {
    let server = Server::start("");
    let choice = "--game pipes --level 2";
    let flags = format!("{choice} --player bob --data-dir {}", server.data());
    let won = state_after(&flags, &winning_script(choice));
    let mut ada = server.join("ada", "Match-3");
    let scores = server.run("ada", "anyone", "scores").passed().out;
    assert!(
        scores.contains("  bob\n") && !scores.contains(['\r', '\x1b']),
        "{scores}"
    );
    // The scores take no game over.
    ada.send("?");
    ada.wait_for("Grab a tile,");
    server.come_back("ada", "daily").wait_for("Tab results");
    let code = won["code"].as_str().unwrap();
    server
        .come_back("ada", code)
        .wait_for(&format!("Code {code}"));
    server
        .run("ada", "anyone", "pipes")
        .assert_stopped(2, "use ssh -t");
    let mut dumb = Pty::spawn(server.ssh("ada", "anyone", "-t").env("TERM", "dumb"));
    assert_eq!(dumb.exit_code(), Some(2));
}

#[test]
#[ignore = "needs openssh-client"]
fn there_is_no_shell_editor_file_or_forwarding() {
    let server = Server::start("");
    let mut ada = server.join("ada", "");
    assert!(!ada.screen().contents().contains("My levels"));
    for command in [
        "/bin/sh",
        "edit level.toml",
        "-- --data-dir /",
        "scp -f x",
        "2048; id",
        "\x1b[2Jx",
    ] {
        let refused = server.run("ada", "anyone", command);
        refused.assert_stopped(2, "There is no shell here.");
        assert!(!refused.err.contains(command) && refused.out.is_empty());
    }
    server
        .run("ada", "anyone", "")
        .assert_stopped(2, "need a terminal");
    let mut sftp = Command::new("sftp");
    sftp.args(server.options("ada")).arg("127.0.0.1");
    feed(&mut sftp, "ls").assert_stopped(255, "subsystem request failed");

    let target = TcpListener::bind("127.0.0.1:0").unwrap();
    target.set_nonblocking(true).unwrap();
    let address = target.local_addr().unwrap();
    let socket = server.path("forwarded.sock");
    for (request, refusal) in [
        (format!("-W {address}"), "administratively prohibited"),
        (format!("-R 127.0.0.1:0:{address}"), "forwarding failed"),
        (
            format!("-R {}:{address}", socket.display()),
            "forwarding failed",
        ),
    ] {
        let request = format!("-oExitOnForwardFailure=yes -N {request}");
        server
            .run("ada", "anyone", &request)
            .assert_stopped(255, refusal);
    }
    assert!(target.accept().is_err() && !socket.exists());
    let mut x11 = server.ssh("ada", "anyone", "-Y -oXAuthLocation=/nonexistent scores");
    feed(x11.env("DISPLAY", ":99"), "").assert_stopped(0, "X11 forwarding request failed");
    for refused in [
        "sftp",
        "port forwarding",
        "socket forwarding",
        "X11",
        "no shell",
    ] {
        server.wait_for_log(refused, 1);
    }
    assert!(!server.log().contains(['\x1b', '\r']));
    // Ctrl-Z is not the server's to obey either.
    ada.send("\x1ap");
    ada.wait_for("Esc back");
}

#[test]
#[ignore = "needs openssh-client"]
fn a_renewed_invite_shows_out_those_who_have_only_the_old_one() {
    let server = Server::start("");
    let mut ada = server.join("ada", "");
    let mut guest = Pty::spawn(&mut server.ssh("", &server.invite, "-t"));
    let mut eve = Pty::spawn(&mut server.ssh("eve", &server.invite, "-t"));
    guest.wait_for("Playing as guest");
    eve.wait_for("What is your name?");
    server.players("renew").passed();
    eve.send("eve\r");
    for stranger in [&mut eve, &mut guest] {
        assert_eq!(stranger.exit_code(), Some(1));
        stranger.wait_for("has replaced the invite");
    }
    assert!(!server.players("").out.contains("eve"));
    ada.wait_for("Lobby only you");
    ada.send("q");
    ada.wait_for(&format!(
        "To come back: ssh -p {} ada@127.0.0.1",
        server.port
    ));
}
