//! `replay`: watches a record, or verifies it.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, anyhow, bail};

use super::{Exit, complain, play};
use crate::app::{Opening, duel_state, game_state};
use crate::host::Options;
use crate::store::{Record, Tail};

pub fn run(
    options: &Options,
    file: &Path,
    verify: bool,
    script: Option<&Path>,
    out: &mut impl Write,
) -> Result<Exit> {
    let name = file.display();
    let (record, tail) = Record::read(file).map_err(|cause| anyhow!("{name}: {cause}"))?;
    match tail {
        Tail::Clean => {}
        Tail::Torn(_) => complain(&format!(
            "{name}: the last line is cut short, and is left out"
        )),
        Tail::Damaged(line) if verify => bail!("{name}:{line}: this line is damaged"),
        Tail::Damaged(line) => complain(&format!(
            "{name}:{line}: this line is damaged, so the replay ends before it"
        )),
    }
    if !verify {
        return play::launch(options, None, script, out, |_, _| {
            Ok(Opening::Replay(record))
        });
    }
    match record.verify() {
        Ok(play) => {
            let state = match record.replay_duel() {
                Some((duel, _)) => duel_state(&record.setup, &duel),
                None => game_state(&record.setup, &*play),
            };
            writeln!(out, "{state}")?;
            Ok(Exit::Done)
        }
        Err(broken) => {
            complain(&format!("{name}:{}: {broken}", broken.good_entries + 2));
            Ok(Exit::CheckFailed)
        }
    }
}
