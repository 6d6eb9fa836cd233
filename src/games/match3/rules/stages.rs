//! The stages: each that is won sets a higher goal on the same board. Frozen, since a seed stands
//! for its stages.

use super::{Cells, Goal, Position, Power, Supply, Tile};
use crate::engine::{Pos, Status};

const MOVES: u32 = 20;
/// The amounts are for a board of this many cells, and grow and shrink with it.
const USUAL_CELLS: u32 = 49;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    Ice,
    Crates,
    Cargo,
    Locks,
    Fuses,
    Mold,
}

const ORDER: [Element; 6] = {
    use Element::*;
    [Ice, Crates, Cargo, Locks, Fuses, Mold]
};

/// The first stage has none, the next six bring one each, and later ones mix two and then three.
pub fn elements_of(stage: u32) -> Vec<Element> {
    let Some(step) = (stage as usize).checked_sub(2) else {
        return Vec::new();
    };
    let lap = step / ORDER.len();
    let gaps: &[usize] = match lap {
        0 => &[0],
        1 => &[0, 2],
        _ => &[0, 2, 3],
    };
    gaps.iter()
        .map(|gap| ORDER[(step + gap) % ORDER.len()])
        .collect()
}

impl Position {
    pub(super) fn begin_stage(&mut self, stage: u32) {
        self.tidy();
        self.tally.status = Status::Playing;
        self.tally.move_limit = Some(self.tally.moves + MOVES);
        if let Some(hue) = self.random.pick(self.palette.hues()) {
            self.goal.collect[hue as usize] = self.scaled(9 + 2 * stage).into();
        }
        for element in elements_of(stage) {
            self.add(element, stage);
        }
    }

    /// Takes away what the last stage left. Specials stay.
    fn tidy(&mut self) {
        for pos in self.board.fuse_cells().iter() {
            if let Some(hue) = self.board.tile(pos).and_then(Tile::hue) {
                self.board.replace(pos, Tile::Gem(hue, Power::Plain));
            }
        }
        self.board.exits = Cells::NONE;
        self.collected = Default::default();
        self.supply = Supply::default();
        self.goal = Goal::default();
    }

    fn add(&mut self, element: Element, stage: u32) {
        let height = self.board.size.height;
        let is_low = |pos: &Pos| pos.row >= height / 2;
        let inner = self.board.plain() - self.spawners;
        let low: Cells = inner.iter().filter(is_low).collect();
        match element {
            Element::Ice => {
                let ice = self.scatter(inner, self.scaled(5 + stage / 2));
                self.board.ice |= ice;
                self.goal.ice = self.board.ice.len().into();
            }
            Element::Crates => {
                let crates = self.patch(low, self.scaled(4 + stage / 3));
                self.board.crates |= crates;
                self.goal.crates = self.board.crates.len().into();
            }
            Element::Mold => {
                let mold = self.patch(low, self.scaled(2 + stage / 3));
                self.board.mold |= mold;
                self.goal.mold = self.board.mold.len().into();
            }
            Element::Locks => {
                let locks = self.scatter(inner, self.scaled(4 + stage / 3));
                self.board.locks |= locks;
            }
            Element::Fuses => {
                self.goal.fuses = (2 + stage / 8).into();
                self.supply.fuse_every = 5;
            }
            Element::Cargo => {
                let floor = self.board.floor;
                self.board.exits = floor - floor.up();
                self.goal.cargo = (1 + stage / 12).into();
                self.supply.cargo_every = 2;
                self.bring_cargo(&mut ());
            }
        }
    }

    fn scaled(&self, amount: u32) -> u32 {
        (amount * self.board.floor.len()).div_ceil(USUAL_CELLS)
    }

    /// At most half of `cells`, so that there is room to play.
    fn scatter(&mut self, cells: Cells, count: u32) -> Cells {
        let mut chosen = Cells::NONE;
        for _ in 0..count.min(cells.len() / 2) {
            if let Some(pos) = self.pick(cells - chosen) {
                chosen.insert(pos);
            }
        }
        chosen
    }

    /// Clears some of `cells` that hang together, for a blocker to take their place.
    fn patch(&mut self, cells: Cells, count: u32) -> Cells {
        let cells = cells - self.board.ice;
        let mut chosen = self.scatter(cells, 1);
        for _ in 1..count.min(cells.len() / 2) {
            if let Some(pos) = self.pick((chosen.neighbors() & cells) - chosen) {
                chosen.insert(pos);
            }
        }
        self.board.clear(chosen);
        chosen
    }
}
