//! One line of text being typed.

use unicode_segmentation::UnicodeSegmentation;

use super::{Area, Key, Screen, Style, fg, text_width};
use crate::engine::Dir;

pub struct TextField {
    text: String,
    /// In bytes.
    caret: usize,
    /// In characters.
    room: usize,
}

impl Default for TextField {
    fn default() -> Self {
        Self::with_room(200)
    }
}

impl TextField {
    pub fn with_room(room: usize) -> Self {
        Self {
            text: String::new(),
            caret: 0,
            room,
        }
    }

    pub fn text(&self) -> String {
        self.text.clone()
    }

    pub fn key(&mut self, key: Key) {
        let (before, after) = self.text.split_at(self.caret);
        let previous = self.caret - before.graphemes(true).next_back().map_or(0, str::len);
        let next = self.caret + after.graphemes(true).next().map_or(0, str::len);
        match key {
            Key::Char(typed) if !typed.is_control() && self.text.chars().count() < self.room => {
                self.text.insert(self.caret, typed);
                self.caret += typed.len_utf8();
            }
            Key::Backspace | Key::Ctrl('h') => self.remove(previous, self.caret),
            Key::Delete => self.remove(self.caret, next),
            Key::Ctrl('u') => self.remove(0, self.caret),
            Key::Arrow(Dir::Left) => self.caret = previous,
            Key::Arrow(Dir::Right) => self.caret = next,
            Key::Home | Key::Ctrl('a') => self.caret = 0,
            Key::End | Key::Ctrl('e') => self.caret = self.text.len(),
            _ => {}
        }
    }

    fn remove(&mut self, from: usize, to: usize) {
        self.text.replace_range(from..to, "");
        self.caret = from;
    }

    pub fn paste(&mut self, text: &str) {
        for typed in text.trim().chars() {
            self.key(Key::Char(typed));
        }
    }

    pub fn draw(&self, screen: &mut Screen, area: Area) {
        let caret = text_width(&self.text[..self.caret]);
        let left = area.x - (caret + 1 - area.width).max(0);
        screen.fill(area, screen.theme.background);
        screen.clipped(area, |screen| {
            screen.text(left, area.y, &self.text, fg(screen.theme.text).bold());
            screen.restyle(
                Area::new(left + caret, area.y, 1, 1),
                Style::new().reversed(),
            );
        });
    }
}
