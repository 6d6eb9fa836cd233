//! Reading and writing pipes' levels.

mod format;
#[cfg(test)]
mod tests;

pub use format::{BOLT, Token, barrier_of};

use super::rules::{
    Cell, Form, MOST_ENDS, Openings, Pipes, SHORTEST_WRAPPED_SIDE, Tray, Variant, distance,
};
use crate::engine::level::{Draft, Format, Level, LevelError, Loader};
use crate::engine::{Grid, Pos, Tally, listed};

const MOST_OF_A_FORM: u16 = 9999;
const VARIANTS: [(&str, Variant); 2] = [("route", Variant::Route), ("network", Variant::Network)];

impl Loader for Pipes {
    const FORMAT: Format = format::FORMAT;

    fn load(level: &Level, _seed: u32) -> Result<Self, LevelError> {
        let keys = level.keys();
        let variant = keys.choice("rules", &VARIANTS)?.unwrap_or(Variant::Route);
        let tokens: Grid<Token> = level.board.parse(str::parse)?;
        let cells = Grid::from_fn(tokens.size(), |pos| tokens[pos].cell);
        let mut state = Pipes {
            wrap: keys.flag("wrap")?,
            tray: tray(level)?,
            par: keys.number("par", 0..=1_000_000)?,
            tally: Tally::new(level),
            ..Pipes::new(variant, cells, Pos::default())
        };
        for (pos, token) in tokens.iter() {
            state.barriers.add(pos, token.barriers);
        }
        match variant {
            Variant::Route => {
                refuse_barriers(level, &state)?;
                refuse_network_keys(level, &state)?;
                state.source = route_start(level, &state)?;
                check_ends(level, &state)?;
            }
            Variant::Network => {
                check_network(level, &state)?;
                state.source = network_source(level, &state)?;
                if state.works() {
                    let cause = "the level starts won: all pipes are joined";
                    return Err(level.board.error(&[], cause).fix("turn some of them"));
                }
            }
        }
        Ok(state)
    }

    fn board(&self) -> Vec<Vec<String>> {
        let token = |pos| Token {
            cell: self.cells[pos],
            barriers: self.barriers.held_by(pos),
        };
        Grid::from_fn(self.cells.size(), token).tokens(Token::to_string)
    }
}

/// A new game's board and keys as a level.
pub fn write(state: &Pipes, stars: [u64; 2]) -> Draft {
    let mut draft = Draft::new("pipes");
    if state.variant == Variant::Network {
        draft = draft.with("rules", "network");
    }
    if state.wrap {
        draft = draft.with("wrap", true);
    }
    if let Some(par) = state.par {
        draft = draft.with("par", i64::from(par));
    }
    draft = draft.with_stars(stars).with_board(&state.board());
    for form in state.tray.forms() {
        let key = format!("tray.{}", form.name());
        draft = draft.with(&key, i64::from(state.tray[form]));
    }
    draft
}

/// The source of a network that names none: the pipe nearest to the middle of the board.
pub fn default_source(cells: &Grid<Cell>) -> Pos {
    let middle = Pos::new(cells.size().width / 2, cells.size().height / 2);
    let pipes = cells
        .iter()
        .filter(|(_, cell)| cell.pipe().is_some())
        .map(|(pos, _)| pos);
    pipes
        .min_by_key(|&pos| distance(pos, middle))
        .unwrap_or(middle)
}

fn tray(level: &Level) -> Result<Tray, LevelError> {
    let mut tray = Tray::default();
    if let Some(keys) = level.keys().table("tray")? {
        for form in Form::ALL {
            tray[form] = keys.number(form.name(), 0..=MOST_OF_A_FORM)?.unwrap_or(0);
        }
    }
    Ok(tray)
}

fn refuse_barriers(level: &Level, state: &Pipes) -> Result<(), LevelError> {
    let cells = state.cells.size().cells();
    let barred = cells.filter(|&pos| state.barriers.held_by(pos) != Openings::NONE);
    let cause = "barriers are for networks, and this route has one at";
    level
        .board
        .refuse(barred, cause, "use a rock, or add rules = \"network\"")
}

fn refuse_network_keys(level: &Level, state: &Pipes) -> Result<(), LevelError> {
    let keys = level.keys();
    let key = if state.wrap {
        "wrap"
    } else if keys.has("source") {
        "source"
    } else {
        return Ok(());
    };
    let cause = format!("`{key}` is for networks, and this level is a route");
    Err(keys
        .error(key, cause)
        .fix("remove it, or add rules = \"network\""))
}

fn route_start(level: &Level, state: &Pipes) -> Result<Pos, LevelError> {
    let starts: Vec<Pos> = state.find(|cell| cell == Cell::Start).collect();
    match starts[..] {
        [start] => Ok(start),
        [] => {
            let fits_a_network = |cell: &Cell| matches!(cell, Cell::Pipe(..) | Cell::Rock);
            let fix = if state.cells.values().iter().all(fits_a_network) {
                "add an `s`, or rules = \"network\""
            } else {
                "add an `s`"
            };
            Err(level.board.error(&[], "the board has no start").fix(fix))
        }
        _ => {
            let names = listed(&starts, "and");
            let cause = format!("the board has more than one start: {names}");
            Err(level.board.error(&starts, cause).fix("keep one `s`"))
        }
    }
}

fn check_ends(level: &Level, state: &Pipes) -> Result<(), LevelError> {
    let board = &level.board;
    let ends: Vec<Pos> = state.targets().collect();
    match ends.len() {
        0 => Err(board.error(&[], "the board has no end").fix("add an `e`")),
        1..=MOST_ENDS => Ok(()),
        _ => {
            let names = listed(&ends, "and");
            let cause = format!("the board has more than {MOST_ENDS} ends: {names}");
            let fix = format!("keep at most {MOST_ENDS}");
            Err(board.error(&ends, cause).fix(fix))
        }
    }
}

fn check_network(level: &Level, state: &Pipes) -> Result<(), LevelError> {
    let keys = level.keys();
    let board = &level.board;
    let size = state.cells.size();
    let bare = state.find(|cell| matches!(cell, Cell::Empty | Cell::Start | Cell::End));
    let fix = "write a pipe such as `ud` in every cell, or `#` to leave a cell out";
    board.refuse(bare, "a network needs a pipe at", fix)?;
    if state.targets().next().is_none() {
        return Err(board
            .error(&[], "the network has no pipe")
            .fix("write pipes such as `dr` and `ud`"));
    }
    if state.tray.total() > 0 {
        return Err(keys
            .error("tray", "a network has no tray")
            .fix("remove it, or use rules = \"route\""));
    }
    if state.wrap && size.width.min(size.height) < SHORTEST_WRAPPED_SIDE {
        return Err(keys
            .error("wrap", format!("a {size} board is too small to wrap"))
            .fix(format!("make each side at least {SHORTEST_WRAPPED_SIDE}")));
    }
    Ok(())
}

fn network_source(level: &Level, state: &Pipes) -> Result<Pos, LevelError> {
    let default = default_source(&state.cells);
    let Some(word) = level.keys().text("source")? else {
        return Ok(default);
    };
    let name = word.text.trim();
    let source: Pos = name.parse().map_err(|cause: String| word.error(cause))?;
    if let Some(Cell::Pipe(..)) = state.cells.get(source) {
        return Ok(source);
    }
    let size = state.cells.size();
    let cause = format!("the source {source} is not a pipe of this {size} board");
    Err(word
        .error(cause)
        .fix(format!("name one, such as {default}")))
}
