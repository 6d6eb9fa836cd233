//! The size and difficulty that each mode of a menu would be dealt with.

use crate::engine::{Difficulty, Mode, Size};
use crate::games::Game;
use crate::store::{BoardChoice, Settings};

/// The keys change all modes alike, each from what was last chosen for it.
pub struct Boards {
    /// As they were when the menu was opened.
    remembered: Settings,
    /// The cells added to each side.
    pub growth: i32,
    pub difficulty_steps: usize,
}

impl Boards {
    pub fn new(remembered: Settings) -> Self {
        Self {
            remembered,
            growth: 0,
            difficulty_steps: 0,
        }
    }

    pub fn is_changed(&self) -> bool {
        self.growth != 0 || !self.difficulty_steps.is_multiple_of(Difficulty::ALL.len())
    }

    pub fn choice(&self, game: &dyn Game, mode: &Mode) -> BoardChoice {
        let BoardChoice { size, difficulty } = self.remembered.board(game, mode);
        let format = game.format();
        let side = |was: u8, least: u8, most: u8| {
            (i32::from(was) + self.growth).clamp(least.into(), most.into()) as u8
        };
        BoardChoice {
            size: Size::new(
                side(size.width, format.smallest.width, format.largest.width),
                side(size.height, format.smallest.height, format.largest.height),
            ),
            difficulty: Difficulty::ALL
                [(difficulty as usize + self.difficulty_steps) % Difficulty::ALL.len()],
        }
    }
}
