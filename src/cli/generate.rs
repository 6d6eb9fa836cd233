//! `generate`: a new level, proven winnable.

use std::io::Write;

use anyhow::{Context, Result, anyhow, ensure};

use crate::engine::level::Level;
use crate::host::Choice;

pub fn run(choice: &Choice, out: &mut impl Write) -> Result<()> {
    ensure!(
        !choice.is_one_board(),
        "generate makes a new level, so it takes no --level, --daily or --code"
    );
    let game = choice.game.context("choose a game with --game")?;
    let text = game.generate(&choice.request(game)?).to_string();
    let proof = Level::parse(&text).and_then(|level| game.replay_solution(&level, level.seed));
    proof.map_err(|error| anyhow!("no winnable level came of this seed ({error}); try another"))?;
    Ok(out.write_all(text.as_bytes())?)
}
