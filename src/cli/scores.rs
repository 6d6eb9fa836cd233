//! `scores`: everyone's standings, and one player's statistics.

use std::io::Write;

use anyhow::{Result, ensure};

use super::arguments::Listing;
use super::complain;
use crate::host::{Options, Scores};

pub fn run(options: &Options, listing: &Listing, out: &mut impl Write) -> Result<()> {
    let store = options.store();
    ensure!(
        store.has_folder(),
        "there is no home folder; give one with --data-dir"
    );
    let scores = Scores::load(&store, &listing.games());
    for warning in &scores.warnings {
        complain(warning);
    }
    if listing.json {
        writeln!(out, "{}", scores.into_json())?;
    } else {
        write!(out, "{}", scores.text())?;
    }
    Ok(())
}
