//! What a slide keeps or sets up, and what another risks.

mod doom;
mod facts;
mod slid;
#[cfg(test)]
mod tests;
mod words;

use std::cmp::Reverse;

use super::rules::{Move, Twenty48, is_obstacle, value};
use super::solve::survival;
use crate::engine::{Cancel, Coach, Dir, Grade, Reason, Valued, outlook_of_race, sentence};
use facts::{Fact, Risk};
use slid::Slid;

/// What a move adds to the board, on average.
const CLASSIC_SPAWN: f32 = 2.2;
/// About how long it takes to bring a tile to its match.
const MOVES_A_MERGE: f32 = 1.2;

impl Coach for Twenty48 {
    fn reason(&self, choice: &Valued<Move>, ranked: &[Valued<Move>], _: &Cancel) -> Option<Reason> {
        let best = Slid::of(self, way(choice)?);
        let Fact { claim, mut cells } = facts::merit(&best);
        let mut text = format!("it {}", words::merit(claim));
        if let Some((dir, risk)) = self.temptation(&best, ranked) {
            text += &words::contrast(claim, dir, risk.claim);
            cells.extend(risk.cells);
        }
        cells.sort();
        cells.dedup();
        Some(Reason {
            rule: claim.into(),
            text: sentence(&text),
            cells,
        })
    }

    fn flaw(&self, played: &Valued<Move>, better: &Valued<Move>, _: &Cancel) -> Option<Reason> {
        let better = Slid::of(self, way(better)?);
        let played = Slid::of(self, way(played)?);
        let (rule, words, cells) = match facts::risk(&played, &better) {
            Some(Fact { claim, cells }) => (claim.into(), words::risk(claim), cells),
            None => {
                let Fact { claim, cells } = facts::merit(&played);
                let is_shared = claim == facts::merit(&better).claim;
                let too = if is_shared { " too" } else { "" };
                let merit = words::merit(claim);
                let words = format!("{merit}{too}, but looks worse a few moves on");
                (claim.into(), words, cells)
            }
        };
        let text = format!("It {words}.");
        Some(Reason { rule, text, cells })
    }

    fn doom(&self, cancel: &Cancel) -> Option<String> {
        doom::of(self, cancel).map(words::doom)
    }

    fn outlook(&self, best: &Valued<Move>) -> f32 {
        let Some(dir) = way(best) else { return 0.0 };
        let after = Slid::of(self, dir).after;
        if after.is_goal_met() {
            return 1.0;
        }
        let safety = after.safety();
        match (self.tally.moves_left(), self.moves_to_goal()) {
            (Some(left), Some(needed)) => outlook_of_race(left, needed) * safety.sqrt(),
            _ => safety,
        }
    }
}

fn way(choice: &Valued<Move>) -> Option<Dir> {
    match choice.step {
        Move::Slide(dir) => Some(dir),
        Move::Stones(_) => None,
    }
}

impl Twenty48 {
    /// Of the other moves that have a risk to name, the one that scores most. A worse move goes
    /// before one that is about as good.
    fn temptation(&self, best: &Slid, ranked: &[Valued<Move>]) -> Option<(Dir, Fact<Risk>)> {
        if best.after.is_goal_met() {
            return None;
        }
        let slid = |it: &Valued<Move>| Some((Grade::of(it.loss), Slid::of(self, way(it)?)));
        let mut others: Vec<(Grade, Slid)> = ranked.iter().filter_map(slid).collect();
        others.retain(|(_, other)| other.dir != best.dir);
        others.sort_by_key(|(grade, other)| {
            (*grade == Grade::Best, Reverse(other.after.tally.score))
        });
        others
            .iter()
            .find_map(|(_, other)| Some((other.dir, facts::risk(other, best)?)))
    }

    /// Of a board that awaits its spawn.
    fn safety(&self) -> f32 {
        if self.is_plain()
            && let Some(chance) = survival(&self.tiles)
        {
            return chance;
        }
        let free = self.empty_cells().len() as f32;
        (3.0 * free / self.tiles.size().area() as f32).min(1.0)
    }

    /// A guess: the moves that spawn what is missing, or that join the pieces, whichever are more.
    fn moves_to_goal(&self) -> Option<f32> {
        let wanted: u64 = match self.wanted.len() {
            0 => value(self.goal?),
            _ => self.wanted.iter().map(|&rank| value(rank)).sum(),
        };
        let mut ranks = self.tiles.values().to_vec();
        ranks.retain(|&rank| rank != 0 && !is_obstacle(rank));
        ranks.sort_by_key(|&rank| Reverse(rank));
        let mut missing = wanted;
        let mut pieces = 0_usize;
        for rank in ranks {
            if missing > 0 {
                missing = missing.saturating_sub(value(rank));
                pieces += 1;
            }
        }
        let merges = pieces.saturating_sub(self.wanted.len().max(1)) as f32;
        // Many tiles merge several at a time.
        let joining = MOVES_A_MERGE * merges.min(2.0 * merges.sqrt());
        let spawning = missing as f32 / (CLASSIC_SPAWN * self.spawns_a_move() as f32);
        Some(joining + spawning)
    }
}
