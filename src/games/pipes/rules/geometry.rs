//! Which cells lie beside which, on boards that may wrap.

use crate::engine::{Dir, Pos, Size};

/// On a narrower board, two cells would be neighbors on two sides at once.
pub const SHORTEST_WRAPPED_SIDE: u8 = 3;

/// The steps from one cell to another on an empty board.
pub fn distance(from: Pos, to: Pos) -> u8 {
    from.col.abs_diff(to.col) + from.row.abs_diff(to.row)
}

/// The next cell in a direction, which on a board that wraps may lie at the opposite edge.
pub fn neighbor(size: Size, wrap: bool, pos: Pos, dir: Dir) -> Option<Pos> {
    let inside = size.step(pos, dir);
    if inside.is_some() || !wrap {
        return inside;
    }
    Some(match dir {
        Dir::Up => Pos::new(pos.col, size.height - 1),
        Dir::Down => Pos::new(pos.col, 0),
        Dir::Left => Pos::new(size.width - 1, pos.row),
        Dir::Right => Pos::new(0, pos.row),
    })
}

/// Every cell's neighbors, worked out once. Cells are numbered in reading order.
#[derive(Clone)]
pub struct Mesh {
    pub size: Size,
    /// By `Dir`.
    neighbors: Vec<[Option<u16>; 4]>,
}

impl Mesh {
    pub fn new(size: Size, wrap: bool) -> Self {
        let beside = |pos| {
            Dir::ALL.map(|dir| neighbor(size, wrap, pos, dir).map(|next| size.index(next) as u16))
        };
        Self {
            size,
            neighbors: size.cells().map(beside).collect(),
        }
    }

    pub fn beside(&self, cell: usize, dir: Dir) -> Option<usize> {
        self.neighbors[cell][dir as usize].map(usize::from)
    }

    /// Makes a cell and its neighbor on one side neighbors no more.
    pub fn part(&mut self, cell: usize, dir: Dir) {
        if let Some(next) = self.beside(cell, dir) {
            self.neighbors[cell][dir as usize] = None;
            self.neighbors[next][dir.opposite() as usize] = None;
        }
    }

    pub fn pos(&self, cell: usize) -> Pos {
        let width = usize::from(self.size.width);
        Pos::new((cell % width) as u8, (cell / width) as u8)
    }
}
