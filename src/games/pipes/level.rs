//! Pipes' level files and modes.

use super::rules::{Cell, Form, Pipes, Tray, Variant};
use super::solve;
use crate::engine::level::Loader;
use crate::engine::level::{Brush, Draft, Field, FieldKind, Format, Level, LevelError};
use crate::engine::{Grid, Mode, Pos, Size, Tally, listed};

pub const MOST_ENDS: usize = 3;
/// On a narrower board, two cells would be neighbors on two sides at once.
pub const SHORTEST_WRAPPED_SIDE: u8 = 3;
const MOST_OF_A_FORM: u16 = 9999;
const DEFAULT_SIZE: Size = Size::new(10, 10);
/// The editor's brush that bolts the pipe under it.
pub const BOLT: &str = "!";

pub const MODES: &[Mode] = &[
    Mode::campaign("Routes and networks, easy to hard", DEFAULT_SIZE),
    Mode {
        name: "route",
        blurb: "Find the way that the tray allows",
        size: DEFAULT_SIZE,
        graded: true,
        deal: Some(solve::deal),
    },
    Mode {
        name: "network",
        blurb: "Turn the pipes until all are joined",
        size: DEFAULT_SIZE,
        graded: true,
        deal: Some(solve::deal),
    },
];

pub const FORMAT: Format = Format {
    smallest: Size::new(2, 2),
    largest: Size::new(26, 26),
    staggered: false,
    fields: &[
        Field::new(
            "rules",
            "Rules",
            FieldKind::Choice(&["route", "network"]),
            "route",
        ),
        Field::new("par", "Par", FieldKind::Number, "12"),
        Field::new("tray.straight", "Straights", FieldKind::Number, "6"),
        Field::new("tray.curve", "Curves", FieldKind::Number, "4"),
        Field::new("tray.tee", "Tees", FieldKind::Number, "1"),
        Field::new("tray.cross", "Crosses", FieldKind::Number, "1"),
        Field::new("wrap", "Edges wrap", FieldKind::Flag, "true"),
        Field::new("source", "Source", FieldKind::Text, "c3"),
    ],
    paths: None,
    brushes: &[
        Brush::new(".", "empty"),
        Brush::new("#", "rock"),
        Brush::new("s", "start"),
        Brush::new("e", "end"),
        Brush::new(BOLT, "bolt"),
        Brush::new("ud", "straight"),
        Brush::new("lr", "straight"),
        Brush::new("dr", "curve"),
        Brush::new("dl", "curve"),
        Brush::new("ur", "curve"),
        Brush::new("ul", "curve"),
        Brush::new("dlr", "tee"),
        Brush::new("udl", "tee"),
        Brush::new("ulr", "tee"),
        Brush::new("udr", "tee"),
        Brush::new("udlr", "cross"),
        Brush::new("u", "tap"),
        Brush::new("d", "tap"),
        Brush::new("l", "tap"),
        Brush::new("r", "tap"),
    ],
    paint,
    blank: "game = \"pipes\"\nboard = \"\"\"\ns . . . .\n. . . . .\n. . . . .\n. . . . .\n. . . . e\n\"\"\"\n\n\
            [tray]\nstraight = 6\ncurve = 3\n",
};

fn paint(cell: &str, brush: &str) -> String {
    match Cell::from_token(cell) {
        Ok(Cell::Pipe(pipe, _)) if brush == BOLT => format!("{pipe}{BOLT}"),
        _ if brush == BOLT => cell.to_owned(),
        _ => brush.to_owned(),
    }
}

pub fn load(level: &Level) -> Result<Pipes, LevelError> {
    let variants = [("route", Variant::Route), ("network", Variant::Network)];
    let variant = level
        .keys()
        .choice("rules", &variants)?
        .unwrap_or(Variant::Route);
    let cells = level.board.parse(Cell::from_token)?;
    let mut state = Pipes {
        source: middle(&cells),
        wrap: level.keys().flag("wrap")?,
        tray: tray(level)?,
        par: level.keys().number("par", 0..=1_000_000)?,
        tally: Tally::new(level),
        ..Pipes::new(variant, cells, Pos::default())
    };
    match variant {
        Variant::Route => check_route(level, &mut state)?,
        Variant::Network => check_network(level, &mut state)?,
    }
    Ok(state)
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
    let stocked = Form::ALL.into_iter().filter(|&form| state.tray[form] > 0);
    stocked.fold(
        draft.with_stars(stars).with_board(&state.board()),
        |draft, form| {
            draft.with(
                &format!("tray.{}", form.name()),
                i64::from(state.tray[form]),
            )
        },
    )
}

/// The pipe that is nearest to the middle of the board.
pub fn middle(cells: &Grid<Cell>) -> Pos {
    let middle = Pos::new(cells.size().width / 2, cells.size().height / 2);
    let pipes = cells
        .iter()
        .filter(|(_, cell)| cell.pipe().is_some())
        .map(|(pos, _)| pos);
    pipes
        .min_by_key(|&pos| distance(pos, middle))
        .unwrap_or(middle)
}

/// The steps from one cell to another on an empty board.
pub fn distance(from: Pos, to: Pos) -> u8 {
    from.col.abs_diff(to.col) + from.row.abs_diff(to.row)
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

fn check_route(level: &Level, state: &mut Pipes) -> Result<(), LevelError> {
    let (keys, board) = (level.keys(), &level.board);
    if let Some(key) = state
        .wrap
        .then_some("wrap")
        .or(keys.has("source").then_some("source"))
    {
        return Err(keys
            .error(
                key,
                format!("`{key}` is for networks, and this level is a route"),
            )
            .fix("remove it, or add rules = \"network\""));
    }
    let starts: Vec<Pos> = state.find(|cell| cell == Cell::Start).collect();
    let ends: Vec<Pos> = state.targets().collect();
    state.source = match starts[..] {
        [start] => start,
        [] if state.find(|cell| cell == Cell::Empty).count() + ends.len() == 0 => {
            return Err(board
                .error(&[], "the board has no start")
                .fix("add an `s`, or rules = \"network\""));
        }
        [] => return Err(board.error(&[], "the board has no start").fix("add an `s`")),
        _ => {
            let cause = format!(
                "the board has more than one start: {}",
                listed(&starts, "and")
            );
            return Err(board.error(&starts, cause).fix("keep one `s`"));
        }
    };
    match ends.len() {
        0 => Err(board.error(&[], "the board has no end").fix("add an `e`")),
        1..=MOST_ENDS => Ok(()),
        _ => {
            let cause = format!(
                "the board has more than {MOST_ENDS} ends: {}",
                listed(&ends, "and")
            );
            Err(board
                .error(&ends, cause)
                .fix(format!("keep at most {MOST_ENDS}")))
        }
    }
}

fn check_network(level: &Level, state: &mut Pipes) -> Result<(), LevelError> {
    let (keys, board, size) = (level.keys(), &level.board, state.cells.size());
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
    if let Some(word) = keys.text("source")? {
        state.source = word
            .text
            .trim()
            .parse()
            .map_err(|cause: String| word.error(cause))?;
        if state
            .cells
            .get(state.source)
            .and_then(|cell| cell.pipe())
            .is_none()
        {
            return Err(word
                .error(format!(
                    "the source {} is not a pipe of this {size} board",
                    state.source
                ))
                .fix(format!("name one, such as {}", middle(&state.cells))));
        }
    }
    if state.works() {
        return Err(board
            .error(&[], "the level starts won: all pipes are joined")
            .fix("turn some of them"));
    }
    Ok(())
}
