//! The program's manners, on a real pty.

use std::io::Write;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{Action, LocalModes, Winsize, tcflow, tcgetattr, tcsetwinsize};

use crate::pty::Pty;
use crate::support::{BINARY, Folder, arcade, state_after};

/// So roomy that the first slides are all legal.
pub const GAME: &str = "--game 2048 --size 8x8 --seed 1";

pub fn start(arguments: &str, data: &Folder) -> Pty {
    Pty::spawn(arcade(arguments).env("PUZZLE_ARCADE_DATA_DIR", data.to_string()))
}

pub fn playing(data: &Folder) -> Pty {
    let mut pty = start(GAME, data);
    pty.wait_for("Moves 0");
    pty
}

impl Pty {
    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    #[track_caller]
    pub fn exit_code(&mut self) -> Option<i32> {
        self.wait_until("the end of the program", |pty| {
            pty.child.try_wait().unwrap().is_some()
        });
        self.drain(Duration::ZERO);
        self.child.wait().unwrap().code()
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.screen()
            .set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        tcsetwinsize(
            &self.slave,
            Winsize {
                ws_col: columns,
                ws_row: rows,
                ws_xpixel: 0,
                ws_ypixel: 0,
            },
        )
        .unwrap();
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.output).into()
    }

    /// The private modes that are not as a terminal starts with them.
    pub fn modes_left(&self) -> Vec<u32> {
        let mut changed = std::collections::BTreeSet::new();
        for rest in self.text().split("\x1b[?").skip(1) {
            let (number, rest) = rest.split_at(
                rest.find(|c: char| !c.is_ascii_digit())
                    .unwrap_or(rest.len()),
            );
            let mode = number.parse().unwrap_or(0);
            if rest.starts_with('h') == matches!(mode, 7 | 25) {
                changed.remove(&mode)
            } else {
                changed.insert(mode)
            };
        }
        changed.into_iter().collect()
    }

    #[track_caller]
    pub fn assert_restored(&mut self) {
        let untouched = Pty::spawn(&mut Command::new("true"));
        assert_eq!(
            format!("{:?}", tcgetattr(&self.slave).unwrap()),
            format!("{:?}", tcgetattr(&untouched.slave).unwrap())
        );
        assert_eq!(self.modes_left(), [0; 0]);
        assert_eq!(
            (self.screen().fgcolor(), self.screen().bgcolor()),
            (vt100::Color::Default, vt100::Color::Default)
        );
    }
}

fn saved_moves(data: &Folder) -> u64 {
    state_after(&format!("--game 2048 --data-dir {data}"), "")["moves"]
        .as_u64()
        .unwrap()
}

#[test]
fn the_menu_leads_into_a_game_that_keys_and_the_mouse_play() {
    let data = Folder::new();
    let mut pty = start("", &data);
    pty.wait_for("Daily puzzles");
    pty.send("\r\x1b[C\x1b[C\x1b[C\x1b[C\r");
    pty.wait_for("Classic 8×8");
    pty.send("\x1b[D\x1b[C");
    pty.send("\x1b[<0;30;10M\x1b[<32;25;10M\x1b[<0;20;10m");
    pty.send("q");
    assert_eq!(pty.exit_code(), Some(0));
    assert!(saved_moves(&data) >= 2);
}

#[test]
fn every_way_out_saves_and_puts_the_terminal_back() {
    let ways: [fn(&mut Pty); 6] = [
        |pty| pty.send("q"),
        |pty| pty.send("\x03"),
        |pty| pty.signal(Signal::TERM),
        |pty| pty.signal(Signal::HUP),
        |pty| pty.signal(Signal::INT),
        |pty| pty.signal(Signal::QUIT),
    ];
    for leave in ways {
        let data = Folder::new();
        let mut pty = playing(&data);
        pty.send("a");
        pty.wait_for("Moves 1");
        assert!(pty.modes_left().contains(&1002) && !pty.modes_left().contains(&1003));
        leave(&mut pty);
        assert_eq!(pty.exit_code(), Some(0));
        pty.assert_restored();
        assert_eq!(saved_moves(&data), 1);
    }
}

#[test]
fn a_signal_that_comes_with_the_first_frame_keeps_the_new_game() {
    let data = Folder::new();
    let mut pty = start(GAME, &data);
    pty.read(crate::pty::PATIENCE);
    pty.signal(Signal::TERM);
    assert_eq!(pty.exit_code(), Some(0));
    pty.assert_restored();
    start("--game 2048", &data).wait_for("Classic 8×8");
}

/// The test runs itself on a pty, where it takes the terminal as the app does and then panics.
#[test]
fn a_panic_puts_the_terminal_back_and_is_readable() {
    const NAME: &str = "terminal::a_panic_puts_the_terminal_back_and_is_readable";
    if let Ok(when) = std::env::var("PANIC_ON_THIS_TERMINAL") {
        let mut tty = puzzle_arcade::internals::Tty::open(std::sync::Arc::new(|| ())).unwrap();
        if when == "after a frame" {
            tty.show(b"\x1b[?1049h\x1b[?1002h".into());
            while !tty.is_ready().unwrap() {}
        }
        panic!("on purpose");
    }
    for (when, entered) in [("after a frame", true), ("before any", false)] {
        let mut this_test = Command::new(std::env::current_exe().unwrap());
        this_test.args(["--exact", NAME, "--nocapture"]);
        let mut pty = Pty::spawn(
            this_test
                .env("PANIC_ON_THIS_TERMINAL", when)
                .env("RUST_BACKTRACE", "0"),
        );
        assert_eq!(pty.exit_code(), Some(101));
        assert_eq!(
            ["\x1b[?1002h", "\x1b[?1049l"].map(|code| pty.text().contains(code)),
            [entered; 2]
        );
        assert!(pty.screen().contents().contains("on purpose"));
        pty.assert_restored();
    }
}

#[test]
fn a_vanished_terminal_ends_the_program_even_if_no_signal_comes() {
    for trap in ["", "trap '' HUP;"] {
        let data = Folder::new();
        // A shell that ignores the hang-up leads the session, so the game gets no signal.
        let line = format!("{trap} {BINARY} {GAME} --data-dir {data}; echo $? > {data}/status");
        let mut pty = if trap.is_empty() {
            playing(&data)
        } else {
            Pty::spawn(Command::new("sh").args(["-c", &line]))
        };
        pty.wait_for("Moves 0");
        pty.send("a");
        pty.wait_for("Moves 1");
        pty.master = None;
        assert_eq!(pty.exit_code(), Some(0));
        assert!(trap.is_empty() || data.read("status") == "0\n");
        assert_eq!(saved_moves(&data), 1);
    }
}

#[test]
fn a_terminal_that_stops_reading_holds_up_neither_moves_nor_signals() {
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let data = Folder::new();
        let mut pty = playing(&data);
        tcflow(&pty.slave, Action::OOff).unwrap();
        let save = std::fs::read_dir(data.join("playing"))
            .unwrap()
            .next()
            .unwrap()
            .unwrap()
            .path();
        for (key, moves) in ["a", "d", "a"].into_iter().zip(1..) {
            pty.send(key);
            pty.wait_until("the move", |_| {
                std::fs::read_to_string(&save)
                    .unwrap()
                    .matches("\nmove ")
                    .count()
                    == moves
            });
        }
        pty.signal(signal);
        assert_eq!(pty.exit_code(), Some(0));
        assert!(
            tcgetattr(&pty.slave)
                .unwrap()
                .local_modes
                .contains(LocalModes::ICANON)
        );
        assert_eq!(saved_moves(&data), 3);
    }
}

#[test]
fn mouse_reports_do_not_leak_into_the_shell() {
    let data = Folder::new();
    let mut pty = playing(&data);
    pty.send("\x1b[<0;30;10Mq".to_owned() + &"\x1b[<32;31;10M".repeat(300));
    assert_eq!(pty.exit_code(), Some(0));
    let mut settings = tcgetattr(&pty.slave).unwrap();
    settings.local_modes.remove(LocalModes::ICANON);
    rustix::termios::tcsetattr(&pty.slave, rustix::termios::OptionalActions::Now, &settings)
        .unwrap();
    assert_eq!(rustix::io::ioctl_fionread(&pty.slave), Ok(0));
    assert!(!pty.text().contains("32;31;10M"));
}

#[test]
fn keys_work_in_every_form_and_layout() {
    let data = Folder::new();
    let mut pty = playing(&data);
    for (key, moves) in ["\x1b[D", "\x1bOC", "A", "l", "ф", "В", "ㅁ", "ㅇ"]
        .into_iter()
        .zip(1..)
    {
        // Split as a slow link would. The whole range of gaps is tested on the decoder's own clock.
        for byte in key.bytes() {
            pty.send([byte]);
            sleep(Duration::from_millis(2));
        }
        pty.wait_for(&format!("Moves {moves}"));
    }
    pty.send("잠");
    pty.wait_for("input method");
    pty.send("\x1b");
    pty.wait_for("Paused");
}

#[test]
fn unfinished_sequences_pastes_and_lost_releases_do_no_harm() {
    let data = Folder::new();
    let mut pty = playing(&data);
    // Each is followed by one slide, and adds none of its own.
    let noise = [
        "\x1b[200~adadad\x1b[201~",
        "\x1b[99;99z",
        "\x1b[<0;1",
        "\x1b]",
        "\x1b[",
        "\x1b[<0;30;10M",
        "\x1b[<32;5;10M\x1b[<0;5;10m",
    ];
    for ((noise, key), moves) in noise
        .into_iter()
        .zip(["\x1b[D", "\x1b[C"].into_iter().cycle())
        .zip(1..)
    {
        pty.send(format!("{noise}{key}"));
        pty.wait_for(&format!("Moves {moves}"));
    }
    pty.send("q");
    pty.exit_code();
    assert_eq!(saved_moves(&data), 7);
}

#[test]
fn a_burst_of_100_kb_is_all_handled_in_order() {
    let data = Folder::new();
    let mut pty = playing(&data);
    // Most of it is arrows with a modifier, in the pause menu, where 500 rounds come to nothing.
    let round = format!("a\x1b{}\x1bd", "\x1b[1;2A\x1b[1;2B".repeat(17));
    let burst = round.repeat(500) + "q";
    let mut master = pty.master.as_ref().unwrap().try_clone().unwrap();
    assert!(burst.len() > 100_000);
    std::thread::spawn(move || master.write_all(burst.as_bytes()));
    assert_eq!(pty.exit_code(), Some(0));
    let expected = state_after(GAME, &"key a d\n".repeat(500));
    let record = std::fs::read_dir(data.join("history"))
        .or_else(|_| std::fs::read_dir(data.join("playing")))
        .unwrap()
        .next()
        .unwrap();
    let found = crate::support::run(&format!(
        "replay --verify {}",
        record.unwrap().path().display()
    ))
    .passed()
    .json();
    assert_eq!(
        (&found["board"], &found["moves"]),
        (&expected["board"], &expected["moves"])
    );
}

#[test]
fn colors_and_characters_follow_the_terminal() {
    let shown = |variables: &[(&str, &str)]| {
        let data = Folder::new();
        let mut pty = Pty::spawn(
            arcade(&format!("--game 2048 --data-dir {data}")).envs(variables.iter().copied()),
        );
        pty.wait_for("Esc menu");
        let text = pty.text();
        assert!(
            !text.contains("\x1b[6n") && !text.contains("\x1b[c"),
            "it asks the terminal nothing"
        );
        let colored = (30..=48).chain(90..=107).any(|code| {
            text.contains(&format!("[{code}m")) || text.contains(&format!("[{code};5"))
        });
        (
            text.contains("8;2;"),
            text.contains("8;5;"),
            colored || text.contains("8;2;"),
            text.is_ascii(),
        )
    };
    assert_eq!(
        shown(&[("COLORTERM", "truecolor")]),
        (true, false, true, false)
    );
    assert_eq!(shown(&[]), (false, true, true, false));
    assert_eq!(shown(&[("TERM", "xterm")]), (false, false, true, false));
    assert_eq!(shown(&[("NO_COLOR", "1")]), (false, false, false, false));
    assert_eq!(shown(&[("LANG", "C")]), (false, true, true, true));
}

#[test]
fn a_small_window_says_what_it_needs_and_recovers() {
    let data = Folder::new();
    let mut pty = playing(&data);
    pty.resize(30, 8);
    pty.wait_for("Window too small");
    pty.wait_for("Now 30x8");
    pty.resize(100, 30);
    pty.wait_for("Moves 0");
}

#[test]
fn ctrl_l_repaints_and_no_mouse_leaves_the_mouse_alone() {
    let data = Folder::new();
    let mut pty = start("--no-mouse", &data);
    pty.wait_for("q quit");
    pty.send("\x0c");
    pty.wait_until("a repaint", |pty| pty.text().matches("Daily").count() == 2);
    assert!(!pty.text().contains("?1002h"));
}

#[test]
fn bad_input_is_refused_before_the_terminal_is_touched() {
    let data = Folder::new();
    let level = data.write("bad.toml", "game = 'pipes'\nboard = 7");
    for arguments in [
        format!("--level {level}"),
        "--game 2048 --size 9x9".into(),
        "--record /dev/null/x".into(),
    ] {
        let mut pty = start(&arguments, &data);
        assert_eq!(pty.exit_code(), Some(2));
        assert!(!pty.text().contains("\x1b[?"), "{}", pty.text());
    }
}

#[test]
fn long_commands_show_progress_on_a_terminal_and_clear_it() {
    let mut pty = Pty::spawn(&mut arcade(
        "autoplay --game 2048 --strategy random --games 3",
    ));
    assert_eq!(pty.exit_code(), Some(0));
    assert!(pty.text().contains("2 of 3 done") && !pty.screen().contents().contains("done"));
}

#[test]
fn with_no_home_the_game_plays_and_says_so() {
    let mut pty = Pty::spawn(&mut arcade(GAME));
    pty.wait_for("not saving:");
    pty.send("a");
    pty.wait_for("Moves 1");
}
