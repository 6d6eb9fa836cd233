//! Networks: deduction, and guessing where that stops.

mod deduce;

use std::ops::ControlFlow;

use super::within_limit;
use crate::engine::{Budget, Cancel, Grid, Verdict};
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

/// Turns the wrong pipe that is nearest to the source. If no solution agrees with the player's
/// pins, it first pulls one that is wrong.
pub fn hint(state: &Pipes, nodes: u64, cancel: &Cancel) -> Option<Move> {
    // It may search twice: with the pins, and without.
    let first = |held: &[Hold]| {
        let mut budget = Budget::cancellable(nodes / 2, cancel);
        solutions(state, held, &mut budget, ControlFlow::Break)
    };
    let layout = first(&[Hold::Bolted, Hold::Pinned]).or_else(|| first(&[Hold::Bolted]))?;
    let line = winning_line(state, &layout);
    let first_pin = line.iter().find(|step| matches!(step, Move::Pin(_)));
    first_pin.or(line.first()).cloned()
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
    let options = state.cells.values().iter().map(|&cell| match cell {
        Cell::Pipe(pipe, hold) if !held.contains(&hold) => pipe.rotations().collect(),
        _ => Options::from_iter([cell.openings()]),
    });
    let knowledge = Knowledge::new(&mesh, options)?;
    let mut last_guess = 0;
    search(&mesh, knowledge, &mut last_guess, budget, &mut visit).break_value()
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
    let mut line = Vec::new();
    for pos in solved.water().order {
        let Cell::Pipe(pipe, hold) = state.cells[pos] else {
            continue;
        };
        if hold == Hold::Pinned && pipe != layout[pos] {
            line.push(Move::Pin(pos));
        }
        line.extend(Move::turns(pos, pipe, layout[pos]));
    }
    line
}
