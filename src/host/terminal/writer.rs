//! From one frame to the next in few bytes: only changed cells, grouped by color, with the
//! shortest cursor moves.

use std::io::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use crate::ui::text_width;

/// A terminal that knows these shows a frame whole; others ignore them.
const BEGIN_FRAME: &[u8] = b"\x1b[?2026h";
const END_FRAME: &[u8] = b"\x1b[?2026l";
/// Erasing, and the move after it, take about this many bytes.
const SHORTEST_ERASE: usize = 5;
const LONGEST_BRIDGE: usize = 3;

/// A color as a number: its kind in the top byte, and its value below.
type Ink = u32;
const DEFAULT: Ink = 0;
const BASIC: Ink = 1 << 24;
const INDEXED: Ink = 2 << 24;
const RGB: Ink = 3 << 24;
/// The text color of a blank, which nobody sees.
const ANY: Ink = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pen {
    paper: Ink,
    bold: bool,
    reversed: bool,
    ink: Ink,
}

const RESET: Pen = Pen { paper: DEFAULT, bold: false, reversed: false, ink: DEFAULT };

#[derive(Clone, Copy, PartialEq, Eq)]
struct Glyph {
    /// UTF-8, padded with zeros. All zeros is the cell that a wide character covers.
    text: [u8; 8],
    pen: Pen,
}

const SPACE: [u8; 8] = *b" \0\0\0\0\0\0\0";
const COVERED: Glyph = Glyph { text: [0; 8], pen: RESET };

impl Glyph {
    fn of(cell: &Cell) -> Self {
        let symbol = cell.symbol();
        let mut text = [0; 8];
        for (slot, byte) in text.iter_mut().zip(symbol[..symbol.floor_char_boundary(8)].bytes()) {
            *slot = byte;
        }
        let reversed = cell.modifier.contains(Modifier::REVERSED);
        let blank = text == SPACE && !reversed;
        let (ink, bold) =
            if blank { (ANY, false) } else { (ink_of(cell.fg), cell.modifier.contains(Modifier::BOLD)) };
        Self { text, pen: Pen { paper: ink_of(cell.bg), bold, reversed, ink } }
    }

    fn bytes(&self) -> &[u8] {
        &self.text[..self.text.iter().position(|&byte| byte == 0).unwrap_or(8)]
    }

    fn is_blank(&self) -> bool {
        self.pen.ink == ANY
    }

    fn suits(&self, pen: Pen) -> bool {
        self.pen == pen || (self.is_blank() && self.pen.paper == pen.paper && !pen.reversed)
    }
}

fn ink_of(color: Color) -> Ink {
    use Color::*;
    match color {
        Indexed(index) => INDEXED | u32::from(index),
        Rgb(r, g, b) => RGB | u32::from_be_bytes([0, r, g, b]),
        Reset => DEFAULT,
        named => {
            let dark = [Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray];
            let bright =
                [DarkGray, LightRed, LightGreen, LightYellow, LightBlue, LightMagenta, LightCyan, White];
            let offset = (0..).zip(dark).chain((60..).zip(bright)).find(|(_, known)| *known == named);
            offset.map_or(DEFAULT, |(offset, _)| BASIC | offset)
        }
    }
}

pub struct Writer {
    erases_in_color: bool,
    /// What the terminal shows; empty if that is not known.
    shown: Vec<Glyph>,
    width: usize,
    pen: Pen,
    /// The cell that the cursor is on, if that is known.
    cursor: Option<usize>,
    out: Vec<u8>,
}

impl Writer {
    pub fn new(erases_in_color: bool) -> Self {
        Self { erases_in_color, shown: Vec::new(), width: 0, pen: RESET, cursor: None, out: Vec::new() }
    }

    /// Makes the next update repaint everything.
    pub fn forget(&mut self) {
        self.shown.clear();
    }

    /// The bytes that turn the last frame into this one: none, if they are alike.
    pub fn update(&mut self, buffer: &Buffer) -> &[u8] {
        self.out.clear();
        self.out.extend(BEGIN_FRAME);
        if self.shown.len() != buffer.content.len() || self.width != usize::from(buffer.area.width) {
            self.clear(buffer);
        }
        let changes = self.take_changes(buffer);
        let mut rest = &changes[..];
        while let Some(&(pen, index)) = rest.first() {
            self.move_to(index);
            self.set_pen(pen, index);
            let blanks = rest.iter().zip(index..).take_while(|&(&change, next)| {
                change == (pen, next)
                    && self.shown[next].is_blank()
                    && next / self.width == index / self.width
            });
            rest = &rest[self.write(index, blanks.count(), rest)..];
        }
        if self.out.len() == BEGIN_FRAME.len() {
            return &[];
        }
        self.out.extend(END_FRAME);
        &self.out
    }

    fn clear(&mut self, buffer: &Buffer) {
        self.out.extend(b"\x1b[0m\x1b[2J");
        (self.pen, self.cursor, self.width) = (RESET, None, buffer.area.width.into());
        self.shown = vec![Glyph::of(&Cell::EMPTY); buffer.content.len()];
    }

    /// Brings `shown` up to date, and lists the changed cells in the order to write them.
    fn take_changes(&mut self, buffer: &Buffer) -> Vec<(Pen, usize)> {
        let mut changes = Vec::new();
        let mut covered = false;
        for (index, (cell, shown)) in buffer.content.iter().zip(&mut self.shown).enumerate() {
            let glyph = if covered { COVERED } else { Glyph::of(cell) };
            // Block and box characters, which start with 0xe2, are the common case and are narrow.
            covered = glyph.text[0] >= 0xe1
                && !(glyph.text[0] == 0xe2 && glyph.text[1] == 0x96)
                && text_width(cell.symbol()) > 1;
            if std::mem::replace(shown, glyph) != glyph && glyph != COVERED {
                changes.push((glyph.pen, index));
            }
        }
        // A blank joins the nearest text on the same paper, so that one pass writes both.
        let mut nearest: Vec<Pen> = Vec::new();
        let count = changes.len();
        for at in (0..count).rev().chain(0..count) {
            let (pen, index) = &mut changes[at];
            match (nearest.iter_mut().find(|near| near.paper == pen.paper), self.shown[*index].is_blank()) {
                (Some(near), true) => *pen = *near,
                (Some(near), false) if !pen.reversed => *near = *pen,
                (None, false) if !pen.reversed => nearest.push(*pen),
                _ => {}
            }
        }
        changes.sort_unstable();
        changes
    }

    /// Writes the cell at `index`, or erases the `blanks` from there. Returns how many it did.
    fn write(&mut self, index: usize, blanks: usize, changes: &[(Pen, usize)]) -> usize {
        // After an erase the cursor must be moved on, which a write would have done for free.
        let goes_on = changes.get(blanks).is_some_and(|&(_, next)| next == index + blanks);
        if self.erases_in_color && blanks >= SHORTEST_ERASE * (1 + usize::from(goes_on)) {
            self.sequence(blanks, b'X');
            return blanks;
        }
        let glyph = self.shown[index];
        self.out.extend(glyph.bytes());
        // At the margin, and after a wide character, terminals differ on where the cursor is.
        let sure = !(index + 1).is_multiple_of(self.width) && self.shown[index + 1] != COVERED;
        self.cursor = sure.then_some(index + 1);
        1
    }

    fn move_to(&mut self, index: usize) {
        let (x, y) = (index % self.width, index / self.width);
        let start = self.out.len();
        match self.cursor.replace(index) {
            Some(from) if from == index => return,
            Some(from) if from / self.width <= y => {
                let (from_x, rows) = (from % self.width, y - from / self.width);
                let bridge =
                    self.shown.get(from..index).filter(|gap| rows == 0 && gap.len() <= LONGEST_BRIDGE);
                if let Some(gap) = bridge
                    .filter(|gap| gap.iter().all(|glyph| glyph.bytes().len() == 1 && glyph.suits(self.pen)))
                {
                    return self.out.extend(gap.iter().map(|glyph| glyph.text[0]));
                }
                if rows <= 3 {
                    self.out.resize(start + rows, b'\n')
                } else {
                    self.sequence(rows, b'B')
                }
                match x.cmp(&from_x) {
                    std::cmp::Ordering::Greater => self.sequence(x - from_x, b'C'),
                    std::cmp::Ordering::Less if from_x - x <= 3 => {
                        self.out.extend(std::iter::repeat_n(0x08, from_x - x))
                    }
                    std::cmp::Ordering::Less => self.sequence(from_x - x, b'D'),
                    std::cmp::Ordering::Equal => {}
                }
                if self.out.len() - start <= 4 + digits(x + 1) + digits(y + 1) {
                    return;
                }
                self.out.truncate(start);
            }
            _ => {}
        }
        let _ = write!(self.out, "\x1b[{};{}H", y + 1, x + 1);
    }

    fn set_pen(&mut self, pen: Pen, index: usize) {
        if !self.shown[index].suits(self.pen) {
            self.change_pen(if pen.ink == ANY {
                Pen { ink: self.pen.ink, bold: self.pen.bold, ..pen }
            } else {
                pen
            });
        }
    }

    fn change_pen(&mut self, pen: Pen) {
        let old = std::mem::replace(&mut self.pen, pen);
        if old == pen {
            return;
        }
        self.out.extend(b"\x1b[");
        if old.bold != pen.bold {
            self.out.extend(if pen.bold { &b"1;"[..] } else { b"22;" });
        }
        if old.reversed != pen.reversed {
            self.out.extend(if pen.reversed { &b"7;"[..] } else { b"27;" });
        }
        for (base, ink, _) in [(30, pen.ink, old.ink), (40, pen.paper, old.paper)]
            .into_iter()
            .filter(|(_, new, old)| new != old)
        {
            let [_, r, g, b] = ink.to_be_bytes();
            let _ = match ink & RGB {
                BASIC => write!(self.out, "{};", base + b),
                INDEXED => write!(self.out, "{};5;{b};", base + 8),
                RGB => write!(self.out, "{};2;{r};{g};{b};", base + 8),
                _ => write!(self.out, "{};", base + 9),
            };
        }
        self.out.pop();
        self.out.push(b'm');
    }

    /// `ESC [ count letter`, where a count of one goes without saying.
    fn sequence(&mut self, count: usize, letter: u8) {
        let _ = if count == 1 { write!(self.out, "\x1b[") } else { write!(self.out, "\x1b[{count}") };
        self.out.push(letter);
    }
}

fn digits(number: usize) -> usize {
    number.ilog10() as usize + 1
}
