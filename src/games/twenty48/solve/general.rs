//! A board of any size, rules and tiles, at a byte a cell.

use super::heuristic::{Heuristic, LineValue};
use super::maze::Maze;
use super::model::{Model, Stakes};
use crate::engine::{Dir, Grid};
use crate::games::twenty48::rules::{
    LONGEST_SIDE, Rank, Twenty48, Variant, aged, count_held, is_obstacle, slide_line,
};

/// Where there are more ways to spawn than this, an even sample stands for them all.
const MOST_SPAWNS: usize = 10;

type Line = [Rank; LONGEST_SIDE];
type Board = [Line; LONGEST_SIDE];

pub struct General {
    width: usize,
    height: usize,
    variant: Variant,
    has_obstacles: bool,
    maze: Option<Maze>,
    wanted: Vec<Rank>,
    heuristic: &'static Heuristic,
}

impl General {
    /// `tiles` are those of `state`, turned any way.
    pub fn of(tiles: &Grid<Rank>, state: &Twenty48) -> (Self, Board) {
        let width = usize::from(tiles.size().width);
        let height = usize::from(tiles.size().height);
        let mut board = Board::default();
        for (line, ranks) in board.iter_mut().zip(tiles.values().chunks(width)) {
            line[..width].copy_from_slice(ranks);
        }
        let model = Self {
            width,
            height,
            variant: state.variant,
            has_obstacles: state.has_obstacles(),
            maze: state.goal.and_then(|goal| Maze::of(tiles, goal)),
            wanted: state.wanted.clone(),
            heuristic: Heuristic::get(),
        };
        (model, board)
    }

    fn slide(&self, board: Board, dir: Dir) -> (Board, f32) {
        let mut rows = board;
        let mut columns;
        if matches!(dir, Dir::Up | Dir::Down) {
            columns = transpose(&rows);
            self.slide_lines(&mut columns[..self.width], self.height, dir);
            rows = transpose(&columns);
        } else {
            self.slide_lines(&mut rows[..self.height], self.width, dir);
            columns = transpose(&rows);
        }
        let look = match &self.maze {
            Some(maze) => maze.value(rows.as_flattened()),
            None => self.order(&rows, &columns),
        };
        if self.has_obstacles && rows != board {
            rows = rows.map(|row| row.map(aged));
        }
        let set = self.heuristic.set(&self.wanted, rows.as_flattened());
        (rows, look + set)
    }

    fn order(&self, rows: &Board, columns: &Board) -> f32 {
        let across: f32 = rows[..self.height]
            .iter()
            .map(|row| self.line(&row[..self.width]).as_row)
            .sum();
        let down: f32 = columns[..self.width]
            .iter()
            .map(|column| self.line(&column[..self.height]).as_column)
            .sum();
        across + down
    }

    fn line(&self, ranks: &[Rank]) -> LineValue {
        if self.has_obstacles {
            self.heuristic.line_with_obstacles(ranks)
        } else {
            self.heuristic.line(ranks)
        }
    }

    fn slide_lines(&self, lines: &mut [Line], length: usize, dir: Dir) {
        for line in lines {
            let line = &mut line[..length];
            if matches!(dir, Dir::Up | Dir::Left) {
                slide_line(line, self.variant, |_| {});
            } else {
                line.reverse();
                slide_line(line, self.variant, |_| {});
                line.reverse();
            }
        }
    }
}

fn transpose(board: &Board) -> Board {
    let mut turned = Board::default();
    for (row, line) in board.iter().enumerate() {
        for (column, &rank) in turned.iter_mut().zip(line) {
            column[row] = rank;
        }
    }
    turned
}

impl Model for General {
    type Board = Board;

    fn slides(&self, board: Board) -> [(Board, f32); 4] {
        Dir::ALL.map(|dir| self.slide(board, dir))
    }

    fn spawns(&self, board: Board, mut visit: impl FnMut(Board, Option<Board>)) {
        let cells =
            (0..self.height).flat_map(|row| (0..self.width).map(move |column| (row, column)));
        let empty: Vec<_> = cells
            .filter(|&(row, column)| board[row][column] == 0)
            .collect();
        let with = |mut board: Board, index: usize, rank| {
            let (row, column) = empty[index % empty.len()];
            board[row][column] = rank;
            board
        };
        let count = empty.len();
        let sample = (0..count.min(MOST_SPAWNS)).map(|step| step * count / count.min(MOST_SPAWNS));
        match self.variant {
            Variant::Classic => {
                for cell in sample {
                    visit(with(board, cell, 1), Some(with(board, cell, 2)));
                }
            }
            Variant::NumberSum if count > 1 && count * (count - 1) / 2 <= MOST_SPAWNS => {
                for first in 1..count {
                    for second in 0..first {
                        visit(with(with(board, first, 1), second, 1), None);
                    }
                }
            }
            Variant::NumberSum => {
                for cell in sample {
                    visit(with(with(board, cell, 1), cell + count / 3, 1), None);
                }
            }
        }
    }

    fn ranks(&self, board: Board) -> impl Iterator<Item = Rank> {
        board
            .into_iter()
            .take(self.height)
            .flat_map(|row| row.into_iter().take(self.width))
            .filter(|&rank| !is_obstacle(rank))
    }

    fn reaches(&self, board: Board, rank: Rank) -> bool {
        let cells = board.as_flattened();
        if !self.wanted.is_empty() {
            return count_held(&self.wanted, cells) == self.wanted.len();
        }
        cells.iter().any(|&cell| cell >= rank && !is_obstacle(cell))
    }

    /// A hash. Two boards of one search are too unlikely to share it to matter to a hint.
    fn key(&self, board: Board) -> u64 {
        let mix = |key: u64, row| {
            (key ^ u64::from_le_bytes(row))
                .wrapping_mul(0xbf58_476d_1ce4_e5b9)
                .rotate_left(29)
        };
        board.into_iter().fold(0, mix)
    }

    fn cost(&self) -> u64 {
        (self.width * self.height) as u64 + 4
    }

    fn stakes(&self, value: f32, top: Rank) -> Stakes {
        self.heuristic.stakes(value, top)
    }
}
