//! The most telling thing that is true of a slide: for it, or against it beside a better one.

use strum::IntoStaticStr;

use super::slid::Slid;
use crate::engine::Pos;
use crate::games::twenty48::rules::{Rank, Twenty48};
use crate::games::twenty48::solve::Goal;

/// Tiles this many ranks below the largest still matter.
const NOTABLE: Rank = 3;
/// From 16 up, a tile is worth a corner.
const LARGE: Rank = 4;
/// With more free cells than this, no spawn brings trouble at once.
const CROWDED: usize = 8;

pub struct Fact<C> {
    pub claim: C,
    /// As the board stands before the move.
    pub cells: Vec<Pos>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Merit {
    Win,
    Forced,
    /// It makes so many of this tile, and none larger.
    Merge(Rank, usize),
    /// Two of these end side by side.
    Pair(Rank),
    Corner {
        rank: Rank,
        was_there: bool,
    },
    /// This tile ends beside its double.
    Chain {
        rank: Rank,
        was_there: bool,
    },
    /// Before the spawn.
    Room {
        merges: usize,
        free: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Risk {
    MissesWin,
    TooSlow,
    /// The percentage of spawns after which nothing slides.
    Stuck(u32),
    LeavesCorner(Rank),
    /// The percentage of spawns after which every move takes this tile from its corner.
    ForcedOut(Rank, u32),
    MissesMerge(Rank),
    Apart(Rank),
    /// This tile ends away from its double.
    Unchained(Rank),
    /// The free cells, before the spawn.
    Crowded(usize),
}

fn fact<C>(claim: C, cells: Vec<Pos>) -> Fact<C> {
    Fact { claim, cells }
}

pub fn merit(slid: &Slid) -> Fact<Merit> {
    let Slid { before, after, .. } = slid;
    if after.is_goal_met() {
        let made = slid.largest_merge().map(|(_, pos)| pos);
        return fact(Merit::Win, slid.origins(made.as_slice()));
    }
    if before.open_ways().len() == 1 {
        return fact(Merit::Forced, Vec::new());
    }
    let top = after.top_rank();
    let is_notable = |rank: Rank| rank + NOTABLE >= top;
    // A pair counts as the tile that it will make, less a little for the wait.
    let merge = slid.largest_merge().map(|(rank, _)| {
        let mut made = slid.merged().to_vec();
        made.retain(|&pos| after.tiles[pos] == rank);
        // In a chain, one cell merges several times.
        made.sort();
        made.dedup();
        let claim = Merit::Merge(rank, made.len());
        (rank, fact(claim, slid.origins(&made)))
    });
    let pair = after
        .largest_neighbors(0)
        .map(|(rank, cells)| (rank, fact(Merit::Pair(rank), slid.origins(&cells))));
    let progress = [pair, merge]
        .into_iter()
        .flatten()
        .max_by_key(|(rank, _)| *rank);
    match progress {
        Some((rank, progress)) if is_notable(rank) => progress,
        Some((_, progress)) => order(slid).unwrap_or(progress),
        None => order(slid).unwrap_or_else(|| room(slid)),
    }
}

/// What it does for the order of the large tiles.
fn order(slid: &Slid) -> Option<Fact<Merit>> {
    let Slid { before, after, .. } = slid;
    let top = after.top_rank();
    if top < LARGE {
        return None;
    }
    let corner = after.corner_with(top);
    let corner_fact = |pos, was_there| {
        let claim = Merit::Corner {
            rank: top,
            was_there,
        };
        fact(claim, slid.origins(&[pos]))
    };
    if let Some(pos) = corner
        && before.tiles[pos] != top
    {
        return Some(corner_fact(pos, false));
    }
    let chain = after
        .largest_neighbors(1)
        .filter(|&(rank, _)| rank + NOTABLE >= top);
    let chain = chain.map(|(rank, cells)| {
        let was_there = before
            .largest_neighbors(1)
            .is_some_and(|(old, _)| old >= rank);
        (
            was_there,
            fact(Merit::Chain { rank, was_there }, slid.origins(&cells)),
        )
    });
    match (chain, corner) {
        (Some((false, new_chain)), _) => Some(new_chain),
        _ if slid.merged().len() > 1 => Some(room(slid)),
        (_, Some(pos)) => Some(corner_fact(pos, true)),
        (chain, None) => chain.map(|(_, kept)| kept),
    }
}

fn room(slid: &Slid) -> Fact<Merit> {
    let claim = Merit::Room {
        merges: slid.merged().len(),
        free: slid.after.empty_cells().len(),
    };
    fact(claim, slid.origins(slid.merged()))
}

/// What `worse` has against it, and `better` has not.
pub fn risk(worse: &Slid, better: &Slid) -> Option<Fact<Risk>> {
    if better.after.is_goal_met() && !worse.after.is_goal_met() {
        return Some(fact(Risk::MissesWin, Vec::new()));
    }
    if is_too_slow(worse) && !is_too_slow(better) {
        return Some(fact(Risk::TooSlow, Vec::new()));
    }
    let stuck = |slid| chance(slid, Twenty48::is_stuck);
    if stuck(worse) > stuck(better) {
        return Some(fact(Risk::Stuck(stuck(worse)), Vec::new()));
    }
    risk_to_corner(worse, better).or_else(|| lesser_gain(worse, better))
}

/// Even if a 4 spawns.
fn is_too_slow(slid: &Slid) -> bool {
    let ranks = slid.after.tiles.values().iter().copied().chain([2]);
    Goal::of(&slid.after).is_some_and(|goal| goal.is_hopeless(ranks, 0))
}

/// The percentage of spawns that lead to such a game, where that can be told.
fn chance(slid: &Slid, is_such: impl Fn(&Twenty48) -> bool) -> u32 {
    if slid.after.empty_cells().len() > CROWDED || slid.before.moves_to_stone() == Some(1) {
        return 0;
    }
    let mut such = 0;
    let mut all = 0;
    for (future, chances) in slid.futures() {
        all += chances;
        if is_such(&future) {
            such += chances;
        }
    }
    (100 * such + all / 2) / all.max(1)
}

fn risk_to_corner(worse: &Slid, better: &Slid) -> Option<Fact<Risk>> {
    let top = worse.before.top_rank();
    let corner = worse.before.corner_with(top)?;
    if top < LARGE || better.after.corner_with(top).is_none() {
        return None;
    }
    if worse.after.corner_with(top).is_none() {
        return Some(fact(Risk::LeavesCorner(top), vec![corner]));
    }
    let forces_out = |future: &Twenty48| {
        let ways = future.open_ways();
        let leaves = |&dir| Slid::of(future, dir).after.corner_with(top).is_none();
        !ways.is_empty() && ways.iter().all(leaves)
    };
    let percent = chance(worse, forces_out);
    if percent <= chance(better, forces_out) {
        return None;
    }
    Some(fact(Risk::ForcedOut(top, percent), vec![corner]))
}

/// The largest thing that only `better` does.
fn lesser_gain(worse: &Slid, better: &Slid) -> Option<Fact<Risk>> {
    let made = worse.largest_merge().map_or(0, |(rank, _)| rank);
    let largest = |step| {
        worse
            .after
            .largest_neighbors(step)
            .map_or(0, |(rank, _)| rank)
    };
    let count = |rank| {
        worse
            .after
            .tiles
            .values()
            .iter()
            .filter(|&&it| it == rank)
            .count()
    };
    let mut gains = Vec::new();
    if let Some((rank, cells)) = better.after.largest_neighbors(1)
        && rank > largest(1).max(made).max(largest(0))
        && count(rank).min(count(rank + 1)) > 0
    {
        gains.push((rank, fact(Risk::Unchained(rank), better.origins(&cells))));
    }
    if let Some((rank, cells)) = better.after.largest_neighbors(0)
        && rank > largest(0)
        && rank >= made
        && count(rank) > 1
    {
        gains.push((rank, fact(Risk::Apart(rank), better.origins(&cells))));
    }
    if let Some((rank, pos)) = better.largest_merge()
        && rank > made
    {
        gains.push((rank, fact(Risk::MissesMerge(rank), better.origins(&[pos]))));
    }
    if let Some((_, gain)) = gains.into_iter().max_by_key(|(rank, _)| *rank) {
        return Some(gain);
    }
    let free = worse.after.empty_cells().len();
    if free > CROWDED || free >= better.after.empty_cells().len() {
        return None;
    }
    Some(fact(Risk::Crowded(free), Vec::new()))
}
