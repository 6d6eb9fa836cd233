//! How the trial player rates a position, in thousandths of a move.
//!
//! Frozen with that player. Whole numbers only, so that every platform makes the same levels.

use crate::engine::Status;
use crate::games::match3::rules::{Board, Cells, Position, Task, TaskKind};

const MOVE: i64 = 1000;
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
        let points = tally.score as i64 / 8;
        let cost: i64 = position.tasks().map(|task| self.cost(task, board)).sum();
        let obstacles =
            200 * count(board.locks) + 120 * (count(board.crates) + count(board.double_crates));
        let prospects = match tally.status {
            Status::Won => WIN,
            Status::Lost => -cost - WIN,
            Status::Playing => specials(position) - cost - obstacles,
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
            // No generated level has these.
            TaskKind::Mold | TaskKind::Fuses | TaskKind::Cargo => 0,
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

fn specials(position: &Position) -> i64 {
    let board = &position.board;
    let specials = board.specials() - board.locks;
    let worth = 300 * count(specials)
        + 700 * count(specials & board.rainbows())
        + 300 * count(specials & specials.neighbors());
    worth.min(MOST_FOR_SPECIALS)
}

fn count(cells: Cells) -> i64 {
    cells.len().into()
}
