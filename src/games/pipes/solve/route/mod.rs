//! Routes: from a way through the board to the moves that build it.

mod bounds;
mod generate;
mod search;
mod site;

pub(super) use generate::generate;
use search::{Link, cost, shortest};
use site::Site;

use super::{turns, within_limit};
use crate::engine::{Budget, Pos, Verdict};
use crate::games::pipes::rules::{Hold, Move, Pipes};

pub fn solve(state: &Pipes, budget: &mut Budget) -> Verdict<Move> {
    if state.works() && state.tally.moves_left().is_some() {
        return Verdict::Winnable(vec![Move::Flow]);
    }
    match shortest(&Site::cleared(state), budget) {
        Verdict::Winnable(route) => {
            // A line that is too long proves nothing: another route may fit.
            let mut lines = [
                Some(rebuilding(state, &route)),
                in_one_stroke(state, &route),
            ]
            .into_iter()
            .flatten();
            lines
                .find(|line| within_limit(state, line))
                .map_or(Verdict::Unknown, Verdict::Winnable)
        }
        Verdict::Impossible => Verdict::Impossible,
        Verdict::Unknown => Verdict::Unknown,
    }
}

/// The next move toward the best route, or toward one that keeps the player's pipes. If they
/// allow none, it takes one of them up.
pub fn hint(state: &Pipes, nodes: u64, budget: impl Fn(u64) -> Budget) -> Option<Move> {
    if state.works() {
        return Some(Move::Flow);
    }
    // This route does not depend on the player's pipes, so hints that follow it never turn back.
    let mut first = budget(nodes * 3 / 4);
    let best = find(&Site::cleared(state), &mut first);
    let mut strays: Vec<Pos> = strays(state, best.as_deref().unwrap_or_default()).collect();
    let is_hurried = |route: &&Vec<Link>| !within_limit(state, &rebuilding(state, route));
    if let Some(line) = best
        .as_ref()
        .filter(is_hurried)
        .and_then(|route| in_one_stroke(state, route))
    {
        return line.into_iter().next();
    }
    if strays.is_empty() {
        return building(state, &best?).next();
    }
    let budget = &mut budget(nodes.saturating_sub(first.spent()));
    if let Some(turning) = find(&Site::new(state, |_| Some(Hold::Fixed)), budget) {
        let turns_a_laid_pipe =
            |step: Move| matches!(step, Move::Rotate(pos, _) if state.cells[pos].laid().is_some());
        let untouched = building(state, &turning)
            .any(turns_a_laid_pipe)
            .then(|| find(&Site::new(state, |_| Some(Hold::Bolted)), budget))
            .flatten();
        let route = untouched
            .filter(|route| cost(route) <= cost(&turning))
            .unwrap_or(turning);
        return building(state, &route).next();
    }
    // The likeliest to be at fault come first: dry pipes, then the wet ones from the tip back.
    let (best, water) = (best?, state.water());
    strays.sort_by_key(|&pos| water.arrivals[pos].map(|arrival| u16::MAX - arrival.distance));
    let frees_a_way = |&&lifted: &&Pos| {
        !budget.is_exhausted()
            && find(
                &Site::new(state, |pos| (pos != lifted).then_some(Hold::Fixed)),
                budget,
            )
            .is_some()
    };
    let blocks_the_best = || {
        strays
            .iter()
            .find(|&&pos| best.iter().any(|link| link.pos == pos))
    };
    strays
        .iter()
        .find(frees_a_way)
        .or_else(blocks_the_best)
        .or(strays.first())
        .map(|&pos| Move::Remove(pos))
}

fn find(site: &Site, budget: &mut Budget) -> Option<Vec<Link>> {
    match shortest(site, budget) {
        Verdict::Winnable(route) => Some(route),
        Verdict::Impossible | Verdict::Unknown => None,
    }
}

/// The player's pipes that are no part of a route found on the cleared board.
fn strays(state: &Pipes, route: &[Link]) -> impl Iterator<Item = Pos> {
    let belongs = |pos: Pos, form| {
        route
            .iter()
            .any(|link| link.pos == pos && link.form == form)
    };
    state
        .cells
        .iter()
        .filter_map(move |(pos, cell)| (!belongs(pos, cell.laid()?.form())).then_some(pos))
}

/// The whole line that wins by a route found on the cleared board.
fn rebuilding(state: &Pipes, route: &[Link]) -> Vec<Move> {
    let strays: Vec<Pos> = strays(state, route).collect();
    let mut cleared = state.clone();
    strays
        .iter()
        .for_each(|&pos| cleared.cells[pos] = Default::default());
    strays
        .into_iter()
        .map(Move::Remove)
        .chain(building(&cleared, route))
        .chain([Move::Flow])
        .collect()
}

/// The line that draws a route, for a game with few moves left. Not every route can be drawn.
fn in_one_stroke(state: &Pipes, route: &[Link]) -> Option<Vec<Move>> {
    let run: Vec<Pos> = [state.source]
        .into_iter()
        .chain(route.iter().map(|link| link.pos))
        .chain(state.targets())
        .collect();
    state
        .drawn(&run)
        .is_ok()
        .then(|| vec![Move::Draw(run), Move::Flow])
}

/// The moves that lay and turn a route's pipes, from the start outward.
fn building(state: &Pipes, route: &[Link]) -> impl Iterator<Item = Move> {
    route
        .iter()
        .flat_map(|&Link { pos, sides, form }| -> Vec<Move> {
            match state.cells[pos].pipe() {
                Some(pipe) => {
                    turns(pos, pipe, pipe.turned_to_cover(sides).unwrap_or(pipe)).collect()
                }
                None => Vec::from_iter(form.and_then(|form| {
                    Some(Move::Lay(pos, form.openings().turned_to_cover(sides)?))
                })),
            }
        })
}
