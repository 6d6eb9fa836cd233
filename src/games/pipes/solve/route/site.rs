//! A route as a search sees it: a tree that grows from the start, forks, and ends at the ends.

use super::need::Need;
use crate::engine::{Dir, Grid, Pos};
use crate::games::pipes::rules::{Cell, Form, Hold, Openings, Pipes, Tray};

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
        let need = match self.cells[pos] {
            Cell::Empty => match sides.form()? {
                Form::Straight => Need {
                    straights: 1,
                    ..one
                },
                Form::Curve => Need { curves: 1, ..one },
                // With three ends at most, a route never needs a second cross.
                Form::Cross if self.tray[Form::Cross] == 0 => return None,
                Form::Tee | Form::Cross => Need { forks: 1, ..one },
            },
            Cell::Pipe(pipe, Hold::Bolted) if !pipe.covers(sides) => return None,
            Cell::Pipe(pipe, _) if pipe.turned_to_cover(sides).is_some() => free,
            Cell::Pipe(..) | Cell::Rock | Cell::Start | Cell::End => return None,
        };
        Some(need)
    }

    /// Every way to share a branch's ends out among the other sides of its cell.
    pub fn exits(&self, branch: Branch) -> impl Iterator<Item = Exit> {
        let neighbors = Dir::ALL.map(|dir| self.next_cell(branch, dir));
        let count = branch.ends.count_ones();
        let is_open = move |choices: &usize| {
            (0..count).all(|end| neighbors[choices >> (2 * end) & 3].is_some())
        };
        (0..1 << (2 * count))
            .filter(is_open)
            .filter_map(move |choices| self.exit(branch, neighbors, choices))
    }

    /// The cell on one side of a branch, if the water may go on to it.
    fn next_cell(&self, branch: Branch, dir: Dir) -> Option<Pos> {
        let pos = self.cells.size().step(branch.pos, dir)?;
        let turns_back = branch.side == Some(dir);
        let skips_all_pipes = branch.side.is_none() && self.cells[pos] == Cell::End;
        if turns_back || skips_all_pipes {
            None
        } else {
            Some(pos)
        }
    }

    /// `choices` holds two bits for each end: the side by which the water goes to it.
    fn exit(
        &self,
        branch: Branch,
        neighbors: [Option<Pos>; 4],
        mut choices: usize,
    ) -> Option<Exit> {
        let mut onward: [Option<Branch>; 4] = [None; 4];
        let mut sides = branch.side.map_or(Openings::NONE, Openings::of);
        for end in [1, 2, 4].into_iter().filter(|end| branch.ends & end != 0) {
            let choice = choices % 4;
            choices /= 4;
            let dir = Dir::ALL[choice];
            let next = onward[choice].get_or_insert(Branch {
                pos: neighbors[choice]?,
                side: Some(dir.opposite()),
                ends: 0,
            });
            next.ends |= end;
            sides |= Openings::of(dir);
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
