//! From one frame to the next in few bytes: only changed cells, grouped by color, with the
//! shortest cursor moves.

use std::cmp::Ordering;
use std::iter::repeat_n;

use ratatui::buffer::Buffer;

use super::glyph::{BASIC, Glyph, INDEXED, Ink, Pen, RGB};

/// A terminal that knows these shows a frame whole; others ignore them.
const BEGIN_FRAME: &[u8] = b"\x1b[?2026h";
const END_FRAME: &[u8] = b"\x1b[?2026l";
/// A frame this short arrives in one piece anyway.
const UNMARKED_FRAME: usize = 1000;
/// How many runs ahead to look for one that is near.
const LOOKAHEAD: usize = 24;
/// Up to this many single bytes are shorter than a sequence.
const SHORT: usize = 3;
const BACKSPACE: u8 = 0x08;

/// Changed cells, side by side, that one pen can write.
#[derive(Clone, Copy)]
struct Run {
    pen: Pen,
    start: usize,
    end: usize,
}

impl Run {
    /// By pen and then by place, as one number, which sorts without branches.
    fn order(&self) -> u128 {
        u128::from(self.pen.rank()) << 64 | self.start as u128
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
        Self {
            erases_in_color,
            shown: Vec::new(),
            width: 0,
            pen: Pen::default(),
            cursor: None,
            out: Vec::with_capacity(1 << 12),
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
        let mut runs = self.take_changes(buffer);
        group(&mut runs, self.width);
        runs.into_iter().for_each(|run| self.write(run));
        if self.out.len() > UNMARKED_FRAME {
            self.out.splice(..0, BEGIN_FRAME.iter().copied());
            self.out.extend(END_FRAME);
        }
        &self.out
    }

    /// Blanks the screen in the paper of the frame's corner, which most cells then need no more than.
    fn clear(&mut self, buffer: &Buffer) {
        self.out.extend(b"\x1b[0m\x1b[2J");
        (self.pen, self.cursor, self.width) = (Pen::default(), None, buffer.area.width.into());
        let blank = if self.erases_in_color {
            Glyph::blank(buffer.content[0].bg)
        } else {
            Glyph::EMPTY
        };
        self.shown.clear();

        self.shown.resize(buffer.content.len(), blank);
        if blank != Glyph::EMPTY {
            // Row by row: not every emulator that erases a row in color clears the screen in it.
            for start in (0..self.shown.len()).step_by(self.width) {
                self.write(Run {
                    pen: blank.pen,
                    start,
                    end: start + self.width,
                });
            }
        }
    }

    /// Brings `shown` up to date, and lists what that changed.
    fn take_changes(&mut self, buffer: &Buffer) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::with_capacity(512);
        let rows = buffer
            .content
            .chunks(self.width)
            .zip(self.shown.chunks_mut(self.width));
        for ((cells, glyphs), row_start) in rows.zip((0..).step_by(self.width)) {
            let mut covered = false;
            for ((cell, shown), index) in cells.iter().zip(glyphs).zip(row_start..) {
                let (glyph, wide) = if covered {
                    (Glyph::COVERED, false)
                } else {
                    Glyph::of(cell)
                };
                if *shown != glyph {
                    *shown = glyph;
                    let pen = glyph.pen;
                    match runs
                        .last_mut()
                        .filter(|run| run.end == index && index > row_start)
                    {
                        _ if covered => {}
                        Some(run) if pen.is_served_by(run.pen) => run.end += 1,
                        Some(run) if run.pen.is_served_by(pen) => {
                            (run.pen, run.end) = (pen, index + 1)
                        }
                        _ => runs.push(Run {
                            pen,
                            start: index,
                            end: index + 1,
                        }),
                    }
                }
                covered = wide;
            }
        }
        runs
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
                .take_while(|glyph| glyph.pen.is_blank())
                .count();
            // An erase leaves the cursor behind, which costs a move if the run goes on.
            if self.erases_in_color
                && blanks
                    >= if index + blanks < end {
                        3 * SHORT
                    } else {
                        SHORT
                    }
            {
                self.sequence(blanks, b'X');
                index += blanks;
                continue;
            }
            let text = self.shown[index + blanks..end]
                .iter()
                .take_while(|glyph| !glyph.pen.is_blank())
                .count();
            for glyph in &self.shown[index..index + blanks + text] {
                glyph.write(&mut self.out);
            }
            index += blanks + text;
            // At the margin, and after a wide character, terminals differ on where the cursor is.
            self.cursor = (!index.is_multiple_of(self.width)
                && self.shown[index] != Glyph::COVERED)
                .then_some(index);
        }
    }

    fn move_to(&mut self, index: usize) {
        let (x, y) = (index % self.width, index / self.width);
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
        let (from_x, x, from_y, y) = (
            from % self.width,
            to % self.width,
            from / self.width,
            to / self.width,
        );
        let rows = from_y.abs_diff(y);
        let can_rewrite =
            |glyph: &Glyph| glyph.bytes().len() == 1 && glyph.pen.is_served_by(self.pen);
        match self.shown.get(from..to) {
            Some(gap) if rows == 0 && gap.len() <= SHORT && gap.iter().all(can_rewrite) => {
                return self.out.extend(gap.iter().flat_map(Glyph::bytes));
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
        if old.is_bold() != pen.is_bold() {
            self.parameter(if pen.is_bold() { 1 } else { 22 });
        }
        if old.is_reversed() != pen.is_reversed() {
            self.parameter(if pen.is_reversed() { 7 } else { 27 });
        }
        if old.ink() != pen.ink() {
            self.color(30, pen.ink());
        }
        if old.paper() != pen.paper() {
            self.color(40, pen.paper());
        }
        self.finish(b'm');
    }

    /// `black` is the code of black: 30 for text, 40 for the background.
    fn color(&mut self, black: u8, ink: Ink) {
        let [_, r, g, b] = ink.to_be_bytes();
        let parameters: &[u8] = match ink & RGB {
            BASIC => &[black + b],
            INDEXED => &[black + 8, 5, b],
            RGB => &[black + 8, 2, r, g, b],
            _ => &[black + 9],
        };
        parameters
            .iter()
            .for_each(|&number| self.parameter(number.into()));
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

/// Puts runs in the order of their pens. Blanks join some text on the same paper, so that one pass
/// down the screen writes both.
fn group(runs: &mut [Run], width: usize) {
    runs.sort_unstable_by_key(Run::order);
    for same_paper in runs.chunk_by_mut(|a, b| a.pen.paper() == b.pen.paper()) {
        let first = same_paper[0].pen;
        // Blanks sort last, and only they and the first pen's runs are out of order once they join.
        let blanks = same_paper
            .iter()
            .rev()
            .take_while(|run| run.pen.is_served_by(first))
            .count();
        same_paper.rotate_right(blanks);
        let joined = same_paper
            .iter()
            .take_while(|run| run.pen.is_served_by(first))
            .count();
        same_paper[..joined]
            .iter_mut()
            .for_each(|run| run.pen = first);
        same_paper[..joined].sort_unstable_by_key(Run::order);
        same_paper
            .chunk_by_mut(|a, b| a.pen == b.pen)
            .for_each(|same_pen| chain(same_pen, width));
    }
}

/// Follows each run with one beside or beneath it, so that a shape is finished before the next.
fn chain(runs: &mut [Run], width: usize) {
    for at in 1..runs.len() {
        let last = runs[at - 1];
        let is_near = |run: &Run| {
            (last.end..=last.end + SHORT).contains(&run.start)
                || (run.start <= last.end + width && run.end >= last.start + width)
        };
        if let Some(offset) = runs[at..].iter().take(LOOKAHEAD).position(is_near) {
            runs[at..=at + offset].rotate_right(1);
        }
    }
}
