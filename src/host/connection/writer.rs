//! From one frame to the next in few bytes: only changed cells, grouped by color, with the
//! shortest cursor moves.

use std::cmp::Ordering;
use std::iter::repeat_n;

use ratatui::buffer::{Buffer, Cell};

use super::glyph::{Glyph, Ink, Pen};
use super::runs::{Run, SHORT, group, runs};
use crate::ui::cluster_width;

/// A terminal that knows these shows a frame whole; others ignore them.
const BEGIN_FRAME: &[u8] = b"\x1b[?2026h";
const END_FRAME: &[u8] = b"\x1b[?2026l";
/// A frame this short arrives in one piece anyway.
const UNMARKED_FRAME: usize = 1000;
const BACKSPACE: u8 = 0x08;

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
        Self {
            erases_in_color,
            shown: Vec::new(),
            width: 0,
            pen: Pen::default(),
            cursor: None,
            out: Vec::new(),
        }
    }

    /// Makes the next update repaint everything.
    pub fn forget(&mut self) {
        self.shown.clear();
    }

    /// The bytes that turn the last frame into this one: none, if they are alike.
    pub fn update(&mut self, buffer: &Buffer) -> &[u8] {
        self.out.clear();
        if buffer.content.is_empty() {
            return &[];
        }
        if self.shown.len() != buffer.content.len() || self.width != usize::from(buffer.area.width)
        {
            self.clear(buffer);
        }
        for run in self.take_changes(buffer) {
            self.write(run);
        }
        if self.out.len() > UNMARKED_FRAME {
            self.out.splice(..0, BEGIN_FRAME.iter().copied());
            self.out.extend(END_FRAME);
        }
        &self.out
    }

    /// Blanks the screen in the paper of the frame's corner, which most cells then need no more than.
    fn clear(&mut self, buffer: &Buffer) {
        self.out.extend(b"\x1b[0m\x1b[2J");
        self.pen = Pen::default();
        self.cursor = None;
        self.width = buffer.area.width.into();
        let paper = if self.erases_in_color {
            buffer.content[0].bg.into()
        } else {
            Ink::Default
        };
        let pen = Pen::blank(paper);
        self.shown = vec![Glyph::new(" ", pen); buffer.content.len()];
        if paper != Ink::Default {
            // Row by row: not every emulator that erases a row in color clears the screen in it.
            for start in (0..self.shown.len()).step_by(self.width) {
                self.write(Run {
                    pen,
                    start,
                    end: start + self.width,
                });
            }
        }
    }

    /// Brings `shown` up to date, and lists what to write, in order.
    fn take_changes(&mut self, buffer: &Buffer) -> Vec<Run> {
        let mut grouped = Vec::new();
        let mut in_order = Vec::new();
        let mut changed = Vec::new();
        let rows = buffer
            .content
            .chunks(self.width)
            .zip(self.shown.chunks_mut(self.width));
        for ((cells, glyphs), row_start) in rows.zip((0..).step_by(self.width)) {
            changed.clear();
            let mut involves_cluster = false;
            for (column, glyph) in glyphs_of(cells).enumerate() {
                if glyphs[column] != glyph {
                    involves_cluster |= glyph.is_cluster() || glyphs[column].is_cluster();
                    glyphs[column] = glyph;
                    changed.push(column);
                }
            }
            if involves_cluster {
                // A terminal that draws it wider than we reckon spills over what follows.
                in_order.extend(runs(glyphs, changed[0]..self.width, row_start));
            } else {
                grouped.extend(runs(glyphs, changed.iter().copied(), row_start));
            }
        }
        group(&mut grouped, self.width);
        grouped.extend(in_order);
        grouped
    }

    fn write(&mut self, Run { pen, start, end }: Run) {
        if !pen.is_served_by(self.pen) {
            self.change_pen(pen.after(self.pen));
        }
        let mut index = start;
        while index < end {
            self.move_to(index);
            let blanks = self.shown[index..end]
                .iter()
                .take_while(|glyph| glyph.pen.blank)
                .count();
            // An erase leaves the cursor behind, which costs a move if the run goes on.
            let worth_erasing = if index + blanks < end {
                3 * SHORT
            } else {
                SHORT
            };
            if self.erases_in_color && blanks >= worth_erasing {
                self.sequence(blanks, b'X');
                index += blanks;
                continue;
            }
            let count = blanks.max(1);
            for glyph in &self.shown[index..index + count] {
                self.out.extend(glyph.text.as_bytes());
            }
            index += count;
            self.cursor = if self.is_cursor_certain(index) {
                Some(index)
            } else {
                None
            };
        }
    }

    /// At the margin, and after a wide character or a cluster, terminals differ on where it is.
    fn is_cursor_certain(&self, index: usize) -> bool {
        !index.is_multiple_of(self.width)
            && !self.shown[index].text.is_empty()
            && !self.shown[index - 1].is_cluster()
    }

    /// The column and the row of a cell.
    fn place(&self, index: usize) -> (usize, usize) {
        (index % self.width, index / self.width)
    }

    fn move_to(&mut self, index: usize) {
        let (x, y) = self.place(index);
        let digits = |number: usize| number.ilog10() as usize + 1;
        if let Some(from) = self.cursor.replace(index) {
            let start = self.out.len();
            self.move_from(from, index);
            if self.out.len() - start <= 4 + digits(x + 1) + digits(y + 1) {
                return;
            }
            self.out.truncate(start);
        }
        self.out.extend(b"\x1b[");
        self.parameter(y + 1);
        self.parameter(x + 1);
        self.finish(b'H');
    }

    fn move_from(&mut self, from: usize, to: usize) {
        let (from_x, from_y) = self.place(from);
        let (x, y) = self.place(to);
        let rows = from_y.abs_diff(y);
        let can_rewrite = |glyph: &Glyph| glyph.text.len() == 1 && glyph.pen.is_served_by(self.pen);
        match self.shown.get(from..to) {
            Some(gap) if rows == 0 && gap.len() <= SHORT && gap.iter().all(can_rewrite) => {
                self.out
                    .extend(gap.iter().flat_map(|glyph| glyph.text.bytes()));
                return;
            }
            _ if y < from_y => self.sequence(rows, b'A'),
            _ if rows <= SHORT => self.out.extend(repeat_n(b'\n', rows)),
            _ => self.sequence(rows, b'B'),
        }
        match x.cmp(&from_x) {
            Ordering::Greater => self.sequence(x - from_x, b'C'),
            Ordering::Less if x == 0 => self.out.push(b'\r'),
            Ordering::Less if from_x - x <= SHORT => {
                self.out.extend(repeat_n(BACKSPACE, from_x - x))
            }
            Ordering::Less => self.sequence(from_x - x, b'D'),
            Ordering::Equal => {}
        }
    }

    fn change_pen(&mut self, pen: Pen) {
        let old = std::mem::replace(&mut self.pen, pen);
        self.out.extend(b"\x1b[");
        if pen.ink == Ink::Default && pen.paper == Ink::Default {
            // A VT100 can switch attributes off only all at once.
            self.parameter(0);
            self.attributes(Pen::default(), pen);
        } else {
            self.attributes(old, pen);
        }
        self.finish(b'm');
    }

    fn attributes(&mut self, old: Pen, new: Pen) {
        if old.bold != new.bold {
            self.parameter(if new.bold { 1 } else { 22 });
        }
        if old.reversed != new.reversed {
            self.parameter(if new.reversed { 7 } else { 27 });
        }
        if old.ink != new.ink {
            self.color(30, new.ink);
        }
        if old.paper != new.paper {
            self.color(40, new.paper);
        }
    }

    /// `black` is the code of black: 30 for text, 40 for the background.
    fn color(&mut self, black: u8, ink: Ink) {
        let parameters: &[u8] = match ink {
            Ink::Basic(dark @ ..8) => &[black + dark],
            Ink::Basic(bright) => &[black + 60 + (bright - 8)],
            Ink::Indexed(index) => &[black + 8, 5, index],
            Ink::Rgb(r, g, b) => &[black + 8, 2, r, g, b],
            Ink::Default => &[black + 9],
        };
        for &number in parameters {
            self.parameter(number.into());
        }
    }

    /// `ESC [ count letter`, where a count of one goes without saying.
    fn sequence(&mut self, count: usize, letter: u8) {
        self.out.extend(b"\x1b[");
        if count > 1 {
            self.number(count);
        }
        self.out.push(letter);
    }

    fn parameter(&mut self, number: usize) {
        self.number(number);
        self.out.push(b';');
    }

    /// Ends a sequence, in place of its last parameter's `;`.
    fn finish(&mut self, letter: u8) {
        self.out.pop();
        self.out.push(letter);
    }

    fn number(&mut self, number: usize) {
        if number >= 10 {
            self.number(number / 10);
        }
        self.out.push(b'0' + (number % 10) as u8);
    }
}

/// One row as a terminal holds it, where a wide character covers the cells after it.
fn glyphs_of(cells: &[Cell]) -> impl Iterator<Item = Glyph> {
    let mut covered = 0;
    cells.iter().map(move |cell| {
        if covered > 0 {
            covered -= 1;
            return Glyph::new("", Pen::default());
        }
        if !cell.symbol().is_ascii() {
            covered = cluster_width(cell.symbol()) - 1;
        }
        Glyph::new(cell.symbol(), Pen::of(cell))
    })
}
