//! Networks: deduction, and guessing where that stops.

mod deduce;
mod steps;

use std::ops::ControlFlow;

pub use steps::{Deduction, Rule};

use super::{Judgement, within_limit};
use crate::engine::{Budget, Cancel, Grid, Pos, Verdict};
use crate::games::pipes::rules::{Cell, Hold, Mesh, Move, Openings, Pipes, distance};
use deduce::{Knowledge, Options};

pub fn solve(state: &Pipes, budget: &mut Budget) -> Verdict<Move> {
    let first_that_fits = |layout: Grid<Openings>| {
        let line = winning_line(state, &layout);
        if within_limit(state, &line) {
            ControlFlow::Break(line)
        } else {
            ControlFlow::Continue(())
        }
    };
    match solutions(state, &[Hold::Bolted], budget, first_that_fits) {
        Some(line) => Verdict::Winnable(line),
        None if budget.is_exhausted() => Verdict::Unknown,
        None => Verdict::Impossible,
    }
}

/// The moves that set right the wrong pipe which the simplest deduction leads to.
pub fn plan(state: &Pipes, nodes: u64, cancel: &Cancel) -> Option<Vec<Move>> {
    // It may search twice: with the pins, and without.
    let first = |held: &[Hold]| {
        let mut budget = Budget::cancellable(nodes / 2, cancel);
        solutions(state, held, &mut budget, ControlFlow::Break)
    };
    let layout = first(&[Hold::Bolted, Hold::Pinned]).or_else(|| first(&[Hold::Bolted]))?;
    let is_wrong = |pos| state.cells[pos].openings() != layout[pos];
    let Deduction { pos, .. } = steps::simplest(state, is_wrong)?;
    Some(mending(state, pos, layout[pos]))
}

/// How the pipe at `pos` can be worked out.
pub fn explain(state: &Pipes, pos: Pos) -> Option<Deduction> {
    steps::simplest(state, |other| other == pos)
}

/// How many ways the pipe at `pos` faces in all solutions. `None` if the search gave up.
pub fn ways_to_lie(state: &Pipes, pos: Pos, budget: &mut Budget) -> Option<usize> {
    let rotations = state.cells[pos].openings().rotations();
    let ways = rotations
        .filter(|&pipe| may_lie(state, pos, pipe, budget))
        .count();
    if budget.is_exhausted() {
        None
    } else {
        Some(ways)
    }
}

fn may_lie(state: &Pipes, pos: Pos, pipe: Openings, budget: &mut Budget) -> bool {
    let mut held = state.clone();
    held.cells[pos] = Cell::Pipe(pipe, Hold::Bolted);
    solutions(&held, &[Hold::Bolted], budget, ControlFlow::Break).is_some()
}

pub fn judge(before: &Pipes, step: &Move, after: &Pipes, budget: &mut Budget) -> Option<Judgement> {
    let (Move::Rotate(pos, _) | Move::Pin(pos)) = *step else {
        return None;
    };
    let mut is_right = |state: &Pipes| may_lie(state, pos, state.cells[pos].openings(), budget);
    let is_pinned = matches!(after.cells[pos], Cell::Pipe(_, Hold::Pinned));
    let judgement = match (is_right(before), is_right(after)) {
        (_, false) if is_pinned => Judgement::WrongPin,
        _ if matches!(step, Move::Pin(_)) => return None,
        (false, true) => Judgement::Progress,
        (false, false) => Judgement::StillWrong,
        (true, false) => Judgement::Spoils,
        (true, true) if before.cells[pos] == after.cells[pos] => Judgement::Needless,
        (true, true) => Judgement::Roundabout,
    };
    if budget.is_exhausted() {
        None
    } else {
        Some(judgement)
    }
}

/// Shows `visit` one solution after another, until it breaks with a result. Pipes with a hold in
/// `held` stay as they are, and where there is a choice, the way that a pipe lies is tried first.
pub(super) fn solutions<T>(
    state: &Pipes,
    held: &[Hold],
    budget: &mut Budget,
    mut visit: impl FnMut(Grid<Openings>) -> ControlFlow<T>,
) -> Option<T> {
    let mesh = state.mesh();
    let knowledge = at_first_sight(state, &mesh, held)?;
    let mut last_guess = 0;
    search(&mesh, knowledge, &mut last_guess, budget, &mut visit).break_value()
}

fn at_first_sight<'a>(state: &Pipes, mesh: &'a Mesh, held: &[Hold]) -> Option<Knowledge<'a>> {
    let options = state.cells.values().iter().map(|&cell| match cell {
        Cell::Pipe(pipe, hold) if !held.contains(&hold) => pipe.rotations().collect(),
        _ => Options::from_iter([cell.openings()]),
    });
    Knowledge::new(mesh, options)
}

fn search<T>(
    mesh: &Mesh,
    mut knowledge: Knowledge,
    last_guess: &mut usize,
    budget: &mut Budget,
    visit: &mut impl FnMut(Grid<Openings>) -> ControlFlow<T>,
) -> ControlFlow<T> {
    if !budget.spend(mesh.size.area() as u64 / 16) || knowledge.deduce(budget).is_err() {
        return ControlFlow::Continue(());
    }
    // Guesses stay close together, so that a wrong one is found out before others pile up on it.
    // After a dead end they go back there first, which shows at once whether the cause is gone.
    let nearest = knowledge
        .undecided()
        .min_by_key(|&cell| distance(mesh.pos(cell), mesh.pos(*last_guess)));
    let Some(cell) = nearest else {
        return visit(knowledge.layout());
    };
    for &rotation in knowledge.options(cell).all() {
        let mut guess = knowledge.clone();
        guess.assume(cell, rotation);
        *last_guess = cell;
        search(mesh, guess, last_guess, budget, visit)?;
    }
    ControlFlow::Continue(())
}

/// The moves that turn a network into a solution of it, in the order in which the water gets there.
fn winning_line(state: &Pipes, layout: &Grid<Openings>) -> Vec<Move> {
    let mut solved = state.clone();
    solved.cells = Grid::from_fn(layout.size(), |pos| Cell::Pipe(layout[pos], Hold::Fixed));
    let order = solved.water().order.into_iter();
    order
        .flat_map(|pos| mending(state, pos, layout[pos]))
        .collect()
}

/// The moves that have one pipe face a given way.
fn mending(state: &Pipes, pos: Pos, wanted: Openings) -> Vec<Move> {
    let mut line = Vec::new();
    if let Cell::Pipe(pipe, hold) = state.cells[pos] {
        if hold == Hold::Pinned && pipe != wanted {
            line.push(Move::Pin(pos));
        }
        line.extend(Move::turns(pos, pipe, wanted));
    }
    line
}
