//! The bookkeeping of a beam search. Each game says which positions are worth keeping.

use super::{Budget, Verdict};

/// How many times a beam is widened. It bounds the memory that a search takes.
const WIDENINGS: u32 = 5;

/// Searches with beams four times as wide each time, until there is a verdict or no budget left.
pub fn widening<M>(
    first_width: usize,
    budget: &mut Budget,
    search: impl Fn(usize, &mut Budget) -> Verdict<M>,
) -> Verdict<M> {
    for round in 0..=WIDENINGS {
        match search(first_width * 4_usize.pow(round), budget) {
            Verdict::Unknown if !budget.is_exhausted() => {}
            verdict => return verdict,
        }
    }
    Verdict::Unknown
}

/// The positions kept after some number of moves, and the way to each.
pub struct Beam<S, M> {
    positions: Vec<S>,
    /// For each move so far and each position kept after it: its parent's place, and the move.
    layers: Vec<Vec<(usize, M)>>,
    has_dropped: bool,
}

impl<S, M: Copy> Beam<S, M> {
    pub fn new(start: S) -> Self {
        Self {
            positions: vec![start],
            layers: Vec::new(),
            has_dropped: false,
        }
    }

    pub fn positions(&self) -> &[S] {
        &self.positions
    }

    /// Goes one move on, to `kept`: each a parent's place, a move and where it leads.
    /// `dropped` says whether any line that might have won was left out.
    pub fn advance(&mut self, kept: Vec<(usize, M, S)>, dropped: bool) {
        let mut layer = Vec::with_capacity(kept.len());
        self.positions.clear();
        for (parent, step, position) in kept {
            layer.push((parent, step));
            self.positions.push(position);
        }
        self.layers.push(layer);
        self.has_dropped |= dropped;
    }

    /// The moves that lead to the position at `place`, and then `last`.
    pub fn line(&self, mut place: usize, last: M) -> Vec<M> {
        let mut moves = vec![last];
        for layer in self.layers.iter().rev() {
            moves.push(layer[place].1);
            place = layer[place].0;
        }
        moves.reverse();
        moves
    }

    /// What it means that no win was found: proof, if every line was followed to its end.
    pub fn failure<T>(&self) -> Verdict<T> {
        if self.positions.is_empty() && !self.has_dropped {
            Verdict::Impossible
        } else {
            Verdict::Unknown
        }
    }
}
