//! The classic 4×4 board in 64 bits: four to a cell, in reading order from the lowest.

use std::sync::LazyLock;

use crate::engine::{Grid, Size};
use crate::games::twenty48::rules::{Rank, Variant, slide_line, value};

/// Below this sum, no search is deep enough to make a 65,536, which four bits cannot hold.
const LARGEST_SUM: u64 = 65_536 - 256;
const LOWEST_BITS: u64 = 0x1111_1111_1111_1111;

/// Something for each of the 65,536 ways to fill four cells.
pub type Table<T> = [T; 1 << 16];

pub fn table<T>(entry: impl Fn([Rank; 4]) -> T) -> Box<Table<T>> {
    let ranks = |bits: u16| [0, 4, 8, 12].map(|shift| (bits >> shift & 15) as Rank);
    boxed((0..=u16::MAX).map(ranks).map(entry).collect())
}

/// With the length in its type, a table is read without checks of bounds.
pub fn boxed<T, const LENGTH: usize>(entries: Vec<T>) -> Box<[T; LENGTH]> {
    entries
        .try_into()
        .unwrap_or_else(|_| unreachable!("a table is made at its length"))
}

/// `None` if the tiles do not fit.
pub fn pack(tiles: &Grid<Rank>) -> Option<u64> {
    let ranks = || tiles.values().iter().copied();
    if tiles.size() != Size::new(4, 4) || ranks().map(value).sum::<u64>() > LARGEST_SUM {
        return None;
    }
    let mut board = 0;
    for rank in ranks().rev() {
        board = board << 4 | u64::from(rank);
    }
    Some(board)
}

pub fn ranks(board: u64) -> impl Iterator<Item = Rank> {
    (0..16).map(move |cell| (board >> (4 * cell) & 15) as Rank)
}

#[inline(always)]
pub fn rows(board: u64) -> [usize; 4] {
    // Written out, since `array::map` is not reliably inlined and this is the innermost loop.
    let row = |shift: u32| usize::from((board >> shift) as u16);
    [row(0), row(16), row(32), row(48)]
}

/// A 2 on each empty cell in turn, as the bit to add to the board. The next higher bit is a 4.
#[inline(always)]
pub fn twos(board: u64) -> impl Iterator<Item = u64> {
    let halves = board | board >> 2;
    let mut empty = !(halves | halves >> 1) & LOWEST_BITS;
    std::iter::from_fn(move || {
        if empty == 0 {
            return None;
        }
        let two = empty & empty.wrapping_neg();
        empty ^= two;
        Some(two)
    })
}

/// Gives each cell a byte, and adds what makes a cell of `rank` carry into its fifth bit.
#[inline(always)]
pub fn reaches(board: u64, rank: Rank) -> bool {
    const BYTES: u64 = 0x0101_0101_0101_0101;
    let carries =
        |cells: u64| (cells & (15 * BYTES)) + u64::from(16u8.saturating_sub(rank)) * BYTES;
    (carries(board) | carries(board >> 4)) & (16 * BYTES) != 0
}

/// Exchanges the bits under `mask` with those `distance` above them.
#[inline(always)]
fn exchange(board: u64, mask: u64, distance: u32) -> u64 {
    let difference = (board ^ board >> distance) & mask;
    board ^ difference ^ difference << distance
}

/// Swaps cells across the diagonal of each 2×2 block, and then the blocks themselves.
#[inline(always)]
fn transpose(board: u64) -> u64 {
    let within_blocks = exchange(board, 0x0000_f0f0_0000_f0f0, 12);
    exchange(within_blocks, 0x0000_0000_ff00_ff00, 24)
}

/// The board in its eight turns and reflections, itself first.
pub fn images(board: u64) -> [u64; 8] {
    let upside_down = |board: u64| exchange(board.rotate_left(32), 0x0000_ffff_0000_ffff, 16);
    let half_turn = |board: u64| exchange(board.swap_bytes(), 0x0f0f_0f0f_0f0f_0f0f, 4);
    let a = board;
    let b = upside_down(a);
    let c = transpose(board);
    let d = upside_down(c);
    [
        a,
        b,
        c,
        d,
        half_turn(a),
        half_turn(b),
        half_turn(c),
        half_turn(d),
    ]
}

/// A board by its rows, and transposed, by its columns.
#[derive(Clone, Copy)]
pub struct Lines {
    pub rows: u64,
    pub columns: u64,
}

impl Lines {
    #[inline(always)]
    pub fn of(board: u64) -> Self {
        Self {
            rows: board,
            columns: transpose(board),
        }
    }
}

/// Each row after a slide toward its first cell, and toward its last.
pub struct Slider(Box<Table<[u16; 2]>>);

impl Slider {
    pub fn get() -> &'static Self {
        static SLIDER: LazyLock<Slider> = LazyLock::new(|| {
            let slide = |ranks: [Rank; 4], order: [usize; 4]| {
                let mut line = order.map(|cell| ranks[cell]);
                slide_line(&mut line, Variant::Classic, |_| {});
                line.into_iter()
                    .zip(order)
                    .map(|(rank, cell)| u16::from(rank & 15) << (4 * cell))
                    .sum()
            };
            Slider(table(|ranks| {
                [slide(ranks, [0, 1, 2, 3]), slide(ranks, [3, 2, 1, 0])]
            }))
        });
        &SLIDER
    }

    /// The board after each of `Dir::ALL`. An illegal move leaves it as it was.
    #[inline(always)]
    pub fn slides(&self, board: u64) -> [Lines; 4] {
        let along = |lines: u64, toward: usize| {
            let [a, b, c, d] = rows(lines);
            let slid = |row: usize| u64::from(self.0[row][toward]);
            slid(a) | slid(b) << 16 | slid(c) << 32 | slid(d) << 48
        };
        let of_columns = |columns| Lines {
            rows: transpose(columns),
            columns,
        };
        let columns = transpose(board);
        [
            of_columns(along(columns, 0)),
            of_columns(along(columns, 1)),
            Lines::of(along(board, 0)),
            Lines::of(along(board, 1)),
        ]
    }
}
