//! The hint: every swap is tried against imagined refills, and the worse half is dropped in turns.

use std::cmp::Reverse;

use super::nodes::after;
use super::value::{Evaluator, MOVE};
use crate::engine::{Budget, Cancel, Random};
use crate::games::match3::rules::{Position, Swap};

const IMAGINING: u64 = 0x1de4;
/// More samples than this no longer change the choice.
const MOST_SAMPLES: u64 = 4000;
const BLUNDER: i64 = 3 * MOVE;

struct Candidate {
    swap: Swap,
    total: i64,
}

/// Each swap that there was time to try, with its loss, the best first.
pub fn ranked_swaps(position: &Position, nodes: u64, cancel: &Cancel) -> Vec<(Swap, f32)> {
    if !position.tally.is_playing() {
        return Vec::new();
    }
    let budget = &mut Budget::cancellable(nodes, cancel);
    let swaps = position.board.swaps();
    let mut candidates: Vec<Candidate> = swaps.map(|swap| Candidate { swap, total: 0 }).collect();
    let evaluator = Evaluator::new(&position.board);
    let mut imagined = position.clone();
    let mut sample = 0;
    let mut dropped = Vec::new();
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
        let best = candidates[0].total;
        for Candidate { swap, total } in candidates.split_off(candidates.len().div_ceil(2)) {
            dropped.push((swap, mean_loss(best - total, sample)));
        }
    }
    let best = candidates.first().map_or(0, |first| first.total);
    let valued = |it: &Candidate| (it.swap, mean_loss(best - it.total, sample));
    let mut ranked: Vec<(Swap, f32)> = candidates.iter().map(valued).chain(dropped).collect();
    ranked.sort_by(|(_, a), (_, b)| a.total_cmp(b));
    ranked
}

/// What `swap` gives away beside `best`. Its refills are not those for which `best` was chosen,
/// or the luck that favored that one would count against this.
pub fn loss(position: &Position, swap: Swap, best: Swap, budget: &mut Budget) -> f32 {
    let evaluator = Evaluator::new(&position.board);
    let mut imagined = position.clone();
    let mut shortfall = 0;
    let mut samples = 0;
    while swap != best && samples < MOST_SAMPLES {
        imagined.random = Random::for_purpose(MOST_SAMPLES + samples, IMAGINING);
        let [better, worse] = [best, swap]
            .map(|swap| with_best_next_swap(&evaluator, &after(&imagined, swap, budget), budget));
        if budget.is_exhausted() {
            break;
        }
        shortfall += better - worse;
        samples += 1;
    }
    mean_loss(shortfall, samples)
}

fn mean_loss(shortfall: i64, samples: u64) -> f32 {
    shortfall.max(0) as f32 / (BLUNDER * samples.max(1) as i64) as f32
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
