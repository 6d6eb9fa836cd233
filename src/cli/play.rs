//! No subcommand: the app, on a terminal or under a script.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Result, anyhow};

use super::{Exit, complain};
use crate::app::Opening;
use crate::engine::listed;
use crate::games;
use crate::host::script::{Runner, Stop};
use crate::host::{Choice, Options, Storage, terminal};
use crate::store::files::cause;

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
    let (name, lines): (String, Box<dyn Read>) = if path == Path::new("-") {
        ("<stdin>".into(), Box::new(io::stdin().lock()))
    } else {
        let file =
            File::open(path).map_err(|error| anyhow!("{}: {}", path.display(), cause(&error)))?;
        (path.display().to_string(), Box::new(file))
    };
    let mut runner = Runner::new(options, seed)?;
    let opening = opening(0, runner.storage())?;
    match runner.run(opening, &name, lines, out) {
        Ok(()) => Ok(Exit::Done),
        Err(Stop::Failed(report)) => {
            complain(&report);
            Ok(Exit::CheckFailed)
        }
        Err(Stop::Malformed(report)) => Err(anyhow!(report)),
        Err(Stop::Output(error)) => Err(error.into()),
    }
}
