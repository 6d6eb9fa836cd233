//! The solver: a beam search along the real random stream, widened until it wins.

use std::cmp::Reverse;
use std::iter::successors;

use super::after;
use super::value::Appraiser;
use crate::engine::{Budget, Status, Verdict};
use crate::games::match3::rules::{Move, Position, Swap};

/// The widest holds about 13 MB of positions.
const WIDTHS: [usize; 6] = [16, 64, 256, 1024, 4096, 16384];

/// A swap, and the place in the trail of the one before it.
#[derive(Clone, Copy)]
struct Link {
    swap: Swap,
    previous: Option<usize>,
}

pub fn solve(start: &Position, budget: &mut Budget) -> Verdict<Move> {
    let mut verdicts = WIDTHS.into_iter().map(|width| search(start, width, budget));
    verdicts.find(|verdict| *verdict != Verdict::Unknown).unwrap_or(Verdict::Unknown)
}

/// Keeps the best `width` positions after each move. If none was ever dropped, failure is proof.
fn search(start: &Position, width: usize, budget: &mut Budget) -> Verdict<Move> {
    let appraiser = Appraiser::new(&start.board);
    let mut trail: Vec<Link> = Vec::new();
    let mut beam = vec![(start.clone(), None)];
    let mut exhaustive = true;
    while !beam.is_empty() {
        let mut children = Vec::new();
        let mut best_win: Option<(u64, Link)> = None;
        for (parent, (position, previous)) in beam.iter().enumerate() {
            for swap in position.board.swaps() {
                let (next, link) = (after(position, swap, budget), Link { swap, previous: *previous });
                match next.tally.status {
                    Status::Playing => children.push((appraiser.value(&next), parent, link)),
                    Status::Won if best_win.is_none_or(|(score, _)| score < next.tally.score) => {
                        best_win = Some((next.tally.score, link));
                    }
                    _ => {}
                }
                if budget.is_exhausted() {
                    return best_win.map_or(Verdict::Unknown, |(_, last)| line(&trail, last));
                }
            }
        }
        if let Some((_, last)) = best_win {
            return line(&trail, last);
        }
        children.sort_by_key(|&(value, ..)| Reverse(value));
        exhaustive &= children.len() <= width;
        // Playing the chosen ones again is cheaper than keeping every child.
        let keep = |&(_, parent, link): &(i64, usize, Link)| {
            trail.push(link);
            (after(&beam[parent].0, link.swap, budget), Some(trail.len() - 1))
        };
        beam = children.iter().take(width).map(keep).collect();
    }
    if exhaustive { Verdict::Impossible } else { Verdict::Unknown }
}

fn line(trail: &[Link], last: Link) -> Verdict<Move> {
    let links = successors(Some(last), |link| link.previous.map(|index| trail[index]));
    let mut moves: Vec<Move> = links.map(|link| Move::Swap(link.swap)).collect();
    moves.reverse();
    Verdict::Winnable(moves)
}
