//! What the terminal can show, and how the player wants it.

use super::{Depth, Theme};
use crate::engine::Hue;

/// What is known of a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    pub depth: Depth,
    pub dark_backgrounds: bool,
    pub ascii: bool,
    pub console_font: bool,
    /// Whether it can erase cells, and they then take the current background color.
    pub erases_in_color: bool,
    pub remote: bool,
    /// Whether `depth` is low only because SSH told so little.
    pub may_have_more_colors: bool,
    /// The same for `ascii`.
    pub may_have_unicode: bool,
}

impl Abilities {
    /// A local terminal that can do everything.
    pub const FULL: Self = Self {
        depth: Depth::True,
        dark_backgrounds: false,
        ascii: false,
        console_font: false,
        erases_in_color: true,
        remote: false,
        may_have_more_colors: false,
        may_have_unicode: false,
    };
}

#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub theme: &'static Theme,
    pub depth: Depth,
    /// Whether only the first 8 of the 16 colors can be backgrounds.
    pub dark_backgrounds: bool,
    pub ascii: bool,
    /// Whether only the 256 characters of the Linux console's font can be shown.
    pub console_font: bool,
    /// Whether the player asked for a mark on everything that differs only by color.
    pub marks: bool,
}

impl Look {
    pub fn has_color(&self) -> bool {
        self.depth != Depth::None
    }

    /// Whether pictures made of block characters can be shown. If not, boards are drawn in text.
    pub fn has_pixels(&self) -> bool {
        self.has_color() && !self.ascii
    }

    /// Whether color alone will not do.
    pub fn wants_marks(&self) -> bool {
        self.marks || matches!(self.depth, Depth::Basic | Depth::None)
    }

    /// The shape that stands for a color.
    pub fn mark(&self, hue: Hue) -> char {
        if self.ascii {
            hue.letter().to_ascii_uppercase()
        } else if self.console_font {
            ['♥', '•', '♦', '*', '▲', '○', '♣', '■'][hue as usize]
        } else {
            ['♥', '●', '◆', '★', '▲', '○', '♣', '■'][hue as usize]
        }
    }
}
