//! The column beside the board, filled from the top. What does not fit is left out.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Color;

use super::{Area, Screen, fg, text_width, widgets};

pub struct Panel<'s, 'f> {
    pub screen: &'s mut Screen<'f>,
    /// The rows not yet used.
    rest: Area,
}

impl<'s, 'f> Panel<'s, 'f> {
    pub const WIDTH: i32 = 22;

    pub fn new(screen: &'s mut Screen<'f>, area: Area) -> Self {
        Self { screen, rest: area }
    }

    pub fn rows_left(&self) -> i32 {
        self.rest.height
    }

    /// Claims the next rows, if there are that many.
    pub fn take(&mut self, rows: i32) -> Option<Area> {
        if rows > self.rest.height {
            return None;
        }
        let (taken, rest) = self.rest.split_top(rows);
        self.rest = rest;
        Some(taken)
    }

    pub fn gap(&mut self) {
        self.take(1);
    }

    /// A label on the left and its value on the right.
    pub fn stat(&mut self, label: &str, value: &str) {
        self.colored_stat(label, value, self.screen.theme.text);
    }

    pub fn colored_stat(&mut self, label: &str, value: &str, color: Color) {
        if let Some(row) = self.take(1) {
            self.screen.label(row, label, fg(self.screen.theme.muted));
            self.screen.right_aligned(row, value, fg(color).bold());
        }
    }

    /// A label on the left and a bar, `fraction` full, on the right.
    pub fn meter(&mut self, label: &str, fraction: f32, color: Color) {
        if let Some(row) = self.take(1) {
            self.screen.label(row, label, fg(self.screen.theme.muted));
            let indent = if label.is_empty() {
                0
            } else {
                (text_width(label) + 1).max(7)
            };
            widgets::meter(self.screen, row.split_left(indent).1, fraction, color);
        }
    }

    /// A row of buttons, each as wide as its label needs.
    pub fn fitted_buttons(&mut self, buttons: &[widgets::Button]) {
        let Some(row) = self.take(1) else { return };
        let widths = buttons
            .iter()
            .map(|button| Constraint::Fill(text_width(button.label) as u16 + 2));
        let places = Layout::horizontal(widths).spacing(1).split(Rect::new(
            0,
            0,
            row.width.max(0) as u16,
            1,
        ));
        for (button, place) in buttons.iter().zip(places.iter()) {
            button.draw(
                self.screen,
                Area::new(row.x + i32::from(place.x), row.y, place.width.into(), 1),
            );
        }
    }

    /// A row of buttons of about equal width.
    pub fn buttons(&mut self, buttons: &[widgets::Button]) {
        if let Some(row) = self.take(1) {
            let left = |index: i32| row.x + index * (row.width + 1) / buttons.len() as i32;
            for (index, button) in (0..).zip(buttons) {
                button.draw(
                    self.screen,
                    Area::new(left(index), row.y, left(index + 1) - left(index) - 1, 1),
                );
            }
        }
    }
}
