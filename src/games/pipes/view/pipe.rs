//! A pipe in pixels, with its water and its joints.

use super::shape::{Part, Shape};
use super::tile::{Emphasis, Fill, Tile};
use crate::engine::Hue;
use crate::games::pipes::rules::{Cell, Hold, Openings};
use crate::ui::{Area, Canvas, Color, Depth, Look, hex, mix};

pub fn draw(
    canvas: &mut Canvas,
    square: Area,
    grout: i32,
    openings: Openings,
    tile: &Tile,
    look: &Look,
) {
    let theme = look.theme;
    let shape = Shape::new(openings, square.width);
    let (middle_x, middle_y) = square.middle();
    let reach = shape.reach;
    let color = |x: i32, y: i32, part: Part| {
        let wet = match tile.fill {
            Fill::Running(side, across) => {
                let (dx, dy) = side.offset();
                let along = (x - dx * reach).abs() + (y - dy * reach).abs();
                along as f32 <= across * square.width as f32
            }
            _ => tile.is_wet(),
        };
        part_color(part, wet, tile, look)
    };
    let pixels = if tile.turn_remaining == 0.0 {
        shape.pixels()
    } else {
        &shape.turning(tile.turn_remaining)
    };
    for &(x, y, part) in pixels {
        canvas.set(middle_x + x, middle_y + y, color(x, y, part));
    }
    if tile.is_source {
        canvas.fill(
            Area::new(middle_x, middle_y, 1, 1).inset(-shape.radius, -shape.radius),
            theme.text,
        );
    }
    for dir in (tile.joints | tile.spills).dirs() {
        let (dx, dy) = dir.offset();
        let spills = tile.spills.has(dir);
        let width = shape.radius + if spills { grout } else { shape.flange() };
        for across in -width..=width {
            let x = dx * (reach + grout) + dy * across;
            let y = dy * (reach + grout) + dx * across;
            let part = if across.abs() >= shape.radius.max(1) {
                Part::Wall
            } else {
                Part::Core
            };
            let ink = if spills { theme.bad } else { color(x, y, part) };
            canvas.set(middle_x + x, middle_y + y, ink);
        }
    }
}

fn part_color(part: Part, wet: bool, tile: &Tile, look: &Look) -> Color {
    let theme = look.theme;
    // In 16 colors, brass is the accent color, and as light as metal.
    let on_bright_brass =
        look.depth == Depth::Basic && matches!(tile.cell, Cell::Pipe(_, Hold::Bolted));
    let core = match tile.emphasis {
        None if on_bright_brass && !wet => hex(0x585858),
        Some(Emphasis::Selected) if on_bright_brass => theme.text,
        _ => tile.pipe_color(theme, wet),
    };
    match part {
        Part::Core => core,
        Part::Wall => mix(core, theme.background, 0.27),
        Part::Tap if wet => theme.hue(Hue::Yellow),
        Part::Tap => theme.wood,
    }
}
