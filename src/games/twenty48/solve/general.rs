//! A board of any size, rules and tiles, at a byte a cell.

use super::heuristic::Heuristic;
use super::model::{Model, Stakes};
use crate::engine::{Dir, Grid};
use crate::games::twenty48::rules::{LONGEST_SIDE, Rank, Variant, slide_line};

/// Where there are more ways to spawn than this, an even sample stands for them all.
const MOST_SPAWNS: usize = 10;

type Line = [Rank; LONGEST_SIDE];
type Board = [Line; LONGEST_SIDE];

pub struct General {
    width: usize,
    height: usize,
    variant: Variant,
    heuristic: &'static Heuristic,
}

impl General {
    pub fn of(tiles: &Grid<Rank>, variant: Variant) -> (Self, Board) {
        let width = usize::from(tiles.size().width);
        let height = usize::from(tiles.size().height);
        let mut board = Board::default();
        for (line, ranks) in board.iter_mut().zip(tiles.values().chunks(width)) {
            line[..width].copy_from_slice(ranks);
        }
        let model = Self {
            width,
            height,
            variant,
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
        let across: f32 = rows[..self.height]
            .iter()
            .map(|row| self.heuristic.line(&row[..self.width]).as_row)
            .sum();
        let down: f32 = columns[..self.width]
            .iter()
            .map(|column| self.heuristic.line(&column[..self.height]).as_column)
            .sum();
        (rows, across + down)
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
    }

    fn reaches(&self, board: Board, rank: Rank) -> bool {
        let cells = board.as_flattened().iter();
        let top = cells.fold(0, |top, &cell| cell.max(top));
        top >= rank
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
