//! 2048's level files and modes.

use super::rules::{Rank, Twenty48, Variant, value};
use crate::engine::level::{Brush, Draft, Field, FieldKind, Format, Level, LevelError};
use crate::engine::{Grid, Mode, Random, Request, Size, Tally};

const HIGHEST_WRITTEN: Rank = 40;
const DEFAULT_SIZE: Size = Size::new(4, 4);

pub const MODES: &[Mode] = &[
    Mode {
        name: "classic",
        blurb: "Reach 2048, then keep going",
        size: DEFAULT_SIZE,
        graded: false,
        deal: Some(deal),
    },
    Mode {
        name: "numbersum",
        blurb: "Merges chain; two tiles a move",
        size: DEFAULT_SIZE,
        graded: false,
        deal: Some(deal),
    },
    Mode::campaign("Set boards with a move limit", DEFAULT_SIZE),
];

const fn tile(token: &'static str) -> Brush {
    Brush { token, name: token }
}

pub const FORMAT: Format = Format {
    smallest: Size::new(3, 3),
    largest: Size::new(8, 8),
    staggered: false,
    fields: &[
        Field::new("rules", "Rules", FieldKind::Choice(&["classic", "numbersum"]), "classic"),
        Field::new("goal.tile", "Goal tile", FieldKind::Number, "256"),
    ],
    paths: None,
    brushes: &[
        Brush { token: ".", name: "empty" },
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

fn deal(request: &Request) -> Draft {
    Draft::new("2048")
        .with("rules", request.mode)
        .with_board(&Grid::filled(request.size, 0).tokens(|&rank| token(rank)))
}

pub fn token(rank: Rank) -> String {
    if rank == 0 { ".".into() } else { value(rank).to_string() }
}

pub fn parse_token(token: &str) -> Result<Rank, String> {
    match token {
        "." => Ok(0),
        _ => token
            .parse()
            .ok()
            .and_then(rank_of)
            .ok_or_else(|| "use `.` or a power of two from 2 to 2^40".into()),
    }
}

fn rank_of(value: u64) -> Option<Rank> {
    let rank = value.trailing_zeros() as Rank;
    (value.is_power_of_two() && (1..=HIGHEST_WRITTEN).contains(&rank)).then_some(rank)
}

pub fn load(level: &Level, seed: u32) -> Result<Twenty48, LevelError> {
    let variants = [("classic", Variant::Classic), ("numbersum", Variant::NumberSum)];
    let tiles = level.board.parse(parse_token)?;
    let mut state = Twenty48 {
        variant: level.keys().choice("rules", &variants)?.unwrap_or(Variant::Classic),
        goal: goal(level, &tiles)?,
        tiles,
        tally: Tally::new(level),
        random: Random::new(seed),
    };
    if state.top_rank() == 0 {
        state.spawn();
        state.spawn();
    }
    if state.goal.is_some_and(|goal| state.top_rank() >= goal) {
        return Err(level
            .keys()
            .error("goal", "the level starts won: a start tile meets the goal")
            .fix("raise the goal"));
    }
    state.judge();
    Ok(state)
}

fn goal(level: &Level, tiles: &Grid<Rank>) -> Result<Option<Rank>, LevelError> {
    let Some(keys) = level.keys().table("goal")? else { return Ok(None) };
    let Some(tile) = keys.number("tile", 2..=value(HIGHEST_WRITTEN))? else { return Ok(None) };
    let goal = rank_of(tile).ok_or_else(|| {
        keys.error("tile", format!("the goal {tile} is not a power of two"))
            .fix(format!("use {}", tile.next_power_of_two()))
    })?;
    let met: Vec<_> = tiles.iter().filter(|(_, rank)| **rank >= goal).map(|(pos, _)| pos).collect();
    match met.first() {
        Some(pos) => Err(level
            .board
            .error(&met, format!("the level starts won: {pos} meets the goal of {tile}"))
            .fix("raise the goal")),
        None => Ok(Some(goal)),
    }
}
