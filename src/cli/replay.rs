//! `replay`: watches a record, or verifies it.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, anyhow, bail};

use super::{Exit, complain, play};
use crate::app::{Opening, duel_state, game_state};
use crate::host::Options;
use crate::play::Play;
use crate::store::{BrokenRecord, Record, Tail};

pub fn run(
    options: &Options,
    file: &Path,
    verify: bool,
    script: Option<&Path>,
    out: &mut impl Write,
) -> Result<Exit> {
    let record = read(file, verify)?;
    if !verify {
        return play::launch(options, None, script, out, |_, _| {
            Ok(Opening::Replay(record))
        });
    }
    let Some(play) = verified(&record, file) else {
        return Ok(Exit::CheckFailed);
    };
    let state = match record.replay_duel() {
        Some((duel, _)) => duel_state(&record.setup, &duel),
        None => game_state(&record.setup, &*play),
    };
    writeln!(out, "{state}")?;
    Ok(Exit::Done)
}

/// Unless it `must_be_whole`, a record is read as far as a damaged line.
pub fn read(file: &Path, must_be_whole: bool) -> Result<Record> {
    let name = file.display();
    let (record, tail) = Record::read(file).map_err(|cause| anyhow!("{name}: {cause}"))?;
    match tail {
        Tail::Clean => {}
        Tail::Torn(_) => complain(&format!(
            "{name}: the last line is cut short, and is left out"
        )),
        Tail::Damaged(line) if must_be_whole => bail!("{name}:{line}: this line is damaged"),
        Tail::Damaged(line) => complain(&format!(
            "{name}:{line}: this line is damaged, so the replay ends before it"
        )),
    }
    Ok(record)
}

/// The game at the record's end. If the moves do not lead there, it says where they fail.
pub fn verified(record: &Record, file: &Path) -> Option<Box<dyn Play>> {
    let tell = |broken: &BrokenRecord| {
        let line = broken.good_entries + 2;
        complain(&format!("{}:{line}: {broken}", file.display()));
    };
    record.verify().inspect_err(tell).ok()
}
