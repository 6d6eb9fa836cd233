//! The search for the route with the fewest pipes: depth first, under a limit that rises.

use std::ops::ControlFlow;

use super::bounds::{Bounds, Detail};
use super::need::Need;
use super::site::{Branch, Exit, Site};
use crate::engine::{Budget, Grid, Pos, Verdict};
use crate::games::pipes::rules::{Cell, Form, MOST_ENDS, Openings, Tray};

/// The nodes spent under one limit before a looser one is tried. Proving that there is no shorter
/// route can take far longer than finding a route.
const PATIENCE: u64 = 100_000;
/// Beyond this many cells, full bounds for several ends are too slow to be the first resort.
const LARGE: usize = 120;

/// One cell of a route.
#[derive(Clone, Copy)]
pub struct Link {
    pub pos: Pos,
    /// The sides that its pipe has to open on.
    pub sides: Openings,
    /// The pipe to take from the tray; `None` if the cell has one.
    pub form: Option<Form>,
}

/// The pipes that a route takes from the tray.
pub fn cost(route: &[Link]) -> u16 {
    route.iter().filter(|link| link.form.is_some()).count() as u16
}

/// A route from the start outward. With one end it has the fewest pipes, if the budget lasts.
pub fn shortest(site: &Site, budget: &mut Budget) -> Verdict<Link> {
    if site.ends.len() > 1
        && site.cells.size().area() > LARGE
        && let Some(route) = quick_try(site, budget)
    {
        return Verdict::Winnable(route);
    }
    let Ok(bounds) = Bounds::new(site, Detail::Full, budget) else {
        return Verdict::Unknown;
    };
    let mut search = Search::new(site, &bounds, budget);
    let mut limit = 0;
    let mut may_be_beaten = false;
    while search.route.is_none() && !search.budget.is_exhausted() {
        may_be_beaten |= search.run(limit, PATIENCE) == ControlFlow::Break(Stop::GaveUp);
        let Some(next) = search.next_limit else { break };
        limit = next;
    }
    while may_be_beaten && !search.budget.is_exhausted() {
        let limit = match &search.route {
            None => u16::MAX,
            Some(route) if site.ends.len() == 1 && cost(route) > 0 => cost(route) - 1,
            Some(_) => break,
        };
        may_be_beaten = search.run(limit, u64::MAX) == ControlFlow::Break(Stop::Found);
    }
    match search.route {
        Some(route) => Verdict::Winnable(route),
        None if budget.is_exhausted() => Verdict::Unknown,
        None => Verdict::Impossible,
    }
}

/// A short search under rough bounds, which is enough where the tray is generous.
fn quick_try(site: &Site, budget: &mut Budget) -> Option<Vec<Link>> {
    let bounds = Bounds::new(site, Detail::Rough, budget).ok()?;
    let mut search = Search::new(site, &bounds, budget);
    let mut limit = 0;
    for _ in 0..5 {
        if search.run(limit, PATIENCE / 5) == ControlFlow::Break(Stop::Found) {
            return search.route;
        }
        limit = search.next_limit?;
    }
    None
}

/// Why a run ended before it had tried everything under its limit.
#[derive(PartialEq, Eq)]
enum Stop {
    Found,
    GaveUp,
}

/// The branches that are still growing. They take turns, so that two that get in each other's
/// way are found out early.
#[derive(Clone, Copy)]
struct Tips {
    branches: [Branch; MOST_ENDS],
    count: usize,
}

impl Tips {
    fn all(&self) -> &[Branch] {
        &self.branches[..self.count]
    }
}

struct Search<'a> {
    site: &'a Site,
    bounds: &'a Bounds,
    budget: &'a mut Budget,
    /// The budget's reading at which this run gives up.
    deadline: u64,
    limit: u16,
    /// The lowest limit that would have let this run go further.
    next_limit: Option<u16>,
    taken: Grid<bool>,
    trail: Vec<(Branch, Openings)>,
    route: Option<Vec<Link>>,
}

impl<'a> Search<'a> {
    fn new(site: &'a Site, bounds: &'a Bounds, budget: &'a mut Budget) -> Self {
        Self {
            site,
            bounds,
            budget,
            deadline: 0,
            limit: 0,
            next_limit: None,
            taken: Grid::filled(site.cells.size(), false),
            trail: Vec::new(),
            route: None,
        }
    }

    /// Looks for a route of at most `limit` pipes, for at most `nodes` nodes.
    fn run(&mut self, limit: u16, nodes: u64) -> ControlFlow<Stop> {
        self.limit = limit;
        self.next_limit = None;
        self.deadline = self.budget.spent().saturating_add(nodes);
        let tips = Tips {
            branches: [self.site.root(); MOST_ENDS],
            count: 1,
        };
        self.grow(tips, Need::default())
    }

    fn grow(&mut self, tips: Tips, used: Need) -> ControlFlow<Stop> {
        let Some(&branch) = tips.all().first() else {
            self.route = Some(self.links());
            return ControlFlow::Break(Stop::Found);
        };
        let mut options = Vec::new();
        for exit in self.site.exits(branch) {
            if !self.budget.spend(tips.count as u64 * 2) || self.budget.spent() > self.deadline {
                return ControlFlow::Break(Stop::GaveUp);
            }
            let Some(next) = self.after(tips, &exit) else {
                continue;
            };
            let Some(total) = self.estimate(next, used + exit.need) else {
                continue;
            };
            if total.pipes <= self.limit {
                options.push((total, exit, next));
            } else if self.next_limit.is_none_or(|limit| total.pipes < limit) {
                self.next_limit = Some(total.pipes);
            }
        }
        // Among equals, straight on comes first, which makes routes easy to read. But rough bounds
        // give no warning that straights will run out, so then the form with more left does.
        let Tray([straights, curves, ..]) = self.site.tray;
        let spare_straights = self.bounds.detail == Detail::Rough
            && straights + used.curves < curves + used.straights;
        let reluctance = |need: Need| {
            if spare_straights {
                need.straights
            } else {
                need.curves
            }
        };
        options.sort_by_key(|(total, exit, _)| (total.pipes, total.steps, reluctance(exit.need)));
        for (_, exit, next) in options {
            self.trail.push((branch, exit.sides));
            self.set_taken(&exit, true);
            let outcome = self.grow(next, used + exit.need);
            self.set_taken(&exit, false);
            self.trail.pop();
            outcome?;
        }
        ControlFlow::Continue(())
    }

    fn set_taken(&mut self, exit: &Exit, taken: bool) {
        for onward in exit.branches() {
            self.taken[onward.pos] = taken;
        }
    }

    /// The tips once the first has left its cell, unless it runs into the route or a dead end.
    fn after(&self, mut tips: Tips, exit: &Exit) -> Option<Tips> {
        tips.branches.rotate_left(1);
        tips.count -= 1;
        for onward in exit.branches() {
            if self.taken[onward.pos] || self.bounds.of(onward).is_empty() {
                return None;
            }
            if self.site.cells[onward.pos] != Cell::End {
                tips.branches[tips.count] = onward;
                tips.count += 1;
            }
        }
        Some(tips)
    }

    /// A bound on the whole route, unless the tray cannot pay for it.
    fn estimate(&self, tips: Tips, used: Need) -> Option<Need> {
        let mut floors = [Need::default(); MOST_ENDS];
        let total =
            |floors: [Need; MOST_ENDS]| floors.into_iter().fold(used, |sum, floor| sum + floor);
        // What one branch must take is not there for the others, so a second round can raise the
        // first's floor.
        for _ in 0..tips.count.min(2) {
            for (index, &branch) in tips.all().iter().enumerate() {
                floors[index] = Need::default();
                let others = total(floors);
                let needs = self.bounds.of(branch).iter().copied();
                floors[index] = needs
                    .filter(|&need| self.site.affords(others + need))
                    .reduce(Need::least)?;
            }
        }
        let total = total(floors);
        if self.site.affords(total) {
            Some(total)
        } else {
            None
        }
    }

    /// The trail, with a pipe from the tray for each of its empty cells.
    fn links(&self) -> Vec<Link> {
        let mut tray = self.site.tray;
        let mut trail = self.trail[1..].to_vec();
        // One branch after the other, the trunk first, as a player would lay them.
        trail.sort_by_key(|(branch, _)| (branch.ends.count_zeros(), branch.ends));
        let mut route: Vec<Link> = trail
            .iter()
            .map(|&(branch, sides)| Link {
                pos: branch.pos,
                sides,
                form: None,
            })
            .collect();
        // Every cell gets its own form while those last, and only then a stand-in.
        for stand_in in [None, Some(Form::Tee), Some(Form::Cross)] {
            for link in &mut route {
                let lacks_pipe = self.site.cells[link.pos] == Cell::Empty && link.form.is_none();
                if lacks_pipe
                    && let Some(form) = stand_in.or(link.sides.form())
                    && tray.take(form)
                {
                    link.form = Some(form);
                }
            }
        }
        route
    }
}
