//! A pipe in pixels, with its water.

use super::shape::{Part, Pixel, ROOMY, Shape, thickness};
use super::tile::{Emphasis, Fill, Tile};
use crate::engine::{Dir, Hue};
use crate::games::pipes::rules::{Cell, Form, Hold, Openings};
use crate::ui::{Area, BLACK, Canvas, Color, Depth, Look, Screen, Theme, WHITE, fg, hex, mix};

/// At the front of running water, in pixels.
const FOAM: f32 = 1.5;
/// The side of a cell whose middle is two characters.
const VALVE_SIDE: i32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Water {
    None,
    Foam,
    Full,
}

pub fn draw(canvas: &mut Canvas, square: Area, openings: Openings, tile: &Tile, look: &Look) {
    let side = square.width;
    let shape = Shape { openings, side };
    let pixels = if tile.turn_remaining == 0.0 {
        shape.pixels()
    } else {
        &shape.turning(tile.turn_remaining)
    };
    for &pixel in pixels {
        let color = color(pixel, side, water_at(pixel, side, tile), tile, look);
        canvas.set(square.x + pixel.x, square.y + pixel.y, color);
    }
    if tile.is_source {
        let margin = (side - thickness(side)) / 2;
        canvas.fill(square.inset(margin, margin), look.theme.text);
    }
}

pub fn foam(theme: &Theme) -> Color {
    mix(theme.water, WHITE, 0.6)
}

fn water_at(pixel: Pixel, side: i32, tile: &Tile) -> Water {
    let Fill::Running(inlet, across) = tile.fill else {
        return if tile.is_wet() {
            Water::Full
        } else {
            Water::None
        };
    };
    // Twice over, so that the middle of an even side is a whole number.
    let (dx, dy) = inlet.offset();
    let from_inlet = |at: i32, way: i32| (2 * at + 1 - side - way * side).abs();
    let along =
        from_inlet(pixel.x, dx).max(thickness(side)) + from_inlet(pixel.y, dy).max(thickness(side));
    match across * side as f32 - (along - thickness(side)) as f32 / 2.0 {
        ..0.0 => Water::None,
        ..FOAM => Water::Foam,
        _ => Water::Full,
    }
}

fn color(pixel: Pixel, side: i32, water: Water, tile: &Tile, look: &Look) -> Color {
    let theme = look.theme;
    let is_wet = water != Water::None;
    let is_basic = look.depth == Depth::Basic;
    // In 16 colors, brass is the accent color, and as light as metal.
    let on_bright_brass = is_basic && matches!(tile.cell, Cell::Pipe(_, Hold::Bolted));
    // Water shows between the walls of a thick pipe, and tints a thin one.
    let shows_water = is_wet && (pixel.part == Part::Bore || is_basic || thickness(side) <= 2);
    let base = match (pixel.part, tile.emphasis) {
        (Part::Bore, _) if water == Water::Foam => return foam(theme),
        (Part::Tap, None) if is_wet => theme.hue(Hue::Yellow),
        // Where it is written as a valve, one color less keeps the board calm.
        (Part::Tap, None) if side != VALVE_SIDE => theme.wood,
        // In one color, a bulb would hide which way it opens.
        (Part::Tap, Some(Emphasis::Selected)) if on_bright_brass => hex(0x585858),
        (_, None) if on_bright_brass && !is_wet => hex(0x585858),
        (_, Some(Emphasis::Selected)) if on_bright_brass => theme.text,
        _ => tile.pipe_color(theme, shows_water),
    };
    let light = match (pixel.part, pixel.is_lit) {
        _ if is_basic || side < 4 => 0.0,
        // Two tones in two pixels would blur a crowded board, so there only loose ends differ.
        (Part::Mouth, _) if side < ROOMY && is_loose(pixel, side, tile) => match tile.cell {
            Cell::Pipe(_, Hold::Laid) => -0.25,
            // A dark one would be lost on its plate.
            _ => return mix(base, theme.text, 0.8),
        },
        _ if side < ROOMY => 0.0,
        (Part::Tap, _) => 0.0,
        (Part::Bore, true) if thickness(side) > 2 => 0.3,
        (Part::Bore, false) if thickness(side) > 2 => 0.0,
        (Part::Bore | Part::Mouth, true) => 0.12,
        (Part::Bore | Part::Mouth, false) => -0.2,
        (Part::Wall, true) => -0.08,
        (Part::Wall, false) => -0.4,
    };
    if light < 0.0 {
        mix(base, BLACK, -light)
    } else {
        mix(base, WHITE, light)
    }
}

fn is_loose(mouth: Pixel, side: i32, tile: &Tile) -> bool {
    let dir = match (mouth.x, mouth.y) {
        (0, _) => Dir::Left,
        (_, 0) => Dir::Up,
        (x, _) if x == side - 1 => Dir::Right,
        _ => Dir::Down,
    };
    tile.emphasis.is_none() && !tile.joints.has(dir)
}

/// Where a pipe's middle is two characters, they show what pixels cannot: a tap's valve, a pin's
/// head, or a curve's round shoulder against the `floor`.
pub fn write_middle(screen: &mut Screen, canvas: Area, square: Area, tile: &Tile, floor: Color) {
    let Cell::Pipe(openings, hold) = tile.cell else {
        return;
    };
    if square.width != VALVE_SIDE || square.y % 2 == 0 || tile.turn_remaining != 0.0 {
        return;
    }
    let x = canvas.x + square.x + 1;
    let y = canvas.y + (square.y + 1) / 2;
    let metal = screen.background_at(x, y);
    let openings = tile.facing.unwrap_or(openings);
    if openings.count() == 1 {
        screen.text(x, y, "()", fg(Theme::ink_on(metal)).bg(metal).bold());
        return;
    }
    if screen.look.depth == Depth::Basic || tile.facing.is_some() {
        return;
    }
    if hold == Hold::Pinned {
        screen.text(x, y, "◀▶", fg(Theme::ink_on(metal)).bg(metal));
    } else if openings.form() == Some(Form::Curve) && !tile.is_source {
        let (x, shoulder) = match (openings.has(Dir::Right), openings.has(Dir::Down)) {
            (true, true) => (x, '▟'),
            (true, false) => (x, '▜'),
            (false, true) => (x + 1, '▙'),
            (false, false) => (x + 1, '▛'),
        };
        let style = fg(screen.background_at(x, y)).bg(floor);
        screen.put(x, y, shoulder, style);
    }
}
