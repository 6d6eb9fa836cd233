//! One line of text being typed.

use super::{Area, Key, Screen, Style, fg, text_width};
use crate::engine::Dir;

const LONGEST: usize = 200;

#[derive(Default)]
pub struct TextField {
    before: Vec<char>,
    /// What follows the caret, last character first.
    after: Vec<char>,
}

impl TextField {
    pub fn text(&self) -> String {
        self.before.iter().chain(self.after.iter().rev()).collect()
    }

    pub fn key(&mut self, key: Key) {
        let Self { before, after } = self;
        match key {
            Key::Char(typed) if !typed.is_control() && before.len() + after.len() < LONGEST => {
                before.push(typed)
            }
            Key::Backspace | Key::Ctrl('h') => before.truncate(before.len().saturating_sub(1)),
            Key::Delete => after.truncate(after.len().saturating_sub(1)),
            Key::Ctrl('u') => before.clear(),
            Key::Arrow(Dir::Left) => after.extend(before.pop()),
            Key::Arrow(Dir::Right) => before.extend(after.pop()),
            Key::Home | Key::Ctrl('a') => after.extend(before.drain(..).rev()),
            Key::End | Key::Ctrl('e') => before.extend(after.drain(..).rev()),
            _ => {}
        }
    }

    pub fn paste(&mut self, text: &str) {
        text.trim()
            .chars()
            .for_each(|typed| self.key(Key::Char(typed)));
    }

    pub fn draw(&self, screen: &mut Screen, area: Area) {
        let caret = text_width(&self.before.iter().collect::<String>());
        let left = area.x - (caret + 1 - area.width).max(0);
        screen.fill(area, screen.theme.background);
        screen.clipped(area, |screen| {
            screen.text(left, area.y, &self.text(), fg(screen.theme.text).bold());
            screen.restyle(
                Area::new(left + caret, area.y, 1, 1),
                Style::new().reversed(),
            );
        });
    }
}
