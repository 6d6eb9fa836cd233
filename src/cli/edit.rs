//! `edit`: the level editor.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, anyhow};

use super::{Exit, play};
use crate::app::Opening;
use crate::games::Game;
use crate::host::{Options, open_for_editing};

pub fn run(
    options: &Options,
    file: &Path,
    game: Option<&'static dyn Game>,
    script: Option<&Path>,
    out: &mut impl Write,
) -> Result<Exit> {
    let manuscript =
        open_for_editing(file, game, script.is_none()).map_err(|report| anyhow!(report))?;
    play::launch(options, None, script, out, |_| {
        Ok(Opening::Edit(Box::new(manuscript)))
    })
}
