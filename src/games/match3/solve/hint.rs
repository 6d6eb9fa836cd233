//! The hint: every swap is tried against imagined refills, and the worse half is dropped in turns.

use std::cmp::Reverse;

use super::after;
use super::value::Appraiser;
use crate::engine::{Budget, Cancel, Random};
use crate::games::match3::rules::{Position, Swap};

const IMAGINED: u64 = 0x1de4;
/// More samples than this no longer change the choice.
const MOST_SAMPLES: u64 = 4000;

struct Candidate {
    swap: Swap,
    total: i64,
}

pub fn best_swap(position: &Position, nodes: u64, cancel: &Cancel) -> Option<Swap> {
    let budget = &mut Budget::cancellable(nodes, cancel);
    let swaps = position
        .board
        .swaps()
        .filter(|_| position.tally.is_playing());
    let mut candidates: Vec<Candidate> = swaps.map(|swap| Candidate { swap, total: 0 }).collect();
    let appraiser = Appraiser::new(&position.board);
    let mut imagined = position.clone();
    let mut sample = 0;
    // The first sample looks one move ahead, which shows what the second move would cost.
    let mut deep = false;
    while candidates.len() > 1 && !budget.is_exhausted() {
        let turns_left = u64::from(candidates.len().next_power_of_two().ilog2());
        let pause_at = budget.spent() + (nodes - budget.spent()) / turns_left;
        while budget.spent() <= pause_at && sample < MOST_SAMPLES {
            // All candidates meet the same stream, so that luck tells less between them.
            imagined.random = Random::for_purpose(sample, IMAGINED);
            let values = candidates.iter().map_while(|candidate| {
                let next =
                    (!budget.is_exhausted()).then(|| after(&imagined, candidate.swap, budget))?;
                Some(if deep {
                    with_best_reply(&appraiser, &next, budget)
                } else {
                    appraiser.value(&next)
                })
            });
            let values: Vec<i64> = values.collect();
            if sample == 0 {
                // On a board that cascades wildly, there may not be time to try every swap once.
                candidates.truncate(values.len().max(1));
                deep = budget.spent() * candidates.len() as u64 * turns_left * 3 < nodes;
            }
            if values.len() < candidates.len() {
                break;
            }
            candidates
                .iter_mut()
                .zip(values)
                .for_each(|(candidate, value)| candidate.total += value);
            sample += 1;
        }
        candidates.sort_by_key(|candidate| Reverse(candidate.total));
        candidates.truncate(candidates.len().div_ceil(2));
    }
    candidates.first().map(|candidate| candidate.swap)
}

/// Mostly the value after the best next swap; in part the value now, since sooner is surer.
fn with_best_reply(appraiser: &Appraiser, position: &Position, budget: &mut Budget) -> i64 {
    let now = appraiser.value(position);
    let replies = position
        .board
        .swaps()
        .filter(|_| position.tally.is_playing());
    let values = replies.map_while(|swap| {
        (!budget.is_exhausted()).then(|| appraiser.value(&after(position, swap, budget)))
    });
    (now + 2 * values.max().unwrap_or(now)) / 3
}
