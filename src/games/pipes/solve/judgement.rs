//! Whether a move brought the player nearer to the end, or was wasted.

use super::{NODES, network, route};
use crate::engine::{Budget, Cancel, Grade, Pos, Rules, Valued};
use crate::games::pipes::rules::{Move, Pipes, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    Progress,
    /// It does no harm, but the end can be reached with less.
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
    let goes_on = is_turn_of(step, state.last_turned);
    if *step == best.step && !goes_on {
        return Some(best.clone());
    }
    let (mut played, judgement) = decision(state, step, next, cancel)?;
    // Further turns of a pipe are free, and were judged with the first, unless they go too far.
    if goes_on && judgement != Judgement::Spoils {
        return None;
    }
    played.loss = judgement.grade().least_loss();
    if judgement == Judgement::Progress && state.variant == Variant::Route {
        let plan = route::plan(&after(state, &played), NODES, cancel);
        played.then.extend(plan.into_iter().flatten());
    }
    Some(played)
}

/// A move with the turns of its pipe that follow, until that is right or lies as it did.
fn decision(
    state: &Pipes,
    step: &Move,
    next: &[Move],
    cancel: &Cancel,
) -> Option<(Valued<Move>, Judgement)> {
    let mut played = Valued::new(step.clone(), 0.0);
    let mut judgement = judge(state, &played, cancel)?;
    let Move::Rotate(pos, _) = *step else {
        return Some((played, judgement));
    };
    for turn in next.iter().take_while(|it| is_turn_of(it, Some(pos))) {
        if matches!(judgement, Judgement::Progress | Judgement::Needless) {
            break;
        }
        played.then.push(turn.clone());
        judgement = judge(state, &played, cancel)?;
    }
    Some((played, judgement))
}

fn is_turn_of(step: &Move, pipe: Option<Pos>) -> bool {
    matches!(*step, Move::Rotate(pos, _) if pipe == Some(pos))
}

/// Judges a move, with any further turns of its pipe. `None` if it decides nothing, or if the
/// search gave up.
pub fn judge(state: &Pipes, played: &Valued<Move>, cancel: &Cancel) -> Option<Judgement> {
    let after = after(state, played);
    let budget = &mut Budget::cancellable(2 * NODES, cancel);
    match state.variant {
        Variant::Route => route::judge(state, &played.step, &after, budget),
        Variant::Network => network::judge(state, &played.step, &after, budget),
    }
}

/// The game at the end of a line.
pub fn after(state: &Pipes, played: &Valued<Move>) -> Pipes {
    let mut after = state.clone();
    for step in played.line() {
        // A line holds only moves that are legal.
        let _ = after.apply(step);
    }
    after
}
