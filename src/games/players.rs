//! Computer players: the hint engine, and two simple ones to measure it and the levels against.

use strum::{EnumMessage, IntoStaticStr, VariantArray};

use crate::engine::{Cancel, Effort, Random, Solver, Status};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Strategy {
    /// The move that the hint would give
    #[default]
    Hint,
    /// The move that wins or gains most at once
    Greedy,
    /// Any legal move
    Random,
}

pub struct Autoplay {
    pub strategy: Strategy,
    pub effort: Effort,
    /// Counts every move, also those that a game leaves out of its own count.
    pub max_moves: Option<u32>,
}

const DICE: u64 = 0xd1ce;

impl Autoplay {
    /// Shows `tell` each move.
    pub fn play<R: Solver>(&self, mut state: R, seed: u32, mut tell: impl FnMut(R::Move)) -> R {
        let mut dice = Random::for_purpose(seed.into(), DICE);
        for _ in 0..self.max_moves.unwrap_or(R::AUTOPLAY_MOVES) {
            if !state.tally().is_playing() {
                break;
            }
            let Some(step) = self.choose(&state, &mut dice) else {
                break;
            };
            if state.apply(&step).is_err() {
                break;
            }
            tell(step);
        }
        state
    }

    fn choose<R: Solver>(&self, state: &R, dice: &mut Random) -> Option<R::Move> {
        if self.strategy == Strategy::Hint {
            return state.hint(self.effort, &Cancel::default());
        }
        let mut moves = state.legal_moves();
        dice.shuffle(&mut moves);
        if self.strategy == Strategy::Random {
            return moves.pop();
        }
        let seen = state.imagined(Random::for_purpose(dice.word().into(), DICE));
        moves.into_iter().max_by_key(|step| {
            let mut next = seen.clone();
            next.apply(step)
                .ok()
                .map(|_| (next.tally().status == Status::Won, next.headway()))
        })
    }
}
