//! What a duel adds: a new row every few shots, and bubbles that rise from below.

use serde::{Deserialize, Serialize};

use super::{Bubbles, Events, Field, Piece, push_row};
use crate::engine::{Hue, Illegal, Pos, Random};

/// The shots between rows, for the first rows and then for good.
const SHOTS_PER_ROW: [u8; 9] = [12, 10, 8, 7, 6, 5, 4, 3, 2];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Siege {
    /// Of the rows and the shooter alike, whatever is on the field, so that both sides get the same.
    pub colors: Vec<Hue>,
    pub shots_left: u8,
    rows_added: usize,
    /// Apart from the shooter's, which a twin draws from twice.
    rows: Random,
}

impl Siege {
    pub fn new(colors: Vec<Hue>, rows: Random) -> Self {
        Self {
            colors,
            shots_left: SHOTS_PER_ROW[0],
            rows_added: 0,
            rows,
        }
    }

    /// Counts a shot, and returns how many rows it brought.
    pub(super) fn advance(&mut self, field: &mut Field) -> u8 {
        self.shots_left -= 1;
        if self.shots_left > 0 {
            return 0;
        }
        self.rows_added += 1;
        self.shots_left = SHOTS_PER_ROW[self.rows_added.min(SHOTS_PER_ROW.len() - 1)];
        push_row(field, &self.colors, &mut self.rows);
        1
    }
}

impl Bubbles {
    /// Each flies straight up and sticks, and pops nothing.
    pub(super) fn rise(&mut self, count: u8) -> Result<Events, Illegal> {
        let Some(siege) = &self.siege else {
            return Err("bubbles rise only in a duel".into());
        };
        let mut dice = self.random.aside();
        let mut events = Events::default();
        for _ in 0..count {
            let shape = self.field.shape();
            let mut places = resting_places(&self.field);
            // The danger zone is taken only when nothing else is left.
            if places.iter().any(|&pos| shape.is_safe(pos)) {
                places.retain(|&pos| shape.is_safe(pos));
            }
            if let (Some(pos), Some(hue)) = (dice.pick(&places), dice.pick(&siege.colors)) {
                self.field.set(pos, Piece::Bubble(hue));
                events.risen.push(pos);
            }
        }
        self.tally.judge(false, self.field.is_overrun());
        Ok(events)
    }
}

/// The empty cells that hang from something, and have nothing below them.
fn resting_places(field: &Field) -> Vec<Pos> {
    let shape = field.shape();
    let occupied = field.occupied();
    let is_place = |&pos: &Pos| {
        // The bits of a cell that is right above or below this one, or half a bubble aside.
        let column = 0b111 << shape.indent(pos) >> 1;
        let hangs = pos.row == 0 || occupied.row(pos.row - 1) & column != 0;
        hangs && (pos.row..=shape.rows).all(|row| occupied.row(row) & column == 0)
    };
    shape.cells().filter(is_place).collect()
}
