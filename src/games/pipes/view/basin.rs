//! The start, which is a full tank, and an end, which is one that the water pours into.

use super::pipe::foam;
use super::shape::{ROOMY, thickness};
use super::tile::{Fill, Tile};
use crate::engine::{Dir, Hue};
use crate::games::pipes::rules::{Cell, Openings};
use crate::ui::{Area, Canvas, Color, Screen, Theme, fg};

const LETTER_S: &[&str] = &["####", "#...", "####", "...#", "####"];
const LETTER_E: &[&str] = &["####", "#...", "###.", "#...", "####"];
/// From this side up, the letter is made of pixels.
const LETTERED: i32 = 8;

pub fn draw(canvas: &mut Canvas, square: Area, tile: &Tile, theme: &Theme) {
    let side = square.width;
    let last = side - 1;
    for y in 0..side {
        for x in 0..side {
            let is_corner = side >= ROOMY && (x == 0 || x == last) && (y == 0 || y == last);
            if !is_corner {
                canvas.set(square.x + x, square.y + y, color(x, y, side, tile, theme));
            }
        }
    }
    if side < LETTERED {
        return;
    }
    let rows = if tile.cell == Cell::Start {
        LETTER_S
    } else {
        LETTER_E
    };
    let zoom = side / LETTERED;
    let x = square.x + (side - 4 * zoom) / 2;
    let y = square.y + (side - 5 * zoom) / 2;
    let ink = ink(color(side / 2, side / 2, side, tile, theme), tile, theme);
    canvas.sprite(x, y, rows, zoom, |pixel| match pixel {
        '#' => Some(ink),
        _ => None,
    });
}

/// Writes the letter of a start or an end that is too small for one made of pixels.
pub fn write_letter(screen: &mut Screen, canvas: Area, square: Area, tile: &Tile) {
    let side = square.width;
    let letter = match tile.cell {
        Cell::Start if side < LETTERED => 'S',
        Cell::End if side < LETTERED => 'E',
        _ => return,
    };
    let middle = (side - 1) / 2;
    let paper = color(middle, middle, side, tile, screen.theme);
    let style = fg(ink(paper, tile, screen.theme)).bg(paper).bold();
    let x = canvas.x + square.x + middle;
    screen.put(x, canvas.y + (square.y + middle) / 2, letter, style);
}

fn ink(paper: Color, tile: &Tile, theme: &Theme) -> Color {
    let is_filling = tile.cell == Cell::End && tile.poured > 0.0 && tile.poured < 1.0;
    if paper == theme.background || is_filling {
        theme.text
    } else {
        Theme::ink_on(paper)
    }
}

fn end_rim(tile: &Tile, theme: &Theme) -> Color {
    match tile.fill {
        Fill::Gleaming => theme.hint,
        Fill::Wet => theme.hue(Hue::Green),
        _ if tile.spills != Openings::NONE => theme.bad,
        _ => theme.hue(Hue::Yellow),
    }
}

fn color(x: i32, y: i32, side: i32, tile: &Tile, theme: &Theme) -> Color {
    let rim_width = if side < ROOMY { 0 } else { (side + 4) / 8 };
    let inside = Area::new(0, 0, side, side).inset(rim_width, rim_width);
    let is_start = tile.cell == Cell::Start;
    if !inside.contains(x, y) {
        return if is_start {
            theme.metal
        } else {
            end_rim(tile, theme)
        };
    }
    let level = if is_start { 1.0 } else { tile.poured };
    let surface = inside.bottom() - (level * inside.height as f32).round() as i32;
    let foam = foam(theme);
    match y {
        _ if tile.fill == Fill::Gleaming => theme.hint,
        _ if y == surface && side > 3 => foam,
        _ if y >= surface => theme.water,
        _ if level > 0.0 && is_in_stream(x, y, inside, tile.joints) => foam,
        _ if rim_width == 0 => end_rim(tile, theme),
        _ => theme.background,
    }
}

/// Water falls from each pipe that comes in from above or from a side.
fn is_in_stream(x: i32, y: i32, inside: Area, inlets: Openings) -> bool {
    let width = thickness(inside.width).min(2);
    let (middle, half_way) = inside.middle();
    inlets.dirs().any(|inlet| match inlet {
        Dir::Up => (middle - width / 2..middle - width / 2 + width).contains(&x),
        Dir::Left => x < inside.x + width && y >= half_way - 1,
        Dir::Right => x >= inside.right() - width && y >= half_way - 1,
        Dir::Down => false,
    })
}
