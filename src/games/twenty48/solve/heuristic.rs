//! How good a board of any size looks, as a sum over its rows and columns.
//!
//! The numbers were fitted by an evolution strategy to the chance of making the next large tile.

use std::sync::LazyLock;

use super::bits::{self, Lines, Table};
use super::expectimax::Stakes;
use super::packed::Judge;
use crate::engine::{Dir, Grid, Size};
use crate::games::twenty48::rules::{LONGEST_SIDE, Rank, each_line};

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

/// What a tile of one rank is worth. An empty cell is all zeros.
#[derive(Clone, Copy, Default)]
struct Worth {
    height: f32,
    /// What the tile costs by being there. Merging sheds one of two such costs.
    burden: f32,
    /// The reward for an equal tile next in line: just less than merging them, or pairs would be hoarded.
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
        let (height, burden) = (curve(rank, 1.65), |rank| 0.02 + 1.28 * curve(rank, 2.28));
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

    /// A line's value as a row, which may slope either way, and as a column, which should fall
    /// from its first cell.
    #[inline]
    pub fn line(&self, ranks: &[Rank]) -> (f32, f32) {
        let (mut value, mut rise, mut fall) = (0.0, 0.0, 0.0);
        let (mut last_tile, mut last_height) = (0, self.worth(ranks[0]).height);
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
                value += match rank.abs_diff(last_tile) {
                    0 => pair,
                    1 => self.worth(rank.min(last_tile)).link,
                    _ => 0.0,
                } - burden;
                last_tile = rank;
            }
        }
        let as_row = value - ROW_SLOPE * (rise + fall) - ROW_UPHILL * f32::min(rise, fall);
        (
            as_row,
            value - COLUMN_SLOPE * (rise + fall) - COLUMN_UPHILL * rise,
        )
    }

    pub fn stakes(&self, value: f32, top: Rank) -> Stakes {
        let stakes = STAKES * self.worth(top.max(13)).burden;
        Stakes {
            lost: value - stakes,
            won: value + stakes,
            margin: MARGIN,
            eagerness: 0.0,
        }
    }
}

/// The heuristic for every line of four cells, as a row and as a column.
pub struct LineValues(Box<Table<(f32, f32)>>);

impl LineValues {
    pub fn get() -> &'static Self {
        static VALUES: LazyLock<LineValues> =
            LazyLock::new(|| LineValues(bits::table(|ranks| Heuristic::get().line(&ranks))));
        &VALUES
    }
}

impl Judge for LineValues {
    #[inline(always)]
    fn value(&self, board: Lines) -> f32 {
        let ([a, b, c, d], [e, f, g, h]) = (bits::rows(board.rows), bits::rows(board.columns));
        let (row, column) = (|line: usize| self.0[line].0, |line: usize| self.0[line].1);
        (row(a) + row(b)) + (row(c) + row(d)) + ((column(e) + column(f)) + (column(g) + column(h)))
    }

    fn stakes(&self, value: f32, top: Rank) -> Stakes {
        Heuristic::get().stakes(value, top)
    }
}

/// A board's value, whichever edge its large tiles are at.
pub fn tidiness(tiles: &Grid<Rank>) -> f32 {
    best_edge(tiles).1
}

fn best_edge(tiles: &Grid<Rank>) -> (Dir, f32) {
    let [up, down, left, right] = Dir::ALL.map(|edge| {
        let (mut as_rows, mut as_columns) = (0.0, 0.0);
        each_line(tiles.size(), edge, |cells| {
            let mut ranks = [0; LONGEST_SIDE];
            cells
                .iter()
                .zip(&mut ranks)
                .for_each(|(&pos, rank)| *rank = tiles[pos]);
            let (as_row, as_column) = Heuristic::get().line(&ranks[..cells.len()]);
            (as_rows, as_columns) = (as_rows + as_row, as_columns + as_column);
        });
        (as_rows, as_columns)
    });
    let values = [
        up.1 + left.0,
        down.1 + left.0,
        left.1 + up.0,
        right.1 + up.0,
    ];
    let better = |best: (Dir, f32), next: (Dir, f32)| if next.1 > best.1 { next } else { best };
    Dir::ALL
        .into_iter()
        .zip(values)
        .fold((Dir::Up, f32::MIN), better)
}

/// A board turned so that its large tiles are at the top, where the heuristic wants them. This is
/// what lets the hint go along with the corner that the player chose.
pub struct Upright {
    pub tiles: Grid<Rank>,
    top: Dir,
}

impl Upright {
    pub fn of(tiles: &Grid<Rank>) -> Self {
        let top = best_edge(tiles).0;
        let mut columns: Vec<Vec<Rank>> = Vec::new();
        each_line(tiles.size(), top, |cells| {
            columns.push(cells.iter().map(|&pos| tiles[pos]).collect())
        });
        let size = Size::new(columns.len() as u8, columns[0].len() as u8);
        Self {
            tiles: Grid::from_fn(size, |pos| {
                columns[usize::from(pos.col)][usize::from(pos.row)]
            }),
            top,
        }
    }

    /// What a move on the turned board is on the real one.
    pub fn real(&self, dir: Dir) -> Dir {
        let left = if matches!(self.top, Dir::Up | Dir::Down) {
            Dir::Left
        } else {
            Dir::Up
        };
        match dir {
            Dir::Up => self.top,
            Dir::Down => self.top.opposite(),
            Dir::Left => left,
            Dir::Right => left.opposite(),
        }
    }
}
