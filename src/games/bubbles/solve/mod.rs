//! Hints and solutions. No generator uses them, so they are free to improve.

mod beam;
mod choices;
mod cost;
mod hint;
#[cfg(test)]
mod tests;

pub use cost::shots_needed;

use super::rules::{Bubbles, Move, Piece, Turn};
use crate::engine::{Budget, Cancel, Effort, Hue, Random, Solver, Valued, Verdict};

impl Solver for Bubbles {
    /// A node is one shot weighed.
    const SOLVE_NODES: u64 = 2_000_000;

    fn ranked(&self, effort: Effort, cancel: &Cancel) -> Vec<Valued<Move>> {
        hint::ranked(self, effort, cancel)
    }

    /// A switch is free and can be taken back, so it is the shot that decides.
    fn value(
        &self,
        step: &Move,
        _: &[Move],
        ranked: &[Valued<Move>],
        cancel: &Cancel,
    ) -> Option<Valued<Move>> {
        let played = Turn::of([step])?;
        let best = Turn::of(ranked.first()?.line())?;
        Some(Valued::new(*step, hint::loss(self, played, best, cancel)))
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
