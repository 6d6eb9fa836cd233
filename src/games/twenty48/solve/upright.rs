//! A board turned so that its large tiles are at the top, where the heuristic wants them. This is
//! what lets the hint go along with the corner that the player chose.

use super::heuristic::best_edge;
use crate::engine::{Dir, Grid, Size};
use crate::games::twenty48::rules::{Rank, each_line};

pub struct Upright {
    pub tiles: Grid<Rank>,
    top: Dir,
}

impl Upright {
    pub fn of(tiles: &Grid<Rank>) -> Self {
        let (top, _) = best_edge(tiles);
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
