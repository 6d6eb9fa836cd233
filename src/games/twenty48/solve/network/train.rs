//! Learns the network's weights by playing, with temporal-difference learning.
//!
//! It uses only seeded chance and basic arithmetic, so a run gives the same bytes every time.

use super::{ENTRIES, FEATURES, UNIT, each_weight, features};
use crate::engine::Random;
use crate::games::twenty48::rules::value;
use crate::games::twenty48::solve::bits::{self, Lines, Slider};

struct Phase {
    /// Its share of all the moves.
    percent: u64,
    rate: f32,
    /// The share of a board's target that comes from later targets, not from the next board's
    /// value.
    lambda: f32,
    /// With fewer empty cells than this, the player looks one spawn ahead.
    crowded: usize,
}

/// A quick player finds the rough values. A careful one then learns which boards a search can save.
const PHASES: [Phase; 3] = [
    Phase {
        percent: 30,
        rate: 1.0,
        lambda: 0.5,
        crowded: 0,
    },
    Phase {
        percent: 25,
        rate: 0.3,
        lambda: 0.7,
        crowded: 5,
    },
    Phase {
        percent: 45,
        rate: 0.15,
        lambda: 0.7,
        crowded: 5,
    },
];

const STUCK: f32 = -1.0;
/// A loss 800 moves away counts about a third as much as one now. Much further, and all boards look
/// lost.
const DISCOUNT: f32 = 1.0 - 1.0 / 800.0;
/// A move that looks this much worse than the best is not looked into.
const MARGIN: f32 = 0.04;
const LONGEST_EPISODE: usize = 1000;
/// Episodes start evenly from stages of the game, so that the rare late ones are learned too.
const STAGE_SUM: u64 = 1024;
const STAGES: usize = 33;
const BOARDS_A_STAGE: usize = 256;
/// This share starts with some tiles swapped, since people ask for hints on untidy boards.
const UNTIDY_PERCENT: u32 = 10;

/// Plays about this many moves, and returns the contents of `weights.bin`.
pub fn train(moves: u64) -> Vec<u8> {
    let mut trainer = Trainer::new();
    for phase in &PHASES {
        trainer.errors.fill(Errors::default());
        let mut played = 0;
        while played < moves * phase.percent / 100 {
            let (boards, end) = trainer.play(phase);
            trainer.learn(&boards, end, phase);
            played += boards.len() as u64;
        }
    }
    trainer
        .weights
        .iter()
        .map(|weight| ((weight * UNIT).round() as i8).cast_unsigned())
        .collect()
}

/// A weight learns fast while its errors point one way, and slowly once they cancel out.
#[derive(Clone, Copy, Default)]
struct Errors {
    signed: f32,
    absolute: f32,
}

/// The board after a move, and its value, which is the lowest there is if the move is illegal.
#[derive(Clone, Copy)]
struct Slide {
    board: u64,
    value: f32,
}

struct Trainer {
    slider: &'static Slider,
    /// Which weight each entry of the network is.
    slots: Box<[u32; ENTRIES]>,
    /// All start at no risk, so that whatever is untried gets tried.
    weights: Vec<f32>,
    errors: Vec<Errors>,
    /// For each stage that has been reached, boards on which it began.
    starts: Vec<Vec<u64>>,
    random: Random,
}

impl Trainer {
    fn new() -> Self {
        let mut slots = bits::boxed(vec![0; ENTRIES]);
        let mut count = 0;
        each_weight(|alike| {
            for entry in alike {
                slots[entry] = count as u32;
            }
            count += 1;
        });
        Self {
            slider: Slider::get(),
            slots,
            weights: vec![0.0; count],
            errors: vec![Errors::default(); count],
            starts: vec![vec![1]],
            random: Random::new(0),
        }
    }

    /// The boards of an episode, each awaiting its spawn, and the value of where it ended.
    fn play(&mut self, phase: &Phase) -> (Vec<u64>, f32) {
        let mut stage = self.random.below(self.starts.len());
        let mut board = self.random.pick(&self.starts[stage]).unwrap_or(1);
        let untidy = self.random.percent(UNTIDY_PERCENT);
        if untidy {
            board = self.disordered(board);
        }
        let mut sum: u64 = bits::ranks(board).filter(|&rank| rank > 0).map(value).sum();
        let mut boards = Vec::new();
        while boards.len() < LONGEST_EPISODE {
            boards.push(board);
            let empty = bits::twos(board).count();
            let four = u32::from(self.random.percent(10));
            let two = bits::twos(board).nth(self.random.below(empty)).unwrap_or(0);
            let Some(next) = self.choose(board | two << four, phase) else {
                return (boards, STUCK);
            };
            board = next;
            sum += 2 << four;
            if !untidy && stage + 1 < STAGES && (sum / STAGE_SUM) as usize > stage {
                stage += 1;
                self.remember(stage, board);
            }
        }
        (boards, self.value(Lines::of(board)))
    }

    fn disordered(&mut self, mut board: u64) -> u64 {
        for _ in 0..=self.random.below(8) {
            let one = 4 * self.random.below(16);
            let other = 4 * self.random.below(16);
            let difference = (board >> one ^ board >> other) & 15;
            board ^= difference << one ^ difference << other;
        }
        board
    }

    fn remember(&mut self, stage: usize, board: u64) {
        match self.starts.get_mut(stage) {
            None => self.starts.push(vec![board]),
            Some(boards) if boards.len() < BOARDS_A_STAGE => boards.push(board),
            Some(boards) => boards[self.random.below(BOARDS_A_STAGE)] = board,
        }
    }

    fn choose(&self, board: u64, phase: &Phase) -> Option<u64> {
        let mut slides = self.slides(board);
        let bar = best(slides).value - MARGIN;
        let is_close = |slide: &Slide| slide.value >= bar;
        if slides.into_iter().filter(is_close).count() > 1
            && bits::twos(board).count() < phase.crowded
        {
            for slide in slides.iter_mut().filter(|slide| slide.board != board) {
                slide.value = if is_close(slide) {
                    self.looking_ahead(slide.board)
                } else {
                    f32::MIN
                };
            }
        }
        let next = best(slides).board;
        if next == board { None } else { Some(next) }
    }

    fn looking_ahead(&self, board: u64) -> f32 {
        let after = |spawn: u64| best(self.slides(board | spawn)).value.max(STUCK);
        let total: f32 = bits::twos(board)
            .map(|two| 0.9 * after(two) + 0.1 * after(two << 1))
            .sum();
        total / bits::twos(board).count() as f32
    }

    fn slides(&self, board: u64) -> [Slide; 4] {
        self.slider.slides(board).map(|next| {
            let is_legal = next.rows != board;
            Slide {
                board: next.rows,
                value: if is_legal { self.value(next) } else { f32::MIN },
            }
        })
    }

    fn value(&self, board: Lines) -> f32 {
        features(board)
            .iter()
            .map(|&entry| self.weights[self.slots[entry] as usize])
            .sum()
    }

    /// From the end backward, so that a loss reaches the boards that led to it at once.
    fn learn(&mut self, boards: &[u64], mut target: f32, phase: &Phase) {
        for board in boards.iter().rev().map(|&board| Lines::of(board)) {
            let error = target - self.value(board);
            for slot in features(board).map(|entry| self.slots[entry] as usize) {
                let Errors { signed, absolute } = &mut self.errors[slot];
                let coherence = if *absolute > 0.0 {
                    signed.abs() / *absolute
                } else {
                    1.0
                };
                self.weights[slot] += phase.rate / FEATURES as f32 * coherence * error;
                *signed += error;
                *absolute += error.abs();
            }
            target = DISCOUNT * (phase.lambda * target + (1.0 - phase.lambda) * self.value(board));
        }
    }
}

fn best(slides: [Slide; 4]) -> Slide {
    let mut best = slides[0];
    for slide in slides {
        if slide.value > best.value {
            best = slide;
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::twenty48::solve::network::Network;
    use crate::games::twenty48::solve::packed::Evaluator;

    #[test]
    fn a_short_run_repeats_and_learns_that_a_full_board_is_a_risk() {
        let weights = train(300_000);
        let network = Network::new(&weights);
        let open = network.value(Lines::of(0x2156));
        let full = network.value(Lines::of(0x0121_2434_4253_5761));
        assert!(full < open - 0.1 * UNIT);
        assert!(weights == train(300_000));
    }
}
