//! Playing through a real `sshd`. These need openssh-server and tmux, so only `.ci/run` runs them.

use std::process::Command;
use std::time::Duration;

use rustix::process::Signal;

use crate::pty::Pty;
use crate::sshd::Sshd;

/// The left part of the screen, once it is still.
fn board(pty: &mut Pty) -> Vec<String> {
    pty.drain(Duration::from_millis(700));
    pty.screen()
        .rows(0, 54)
        .take(20)
        .map(|row| row.trim_end().to_owned())
        .collect()
}

/// Plays by keys and by mouse, and returns the board. Whatever the seed, one of two opposite
/// slides is legal, and then so is the next.
fn play(pty: &mut Pty) -> Vec<String> {
    pty.wait_for("Moves 0");
    for input in [
        "\x1b[D\x1b[C",
        "\x1b[<0;30;10M\x1b[<32;25;10M\x1b[<0;20;10m",
    ] {
        let before = board(pty);
        pty.send(input);
        pty.wait_until("a move", |pty| board(pty) != before);
    }
    board(pty)
}

#[test]
#[ignore = "needs openssh-server"]
fn a_dropped_connection_comes_back_to_the_same_board() {
    let sshd = Sshd::start(&["ada".into(), "bob".into()]);
    let mut ada = Pty::spawn(&mut sshd.client("ada", "2048"));
    let played = play(&mut ada);
    ada.send("\x1a");
    ada.signal(Signal::KILL);
    ada.exit_code();

    Pty::spawn(&mut sshd.client("bob", "2048")).wait_for("Moves 0");
    let mut ada = Pty::spawn(&mut sshd.client("ada", ""));
    ada.wait_for("Continue");
    ada.send("\r");
    ada.wait_until("the same board", |pty| board(pty) == played);
    ada.send("q");
    assert_eq!(ada.exit_code(), Some(0));

    let mut refused = Pty::spawn(&mut sshd.client("ada", "edit level.toml"));
    assert_eq!(refused.exit_code(), Some(2));
    refused.wait_for("only a game's name");
}

#[test]
#[ignore = "needs openssh-server and tmux"]
fn it_plays_the_same_inside_tmux() {
    let sshd = Sshd::start(&["ada".into()]);
    let inside_tmux = |socket: &str| {
        let ssh = sshd.client("ada", "2048");
        let mut tmux = Command::new("tmux");
        tmux.env_remove("TMUX")
            .args(["-u", "-f", "/dev/null", "-S"])
            .arg(sshd.folder.path().join(socket));
        // The session, and so the connection, ends with its client.
        tmux.arg("new-session")
            .arg(ssh.get_program())
            .args(ssh.get_args())
            .args([";", "set", "destroy-unattached", "on"]);
        Pty::spawn(&mut tmux)
    };
    let played = play(&mut inside_tmux("first"));
    inside_tmux("second").wait_until("the same board", |pty| board(pty) == played);
}
