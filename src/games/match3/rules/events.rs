//! What a move did. Play records it for the view; searches only count the work.

use super::{Board, Cells, Position, Rearrangement, Step, Strike, Swap};
use crate::engine::Pos;

/// Is told of each part of a move as it happens.
pub trait Observer {
    /// A round is about to hit `position`.
    fn strike(&mut self, _strike: &Strike, _position: &Position) {}

    fn step(&mut self, _step: Step) {}

    /// Mold, a fuse or cargo is about to take the place of a tile.
    fn threat(&mut self, _pos: Pos, _before: &Board) {}

    /// A shuffle or a recoloring of `cells` is being tried.
    fn attempt(&mut self, _cells: Cells) {}

    fn rearrange(&mut self, _how: Rearrangement, _before: &Board, _after: &Board) {}
}

impl Observer for () {}

#[derive(Debug, Default)]
pub struct Events {
    pub swap: Option<Swap>,
    /// By an attack.
    pub locked: Cells,
    pub rounds: Vec<Round>,
    /// The cells that mold, a fuse or cargo took, and the board before the first of them.
    pub threats: Option<(Cells, Board)>,
    pub rearranged: Vec<Rearranged>,
    /// The stage that the move won, before the next one began.
    pub won_stage: Option<Box<Position>>,
}

#[derive(Debug)]
pub struct Round {
    pub before: Position,
    pub strike: Strike,
    /// How the gaps were filled, in the order of the ticks.
    pub steps: Vec<Step>,
}

#[derive(Debug)]
pub struct Rearranged {
    pub how: Rearrangement,
    pub before: Board,
    pub after: Board,
}

impl Observer for Events {
    fn strike(&mut self, strike: &Strike, position: &Position) {
        let likely_steps = strike.hit.len() as usize * usize::from(position.board.size.height);
        self.rounds.push(Round {
            before: position.clone(),
            strike: strike.clone(),
            steps: Vec::with_capacity(likely_steps),
        });
    }

    fn step(&mut self, step: Step) {
        if let Some(round) = self.rounds.last_mut() {
            round.steps.push(step);
        }
    }

    fn threat(&mut self, pos: Pos, before: &Board) {
        let (cells, _) = self
            .threats
            .get_or_insert_with(|| (Cells::NONE, before.clone()));
        cells.insert(pos);
    }

    fn rearrange(&mut self, how: Rearrangement, before: &Board, after: &Board) {
        self.rearranged.push(Rearranged {
            how,
            before: before.clone(),
            after: after.clone(),
        });
    }
}
