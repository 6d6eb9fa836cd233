//! A learned value for the classic 4×4 board: minus the chance of getting stuck before long.
//!
//! It is a sum of 17 weights: one for what stands in each row, each column and each 2×2 square.
//! Turns and reflections share their weights, so every corner is as good as any other.

mod train;

use std::sync::LazyLock;

pub use train::train;

use super::bits::{self, Lines};
use super::model::Stakes;
use super::packed::Evaluator;
use crate::engine::Grid;
use crate::games::twenty48::rules::Rank;

/// What `train` made: a signed byte for each weight, in the order of `each_weight`.
static WEIGHTS: &[u8] = include_bytes!("weights.bin");
/// The value of certain survival, above that of certain loss.
const UNIT: f32 = 400.0;
/// The network knows boards up to this tile, 8,192, best. In training it so seldom made a 32,768
/// that, shown the real tiles, it gives up just before one.
const HIGHEST_KNOWN: Rank = 13;

const FEATURES: usize = 17;
/// One for outer lines, one for inner lines, and one for each square, each of 65,536 entries.
const TABLES: usize = 11;
const ENTRIES: usize = TABLES << 16;

/// The entry that each row, column and square of a board looks up.
#[inline(always)]
fn features(board: Lines) -> [usize; FEATURES] {
    let [a, b, c, d] = bits::rows(board.rows);
    let [e, f, g, h] = bits::rows(board.columns);
    let inner = 1 << 16;
    let square = |number: usize| {
        let from_corner = board.rows >> (16 * (number / 3) + 4 * (number % 3));
        let cells = from_corner & 0xff | from_corner >> 8 & 0xff00;
        (2 + number) << 16 | cells as usize
    };
    #[rustfmt::skip]
    let entries = [
        a, inner | b, inner | c, d,
        e, inner | f, inner | g, h,
        square(0), square(1), square(2),
        square(3), square(4), square(5),
        square(6), square(7), square(8),
    ];
    entries
}

/// Visits each set of entries that turns and reflections make alike. Some are named twice.
fn each_weight(mut visit: impl FnMut([usize; 8])) {
    // The bits at which the two pairs of cells start: of an outer and an inner row, and of a square
    // in a corner, at an edge and in the middle.
    const SHAPES: [[u32; 2]; 5] = [[0, 8], [16, 24], [0, 16], [4, 20], [20, 36]];
    let of = |board| features(Lines::of(board));
    for shifts in SHAPES {
        let is_full = |entry: &usize| entry & 0xffff == 0xffff;
        let places = bits::images(0xff << shifts[0] | 0xff << shifts[1])
            .map(|image| of(image).iter().position(is_full).unwrap_or(0));
        let entries = |board| {
            let images = bits::images(board);
            std::array::from_fn(|turn| of(images[turn])[places[turn]])
        };
        // Turning only moves bits, so each pair can be turned by itself.
        let [firsts, seconds] = shifts.map(|shift| {
            (0..=0xff)
                .map(|pair| entries(pair << shift))
                .collect::<Vec<[usize; 8]>>()
        });
        for second in &seconds {
            for first in &firsts {
                let alike: [usize; 8] = std::array::from_fn(|turn| first[turn] | second[turn]);
                // A set comes up once for each of its entries in this table, and counts at the
                // lowest.
                let is_lower_in_table =
                    |&other: &usize| other >> 16 == alike[0] >> 16 && other < alike[0];
                if !alike.iter().any(is_lower_in_table) {
                    visit(alike);
                }
            }
        }
    }
}

pub struct Network(Box<[i8; ENTRIES]>);

impl Network {
    pub fn get() -> &'static Self {
        static NETWORK: LazyLock<Network> = LazyLock::new(|| Network::new(WEIGHTS));
        &NETWORK
    }

    fn new(weights: &[u8]) -> Self {
        let mut entries = bits::boxed(vec![0; ENTRIES]);
        let mut weights = weights.iter();
        each_weight(|alike| {
            let weight = weights.next().map_or(0, |&byte| byte.cast_signed());
            for entry in alike {
                entries[entry] = weight;
            }
        });
        Self(entries)
    }
}

impl Evaluator for Network {
    #[inline(always)]
    fn value(&self, board: Lines) -> f32 {
        let mut sum = 0;
        for entry in features(board) {
            sum += i32::from(self.0[entry]);
        }
        sum as f32
    }

    fn stakes(&self, _: f32, _: Rank) -> Stakes {
        // The search survives more than the player in training did, so it has more to lose.
        Stakes {
            lost: -1.5 * UNIT,
            won: 1.5 * UNIT,
            margin: 0.1 * UNIT,
            eagerness: 0.02 * UNIT,
            spoilt: 0.05 * UNIT,
            doubt: 0.001 * UNIT,
        }
    }
}

/// The chance that a board which awaits its spawn does not get stuck before long. `None` unless
/// it is 4×4.
pub fn survival(tiles: &Grid<Rank>) -> Option<f32> {
    let board = bits::pack(&scaled_down(tiles))?;
    let value = Network::get().value(Lines::of(board));
    Some((1.0 + value / UNIT).clamp(0.0, 1.0))
}

/// The tiles with the largest ones halved until the network knows them. Only those above a missing
/// value are, so equal tiles stay equal and unequal ones unequal.
pub fn scaled_down(tiles: &Grid<Rank>) -> Grid<Rank> {
    let mut tiles = tiles.clone();
    while let Some(&top) = tiles.values().iter().max()
        && top > HIGHEST_KNOWN
        && let Some(gap) = (1..top).rev().find(|rank| !tiles.values().contains(rank))
    {
        tiles = Grid::from_fn(tiles.size(), |pos| {
            tiles[pos] - Rank::from(tiles[pos] > gap)
        });
    }
    tiles
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::testing::seeded;
    use crate::games::twenty48::testing::game;

    #[test]
    fn the_stored_weights_fill_every_entry_once() {
        let mut owners = vec![None; ENTRIES];
        let mut count = 0;
        each_weight(|alike| {
            for entry in alike {
                assert_eq!(*owners[entry].get_or_insert(count), count);
            }
            count += 1;
        });
        assert_eq!(count, WEIGHTS.len());
        assert!(!owners.contains(&None));
    }

    #[test]
    fn tiles_beyond_the_network_are_halved_down_to_the_first_missing_value() {
        let table = [
            ("8192 4096 4 2", "8192 4096 4 2"),
            ("16384 4096 4 2", "8192 4096 4 2"),
            ("32768 16384 4096 4096", "8192 4096 2048 2048"),
            ("131072 64 64 2", "8192 64 64 2"),
        ];
        let tiles = |row: &str| game("", &format!("{row}\n. . . .\n. . . .\n. . . .")).tiles;
        for (row, halved) in table {
            assert_eq!(scaled_down(&tiles(row)), tiles(halved), "{row}");
        }
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn turning_a_board_does_not_change_its_value(board: u64) {
            let values = bits::images(board).map(|image| Network::get().value(Lines::of(image)));
            prop_assert_eq!(values, [values[0]; 8]);
        }
    }
}
