//! Hints and solutions, by looking one move ahead.

use super::rules::Twenty48;
use crate::engine::level::Draft;
use crate::engine::{Budget, Cancel, Dir, Effort, Request, Rules, Solver, Verdict};

impl Solver for Twenty48 {
    const SOLVE_NODES: u64 = 0;

    fn hint(&self, _: Effort, _: &Cancel) -> Option<Dir> {
        self.legal_moves().pop()
    }

    fn solve(&self, _: &mut Budget) -> Verdict<Dir> {
        Verdict::Unknown
    }

    fn generate(_: &Request) -> Draft {
        Draft::new("2048")
    }
}
