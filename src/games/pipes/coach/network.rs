//! A deduction in words.

use crate::engine::{Budget, Dir, Pos, Reason, Valued, listed, sentence};
use crate::games::pipes::rules::{Cell, Form, Move, Openings, Pipes};
use crate::games::pipes::solve::{Deduction, Rule, explain, ways_to_lie};

pub fn reason(state: &Pipes, choice: &Valued<Move>, budget: &mut Budget) -> Option<Reason> {
    let pos = *choice.step.cells().first()?;
    let deduction = explain(state, pos)?;
    let text = match deduction.rule {
        Rule::Edge => by_walls(state, &deduction),
        Rule::Neighbor => by_neighbors(&deduction),
        Rule::Island | Rule::Loop => by_groups(&deduction).into(),
        Rule::Trial if ways_to_lie(state, pos, budget) == Some(1) => {
            "No simple rule decides it, but every other way ends in a contradiction.".into()
        }
        Rule::Trial => "No simple rule decides it, but this way leads to a solution.".into(),
    };
    let told = (deduction.joins | deduction.avoids).dirs();
    let mut cited = &deduction.island | &deduction.ring;
    cited.extend(told.filter_map(|dir| state.neighbor(pos, dir)));
    Some(Reason {
        rule: deduction.rule.into(),
        text,
        cells: [pos].into_iter().chain(cited).collect(),
    })
}

/// The share of all openings that are joined.
pub fn progress(state: &Pipes) -> f32 {
    let pipes = state.cells.values().iter().filter_map(|cell| cell.pipe());
    let openings: u16 = pipes.map(Openings::count).sum();
    1.0 - state.loose_count() as f32 / f32::from(openings.max(1))
}

fn by_walls(state: &Pipes, &Deduction { pos, walls, .. }: &Deduction) -> String {
    let place = walls.dirs().next().map_or("", |dir| wall(state, pos, dir));
    match state.cells[pos].openings().form() {
        Some(Form::Straight) => format!("A straight {place} must lie along it."),
        Some(Form::Curve) => "A curve in a corner must run along both walls.".into(),
        Some(Form::Tee | Form::Cross) => format!("A tee {place} must turn its back on it."),
        None => "A tap that is shut in on three sides must open on the fourth.".into(),
    }
}

fn wall(state: &Pipes, pos: Pos, dir: Dir) -> &'static str {
    match state.neighbor(pos, dir).map(|next| state.cells[next]) {
        None => "on the edge",
        Some(Cell::Pipe(..)) => "beside a barrier",
        Some(_) => "beside a gap",
    }
}

fn by_neighbors(deduction: &Deduction) -> String {
    let Deduction { joins, avoids, .. } = *deduction;
    let [joined, avoided] = [joins, avoids].map(pipes_at);
    let known = match (joins, avoids) {
        (_, Openings::NONE) => format!("{joined} must point at it"),
        (Openings::NONE, _) => format!("{avoided} cannot point at it"),
        _ => format!("{joined} must point at it and {avoided} cannot"),
    };
    sentence(&format!("{known}, so one way is left"))
}

fn pipes_at(sides: Openings) -> String {
    let place = |dir| match dir {
        Dir::Up => "above",
        Dir::Down => "below",
        Dir::Left => "on the left",
        Dir::Right => "on the right",
    };
    match sides.count() {
        1 => format!("the pipe {}", listed(sides.dirs().map(place), "and")),
        _ => format!("the pipes {}", listed(sides.dirs().map(place), "and")),
    }
}

fn by_groups(deduction: &Deduction) -> &'static str {
    match (deduction.island.is_empty(), deduction.ring.is_empty()) {
        (_, true) => "Any other way that fits would close pipes off as an island.",
        (true, _) => "Any other way that fits would close a loop.",
        _ => "Any other way that fits would close a loop or an island.",
    }
}
