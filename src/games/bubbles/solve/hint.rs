//! The hint: the likeliest turns are each played on for a few shots, in imagined futures, and the
//! worse half is dropped until one is left.

use super::cost::{LOST, WON};
use super::options::{self, Turn};
use crate::engine::{Cancel, Effort, Random, Solver, Status};
use crate::games::bubbles::rules::{Bubbles, Move};

const IMAGINING: u64 = 0xb0b1;
/// What a lost future costs beyond the work that was left. It is far below `LOST`, so that one
/// unlucky future does not outweigh all the others.
const DEFEAT: i32 = 500;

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
    Some(if turn.switch == is_reordered {
        Move::Fire(turn.shot)
    } else {
        Move::Switch
    })
}

impl Search {
    fn best(&self, state: &Bubbles, cancel: &Cancel) -> Option<Turn> {
        let turns = options::all(state);
        let first = *turns.first()?;
        let viable = turns
            .into_iter()
            .take(self.candidates)
            .filter(|turn| turn.cost < LOST);
        let mut running: Vec<(i64, Turn)> = viable.map(|turn| (0, turn)).collect();
        if first.cost == WON || running.is_empty() {
            return Some(first);
        }
        let mut futures = 0..self.futures;
        while running.len() > 1 && !cancel.is_cancelled() {
            // All candidates meet the same futures, which takes luck out of the comparison.
            for (total, turn) in &mut running {
                *total += futures
                    .clone()
                    .map(|future| self.play_on(state, *turn, future))
                    .sum::<i64>();
            }
            running.sort_by_key(|(total, _)| *total);
            running.truncate(running.len().div_ceil(2));
            futures = futures.end..2 * futures.end + self.futures;
        }
        Some(running[0].1)
    }

    /// The sum of the costs along one future, which favors early progress.
    fn play_on(&self, state: &Bubbles, first: Turn, future: u64) -> i64 {
        let mut state = state.imagined(Random::for_purpose(
            future << 32 | u64::from(state.tally.moves),
            IMAGINING,
        ));
        let (mut cost, mut total) = (first.cost, 0);
        for shot in 0..=self.depth {
            if state.tally.is_playing()
                && let Some(turn) = if shot == 0 {
                    Some(first)
                } else {
                    options::quick_best(&state)
                }
            {
                turn.play(&mut state);
                if turn.cost == LOST {
                    state.tally.status = Status::Lost;
                } else {
                    cost = turn.cost;
                }
            }
            total += i64::from(
                cost + if state.tally.status == Status::Lost {
                    DEFEAT
                } else {
                    0
                },
            );
        }
        total
    }
}
