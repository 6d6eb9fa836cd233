//! The hint: every swap is tried against imagined refills, and the worse half is dropped in turns.

use std::cmp::Reverse;

use super::nodes::after;
use super::value::Evaluator;
use crate::engine::{Budget, Cancel, Random};
use crate::games::match3::rules::{Position, Swap};

const IMAGINING: u64 = 0x1de4;
/// More samples than this no longer change the choice.
const MOST_SAMPLES: u64 = 4000;

struct Candidate {
    swap: Swap,
    total: i64,
}

pub fn best_swap(position: &Position, nodes: u64, cancel: &Cancel) -> Option<Swap> {
    if !position.tally.is_playing() {
        return None;
    }
    let budget = &mut Budget::cancellable(nodes, cancel);
    let swaps = position.board.swaps();
    let mut candidates: Vec<Candidate> = swaps.map(|swap| Candidate { swap, total: 0 }).collect();
    let evaluator = Evaluator::new(&position.board);
    let mut imagined = position.clone();
    let mut sample = 0;
    // The first sample looks one move ahead, which shows what the second move would cost.
    let mut looks_ahead = false;
    while candidates.len() > 1 && !budget.is_exhausted() {
        let halvings = u64::from(candidates.len().next_power_of_two().ilog2());
        let halve_at = budget.spent() + (nodes - budget.spent()) / halvings;
        while budget.spent() <= halve_at && sample < MOST_SAMPLES {
            // All candidates meet the same stream, so that luck tells less between them.
            imagined.random = Random::for_purpose(sample, IMAGINING);
            let mut values = Vec::new();
            for candidate in &candidates {
                if budget.is_exhausted() {
                    break;
                }
                let next = after(&imagined, candidate.swap, budget);
                let value = if looks_ahead {
                    with_best_next_swap(&evaluator, &next, budget)
                } else {
                    evaluator.value(&next)
                };
                values.push(value);
            }
            if sample == 0 {
                // On a board that cascades wildly, there may not be time to try every swap once.
                candidates.truncate(values.len().max(1));
                looks_ahead = budget.spent() * candidates.len() as u64 * halvings * 3 < nodes;
            }
            if values.len() < candidates.len() {
                break;
            }
            for (candidate, value) in candidates.iter_mut().zip(values) {
                candidate.total += value;
            }
            sample += 1;
        }
        candidates.sort_by_key(|candidate| Reverse(candidate.total));
        candidates.truncate(candidates.len().div_ceil(2));
    }
    candidates.first().map(|candidate| candidate.swap)
}

/// Mostly the value after the best next swap; in part the value now, since sooner is surer.
fn with_best_next_swap(evaluator: &Evaluator, position: &Position, budget: &mut Budget) -> i64 {
    let now = evaluator.value(position);
    if !position.tally.is_playing() {
        return now;
    }
    let mut best = None;
    for swap in position.board.swaps() {
        if budget.is_exhausted() {
            break;
        }
        let next = after(position, swap, budget);
        best = best.max(Some(evaluator.value(&next)));
    }
    (now + 2 * best.unwrap_or(now)) / 3
}
