//! Proofs that a goal is out of reach, whatever spawns.

use super::slid::Slid;
use crate::engine::{Budget, Cancel, Status};
use crate::games::twenty48::rules::{Rank, Twenty48};
use crate::games::twenty48::solve::Goal;

/// A line of play that lasts longer than this is taken to have a chance.
const DEEPEST: u32 = 6;
/// In cells of the boards that are looked at.
const NODES: u64 = 1_500_000;
/// No count of moves beyond this is told.
const MOST_MOVES: u32 = 1000;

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
        let needed = moves_needed(state, &[]);
        return Some(Doom::TooFewMoves { left, needed });
    }
    let budget = &mut Budget::cancellable(NODES, cancel);
    if state.stone_every.is_some() || may_win(state, DEEPEST, budget) {
        return None;
    }
    Some(Doom::NoLine)
}

/// The fewest moves that could make the goal, with some `more` tiles on the board.
pub fn moves_needed(state: &Twenty48, more: &[Rank]) -> u32 {
    let Some(mut goal) = Goal::of(state) else {
        return 0;
    };
    let is_enough = |&moves: &u32| {
        goal.moves_left = Some(moves);
        !goal.is_hopeless(state.tiles.values().iter().chain(more).copied(), 0)
    };
    (0..MOST_MOVES).find(is_enough).unwrap_or(MOST_MOVES)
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
