//! `edit`: the level editor.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use super::{Exit, play};
use crate::app::Opening;
use crate::games::{Game, Setup};
use crate::host::{Options, game_name};

#[derive(Args)]
pub struct Arguments {
    /// The level file; it need not exist yet
    file: PathBuf,
    /// The game, for a new level
    #[arg(short, long, value_parser = game_name())]
    game: Option<&'static dyn Game>,
    /// Start the new level as a copy of this built-in one
    #[arg(long, visible_alias = "from", value_name = "NUMBER", requires = "game")]
    level: Option<usize>,
    /// Work the editor from a script; - is standard input
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
}

pub fn run(options: &Options, arguments: &Arguments, out: &mut impl Write) -> Result<Exit> {
    let Arguments { file, game, .. } = arguments;
    let mut model = None;
    if let (Some(game), Some(number)) = (*game, arguments.level) {
        ensure!(
            !file.exists(),
            "{} exists already; give the copy a new name, or leave out --level",
            file.display()
        );
        model = Some(Setup::built_in(game, number, None)?);
    }
    play::launch(
        options,
        None,
        arguments.script.as_deref(),
        out,
        |_, storage| {
            let mut level = storage.open_level(file, *game)?;
            if let Some(model) = &model {
                level.start_from(model);
            }
            Ok(Opening::Edit(level))
        },
    )
}
