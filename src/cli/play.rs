//! No subcommand: the app, on a terminal or under a script.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Result, anyhow};

use super::{Exit, complain, file_error};
use crate::app::Opening;
use crate::engine::listed;
use crate::games;
use crate::host::script::{Files, Runner, Stop};
use crate::host::{Choice, Options, Storage, terminal};
use crate::store::levels::STDIN;

pub fn run(
    options: &Options,
    mut choice: Choice,
    script: Option<&Path>,
    out: &mut impl Write,
) -> Result<Exit> {
    let command = std::env::var_os("SSH_ORIGINAL_COMMAND").unwrap_or_default();
    if options.kiosk && !command.is_empty() {
        // A guest's words are never run, parsed as flags or echoed: only looked up as a name.
        let names = games::ALL.iter().map(|game| game.about().name);
        let game = games::find(command.to_string_lossy().trim());
        choice = Choice::default();
        choice.game = Some(game.map_err(|_| {
            anyhow!(
                "only a game's name is accepted here: {}",
                listed(names, "or")
            )
        })?);
    }
    launch(options, choice.seed, script, out, |seed, _| {
        choice.opening_or_resume(seed, options.kiosk)
    })
}

/// `opening` is given the seed for a game that has none of its own.
pub fn launch(
    options: &Options,
    seed: Option<u32>,
    script: Option<&Path>,
    out: &mut impl Write,
    opening: impl FnOnce(u32, &mut Storage) -> Result<Opening>,
) -> Result<Exit> {
    let Some(path) = script else {
        return terminal::run(options, opening).map(|()| Exit::Done);
    };
    let (name, lines) = open_input(path)?;
    let mut runner = Runner::new(options, seed, Files::beside(path, None))?;
    let opening = opening(0, runner.storage())?;
    let Err(stopped) = runner.run(opening, lines, out) else {
        return Ok(Exit::Done);
    };
    let report = stopped.report(&name);
    match stopped.stop {
        Stop::Failed(_) => {
            complain(&report);
            Ok(Exit::CheckFailed)
        }
        Stop::Malformed(_) => Err(anyhow!(report)),
        Stop::Output(error) => Err(error.into()),
    }
}

/// What messages call it, and its bytes.
fn open_input(path: &Path) -> Result<(String, Box<dyn Read>)> {
    if path == Path::new("-") {
        return Ok((STDIN.into(), Box::new(io::stdin().lock())));
    }
    let file = File::open(path).map_err(|error| file_error(path, &error))?;
    Ok((path.display().to_string(), Box::new(file)))
}
