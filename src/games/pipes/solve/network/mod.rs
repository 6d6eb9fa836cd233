//! Networks: deduction, and guessing where that stops.

mod deduce;
mod generate;

use std::ops::ControlFlow;

use deduce::{Knowledge, Mesh, Options};
pub(super) use generate::generate;

use super::{turns, within_limit};
use crate::engine::{Budget, Grid, Verdict};
use crate::games::pipes::level::distance;
use crate::games::pipes::rules::{Cell, Hold, Move, Openings, Pipes};

pub fn solve(state: &Pipes, budget: &mut Budget) -> Verdict<Move> {
    let first_that_fits = |layout: Grid<Openings>| match line(state, &layout) {
        line if within_limit(state, &line) => ControlFlow::Break(line),
        _ => ControlFlow::Continue(()),
    };
    match solutions(state, &[Hold::Bolted], budget, first_that_fits) {
        Some(line) => Verdict::Winnable(line),
        None if budget.is_exhausted() => Verdict::Unknown,
        None => Verdict::Impossible,
    }
}

/// Turns the wrong pipe that is nearest to the source. If no solution agrees with the player's
/// pins, it first pulls one that is wrong.
pub fn hint(state: &Pipes, budget: impl Fn() -> Budget) -> Option<Move> {
    let first = |held: &[Hold]| solutions(state, held, &mut budget(), ControlFlow::Break);
    let layout = first(&[Hold::Bolted, Hold::Pinned]).or_else(|| first(&[Hold::Bolted]))?;
    line(state, &layout).into_iter().min_by_key(Move::counts)
}

/// Shows `visit` one solution after another, until it breaks with a result. Pipes with a hold in
/// `held` stay as they are, and where there is a choice, the way that a pipe lies is tried first.
pub(super) fn solutions<T>(
    state: &Pipes,
    held: &[Hold],
    budget: &mut Budget,
    mut visit: impl FnMut(Grid<Openings>) -> ControlFlow<T>,
) -> Option<T> {
    let mesh = Mesh::new(state.cells.size(), state.wrap);
    let options = state.cells.values().iter().map(|&cell| match cell {
        Cell::Pipe(pipe, hold) if !held.contains(&hold) => pipe.rotations().collect(),
        _ => Options::from_iter([cell.openings()]),
    });
    search(
        &mesh,
        Knowledge::new(&mesh, options)?,
        &mut 0,
        budget,
        &mut visit,
    )
    .break_value()
}

fn search<T>(
    mesh: &Mesh,
    mut knowledge: Knowledge,
    last_guess: &mut usize,
    budget: &mut Budget,
    visit: &mut impl FnMut(Grid<Openings>) -> ControlFlow<T>,
) -> ControlFlow<T> {
    if !budget.spend(mesh.size.area() as u64 / 16) || knowledge.deduce(budget).is_none() {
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
    knowledge
        .options(cell)
        .all()
        .iter()
        .try_for_each(|&rotation| {
            let mut guess = knowledge.clone();
            guess.assume(cell, rotation);
            *last_guess = cell;
            search(mesh, guess, last_guess, budget, visit)
        })
}

/// The moves that turn a network into a solution of it, in the order in which the water gets there.
fn line(state: &Pipes, layout: &Grid<Openings>) -> Vec<Move> {
    let cells = Grid::from_fn(layout.size(), |pos| Cell::Pipe(layout[pos], Hold::Fixed));
    let mut line = Vec::new();
    for pos in (Pipes {
        cells,
        ..state.clone()
    })
    .water()
    .order
    {
        if let Cell::Pipe(pipe, hold) = state.cells[pos] {
            line.extend((hold == Hold::Pinned && pipe != layout[pos]).then_some(Move::Pin(pos)));
            line.extend(turns(pos, pipe, layout[pos]));
        }
    }
    line
}
