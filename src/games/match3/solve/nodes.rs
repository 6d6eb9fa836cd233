//! What a move costs a search. A node is the work of moving one tile by one cell, so that a budget
//! takes about the same time on a quiet board as on one that cascades or keeps shuffling.

use crate::engine::Budget;
use crate::games::match3::rules::{Cells, Observer, Position, Step, Strike, Swap};

/// The position that a legal swap leads to, paid for from `budget`.
pub fn after(position: &Position, swap: Swap, budget: &mut Budget) -> Position {
    let mut next = position.clone();
    let mut nodes = NodeCount(20);
    next.play(swap, &mut nodes);
    budget.spend(nodes.0);
    next
}

struct NodeCount(u64);

impl Observer for NodeCount {
    fn strike(&mut self, strike: &Strike, _: &Position) {
        self.0 += 20 + 4 * strike.blasts.len() as u64;
    }

    fn step(&mut self, _: Step) {
        self.0 += 1;
    }

    fn attempt(&mut self, cells: Cells) {
        self.0 += 20 + 12 * u64::from(cells.len());
    }
}
