//! What is wrong with a level, and where.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use super::plain_spaces;
use crate::engine::{Pos, printable};

/// Characters of a message beyond which it is cut.
const LONGEST_MESSAGE: usize = 240;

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

    /// Marks these bytes of the text.
    pub fn at(mut self, span: Range<usize>) -> Self {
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

    /// `file:line:column: cause`, which editors can jump to.
    pub fn headline(&self, file: &str, text: &str) -> String {
        let text = plain_spaces(text);
        let start = self.0.marks.first().map_or(0, |mark| mark.start);
        let before = &text[..text.floor_char_boundary(start)];
        let line = before.matches('\n').count() + 1;
        let column = before.rsplit('\n').next().unwrap_or("").chars().count() + 1;
        format!("{}:{line}:{column}: {}", printable(file), self.0.cause)
    }

    /// The headline, the lines at fault with marks under them, and the likely fix.
    pub fn report(&self, file: &str, text: &str) -> String {
        let source = plain_spaces(text);
        let mut group = Group::with_level(Level::ERROR);
        if !self.0.marks.is_empty() {
            group = group.element(self.snippet(&source));
        }
        if let Some(fix) = &self.0.fix {
            group = group.element(Level::HELP.with_name("fix").message(fix));
        }
        let mut lines = vec![self.headline(file, text)];
        lines.extend(Renderer::plain().render(&[group]).lines().map(printable));
        lines.join("\n")
    }

    fn snippet<'a>(&self, source: &'a str) -> Snippet<'a, Annotation<'a>> {
        let within = |span: &Range<usize>| {
            source.floor_char_boundary(span.start)..source.ceil_char_boundary(span.end)
        };
        let marks = self
            .0
            .marks
            .iter()
            .map(|mark| AnnotationKind::Primary.span(within(mark)));
        let quote = self
            .0
            .quote
            .iter()
            .map(|quote| AnnotationKind::Visible.span(within(quote)));
        Snippet::source(source)
            .annotations(marks)
            .annotations(quote)
    }
}

/// The cause and the fix, without a place.
impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.cause)?;
        if let Some(fix) = &self.0.fix {
            write!(f, "; {fix}")?;
        }
        Ok(())
    }
}

impl std::error::Error for LevelError {}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_MESSAGE) {
        Some((cut, _)) => printable(&text[..cut]) + "...",
        None => printable(text),
    }
}
