//! A duel of pipes: a race through the same network.

mod computer;

use super::generate::deal_duel;
use super::rules::Pipes;
use crate::play::{DuelRules, LONGEST_DUEL, Terms};

pub const DUEL: DuelRules<Pipes> = DuelRules {
    terms: Terms {
        deal: deal_duel,
        blurb: "The same network for both. First to finish wins.",
        rules: &[
            "You both have the same network. Turn the pipes until all are joined and no opening is loose. The first to finish wins.",
            "Of the other board you see how much is joined, but not how.",
        ],
        won: "joined every pipe",
        lost: "ran out of moves",
        lead: "pipes",
        attack: "",
        warning_turns: 0,
        most_waiting: 0,
        time_limit: LONGEST_DUEL,
        turn_limit: None,
    },
    prepare: |_| {},
    attack: None,
    lead: |state| state.joined_count() as u64,
    computer: computer::intent,
};
