//! Routes: from a way through the board to the moves that build it.

mod bounds;
mod need;
mod search;
mod site;
mod waste;

use std::cmp::Reverse;

pub use waste::{final_count, judge};

use super::within_limit;
use crate::engine::{Budget, Cancel, Pos, Verdict};
use crate::games::pipes::rules::{Cell, Form, Hold, Move, Pipes, Tray};
use search::{Link, cost, shortest};
use site::Site;

pub fn solve(state: &Pipes, budget: &mut Budget) -> Verdict<Move> {
    if state.works() && state.tally.moves_left().is_some() {
        return Verdict::Winnable(vec![Move::Flow]);
    }
    let route = match shortest(&Site::cleared(state), budget) {
        Verdict::Winnable(route) => route,
        Verdict::Impossible => return Verdict::Impossible,
        Verdict::Unknown => return Verdict::Unknown,
    };
    let line = winning_line(state, &route);
    if within_limit(state, &line) {
        return Verdict::Winnable(line);
    }
    if let Some(stroke) = one_stroke(state, &route) {
        let line = vec![stroke, Move::Flow];
        if within_limit(state, &line) {
            return Verdict::Winnable(line);
        }
    }
    // A line that is too long proves nothing: another route may fit.
    Verdict::Unknown
}

/// The moves that build the best route, or one that keeps the player's pipes. If they allow none,
/// it takes one of them up.
pub fn plan(state: &Pipes, nodes: u64, cancel: &Cancel) -> Option<Vec<Move>> {
    if state.works() {
        return Some(vec![Move::Flow]);
    }
    // This route does not depend on the player's pipes, so hints that follow it never turn back.
    let mut budget = Budget::cancellable(nodes * 3 / 4, cancel);
    let best = find_route(&Site::cleared(state), &mut budget);
    if let Some(best) = &best
        && !within_limit(state, &winning_line(state, best))
        && let Some(stroke) = one_stroke(state, best)
    {
        return Some(vec![stroke]);
    }
    let strays = strays(state, best.as_deref().unwrap_or_default());
    if strays.is_empty() {
        return Some(building_moves(state, &best?));
    }
    let mut budget = Budget::cancellable(nodes.saturating_sub(budget.spent()), cancel);
    if let Some(route) = route_keeping_laid_pipes(state, &mut budget) {
        return Some(building_moves(state, &route));
    }
    let stray = stray_to_remove(state, strays, &best?, &mut budget)?;
    Some(vec![Move::Remove(stray)])
}

/// A form of which the tray has too few for some route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortfall {
    pub form: Form,
    pub needed: u16,
}

/// What keeps the player from a way on that takes fewer than `pipes` pipes, if there is such a way.
pub fn shortfall(state: &Pipes, pipes: u16, budget: &mut Budget) -> Option<Shortfall> {
    let mut site = Site::new(state, |_| Some(Hold::Fixed));
    site.tray = Tray([pipes; 4]);
    let route = find_route(&site, budget)?;
    if cost(&route) >= pipes {
        return None;
    }
    let of_form = |form| Shortfall {
        form,
        needed: route.iter().filter(|link| link.form == Some(form)).count() as u16,
    };
    let is_short = |it: &Shortfall| it.needed > state.tray[it.form];
    Form::ALL.into_iter().map(of_form).find(is_short)
}

fn find_route(site: &Site, budget: &mut Budget) -> Option<Vec<Link>> {
    match shortest(site, budget) {
        Verdict::Winnable(route) => Some(route),
        Verdict::Impossible | Verdict::Unknown => None,
    }
}

/// A route that leaves the player's pipes where they are. It turns them only if that saves laying
/// some.
fn route_keeping_laid_pipes(state: &Pipes, budget: &mut Budget) -> Option<Vec<Link>> {
    let turning = find_route(&Site::new(state, |_| Some(Hold::Fixed)), budget)?;
    let turns_a_laid_pipe =
        |step: &Move| matches!(*step, Move::Rotate(pos, _) if state.cells[pos].laid().is_some());
    if building_moves(state, &turning)
        .iter()
        .any(turns_a_laid_pipe)
        && let Some(untouched) = find_route(&Site::new(state, |_| Some(Hold::Bolted)), budget)
        && cost(&untouched) <= cost(&turning)
    {
        return Some(untouched);
    }
    Some(turning)
}

/// By preference one whose removal is enough, or else one that lies on the `best` route.
fn stray_to_remove(
    state: &Pipes,
    mut strays: Vec<Pos>,
    best: &[Link],
    budget: &mut Budget,
) -> Option<Pos> {
    // The likeliest to be at fault come first: dry pipes, then the wet ones from the tip back.
    let water = state.water();
    strays.sort_by_key(|&pos| water.arrivals[pos].map(|arrival| Reverse(arrival.distance)));
    for &stray in &strays {
        if budget.is_exhausted() {
            break;
        }
        let keep_the_others = |pos| {
            if pos == stray {
                None
            } else {
                Some(Hold::Fixed)
            }
        };
        if find_route(&Site::new(state, keep_the_others), budget).is_some() {
            return Some(stray);
        }
    }
    let is_on_best = |pos: Pos| best.iter().any(|link| link.pos == pos);
    let in_the_way = strays.iter().find(|&&pos| is_on_best(pos));
    in_the_way.or(strays.first()).copied()
}

/// The player's pipes that are no part of a route found on the cleared board.
fn strays(state: &Pipes, route: &[Link]) -> Vec<Pos> {
    let mut strays = Vec::new();
    for (pos, cell) in state.cells.iter() {
        let Some(pipe) = cell.laid() else { continue };
        let is_this_pipe = |link: &Link| link.pos == pos && link.form == pipe.form();
        if !route.iter().any(is_this_pipe) {
            strays.push(pos);
        }
    }
    strays
}

/// The whole line that wins by a route found on the cleared board.
fn winning_line(state: &Pipes, route: &[Link]) -> Vec<Move> {
    let mut cleared = state.clone();
    let mut line = Vec::new();
    for pos in strays(state, route) {
        cleared.cells[pos] = Cell::Empty;
        line.push(Move::Remove(pos));
    }
    line.extend(building_moves(&cleared, route));
    line.push(Move::Flow);
    line
}

/// The move that draws a route, for a game with few moves left. Not every route can be drawn.
fn one_stroke(state: &Pipes, route: &[Link]) -> Option<Move> {
    let mut run = vec![state.source];
    run.extend(route.iter().map(|link| link.pos));
    run.extend(state.targets());
    match state.drawn(&run) {
        Ok(_) => Some(Move::Draw(run)),
        Err(_) => None,
    }
}

/// The moves that lay and turn a route's pipes, from the start outward.
fn building_moves(state: &Pipes, route: &[Link]) -> Vec<Move> {
    let mut moves = Vec::new();
    for &Link { pos, sides, form } in route {
        if let Some(pipe) = state.cells[pos].pipe() {
            let turned = pipe.turned_to_cover(sides).unwrap_or(pipe);
            moves.extend(Move::turns(pos, pipe, turned));
        } else if let Some(form) = form
            && let Some(pipe) = form.openings().turned_to_cover(sides)
        {
            moves.push(Move::Lay(pos, pipe));
        }
    }
    moves
}
