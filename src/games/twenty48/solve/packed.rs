//! The classic 4×4 board in 64 bits: four to a cell, in reading order from the lowest.

use std::sync::LazyLock;

use super::expectimax::Model;
use super::heuristic::Heuristic;
use crate::engine::{Grid, Size};
use crate::games::twenty48::rules::{Rank, Variant, slide_line, value};

/// Below this sum, no search is deep enough to make a 65,536, which four bits cannot hold.
const LARGEST_SUM: u64 = 65_536 - 256;
const LOWEST_BITS: u64 = 0x1111_1111_1111_1111;

/// All that is known about four cells in a line. It is one entry so that it is one cache line.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Line {
    /// The line after a slide toward its first cell, and toward its last.
    slid: [u16; 2],
    as_row: f32,
    as_column: f32,
}

static LINES: LazyLock<Vec<Line>> = LazyLock::new(|| (0..=u16::MAX).map(Line::new).collect());

impl Line {
    fn new(bits: u16) -> Self {
        let ranks = [0, 4, 8, 12].map(|shift| (bits >> shift & 15) as Rank);
        let slide = |order: [usize; 4]| {
            let mut line = order.map(|cell| ranks[cell]);
            slide_line(&mut line, Variant::Classic, |_| {});
            line.into_iter().zip(order).map(|(rank, cell)| u16::from(rank & 15) << (4 * cell)).sum()
        };
        let (as_row, as_column) = Heuristic::get().line(&ranks);
        Self { slid: [slide([0, 1, 2, 3]), slide([3, 2, 1, 0])], as_row, as_column }
    }
}

pub struct Packed {
    lines: &'static [Line; 1 << 16],
}

impl Packed {
    /// `None` if the tiles do not fit.
    pub fn of(tiles: &Grid<Rank>) -> Option<(Self, u64)> {
        let ranks = || tiles.values().iter().copied();
        if tiles.size() != Size::new(4, 4) || ranks().map(value).sum::<u64>() > LARGEST_SUM {
            return None;
        }
        let board = ranks().rev().fold(0, |board, rank| board << 4 | u64::from(rank));
        Some((Self { lines: LINES.first_chunk()? }, board))
    }

    #[inline(always)]
    fn rows(&self, board: u64) -> [&Line; 4] {
        let row = |shift: u32| &self.lines[usize::from((board >> shift) as u16)];
        [row(0), row(16), row(32), row(48)]
    }

    #[inline(always)]
    fn slide_rows(&self, board: u64, toward: usize) -> u64 {
        // Written out, since `array::map` is not reliably inlined and this is the innermost loop.
        let ([a, b, c, d], slid) = (self.rows(board), |line: &Line| u64::from(line.slid[toward]));
        slid(a) | slid(b) << 16 | slid(c) << 32 | slid(d) << 48
    }

    #[inline(always)]
    fn valued(&self, board: u64, transposed: u64) -> (u64, f32) {
        let ([a, b, c, d], [e, f, g, h]) = (self.rows(board), self.rows(transposed));
        let rows = (a.as_row + b.as_row) + (c.as_row + d.as_row);
        (board, rows + ((e.as_column + f.as_column) + (g.as_column + h.as_column)))
    }
}

/// Swaps cells across the diagonal of each 2×2 block, and then the blocks themselves.
#[inline(always)]
fn transpose(board: u64) -> u64 {
    let swap = |board: u64, mask: u64, distance: u32| {
        let difference = (board ^ board >> distance) & mask;
        board ^ difference ^ difference << distance
    };
    swap(swap(board, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24)
}

impl Model for Packed {
    type Board = u64;

    #[inline(always)]
    fn slides(&self, board: u64) -> [(u64, f32); 4] {
        let columns = transpose(board);
        let (up, down) = (self.slide_rows(columns, 0), self.slide_rows(columns, 1));
        let (left, right) = (self.slide_rows(board, 0), self.slide_rows(board, 1));
        [
            self.valued(transpose(up), up),
            self.valued(transpose(down), down),
            self.valued(left, transpose(left)),
            self.valued(right, transpose(right)),
        ]
    }

    #[inline(always)]
    fn spawns(&self, board: u64, mut visit: impl FnMut(u64, Option<u64>)) {
        let halves = board | board >> 2;
        let mut empty = !(halves | halves >> 1) & LOWEST_BITS;
        while empty != 0 {
            let two = empty & empty.wrapping_neg();
            empty ^= two;
            visit(board | two, Some(board | two << 1));
        }
    }

    fn ranks(&self, board: u64) -> impl Iterator<Item = Rank> {
        (0..16).map(move |cell| (board >> (4 * cell) & 15) as Rank)
    }

    /// Gives each cell a byte, and adds what makes a cell of `rank` carry into its fifth bit.
    #[inline(always)]
    fn reaches(&self, board: u64, rank: Rank) -> bool {
        const BYTES: u64 = 0x0101_0101_0101_0101;
        let carries = |cells: u64| (cells & (15 * BYTES)) + u64::from(16u8.saturating_sub(rank)) * BYTES;
        (carries(board) | carries(board >> 4)) & (16 * BYTES) != 0
    }

    fn key(&self, board: u64) -> u64 {
        board
    }

    fn cost(&self) -> u64 {
        1
    }
}
