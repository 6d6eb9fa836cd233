//! The hint: the likeliest turns are each played on for a few shots, in imagined futures, and the
//! worse half is dropped until one is left.

use std::ops::Range;

use super::choices::{self, Choice};
use super::cost::{self, LOST, WON};
use crate::engine::{Cancel, Effort, Random, Solver, Status, Valued};
use crate::games::bubbles::rules::{Bubbles, Move, Turn};

const IMAGINING: u64 = 0xb0b1;
/// What a lost future costs beyond the work that was left. It is far below `LOST`, so that one
/// unlucky future does not outweigh all the others.
const DEFEAT: i64 = 500;
/// The cost that a blunder adds, on average over the shots that follow.
const BLUNDER: f32 = 330.0;
/// For comparing one turn with the best. They are not the futures for which the best was chosen,
/// or the luck that favored that one would count against the other.
const VALUING_FUTURES: Range<u64> = 1000..1024;

struct Search {
    candidates: usize,
    /// In the first round. Each later round has half the candidates and twice the futures.
    futures: u64,
    /// The shots that are played after the candidate.
    depth: usize,
}

pub fn ranked(state: &Bubbles, effort: Effort, cancel: &Cancel) -> Vec<Valued<Move>> {
    if !state.tally.is_playing() {
        return Vec::new();
    }
    let mut seen = as_seen(state);
    // With the two bubbles in a fixed order, the hint after a switch is never to switch back.
    let is_reordered = seen.shooter.current.hue > seen.shooter.next.hue;
    if is_reordered {
        seen.shooter.switch();
    }
    let valued = |(turn, loss): (Turn, f32)| {
        let switch = turn.switch != is_reordered;
        let first = Valued::first_of(Turn { switch, ..turn }.moves())?;
        Some(Valued { loss, ..first })
    };
    let turns = Search::of(effort).ranked(&seen, cancel);
    turns.into_iter().filter_map(valued).collect()
}

/// What `turn` gives away beside `best`.
pub fn loss(state: &Bubbles, turn: Turn, best: Turn, cancel: &Cancel) -> f32 {
    if turn == best {
        return 0.0;
    }
    let seen = as_seen(state);
    let search = Search::of(Effort::Normal);
    let [worse, better] = [turn, best].map(|turn| {
        let loaded = seen.loaded_for(turn);
        let cost = cost::after(&loaded, &loaded.forecast(turn.shot));
        Choice { turn, cost }
    });
    if worse.cost == LOST && better.cost < LOST {
        return LOST as f32 / BLUNDER;
    }
    let mut excess = 0;
    for future in VALUING_FUTURES.take_while(|_| !cancel.is_cancelled()) {
        excess += search.play_on(&seen, worse, future) - search.play_on(&seen, better, future);
    }
    search.mean_loss(excess, VALUING_FUTURES.end - VALUING_FUTURES.start)
}

fn as_seen(state: &Bubbles) -> Bubbles {
    state.imagined(Random::for_purpose(0, IMAGINING))
}

impl Search {
    fn of(effort: Effort) -> Self {
        let (candidates, futures, depth) = match effort {
            Effort::Fast => (4, 1, 2),
            Effort::Normal => (8, 2, 3),
            Effort::Best => (16, 8, 5),
        };
        Self {
            candidates,
            futures,
            depth,
        }
    }

    /// Those that were played on come first. The others are valued by where they lead at once.
    fn ranked(&self, state: &Bubbles, cancel: &Cancel) -> Vec<(Turn, f32)> {
        let choices = choices::all(state);
        let Some(&first) = choices.first() else {
            return Vec::new();
        };
        let likeliest = choices.iter().take(self.candidates);
        let viable = likeliest.filter(|choice| choice.cost < LOST && first.cost != WON);
        let mut candidates: Vec<(i64, Choice)> = viable.map(|&choice| (0, choice)).collect();
        let others = &choices[candidates.len()..];
        let mut ranked = Vec::new();
        let mut futures = 0..self.futures;
        while candidates.len() > 1 && !cancel.is_cancelled() {
            // All candidates meet the same futures, which takes luck out of the comparison.
            for (total, choice) in &mut candidates {
                for future in futures.clone() {
                    *total += self.play_on(state, *choice, future);
                }
            }
            candidates.sort_by_key(|(total, _)| *total);
            let (least, _) = candidates[0];
            for (total, choice) in candidates.split_off(candidates.len().div_ceil(2)) {
                ranked.push((choice.turn, self.mean_loss(total - least, futures.end)));
            }
            futures = futures.end..2 * futures.end + self.futures;
        }
        ranked.splice(..0, candidates.iter().map(|(_, choice)| (choice.turn, 0.0)));
        let at_once = |choice: &Choice| (choice.turn, (choice.cost - first.cost) as f32 / BLUNDER);
        ranked.extend(others.iter().map(at_once));
        ranked.sort_by(|(_, a), (_, b)| a.total_cmp(b));
        ranked
    }

    fn mean_loss(&self, excess: i64, futures: u64) -> f32 {
        let shots = futures * (self.depth as u64 + 1);
        excess.max(0) as f32 / shots as f32 / BLUNDER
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
