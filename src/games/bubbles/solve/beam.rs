//! The solver: a beam search that knows the random stream, run ever wider until it finds a win.

use super::cost::{LOST, WON};
use super::options::{self, Turn};
use crate::engine::{Budget, Verdict};
use crate::games::bubbles::rules::{Bubbles, Move};

const FIRST_WIDTH: usize = 4;
/// Positions kept from one shot to the next. It bounds the memory that a search takes.
const WIDEST: usize = 4096;
/// A level without a shot limit could be played for ever.
const LONGEST_LINE: usize = 600;

struct Node {
    state: Bubbles,
    line: Vec<Turn>,
}

pub fn solve(start: &Bubbles, budget: &mut Budget) -> Verdict<Move> {
    let mut width = FIRST_WIDTH;
    loop {
        match search(start, width, budget) {
            Verdict::Unknown if width < WIDEST && !budget.is_exhausted() => width *= 4,
            verdict => return verdict,
        }
    }
}

fn search(start: &Bubbles, width: usize, budget: &mut Budget) -> Verdict<Move> {
    let mut beam = vec![Node { state: start.clone(), line: Vec::new() }];
    let mut covers_every_line = true;
    for _ in 0..LONGEST_LINE {
        let mut turns: Vec<(&Node, Turn)> = Vec::new();
        for node in &beam {
            let options = options::all(&node.state);
            if let Some(win) = options.first().filter(|turn| turn.cost == WON) {
                return Verdict::Winnable(
                    node.line.iter().chain([win]).flat_map(|turn| turn.moves()).collect(),
                );
            }
            if !budget.spend(options.len() as u64) {
                return Verdict::Unknown;
            }
            // Two angles that agree on a twin's first cell may differ on its second.
            covers_every_line &= !node.state.twin;
            if node.state.tally.moves_left() != Some(1) {
                turns.extend(options.into_iter().filter(|turn| turn.cost < LOST).map(|turn| (node, turn)));
            }
        }
        turns.sort_by_key(|(_, turn)| turn.cost);
        let mut turns = turns.into_iter();
        let next = advance(&mut turns, width);
        covers_every_line &= turns.next().is_none();
        if next.is_empty() {
            return if covers_every_line { Verdict::Impossible } else { Verdict::Unknown };
        }
        beam = next;
    }
    Verdict::Unknown
}

/// Plays turns, which come cheapest first, until they have led to `width` different positions.
fn advance<'a>(turns: &mut impl Iterator<Item = (&'a Node, Turn)>, width: usize) -> Vec<Node> {
    let mut next: Vec<Node> = Vec::new();
    while next.len() < width
        && let Some((parent, turn)) = turns.next()
    {
        let mut state = parent.state.clone();
        turn.play(&mut state);
        // How a position came about makes no difference to what can follow.
        (state.last_shot, state.tally.score) = Default::default();
        let costs_alike = |node: &&Node| node.line.last().is_some_and(|last| last.cost == turn.cost);
        let is_known = next.iter().rev().take_while(costs_alike).any(|node| node.state == state);
        if state.tally.is_playing() && !is_known {
            next.push(Node { state, line: [&parent.line[..], &[turn]].concat() });
        }
    }
    next
}
