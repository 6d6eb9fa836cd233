//! The search for the route with the fewest pipes: depth first, under a limit that rises.

use std::ops::ControlFlow;

use super::bounds::{Bounds, Detail};
use super::site::{Branch, Exit, Need, Site};
use crate::engine::{Budget, Grid, Pos, Verdict};
use crate::games::pipes::level::MOST_ENDS;
use crate::games::pipes::rules::{Cell, Form, Openings, Tray};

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
        && let Some(route) = at_a_glance(site, budget)
    {
        return Verdict::Winnable(route);
    }
    let Some(bounds) = Bounds::new(site, Detail::Full, budget) else {
        return Verdict::Unknown;
    };
    let mut search = Search::new(site, &bounds, budget);
    let (mut limit, mut hurried) = (Some(0), false);
    while let Some(pipes) =
        limit.filter(|_| search.route.is_none() && !search.budget.is_exhausted())
    {
        let finished = search.run(pipes, 1, PATIENCE);
        hurried |= !finished;
        limit = search.next_limit;
    }
    while hurried && !search.budget.is_exhausted() {
        let limit = match &search.route {
            None => u16::MAX,
            Some(route) if site.ends.len() == 1 && cost(route) > 0 => cost(route) - 1,
            Some(_) => break,
        };
        search.run(limit, 1, u64::MAX);
        hurried = search.found > 0;
    }
    match search.route {
        Some(route) => Verdict::Winnable(route),
        None if budget.is_exhausted() => Verdict::Unknown,
        None => Verdict::Impossible,
    }
}

/// A quick try, which is enough where the tray is generous.
fn at_a_glance(site: &Site, budget: &mut Budget) -> Option<Vec<Link>> {
    let bounds = Bounds::new(site, Detail::Rough, budget)?;
    let mut search = Search::new(site, &bounds, budget);
    let mut limit = 0;
    for _ in 0..5 {
        search.run(limit, 1, PATIENCE / 5);
        let Some(next) = search.next_limit.filter(|_| search.route.is_none()) else {
            break;
        };
        limit = next;
    }
    search.route
}

/// How many routes the tray allows, counted up to `most`, which is also the answer if that takes too long.
pub fn count(site: &Site, most: u32, budget: &mut Budget) -> u32 {
    let Some(bounds) = Bounds::new(site, Detail::Full, budget) else {
        return most;
    };
    let mut search = Search::new(site, &bounds, budget);
    if search.run(u16::MAX, most, PATIENCE) {
        search.found
    } else {
        most
    }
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
    wanted: u32,
    found: u32,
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
            wanted: 0,
            found: 0,
            taken: Grid::filled(site.cells.size(), false),
            trail: Vec::new(),
            route: None,
        }
    }

    /// Looks for `wanted` routes of at most `limit` pipes. False if it gave up.
    fn run(&mut self, limit: u16, wanted: u32, nodes: u64) -> bool {
        (self.limit, self.next_limit, self.wanted, self.found) = (limit, None, wanted, 0);
        self.deadline = self.budget.spent().saturating_add(nodes);
        let tips = Tips {
            branches: [self.site.root(); MOST_ENDS],
            count: 1,
        };
        self.grow(tips, Need::default()).is_continue() || self.found == wanted
    }

    fn grow(&mut self, tips: Tips, used: Need) -> ControlFlow<()> {
        let Some(&branch) = tips.all().first() else {
            self.route = Some(self.furnished());
            self.found += 1;
            return if self.found == self.wanted {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            };
        };
        let mut options = Vec::new();
        for exit in self.site.exits(branch) {
            if !self.budget.spend(tips.count as u64 * 2) || self.budget.spent() > self.deadline {
                return ControlFlow::Break(());
            }
            let Some(next) = self.after(tips, &exit) else {
                continue;
            };
            match self.estimate(next, used + exit.need) {
                Some(total) if total.pipes <= self.limit => options.push((total, exit, next)),
                Some(total) => {
                    self.next_limit = Some(total.pipes.min(self.next_limit.unwrap_or(u16::MAX)))
                }
                None => {}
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
        options.into_iter().try_for_each(|(_, exit, next)| {
            self.trail.push((branch, exit.sides));
            exit.branches()
                .for_each(|onward| self.taken[onward.pos] = true);
            let flow = self.grow(next, used + exit.need);
            exit.branches()
                .for_each(|onward| self.taken[onward.pos] = false);
            self.trail.pop();
            flow
        })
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
        // What one branch must take is not there for the others, so a second round can raise the first's floor.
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
        Some(total(floors)).filter(|&total| self.site.affords(total))
    }

    /// The trail, with a pipe from the tray for each of its empty cells.
    fn furnished(&self) -> Vec<Link> {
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
            for link in route
                .iter_mut()
                .filter(|link| self.site.cells[link.pos] == Cell::Empty)
            {
                link.form = link.form.or_else(|| {
                    stand_in
                        .or(link.sides.form())
                        .filter(|&form| tray.take(form))
                });
            }
        }
        route
    }
}
