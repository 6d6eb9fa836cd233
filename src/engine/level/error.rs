//! What is wrong with a level, and where.

use std::fmt::{self, Write};
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::plain_spaces;
use crate::engine::{Pos, printable};

/// Characters of a line, or of a message, beyond which it is cut.
const LONGEST_QUOTE: usize = 240;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelError(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    cause: String,
    fix: Option<String>,
    /// Bytes of the text to underline.
    marks: Vec<Range<usize>>,
    /// Bytes of the text to quote, where that is more than the marked line.
    quote: Option<Range<usize>>,
    cells: Vec<Pos>,
}

impl LevelError {
    pub fn new(cause: impl AsRef<str>) -> Self {
        Self(Box::new(Details {
            cause: shortened(cause.as_ref()),
            ..Details::default()
        }))
    }

    pub fn fix(mut self, fix: impl AsRef<str>) -> Self {
        self.0.fix = Some(shortened(fix.as_ref()));
        self
    }

    /// Names the cells at fault, for the editor to mark.
    pub fn in_cells(mut self, cells: &[Pos]) -> Self {
        self.0.cells = cells.to_vec();
        self
    }

    pub(super) fn at(mut self, span: Range<usize>) -> Self {
        self.0.marks.push(span);
        self
    }

    pub(super) fn quoting(mut self, span: Range<usize>) -> Self {
        self.0.quote = Some(span);
        self
    }

    pub fn cells(&self) -> &[Pos] {
        &self.0.cells
    }

    /// `file:line:column: cause`, the lines at fault with marks under them, and the likely fix.
    pub fn report(&self, file: &str, text: &str) -> String {
        let text = plain_spaces(text);
        let first = self.0.marks.first().cloned().unwrap_or(0..0);
        let before = &text[..text.floor_char_boundary(first.start)];
        let line = before.matches('\n').count() + 1;
        let column = before.rsplit('\n').next().unwrap_or("").chars().count() + 1;
        let mut report = format!("{}:{line}:{column}: {}", printable(file), self.0.cause);
        if !self.0.marks.is_empty() {
            self.quote(
                &text,
                self.0.quote.clone().unwrap_or(first.start..first.start),
                &mut report,
            );
        }
        if let Some(fix) = &self.0.fix {
            let _ = write!(report, "\n  fix: {fix}");
        }
        report
    }

    fn quote(&self, text: &str, quoted: Range<usize>, report: &mut String) {
        let mut start = 0;
        for (index, line) in text.split('\n').enumerate() {
            let end = start + line.len();
            if end >= quoted.start && start <= quoted.end && !line.trim().is_empty() {
                let _ = write!(report, "\n{:>4} | {}", index + 1, shortened(line));
                let width = |upto: usize| {
                    shortened(&line[..line.floor_char_boundary(upto - start)]).width()
                };
                let mut carets = String::new();
                for mark in self
                    .0
                    .marks
                    .iter()
                    .filter(|mark| (start..=end).contains(&mark.start))
                {
                    let (from, to) = (width(mark.start), width(mark.end.min(end)));
                    carets += &" ".repeat(from.saturating_sub(carets.len()));
                    carets += &"^".repeat(to.saturating_sub(from).max(1));
                }
                if !carets.is_empty() {
                    let _ = write!(report, "\n     | {carets}");
                }
            }
            start = end + 1;
        }
    }
}

/// The cause and the fix, without a place.
impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.cause)?;
        self.0.fix.iter().try_for_each(|fix| write!(f, "; {fix}"))
    }
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((cut, _)) => printable(&text[..cut]) + "...",
        None => printable(text),
    }
}
