//! The column beside the board, filled from the top. What does not fit is left out.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Color;

use super::{Area, Extent, Screen, fg, text_width, widgets};

pub struct Panel<'s, 'f> {
    pub screen: &'s mut Screen<'f>,
    /// The rows not yet used.
    rest: Area,
    /// Whether its figures and buttons are drawn large.
    pub is_grand: bool,
}

impl<'s, 'f> Panel<'s, 'f> {
    pub const WIDTH: i32 = 22;
    /// The least that a grand panel needs.
    pub const GRAND: Extent = Extent::new(33, 38);

    pub fn new(screen: &'s mut Screen<'f>, area: Area) -> Self {
        Self {
            screen,
            rest: area,
            is_grand: false,
        }
    }

    pub fn width(&self) -> i32 {
        self.rest.width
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

    /// A stat whose number is what the player keeps an eye on. It has digits, `,`, `:` and `/`.
    pub fn figure(&mut self, label: &str, number: &str, color: Color) {
        if !self.is_grand {
            return self.colored_stat(label, number, color);
        }
        let Some(area) = self.take(widgets::FIGURE_ROWS) else {
            return;
        };
        self.screen
            .label(area.row(1), label, fg(self.screen.theme.muted));
        let (_, beside) = area.split_left(text_width(label) + 1);
        if widgets::figure(self.screen, beside, number, fg(color)).is_none() {
            self.screen
                .right_aligned(area.row(1), number, fg(color).bold());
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
        let Some(row) = self.take_for_buttons() else {
            return;
        };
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
                Area {
                    x: row.x + i32::from(place.x),
                    width: place.width.into(),
                    ..row
                },
            );
        }
    }

    /// A row of buttons of about equal width.
    pub fn buttons(&mut self, buttons: &[widgets::Button]) {
        if let Some(row) = self.take_for_buttons() {
            let left = |index: i32| row.x + index * (row.width + 1) / buttons.len() as i32;
            for (index, button) in (0..).zip(buttons) {
                button.draw(
                    self.screen,
                    Area {
                        x: left(index),
                        width: left(index + 1) - left(index) - 1,
                        ..row
                    },
                );
            }
        }
    }

    /// Large figures need air that small ones do not.
    pub fn gap_if_grand(&mut self) {
        if self.is_grand {
            self.gap();
        }
    }

    /// Tall buttons bring their own.
    pub fn gap_between_buttons(&mut self) {
        if !self.is_grand {
            self.gap();
        }
    }

    fn take_for_buttons(&mut self) -> Option<Area> {
        if self.is_grand && self.rows_left() >= 3 {
            return self.take(3);
        }
        self.take(1)
    }
}
