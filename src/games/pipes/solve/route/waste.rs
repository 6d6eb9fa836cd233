//! What a move does to the number of pipes that a route will take in the end.

use super::search::{cost, shortest};
use super::site::Site;
use super::{find_route, strays};
use crate::engine::{Budget, Pos, Verdict};
use crate::games::pipes::rules::{Cell, Hold, Move, Pipes};
use crate::games::pipes::solve::Judgement;

/// The fewest pipes that will have been laid, if those of the player stay where they are. The inner
/// `None` is for no route at all, and the outer for a search that gave up.
pub fn final_count(state: &Pipes, budget: &mut Budget) -> Option<Option<u16>> {
    match shortest(&Site::new(state, |_| Some(Hold::Fixed)), budget) {
        Verdict::Winnable(route) => Some(Some(state.laid_count() as u16 + cost(&route))),
        Verdict::Impossible => Some(None),
        Verdict::Unknown => None,
    }
}

pub fn judge(before: &Pipes, step: &Move, after: &Pipes, budget: &mut Budget) -> Option<Judgement> {
    match *step {
        // A flow that spills is free, and only shows how things stand.
        Move::Flow if !before.works() => return None,
        Move::Flow => return Some(Judgement::Progress),
        Move::Rotate(pos, _) => return judge_turn(before, pos, after, budget),
        _ => {}
    }
    Some(
        match (final_count(before, budget)?, final_count(after, budget)?) {
            (Some(_), None) => Judgement::DeadEnd,
            (None, Some(_)) => Judgement::Progress,
            (Some(old), Some(new)) if new > old => Judgement::Detour(new - old),
            (Some(old), Some(new)) if new < old => Judgement::Progress,
            (Some(_), Some(_)) if matches!(step, Move::Lay(..) | Move::Draw(_)) => {
                Judgement::Progress
            }
            _ if helps_out(before, after, budget)? => Judgement::Roundabout,
            (None, None) => Judgement::StillStuck,
            (Some(_), Some(_)) => Judgement::Needless,
        },
    )
}

/// Whether it is one of several moves that lead from a detour or a dead end to the best route.
fn helps_out(before: &Pipes, after: &Pipes, budget: &mut Budget) -> Option<bool> {
    let best = find_route(&Site::cleared(before), budget)?;
    let [old, new] = [before, after].map(|state| strays(state, &best).len());
    Some(new < old || (new == old && after.laid_count() > before.laid_count()))
}

fn judge_turn(before: &Pipes, pos: Pos, after: &Pipes, budget: &mut Budget) -> Option<Judgement> {
    let fewest = cost(&find_route(
        &Site::new(before, |_| Some(Hold::Fixed)),
        budget,
    )?);
    // Whether the way on is no longer for the pipe staying as it lies, and whether it passes there.
    let mut as_it_lies = |state: &Pipes| {
        let mut site = Site::new(state, |_| Some(Hold::Fixed));
        site.cells[pos] = Cell::Pipe(state.cells[pos].openings(), Hold::Bolted);
        let route = find_route(&site, budget).filter(|route| cost(route) <= fewest)?;
        Some(route.iter().any(|link| link.pos == pos))
    };
    let judgement = match (as_it_lies(before), as_it_lies(after)) {
        _ if before.cells[pos] == after.cells[pos] => Judgement::Needless,
        (Some(true), Some(true)) => Judgement::Roundabout,
        (_, Some(true)) => Judgement::Progress,
        (Some(_), None) => Judgement::Spoils,
        (None, None) => Judgement::StillWrong,
        (_, Some(false)) => Judgement::Needless,
    };
    if budget.is_exhausted() {
        None
    } else {
        Some(judgement)
    }
}
