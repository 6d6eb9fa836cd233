//! What the tray allows or forbids, and then the pipe.

use crate::engine::{Budget, Reason, Rules, Valued, counted, listed};
use crate::games::pipes::rules::{Form, Move, Pipes, Tray};
use crate::games::pipes::solve::{Shortfall, after, final_count, shortfall};

pub fn reason(state: &Pipes, choice: &Valued<Move>, budget: &mut Budget) -> Option<Reason> {
    let mut next = state.clone();
    next.apply(&choice.step).ok()?;
    let end = after(state, choice);
    let mut cells = choice.step.cells();
    let name = cells
        .first()
        .map_or("", |&pos| state.cells[pos].openings().name());
    let (rule, text) = match choice.step {
        Move::Flow | Move::Draw(_) if next.works() => {
            let spare = counted(next.tray.total().into(), "pipe");
            let verb = if choice.step == Move::Flow {
                "is"
            } else {
                "is then"
            };
            (
                "joined",
                format!("Every end {verb} joined, with {spare} to spare."),
            )
        }
        Move::Remove(_) => ("stray", removal(state, name, budget)),
        // Only a line that finishes the route shows what the tray is needed for.
        _ if !end.works() => return None,
        Move::Lay(_, pipe) => {
            let pipe = format!("a {} goes here", pipe.name());
            way_on(state, &end, &pipe, budget)
        }
        Move::Rotate(..) => {
            let pipe = format!("the route runs through this {name}");
            way_on(state, &end, &pipe, budget)
        }
        _ => way_on(&next, &end, "the route goes on from here", budget),
    };
    if choice.step == Move::Flow {
        cells.extend(state.targets());
    }
    Some(Reason { rule, text, cells })
}

/// The share of the route that is built. A dead end counts for little.
pub fn progress(state: &Pipes, best: &Valued<Move>) -> f32 {
    let built = state.laid_count() as f32 + 1.0;
    match best.step {
        Move::Flow => 1.0,
        Move::Remove(_) => 0.2,
        _ => 0.5 + 0.5 * (built - 1.0) / (built + best.then.len() as f32),
    }
}

fn removal(state: &Pipes, name: &str, budget: &mut Budget) -> String {
    match final_count(state, budget) {
        Some(Some(_)) => format!("A route without this {name} takes fewer pipes."),
        Some(None) => format!(
            "The tray cannot finish a route with your pipes where they are, so this {name} comes up."
        ),
        None => {
            format!("No route was found with your pipes where they are, so this {name} comes up.")
        }
    }
}

/// `end` is the game with the route finished.
fn way_on(state: &Pipes, end: &Pipes, pipe: &str, budget: &mut Budget) -> (&'static str, String) {
    let needs = Tray(Form::ALL.map(|form| state.tray[form].saturating_sub(end.tray[form])));
    if needs.total() == 0 {
        return (
            "tray",
            format!("No more is needed from the tray, and {pipe}."),
        );
    }
    if let Some(Shortfall { form, needed }) = shortfall(state, needs.total(), budget) {
        let needed = some(form, needed);
        let held = match state.tray[form] {
            0 => "none".into(),
            count => count.to_string(),
        };
        let text = format!("A shorter route takes {needed} and the tray has {held}, so {pipe}.");
        return ("shortfall", text);
    }
    let needs = listed(needs.forms().map(|form| some(form, needs[form])), "and");
    (
        "tray",
        format!("The tray has the {needs} needed, and {pipe}."),
    )
}

pub fn some(form: Form, count: u16) -> String {
    match form {
        Form::Cross if count > 1 => format!("{count} crosses"),
        _ => counted(count.into(), form.name()),
    }
}
