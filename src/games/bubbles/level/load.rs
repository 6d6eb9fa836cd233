//! Reads a level, and refuses one that cannot be played.

use super::{FORMAT, fight};
use crate::engine::level::{Keys, Level, LevelError, Word};
use crate::engine::{Hue, Pos, Random, Size, Tally};
use crate::games::bubbles::rules::{
    Boss, Bubbles, Cells, Endless, Field, LastShot, Monster, Piece, Shape, Shooter, Spawner,
};

const DEFAULT_ROWS: u8 = 10;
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
    let queue = hues(&keys, "queue")?.unwrap_or_default();
    let shooter = Shooter::new(queue, &colors, &mut random);
    let endless = if keys.flag("endless")? {
        Some(Endless::new(colors))
    } else {
        None
    };
    let mut state = Bubbles {
        fight: fight::read(&keys)?,
        shooter,
        endless,
        siege: None,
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
    state.announce();
    Ok(state)
}

fn field(level: &Level) -> Result<Field, LevelError> {
    let pieces = level.board.parse(str::parse::<Piece>)?;
    let rows = level
        .keys()
        .number("rows", FORMAT.smallest.height..=FORMAT.largest.height)?;
    let size = Size::new(pieces.size().width, rows.unwrap_or(DEFAULT_ROWS));
    let shape = Shape::new(size);
    let (fitting, beyond): (Vec<Pos>, Vec<Pos>) = pieces
        .size()
        .cells()
        .filter(|&pos| pieces[pos] != Piece::Empty)
        .partition(|pos| pos.row < shape.rows);
    if let Some(last) = beyond.last() {
        let needed = last.row + 1;
        let cause = format!(
            "the board reaches row {needed}, but only {} rows fit",
            shape.rows
        );
        let error = level.board.error(&beyond, cause);
        return Err(error.fix(format!("set `rows` to {needed} or more")));
    }
    let mut field = Field::empty(shape);
    for pos in fitting {
        field.set(pos, pieces[pos]);
    }
    level.board.refuse(
        field.unsupported().iter(),
        "nothing holds up",
        "join them to the top row or to a spawner",
    )?;
    Ok(field)
}

fn boss(keys: &Keys) -> Result<Option<Boss>, LevelError> {
    let monsters = Monster::ALL.map(|monster| (monster.name(), monster));
    let monster = keys.choice("monster", &monsters)?;
    match keys.number("boss", 1..=9999)? {
        Some(health) => Ok(Some(Boss {
            health,
            full_health: health,
            monster: monster.unwrap_or_default(),
        })),
        None if monster.is_some() => {
            let cause = "`monster` is a boss's look, but there is no boss";
            Err(keys.error("monster", cause).fix("add boss = 8"))
        }
        None => Ok(None),
    }
}

fn check_goal(level: &Level, state: &Bubbles) -> Result<(), LevelError> {
    let keys = level.keys();
    if state.boss.is_some() && state.endless.is_some() {
        let error = keys.error("endless", "an endless level cannot have a boss");
        return Err(error.fix("remove `endless` or `boss`"));
    }
    if state.is_out_of_lights() {
        let error = keys.error("boss", "there is a boss, but no light to hurt it");
        return Err(error.fix("add lights such as r^, or give a spawner lights = 30"));
    }
    if state.boss.is_none() && state.field.colored().is_empty() {
        let cause = "the level starts won: it has no colored bubble";
        return Err(level.board.error(&[], cause).fix("add one, such as r"));
    }
    Ok(())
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
    let mut spawners = Vec::new();
    for table in level.keys().tables("spawner")? {
        spawners.push(spawner(&table, field, &mut taken)?);
    }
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
    let lights = percent("lights")?;
    let bombs = percent("bombs")?;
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
        if taken.contains(pos) {
            let cause = format!("{pos} is on a path already");
            return refuse(cause, "paths cannot cross or share cells");
        }
        let is_spawner = field.spawners().contains(pos);
        if let Some(&last) = path.last() {
            if is_spawner {
                let cause = format!("the path runs into the spawner at {pos}");
                return refuse(cause, "lead it around");
            }
            let is_neighbor = (shape.only(last).grown() & shape.only(pos)).contains(pos);
            if !is_neighbor {
                let cause = format!("the path jumps from {last} to {pos}, which is no neighbor");
                let fix = "a short row's cell touches its own letter and the next in the rows above and below";
                return refuse(cause, fix);
            }
        } else if !is_spawner {
            let cause = format!("the path starts at {pos}, which is no spawner");
            return refuse(cause, "put an @ there");
        }
        path.push(pos);
        *taken = *taken | shape.only(pos);
    }
    Ok(path)
}
