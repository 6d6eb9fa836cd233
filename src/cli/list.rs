//! `list`: the games, their modes and their levels.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::arguments::Listing;
use crate::games::{Game, Setup};

pub fn run(listing: &Listing, out: &mut impl Write) -> io::Result<()> {
    if listing.json {
        return writeln!(
            out,
            "{}",
            json!({ "games": listing.games().into_iter().map(describe).collect::<Value>() })
        );
    }
    for game in listing.games() {
        writeln!(out, "{}: {}", game.about().name, game.about().blurb)?;
        for mode in game.modes() {
            writeln!(out, "  --mode {:<10} {}", mode.name, mode.blurb)?;
        }
        for (number, level) in levels(game) {
            writeln!(
                out,
                "  --level {number:<9} {}",
                level.name.unwrap_or_default()
            )?;
        }
    }
    Ok(())
}

fn levels(game: &dyn Game) -> impl Iterator<Item = (usize, Setup)> {
    (1..=game.levels().len())
        .filter_map(|number| Some((number, Setup::built_in(game, number, None).ok()?)))
}

fn describe(game: &dyn Game) -> Value {
    let level = |(number, level): (usize, Setup)| json!({ "number": number, "id": level.origin.board_key(), "name": level.name, "chapter": game.chapter_of(number).map(|(chapter, _)| chapter.name), "code": level.code() });
    json!({
        "name": game.about().name,
        "title": game.about().title,
        "modes": game.modes().iter().map(|mode| mode.name).collect::<Value>(),
        "duels": game.duel().is_some(),
        "smallest": game.format().smallest.to_string(),
        "largest": game.format().largest.to_string(),
        "levels": levels(game).map(level).collect::<Value>(),
    })
}
