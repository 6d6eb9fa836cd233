//! What the terminal can show, and how the player wants it.

use ratatui::buffer::Buffer;

use super::color::Reducer;
use super::{Depth, Theme};
use crate::engine::Hue;

#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub theme: &'static Theme,
    pub depth: Depth,
    pub ascii: bool,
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
        } else {
            ['♥', '●', '◆', '★', '▲', '■', '♣', '○'][hue as usize]
        }
    }

    /// Brings a finished frame down to the colors and characters that the terminal has.
    pub(super) fn adapt(&self, buffer: &mut Buffer) {
        let mut reducer = Reducer::new(self.depth);
        if self.depth == Depth::Basic {
            for cell in buffer
                .content
                .iter_mut()
                .filter(|cell| is_text(cell.symbol()))
            {
                let (mut ink, mut paper) = (cell.fg, cell.bg);
                reducer.reduce(&mut ink);
                reducer.reduce(&mut paper);
                if ink == paper {
                    cell.fg = Theme::ink_on(cell.bg);
                }
            }
        }
        if self.depth != Depth::True {
            for cell in &mut buffer.content {
                reducer.reduce(&mut cell.fg);
                reducer.reduce(&mut cell.bg);
            }
        }
        if self.ascii {
            for cell in buffer
                .content
                .iter_mut()
                .filter(|cell| !cell.symbol().is_ascii())
            {
                cell.set_char(cell.symbol().chars().next().map_or('?', to_ascii));
            }
        }
    }
}

fn is_text(symbol: &str) -> bool {
    !symbol.starts_with(|c| matches!(c, ' ' | '\u{2500}'..='\u{259f}' | '\u{2800}'..='\u{28ff}'))
}

fn to_ascii(symbol: char) -> char {
    match symbol {
        '←' | '◀' | '‹' => '<',
        '→' | '▶' | '›' => '>',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '★' | '•' | '●' | '◆' | '♥' => '*',
        '·' | '░' | '…' => '.',
        '×' | '✗' => 'x',
        '✓' => '+',
        '°' | '○' => 'o',
        '☆' | '–' | '—' | '─' | '━' | '╌' => '-',
        '│' | '┃' => '|',
        '\u{2500}'..='\u{257f}' => '+',
        '\u{2580}'..='\u{259f}' | '■' => '#',
        _ => '?',
    }
}
