//! A route as a search sees it: a tree that grows from the start, forks, and ends at the ends.

use std::ops::Add;

use crate::engine::{Dir, Grid, Pos};
use crate::games::pipes::rules::{Cell, Form, Hold, Openings, Pipes, Tray};

/// What a part of a route takes from the tray, or a lower bound on that.
#[derive(Clone, Copy, Debug, Default)]
pub struct Need {
    pub straights: u16,
    pub curves: u16,
    /// Cells where the water forks, each of which takes a tee or a cross.
    pub forks: u16,
    /// The three together. In a bound it can be more than their sum.
    pub pipes: u16,
    /// Cells passed, those with a pipe in them included. It only breaks ties.
    pub steps: u16,
}

impl Need {
    /// Four comparisons in one subtraction, since working out bounds is mostly this. No count
    /// comes near a lane's top bit, which is lost only where `self` needs more.
    pub fn is_within(self, other: Need) -> bool {
        const TOP_BITS: u64 = 0x8000_8000_8000_8000;
        ((other.lanes() | TOP_BITS) - self.lanes()) & TOP_BITS == TOP_BITS
    }

    fn lanes(self) -> u64 {
        let Need {
            straights,
            curves,
            forks,
            pipes,
            ..
        } = self;
        u64::from(straights)
            | u64::from(curves) << 16
            | u64::from(forks) << 32
            | u64::from(pipes) << 48
    }

    /// A bound on both.
    pub fn least(self, other: Need) -> Need {
        self.combine(other, u16::min)
    }

    fn combine(self, other: Need, combine: impl Fn(u16, u16) -> u16) -> Need {
        Need {
            straights: combine(self.straights, other.straights),
            curves: combine(self.curves, other.curves),
            forks: combine(self.forks, other.forks),
            pipes: combine(self.pipes, other.pipes),
            steps: combine(self.steps, other.steps),
        }
    }
}

impl Add for Need {
    type Output = Need;

    fn add(self, other: Need) -> Need {
        self.combine(other, u16::saturating_add)
    }
}

/// Water that enters a cell and has some ends still to reach.
#[derive(Clone, Copy)]
pub struct Branch {
    pub pos: Pos,
    /// The side that it enters by; `None` at the start.
    pub side: Option<Dir>,
    /// A bit for each of the site's ends.
    pub ends: u8,
}

/// One way for a branch to leave its cell.
#[derive(Clone, Copy)]
pub struct Exit {
    /// The sides that the cell's pipe has to open on.
    pub sides: Openings,
    pub need: Need,
    pub onward: [Option<Branch>; 4],
}

impl Exit {
    pub fn branches(&self) -> impl Iterator<Item = Branch> + '_ {
        self.onward.iter().flatten().copied()
    }
}

pub struct Site {
    pub cells: Grid<Cell>,
    pub tray: Tray,
    pub ends: Vec<Pos>,
    start: Pos,
}

impl Site {
    /// The game's board, on which each pipe that the player laid stays with the hold that `keep`
    /// gives it, or else goes back to the tray.
    pub fn new(state: &Pipes, keep: impl Fn(Pos) -> Option<Hold>) -> Self {
        let mut tray = state.tray;
        let cells = Grid::from_fn(state.cells.size(), |pos| {
            match (state.cells[pos].laid(), keep(pos)) {
                (None, _) => state.cells[pos],
                (Some(pipe), Some(hold)) => Cell::Pipe(pipe, hold),
                (Some(pipe), None) => {
                    tray.put_back(pipe);
                    Cell::Empty
                }
            }
        });
        Self {
            cells,
            tray,
            ends: state.targets().collect(),
            start: state.source,
        }
    }

    /// The board before the player laid anything.
    pub fn cleared(state: &Pipes) -> Self {
        Self::new(state, |_| None)
    }

    pub fn root(&self) -> Branch {
        Branch {
            pos: self.start,
            side: None,
            ends: (1 << self.ends.len()) - 1,
        }
    }

    /// Whether the tray holds that much, with tees and crosses standing in for what runs out.
    pub fn affords(&self, need: Need) -> bool {
        let Tray([straights, curves, tees, crosses]) = self.tray;
        let stand_ins =
            need.straights.saturating_sub(straights) + need.curves.saturating_sub(curves);
        need.pipes <= self.tray.total() && need.forks + stand_ins <= tees + crosses
    }

    /// What it takes for a cell to open on `sides`, if it can.
    pub fn price(&self, pos: Pos, sides: Openings) -> Option<Need> {
        let free = Need {
            steps: 1,
            ..Need::default()
        };
        let one = Need { pipes: 1, ..free };
        match self.cells[pos] {
            Cell::Empty => match sides.form()? {
                Form::Straight => Some(Need {
                    straights: 1,
                    ..one
                }),
                Form::Curve => Some(Need { curves: 1, ..one }),
                Form::Tee => Some(Need { forks: 1, ..one }),
                // With three ends at most, a route never needs a second cross.
                Form::Cross => (self.tray[Form::Cross] > 0).then_some(Need { forks: 1, ..one }),
            },
            Cell::Pipe(pipe, Hold::Bolted) => pipe.covers(sides).then_some(free),
            Cell::Pipe(pipe, _) => pipe.turned_to_cover(sides).map(|_| free),
            Cell::Rock | Cell::Start | Cell::End => None,
        }
    }

    /// Every way to share a branch's ends out among the other sides of its cell.
    pub fn exits(&self, branch: Branch) -> impl Iterator<Item = Exit> {
        let neighbors = Dir::ALL.map(|dir| {
            let pos = self
                .cells
                .size()
                .step(branch.pos, dir)
                .filter(|_| branch.side != Some(dir))?;
            (branch.side.is_some() || self.cells[pos] != Cell::End).then_some(pos)
        });
        let count = branch.ends.count_ones();
        let is_open = move |choices: &usize| {
            (0..count).all(|end| neighbors[choices >> (2 * end) & 3].is_some())
        };
        (0..1 << (2 * count))
            .filter(is_open)
            .filter_map(move |choices| self.exit(branch, neighbors, choices))
    }

    /// `choices` holds two bits for each end: the side by which the water goes to it.
    fn exit(
        &self,
        branch: Branch,
        neighbors: [Option<Pos>; 4],
        mut choices: usize,
    ) -> Option<Exit> {
        let mut onward: [Option<Branch>; 4] = [None; 4];
        let mut sides: Openings = branch.side.into_iter().collect();
        for end in [1, 2, 4].into_iter().filter(|end| branch.ends & end != 0) {
            let (slot, dir, pos) = (
                &mut onward[choices % 4],
                Dir::ALL[choices % 4],
                neighbors[choices % 4]?,
            );
            choices /= 4;
            slot.get_or_insert(Branch {
                pos,
                side: Some(dir.opposite()),
                ends: 0,
            })
            .ends |= end;
            sides = sides | Openings::of(dir);
        }
        let need = if branch.side.is_some() {
            self.price(branch.pos, sides)?
        } else {
            Need::default()
        };
        Some(Exit {
            sides,
            need,
            onward,
        })
    }
}
