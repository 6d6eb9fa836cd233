//! `solve`: a winning line, as a script.

use std::io::Write;

use anyhow::Result;

use super::{Exit, complain};
use crate::engine::Cancel;
use crate::games::Finding;
use crate::host::Choice;

pub fn run(choice: &Choice, out: &mut impl Write) -> Result<Exit> {
    let failure = match choice.setup()?.solve(&Cancel::default()) {
        Finding::Winnable(line) => {
            line.iter()
                .try_for_each(|step| writeln!(out, "move {step}"))?;
            writeln!(out, "expect status = won")?;
            return Ok(Exit::Done);
        }
        Finding::Impossible => "impossible: no line of play wins",
        Finding::Unknown => "unknown: the search gave up",
        Finding::NoGoal => "no goal: this game cannot be won; choose a level, or try autoplay",
    };
    complain(failure);
    Ok(Exit::CheckFailed)
}
