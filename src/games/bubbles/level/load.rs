//! Reads a level, and refuses one that cannot be played.

use super::{DEFAULT_SIZE, FORMAT};
use crate::engine::level::{Keys, Level, LevelError, Word};
use crate::engine::{Hue, Pos, Random, Size, Tally};
use crate::games::bubbles::rules::{
    Boss, Bubbles, Cells, Endless, Field, LastShot, Monster, Piece, Shape, Shooter, Spawner,
};

/// Colors in a `queue` or a spawner's `colors`. It keeps a saved state small.
const LONGEST_LIST: usize = 200;

pub fn load(level: &Level, seed: u32) -> Result<Bubbles, LevelError> {
    let keys = level.keys();
    let field = field(level)?;
    let boss = boss(&keys)?;
    let spawners = spawners(level, &field, boss.is_some())?;
    let mut colors = field.colors();
    if colors.is_empty() {
        colors.extend(spawners.iter().flat_map(|spawner| &spawner.colors));
    }
    let mut random = Random::new(seed);
    let state = Bubbles {
        shooter: Shooter::new(
            hues(&keys, "queue")?.unwrap_or_default(),
            &colors,
            &mut random,
        ),
        endless: keys.flag("endless")?.then(|| Endless::new(colors)),
        guide: keys.number("guide", 0..=99)?,
        shot_bonus: keys.number("shot_bonus", 0..=100_000)?.unwrap_or(0),
        field,
        boss,
        spawners,
        streak: 0,
        power: 0,
        twin: false,
        last_shot: LastShot::default(),
        tally: Tally::new(level),
        random,
    };
    check_goal(level, &state)?;
    Ok(state)
}

fn field(level: &Level) -> Result<Field, LevelError> {
    let pieces = level.board.parse(str::parse::<Piece>)?;
    let rows = level
        .keys()
        .number("rows", FORMAT.smallest.height..=FORMAT.largest.height)?;
    let shape = Shape::new(Size::new(
        pieces.size().width,
        rows.unwrap_or(DEFAULT_SIZE.height),
    ));
    let (fitting, beyond): (Vec<Pos>, Vec<Pos>) = pieces
        .size()
        .cells()
        .filter(|&pos| pieces[pos] != Piece::Empty)
        .partition(|pos| pos.row < shape.rows);
    if let Some(last) = beyond.last() {
        let cause = format!(
            "the board reaches row {}, but only {} rows fit",
            last.row + 1,
            shape.rows
        );
        return Err(level
            .board
            .error(&beyond, cause)
            .fix(format!("set `rows` to {} or more", last.row + 1)));
    }
    let mut field = Field::empty(shape);
    fitting
        .into_iter()
        .for_each(|pos| field.set(pos, pieces[pos]));
    level.board.refuse(
        field.unsupported().iter(),
        "nothing holds up",
        "join them to the top row or to a spawner",
    )?;
    Ok(field)
}

fn boss(keys: &Keys) -> Result<Option<Boss>, LevelError> {
    let monster = keys.choice(
        "monster",
        &Monster::ALL.map(|monster| (monster.name(), monster)),
    )?;
    match keys.number("boss", 1..=9999)? {
        Some(health) => Ok(Some(Boss {
            health,
            full_health: health,
            monster: monster.unwrap_or_default(),
        })),
        None if monster.is_some() => Err(keys
            .error(
                "monster",
                "`monster` is a boss's look, but there is no boss",
            )
            .fix("add boss = 8")),
        None => Ok(None),
    }
}

fn check_goal(level: &Level, state: &Bubbles) -> Result<(), LevelError> {
    let keys = level.keys();
    if state.boss.is_some() && state.endless.is_some() {
        Err(keys
            .error("endless", "an endless level cannot have a boss")
            .fix("remove `endless` or `boss`"))
    } else if state.is_out_of_lights() {
        Err(keys
            .error("boss", "there is a boss, but no light to hurt it")
            .fix("add lights such as r^, or give a spawner lights = 30"))
    } else if state.boss.is_none() && state.field.colored().is_empty() {
        Err(level
            .board
            .error(&[], "the level starts won: it has no colored bubble")
            .fix("add one, such as r"))
    } else {
        Ok(())
    }
}

fn hues(keys: &Keys, key: &str) -> Result<Option<Vec<Hue>>, LevelError> {
    let Some(words) = keys.words(key)? else {
        return Ok(None);
    };
    if words.len() > LONGEST_LIST {
        return Err(keys.error(
            key,
            format!("`{key}` may name at most {LONGEST_LIST} colors"),
        ));
    }
    let hue = |word: &Word| match word.text.parse() {
        Ok(Piece::Bubble(hue)) => Ok(hue),
        _ => Err(word
            .error(format!("`{}` is not a color", word.text))
            .fix("use r, g, b, y, p, o, c or w, with spaces between them")),
    };
    words.iter().map(hue).collect::<Result<_, _>>().map(Some)
}

fn spawners(level: &Level, field: &Field, has_boss: bool) -> Result<Vec<Spawner>, LevelError> {
    if !has_boss {
        let fix = "add boss = 8, since a field that refills cannot be cleared";
        level.board.refuse(
            field.spawners().iter(),
            "there is no boss for the spawner at",
            fix,
        )?;
    }
    let mut taken = Cells::default();
    let tables = level.keys().tables("spawner")?;
    let spawners = tables
        .iter()
        .map(|keys| spawner(keys, field, &mut taken))
        .collect::<Result<_, _>>()?;
    let fix = "add a [[spawner]] table whose `path` starts there";
    level.board.refuse(
        (*field.spawners() - taken).iter(),
        "there is no path for the spawner at",
        fix,
    )?;
    Ok(spawners)
}

fn spawner(keys: &Keys, field: &Field, taken: &mut Cells) -> Result<Spawner, LevelError> {
    let path = path(keys, field, taken)?;
    let colors = hues(keys, "colors")?.unwrap_or_else(|| field.colors());
    if colors.is_empty() {
        return Err(keys
            .error("colors", "the spawner has no colors")
            .fix("write colors = \"r g b\""));
    }
    let percent = |key| keys.number(key, 0..=100_u8).map(Option::unwrap_or_default);
    let (lights, bombs) = (percent("lights")?, percent("bombs")?);
    if lights + bombs > 100 {
        return Err(keys.error(
            "bombs",
            "`lights` and `bombs` come to more than 100 percent",
        ));
    }
    Ok(Spawner {
        path,
        colors,
        lights,
        bombs,
    })
}

/// Reads a path, and adds its cells to those that are `taken` by paths.
fn path(keys: &Keys, field: &Field, taken: &mut Cells) -> Result<Vec<Pos>, LevelError> {
    let words = keys
        .words("path")?
        .ok_or_else(|| keys.missing("path", "path = \"b3 c3 d3\""))?;
    if words.is_empty() {
        return Err(keys
            .error("path", "the path has no cells")
            .fix("start it at a spawner's cell"));
    }
    let shape = field.shape();
    let mut path: Vec<Pos> = Vec::new();
    for word in &words {
        let pos: Pos = word
            .text
            .parse()
            .map_err(|cause: String| word.error(cause))?;
        if !shape.is_safe(pos) {
            return Err(word.error(format!("{pos} is not on the field")));
        }
        let refuse = |cause: String, fix: &str| Err(word.error(cause).fix(fix).in_cells(&[pos]));
        let is_spawner = field.spawners().contains(pos);
        match path.last() {
            _ if taken.contains(pos) => {
                return refuse(
                    format!("{pos} is on a path already"),
                    "paths cannot cross or share cells",
                );
            }
            None if !is_spawner => {
                return refuse(
                    format!("the path starts at {pos}, which is no spawner"),
                    "put an @ there",
                );
            }
            Some(_) if is_spawner => {
                return refuse(
                    format!("the path runs into the spawner at {pos}"),
                    "lead it around",
                );
            }
            Some(&last) if !(shape.only(last).grown() & shape.only(pos)).contains(pos) => {
                let fix = "a short row's cell touches its own letter and the next in the rows above and below";
                return refuse(
                    format!("the path jumps from {last} to {pos}, which is no neighbor"),
                    fix,
                );
            }
            _ => path.push(pos),
        }
        *taken = *taken | shape.only(pos);
    }
    Ok(path)
}
