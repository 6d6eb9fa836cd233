//! A duel of 2048: a race to 512, in which large merges send stones.

mod computer;
#[cfg(test)]
mod tests;

use super::generate::deal_duel;
use super::rules::{Events, Move, Rank, Twenty48};
use crate::play::{Attack, DuelRules, LONGEST_DUEL, Terms};

/// The rank of 64.
const ATTACKING: Rank = 6;
const MOST_AT_ONCE: u8 = 2;

pub const DUEL: DuelRules<Twenty48> = DuelRules {
    terms: Terms {
        deal: deal_duel,
        blurb: "First to 512. A merge to 64 or more sends a stone.",
        rules: &[
            "Be the first to make 512, or the last who can move. You both get the same tiles.",
            "Each merge to 64 or more sends a stone. It lands after three moves, slides and never merges. Its number counts the moves until it crumbles.",
            "Your own stones first cancel those that wait for you, each shown as a ▲.",
        ],
        won: "made 512",
        lost: "had no move left",
        lead: "points",
        attack: "stone",
        warning_turns: 3,
        most_waiting: 8,
        time_limit: LONGEST_DUEL,
        turn_limit: None,
    },
    prepare: |state| state.is_duel = true,
    attack: Some(Attack {
        sent,
        room: |state| state.room_for_stones().min(MOST_AT_ONCE),
        landing: Move::Stones,
        is_landing: |step| matches!(step, Move::Stones(_)),
    }),
    lead: |state| state.tally.score,
    computer: computer::intent,
};

fn sent(events: &Events, after: &Twenty48) -> Option<u32> {
    let is_large = |pos: &&_| after.tiles[**pos] >= ATTACKING;
    Some(events.merged.iter().filter(is_large).count() as u32)
}
