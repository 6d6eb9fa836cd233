//! Hints and solutions. No generator uses them, so they are free to improve.

mod beam;
mod choices;
mod cost;
mod hint;
#[cfg(test)]
mod tests;

use super::rules::{Bubbles, Move, Piece};
use crate::engine::{Budget, Cancel, Effort, Hue, Random, Solver, Verdict};

impl Solver for Bubbles {
    /// A node is one shot weighed.
    const SOLVE_NODES: u64 = 2_000_000;

    fn hint(&self, effort: Effort, cancel: &Cancel) -> Option<Move> {
        hint::hint(self, effort, cancel)
    }

    /// What a level's queue holds beyond the two waiting bubbles is hidden too, as is what is under ink.
    fn imagined(&self, random: Random) -> Self {
        let mut imagined = Self {
            random,
            ..self.clone()
        };
        let shooter = &mut imagined.shooter;
        shooter.queue.clear();
        shooter.current.named = false;
        shooter.next.named = false;
        if self.field.ink().is_empty() {
            return imagined;
        }
        let field = &mut imagined.field;
        let mut colors: Vec<Hue> = (field.colored() - *field.ink())
            .iter()
            .filter_map(|pos| field.get(pos).hue())
            .collect();
        colors.push(shooter.current.hue.min(shooter.next.hue));
        for pos in field.ink().iter() {
            let hue = imagined.random.pick(&colors).unwrap_or(Hue::Red);
            field.set(pos, Piece::Inked(hue));
        }
        imagined
    }

    fn solve(&self, budget: &mut Budget) -> Verdict<Move> {
        beam::solve(self, budget)
    }
}
