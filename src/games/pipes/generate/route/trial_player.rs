//! A player who looks for routes on a new board: depth first, under a limit that rises.
//!
//! Frozen, and not shared with the solver: the routes that it finds, and where it gives up, decide
//! which board a seed gets.

use std::ops::ControlFlow;

use super::needs::{Inlet, MOST_NODES, Need, Needs};
use crate::engine::{Dir, Grid, Pos};
use crate::games::pipes::rules::{Cell, Openings};

/// The nodes spent under one limit before a looser one is tried.
const PATIENCE: u64 = 100_000;
const NODES_A_STEP: u64 = 2;

pub struct Route {
    /// From the start outward, each with the sides that its pipe has to open on.
    pub cells: Vec<(Pos, Openings)>,
    /// The pipes that it takes from the tray.
    pub cost: u16,
}

/// The route with the fewest pipes, or the best that turns up in time.
pub fn cheapest_route(needs: &Needs) -> Option<Route> {
    let mut search = Search::new(needs, 1);
    let mut limit = 0;
    let mut may_be_beaten = false;
    while search.route.is_none() && search.nodes <= MOST_NODES {
        may_be_beaten |= !search.run(limit, PATIENCE);
        let Some(next) = search.next_limit else { break };
        limit = next;
    }
    while may_be_beaten && search.nodes <= MOST_NODES {
        let limit = match &search.route {
            None => u16::MAX,
            Some(route) if route.cost > 0 => route.cost - 1,
            Some(_) => break,
        };
        search.run(limit, MOST_NODES);
        may_be_beaten = search.found > 0;
    }
    search.route
}

/// How many routes the tray allows, up to `most`, which is also the answer if counting takes too
/// long.
pub fn count_routes(needs: &Needs, most: u32) -> u32 {
    let mut search = Search::new(needs, most);
    if search.run(u16::MAX, PATIENCE) {
        search.found
    } else {
        most
    }
}

struct Search<'a> {
    needs: &'a Needs<'a>,
    wanted: u32,
    found: u32,
    nodes: u64,
    /// The count of nodes beyond which this run gives up.
    deadline: u64,
    limit: u16,
    /// The lowest limit that would have let this run go further.
    next_limit: Option<u16>,
    taken: Grid<bool>,
    /// The cells so far, the start first.
    trail: Vec<(Pos, Openings)>,
    route: Option<Route>,
}

/// One way for the water to leave a cell.
struct Exit {
    /// The sides that the cell's pipe has to open on.
    sides: Openings,
    next: Inlet,
    /// What the route takes up to here.
    used: Need,
    /// The fewest pipes that the whole route could take, and the fewest steps.
    pipes: u16,
    steps: u16,
}

impl<'a> Search<'a> {
    fn new(needs: &'a Needs, wanted: u32) -> Self {
        Self {
            needs,
            wanted,
            found: 0,
            nodes: needs.nodes,
            deadline: 0,
            limit: 0,
            next_limit: None,
            taken: Grid::filled(needs.state.cells.size(), false),
            trail: Vec::new(),
            route: None,
        }
    }

    /// Looks for routes of at most `limit` pipes. False if it gave up.
    fn run(&mut self, limit: u16, nodes: u64) -> bool {
        self.limit = limit;
        self.next_limit = None;
        self.found = 0;
        self.deadline = MOST_NODES.min(self.nodes + nodes);
        let outcome = self.grow(self.needs.state.source, None, Need::default());
        outcome.is_continue() || self.found == self.wanted
    }

    /// Goes on from a cell that the water enters by `side`, which is `None` at the start.
    fn grow(&mut self, pos: Pos, side: Option<Dir>, used: Need) -> ControlFlow<()> {
        if self.needs.state.cells[pos] == Cell::End {
            self.route = Some(Route {
                cells: self.trail[1..].to_vec(),
                cost: used.pipes(),
            });
            self.found += 1;
            if self.found == self.wanted {
                return ControlFlow::Break(());
            }
            return ControlFlow::Continue(());
        }
        let mut exits = self.exits(pos, side, used)?;
        // Among equals, straight on comes first.
        exits.sort_by_key(|exit| (exit.pipes, exit.steps, exit.used.curves));
        for exit in exits {
            self.trail.push((pos, exit.sides));
            self.taken[exit.next.pos] = true;
            let outcome = self.grow(exit.next.pos, Some(exit.next.side), exit.used);
            self.taken[exit.next.pos] = false;
            self.trail.pop();
            outcome?;
        }
        ControlFlow::Continue(())
    }

    /// The ways out of a cell that may reach the end within the limit. Breaks at the deadline.
    fn exits(&mut self, pos: Pos, side: Option<Dir>, used: Need) -> ControlFlow<(), Vec<Exit>> {
        let entrance = side.map_or(Openings::NONE, Openings::of);
        let mut exits = Vec::new();
        for dir in (!entrance).dirs() {
            let sides = entrance | Openings::of(dir);
            let price = match side {
                Some(_) => self.needs.price(pos, sides),
                None => Some(Need::default()),
            };
            let Some(price) = price else { continue };
            let Some(next) = self.needs.next_inlet(pos, dir) else {
                continue;
            };
            self.nodes += NODES_A_STEP;
            if self.nodes > self.deadline {
                return ControlFlow::Break(());
            }
            let Some(exit) = self.exit(sides, next, used + price) else {
                continue;
            };
            if exit.pipes <= self.limit {
                exits.push(exit);
            } else if self.next_limit.is_none_or(|next| exit.pipes < next) {
                self.next_limit = Some(exit.pipes);
            }
        }
        ControlFlow::Continue(exits)
    }

    /// `None` if it runs into the route, or the tray cannot pay to finish.
    fn exit(&self, sides: Openings, next: Inlet, used: Need) -> Option<Exit> {
        if self.taken[next.pos] {
            return None;
        }
        let totals = self.needs.of(next).iter().map(|&rest| used + rest);
        let affordable = totals.filter(|total| total.fits(self.needs.tray));
        Some(Exit {
            sides,
            next,
            used,
            pipes: affordable.clone().map(Need::pipes).min()?,
            steps: affordable.map(|total| total.steps).min()?,
        })
    }
}
