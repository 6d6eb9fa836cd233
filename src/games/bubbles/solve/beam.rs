//! The solver: a beam search that knows the random stream, run ever wider until it finds a win.

use super::cost::{LOST, WON};
use super::options::{self, Turn};
use crate::engine::{Beam, Budget, Verdict, widening};
use crate::games::bubbles::rules::{Bubbles, Move};

const FIRST_WIDTH: usize = 4;
/// A level without a shot limit could be played for ever.
const LONGEST_LINE: usize = 600;

pub fn solve(start: &Bubbles, budget: &mut Budget) -> Verdict<Move> {
    widening(FIRST_WIDTH, budget, |width, budget| {
        search(start, width, budget)
    })
}

fn search(start: &Bubbles, width: usize, budget: &mut Budget) -> Verdict<Move> {
    let mut beam = Beam::new(start.clone());
    for _ in 0..LONGEST_LINE {
        let mut turns: Vec<(usize, Turn)> = Vec::new();
        for (parent, state) in beam.positions().iter().enumerate() {
            let options = options::all(state);
            if let Some(&win) = options.first().filter(|turn| turn.cost == WON) {
                return Verdict::Winnable(
                    beam.line(parent, win)
                        .into_iter()
                        .flat_map(Turn::moves)
                        .collect(),
                );
            }
            if !budget.spend(options.len() as u64) {
                return Verdict::Unknown;
            }
            if state.tally.moves_left() != Some(1) {
                turns.extend(
                    options
                        .into_iter()
                        .filter(|turn| turn.cost < LOST)
                        .map(|turn| (parent, turn)),
                );
            }
        }
        turns.sort_by_key(|(_, turn)| turn.cost);
        let mut turns = turns.into_iter();
        let kept = play(beam.positions(), &mut turns, width);
        // Two angles that agree on a twin's first cell may differ on its second.
        let dropped = turns.next().is_some() || beam.positions().iter().any(|state| state.twin);
        beam.advance(kept, dropped);
    }
    beam.failure()
}

/// Plays turns, which come cheapest first, until they have led to `width` different positions.
fn play(
    parents: &[Bubbles],
    turns: &mut impl Iterator<Item = (usize, Turn)>,
    width: usize,
) -> Vec<(usize, Turn, Bubbles)> {
    let mut kept: Vec<(usize, Turn, Bubbles)> = Vec::new();
    while kept.len() < width
        && let Some((parent, turn)) = turns.next()
    {
        let mut state = parents[parent].clone();
        turn.play(&mut state);
        // How a position came about makes no difference to what can follow.
        (state.last_shot, state.tally.score) = Default::default();
        let mut of_equal_cost = kept
            .iter()
            .rev()
            .take_while(|(_, other, _)| other.cost == turn.cost);
        if state.tally.is_playing() && !of_equal_cost.any(|(.., known)| *known == state) {
            kept.push((parent, turn, state));
        }
    }
    kept
}
