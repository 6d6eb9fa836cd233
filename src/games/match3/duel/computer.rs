//! The computer player: it notices only some of the swaps, and plays the best of those.
//! Frozen, and so apart from the hint.

use crate::engine::{Difficulty, Random};
use crate::games::match3::rules::{Match3, Move, Position, Swap};
use crate::play::Intent;

/// In points.
const SPECIAL: i64 = 70;
const LOCK: i64 = 25;

struct Habits {
    /// The most swaps that it notices.
    swaps: usize,
    /// The refills that it imagines for each.
    futures: u32,
    milliseconds: u32,
}

pub fn intent(state: &Match3, strength: Difficulty, dice: &mut Random) -> Option<Intent<Match3>> {
    let habits = match strength {
        Difficulty::Easy => Habits {
            swaps: 1,
            futures: 0,
            milliseconds: 5500,
        },
        Difficulty::Normal => Habits {
            swaps: 3,
            futures: 1,
            milliseconds: 3700,
        },
        Difficulty::Hard => Habits {
            swaps: 8,
            futures: 3,
            milliseconds: 2500,
        },
    };
    let mut swaps: Vec<Swap> = state.position.board.swaps().collect();
    dice.shuffle(&mut swaps);
    swaps.truncate(habits.swaps);
    let futures: Vec<u32> = (0..habits.futures).map(|_| dice.word()).collect();
    let total = |&swap: &Swap| -> i64 {
        let after = |&future: &u32| worth_after(&state.position, swap, future);
        futures.iter().map(after).sum()
    };
    Some(Intent {
        step: Move::Swap(swaps.into_iter().max_by_key(total)?),
        milliseconds: habits.milliseconds,
    })
}

fn worth_after(position: &Position, swap: Swap, future: u32) -> i64 {
    let mut next = Position {
        random: Random::new(future),
        ..position.clone()
    };
    next.play(swap, &mut ());
    let specials = i64::from(next.board.specials().len());
    let locks = i64::from(next.board.locks.len());
    next.tally.score as i64 + SPECIAL * specials - LOCK * locks
}
