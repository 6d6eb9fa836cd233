//! `edit`: the level editor.

use std::io::Write;
use std::path::Path;

use anyhow::Result;

use super::{Exit, play};
use crate::app::Opening;
use crate::games::Game;
use crate::host::Options;

pub fn run(
    options: &Options,
    file: &Path,
    game: Option<&'static dyn Game>,
    script: Option<&Path>,
    out: &mut impl Write,
) -> Result<Exit> {
    play::launch(options, None, script, out, |_, storage| {
        Ok(Opening::Edit(storage.open_level(file, game)?))
    })
}
