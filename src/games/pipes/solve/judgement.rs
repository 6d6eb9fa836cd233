//! Whether a move brought the player nearer to the end, or was wasted.

use super::{NODES, network, route};
use crate::engine::{Budget, Cancel, Grade, Rules, Valued};
use crate::games::pipes::rules::{Move, Pipes, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    Progress,
    /// It helps, but not by the shortest way.
    Roundabout,
    /// It leaves the game no nearer to its end, and no further.
    Needless,
    StillWrong,
    WrongPin,
    /// It does nothing about a dead end.
    StillStuck,
    /// The best route now takes this many more pipes.
    Detour(u16),
    /// It turns a pipe that was right.
    Spoils,
    /// The tray can no longer finish a route.
    DeadEnd,
}

impl Judgement {
    fn grade(self) -> Grade {
        match self {
            Self::Progress => Grade::Best,
            Self::Roundabout => Grade::Good,
            Self::Needless => Grade::Inaccuracy,
            Self::StillWrong | Self::WrongPin | Self::StillStuck | Self::Detour(_) => {
                Grade::Mistake
            }
            Self::Spoils | Self::DeadEnd => Grade::Blunder,
        }
    }
}

pub fn value(
    state: &Pipes,
    step: &Move,
    next: &[Move],
    best: &Valued<Move>,
    cancel: &Cancel,
) -> Option<Valued<Move>> {
    // Turns of one pipe in a row are one decision, as they count once.
    let goes_on = |other: &&Move| matches!((step, other), (Move::Rotate(pos, _), Move::Rotate(same, _)) if pos == same);
    let mut played = Valued::new(step.clone(), 0.0);
    played.then.extend(next.iter().take_while(goes_on).cloned());
    if played
        .line()
        .zip(best.line())
        .all(|(own, advised)| own == advised)
        && played.line().count() == best.line().take_while(|it| *it == step).count()
    {
        return Some(best.clone());
    }
    let judgement = judge(state, &played, cancel)?;
    played.loss = judgement.grade().least_loss();
    if judgement == Judgement::Progress && state.variant == Variant::Route {
        let plan = route::plan(&after(state, &played), NODES, cancel);
        played.then.extend(plan.into_iter().flatten());
    }
    Some(played)
}

/// Judges a move, with any further turns of its pipe. `None` if it decides nothing, or if the
/// search gave up.
pub fn judge(state: &Pipes, played: &Valued<Move>, cancel: &Cancel) -> Option<Judgement> {
    let after = after(state, played);
    let budget = &mut Budget::cancellable(2 * NODES, cancel);
    let judgement = match state.variant {
        Variant::Route => route::judge(state, &played.step, &after, budget)?,
        Variant::Network => network::judge(state, &played.step, &after, budget)?,
    };
    if let (Judgement::Progress, &Move::Rotate(pos, _)) = (judgement, &played.step) {
        let fewest = Move::turns(
            pos,
            state.cells[pos].openings(),
            after.cells[pos].openings(),
        );
        if played.line().count() > fewest.len() {
            return Some(Judgement::Roundabout);
        }
    }
    Some(judgement)
}

fn after(state: &Pipes, played: &Valued<Move>) -> Pipes {
    let mut after = state.clone();
    for step in played.line() {
        // They were legal when they were played.
        let _ = after.apply(step);
    }
    after
}
