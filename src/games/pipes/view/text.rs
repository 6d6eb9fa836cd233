//! Tiles in characters, for terminals without color or without block characters.

use super::tile::{Emphasis, Tile};
use crate::engine::Dir;
use crate::games::pipes::rules::{Cell, Fault, Hold, Openings};
use crate::ui::{Area, Color, Screen, Style, Theme, fg};

/// By `Openings::index`, dry and then wet.
const JUNCTIONS: [&str; 2] = [" ╵╶╰╷│╭├╴╯─┴╮┤┬┼", " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"];
/// The arms beside it show left and right, so each needs to tell only up and down.
const ASCII_JUNCTIONS: [&str; 2] = [" Uo'n|.+o'-'.+.+", " UO'nH.#O'='.#.#"];

/// A character for a corner of the cell, and another for where it has to share its place with an
/// arm.
type Mark = [char; 2];

pub fn draw(screen: &mut Screen, area: Area, tile: &Tile, well: Color) {
    let theme = screen.theme;
    let x = area.x + (area.width - 1) / 2;
    let y = area.y + (area.height - 1) / 2;
    screen.fill(area, if tile.has_cursor { theme.frame } else { well });
    match tile.cell {
        Cell::Empty => screen.put(x, y, '·', fg(theme.muted)),
        Cell::Rock => {
            let symbol = if screen.look.ascii { "#" } else { "▒" };
            let line = symbol.repeat(area.width.max(0) as usize);
            for row in area.y..area.bottom() {
                screen.text(area.x, row, &line, fg(theme.rock));
            }
        }
        Cell::Start | Cell::End => {
            arms(screen, area, (x, y), tile.joints, tile);
            let (name, paper) = match tile.cell {
                Cell::Start => ("(S)", theme.water),
                _ if tile.is_wet() => ("(E)", theme.good),
                _ if tile.spills != Openings::NONE => ("!E!", theme.bad),
                _ => ("[E]", theme.star),
            };
            screen.text(x - 1, y, name, fg(Theme::ink_on(paper)).bg(paper).bold());
        }
        Cell::Pipe(lying, _) => {
            let openings = tile.facing.unwrap_or(lying);
            arms(screen, area, (x, y), openings, tile);
            // A bulb does not show which way a tap opens, so it needs room for an arm beside it.
            let has_arm = openings.dirs().all(|dir| {
                area.contains(x + dir.offset().0, y + dir.offset().1) && !tile.barriers.has(dir)
            });
            let is_bulb = openings.count() == 1 && has_arm && !screen.look.ascii;
            let symbol = match (is_bulb, tile.is_wet()) {
                (true, true) => '●',
                (true, false) => '○',
                (false, _) => junction(screen, openings, tile),
            };
            screen.put(x, y, symbol, pipe_style(theme, tile));
        }
    }
    for dir in [Dir::Right, Dir::Down] {
        if tile.barriers.has(dir) {
            barrier(screen, area, dir, tile);
        }
    }
    marks(screen, area, tile);
    let color_shows_cursor =
        screen.look.has_pixels() && !screen.look.wants_marks() && tile.cell.is_passable();
    if tile.has_cursor && !color_shows_cursor {
        screen.restyle(area, Style::new().reversed());
    }
}

/// One on the right or below takes the cell's own edge, and the others lie just outside it.
pub fn barrier(screen: &mut Screen, area: Area, dir: Dir, tile: &Tile) {
    let last_column = Area::new(area.right() - 1, area.y, 1, area.height);
    let (place, symbols) = match dir {
        Dir::Down if area.height == 1 && tile.barriers.has(Dir::Right) => (last_column, ['J'; 2]),
        Dir::Down if area.height == 1 => (last_column, ['▄', '_']),
        Dir::Down => (area.row(area.height - 1), ['▄', '_']),
        Dir::Right => (last_column, ['▐', ']']),
        Dir::Up => (Area::new(area.x, area.y - 1, area.width, 1), ['▄', '_']),
        Dir::Left => (Area::new(area.x - 1, area.y, 1, area.height), ['▐', ']']),
    };
    let symbol = symbols[usize::from(screen.look.ascii)];
    for y in place.y..place.bottom() {
        for x in place.x..place.right() {
            screen.put(x, y, symbol, fg(screen.theme.text).bold());
        }
    }
}

fn junction(screen: &Screen, openings: Openings, tile: &Tile) -> char {
    let set = if screen.look.ascii {
        ASCII_JUNCTIONS
    } else {
        JUNCTIONS
    };
    set[usize::from(tile.is_wet())]
        .chars()
        .nth(openings.index())
        .unwrap_or(' ')
}

fn pipe_style(theme: &Theme, tile: &Tile) -> Style {
    let style = fg(tile.pipe_color(theme, tile.is_wet()));
    if tile.is_wet() { style.bold() } else { style }
}

/// Lines from the middle to the cell's edge.
fn arms(screen: &mut Screen, area: Area, middle: (i32, i32), sides: Openings, tile: &Tile) {
    for dir in sides.dirs() {
        let line = junction(screen, [dir, dir.opposite()].into_iter().collect(), tile);
        let (dx, dy) = dir.offset();
        let (mut x, mut y) = middle;
        while area.contains(x + dx, y + dy) {
            x += dx;
            y += dy;
            let is_last = !area.contains(x + dx, y + dy);
            if is_last && tile.spills.has(dir) {
                screen.put(x, y, '×', fg(screen.theme.bad).bold());
            } else {
                screen.put(x, y, line, pipe_style(screen.theme, tile));
            }
        }
    }
}

/// What holds the pipe on the left, and what singles the cell out on the right.
fn marks(screen: &mut Screen, area: Area, tile: &Tile) {
    let theme = screen.theme;
    let hold: Option<(Mark, Color)> = match tile.cell {
        Cell::Pipe(_, Hold::Fixed) => Some(([':', '~'], theme.muted)),
        Cell::Pipe(_, Hold::Bolted) => Some((['!', '%'], theme.accent)),
        Cell::Pipe(_, Hold::Pinned) => Some((['*', '&'], theme.bad)),
        _ => None,
    };
    let note: Option<(Mark, Color)> = match tile.emphasis {
        Some(Emphasis::Hinted) => Some((['?', '>'], theme.hint)),
        Some(Emphasis::Selected) => Some((['<', '{'], theme.accent)),
        _ if tile.is_cited => Some((['^', '"'], theme.hint)),
        _ if tile.fault == Some(Fault::Island) => Some((['x', 'X'], theme.bad)),
        _ if tile.fault == Some(Fault::Loop) => Some((['@', '0'], theme.bad)),
        _ if tile.is_source => Some((['S', '$'], theme.water)),
        _ if tile.cell.pipe().is_some() && tile.spills != Openings::NONE => {
            Some((['×'; 2], theme.bad))
        }
        _ => None,
    };
    for (mark, x, side) in [
        (hold, area.x, Dir::Left),
        (note, area.right() - 1, Dir::Right),
    ] {
        if let Some(([in_corner, on_arm], color)) = mark {
            let is_on_arm = area.height == 1 && tile.cell.pipe().is_some_and(|pipe| pipe.has(side));
            let symbol = if is_on_arm { on_arm } else { in_corner };
            screen.put(x, area.bottom() - 1, symbol, fg(color).bold());
        }
    }
}
