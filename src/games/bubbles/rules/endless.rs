//! Endless play: misses bring new rows, ever sooner and in ever more colors.

use serde::{Deserialize, Serialize};

use super::{Field, Piece};
use crate::engine::{Hue, Random};

/// The numbers of rows at which one miss fewer brings the next.
const SPEED_UPS: [u32; 4] = [5, 12, 24, 48];
const ROWS_FOR_A_COLOR: u32 = 10;
/// Percentages for a new row's bubbles.
const CLUSTERING: u32 = 45;
const BOMBS: u32 = 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Endless {
    colors: Vec<Hue>,
    pub rows_added: u32,
    pub misses_left: u8,
}

impl Endless {
    pub fn new(colors: Vec<Hue>) -> Self {
        let mut endless = Self {
            colors,
            rows_added: 0,
            misses_left: 0,
        };
        endless.misses_left = endless.misses_per_row();
        endless
    }

    /// The misses that bring a row, at the present pace.
    pub fn misses_per_row(&self) -> u8 {
        1 + SPEED_UPS
            .iter()
            .filter(|&&rows| self.rows_added < rows)
            .count() as u8
    }

    /// Counts a shot, and returns how many rows it brought. A cleared field is stocked again.
    pub fn advance(&mut self, field: &mut Field, hit: bool, random: &mut Random) -> u8 {
        if !hit {
            self.misses_left = self.misses_left.saturating_sub(1);
        }
        let rows = if field.is_overrun() {
            0
        } else if field.colored().is_empty() {
            let rows = field.shape().rows;
            (rows * 2 / 5).min(rows - field.occupied().depth())
        } else {
            u8::from(self.misses_left == 0)
        };
        for _ in 0..rows {
            self.add_row(field, random);
        }
        rows
    }

    fn add_row(&mut self, field: &mut Field, random: &mut Random) {
        self.rows_added += 1;
        self.misses_left = self.misses_per_row();
        if self.rows_added.is_multiple_of(ROWS_FOR_A_COLOR) {
            self.add_color();
        }
        push_row(field, &self.colors, random);
    }

    fn add_color(&mut self) {
        if let Some(unused) = Hue::ALL.into_iter().find(|hue| !self.colors.contains(hue)) {
            self.colors.push(unused);
        }
    }
}

/// Pushes a full row in from the top.
pub fn push_row(field: &mut Field, colors: &[Hue], random: &mut Random) {
    field.lower();
    for pos in field.shape().row(0) {
        let hue = field.clustered_hue(pos, colors, CLUSTERING, random);
        // The first is never a bomb, so that a row always brings a color.
        if pos.col > 0 && random.percent(BOMBS) {
            field.set(pos, Piece::Bomb);
        } else {
            field.set(pos, Piece::Bubble(hue));
        }
    }
}
