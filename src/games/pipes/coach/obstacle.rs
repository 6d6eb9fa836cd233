//! Why a level has no solution, in its author's terms.

use crate::engine::{Budget, Dir, Pos, Solver, Verdict, counted, listed};
use crate::games::pipes::rules::{Cell, Form, Hold, Move, Openings, Pipes, Tray, Variant};

pub fn of(state: &Pipes, budget: &mut Budget) -> Option<String> {
    let mut unlimited = state.clone();
    unlimited.tally.move_limit = None;
    match (unlimited.solve(budget), state.variant) {
        (Verdict::Winnable(line), _) => Some(format!(
            "the solution that was found takes {}, and the limit is {}",
            counted(line.iter().filter(|step| step.is_counted()).count(), "move"),
            state.tally.move_limit?
        )),
        (Verdict::Impossible, Variant::Route) => of_route(&unlimited, budget),
        (Verdict::Impossible, Variant::Network) => of_network(state),
        (Verdict::Unknown, _) => None,
    }
}

fn of_route(state: &Pipes, budget: &mut Budget) -> Option<String> {
    let mut stocked = state.clone();
    stocked.tray = Tray([state.cells.size().area() as u16; 4]);
    let line = match stocked.solve(budget) {
        Verdict::Winnable(line) => line,
        Verdict::Impossible => return Some(walled_off(&stocked, budget)),
        Verdict::Unknown => return None,
    };
    let mut needed = Tray::default();
    for step in line {
        if let Move::Lay(_, pipe) = step {
            needed.put_back(pipe);
        }
    }
    Some(format!(
        "no route can be laid with {}; {} would do",
        contents(state.tray),
        contents(needed)
    ))
}

fn contents(tray: Tray) -> String {
    if tray.total() == 0 {
        return "an empty tray".into();
    }
    let some = |form: Form| super::route::some(form, tray[form]);
    listed(tray.forms().map(some), "and")
}

/// Of a game with pipes to spare.
fn walled_off(state: &Pipes, budget: &mut Budget) -> String {
    let is_cut_off = |&end: &Pos| {
        let mut alone = state.clone();
        for other in state.targets().filter(|&other| other != end) {
            alone.cells[other] = Cell::Rock;
        }
        alone.solve(budget) == Verdict::Impossible
    };
    match state.targets().find(is_cut_off) {
        Some(end) => format!("no route reaches the end at {end}, whatever the tray holds"),
        None => "no route reaches all ends at once, whatever the tray holds".into(),
    }
}

fn of_network(state: &Pipes) -> Option<String> {
    if let Some(pos) = state.targets().find(|&pos| !has_room(state, pos)) {
        let name = state.cells[pos].openings().name();
        return Some(format!("the {name} at {pos} always has a loose opening"));
    }
    let count = |pos| usize::from(state.cells[pos].openings().count());
    let openings: usize = state.targets().map(count).sum();
    let pipes = state.targets().count();
    let needed = 2 * (pipes - 1);
    if openings < needed {
        return Some(format!(
            "{pipes} pipes need {needed} openings to be joined, and these have {openings}"
        ));
    }
    if openings % 2 == 1 {
        return Some(format!(
            "the pipes have {openings} openings, so one is always left over"
        ));
    }
    Some("however the pipes are turned, some stay loose or apart".into())
}

/// Whether the pipe can face so that each of its openings has a neighbor.
fn has_room(state: &Pipes, pos: Pos) -> bool {
    let has_neighbor = |&dir: &Dir| {
        let next = state.neighbor(pos, dir);
        next.is_some_and(|next| state.cells[next].pipe().is_some()) && !state.is_barred(pos, dir)
    };
    let room: Openings = Dir::ALL.into_iter().filter(has_neighbor).collect();
    match state.cells[pos] {
        Cell::Pipe(pipe, Hold::Bolted) => room.covers(pipe),
        cell => cell.openings().rotations().any(|pipe| room.covers(pipe)),
    }
}
