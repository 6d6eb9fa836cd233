//! The trial player's map: from each cell, the cheapest mixes of straights and curves that would
//! reach the end if pipes could overlap.
//!
//! Frozen with the trial player. It knows only new boards: one end, and no tee or cross in the
//! tray.

use std::collections::VecDeque;
use std::ops::Add;

use crate::engine::{Dir, Pos};
use crate::games::pipes::rules::{Cell, Form, Hold, Openings, Pipes, Tray};

/// For the map and one search on it. Less than a hint gets, so that the hint can play every board.
pub const MOST_NODES: u64 = 300_000;

/// What a part of a route takes from the tray.
#[derive(Clone, Copy, Default)]
pub struct Need {
    pub straights: u16,
    pub curves: u16,
    /// Cells passed, those with a pipe in them included. It only breaks ties.
    pub steps: u16,
}

impl Need {
    pub fn pipes(self) -> u16 {
        self.straights + self.curves
    }

    pub fn as_tray(self) -> Tray {
        Tray([self.straights, self.curves, 0, 0])
    }

    pub fn fits(self, tray: Tray) -> bool {
        self.straights <= tray[Form::Straight] && self.curves <= tray[Form::Curve]
    }
}

impl Add for Need {
    type Output = Need;

    fn add(self, other: Need) -> Need {
        Need {
            straights: self.straights + other.straights,
            curves: self.curves + other.curves,
            steps: self.steps + other.steps,
        }
    }
}

/// A cell, and the side by which the water enters it.
#[derive(Clone, Copy)]
pub struct Inlet {
    pub pos: Pos,
    pub side: Dir,
}

pub struct Needs<'a> {
    pub state: &'a Pipes,
    pub tray: Tray,
    /// The nodes that it took to work the needs out.
    pub nodes: u64,
    by_inlet: Vec<Vec<Need>>,
}

impl<'a> Needs<'a> {
    /// Works backward from the end, fewest pipes first. `None` if that takes too long.
    pub fn new(state: &'a Pipes, tray: Tray) -> Option<Self> {
        let mut needs = Self {
            state,
            tray,
            nodes: 0,
            by_inlet: vec![Vec::new(); 4 * state.cells.size().area()],
        };
        let end = state.targets().next()?;
        let arrived = Dir::ALL.map(|side| (Inlet { pos: end, side }, Need::default()));
        // Two queues will do, since a cell adds at most one pipe.
        let mut queue = VecDeque::from(arrived);
        let mut with_one_more = VecDeque::new();
        while let Some((inlet, need)) = queue.pop_front() {
            needs.nodes += 1;
            if needs.nodes > MOST_NODES {
                return None;
            }
            if !needs.is_covered(inlet, need) {
                let index = needs.index(inlet);
                needs.by_inlet[index].push(need);
                for (earlier, total) in needs.upstream(inlet, need) {
                    if total.pipes() == need.pipes() {
                        queue.push_back((earlier, total));
                    } else {
                        with_one_more.push_back((earlier, total));
                    }
                }
            }
            if queue.is_empty() {
                std::mem::swap(&mut queue, &mut with_one_more);
            }
        }
        Some(needs)
    }

    /// Empty if the end cannot be reached from there with the tray.
    pub fn of(&self, inlet: Inlet) -> &[Need] {
        &self.by_inlet[self.index(inlet)]
    }

    /// The needs of routes that leave the start on any side.
    pub fn of_whole_routes(&self) -> Vec<Need> {
        let mut needs = Vec::new();
        for dir in Dir::ALL {
            if let Some(inlet) = self.next_inlet(self.state.source, dir) {
                needs.extend(self.of(inlet));
            }
        }
        needs
    }

    /// Where water goes that leaves a cell on one side.
    pub fn next_inlet(&self, pos: Pos, dir: Dir) -> Option<Inlet> {
        Some(Inlet {
            pos: self.state.cells.size().step(pos, dir)?,
            side: dir.opposite(),
        })
    }

    /// What it takes for a cell to open on two `sides`, if it can.
    pub fn price(&self, pos: Pos, sides: Openings) -> Option<Need> {
        let mut need = Need {
            steps: 1,
            ..Need::default()
        };
        match self.state.cells[pos] {
            Cell::Empty if sides.form() == Some(Form::Straight) => need.straights = 1,
            Cell::Empty => need.curves = 1,
            Cell::Pipe(pipe, Hold::Bolted) if pipe.covers(sides) => {}
            Cell::Pipe(pipe, Hold::Fixed) if pipe.turned_to_cover(sides).is_some() => {}
            _ => return None,
        }
        Some(need)
    }

    /// The new needs that `need` at `inlet` gives the cell before it.
    fn upstream(&self, inlet: Inlet, need: Need) -> impl Iterator<Item = (Inlet, Need)> {
        let before = self.state.cells.size().step(inlet.pos, inlet.side);
        let outlet = Openings::of(inlet.side.opposite());
        (!outlet).dirs().filter_map(move |side| {
            let earlier = Inlet { pos: before?, side };
            let total = need + self.price(earlier.pos, outlet | Openings::of(side))?;
            if !total.fits(self.tray) || self.is_covered(earlier, total) {
                return None;
            }
            Some((earlier, total))
        })
    }

    /// Whether something already known takes no more than `need` of either form.
    fn is_covered(&self, inlet: Inlet, need: Need) -> bool {
        self.of(inlet)
            .iter()
            .rev()
            .any(|known| known.fits(need.as_tray()))
    }

    fn index(&self, inlet: Inlet) -> usize {
        4 * self.state.cells.size().index(inlet.pos) + inlet.side as usize
    }
}
