//! A frame read back as text, and as the colors that can be seen in it.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::Modifier;

use crate::ui::{Color, basic_number, cluster_width};

pub fn rows(screen: &Buffer) -> impl Iterator<Item = &[Cell]> {
    screen.content.chunks(screen.area.width.max(1).into())
}

pub fn screen_text(screen: &Buffer) -> Vec<String> {
    rows(screen).map(row_text).collect()
}

pub fn row_text(row: &[Cell]) -> String {
    let text: String = characters(row).map(|(_, cell)| cell.symbol()).collect();
    text.trim_end().to_owned()
}

/// The cells that start a character, with their columns. A wide one covers those after it.
pub fn characters(row: &[Cell]) -> impl Iterator<Item = (usize, &Cell)> {
    let mut column = 0;
    std::iter::from_fn(move || {
        let start = column;
        let cell = row.get(start)?;
        column += cluster_width(cell.symbol()).max(1) as usize;
        Some((start, cell))
    })
}

/// How a cell looks, in `0xrrggbb`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Paint {
    /// `None` in a blank cell.
    pub ink: Option<u32>,
    pub paper: u32,
    pub is_bold: bool,
}

impl Paint {
    pub fn of(cell: &Cell) -> Self {
        let mut ink = rgb(cell.fg, Color::Gray);
        let mut paper = rgb(cell.bg, Color::Black);
        if cell.modifier.contains(Modifier::REVERSED) {
            (ink, paper) = (paper, ink);
        }
        let is_blank = cell.symbol() == " ";
        Self {
            ink: if is_blank { None } else { Some(ink) },
            paper,
            is_bold: !is_blank && cell.modifier.contains(Modifier::BOLD),
        }
    }
}

/// As xterm shows it, with `usual` for a cell that names no color.
fn rgb(color: Color, usual: Color) -> u32 {
    const BASIC: [u32; 16] = [
        0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5, 0x7f7f7f,
        0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
    ];
    const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];
    match color {
        Color::Reset => rgb(usual, usual),
        Color::Rgb(r, g, b) => u32::from_be_bytes([0, r, g, b]),
        Color::Indexed(gray @ 232..) => 0x010101 * (8 + 10 * u32::from(gray - 232)),
        Color::Indexed(index @ 16..) => {
            let [r, g, b] = [36, 6, 1].map(|step| CUBE[usize::from((index - 16) / step % 6)]);
            u32::from_be_bytes([0, r, g, b])
        }
        Color::Indexed(index) => BASIC[usize::from(index)],
        named => BASIC[basic_number(named).unwrap_or(0)],
    }
}
