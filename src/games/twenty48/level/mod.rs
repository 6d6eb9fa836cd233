//! 2048's level files.

#[cfg(test)]
mod tests;

use super::rules::{
    LONGEST_SIDE, Rank, STONE, Twenty48, Variant, WALL, is_obstacle, stone_life, value,
};
use crate::engine::level::{Brush, Field, FieldKind, Format, Keys, Level, LevelError, Loader};
use crate::engine::{Grid, Random, Size, Status, Tally};

const HIGHEST_WRITTEN: Rank = 40;
const LONGEST_LIFE: u8 = 99;
/// No tile that spawns is part of a set.
const LEAST_WANTED: Rank = 3;
const MOST_WANTED: usize = 8;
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
            Field::new("goal.tile", "Goal tile", FieldKind::Number, "256").replacing("goal.tiles"),
            Field::new(
                "goal.tiles",
                "Or several tiles",
                FieldKind::Numbers,
                "64 64 32",
            )
            .replacing("goal.tile"),
            Field::new("stone_every", "Moves to a stone", FieldKind::Number, "5"),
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
            Brush::new("x", "wall"),
            Brush::new("#8", "stone"),
        ],
        paint: |_, brush| brush.to_owned(),
        blank: "game = \"2048\"\nboard = \"\"\"\n. . . .\n. . . .\n. . . .\n. . . .\n\"\"\"\n\n[goal]\ntile = 64\n",
    };

    fn load(level: &Level, seed: u32) -> Result<Self, LevelError> {
        let tiles = level.board.parse(parse_token)?;
        let variant = level.keys().choice("rules", &VARIANTS)?;
        let wanted = level
            .keys()
            .table("goal")?
            .map_or(Ok(Vec::new()), |keys| wanted(&keys))?;
        let mut state = Twenty48 {
            variant: variant.unwrap_or(Variant::Classic),
            goal: goal(level, &tiles)?.or(wanted.first().copied()),
            wanted,
            stone_every: level.keys().number("stone_every", 1..=999)?,
            tiles,
            tally: Tally::new(level),
            random: Random::new(seed),
            is_duel: false,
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
        if state.tally.status == Status::Won {
            let cause = "the level starts won: the board holds all of `tiles`";
            return Err(level
                .keys()
                .error("goal", cause)
                .fix("ask for another tile"));
        }
        Ok(state)
    }

    fn board(&self) -> Vec<Vec<String>> {
        self.tiles.tokens(|&rank| token(rank))
    }
}

/// A stone is `#` and the moves that it has left.
pub fn token(rank: Rank) -> String {
    match stone_life(rank) {
        Some(life) => format!("#{life}"),
        None if rank == 0 => ".".into(),
        None if rank == WALL => "x".into(),
        None => value(rank).to_string(),
    }
}

/// Reads a token, or says what would be one.
pub fn parse_token(token: &str) -> Result<Rank, String> {
    if token == "." {
        return Ok(0);
    }
    if token == "x" {
        return Ok(WALL);
    }
    if let Some(life) = token.strip_prefix('#') {
        return match life.parse() {
            Ok(life @ 1..=LONGEST_LIFE) => Ok(STONE + life),
            _ => Err(
                "a stone is `#` and the moves that it lasts, from 1 to 99; a wall is `x`".into(),
            ),
        };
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
    Err("use `.` or a power of two from 2 to 2^40, `x` for a wall, or `#8` for a stone".into())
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
        .filter(|(_, rank)| **rank >= goal && !is_obstacle(**rank))
        .map(|(pos, _)| pos)
        .collect();
    if let Some(pos) = met.first() {
        let cause = format!("the level starts won: {pos} meets the goal of {tile}");
        return Err(level.board.error(&met, cause).fix("raise the goal"));
    }
    Ok(Some(goal))
}

fn wanted(keys: &Keys) -> Result<Vec<Rank>, LevelError> {
    let Some(tiles) = keys.numbers("tiles")? else {
        return Ok(Vec::new());
    };
    if keys.has("tile") {
        let error = keys.error("tiles", "a goal has `tile` or `tiles`, not both");
        return Err(error.fix("put that tile in the list"));
    }
    if !(1..=MOST_WANTED).contains(&tiles.len()) {
        let error = keys.error("tiles", format!("`tiles` takes 1 to {MOST_WANTED} tiles"));
        return Err(error.fix("write it as tiles = [64, 64, 32]"));
    }
    let mut ranks = Vec::new();
    for tile in tiles {
        match rank_of(tile) {
            Some(rank @ LEAST_WANTED..) => ranks.push(rank),
            _ => {
                let error = keys.error("tiles", format!("{tile} cannot be in `tiles`"));
                return Err(error.fix("use a power of two from 8 up"));
            }
        }
    }
    ranks.sort_unstable_by(|a, b| b.cmp(a));
    Ok(ranks)
}
