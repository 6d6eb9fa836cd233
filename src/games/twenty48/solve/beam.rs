//! Looks for a win by playing the real game, so it knows every tile that will spawn.

use std::cmp::Reverse;

use super::heuristic;
use crate::engine::{Beam, Budget, Dir, Status, Verdict, widening};
use crate::games::twenty48::rules::{Move, Rank, Twenty48};

const FIRST_WIDTH: usize = 32;

pub fn solve(start: &Twenty48, budget: &mut Budget) -> Verdict<Move> {
    let area = start.tiles.size().area();
    widening(FIRST_WIDTH, budget, |width, budget| {
        let mut beam = Beam::new(start.clone());
        while !beam.positions().is_empty() && budget.spend((beam.positions().len() * area) as u64) {
            if let Some(line) = advance(&mut beam, width) {
                return Verdict::Winnable(line.into_iter().map(Move::Slide).collect());
            }
        }
        beam.failure()
    })
}

/// A game that is one move on from the position at `parent` in the beam.
struct Child {
    parent: usize,
    dir: Dir,
    state: Twenty48,
    tidiness: i64,
}

impl Child {
    /// The tidiest first, and equal boards side by side.
    fn sort_key(&self) -> (Reverse<i64>, &[Rank]) {
        (Reverse(self.tidiness), self.state.tiles.values())
    }
}

/// Makes one more move in every game and keeps the tidiest. Returns the highest-scoring win.
fn advance(beam: &mut Beam<Twenty48, Dir>, width: usize) -> Option<Vec<Dir>> {
    let mut win = None;
    let mut winning_score = None;
    let mut children = Vec::new();
    for (parent, position) in beam.positions().iter().enumerate() {
        for dir in position.open_ways() {
            let mut state = position.clone();
            if state.slide(dir).is_err() {
                continue;
            }
            let score = state.tally.score;
            match state.tally.status {
                Status::Won if winning_score.is_none_or(|best| score > best) => {
                    winning_score = Some(score);
                    win = Some(beam.line(parent, dir));
                }
                Status::Playing if !state.is_hopeless() => {
                    let tidiness =
                        (heuristic::tidiness(&state.tiles, &state.wanted) * 256.0) as i64;
                    children.push(Child {
                        parent,
                        dir,
                        state,
                        tidiness,
                    });
                }
                _ => {}
            }
        }
    }
    children.sort_by(|a, b| a.sort_key().cmp(&b.sort_key()));
    // Every move draws equally much from the random stream, so equal boards have equal futures.
    children.dedup_by(|a, b| a.state.tiles == b.state.tiles);
    let dropped = children.len() > width;
    children.truncate(width);
    let kept = children
        .into_iter()
        .map(|child| (child.parent, child.dir, child.state));
    beam.advance(kept.collect(), dropped);
    win
}
