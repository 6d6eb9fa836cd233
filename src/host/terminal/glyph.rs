//! A screen cell as two numbers, so that a whole frame is compared in microseconds.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

use crate::ui::text_width;

/// A color: its kind in the top two of 26 bits, and its value below.
pub type Ink = u32;
pub const BASIC: Ink = 1 << 24;
pub const INDEXED: Ink = 2 << 24;
pub const RGB: Ink = 3 << 24;
const INK_BITS: u64 = (1 << 26) - 1;

/// Colors and attributes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Pen(u64);

const BOLD: u64 = 1 << 26;
const REVERSED: u64 = 1 << 27;
/// Marks the pen of a blank, whose ink and weight nobody sees.
const BLANK: u64 = 1 << 28;
const PAPER_SHIFT: u32 = 32;

impl Pen {
    /// Its place among all pens, which go by their paper first.
    pub fn rank(self) -> u64 {
        self.0
    }

    pub fn ink(self) -> Ink {
        (self.0 & INK_BITS) as Ink
    }

    pub fn paper(self) -> Ink {
        (self.0 >> PAPER_SHIFT) as Ink
    }

    pub fn is_bold(self) -> bool {
        self.0 & BOLD != 0
    }

    pub fn is_reversed(self) -> bool {
        self.0 & REVERSED != 0
    }

    pub fn is_blank(self) -> bool {
        self.0 & BLANK != 0
    }

    /// Whether `other` can write what this pen would.
    pub fn is_served_by(self, other: Pen) -> bool {
        self == other || (self.is_blank() && self.paper() == other.paper() && !other.is_reversed())
    }

    /// The pen to change to from `current`: a blank needs only its paper.
    pub fn after(self, current: Pen) -> Pen {
        if self.is_blank() {
            Pen(self.0 & !BLANK | current.0 & (INK_BITS | BOLD))
        } else {
            self
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Glyph {
    /// UTF-8, padded with zeros.
    text: [u8; 8],
    pub pen: Pen,
}

const SPACE: [u8; 8] = *b" \0\0\0\0\0\0\0";

impl Glyph {
    pub const EMPTY: Glyph = Glyph {
        text: SPACE,
        pen: Pen(BLANK),
    };
    /// The cell after a wide character.
    pub const COVERED: Glyph = Glyph {
        text: [0; 8],
        pen: Pen(0),
    };

    pub fn blank(paper: Color) -> Self {
        Self {
            text: SPACE,
            pen: Pen(u64::from(ink_of(&paper)) << PAPER_SHIFT | BLANK),
        }
    }

    /// The glyph, and whether it is wide.
    #[inline(always)]
    pub fn of(cell: &Cell) -> (Self, bool) {
        let paper = u64::from(ink_of(&cell.bg)) << PAPER_SHIFT;
        let reversed = cell.modifier.contains(Modifier::REVERSED);
        let (text, wide) = match *cell.symbol().as_bytes() {
            [b' '] if !reversed => {
                return (
                    Self {
                        text: SPACE,
                        pen: Pen(paper | BLANK),
                    },
                    false,
                );
            }
            [ascii] => ([ascii, 0, 0, 0, 0, 0, 0, 0], false),
            // Blocks and braille, of which boards are made.
            [0xe2, second @ (0x96 | 0xa0..=0xa3), third] => {
                ([0xe2, second, third, 0, 0, 0, 0, 0], false)
            }
            _ => padded(cell.symbol()),
        };
        let attributes = BOLD * u64::from(cell.modifier.contains(Modifier::BOLD))
            + REVERSED * u64::from(reversed);
        (
            Self {
                text,
                pen: Pen(paper | attributes | u64::from(ink_of(&cell.fg))),
            },
            wide,
        )
    }

    /// Copying all eight bytes and cutting back is quicker than a copy of unknown length.
    pub fn write(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.bytes().len();
        out.extend(self.text);
        out.truncate(end);
    }

    pub fn bytes(&self) -> &[u8] {
        &self.text[..8 - u64::from_le_bytes(self.text).leading_zeros() as usize / 8]
    }
}

#[inline(never)]
fn padded(symbol: &str) -> ([u8; 8], bool) {
    let (mut text, length) = ([0; 8], symbol.floor_char_boundary(8));
    text[..length].copy_from_slice(&symbol.as_bytes()[..length]);
    (text, text_width(symbol) > 1)
}

#[inline]
fn ink_of(color: &Color) -> Ink {
    match *color {
        Color::Indexed(index) => INDEXED | u32::from(index),
        Color::Rgb(r, g, b) => RGB | u32::from_be_bytes([0, r, g, b]),
        _ => named_ink(color),
    }
}

/// Its value is how far the color's code is from black's. The terminal's own color is 0.
#[inline(never)]
fn named_ink(named: &Color) -> Ink {
    use Color::*;
    let dark = [Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray];
    let bright = [
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ];
    (0..)
        .zip(dark)
        .chain((60..).zip(bright))
        .find(|(_, known)| known == named)
        .map_or(0, |(offset, _)| BASIC | offset)
}
