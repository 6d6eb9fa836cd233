//! What a player asks for after `ssh HOST`. The words are never run, parsed as flags or echoed:
//! only looked up.

use crate::app::Opening;
use crate::engine::listed;
use crate::games::{self, Setup};

/// Longer than any code, however it is spaced.
const LONGEST: usize = 100;

pub enum Command {
    Scores,
    Play(Opening),
}

pub fn parse(words: &str) -> Result<Command, String> {
    if words.len() > LONGEST {
        return Err(refusal());
    }
    let opening = match words.trim().to_lowercase().as_str() {
        "" => Opening::Menu,
        "scores" => return Ok(Command::Scores),
        "daily" => Opening::Today,
        other => match games::find(other) {
            Ok(game) => Opening::Resume(game),
            Err(_) => Opening::Game(Setup::from_code(other).map_err(|_| refusal())?),
        },
    };
    Ok(Command::Play(opening))
}

fn refusal() -> String {
    let games = games::ALL.iter().map(|game| game.about().name);
    let all = games.chain(["daily", "scores", "a game's code"]);
    format!(
        "There is no shell here. A command can be {}.",
        listed(all, "or")
    )
}
