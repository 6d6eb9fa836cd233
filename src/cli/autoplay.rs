//! `autoplay`: the hint engine plays whole games.

use std::io::Write;
use std::time::Instant;

use anyhow::{Result, anyhow};
use clap::Args;
use serde_json::{Value, json};

use super::parallel::Pool;
use super::resolved;
use crate::engine::{Effort, Status, Tally, counted, thousands};
use crate::games::{Autoplay, Setup, Strategy};
use crate::host::{Choice, one_of};
use crate::play::merge_fields;

#[derive(Args)]
pub struct Arguments {
    /// How many games to play; their seeds count up
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// How hard the engine thinks
    #[arg(long, ignore_case = true, default_value = "normal", value_parser = one_of::<Effort>())]
    effort: Effort,
    /// Who plays
    #[arg(long, ignore_case = true, default_value = "hint", value_parser = one_of::<Strategy>())]
    strategy: Strategy,
    /// Stop a game after N moves [default: 1000, or more in a game that needs them]
    #[arg(long, value_name = "N")]
    max_moves: Option<u32>,
    /// Print a line of JSON for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    choice: Choice,
}

struct Outcome {
    seed: u32,
    tally: Tally,
    seconds: f64,
    highlights: Value,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<()> {
    let first = resolved(arguments.choice.clone())?.setup()?;
    let autoplay = Autoplay {
        strategy: arguments.strategy,
        effort: arguments.effort,
        max_moves: arguments.max_moves,
    };
    let mut wins = 0;
    let mut points = 0_u128;
    let report = |outcome: Result<Outcome>| {
        let outcome = outcome?;
        wins += u32::from(outcome.tally.status == Status::Won);
        points += u128::from(outcome.tally.score);
        Ok(writeln!(
            out,
            "{}",
            if arguments.json {
                outcome.json().to_string()
            } else {
                outcome.line()
            }
        )?)
    };
    Pool::unnamed(arguments.games as usize)
        .run(move |index| play(&first, index as u32, &autoplay), report)?;
    if !arguments.json {
        let mean = thousands((points / u128::from(arguments.games)) as u64);
        writeln!(
            out,
            "{}, {wins} won, mean score {mean}",
            counted(arguments.games as usize, "game")
        )?;
    }
    Ok(())
}

fn play(first: &Setup, index: u32, autoplay: &Autoplay) -> Result<Outcome> {
    let seed = first.seed.wrapping_add(index);
    let start = Instant::now();
    let ended = first
        .reseeded(seed)
        .and_then(|setup| setup.game.autoplay(setup.level(), seed, autoplay));
    let game = ended.map_err(|error| anyhow!("seed {seed}: {error}"))?;
    Ok(Outcome {
        seed,
        tally: game.tally,
        seconds: start.elapsed().as_millis() as f64 / 1000.0,
        highlights: game.highlights,
    })
}

impl Outcome {
    fn highlights(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.highlights.as_object().into_iter().flatten()
    }

    fn json(&self) -> Value {
        let Tally {
            status,
            score,
            moves,
            ..
        } = self.tally;
        let mut line = json!({ "seed": self.seed, "status": status, "score": score, "moves": moves, "seconds": self.seconds });
        merge_fields(&mut line, self.highlights.clone());
        line
    }

    /// Without the time, so that a run repeats byte for byte.
    fn line(&self) -> String {
        let Tally {
            status,
            score,
            moves,
            ..
        } = self.tally;
        let status = if status == Status::Playing {
            "stopped".into()
        } else {
            status.to_string()
        };
        let highlights: String = self
            .highlights()
            .map(|(name, value)| format!(", {} {value}", name.replace('_', " ")))
            .collect();
        format!(
            "seed {}: {status}, score {}, {}{highlights}",
            self.seed,
            thousands(score),
            counted(moves as usize, "move")
        )
    }
}
