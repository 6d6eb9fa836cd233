//! For every branch, the least that it can take from the tray.
//!
//! Straights can be traded for curves, so there is no one least: each branch has a list of needs,
//! none within another. They are worked out backward from the ends, as if pipes could overlap.
//! That is all that they leave out, so a search that heeds them seldom takes a wrong step.

use super::need::Need;
use super::site::{Branch, Site};
use crate::engine::{Budget, Dir, Size};
use crate::games::pipes::rules::Openings;

/// At a fork, the needs of its branches are added pair by pair if there are at most this many
/// pairs, divided by the board's cells. Beyond that, one weaker bound stands for each branch.
const PAIRS_TIMES_CELLS: usize = 8000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Counts pipes and forks, but does not tell straights from curves. The lists stay short.
    Rough,
    Full,
}

pub struct Bounds {
    pub detail: Detail,
    size: Size,
    needs: Vec<Vec<Need>>,
}

pub struct OutOfBudget;

/// Needs that may belong in the table, filed by their number of pipes.
#[derive(Default)]
struct Queue(Vec<Vec<(Branch, Need)>>);

impl Queue {
    fn push(&mut self, branch: Branch, need: Need) {
        let pipes = usize::from(need.pipes);
        if self.0.len() <= pipes {
            self.0.resize_with(pipes + 1, Vec::new);
        }
        self.0[pipes].push((branch, need));
    }
}

impl Bounds {
    pub fn new(site: &Site, detail: Detail, budget: &mut Budget) -> Result<Self, OutOfBudget> {
        let size = site.cells.size();
        let all_ends = site.root().ends;
        let mut bounds = Self {
            detail,
            size,
            needs: vec![Vec::new(); usize::from(all_ends) * size.area() * 4],
        };
        // In this order, a set of ends comes after its parts.
        for ends in 1..=all_ends {
            let mut queue = Queue::default();
            let entering = |pos| {
                Dir::ALL.map(|side| Branch {
                    pos,
                    side: Some(side),
                    ends,
                })
            };
            if ends.is_power_of_two() {
                let end = site.ends[ends.trailing_zeros() as usize];
                for branch in entering(end) {
                    queue.push(branch, Need::default());
                }
            } else {
                let passable = size.cells().filter(|&pos| site.cells[pos].is_passable());
                for branch in passable.flat_map(entering) {
                    for need in bounds.forking(site, branch, budget)? {
                        queue.push(branch, need);
                    }
                }
            }
            bounds.spread(site, queue, budget)?;
        }
        Ok(bounds)
    }

    /// Fewest pipes first. It is empty if the branch cannot reach its ends with the tray.
    pub fn of(&self, branch: Branch) -> &[Need] {
        &self.needs[self.index(branch)]
    }

    fn index(&self, branch: Branch) -> usize {
        let cell = usize::from(branch.ends - 1) * self.size.area() + self.size.index(branch.pos);
        4 * cell + branch.side.map_or(0, |side| side as usize)
    }

    /// The needs of a branch that forks in its very first cell.
    fn forking(
        &self,
        site: &Site,
        branch: Branch,
        budget: &mut Budget,
    ) -> Result<Vec<Need>, OutOfBudget> {
        let mut needs = Vec::new();
        for exit in site.exits(branch).filter(|exit| exit.sides.count() > 2) {
            let pairs: usize = exit
                .branches()
                .map(|onward| self.of(onward).len())
                .product();
            let exact = pairs * self.size.area() <= PAIRS_TIMES_CELLS;
            let sums = if exact { pairs as u64 / 2 } else { 1 };
            if !budget.spend(2 + sums) {
                return Err(OutOfBudget);
            }
            let mut offer = |need: Need| {
                if site.affords(need) && !is_covered(&needs, need) {
                    needs.retain(|&known| !need.is_within(known));
                    needs.push(need);
                }
            };
            if exact {
                self.each_sum(exit.need, &exit.onward, &mut offer);
            } else {
                let floors = exit
                    .branches()
                    .filter_map(|onward| self.of(onward).iter().copied().reduce(Need::least));
                offer(floors.fold(exit.need, |sum, floor| sum + floor));
            }
        }
        Ok(needs)
    }

    /// Calls `visit` with `base` plus each choice of one need for every branch.
    fn each_sum(&self, base: Need, branches: &[Option<Branch>], visit: &mut impl FnMut(Need)) {
        match branches {
            [] => visit(base),
            [None, rest @ ..] => self.each_sum(base, rest, visit),
            [Some(branch), rest @ ..] => {
                for &need in self.of(*branch) {
                    self.each_sum(base + need, rest, visit);
                }
            }
        }
    }

    /// Enters the queue's needs in the table, and carries each upstream one cell at a time.
    fn spread(
        &mut self,
        site: &Site,
        mut queue: Queue,
        budget: &mut Budget,
    ) -> Result<(), OutOfBudget> {
        let mut pipes = 0;
        let mut next = 0;
        while let Some(bucket) = queue.0.get_mut(pipes) {
            let Some(&(branch, need)) = bucket.get(next) else {
                *bucket = Vec::new();
                pipes += 1;
                next = 0;
                continue;
            };
            next += 1;
            if !budget.spend(1) {
                return Err(OutOfBudget);
            }
            let index = self.index(branch);
            if is_covered(&self.needs[index], need) {
                continue;
            }
            self.needs[index].push(need);
            self.queue_upstream(site, branch, need, &mut queue);
        }
        Ok(())
    }

    /// Queues the new needs that a branch's `need` gives the cell before it.
    fn queue_upstream(&self, site: &Site, branch: Branch, need: Need, queue: &mut Queue) {
        let Some(inlet) = branch.side else { return };
        let Some(pos) = self.size.step(branch.pos, inlet) else {
            return;
        };
        let outlet = Openings::of(inlet.opposite());
        for side in (!outlet).dirs() {
            let Some(price) = site.price(pos, Openings::of(side) | outlet) else {
                continue;
            };
            let mut total = price + need;
            if self.detail == Detail::Rough {
                total.straights = 0;
                total.curves = 0;
            }
            let earlier = Branch {
                pos,
                side: Some(side),
                ..branch
            };
            if site.affords(total) && !is_covered(self.of(earlier), total) {
                queue.push(earlier, total);
            }
        }
    }
}

/// Whether something already known needs no more than `need` of anything.
fn is_covered(known: &[Need], need: Need) -> bool {
    known.iter().rev().any(|known| known.is_within(need))
}
