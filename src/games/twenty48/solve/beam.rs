//! Looks for a win by playing the real game, so it knows every tile that will spawn.

use std::cmp::Reverse;

use super::{Goal, heuristic};
use crate::engine::{Beam, Budget, Dir, Rules, Status, Verdict, widening};
use crate::games::twenty48::rules::Twenty48;

const FIRST_WIDTH: usize = 32;

pub fn solve(start: &Twenty48, budget: &mut Budget) -> Verdict<Dir> {
    let tidiness = |state: &Twenty48| (heuristic::tidiness(&state.tiles) * 256.0) as i64;
    widening(FIRST_WIDTH, budget, |width, budget| {
        let mut beam = Beam::new(start.clone());
        while !beam.positions().is_empty()
            && budget.spend((beam.positions().len() * start.tiles.size().area()) as u64)
        {
            if let Some(win) = advance(&mut beam, width, tidiness) {
                return Verdict::Winnable(win.moves);
            }
        }
        beam.failure()
    })
}

pub struct Win {
    pub moves: Vec<Dir>,
    pub score: u64,
}

/// Makes one more move in every game and keeps the most promising. Returns the highest-scoring win.
pub fn advance(
    beam: &mut Beam<Twenty48, Dir>,
    width: usize,
    promise: fn(&Twenty48) -> i64,
) -> Option<Win> {
    let mut best: Option<Win> = None;
    let mut playing = Vec::new();
    for (parent, state) in beam.positions().iter().enumerate() {
        for dir in state.legal_moves() {
            let mut next = state.clone();
            if next.apply(&dir).is_err() {
                continue;
            }
            let Twenty48 { tally, tiles, .. } = &next;
            if tally.status == Status::Won
                && best.as_ref().is_none_or(|best| tally.score > best.score)
            {
                best = Some(Win {
                    moves: beam.line(parent, dir),
                    score: tally.score,
                });
            }
            let hopeless = |goal: Goal| goal.is_hopeless(tiles.values().iter().copied(), 0);
            if tally.is_playing() && !Goal::of(&next).is_some_and(hopeless) {
                playing.push((Reverse(promise(&next)), next, parent, dir));
            }
        }
    }
    // Every move draws equally much from the random stream, so equal boards have equal futures.
    playing.sort_by(|a, b| (a.0, a.1.tiles.values()).cmp(&(b.0, b.1.tiles.values())));
    playing.dedup_by(|a, b| a.1.tiles == b.1.tiles);
    let dropped = playing.len() > width;
    beam.advance(
        playing
            .into_iter()
            .take(width)
            .map(|(_, state, parent, dir)| (parent, dir, state))
            .collect(),
        dropped,
    );
    best
}
