//! What a move did. Play records it for the view; searches only count the work.

use super::{Board, Cells, Position, Rearrangement, Step, Strike, Swap};

/// Is told of each part of a move as it happens.
pub trait Observer {
    /// A round is about to hit `position`.
    fn strike(&mut self, _strike: &Strike, _position: &Position) {}

    fn step(&mut self, _step: Step) {}

    /// A shuffle or a recoloring of `cells` is being tried.
    fn attempt(&mut self, _cells: Cells) {}

    fn rearrange(&mut self, _how: Rearrangement, _before: &Board, _after: &Board) {}
}

impl Observer for () {}

#[derive(Debug, Default)]
pub struct Events {
    pub swap: Option<Swap>,
    pub rounds: Vec<Round>,
    pub rearranged: Vec<Rearranged>,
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

    fn rearrange(&mut self, how: Rearrangement, before: &Board, after: &Board) {
        self.rearranged.push(Rearranged {
            how,
            before: before.clone(),
            after: after.clone(),
        });
    }
}
