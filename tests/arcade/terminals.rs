//! The right picture on terminals that can do less, and inside GNU Screen and mosh.

use std::collections::BTreeSet;
use std::process::Command;
use std::time::Duration;

use vt100::Color;

use crate::pty::Pty;
use crate::support::{BINARY, Folder, arcade, script};

const SPRITES: &str = "--game match3 --level 6";

fn shown_on(variables: &[(&str, &str)], arguments: &str) -> Pty {
    let data = Folder::new();
    let mut command = arcade(&format!("{arguments} --data-dir {data}"));
    still(Pty::spawn(command.envs(variables.iter().copied())))
}

fn still(mut pty: Pty) -> Pty {
    pty.wait_for("Esc menu");
    pty.drain(Duration::from_millis(100));
    pty
}

/// Each cell's text, its ink where that shows, and its paper.
fn picture(pty: &mut Pty) -> Vec<(String, Color, Color)> {
    let screen = pty.screen();
    let mut cells = Vec::new();
    for row in 0..24 {
        for cell in (0..80).map(|column| screen.cell(row, column).unwrap()) {
            let text = cell.contents().trim().to_owned();
            let ink = if text.is_empty() {
                Color::Default
            } else {
                cell.fgcolor()
            };
            cells.push((text, ink, cell.bgcolor()));
        }
    }
    cells
}

/// The parameters and the final letter of each control sequence that was sent.
fn sequences(pty: &Pty) -> Vec<(String, char)> {
    let sequence = |rest: &str| {
        let end = rest.find(|c: char| c.is_ascii_alphabetic())?;
        Some((rest[..end].to_owned(), rest[end..].chars().next()?))
    };
    pty.text()
        .split("\x1b[")
        .skip(1)
        .filter_map(sequence)
        .collect()
}

fn attributes(pty: &Pty) -> BTreeSet<u32> {
    let styles = sequences(pty)
        .into_iter()
        .filter(|(_, letter)| *letter == 'm');
    styles
        .flat_map(|(numbers, _)| numbers.split(';').flat_map(str::parse).collect::<Vec<_>>())
        .collect()
}

fn erases_cells(pty: &Pty) -> bool {
    sequences(pty).iter().any(|(_, letter)| *letter == 'X')
}

/// A shell in a terminal that has no alternate screen gets a clean one back, from `q` and Ctrl-Z.
fn assert_prompt_returns_to_a_clean_screen(pty: &mut Pty, data: &Folder) {
    pty.wait_for("ready>");
    pty.send(format!("{BINARY} --game 2048 --data-dir {data}\n"));
    for (key, then) in [("\x1a", "fg\n"), ("q", "exit\n")] {
        pty.wait_for("Esc menu");
        pty.send(key);
        pty.wait_until("the prompt alone", |pty| {
            let text = pty.screen().contents();
            text.trim_end().ends_with("ready>")
                && !text.contains("Esc menu")
                && text.trim_end().lines().count() < 6
        });
        assert!(
            picture(pty)
                .iter()
                .all(|(.., paper)| *paper == Color::Default)
        );
        pty.send(then);
    }
}

#[test]
fn old_terminals_get_no_color_and_only_what_a_vt100_knows() {
    for term in ["vt100", "vt320", "linux-m"] {
        let pty = shown_on(&[("TERM", term)], SPRITES);
        assert!(attributes(&pty).is_subset(&[0, 1, 7].into()), "{term}");
        assert!(!erases_cells(&pty), "{term}");
    }
}

#[test]
#[ignore = "needs ncurses-term"]
fn no_terminal_is_sent_more_than_its_terminfo_entry_allows() {
    let terms = "ansi ansi-mono cons25 dtterm Eterm konsole putty rxvt screen screen-256color sun \
                 st-256color vt102 vt220 vt525 wsvt25 xterm xterm-256color xterm-color xterm-r6";
    for term in terms.split(' ') {
        let tput = |capability: &str| {
            Command::new("tput")
                .args(["-T", term])
                .args(capability.split(' '))
                .output()
                .unwrap()
        };
        let colors: i32 = String::from_utf8_lossy(&tput("colors").stdout)
            .trim()
            .parse()
            .unwrap();
        let pty = shown_on(&[("TERM", term)], SPRITES);
        let attributes = attributes(&pty);
        assert_eq!(
            attributes.iter().any(|&code| code >= 30),
            colors >= 8,
            "{term}"
        );
        assert_eq!(attributes.contains(&48), colors >= 256, "{term}");
        assert_eq!(
            erases_cells(&pty),
            tput("bce").status.success() && tput("ech 1").status.success(),
            "{term}"
        );
    }
    let mut refused = Pty::spawn(arcade("").env("TERM", "vt52"));
    assert_eq!(refused.exit_code(), Some(2));
}

#[test]
fn with_16_colors_no_dark_ink_is_bold() {
    let mut pty = shown_on(&[("TERM", "xterm")], SPRITES);
    let screen = pty.screen();
    let cells = || (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
    let marks = cells().map(|(row, column)| screen.cell(row, column).unwrap());
    let dark: Vec<_> = marks
        .filter(|cell| {
            !cell.contents().trim().is_empty() && matches!(cell.fgcolor(), Color::Idx(..8))
        })
        .collect();
    assert!(dark.len() > 20 && dark.iter().all(|cell| !cell.bold()));
}

#[test]
fn the_linux_console_gets_no_bright_background_and_loses_no_wall() {
    for game in [
        "--game 2048 --seed 1",
        SPRITES,
        "--game pipes --level 6",
        "--game bubbles --level 1",
    ] {
        let mut console = shown_on(&[("TERM", "linux")], game);
        assert!(
            attributes(&console).iter().all(|&code| code < 100),
            "{game}"
        );
        assert!(
            !console.text().contains(['▗', '▖', '╭', '━', '★', '⣿']),
            "{game}"
        );
        let xterm = picture(&mut shown_on(&[("TERM", "xterm")], game));
        let black = |paper: &Color| matches!(paper, Color::Idx(0) | Color::Default);
        let walls = xterm
            .iter()
            .map(|(text, _, paper)| text.is_empty() && *paper == Color::Idx(8));
        for (is_wall, (text, _, paper)) in walls.zip(picture(&mut console)) {
            assert!(!is_wall || text == "█" || !black(&paper), "{game}");
        }
    }
}

#[test]
fn names_in_any_script_are_drawn_whole() {
    let folder = Folder::new();
    for name in ["ที่นี่ हिंदी", "👩\u{200d}💻 e\u{301}"] {
        let text = format!("game = '2048'\nname = '{name}'\nboard = '''\n2 2 .\n. . .\n. . .\n'''");
        let level = format!("--level {}", folder.write("level.toml", &text));
        script(&level, &format!("expect \"{name}\"")).passed();
        let sent = shown_on(&[], &level).text();
        let clusters = ["ที่", "นี่", "हिं", "दी", "👩\u{200d}💻", "e\u{301}"];
        assert!(
            clusters
                .iter()
                .all(|cluster| sent.contains(cluster) == name.contains(cluster))
        );
    }
}

#[test]
fn a_guest_is_told_once_where_the_better_look_is_and_can_choose_it() {
    let data = Folder::new();
    let connect = || {
        let variables = [("TERM", "xterm"), ("LANG", ""), ("SSH_TTY", "/dev/pts/1")];
        still(Pty::spawn(
            arcade(&format!("--game 2048 --kiosk --data-dir {data}")).envs(variables),
        ))
    };
    let mut first = connect();
    first.wait_for("Colors and Characters");
    assert!(first.text().is_ascii() && !first.text().contains("8;5;"));
    first.send("owwwdwdd");
    first.wait_for("Colors ‹ 256 ›");
    first.send("q");
    first.exit_code();
    let mut second = connect();
    assert!(!second.text().is_ascii() && second.text().contains("8;5;"));
    assert!(!second.screen().contents().contains("better look"));
}

/// A session of GNU Screen that ends with its terminal.
fn screen(folder: &Folder, settings: &str, command: &str) -> Pty {
    let settings = folder.write(
        "screenrc",
        &format!("startup_message off\nautodetach off\n{settings}"),
    );
    let mut screen = Command::new("screen");
    screen
        .args(["-U", "-c", &settings])
        .args(command.split(' '));
    screen
        .env("SCREENDIR", folder.join("sockets"))
        .env("COLORTERM", "truecolor")
        .env("PS1", "ready> ");
    Pty::spawn(&mut screen)
}

#[test]
#[ignore = "needs screen"]
fn screen_shows_the_same_picture_whatever_it_calls_itself() {
    for (name, colors) in [
        ("xterm-256color", "256"),
        ("screen", "256"),
        ("xterm", "16"),
    ] {
        let folder = Folder::new();
        let expected = picture(&mut shown_on(&[], &format!("{SPRITES} --color {colors}")));
        let mut pty = screen(
            &folder,
            &format!("term {name}"),
            &format!("{BINARY} {SPRITES} --data-dir {folder}"),
        );
        pty.wait_until(name, |pty| picture(pty) == expected);
        pty.send("q");
        pty.exit_code();
    }
}

#[test]
#[ignore = "needs screen"]
fn screen_gets_its_prompt_back() {
    let folder = Folder::new();
    let mut pty = screen(&folder, "", "sh -i");
    assert_prompt_returns_to_a_clean_screen(&mut pty, &folder);
    pty.exit_code();
}

/// A client of a mosh server on the loopback address, which ends soon after its client does.
fn mosh(command: &str) -> Pty {
    let mut server = Command::new("mosh-server");
    server
        .args(["new", "-i", "127.0.0.1", "-c", "256", "--"])
        .args(command.split(' '));
    server
        .env("LANG", "C.UTF-8")
        .env("MOSH_SERVER_NETWORK_TMOUT", "10")
        .env("PS1", "ready> ");
    let greeting = String::from_utf8(server.output().expect("mosh is installed").stdout).unwrap();
    let mut words = greeting
        .split("MOSH CONNECT")
        .nth(1)
        .unwrap()
        .split_whitespace();
    let port = words.next().unwrap();
    Pty::spawn(
        Command::new("mosh-client")
            .args(["127.0.0.1", port])
            .env("MOSH_KEY", words.next().unwrap()),
    )
}

#[test]
#[ignore = "needs mosh"]
fn mosh_shows_the_same_picture_and_gets_its_prompt_back() {
    let data = Folder::new();
    let expected = picture(&mut shown_on(&[], SPRITES));
    let mut pty = mosh(&format!("{BINARY} {SPRITES} --color 256 --data-dir {data}"));
    pty.wait_until("the same picture", |pty| picture(pty) == expected);
    pty.send("q");
    pty.exit_code();
    let mut pty = mosh("sh -i");
    assert_prompt_returns_to_a_clean_screen(&mut pty, &data);
    pty.exit_code();
}
