//! How good a board of any size looks, as a sum over its rows and columns.
//!
//! The numbers were fitted by an evolution strategy to the chance of making the next large tile.

use std::sync::LazyLock;

use super::bits::{self, Lines, Table};
use super::model::Stakes;
use super::packed::Evaluator;
use crate::engine::{Dir, Grid};
use crate::games::twenty48::rules::{LONGEST_SIDE, Rank, WALL, count_held, each_line, is_obstacle};

/// What a row's slope costs: either way, and more where it goes against the row's own trend.
const ROW_SLOPE: f32 = 0.5;
const ROW_UPHILL: f32 = 0.74;
/// What a column's slope costs: either way, and more where it rises toward the bottom.
const COLUMN_SLOPE: f32 = 0.24;
const COLUMN_UPHILL: f32 = 1.0;
/// The share of the larger tile's height that a step adds to the slope, beyond their difference.
const LEDGE: f32 = 0.82;
/// Losing costs as much as this many of the largest tile, or of 8,192 if that is more.
const STAKES: f32 = 110.0;
const MARGIN: f32 = 14.0;
/// In heights of the largest tile, or of 64 if that is more.
const SPOILT: f32 = 3.0;
/// For holding a tile of a set, in its burdens.
const HELD: f32 = 8.0;

/// What a tile of one rank is worth. An empty cell is all zeros.
#[derive(Clone, Copy, Default)]
struct Worth {
    height: f32,
    /// What the tile costs by being there. Merging sheds one of two such costs.
    burden: f32,
    /// The reward for an equal tile next in line: just less than merging them, or pairs would be
    /// hoarded.
    pair: f32,
    /// The reward for a tile of twice the value next in line.
    link: f32,
}

impl Worth {
    fn of(rank: usize) -> Self {
        if rank == 0 {
            return Self::default();
        }
        let curve = |rank: usize, power| {
            libm::powf(rank as f32 / 8.0, power) * libm::expf(0.036 * (rank as f32 - 8.0))
        };
        let height = curve(rank, 1.65);
        let burden = |rank| 0.02 + 1.28 * curve(rank, 2.28);
        // A tile burdens both its row and its column.
        let merge = 2.0 * (2.0 * burden(rank) - burden(rank + 1));
        Self {
            height,
            burden: burden(rank),
            pair: 0.98 * merge,
            link: 0.12 * libm::powf(height, 0.78),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct LineValue {
    /// A row may slope either way.
    pub as_row: f32,
    /// A column should fall from its first cell.
    pub as_column: f32,
}

pub struct Heuristic {
    by_rank: [Worth; 64],
}

impl Heuristic {
    pub fn get() -> &'static Self {
        static HEURISTIC: LazyLock<Heuristic> = LazyLock::new(|| Heuristic {
            by_rank: std::array::from_fn(Worth::of),
        });
        &HEURISTIC
    }

    fn worth(&self, rank: Rank) -> &Worth {
        &self.by_rank[usize::from(rank) % self.by_rank.len()]
    }

    #[inline]
    pub fn line(&self, ranks: &[Rank]) -> LineValue {
        let mut value = 0.0;
        let mut rise = 0.0;
        let mut fall = 0.0;
        let mut last_tile = 0;
        let mut last_height = self.worth(ranks[0]).height;
        for &rank in ranks {
            let Worth {
                height,
                burden,
                pair,
                ..
            } = *self.worth(rank);
            if height > last_height {
                rise += height - last_height + LEDGE * height;
            } else if height < last_height {
                fall += last_height - height + LEDGE * last_height;
            }
            last_height = height;
            if rank != 0 {
                let reward = match rank.abs_diff(last_tile) {
                    0 => pair,
                    1 => self.worth(rank.min(last_tile)).link,
                    _ => 0.0,
                };
                value += reward - burden;
                last_tile = rank;
            }
        }
        LineValue {
            as_row: value - ROW_SLOPE * (rise + fall) - ROW_UPHILL * f32::min(rise, fall),
            as_column: value - COLUMN_SLOPE * (rise + fall) - COLUMN_UPHILL * rise,
        }
    }

    /// Each side of a wall counts by itself, and a stone as an empty cell.
    pub fn line_with_obstacles(&self, ranks: &[Rank]) -> LineValue {
        let mut sum = LineValue::default();
        for part in ranks
            .split(|&rank| rank == WALL)
            .filter(|part| !part.is_empty())
        {
            let mut tiles = [0; LONGEST_SIDE];
            for (tile, &rank) in tiles.iter_mut().zip(part) {
                *tile = if is_obstacle(rank) { 0 } else { rank };
            }
            let line = self.line(&tiles[..part.len()]);
            sum.as_row += line.as_row;
            sum.as_column += line.as_column;
        }
        sum
    }

    /// What a goal of several tiles adds: enough for each that is held that it is not merged away,
    /// unless into a larger one that is missing.
    pub fn set(&self, wanted: &[Rank], ranks: &[Rank]) -> f32 {
        let worth =
            |same: &[Rank]| count_held(same, ranks) as f32 * HELD * self.worth(same[0]).burden;
        wanted.chunk_by(|a, b| a == b).map(worth).sum()
    }

    pub fn stakes(&self, value: f32, top: Rank) -> Stakes {
        let stakes = STAKES * self.worth(top.max(13)).burden;
        Stakes {
            lost: value - stakes,
            won: value + stakes,
            margin: MARGIN,
            eagerness: 0.0,
            spoilt: SPOILT * self.worth(top.max(6)).height,
            doubt: 0.0,
        }
    }
}

/// The heuristic for every line of four cells.
pub struct LineValues(Box<Table<LineValue>>);

impl LineValues {
    pub fn get() -> &'static Self {
        static VALUES: LazyLock<LineValues> =
            LazyLock::new(|| LineValues(bits::table(|ranks| Heuristic::get().line(&ranks))));
        &VALUES
    }
}

impl Evaluator for LineValues {
    #[inline(always)]
    fn value(&self, board: Lines) -> f32 {
        let [a, b, c, d] = bits::rows(board.rows);
        let [e, f, g, h] = bits::rows(board.columns);
        let row = |line: usize| self.0[line].as_row;
        let column = |line: usize| self.0[line].as_column;
        let across = (row(a) + row(b)) + (row(c) + row(d));
        let down = (column(e) + column(f)) + (column(g) + column(h));
        across + down
    }

    fn stakes(&self, value: f32, top: Rank) -> Stakes {
        Heuristic::get().stakes(value, top)
    }
}

/// A board's value, whichever edge its large tiles are at.
pub fn tidiness(tiles: &Grid<Rank>, wanted: &[Rank]) -> f32 {
    let (_, value) = best_edge(tiles);
    value + Heuristic::get().set(wanted, tiles.values())
}

/// The edge that, taken as the top, gives the board its highest value; and that value.
pub fn best_edge(tiles: &Grid<Rank>) -> (Dir, f32) {
    let [up, down, left, right] = Dir::ALL.map(|edge| lines_from(tiles, edge));
    let values = [
        up.as_column + left.as_row,
        down.as_column + left.as_row,
        left.as_column + up.as_row,
        right.as_column + up.as_row,
    ];
    let mut edge = Dir::Up;
    let mut best = f32::MIN;
    for (dir, value) in Dir::ALL.into_iter().zip(values) {
        if value > best {
            edge = dir;
            best = value;
        }
    }
    (edge, best)
}

/// The sum over the lines that start at one edge.
fn lines_from(tiles: &Grid<Rank>, edge: Dir) -> LineValue {
    let mut sum = LineValue::default();
    each_line(tiles.size(), edge, |cells| {
        let mut ranks = [0; LONGEST_SIDE];
        for (rank, &pos) in ranks.iter_mut().zip(cells) {
            *rank = tiles[pos];
        }
        let line = Heuristic::get().line_with_obstacles(&ranks[..cells.len()]);
        sum.as_row += line.as_row;
        sum.as_column += line.as_column;
    });
    sum
}
