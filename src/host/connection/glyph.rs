//! A screen cell as the terminal holds it.

use compact_str::CompactString;
use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

use crate::ui::basic_number;

/// A color in the form that it is sent.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ink {
    /// The terminal's own.
    #[default]
    Default,
    Basic(u8),
    Indexed(u8),
    Rgb(u8, u8, u8),
}

impl From<Color> for Ink {
    fn from(color: Color) -> Self {
        match color {
            Color::Indexed(index) => Self::Indexed(index),
            Color::Rgb(r, g, b) => Self::Rgb(r, g, b),
            named => match basic_number(named) {
                Some(number) => Self::Basic(number as u8),
                None => Self::Default,
            },
        }
    }
}

/// Colors and attributes. Pens sort by their paper first, and within it blanks come last.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pen {
    pub paper: Ink,
    /// The pen of a blank, whose ink and weight nobody sees.
    pub blank: bool,
    pub reversed: bool,
    pub bold: bool,
    pub ink: Ink,
}

impl Pen {
    pub fn blank(paper: Ink) -> Self {
        Self {
            paper,
            blank: true,
            ..Self::default()
        }
    }

    pub fn of(cell: &Cell) -> Self {
        let reversed = cell.modifier.contains(Modifier::REVERSED);
        if cell.symbol() == " " && !reversed {
            return Self::blank(cell.bg.into());
        }
        Self {
            paper: cell.bg.into(),
            blank: false,
            reversed,
            bold: cell.modifier.contains(Modifier::BOLD),
            ink: cell.fg.into(),
        }
    }

    /// Whether `other` can write what this pen would.
    pub fn is_served_by(self, other: Pen) -> bool {
        self == other || (self.blank && self.paper == other.paper && !other.reversed)
    }

    /// The pen to change to from `current`: a blank needs only its paper.
    pub fn after(self, current: Pen) -> Pen {
        if self.blank {
            Pen {
                paper: self.paper,
                reversed: false,
                ..current
            }
        } else {
            self
        }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Glyph {
    /// Empty in a cell that a wide character covers.
    pub text: CompactString,
    pub pen: Pen,
}

impl Glyph {
    pub fn new(text: &str, pen: Pen) -> Self {
        Self {
            text: text.into(),
            pen,
        }
    }

    /// Whether it is made of several characters. Terminals differ on the width of those.
    pub fn is_cluster(&self) -> bool {
        self.text.chars().nth(1).is_some()
    }
}
