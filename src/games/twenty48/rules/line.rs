//! Rows and columns, and how one slides.

use super::{Rank, Variant, WALL};
use crate::engine::{Dir, Pos, Size};

pub const LONGEST_SIDE: usize = 8;

/// What became of one tile of a line.
pub struct Travel {
    pub from: usize,
    pub to: usize,
    /// The tile that it merged into.
    pub makes: Option<Rank>,
}

/// Slides a row or column toward its first cell. The searches share this one statement of the rule.
pub fn slide_line(line: &mut [Rank], variant: Variant, mut report: impl FnMut(Travel)) {
    let mut resting = 0;
    let mut merges = false;
    for from in 0..line.len() {
        let rank = std::mem::take(&mut line[from]);
        if rank == 0 {
            continue;
        }
        if rank == WALL {
            resting = from;
        }
        let may_merge = !merges || variant == Variant::NumberSum;
        merges = resting > 0 && may_merge && line[resting - 1] == rank && rank < WALL;
        // Written without a branch on `merges`, since searches spend their time here.
        resting += usize::from(!merges);
        line[resting - 1] = rank + Rank::from(merges);
        let makes = if merges { Some(rank + 1) } else { None };
        report(Travel {
            from,
            to: resting - 1,
            makes,
        });
    }
}

/// Visits the rows or columns of a board, each starting at the edge that `dir` moves toward.
pub fn each_line(size: Size, dir: Dir, mut visit: impl FnMut(&[Pos])) {
    let (count, length) = match dir {
        Dir::Up | Dir::Down => (size.width, size.height),
        Dir::Left | Dir::Right => (size.height, size.width),
    };
    let mut cells = [Pos::default(); LONGEST_SIDE];
    for line in 0..count {
        for (step, cell) in (0..length).zip(&mut cells) {
            *cell = match dir {
                Dir::Up => Pos::new(line, step),
                Dir::Down => Pos::new(line, length - 1 - step),
                Dir::Left => Pos::new(step, line),
                Dir::Right => Pos::new(length - 1 - step, line),
            };
        }
        visit(&cells[..length.into()]);
    }
}
