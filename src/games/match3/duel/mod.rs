//! A duel of match-3: two minutes, in which specials and cascades lock the other's tiles.

mod computer;
#[cfg(test)]
mod tests;

use std::time::Duration;

use super::generate::deal_duel;
use super::rules::{Events, Match3, Move};
use crate::play::{Attack, DuelRules, Terms};

const MOST_AT_ONCE: u8 = 4;
/// With more, a board would have too few swaps to fight back with.
const MOST_LOCKS: u8 = 10;
/// For one move, however long its cascade.
const MOST_SENT: usize = 6;

pub const DUEL: DuelRules<Match3> = DuelRules {
    terms: Terms {
        deal: deal_duel,
        blurb: "Most points in two minutes. Specials and cascades send locks.",
        rules: &[
            "The higher score after two minutes wins. You both get the same tiles.",
            "Each special that you make, and each cascade, locks a tile on the other board after its next swap. A run through a locked tile frees it.",
            "Your own locks first cancel those that wait for you, each shown as a ▲.",
        ],
        won: "reached the goal",
        lost: "had no swap left",
        lead: "points",
        attack: "lock",
        warning_turns: 1,
        most_waiting: 12,
        time_limit: Duration::from_secs(120),
        turn_limit: None,
    },
    prepare: |state| state.is_duel = true,
    attack: Some(Attack {
        sent: |events, _| Some(sent(events)),
        room,
        landing: Move::Lock,
        is_landing: |step| matches!(step, Move::Lock(_)),
    }),
    lead: |state| state.position.tally.score,
    computer: computer::intent,
};

fn sent(events: &Events) -> u32 {
    let cascades = events.rounds.len().saturating_sub(1);
    let specials: usize = events
        .rounds
        .iter()
        .map(|round| round.strike.made.len())
        .sum();
    (cascades + specials).min(MOST_SENT) as u32
}

fn room(state: &Match3) -> u8 {
    let locks = state.position.board.locks.len() as u8;
    let lockable = state.lockable().len() as u8;
    MOST_LOCKS
        .saturating_sub(locks)
        .min(MOST_AT_ONCE)
        .min(lockable)
}
