//! The solver: a beam search that knows the random stream, run ever wider until it finds a win.

use super::choices::{self, Choice};
use super::cost::{LOST, WON};
use crate::engine::{Beam, Budget, Verdict, widening};
use crate::games::bubbles::rules::{Bubbles, LastShot, Move, Turn};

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
        let mut open: Vec<(usize, Choice)> = Vec::new();
        for (parent, state) in beam.positions().iter().enumerate() {
            let choices = choices::all(state);
            if let Some(&best) = choices.first()
                && best.cost == WON
            {
                let turns = beam
                    .line(parent, best)
                    .into_iter()
                    .map(|choice| choice.turn);
                return Verdict::Winnable(turns.flat_map(Turn::moves).collect());
            }
            if !budget.spend(choices.len() as u64) {
                return Verdict::Unknown;
            }
            if state.tally.moves_left() == Some(1) {
                continue;
            }
            for choice in choices {
                if choice.cost < LOST {
                    open.push((parent, choice));
                }
            }
        }
        open.sort_by_key(|(_, choice)| choice.cost);
        let mut open = open.into_iter();
        let kept = play(beam.positions(), &mut open, width);
        // Two angles that agree on a twin's first cell may differ on its second.
        let dropped = open.next().is_some() || beam.positions().iter().any(|state| state.twin);
        beam.advance(kept, dropped);
    }
    beam.failure()
}

/// Plays choices, which come cheapest first, until they have led to `width` different positions.
fn play(
    parents: &[Bubbles],
    open: &mut impl Iterator<Item = (usize, Choice)>,
    width: usize,
) -> Vec<(usize, Choice, Bubbles)> {
    let mut kept: Vec<(usize, Choice, Bubbles)> = Vec::new();
    while kept.len() < width
        && let Some((parent, choice)) = open.next()
    {
        let mut state = parents[parent].clone();
        state.play(choice.turn);
        // How a position came about makes no difference to what can follow.
        state.last_shot = LastShot::default();
        state.tally.score = 0;
        let mut of_equal_cost = kept
            .iter()
            .rev()
            .take_while(|(_, other, _)| other.cost == choice.cost);
        if state.tally.is_playing() && !of_equal_cost.any(|(.., known)| *known == state) {
            kept.push((parent, choice, state));
        }
    }
    kept
}
