//! A duel of bubbles: what pops beyond three rises into the other field.

mod computer;
#[cfg(test)]
mod tests;

use std::time::Duration;

use super::generate::deal_duel;
use super::rules::{Bubbles, Events, Move, Siege, Strike};
use crate::play::{Attack, DuelRules, LONGEST_DUEL, Terms};
use crate::ui::Key;

/// So many are removed by the least of pops, which sends nothing.
const FREE: u32 = 3;
const MOST_AT_ONCE: u8 = 7;

pub const DUEL: DuelRules<Bubbles> = DuelRules {
    terms: Terms {
        deal: deal_duel,
        blurb: "Last one standing. Each bubble beyond three is sent across.",
        rules: &[
            "Keep your bubbles above the line for longer than the other, or clear your field. You both get the same bubbles.",
            "Each bubble that a shot removes beyond three is sent across, and rises into that field after its next shot. Your own first cancel those that wait for you, each shown as a ▲.",
            "A new row comes every few shots, and after ten seconds a shot fires itself.",
        ],
        won: "cleared the field",
        lost: "reached the danger zone",
        lead: "points",
        attack: "bubble",
        warning_turns: 1,
        most_waiting: 40,
        time_limit: LONGEST_DUEL,
        turn_limit: Some((Duration::from_secs(10), Key::SPACE)),
    },
    prepare: |state| state.siege = Some(Siege::new(state.field.colors(), state.random.aside())),
    attack: Some(Attack {
        sent: |events: &Events, _| match &events.strikes[..] {
            [] => None,
            strikes => Some(sent(strikes)),
        },
        room: |_| MOST_AT_ONCE,
        landing: Move::Rise,
        is_landing: |step| matches!(step, Move::Rise(_)),
    }),
    lead: |state| state.tally.score,
    computer: computer::intent,
};

fn sent(strikes: &[Strike]) -> u32 {
    let removed = |strike: &Strike| strike.popped.count() + strike.dropped.count();
    strikes
        .iter()
        .map(removed)
        .sum::<u32>()
        .saturating_sub(FREE)
}
