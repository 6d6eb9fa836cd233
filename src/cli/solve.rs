//! `solve`: a winning line, as a script.

use std::io::Write;

use anyhow::Result;

use super::{Exit, complain};
use crate::engine::Cancel;
use crate::games::Finding;
use crate::host::Choice;

pub fn run(choice: &Choice, standalone: bool, out: &mut impl Write) -> Result<Exit> {
    let setup = choice.setup()?;
    let failure = match setup.solve(&Cancel::default()) {
        Finding::Winnable(line) => {
            if standalone {
                writeln!(out, "{}", choice.open_line(&setup)?)?;
            }
            line.iter()
                .try_for_each(|step| writeln!(out, "move {step}"))?;
            writeln!(out, "expect status = won")?;
            return Ok(Exit::Done);
        }
        Finding::Impossible(reason) => format!("impossible: {reason}"),
        Finding::Unknown => "unknown: the search gave up".into(),
        Finding::NoGoal => {
            "no goal: this game cannot be won; choose a level, or try autoplay".into()
        }
    };
    complain(&failure);
    Ok(Exit::CheckFailed)
}
