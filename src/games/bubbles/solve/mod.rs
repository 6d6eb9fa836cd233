//! Hints, solutions and new levels.

mod beam;
mod cost;
mod generate;
mod hint;
mod options;
#[cfg(test)]
mod tests;

use super::rules::{Bubbles, Move};
use crate::engine::level::Draft;
use crate::engine::{Budget, Cancel, Effort, Generator, Mode, Random, Request, Solver, Verdict};

impl Solver for Bubbles {
    /// A node is one shot weighed.
    const SOLVE_NODES: u64 = 2_000_000;

    fn hint(&self, effort: Effort, cancel: &Cancel) -> Option<Move> {
        hint::hint(self, effort, cancel)
    }

    /// What a level's queue holds beyond the two waiting bubbles is hidden too.
    fn imagined(&self, random: Random) -> Self {
        let mut imagined = Self {
            random,
            ..self.clone()
        };
        let shooter = &mut imagined.shooter;
        shooter.queue.clear();
        (shooter.current.named, shooter.next.named) = (false, false);
        imagined
    }

    fn solve(&self, budget: &mut Budget) -> Verdict<Move> {
        beam::solve(self, budget)
    }
}

impl Generator for Bubbles {
    const MODES: &'static [Mode] = super::level::MODES;

    fn generate(request: &Request) -> Draft {
        generate::generate(request)
    }
}
