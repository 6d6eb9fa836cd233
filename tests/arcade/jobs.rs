//! The program as a shell's job: suspended, in the background, and ended there.

use std::process::Command;

use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::tcgetpgrp;

use crate::pty::Pty;
use crate::support::{BINARY, Folder};
use crate::terminal::{GAME, playing};

fn shell() -> Pty {
    let mut pty = Pty::spawn(Command::new("sh").arg("-i").env("PS1", "ready> "));
    pty.wait_for("ready>");
    pty
}

fn start_job(pty: &mut Pty, data: &Folder) -> Pid {
    pty.send(format!("{BINARY} {GAME} --data-dir {data}\n"));
    running_job(pty)
}

fn running_job(pty: &mut Pty) -> Pid {
    pty.wait_for("Moves 0");
    tcgetpgrp(pty.master.as_ref().unwrap()).unwrap()
}

fn status(job: Pid) -> std::io::Result<String> {
    std::fs::read_to_string(format!("/proc/{}/status", job.as_raw_nonzero()))
}

fn wait_until_stopped(pty: &mut Pty, job: Pid) {
    pty.wait_until("its stop", |_| status(job).unwrap().contains("(stopped)"));
}

fn pid_in(data: &Folder, file: &str) -> Pid {
    Pid::from_raw(data.read(file).trim().parse().unwrap()).unwrap()
}

/// Returns once it has stopped.
fn start_in_the_background(pty: &mut Pty, command: &str, data: &Folder) -> Pid {
    pty.send(format!("{command} & echo $! >{data}/job; echo sta''rted\n"));
    pty.wait_for("started");
    let job = pid_in(data, "job");
    wait_until_stopped(pty, job);
    job
}

fn suspend_and_send_to_the_background(pty: &mut Pty, job: Pid, game: Pid) {
    pty.send("\x1a");
    pty.wait_for("Stopped");
    // A script around the game stops a moment before it.
    wait_until_stopped(pty, game);
    pty.send("bg; echo wo''ken\n");
    pty.wait_for("woken");
    wait_until_stopped(pty, job);
}

#[track_caller]
fn assert_fg_plays_on(pty: &mut Pty) {
    pty.send("fg\n");
    pty.wait_for("Moves 0");
    pty.send("a");
    pty.wait_for("Moves 1");
}

/// As `kill %1` does in bash.
#[track_caller]
fn assert_kill_ends(pty: &mut Pty, job: Pid) {
    for signal in [Signal::TERM, Signal::CONT] {
        kill_process(job, signal).unwrap();
    }
    pty.wait_until("its end", |_| {
        status(job).map_or(true, |status| status.contains("zombie"))
    });
}

#[test]
fn ctrl_z_and_sigtstp_suspend_and_fg_repaints() {
    let data = Folder::new();
    let mut pty = shell();
    let job = start_job(&mut pty, &data);
    for (moves, key) in [(0, "a"), (1, "d"), (2, "a")] {
        if key == "a" {
            pty.send("\x1a");
        } else {
            kill_process(job, Signal::TSTP).unwrap();
        }
        pty.wait_until("the shell", |pty| {
            pty.screen().contents().matches("Stopped").count() == moves + 1
        });
        assert!(
            pty.modes_left().iter().all(|&mode| mode == 2004),
            "only the shell's own mode may be on"
        );
        pty.send("fg\n");
        pty.wait_for(&format!("Moves {moves}"));
        pty.send(key);
        pty.wait_for(&format!("Moves {}", moves + 1));
        assert!(pty.modes_left().contains(&1002));
    }
    pty.send("\x1a");
    pty.wait_until("the shell again", |pty| {
        pty.screen().contents().matches("Stopped").count() == 4
    });
    assert_kill_ends(&mut pty, job);
}

#[test]
fn after_bg_it_waits_for_fg() {
    let data = Folder::new();
    let mut pty = shell();
    let job = start_job(&mut pty, &data);
    suspend_and_send_to_the_background(&mut pty, job, job);
    assert_fg_plays_on(&mut pty);
}

/// To a job with a process that runs, bash's `fg` sends no signal.
#[test]
fn after_bg_the_script_that_started_it_stops_with_it() {
    let data = Folder::new();
    let mut pty = shell();
    let launcher = format!("echo $$ >{data}/game; exec {BINARY} {GAME} --data-dir {data}");
    let launcher = data.write("launcher", &launcher);
    pty.send(format!("sh -c 'sh {launcher}; echo over'\n"));
    let job = running_job(&mut pty);
    suspend_and_send_to_the_background(&mut pty, job, pid_in(&data, "game"));
    assert_fg_plays_on(&mut pty);
}

#[test]
fn in_the_background_the_script_that_started_it_stops_with_it() {
    let data = Folder::new();
    let mut pty = shell();
    let script = format!("sh -c '{BINARY} {GAME} --data-dir {data}; echo over'");
    start_in_the_background(&mut pty, &script, &data);
    assert_fg_plays_on(&mut pty);
}

/// In a script, `timeout` puts itself and its command in the background.
#[test]
fn timeout_ends_it() {
    let data = Folder::new();
    let mut pty = shell();
    pty.send(format!(
        "sh -c 'timeout 2 {BINARY} {GAME} --data-dir {data}; echo status $?'\n"
    ));
    pty.wait_for("status 124");
}

#[test]
fn kill_ends_one_that_sigstop_took_by_surprise() {
    for command in ["", "bg;"] {
        let data = Folder::new();
        let mut pty = shell();
        let job = start_job(&mut pty, &data);
        kill_process(job, Signal::STOP).unwrap();
        pty.wait_for("Stopped");
        pty.send(format!("{command} echo ' wo''ken '\n"));
        pty.wait_for("woken");
        wait_until_stopped(&mut pty, job);
        assert_kill_ends(&mut pty, job);
    }
}

#[test]
fn kill_ends_it_after_bg() {
    let data = Folder::new();
    let mut pty = shell();
    let job = start_job(&mut pty, &data);
    suspend_and_send_to_the_background(&mut pty, job, job);
    assert_kill_ends(&mut pty, job);
}

#[test]
fn kill_ends_one_that_was_started_in_the_background() {
    let data = Folder::new();
    let mut pty = shell();
    let command = format!("{BINARY} {GAME} --data-dir {data}");
    let job = start_in_the_background(&mut pty, &command, &data);
    assert_kill_ends(&mut pty, job);
}

#[test]
fn with_no_shell_to_come_back_from_ctrl_z_plays_on() {
    let data = Folder::new();
    let mut pty = playing(&data);
    pty.send("\x1a");
    pty.wait_until("a repaint", |pty| pty.text().matches("?1049h").count() == 2);
    pty.send("a");
    pty.wait_for("Moves 1");
}
