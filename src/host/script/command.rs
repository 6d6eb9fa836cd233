//! One line of a script.

use std::path::PathBuf;
use std::time::Duration;

use clap::Parser;

use super::expect::Check;
use super::words::{Word, is_quote, split};
use crate::engine::{Dir, did_you_mean, spaced};
use crate::host::Choice;
use crate::host::driver::{LARGEST_SCREEN, parse_screen};
use crate::ui::{Extent, Gesture, Key, Target};

const LONGEST_WAIT: Duration = Duration::from_secs(24 * 60 * 60);

/// How each command is written, and what it does.
pub const COMMANDS: &[(&str, &str)] = &[
    ("key left left space", "Presses keys"),
    ("type \"My level\"", "Presses each character"),
    (
        "click c3, or click c3 right",
        "Clicks a cell, a control or a text",
    ),
    ("hover c3", "Moves the mouse"),
    ("press c3", "Presses its button"),
    ("drag c3", "Moves it with the button held"),
    ("release c3", "Lets the button go"),
    ("wheel c3 up", "Turns the wheel"),
    (
        "move swap c3 d3",
        "Makes a move, and fails if it is illegal",
    ),
    ("reject swap a1 c3", "Fails unless the move is illegal"),
    (
        "try swap c3 d3",
        "Makes a move if it can, and prints the outcome",
    ),
    ("open --game pipes --level 3", "Starts another game"),
    ("undo", "Takes a move back"),
    ("redo", "Makes it again"),
    ("hint", "Asks for a hint"),
    ("resize 120x40", "Resizes the screen"),
    (
        "clock manual, or clock auto",
        "With manual, time passes only in wait",
    ),
    ("wait 250ms, or wait 60s", "Lets virtual time pass"),
    (
        "expect \"Game over\", or expect score >= 100",
        "Checks the screen or the state",
    ),
    (
        "snapshot menu.snap",
        "Compares the screen with a file beside the script",
    ),
    ("screenshot menu.svg", "Saves a picture beside the script"),
    ("screen", "Prints the screen as text"),
    ("state", "Prints the state as JSON"),
    ("legal", "Prints the legal moves as JSON"),
    ("level", "Prints the level's keys as JSON"),
];

const NAMED_KEYS: &[(&str, Key)] = &[
    ("up", Key::Arrow(Dir::Up)),
    ("down", Key::Arrow(Dir::Down)),
    ("left", Key::Arrow(Dir::Left)),
    ("right", Key::Arrow(Dir::Right)),
    ("enter", Key::Enter),
    ("space", Key::SPACE),
    ("tab", Key::Tab),
    ("shift-tab", Key::BackTab),
    ("esc", Key::Esc),
    ("backspace", Key::Backspace),
    ("delete", Key::Delete),
    ("home", Key::Home),
    ("end", Key::End),
    ("pageup", Key::PageUp),
    ("pagedown", Key::PageDown),
];

pub enum Command {
    Keys(Vec<Key>),
    Mouse(&'static [Gesture], Place),
    Move { text: String, legal: bool },
    Open(Choice),
    Resize(Extent),
    Clock { manual: bool },
    Wait(Duration),
    ExpectText { text: String, present: bool },
    Expect(Check),
    Screen,
    State,
    Legal,
    Level,
    Try(String),
    Snapshot(PathBuf),
    Screenshot(PathBuf),
}

pub enum Place {
    Target(Target),
    /// Counted from 0.
    Screen(i32, i32),
    Text(String),
}

#[derive(Parser)]
#[command(name = "open", no_binary_name = true, disable_help_flag = true)]
struct Open {
    #[command(flatten)]
    choice: Choice,
}

impl Command {
    /// `None` for a line with no command.
    pub fn parse(line: &str) -> Result<Option<Self>, String> {
        if let Some(text) = tried(line) {
            return Ok(Some(Self::Try(text.into())));
        }
        let words = split(line)?;
        let Some((name, words)) = words.split_first() else {
            return Ok(None);
        };
        let name = name.text.to_lowercase();
        let usage = usage(&name)?;
        let lower: Vec<String> = words.iter().map(|word| word.text.to_lowercase()).collect();
        let lower: Vec<&str> = lower.iter().map(String::as_str).collect();
        let mouse = |gestures| Ok::<_, String>(Self::Mouse(gestures, place(&words[0])?));
        let text = |word: &Word, present| match word.text.trim() {
            "" => Err("an empty text is always on screen".to_owned()),
            _ => Ok(Self::ExpectText {
                text: word.text.clone(),
                present,
            }),
        };
        Ok(Some(match (name.as_str(), &lower[..]) {
            ("key", [_, ..]) => Self::Keys(
                words
                    .iter()
                    .map(|word| key(&word.text))
                    .collect::<Result<_, _>>()?,
            ),
            ("type", [_]) => Self::Keys(words[0].text.chars().map(Key::Char).collect()),
            ("undo", []) => Self::Keys(vec![Key::Char('u')]),
            ("redo", []) => Self::Keys(vec![Key::Char('y')]),
            ("hint", []) => Self::Keys(vec![Key::Char('i')]),
            ("click", [_] | [_, "left"]) => mouse(&[Gesture::Press, Gesture::Release])?,
            ("click", [_, "right"]) => mouse(&[Gesture::RightClick])?,
            ("click", [_, "middle"]) => mouse(&[Gesture::MiddleClick])?,
            ("hover", [_]) => mouse(&[Gesture::Hover])?,
            ("press", [_]) => mouse(&[Gesture::Press])?,
            ("drag", [_]) => mouse(&[Gesture::Drag])?,
            ("release", [_]) => mouse(&[Gesture::Release])?,
            ("wheel", [_, "up"]) => mouse(&[Gesture::WheelUp])?,
            ("wheel", [_, "down"]) => mouse(&[Gesture::WheelDown])?,
            ("move" | "reject", [_, ..]) => Self::Move {
                text: lower.join(" "),
                legal: name == "move",
            },
            ("open", _) => Self::Open(open(words)?),
            ("resize", [_, ..]) => Self::Resize(extent(&lower.concat())?),
            ("clock", [mode @ ("manual" | "auto")]) => Self::Clock {
                manual: *mode == "manual",
            },
            ("wait", [_] | [_, _]) => Self::Wait(duration(&lower.concat())?),
            ("expect", [_]) if words[0].quoted => text(&words[0], true)?,
            ("expect", ["not", _]) if words[1].quoted => text(&words[1], false)?,
            ("expect", [_, ..]) => Self::Expect(Check::parse(words)?),
            ("screen", []) => Self::Screen,
            ("state", []) => Self::State,
            ("legal", []) => Self::Legal,
            ("level", []) => Self::Level,
            ("snapshot", [file]) if !file.is_empty() => Self::Snapshot((&words[0].text).into()),
            ("screenshot", [file]) if file.ends_with(".svg") => {
                Self::Screenshot((&words[0].text).into())
            }
            _ => return Err(format!("`{name}` is written like this: {usage}")),
        }))
    }
}

/// The move of a `try`. It is taken as it stands, so that no slip of a bot's is a malformed line.
fn tried(line: &str) -> Option<&str> {
    let line = line.split('#').next()?.trim();
    let (name, text) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    if !name.eq_ignore_ascii_case("try") {
        return None;
    }
    Some(text.trim_start().trim_matches(is_quote))
}

fn usage(name: &str) -> Result<&'static str, String> {
    let name_in = |usage: &'static str| usage.split(' ').next().unwrap_or_default();
    let usages = COMMANDS.iter().map(|&(usage, _)| usage);
    let found = usages.clone().find(|usage| name_in(usage) == name);
    found.ok_or_else(|| {
        let name: String = name.chars().take(40).collect();
        let fix = did_you_mean(&name, usages.map(name_in));
        format!("unknown command `{name}`; {fix}")
    })
}

fn key(name: &str) -> Result<Key, String> {
    let only = |text: &str| text.parse::<char>().ok();
    let lower = name.to_lowercase();
    let control = lower
        .strip_prefix("ctrl-")
        .or(lower.strip_prefix("ctrl+"))
        .and_then(only)
        .filter(char::is_ascii_lowercase);
    let named = NAMED_KEYS
        .iter()
        .find(|(known, _)| *known == lower)
        .map(|&(_, key)| key);
    only(name)
        .map(Key::Char)
        .or(control.map(Key::Ctrl))
        .or(named)
        .ok_or_else(|| {
            format!(
                "unknown key `{name}`; {}",
                did_you_mean(name, NAMED_KEYS.iter().map(|(name, _)| *name))
            )
        })
}

fn place(word: &Word) -> Result<Place, String> {
    if word.quoted {
        return if word.text.is_empty() {
            Err("there is no text between the quotes".into())
        } else {
            Ok(Place::Text(word.text.clone()))
        };
    }
    let Some((x, y)) = word.text.split_once(',') else {
        return Ok(Place::Target(word.text.parse().map_or_else(
            |_| Target::control(word.text.to_lowercase()),
            Target::Cell,
        )));
    };
    match (x.parse::<u16>(), y.parse::<u16>()) {
        (Ok(x @ 1..), Ok(y @ 1..)) => Ok(Place::Screen(i32::from(x) - 1, i32::from(y) - 1)),
        _ => Err(format!(
            "`{}` is not a screen cell, counted from 1, such as 40,12",
            word.text
        )),
    }
}

fn open(words: &[Word]) -> Result<Choice, String> {
    Open::try_parse_from(words.iter().map(|word| &word.text))
        .map(|open| open.choice)
        .map_err(|error| {
            let message = error.to_string();
            let cause = message
                .trim_start_matches("error: ")
                .split("Usage:")
                .next()
                .unwrap_or_default();
            spaced(cause.split_whitespace())
        })
}

fn extent(text: &str) -> Result<Extent, String> {
    parse_screen(text).ok_or_else(|| {
        format!("`{text}` is not a screen size such as 120x40, of at most {LARGEST_SCREEN}")
    })
}

fn duration(text: &str) -> Result<Duration, String> {
    let in_unit = |(unit, nanoseconds): (&str, f64)| {
        let amount = text
            .strip_suffix(unit)?
            .parse::<f64>()
            .ok()
            .filter(|amount| *amount >= 0.0)?;
        Some(Duration::from_nanos((amount * nanoseconds).round() as u64))
    };
    let time = [("ms", 1e6), ("s", 1e9)].into_iter().find_map(in_unit);
    time.filter(|time| *time <= LONGEST_WAIT)
        .ok_or_else(|| format!("`{text}` is not a time such as 250ms or 60s, of at most a day"))
}
