//! Why a pipe goes where it does, and why a move was wasted.

mod network;
mod obstacle;
mod route;
#[cfg(test)]
mod tests;

use super::rules::{Move, Pipes, Variant};
use super::solve::{Judgement, NODES, judge};
use crate::engine::{Budget, Cancel, Coach, Reason, Solver, Valued, Verdict, counted};

impl Coach for Pipes {
    const SLIP: &str = "wasted move";

    fn reason(&self, choice: &Valued<Move>, _: &[Valued<Move>], cancel: &Cancel) -> Option<Reason> {
        let budget = &mut Budget::cancellable(NODES / 3, cancel);
        match self.variant {
            Variant::Route => route::reason(self, choice, budget),
            Variant::Network => network::reason(self, choice, budget),
        }
    }

    fn flaw(&self, played: &Valued<Move>, _: &Valued<Move>, cancel: &Cancel) -> Option<Reason> {
        let text = match judge(self, played, cancel)? {
            Judgement::Progress => return None,
            Judgement::Roundabout => "It is a long way round.".into(),
            Judgement::Needless => "It brings the end no nearer.".into(),
            Judgement::StillWrong => "The pipe is left facing a wrong way.".into(),
            Judgement::WrongPin => "The pipe is pinned facing a wrong way.".into(),
            Judgement::Detour(pipes) => {
                format!(
                    "The route now takes {}.",
                    counted(pipes.into(), "more pipe")
                )
            }
            Judgement::StillStuck => "The tray still cannot finish the route.".into(),
            Judgement::Spoils => "The pipe was right as it lay.".into(),
            Judgement::DeadEnd => "After it, the tray cannot finish the route.".into(),
        };
        Some(Reason {
            rule: "waste",
            text,
            cells: played.step.cells(),
        })
    }

    fn doom(&self, cancel: &Cancel) -> Option<String> {
        // Without a limit every move can be mended, and a board with no solution gets no hint.
        let left = self.tally.moves_left()?;
        if self.solve(&mut Budget::cancellable(NODES / 3, cancel)) != Verdict::Impossible {
            return None;
        }
        Some(format!(
            "no solution fits in {}",
            counted(left as usize, "move")
        ))
    }

    fn obstacle(&self, cancel: &Cancel) -> Option<String> {
        obstacle::of(self, &mut Budget::cancellable(Self::SOLVE_NODES, cancel))
    }

    fn outlook(&self, best: &Valued<Move>) -> f32 {
        match self.variant {
            Variant::Route => route::progress(self, best),
            Variant::Network => network::progress(self),
        }
    }
}
