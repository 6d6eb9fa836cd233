//! Keys and the mouse, as the app sees them from a terminal or a script.

use super::Target;
use crate::engine::{Dir, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    Arrow(Dir),
    Enter,
    Tab,
    BackTab,
    Esc,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
}

/// The same physical keys on three layouts.
const LATIN: &str = "qwertyuiopasdfghjklzxcvbnm,.";
const RUSSIAN: &str = "йцукенгшщзфывапролдячсмитьбю";
const KOREAN: &str = "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ";
const KOREAN_SHIFTED: &str = "ㅃㅉㄸㄲㅆㅛㅕㅑㅒㅖ";

impl Key {
    pub const SPACE: Key = Key::Char(' ');
    pub const ARROWS: &[Key] = &[
        Key::Arrow(Dir::Up),
        Key::Arrow(Dir::Down),
        Key::Arrow(Dir::Left),
        Key::Arrow(Dir::Right),
    ];

    /// The key as bindings name it: in lower case, on the Latin layout, with WASD and hjkl as arrows.
    pub fn normalized(self) -> Key {
        let Key::Char(typed) = self else { return self };
        let lower = typed.to_lowercase().next().unwrap_or(typed);
        let on = |layout: &str| {
            layout
                .chars()
                .zip(LATIN.chars())
                .find(|&(key, _)| key == lower)
        };
        match [RUSSIAN, KOREAN, KOREAN_SHIFTED]
            .into_iter()
            .find_map(on)
            .map_or(lower, |(_, latin)| latin)
        {
            'w' | 'k' => Key::Arrow(Dir::Up),
            's' | 'j' => Key::Arrow(Dir::Down),
            'a' | 'h' => Key::Arrow(Dir::Left),
            'd' | 'l' => Key::Arrow(Dir::Right),
            other => Key::Char(other),
        }
    }

    /// Whether an input method has composed several key presses into this one character.
    pub fn is_hangul_syllable(self) -> bool {
        matches!(self, Key::Char('가'..='힣'))
    }

    pub fn dir(self) -> Option<Dir> {
        match self {
            Key::Arrow(dir) => Some(dir),
            _ => None,
        }
    }
}

/// What the mouse did. Every `Press` is followed by any number of `Drag`s and then by one
/// `Release` or `Cancel`, even if the terminal loses the release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Press,
    Drag,
    Release,
    Cancel,
    RightClick,
    MiddleClick,
    WheelUp,
    WheelDown,
    /// A movement with no button down. Only a page that aims gets these.
    Hover,
}

/// A gesture at a screen cell, counted from 0, with what was drawn there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pointer {
    pub gesture: Gesture,
    pub x: i32,
    pub y: i32,
    pub target: Option<Target>,
}

impl Pointer {
    pub fn cell(&self) -> Option<Pos> {
        match self.target {
            Some(Target::Cell(pos)) => Some(pos),
            _ => None,
        }
    }

    pub fn control(&self) -> Option<&str> {
        match &self.target {
            Some(Target::Control(name)) => Some(name),
            _ => None,
        }
    }
}

/// A drag's longer axis, where a row counts as two columns and a tie is vertical.
pub fn drag_direction(columns: i32, rows: i32) -> Dir {
    match (columns.abs() > 2 * rows.abs(), columns > 0, rows > 0) {
        (true, true, _) => Dir::Right,
        (true, false, _) => Dir::Left,
        (false, _, true) => Dir::Down,
        (false, _, false) => Dir::Up,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layout_and_case_gives_the_same_keys() {
        let keys = |text: &str| {
            text.chars()
                .map(|c| Key::Char(c).normalized())
                .collect::<Vec<_>>()
        };
        let expected = [Dir::Up, Dir::Left, Dir::Down, Dir::Right].map(Key::Arrow);
        for typed in [
            "wasd",
            "WASD",
            "khjl",
            "цфыв",
            "ЦФЫВ",
            "ㅈㅁㄴㅇ",
            "ㅉㅁㄴㅇ",
        ] {
            assert_eq!(keys(typed), expected, "{typed}");
        }
        assert_eq!(keys("гшйбюㅕㅑㅂ"), keys("uiq,.uiq"));
    }

    #[test]
    fn a_drag_follows_its_longer_axis() {
        for (columns, rows, dir) in [
            (3, 1, Dir::Right),
            (2, 1, Dir::Down),
            (-2, -1, Dir::Up),
            (-5, 2, Dir::Left),
        ] {
            assert_eq!(drag_direction(columns, rows), dir);
        }
    }
}
