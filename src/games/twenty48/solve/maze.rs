//! How good a board with walls looks. No order of rows holds there, so what counts is how near each
//! tile is to its match, by the way around the walls.

use std::collections::VecDeque;

use crate::engine::{Dir, Grid, Pos};
use crate::games::twenty48::rules::{LONGEST_SIDE, Rank, WALL, is_obstacle, value};

const CELLS: usize = LONGEST_SIDE * LONGEST_SIDE;
/// What it is worth to make the goal's tile. Smaller merges are worth their share.
const GOAL: f32 = 4.0;
/// The share of a merge that two tiles side by side are worth, and how much of that is left with
/// each further step between them.
const NEAR: f32 = 0.8;
const FADING: f32 = 0.8;
/// What any tile costs by being in the way.
const CLUTTER: f32 = 0.03;

pub struct Maze {
    /// For any two cells, numbered in rows of `LONGEST_SIDE`, the share of a merge.
    nearness: Vec<[f32; CELLS]>,
    /// What a point of the score is worth.
    point: f32,
}

impl Maze {
    /// `None` without walls.
    pub fn of(tiles: &Grid<Rank>, goal: Rank) -> Option<Self> {
        if !tiles.values().contains(&WALL) {
            return None;
        }
        let mut nearness = vec![[0.0; CELLS]; CELLS];
        for from in tiles.size().cells() {
            nearness[number(from)] = nearness_to(from, tiles);
        }
        let point = GOAL / value(goal) as f32;
        Some(Self { nearness, point })
    }

    pub fn value(&self, cells: &[Rank]) -> f32 {
        let mut tiles: Vec<(Rank, usize)> = (cells.iter().copied().zip(0..))
            .filter(|&(rank, _)| rank != 0 && !is_obstacle(rank))
            .collect();
        let mut sum = 0.0;
        while let Some((rank, cell)) = tiles.pop() {
            let worth = self.point * value(rank) as f32;
            let made = f32::from(rank) * worth - CLUTTER;
            sum += made;
            let nearness = |index: &usize| self.nearness[cell][tiles[*index].1];
            let matches = (0..tiles.len()).filter(|&index| tiles[index].0 == rank);
            if let Some(nearest) = matches.max_by(|a, b| nearness(a).total_cmp(&nearness(b))) {
                // The match counts as a tile too, and leaves the list.
                sum += made + 2.0 * worth * nearness(&nearest);
                tiles.swap_remove(nearest);
            }
        }
        sum
    }
}

fn number(pos: Pos) -> usize {
    usize::from(pos.row) * LONGEST_SIDE + usize::from(pos.col)
}

fn nearness_to(from: Pos, tiles: &Grid<Rank>) -> [f32; CELLS] {
    let mut nearness = [0.0; CELLS];
    let mut queue = VecDeque::from([(from, NEAR)]);
    while let Some((pos, share)) = queue.pop_front() {
        for next in Dir::ALL
            .into_iter()
            .filter_map(|dir| tiles.size().step(pos, dir))
        {
            if tiles[next] != WALL && nearness[number(next)] == 0.0 {
                nearness[number(next)] = share;
                queue.push_back((next, share * FADING));
            }
        }
    }
    nearness
}
