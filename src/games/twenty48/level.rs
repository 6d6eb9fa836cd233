//! 2048's level files and modes.

use super::rules::{LONGEST_SIDE, Rank, Twenty48, Variant, value};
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
        Brush {
            token: ".",
            name: "empty",
        },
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
    if rank == 0 {
        ".".into()
    } else {
        value(rank).to_string()
    }
}

pub fn parse_token(token: &str) -> Result<Rank, String> {
    match token {
        "." => Ok(0),
        "0" | "_" | "-" => Err("use `.` for an empty cell".into()),
        _ => token
            .parse()
            .ok()
            .filter(|_| !token.starts_with('+'))
            .and_then(rank_of)
            .ok_or_else(|| "use `.` or a power of two from 2 to 2^40".into()),
    }
}

fn rank_of(value: u64) -> Option<Rank> {
    let rank = value.trailing_zeros() as Rank;
    (value.is_power_of_two() && (1..=HIGHEST_WRITTEN).contains(&rank)).then_some(rank)
}

pub fn load(level: &Level, seed: u32) -> Result<Twenty48, LevelError> {
    let variants = [
        ("classic", Variant::Classic),
        ("numbersum", Variant::NumberSum),
    ];
    let tiles = level.board.parse(parse_token)?;
    let mut state = Twenty48 {
        variant: level
            .keys()
            .choice("rules", &variants)?
            .unwrap_or(Variant::Classic),
        goal: goal(level, &tiles)?,
        tiles,
        tally: Tally::new(level),
        random: Random::new(seed),
    };
    if state.top_rank() == 0 {
        // By what could spawn, so that a level is valid with every seed or with none.
        let highest_spawn = if state.variant == Variant::Classic {
            2
        } else {
            1
        };
        if state.goal.is_some_and(|goal| goal <= highest_spawn) {
            let error = level.keys().error(
                "goal",
                "the level starts won: a start tile can meet the goal",
            );
            return Err(error.fix("raise the goal"));
        }
        state.spawn();
        state.spawn();
    }
    state.judge();
    Ok(state)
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
    match met.first() {
        Some(pos) => Err(level
            .board
            .error(
                &met,
                format!("the level starts won: {pos} meets the goal of {tile}"),
            )
            .fix("raise the goal")),
        None => Ok(Some(goal)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::level::Loader;
    use crate::engine::{Difficulty, Status};

    const EMPTY: &str = ". . .\n. . .\n. . .";

    fn start(keys: &str, board: &str) -> Result<Twenty48, LevelError> {
        Level::parse(&format!("game = '2048'\nboard = '''{board}'''\n{keys}"))?.start(1)
    }

    #[test]
    fn errors_name_the_cause_the_fix_and_the_cells() {
        let table = [
            (
                "",
                "2 . .\n. 6 .\n. . .",
                "`6` at b2 is not a token of this game; use `.` or a power of two",
                "b2",
            ),
            ("", "1 . .\n. . .\n. . .", "`1` at a1", "a1"),
            ("", "0 . .\n. . .\n. . .", "use `.` for an empty cell", "a1"),
            ("", "-2 . .\n. . .\n. . .", "`-2` at a1", "a1"),
            ("", "+2 . .\n. . .\n. . .", "`+2` at a1", "a1"),
            (
                "",
                ". . .\n. . .\n. . 2199023255552",
                "from 2 to 2^40",
                "c3",
            ),
            (
                "",
                ". . .\n. . .\n. . 99999999999999999999999",
                "from 2 to 2^40",
                "c3",
            ),
            (
                "",
                ". .\n. .",
                "the board is 2x2, but must be from 3x3 to 8x8",
                "",
            ),
            (
                "",
                ". . . . . . . . .\n. . .\n. . .",
                "the board is 9x3",
                "",
            ),
            (
                "",
                ". . .\n. .\n. . .",
                "row 2 has 2 cells, but needs 3",
                "",
            ),
            ("rules = 'clasic'", EMPTY, "did you mean `classic`?", ""),
            (
                "goal.tile = 100",
                EMPTY,
                "the goal 100 is not a power of two; use 128",
                "",
            ),
            (
                "goal.tile = 0",
                EMPTY,
                "`tile` must be a whole number from 2",
                "",
            ),
            (
                "goal.tile = '64'",
                EMPTY,
                "`tile` must be a whole number",
                "",
            ),
            ("goal.tiles = 64", EMPTY, "did you mean `tile`?", ""),
            ("goal = 64", EMPTY, "`goal` must be a table", ""),
            (
                "goal.tile = 4",
                EMPTY,
                "starts won: a start tile can meet the goal; raise the goal",
                "",
            ),
            (
                "goal.tile = 64",
                "2 64 .\n. . .\n128 . .",
                "starts won: b1 meets the goal of 64",
                "b1 a3",
            ),
        ];
        for (keys, board, message, cells) in table {
            let error = start(keys, board).unwrap_err();
            assert!(error.to_string().contains(message), "{error}");
            assert_eq!(
                error
                    .cells()
                    .iter()
                    .map(ToString::to_string)
                    .collect::<Vec<_>>()
                    .join(" "),
                cells
            );
        }
    }

    #[test]
    fn a_written_board_gets_no_start_tiles() {
        let state = start("", "1099511627776 . .\n. . .\n. . .").unwrap();
        assert_eq!(
            state.board().concat().join(" "),
            "1099511627776 . . . . . . . ."
        );
    }

    #[test]
    fn a_board_that_cannot_move_loads_as_lost() {
        assert_eq!(
            start("", "2 4 2\n4 2 4\n2 4 2").unwrap().tally.status,
            Status::Lost
        );
    }

    #[test]
    fn every_mode_deals_two_tiles_at_every_size() {
        for (mode, highest) in [("classic", 2), ("numbersum", 1)] {
            for (seed, corner) in (0..).zip(Size::new(6, 6).cells()) {
                let size = Size::new(3 + corner.col, 3 + corner.row);
                let text = deal(&Request {
                    mode,
                    size,
                    difficulty: Difficulty::Normal,
                    seed,
                })
                .to_string();
                let state: Twenty48 = Level::parse(&text).unwrap().start(seed).unwrap();
                assert_eq!((state.tiles.size(), state.tile_count()), (size, 2));
                assert!(state.top_rank() <= highest);
            }
        }
    }
}
