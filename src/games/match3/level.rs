//! Match-3's level files and modes.

use super::rules::Tile::Gem;
use super::rules::{
    Board, Cell, Cells, Content, Goal, HUES, Match3, Palette, Position, Routes, SIDE, hue_named,
};
use crate::engine::level::{Brush, Draft, Field, FieldKind, Format, Keys, Level, LevelError};
use crate::engine::{Grid, Mode, Pos, Random, Request, Size, Tally};

pub const TIMED: &str = "timed";
pub const TIMED_SECONDS: i64 = 60;
const DEFAULT_SIZE: Size = Size::new(7, 7);
const DEFAULT_COLORS: usize = 5;

pub const MODES: &[Mode] = &[
    Mode::campaign("Goals, blockers and a move limit", DEFAULT_SIZE),
    Mode {
        name: "endless",
        blurb: "No limit, no hurry",
        size: DEFAULT_SIZE,
        graded: false,
        deal: Some(deal),
    },
    Mode {
        name: TIMED,
        blurb: "Score in 60 seconds",
        size: DEFAULT_SIZE,
        graded: false,
        deal: Some(deal),
    },
];

pub const FORMAT: Format = Format {
    smallest: Size::new(3, 3),
    largest: Size::new(SIDE as u8, SIDE as u8),
    staggered: false,
    fields: &[
        Field::new("colors", "Colors", FieldKind::Text, "r g b y p"),
        Field::new("spawners", "Spawner columns", FieldKind::Text, "a d"),
        Field::new("digging", "Digging", FieldKind::Flag, "true"),
        Field::new("time_limit", "Seconds", FieldKind::Number, "60"),
        Field::new("goal.score", "Goal: score", FieldKind::Number, "2000"),
        Field::new(
            "goal.collect",
            "Goal: collect",
            FieldKind::Counts,
            "r 12 g 8",
        ),
        Field::new("goal.crates", "Goal: crates", FieldKind::Flag, "true"),
        Field::new("goal.ice", "Goal: ice", FieldKind::Flag, "true"),
    ],
    paths: None,
    brushes: &[
        Brush::new("?", "random"),
        Brush::new("r", "red"),
        Brush::new("g", "green"),
        Brush::new("b", "blue"),
        Brush::new("y", "yellow"),
        Brush::new("p", "purple"),
        Brush::new("o", "orange"),
        Brush::new("r-", "row stripe"),
        Brush::new("r|", "column stripe"),
        Brush::new("r+", "bomb"),
        Brush::new("*", "rainbow"),
        Brush::new("?!", "lock"),
        Brush::new("?~", "ice"),
        Brush::new("x", "crate"),
        Brush::new("x2", "double crate"),
        Brush::new("#", "stone"),
        Brush::new("_", "hole"),
    ],
    paint,
    blank: "game = \"match3\"\nmove_limit = 20\nboard = \"\"\"\n\
        ? ? ? ? ? ? ?\n? ? ? ? ? ? ?\n? ? ? ? ? ? ?\n? ? ? ? ? ? ?\n\
        ? ? ? ? ? ? ?\n? ? ? ? ? ? ?\n? ? ? ? ? ? ?\n\
        \"\"\"\n\n[goal]\nscore = 2000\n",
};

/// A lock or ice is added to the tile that is there, and a stripe or a bomb takes on its color.
fn paint(cell: &str, brush: &str) -> String {
    let (Ok(old), Ok(new)) = (cell.parse::<Cell>(), brush.parse::<Cell>()) else {
        return brush.to_owned();
    };
    let content = match (old.content, new.content) {
        _ if brush == "?" || !old.content.is_tile() || !new.content.is_tile() => {
            return brush.to_owned();
        }
        (kept, Content::Random) => kept,
        (Content::Tile(Gem(hue, _)), Content::Tile(tile @ Gem(_, power))) if tile.is_special() => {
            Content::Tile(Gem(hue, power))
        }
        (_, content) => content,
    };
    Cell {
        content,
        locked: old.locked || new.locked,
        ice: old.ice || new.ice,
    }
    .to_string()
}

fn deal(request: &Request) -> Draft {
    let draft =
        Draft::new("match3").with_board(&Grid::filled(request.size, ()).tokens(|()| "?".into()));
    if request.mode == TIMED {
        draft.with("time_limit", TIMED_SECONDS)
    } else {
        draft
    }
}

pub fn load(level: &Level, seed: u32) -> Result<Match3, LevelError> {
    let keys = level.keys();
    let cells = level.board.parse(|token| match token.parse()? {
        Cell {
            content: Content::Empty,
            ..
        } => Err("use `?` for a random tile, or `_` for a hole".into()),
        cell => Ok(cell),
    })?;
    let board = Board::new(&cells);
    let (palette, spawners) = (palette(&keys)?, spawners(&keys, &board)?);
    let undealt = board.floor - board.crates - board.occupied();
    if board.floor == board.crates {
        return Err(level
            .board
            .error(&[], "the board has no tile")
            .fix("use `?` for a random tile"));
    }
    check_routes(level, &board, spawners)?;
    level.board.refuse(
        board.runs().iter(),
        "the board starts with a run at",
        "change one of these tiles",
    )?;
    let mut position = Position {
        goal: goal(&keys, &board, palette)?,
        board,
        palette,
        spawners,
        collected: Default::default(),
        tally: Tally::new(level),
        random: Random::new(seed),
    };
    position.deal(undealt).map_err(|pos| {
        let error = level
            .board
            .error(&[pos], format!("every color would make a run at {pos}"));
        error.fix("change a tile beside it, or add a color to `colors`")
    })?;
    Ok(Match3::new(position, keys.number("time_limit", 1..=3600)?))
}

fn check_routes(level: &Level, board: &Board, spawners: Cells) -> Result<(), LevelError> {
    const CAUSE: &str = "the board is unplayable: no new tile can reach";
    let cut_off = |open| open - Routes::new(open, spawners, board.size.height).fed;
    let for_good = cut_off(board.floor);
    let at_first = if level.keys().flag("digging")? {
        Cells::NONE
    } else {
        cut_off(board.open())
    };
    let fix = if for_good.is_empty() {
        "open a way past the crates and locks, or set `digging = true`"
    } else {
        "open a way in from above or from a side, or make these cells holes (`_`)"
    };
    level.board.refuse((for_good | at_first).iter(), CAUSE, fix)
}

fn palette(keys: &Keys) -> Result<Palette, LevelError> {
    let mut hues = HUES[..DEFAULT_COLORS].to_vec();
    if let Some(words) = keys.words("colors")? {
        hues.clear();
        for word in words {
            match hue_named(&word.text) {
                Some(hue) if hues.contains(&hue) => {
                    return Err(word.error(format!("the color `{}` is named twice", word.text)));
                }
                Some(hue) => hues.push(hue),
                None => {
                    let error = word.error(format!("`{}` is not a color", word.text));
                    return Err(error.fix("use r, g, b, y, p or o, with spaces between them"));
                }
            }
        }
    }
    hues.try_into().map_err(|cause| {
        keys.error("colors", cause)
            .fix("write it as colors = \"r g b y\"")
    })
}

fn spawners(keys: &Keys, board: &Board) -> Result<Cells, LevelError> {
    let columns = 0..board.size.width;
    let Some(words) = keys.words("spawners")? else {
        return Ok(columns.filter_map(|col| board.top_of(col)).collect());
    };
    let letter = |col| Pos::new(col, 0).column_letter();
    let fix = format!(
        "name columns from a to {}, with spaces between them",
        letter(board.size.width - 1)
    );
    if words.is_empty() {
        return Err(keys
            .error("spawners", "`spawners` names no column")
            .fix(fix));
    }
    let mut spawners = Cells::NONE;
    for word in words {
        let col = columns
            .clone()
            .find(|&col| word.text.parse() == Ok(letter(col)));
        let col = col.ok_or_else(|| {
            word.error(format!("`{}` is not a column", word.text))
                .fix(&fix)
        })?;
        let top = board.top_of(col);
        spawners
            .insert(top.ok_or_else(|| word.error(format!("column {} has only holes", word.text)))?);
    }
    Ok(spawners)
}

fn goal(keys: &Keys, board: &Board, palette: Palette) -> Result<Goal, LevelError> {
    let Some(keys) = keys.table("goal")? else {
        return Ok(Goal::default());
    };
    let all_of = |key: &str, cells: Cells, token: &str| match keys.flag(key)? {
        true if cells.is_empty() => Err(keys
            .error(key, format!("the goal names {key}, but the board has none"))
            .fix(format!("put `{token}` on the board, or remove this line"))),
        true => Ok(cells.len().into()),
        false => Ok(0),
    };
    let mut goal = Goal {
        score: keys.number("score", 1..=1_000_000_000)?.unwrap_or(0),
        crates: all_of("crates", board.crates, "x")?,
        ice: all_of("ice", board.ice, "?~")?,
        ..Goal::default()
    };
    let Some(counts) = keys.table("collect")? else {
        return Ok(goal);
    };
    for name in counts.names() {
        let error = |cause: String| counts.error(&name, cause);
        let hue = hue_named(&name).ok_or_else(|| {
            error(format!("`{name}` is not a color")).fix("use r, g, b, y, p or o")
        })?;
        if goal.collect[hue as usize] > 0 {
            return Err(error(format!("`{name}` is set twice")));
        }
        if !palette.hues().contains(&hue) && board.of_hue(hue).is_empty() {
            let cause = format!(
                "the goal names {} tiles, but the level has none",
                hue.name()
            );
            return Err(error(cause).fix(format!("add {name} to `colors`")));
        }
        goal.collect[hue as usize] = counts.number(&name, 1..=1_000_000)?.unwrap_or(0);
    }
    Ok(goal)
}
