//! 2048's level files.

#[cfg(test)]
mod tests;

use super::rules::{LONGEST_SIDE, Rank, Twenty48, Variant, value};
use crate::engine::level::{Brush, Field, FieldKind, Format, Level, LevelError, Loader};
use crate::engine::{Grid, Random, Size, Tally};

const HIGHEST_WRITTEN: Rank = 40;
const VARIANTS: [(&str, Variant); 2] = [
    ("classic", Variant::Classic),
    ("numbersum", Variant::NumberSum),
];

const fn tile(token: &'static str) -> Brush {
    Brush::new(token, token)
}

impl Loader for Twenty48 {
    const FORMAT: Format = Format {
        smallest: Size::new(3, 3),
        largest: Size::new(LONGEST_SIDE as u8, LONGEST_SIDE as u8),
        staggered: false,
        fields: &[
            Field::new(
                "rules",
                "Rules",
                FieldKind::Choice(&["classic", "numbersum"]),
                "classic",
            ),
            Field::new("goal.tile", "Goal tile", FieldKind::Number, "256"),
        ],
        paths: None,
        brushes: &[
            Brush::new(".", "empty"),
            tile("2"),
            tile("4"),
            tile("8"),
            tile("16"),
            tile("32"),
            tile("64"),
            tile("128"),
            tile("256"),
            tile("512"),
            tile("1024"),
            tile("2048"),
            tile("4096"),
            tile("8192"),
        ],
        paint: |_, brush| brush.to_owned(),
        blank: "game = \"2048\"\nboard = \"\"\"\n. . . .\n. . . .\n. . . .\n. . . .\n\"\"\"\n\n[goal]\ntile = 64\n",
    };

    fn load(level: &Level, seed: u32) -> Result<Self, LevelError> {
        let tiles = level.board.parse(parse_token)?;
        let variant = level.keys().choice("rules", &VARIANTS)?;
        let mut state = Twenty48 {
            variant: variant.unwrap_or(Variant::Classic),
            goal: goal(level, &tiles)?,
            tiles,
            tally: Tally::new(level),
            random: Random::new(seed),
        };
        if state.top_rank() == 0 {
            // By what could spawn, so that a level is valid with every seed or with none.
            let highest_spawn = match state.variant {
                Variant::Classic => 2,
                Variant::NumberSum => 1,
            };
            if state.goal.is_some_and(|goal| goal <= highest_spawn) {
                let cause = "the level starts won: a start tile can meet the goal";
                return Err(level.keys().error("goal", cause).fix("raise the goal"));
            }
            state.spawn();
            state.spawn();
        }
        state.judge();
        Ok(state)
    }

    fn board(&self) -> Vec<Vec<String>> {
        self.tiles.tokens(|&rank| token(rank))
    }
}

pub fn token(rank: Rank) -> String {
    if rank == 0 {
        ".".into()
    } else {
        value(rank).to_string()
    }
}

/// Reads a token, or says what would be one.
pub fn parse_token(token: &str) -> Result<Rank, String> {
    if token == "." {
        return Ok(0);
    }
    if matches!(token, "0" | "_" | "-") {
        return Err("use `.` for an empty cell".into());
    }
    if !token.starts_with('+')
        && let Ok(value) = token.parse()
        && let Some(rank) = rank_of(value)
    {
        return Ok(rank);
    }
    Err("use `.` or a power of two from 2 to 2^40".into())
}

fn rank_of(value: u64) -> Option<Rank> {
    let rank = value.trailing_zeros() as Rank;
    if value.is_power_of_two() && (1..=HIGHEST_WRITTEN).contains(&rank) {
        Some(rank)
    } else {
        None
    }
}

fn goal(level: &Level, tiles: &Grid<Rank>) -> Result<Option<Rank>, LevelError> {
    let Some(keys) = level.keys().table("goal")? else {
        return Ok(None);
    };
    let Some(tile) = keys.number("tile", 2..=value(HIGHEST_WRITTEN))? else {
        return Ok(None);
    };
    let goal = rank_of(tile).ok_or_else(|| {
        keys.error("tile", format!("the goal {tile} is not a power of two"))
            .fix(format!("use {}", tile.next_power_of_two()))
    })?;
    let met: Vec<_> = tiles
        .iter()
        .filter(|(_, rank)| **rank >= goal)
        .map(|(pos, _)| pos)
        .collect();
    if let Some(pos) = met.first() {
        let cause = format!("the level starts won: {pos} meets the goal of {tile}");
        return Err(level.board.error(&met, cause).fix("raise the goal"));
    }
    Ok(Some(goal))
}
