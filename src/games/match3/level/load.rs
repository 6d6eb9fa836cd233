//! Reads a level, and refuses one that cannot be played.

use super::supply;
use crate::engine::level::{Keys, Level, LevelError};
use crate::engine::{Pos, Random, Tally};
use crate::games::match3::rules::{
    Board, Cell, Cells, Content, Goal, HUES, Match3, Palette, Position, Routes, Tile, hue_named,
};

const DEFAULT_COLORS: usize = 5;

pub fn load(level: &Level, seed: u32) -> Result<Match3, LevelError> {
    let keys = level.keys();
    let cells = level.board.parse(cell)?;
    let board = Board::new(&cells);
    let palette = palette(&keys)?;
    let spawners = spawners(&keys, &board)?;
    let undealt = board.floor - board.breakable() - board.occupied();
    if board.floor == board.breakable() | board.cargo() {
        let error = level.board.error(&[], "the board has no tile");
        return Err(error.fix("use `?` for a random tile"));
    }
    check_routes(level, &board, spawners)?;
    level.board.refuse(
        board.runs().iter(),
        "the board starts with a run at",
        "change one of these tiles",
    )?;
    let goal = goal(&keys, &board, palette)?;
    let mut position = Position {
        supply: supply::read(level, &board, goal)?,
        goal,
        board,
        palette,
        spawners,
        collected: Default::default(),
        tally: Tally::new(level),
        random: Random::new(seed),
    };
    if let Err(pos) = position.deal(undealt) {
        let cause = format!("every color would make a run at {pos}");
        let error = level.board.error(&[pos], cause);
        return Err(error.fix("change a tile beside it, or add a color to `colors`"));
    }
    for (pos, cell) in cells.iter() {
        if let Content::RandomFuse(count) = cell.content
            && let Some(hue) = position.board.tile(pos).and_then(Tile::hue)
        {
            position.board.replace(pos, Tile::Fuse(hue, count));
        }
    }
    if keys.flag("stages")? {
        refuse_limits(&keys)?;
        let board = &position.board;
        level.board.refuse(
            (board.fuse_cells() | board.cargo() | board.exits).iter(),
            "the stages bring their own fuses, cargo and exits, but the board has some at",
            "remove them, or `stages`",
        )?;
        return Ok(Match3::in_stages(position));
    }
    let seconds = keys.number("time_limit", 1..=3600)?;
    Ok(Match3::new(position, seconds))
}

fn refuse_limits(keys: &Keys) -> Result<(), LevelError> {
    let own = [
        "goal",
        "move_limit",
        "time_limit",
        "fuse_every",
        "fuse_length",
        "cargo_every",
    ];
    match own.into_iter().find(|key| keys.has(key)) {
        Some(key) => {
            let cause = format!("`{key}` cannot be set, since each stage has its own");
            Err(keys.error(key, cause).fix("remove it, or `stages`"))
        }
        None => Ok(()),
    }
}

/// The error is the likely fix.
fn cell(token: &str) -> Result<Cell, String> {
    let cell: Cell = token.parse()?;
    match cell.content {
        Content::Empty => Err("use `?` for a random tile, or `_` for a hole".into()),
        Content::RandomFuse(0) | Content::Tile(Tile::Fuse(_, 0)) => {
            Err("give the fuse 1 to 9 moves".into())
        }
        _ => Ok(cell),
    }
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
        "open a way past the crates, locks and mold, or set `digging = true`"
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
        let is_named = |&col: &u8| word.text.parse() == Ok(letter(col));
        let Some(col) = columns.clone().find(is_named) else {
            return Err(word
                .error(format!("`{}` is not a column", word.text))
                .fix(fix));
        };
        let Some(top) = board.top_of(col) else {
            return Err(word.error(format!("column {} has only holes", word.text)));
        };
        spawners.insert(top);
    }
    Ok(spawners)
}

fn goal(keys: &Keys, board: &Board, palette: Palette) -> Result<Goal, LevelError> {
    let Some(keys) = keys.table("goal")? else {
        return Ok(Goal::default());
    };
    let mut goal = Goal {
        score: keys.number("score", 1..=1_000_000_000)?.unwrap_or(0),
        crates: count_to_clear(&keys, "crates", board.crates, "x")?,
        ice: count_to_clear(&keys, "ice", board.ice, "?~")?,
        mold: count_to_clear(&keys, "mold", board.mold, "m")?,
        fuses: keys.number("fuses", 1..=1000)?.unwrap_or(0),
        cargo: keys.number("cargo", 1..=1000)?.unwrap_or(0),
        ..Goal::default()
    };
    let Some(counts) = keys.table("collect")? else {
        return Ok(goal);
    };
    for name in counts.names() {
        let error = |cause: String| counts.error(&name, cause);
        let Some(hue) = hue_named(&name) else {
            return Err(error(format!("`{name}` is not a color")).fix("use r, g, b, y, p or o"));
        };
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

/// How many `cells` there are, if the goal's `key` asks to clear them; otherwise 0.
fn count_to_clear(goal: &Keys, key: &str, cells: Cells, token: &str) -> Result<u64, LevelError> {
    if !goal.flag(key)? {
        return Ok(0);
    }
    if cells.is_empty() {
        let error = goal.error(key, format!("the goal names {key}, but the board has none"));
        return Err(error.fix(format!("put `{token}` on the board, or remove this line")));
    }
    Ok(cells.len().into())
}
