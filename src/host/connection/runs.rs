//! Changed cells as runs of one pen, in an order that needs few changes of pen and short moves.

use super::glyph::{Glyph, Pen};

/// How many runs ahead to look for one that is near.
const LOOKAHEAD: usize = 24;

/// Up to this many single bytes are shorter than a sequence.
pub const SHORT: usize = 3;

/// Changed cells, side by side, that one pen can write.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Run {
    pub pen: Pen,
    pub start: usize,
    pub end: usize,
}

/// Joins these columns of a row into runs.
pub fn runs(row: &[Glyph], columns: impl Iterator<Item = usize>, row_start: usize) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for column in columns.filter(|&column| !row[column].text.is_empty()) {
        let pen = row[column].pen;
        let index = row_start + column;
        match runs.last_mut() {
            Some(run) if run.end == index && pen.is_served_by(run.pen) => run.end += 1,
            Some(run) if run.end == index && run.pen.is_served_by(pen) => {
                run.pen = pen;
                run.end += 1;
            }
            _ => runs.push(Run {
                pen,
                start: index,
                end: index + 1,
            }),
        }
    }
    runs
}

/// Puts runs in the order of their pens. Blanks join some text on the same paper, so that one pass
/// down the screen writes both.
pub fn group(runs: &mut [Run], width: usize) {
    runs.sort_unstable();
    for same_paper in runs.chunk_by_mut(|a, b| a.pen.paper == b.pen.paper) {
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
        for run in &mut same_paper[..joined] {
            run.pen = first;
        }
        same_paper[..joined].sort_unstable();
        for same_pen in same_paper.chunk_by_mut(|a, b| a.pen == b.pen) {
            chain(same_pen, width);
        }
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
