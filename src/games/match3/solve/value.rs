//! How good a position is for the level's goal, in thousandths of a move.
//!
//! Whole numbers only: every platform must give the same hints.

use crate::engine::{Pos, Status};
use crate::games::match3::rules::{Board, Cells, Position, Task, TaskKind};

pub const MOVE: i64 = 1000;
const WIN: i64 = 8 * MOVE;
/// Less than a win, so that a level that can be finished is.
const MOST_FOR_SPECIALS: i64 = 6 * MOVE;

pub struct Evaluator {
    /// The cells that few runs can pass through.
    awkward: Cells,
    very_awkward: Cells,
}

impl Evaluator {
    pub fn new(board: &Board) -> Self {
        let floor = board.floor;
        let across = floor & floor.left() & floor.right();
        let down = floor & floor.up() & floor.down();
        let lines = [
            across.left(),
            across,
            across.right(),
            down.up(),
            down,
            down.down(),
        ];
        let runs_through = |pos| lines.iter().filter(|line| line.contains(pos)).count();
        let with_at_most = |runs| {
            floor
                .iter()
                .filter(|&pos| runs_through(pos) <= runs)
                .collect()
        };
        Self {
            awkward: with_at_most(4),
            very_awkward: with_at_most(2),
        }
    }

    pub fn value(&self, position: &Position) -> i64 {
        let Position { board, tally, .. } = position;
        let score = tally.score.min(1 << 50) as i64;
        // Points are all there is without a goal. With one, they break ties in favor of stars.
        let points = if position.has_goal() {
            score / 8
        } else {
            4 * score
        };
        let cost: i64 = position.tasks().map(|task| self.cost(task, board)).sum();
        let obstacles = 200 * count(board.locks)
            + 120 * (count(board.crates) + count(board.double_crates))
            + 250 * count(board.mold);
        let prospects = match tally.status {
            Status::Won => WIN,
            Status::Lost => -cost - WIN,
            Status::Playing => specials(position) - cost - obstacles - danger(position),
        };
        points + prospects - 2 * MOVE * i64::from(tally.moves)
    }

    /// The moves that a task still takes.
    fn cost(&self, Task { kind, left, .. }: Task, board: &Board) -> i64 {
        let left = left as i64;
        match kind {
            TaskKind::Score => 4 * left,
            // Colors are collected side by side, so the one that lags counts for more.
            TaskKind::Collect(_) => left * (200 + left.min(50)),
            TaskKind::Crates => self.cost_of_hitting(board.crates, board.double_crates),
            TaskKind::Ice => self.cost_of_hitting(board.ice, board.ice & board.locks),
            TaskKind::Mold => self.cost_of_hitting(board.mold, Cells::NONE),
            TaskKind::Fuses => 2 * MOVE * left,
            TaskKind::Cargo => cost_of_cargo(left, board),
        }
    }

    fn cost_of_hitting(&self, once: Cells, twice: Cells) -> i64 {
        let weight = |cells: Cells| {
            2 * count(cells) + count(cells & self.awkward) + 2 * count(cells & self.very_awkward)
        };
        let weight = weight(once) + weight(twice);
        // The last few take longest, since fewer moves come near them.
        100 * weight + (weight * MOVE * MOVE).isqrt()
    }
}

/// About how many moves the goal still takes.
pub fn moves_needed(position: &Position) -> f32 {
    let board = &position.board;
    let evaluator = Evaluator::new(board);
    let cost: i64 = position
        .tasks()
        .map(|task| evaluator.cost(task, board))
        .sum();
    (cost + danger(position) - specials(position)) as f32 / MOVE as f32
}

/// What a board offers where there is nothing to win or lose, from 0 to 1.
pub fn prospects(position: &Position) -> f32 {
    let offer = specials(position) + 100 * position.board.swaps().count() as i64;
    offer as f32 / (offer + MOVE) as f32
}

/// Cargo falls with the tiles under it. Any other way, it takes a swap of its own for each cell.
fn cost_of_cargo(wanted: i64, board: &Board) -> i64 {
    const FALL: i64 = 600;
    const SWAP: i64 = 2500;
    // Ever fewer runs can steer it as it sinks, so it is steered first.
    const LATE: i64 = 700;
    let way = |from: Pos, exit: Pos| {
        let rows = i64::from(exit.row) - i64::from(from.row);
        let columns = i64::from(exit.col.abs_diff(from.col));
        let swap = SWAP + LATE * i64::from(from.row);
        FALL * rows.max(0) + swap * (columns + (-rows).max(0))
    };
    let shortest = |from| board.exits.iter().map(|exit| way(from, exit)).min();
    let on_board: i64 = board.cargo().iter().filter_map(shortest).sum();
    let to_come = (wanted - count(board.cargo())).max(0);
    MOVE * wanted + on_board + to_come * FALL * i64::from(board.size.height)
}

/// From the fuses that can burn down before the moves run out. It is less than a loss.
fn danger(position: &Position) -> i64 {
    let moves_left = position.tally.moves_left().unwrap_or(u32::MAX);
    let burning = position
        .board
        .fuses()
        .filter(|&(_, count)| u32::from(count) < moves_left);
    let danger: i64 = burning
        .map(|(_, count)| 7 * MOVE / i64::from(count.max(1)))
        .sum();
    danger.min(7 * MOVE)
}

fn specials(position: &Position) -> i64 {
    let board = &position.board;
    let specials = board.specials() - board.locks;
    if specials.is_empty() {
        return 0;
    }
    // Only what a special clears beyond an ordinary run counts. At more, they are hoarded.
    let worth = 300 * count(specials)
        + 700 * count(specials & board.rainbows())
        + 300 * count(specials & specials.neighbors());
    // It takes moves to use them.
    let time = position.tally.moves_left().map_or(4, |left| left.min(4));
    worth.min(MOST_FOR_SPECIALS) * i64::from(time) / 4
}

fn count(cells: Cells) -> i64 {
    cells.len().into()
}
