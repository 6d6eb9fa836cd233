//! Proofs that a goal is out of reach, whatever spawns.

use super::slid::Slid;
use crate::engine::{Budget, Cancel, Status};
use crate::games::twenty48::rules::Twenty48;
use crate::games::twenty48::solve::Goal;

/// A line of play that lasts longer than this is taken to have a chance.
const DEEPEST: u32 = 6;
/// In cells of the boards that are looked at.
const NODES: u64 = 1_500_000;
/// More than any level allows.
const MOST_MOVES: u32 = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doom {
    TooFewMoves {
        left: u32,
        needed: u32,
    },
    /// Every line was tried.
    NoLine,
}

pub fn of(state: &Twenty48, cancel: &Cancel) -> Option<Doom> {
    let goal = Goal::of(state)?;
    if let Some(left) = goal.moves_left
        && state.is_hopeless()
    {
        let needed = moves_needed(state, goal, left);
        return Some(Doom::TooFewMoves { left, needed });
    }
    let budget = &mut Budget::cancellable(NODES, cancel);
    if state.stone_every.is_some() || may_win(state, DEEPEST, budget) {
        return None;
    }
    Some(Doom::NoLine)
}

/// The fewest moves that could make a goal for which `too_few` are not enough.
fn moves_needed(state: &Twenty48, mut goal: Goal, too_few: u32) -> u32 {
    let mut short = too_few;
    let mut enough = MOST_MOVES;
    while short + 1 < enough {
        let middle = short.midpoint(enough);
        goal.moves_left = Some(middle);
        if goal.is_hopeless(state.tiles.values().iter().copied(), 0) {
            short = middle;
        } else {
            enough = middle;
        }
    }
    enough
}

/// False only if no line wins, even with the best of luck.
fn may_win(state: &Twenty48, depth: u32, budget: &mut Budget) -> bool {
    if !state.tally.is_playing() {
        return state.tally.status == Status::Won;
    }
    if state.is_hopeless() {
        return false;
    }
    if depth == 0 {
        return true;
    }
    state.open_ways().into_iter().any(|dir| {
        let futures = Slid::of(state, dir).futures();
        let is_paid = budget.spend((futures.len() * state.tiles.size().area()) as u64);
        !is_paid
            || futures
                .iter()
                .any(|(future, _)| may_win(future, depth - 1, budget))
    })
}
