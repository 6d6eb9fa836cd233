//! What the host does and sees. None of it needs a client.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use rustix::process::Signal;

use super::{Server, invite_in};
use crate::support::{Folder, run, script};

#[test]
fn it_prints_the_line_to_send_and_keeps_its_secrets() {
    let mut server = Server::start("");
    let banner = server.banner.clone();
    assert!(server.invite.len() * 5 >= 80);
    assert_ne!(server.invite, Server::start("").invite);
    assert!(banner[2].contains("SHA256:") && banner[3].contains("--listen 0.0.0.0:"));
    let mode = |name| {
        fs::metadata(server.path(name))
            .unwrap()
            .permissions()
            .mode()
            & 0o777
    };
    assert_eq!(
        (mode("data/server"), mode("data/server/host_key")),
        (0o700, 0o600)
    );
    assert_eq!(server.players("invite").out, format!("{}\n", banner[0]));
    assert_eq!(server.stop(Signal::INT), Some(0));
    server.restart();
    assert_eq!(server.banner, banner);
}

#[test]
fn a_bad_start_names_its_cause() {
    let server = Server::start("");
    let data = Folder::new();
    let serve = |flags: &str| run(&format!("serve --data-dir {data} {flags}"));
    for (flags, cause) in [
        ("--listen 2222", "an address and a port"),
        (
            &format!("--listen 127.0.0.1:{}", server.port),
            "address already in use",
        ),
        ("--max-window 10x10", "from 60x20"),
        ("--max-connections 0", "--max-connections"),
        ("--player ada", "only --data-dir"),
    ] {
        serve(flags).assert_stopped(2, cause);
    }
    let second = format!("serve --listen 127.0.0.1:0 --data-dir {}", server.data());
    run(&second).assert_stopped(2, "another server");
    run("serve --listen 127.0.0.1:0").assert_stopped(2, "/dev/null/nowhere");
    for file in ["server/roster.db", "server/host_key"] {
        data.write(
            file,
            "some other file, of a length that a database could have",
        );
        serve("--listen 127.0.0.1:0").assert_stopped(2, file);
        assert!(data.read(file).starts_with("some other file"));
    }
}

#[test]
fn players_are_listed_invited_and_removed() {
    let server = Server::start("");
    let flags = format!("--game 2048 --player ada --data-dir {}", server.data());
    script(&flags, "key left up").passed();
    assert_eq!(server.players("").passed().out, "ada  0 keys\n");
    server
        .players("invite bob")
        .assert_stopped(0, "the new name bob");
    assert!(
        server
            .players("list")
            .out
            .contains("bob  0 keys, invited until")
    );
    server.players("remove BOB").passed();
    server
        .players("remove bob")
        .assert_stopped(2, "no key or invite");
    server.players("invite ../x").assert_stopped(2, "a name is");
    let elsewhere = server.path("elsewhere");
    run(&format!("players renew --data-dir {}", elsewhere.display()))
        .assert_stopped(2, "no server has run");
    let renewed = invite_in(server.players("renew"));
    assert_ne!(renewed, server.invite);
    assert_eq!(renewed, invite_in(server.players("invite")));
}

#[test]
fn a_roster_of_version_1_opens_whole() {
    let data = Folder::copy_of("tests/formats/2");
    let listed = run(&format!("players --data-dir {data}")).passed();
    assert_eq!(listed.out, "ada  1 key, last seen 2026-12-26\n");
}
