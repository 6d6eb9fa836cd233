//! The seeded random stream.
//!
//! A seed means the same game for good, so the generator is named and its words become choices
//! only here: `rand`'s own ranges and shuffle may change between its releases.

use rand::Rng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

const ASIDE: u64 = 0xa51de;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Random(Pcg32);

impl Random {
    /// The stream that a game in play draws from.
    pub fn new(seed: u32) -> Self {
        Self::for_purpose(seed.into(), 0)
    }

    /// A stream unrelated to the game's and to every other `purpose`, for generators and sampling.
    pub fn for_purpose(seed: u64, purpose: u64) -> Self {
        Self(Pcg32::new(scramble(seed), scramble(!purpose)))
    }

    /// A stream for what must not move this one on, such as an attack in a duel.
    pub fn aside(&self) -> Self {
        Self::for_purpose(self.clone().word().into(), ASIDE)
    }

    pub fn word(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A number in `0..bound`. Its bias, below `bound` in 2^32, is too small to play.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.word()) * bound as u64) >> 32) as usize
    }

    pub fn percent(&mut self, chance: u32) -> bool {
        self.below(100) < chance as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// SplitMix64's mixing step, so that neighboring seeds start far apart.
fn scramble(value: u64) -> u64 {
    let mut z = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}
