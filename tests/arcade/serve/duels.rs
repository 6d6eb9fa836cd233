//! Duels between real clients.

use rustix::process::Signal;

use super::{Server, click};
use crate::pty::Pty;
use crate::support::run;

/// At the first moment of a duel of bubbles.
fn ada_and_bob(server: &Server) -> [Pty; 2] {
    let mut ada = server.join("ada", "");
    let mut bob = server.join("bob", "2048");
    click(&mut ada, "Lobby");
    ada.wait_for("bob");
    ada.send("v4");
    bob.wait_for("ada challenges you");
    bob.send("g\r");
    for player in [&mut ada, &mut bob] {
        player.wait_for("BUBBLES DUEL");
    }
    [ada, bob]
}

/// Shots along the floor soon reach the danger zone.
fn lose(pty: &mut Pty) {
    pty.send("a".repeat(60));
    pty.wait_until("the end", |pty| {
        pty.send(" ");
        pty.drain(std::time::Duration::from_millis(100));
        pty.screen().contents().contains("You lose")
    });
}

#[test]
#[ignore = "needs openssh-client"]
fn two_play_a_duel_to_its_end_and_a_third_watches() {
    let server = Server::start("");
    let [mut ada, mut bob] = ada_and_bob(&server);
    let mut cy = server.join("cy", "");
    click(&mut cy, "Lobby");
    click(&mut cy, "ada");
    cy.wait_for("Live: ada");
    lose(&mut bob);
    ada.wait_for("Series with bob: 1 – 0");
    cy.wait_for("bob reached the danger");
    cy.wait_until("the standings", |_| {
        let scores = server.run("cy", "cy", "scores").passed();
        scores.out.contains("ada against bob: 1 – 0")
    });
    for (name, player, result) in [("ada", &mut ada, "won"), ("bob", &mut bob, "lost")] {
        player.send("q");
        assert_eq!(player.exit_code(), Some(0));
        let history = std::fs::read_dir(server.path(&format!("data/players/{name}/history")));
        let record = history.unwrap().next().unwrap().unwrap().path();
        let state = run(&format!("replay --verify {}", record.display())).passed();
        assert_eq!(state.json()["duel"]["result"], result);
    }
}

#[test]
#[ignore = "needs openssh-client"]
fn a_player_who_drops_comes_back_to_the_duel() {
    let server = Server::start("");
    let [mut ada, bob] = ada_and_bob(&server);
    drop(bob);
    ada.wait_for("bob has dropped,");
    let mut bob = server.come_back("bob", "");
    bob.wait_for("BUBBLES DUEL");
    lose(&mut ada);
    bob.wait_for("Series with ada: 1 – 0");
}

#[test]
#[ignore = "needs openssh-client"]
fn a_restart_voids_a_duel() {
    for signal in [Signal::TERM, Signal::KILL] {
        let mut server = Server::start("");
        let [mut ada, _bob] = ada_and_bob(&server);
        ada.send(" ");
        server.stop(signal);
        server.restart();
        server.come_back("ada", "").wait_for("Playing as ada");
        let scores = server.run("ada", "ada", "scores").passed();
        assert!(!scores.out.contains("against"), "{}", scores.out);
    }
}
