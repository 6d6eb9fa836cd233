//! A move, resolved round by round.

use serde::{Deserialize, Serialize};

use super::{Board, Cells, Goal, HUES, Observer, Palette, Strike, Supply, Swap, strike};
use crate::engine::{Random, Status, Tally, is_default};

/// A cleared tile scores this, times the round's number.
const TILE_POINTS: u64 = 10;
/// For each move that a win leaves unused. Without it, the way to stars would be to put off winning.
pub const SPARE_MOVE_POINTS: u64 = 250;
const CARGO_POINTS: u64 = 200;
const MOST_ROUNDS: u32 = 30;

/// All that decides how a game goes on. It owns no heap memory, so searches copy it freely.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub board: Board,
    pub palette: Palette,
    pub spawners: Cells,
    pub goal: Goal,
    /// The tiles cleared so far, in the order `r g b y p o`.
    pub collected: [u64; HUES.len()],
    #[serde(default, skip_serializing_if = "is_default")]
    pub supply: Supply,
    pub tally: Tally,
    pub random: Random,
}

impl Position {
    /// Makes a legal swap and all that follows from it.
    pub fn play(&mut self, swap: Swap, observer: &mut impl Observer) {
        let mold = self.board.mold;
        self.exchange(swap);
        for round in 1.. {
            let just_swapped = if round == 1 { Some(swap) } else { None };
            let Some(strike) = Strike::find(&self.board, just_swapped) else {
                break;
            };
            if round > MOST_ROUNDS {
                self.end_cascade(observer);
                break;
            }
            observer.strike(&strike, self);
            self.apply_strike(&strike, round);
            self.refill(observer);
        }
        self.tally.moves += 1;
        if !self.is_goal_met() {
            self.push_back(mold, observer);
        }
        self.settle(observer);
    }

    /// A swap, up to its first round.
    pub fn exchange(&mut self, swap: Swap) {
        self.board.exchange(swap);
        strike::spread_power(&mut self.board, swap);
    }

    /// Takes a round's hits, and leaves the gaps open.
    pub fn apply_strike(&mut self, strike: &Strike, round: u32) {
        let board = &mut self.board;
        let cleared = strike.hit & board.movable();
        for hue in HUES {
            self.collected[hue as usize] += u64::from((cleared & board.of_hue(hue)).len());
        }
        self.tally.score += TILE_POINTS * u64::from(round * cleared.len());
        let delivered = u64::from((cleared & board.cargo()).len());
        self.tally.score += CARGO_POINTS * delivered;
        self.supply.delivered += delivered;
        self.supply.defused += u64::from((cleared & board.fuse_cells()).len());
        board.clear(cleared);
        board.mold -= strike.hit;
        board.ice -= cleared;
        board.locks -= strike.hit;
        board.crates -= strike.hit - board.double_crates;
        board.double_crates -= strike.hit;
        for &(pos, tile) in &strike.made {
            board.put(pos, tile);
        }
    }

    /// Judges a board at rest, and rearranges it if play goes on and no swap is left.
    pub fn settle(&mut self, observer: &mut impl Observer) {
        self.tally
            .judge(self.is_goal_met(), self.burnt_out().is_some());
        if self.tally.is_playing() && !self.ensure_swap(observer) {
            self.tally.status = Status::Lost;
        }
        self.tally.score += self.bonus();
    }

    /// The part of the score that is for moves to spare.
    pub fn bonus(&self) -> u64 {
        if self.tally.status != Status::Won {
            return 0;
        }
        SPARE_MOVE_POINTS * u64::from(self.tally.moves_left().unwrap_or(0))
    }
}
