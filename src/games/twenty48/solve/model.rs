//! What the hint's search needs to know about a board.

use crate::games::twenty48::rules::Rank;

/// A kind of board that can be searched.
pub trait Model {
    type Board: Copy + PartialEq;

    /// The board after each of `Dir::ALL`, with its value. An illegal move leaves it as it was.
    fn slides(&self, board: Self::Board) -> [(Self::Board, f32); 4];
    /// Visits the boards that a spawn of 2s can give, all equally likely. Each comes with the
    /// board that has a 4 there instead, if these rules spawn 4s.
    fn spawns(&self, board: Self::Board, visit: impl FnMut(Self::Board, Option<Self::Board>));
    /// Less walls and stones.
    fn ranks(&self, board: Self::Board) -> impl Iterator<Item = Rank>;
    /// Whether the board meets a goal whose largest tile is `rank`.
    fn reaches(&self, board: Self::Board, rank: Rank) -> bool;
    /// Stands for the board in the transposition table.
    fn key(&self, board: Self::Board) -> u64;
    /// The work of one `slides`, in nodes. A node is that work on a packed board.
    fn cost(&self) -> u64;
    /// For a search from a board of this value, whose largest tile is `top`.
    fn stakes(&self, value: f32, top: Rank) -> Stakes;
}

/// What things are worth, in the units of a model's values.
#[derive(Clone, Copy)]
pub struct Stakes {
    pub lost: f32,
    pub won: f32,
    /// A move that looks this much worse than one already searched is not searched.
    pub margin: f32,
    /// A move that makes a notable tile is chosen over one that is less than this much better.
    /// On a safe board the search is in no hurry to merge, but a player expects it.
    pub eagerness: f32,
    /// A move that is this much worse has spoilt the board.
    pub spoilt: f32,
    /// What a grade overlooks for each free cell, since little is settled on an open board.
    pub doubt: f32,
}

/// The share of all that is at stake which a blunder gives away.
const BLUNDER: f32 = 0.07;
/// How a board looks is too unsure a guide to call a move a blunder.
const MOST_FOR_LOOKS: f32 = 0.95;
/// A cell that only the worse move frees is overlooked this many times over. On a safe board the
/// search puts merges off, and a player who does not has done no wrong.
const FOR_A_MERGE: f32 = 25.0;

impl Stakes {
    /// For a move whose value is this far below the best. It leaves `free` cells, and the best move
    /// `best_free`.
    pub fn loss(&self, shortfall: f32, free: usize, best_free: usize) -> f32 {
        let more_free = free.saturating_sub(best_free) as f32;
        let overlooked = self.doubt * (best_free as f32 + FOR_A_MERGE * more_free);
        let shortfall = (shortfall - overlooked).max(0.0);
        let share = shortfall / self.spoilt;
        let by_looks = MOST_FOR_LOOKS * share / (1.0 + share * share).sqrt();
        by_looks.max(shortfall / (BLUNDER * (self.won - self.lost)))
    }
}
