//! What the tray allows or forbids, and then the pipe.

use crate::engine::{Budget, Reason, Rules, Valued, counted, listed};
use crate::games::pipes::rules::{Form, Move, Pipes, Tray};
use crate::games::pipes::solve::{Shortfall, final_count, shortfall};

pub fn reason(state: &Pipes, choice: &Valued<Move>, budget: &mut Budget) -> Option<Reason> {
    let mut after = state.clone();
    after.apply(&choice.step).ok()?;
    let mut cells = choice.step.cells();
    let name = cells
        .first()
        .map_or("", |&pos| state.cells[pos].openings().name());
    let (rule, text) = match choice.step {
        Move::Flow | Move::Draw(_) if after.works() => {
            let spare = counted(after.tray.total().into(), "pipe");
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
        Move::Lay(_, pipe) => way_on(
            state,
            choice,
            &format!("a {} goes here", pipe.name()),
            budget,
        ),
        Move::Rotate(..) => way_on(
            state,
            choice,
            &format!("the way passes this {name}"),
            budget,
        ),
        _ => way_on(&after, choice, "the way goes on from here", budget),
    };
    if choice.step == Move::Flow {
        cells.extend(state.targets());
    }
    Some(Reason { rule, text, cells })
}

/// The share of the way that is built. A dead end counts for little.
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
        Some(Some(_)) => format!("A way without this {name} takes fewer pipes."),
        Some(None) => format!(
            "The tray cannot finish any way with your pipes where they are, so this {name} goes."
        ),
        None => format!("No way was found with your pipes where they are, so this {name} goes."),
    }
}

fn way_on(
    state: &Pipes,
    choice: &Valued<Move>,
    pipe: &str,
    budget: &mut Budget,
) -> (&'static str, String) {
    let mut needs = Tray::default();
    for step in choice.line() {
        if let Move::Lay(_, pipe) = *step {
            needs.put_back(pipe);
        }
    }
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
        let text = format!("A shorter way takes {needed} and the tray has {held}, so {pipe}.");
        return ("shortfall", text);
    }
    let needs = listed(needs.forms().map(|form| some(form, needs[form])), "and");
    (
        "tray",
        format!("The tray has the {needs} needed, and {pipe}."),
    )
}

fn some(form: Form, count: u16) -> String {
    match form {
        Form::Cross if count > 1 => format!("{count} crosses"),
        _ => counted(count.into(), form.name()),
    }
}
