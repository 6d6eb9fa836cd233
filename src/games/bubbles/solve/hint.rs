//! The hint: the likeliest turns are each played on for a few shots, in imagined futures, and the
//! worse half is dropped until one is left.

use super::choices::{self, Choice};
use super::cost::{LOST, WON};
use crate::engine::{Cancel, Effort, Random, Solver, Status};
use crate::games::bubbles::rules::{Bubbles, Move, Turn};

const IMAGINING: u64 = 0xb0b1;
/// What a lost future costs beyond the work that was left. It is far below `LOST`, so that one
/// unlucky future does not outweigh all the others.
const DEFEAT: i64 = 500;

struct Search {
    candidates: usize,
    /// In the first round. Each later round has half the candidates and twice the futures.
    futures: u64,
    /// The shots that are played after the candidate.
    depth: usize,
}

pub fn hint(state: &Bubbles, effort: Effort, cancel: &Cancel) -> Option<Move> {
    if !state.tally.is_playing() {
        return None;
    }
    let search = match effort {
        Effort::Fast => Search {
            candidates: 4,
            futures: 1,
            depth: 2,
        },
        Effort::Normal => Search {
            candidates: 8,
            futures: 2,
            depth: 3,
        },
        Effort::Best => Search {
            candidates: 16,
            futures: 8,
            depth: 5,
        },
    };
    let mut seen = state.imagined(Random::for_purpose(0, IMAGINING));
    // With the two bubbles in a fixed order, the hint after a switch is never to switch back.
    let is_reordered = seen.shooter.current.hue > seen.shooter.next.hue;
    if is_reordered {
        seen.shooter.switch();
    }
    let turn = search.best(&seen, cancel)?;
    if turn.switch == is_reordered {
        Some(Move::Fire(turn.shot))
    } else {
        Some(Move::Switch)
    }
}

impl Search {
    fn best(&self, state: &Bubbles, cancel: &Cancel) -> Option<Turn> {
        let choices = choices::all(state);
        let first = *choices.first()?;
        let likeliest = choices.into_iter().take(self.candidates);
        let viable = likeliest.filter(|choice| choice.cost < LOST);
        let mut candidates: Vec<(i64, Choice)> = viable.map(|choice| (0, choice)).collect();
        if first.cost == WON || candidates.is_empty() {
            return Some(first.turn);
        }
        let mut futures = 0..self.futures;
        while candidates.len() > 1 && !cancel.is_cancelled() {
            // All candidates meet the same futures, which takes luck out of the comparison.
            for (total, choice) in &mut candidates {
                for future in futures.clone() {
                    *total += self.play_on(state, *choice, future);
                }
            }
            candidates.sort_by_key(|(total, _)| *total);
            candidates.truncate(candidates.len().div_ceil(2));
            futures = futures.end..2 * futures.end + self.futures;
        }
        let (_, best) = candidates[0];
        Some(best.turn)
    }

    /// The sum of the costs along one future, which favors early progress.
    fn play_on(&self, state: &Bubbles, first: Choice, future: u64) -> i64 {
        let seed = future << 32 | u64::from(state.tally.moves);
        let mut state = state.imagined(Random::for_purpose(seed, IMAGINING));
        let mut cost = first.cost;
        let mut total = 0;
        for shot in 0..=self.depth {
            let next = match shot {
                _ if !state.tally.is_playing() => None,
                0 => Some(first),
                _ => choices::quick_best(&state),
            };
            if let Some(choice) = next {
                state.play(choice.turn);
                if choice.cost == LOST {
                    state.tally.status = Status::Lost;
                } else {
                    cost = choice.cost;
                }
            }
            total += i64::from(cost);
            if state.tally.status == Status::Lost {
                total += DEFEAT;
            }
        }
        total
    }
}
