//! The search's model of a 64-bit board, with either of two ways to value it.

use super::bits::{self, Lines, Slider};
use super::model::{Model, Stakes};
use crate::games::twenty48::rules::Rank;

pub trait Evaluator {
    fn value(&self, board: Lines) -> f32;
    fn stakes(&self, value: f32, top: Rank) -> Stakes;
}

pub struct Packed<E: 'static> {
    slider: &'static Slider,
    evaluator: &'static E,
}

impl<E> Packed<E> {
    pub fn new(evaluator: &'static E) -> Self {
        Self {
            slider: Slider::get(),
            evaluator,
        }
    }
}

impl<E: Evaluator> Model for Packed<E> {
    type Board = u64;

    #[inline(always)]
    fn slides(&self, board: u64) -> [(u64, f32); 4] {
        let [up, down, left, right] = self.slider.slides(board);
        let evaluator = self.evaluator;
        [
            (up.rows, evaluator.value(up)),
            (down.rows, evaluator.value(down)),
            (left.rows, evaluator.value(left)),
            (right.rows, evaluator.value(right)),
        ]
    }

    #[inline(always)]
    fn spawns(&self, board: u64, mut visit: impl FnMut(u64, Option<u64>)) {
        for two in bits::twos(board) {
            visit(board | two, Some(board | two << 1));
        }
    }

    fn ranks(&self, board: u64) -> impl Iterator<Item = Rank> {
        bits::ranks(board)
    }

    #[inline(always)]
    fn reaches(&self, board: u64, rank: Rank) -> bool {
        bits::reaches(board, rank)
    }

    fn key(&self, board: u64) -> u64 {
        board
    }

    fn cost(&self) -> u64 {
        1
    }

    fn stakes(&self, value: f32, top: Rank) -> Stakes {
        self.evaluator.stakes(value, top)
    }
}
