//! Tiles in pixels.

use super::layout::Scale;
use super::shape::{Part, ROOMY, Shape, radius};
use super::tile::{Emphasis, Fill, Tile};
use crate::engine::{Dir, Hue};
use crate::games::pipes::rules::{Cell, Hold, Openings};
use crate::ui::{Area, Canvas, Color, Depth, Look, Screen, Theme, fg, hex, mix};

const LETTER_S: &[&str] = &["###", "#..", "###", "..#", "###"];
const LETTER_E: &[&str] = &["###", "#..", "###", "#..", "###"];

/// The line around a cell that shows the cursor or a hint. Joints cross it.
pub fn ring(canvas: &mut Canvas, (x, y): (i32, i32), scale: Scale, tile: &Tile, theme: &Theme) {
    let (color, dashed) = match tile.emphasis {
        Some(Emphasis::Hinted) if scale.grout > 0 => (theme.hint, true),
        Some(Emphasis::Selected) => (theme.text, false),
        // Without grout the accent would be lost on brass or on an end.
        _ if tile.has_cursor
            && scale.grout == 0
            && matches!(tile.cell, Cell::End | Cell::Pipe(_, Hold::Bolted)) =>
        {
            (theme.text, false)
        }
        _ if tile.has_cursor => (theme.accent, false),
        _ => return,
    };
    let side = scale.side();
    if scale.grout == 0 {
        // Only the cell's own corners are free, and the first has to show the plate or the pin.
        corners(Area::new(x, y, side, side), 0)[1..]
            .iter()
            .for_each(|&(x, y)| canvas.set(x, y, color));
        return;
    }
    for along in (-1..=side).filter(|along| !dashed || along % 2 != 0) {
        let is_bridged = |dir| {
            tile.cell.pipe().is_some()
                && (tile.joints | tile.spills).has(dir)
                && (along - side / 2).abs() <= radius(side)
        };
        for (dir, (dx, dy)) in
            Dir::ALL
                .into_iter()
                .zip([(along, -1), (along, side), (-1, along), (side, along)])
        {
            if !is_bridged(dir) {
                canvas.set(x + dx, y + dy, color);
            }
        }
    }
}

pub fn draw(canvas: &mut Canvas, (x, y): (i32, i32), scale: Scale, tile: &Tile, look: &Look) {
    let (theme, side) = (look.theme, scale.side());
    let square = Area::new(x, y, side, side);
    // Without grout, only a checkered floor sets the cells apart.
    let floor = if scale.grout == 0 && (x + y) % 2 == 0 {
        theme.well
    } else {
        theme.well_alternate
    };
    canvas.fill(square, plate(tile, theme).unwrap_or(floor));
    match tile.cell {
        // In 16 colors the floor is as dark as the grout.
        Cell::Empty if look.depth == Depth::Basic => {
            canvas.fill(square.inset(side / 2, side / 2), theme.frame)
        }
        Cell::Empty => {}
        Cell::Rock => rock(canvas, square, scale.grout, tile, look),
        Cell::Start | Cell::End => basin(canvas, square, tile, theme),
        Cell::Pipe(openings, hold) => {
            fasteners(canvas, square, hold, theme);
            pipe(canvas, square, scale.grout, openings, tile, look);
        }
    }
}

/// Writes the letter of a start or an end that is too small for one made of pixels.
pub fn letter(screen: &mut Screen, canvas: Area, (x, y): (i32, i32), scale: Scale, tile: &Tile) {
    let symbol = match tile.cell {
        Cell::Start if scale.side() < ROOMY => 'S',
        Cell::End if scale.side() < ROOMY => 'E',
        _ => return,
    };
    let (paper, middle) = (basin_color(tile, screen.theme), scale.side() / 2);
    let style = fg(Theme::ink_on(paper)).bg(paper).bold();
    screen.put(
        canvas.x + x + middle,
        canvas.y + (y + middle) / 2,
        symbol,
        style,
    );
}

/// What lies between the floor and the pipe.
fn plate(tile: &Tile, theme: &Theme) -> Option<Color> {
    Some(match tile.cell {
        Cell::Pipe(_, Hold::Bolted) => brass(theme),
        Cell::Pipe(_, Hold::Fixed | Hold::Pinned) => mix(theme.frame, theme.cursor, 0.4),
        Cell::Pipe(..) if tile.is_source => mix(theme.water, theme.background, 0.6),
        _ => return None,
    })
}

/// Dark under a light pipe, and light under a dark one.
fn brass(theme: &Theme) -> Color {
    if Theme::ink_on(theme.metal) == hex(0xffffff) {
        hex(0xd7af5f)
    } else {
        hex(0x875f00)
    }
}

/// The pixels that lie `inset` in from each corner, from the top left clockwise.
fn corners(square: Area, inset: i32) -> [(i32, i32); 4] {
    let inner = square.inset(inset, inset);
    let (right, bottom) = (inner.right() - 1, inner.bottom() - 1);
    [
        (inner.x, inner.y),
        (right, inner.y),
        (right, bottom),
        (inner.x, bottom),
    ]
}

/// A rivet in each corner of a bolted pipe that has room for them, and a pin in one of a pinned pipe.
fn fasteners(canvas: &mut Canvas, square: Area, hold: Hold, theme: &Theme) {
    let (count, color) = match hold {
        Hold::Bolted if square.width > 3 => (4, theme.hue(Hue::Yellow)),
        Hold::Pinned => (1, theme.hue(Hue::Purple)),
        _ => return,
    };
    for (x, y) in corners(square, square.width / ROOMY)
        .into_iter()
        .take(count)
    {
        canvas.set(x, y, color);
    }
}

/// Two courses of stone, the lower one running on into the rocks beside it. A small or lone rock is one block.
fn rock(canvas: &mut Canvas, square: Area, grout: i32, tile: &Tile, look: &Look) {
    // In 16 colors the theme's rock is the gray of a plate.
    let color = if look.depth == Depth::Basic {
        hex(0x870000)
    } else {
        look.theme.rock
    };
    let (side, light) = (square.width, mix(color, hex(0xffffff), 0.28));
    let (course, width) = (
        side / 2,
        side + if tile.joints.has(Dir::Right) {
            grout
        } else {
            0
        },
    );
    if side == 3 || tile.joints == Openings::NONE {
        let inset = side / 4;
        rounded(canvas, square, color);
        canvas.fill(
            Area::new(square.x + inset, square.y + inset, side / 2, 1),
            light,
        );
        canvas.fill(
            Area::new(square.x + inset, square.y + inset, 1, side / 3),
            light,
        );
        return;
    }
    let lower = square.y + course + 1;
    canvas.fill(square, look.theme.background);
    for stone in [
        Area::new(square.x, square.y, side, course),
        Area::new(square.x, lower, course, course),
        Area::new(square.x + course + 1, lower, width - course - 1, course),
    ] {
        canvas.fill(stone, color);
        canvas.fill(
            Area {
                height: i32::from(side >= ROOMY),
                ..stone
            },
            light,
        );
    }
}

fn rounded(canvas: &mut Canvas, square: Area, color: Color) {
    let rounding = (square.width + 1) / 6;
    for cut in 0..=rounding {
        canvas.fill(square.inset(cut, rounding - cut), color);
    }
}

fn basin_color(tile: &Tile, theme: &Theme) -> Color {
    match tile.fill {
        Fill::Gleaming => theme.hint,
        _ if tile.cell == Cell::Start => theme.water,
        Fill::Wet => theme.hue(Hue::Green),
        _ if tile.spills != Openings::NONE => theme.bad,
        _ => theme.hue(Hue::Yellow),
    }
}

/// The start or an end.
fn basin(canvas: &mut Canvas, square: Area, tile: &Tile, theme: &Theme) {
    let (color, side) = (basin_color(tile, theme), square.width);
    rounded(canvas, square, color);
    if side >= ROOMY {
        let (rows, zoom) = (
            if tile.cell == Cell::Start {
                LETTER_S
            } else {
                LETTER_E
            },
            side / ROOMY,
        );
        let (x, y) = (
            square.x + (side - 3 * zoom) / 2,
            square.y + (side - 5 * zoom) / 2,
        );
        let ink = Theme::ink_on(color);
        canvas.sprite(x, y, rows, zoom, |symbol| (symbol == '#').then_some(ink));
    }
}

fn pipe(
    canvas: &mut Canvas,
    square: Area,
    grout: i32,
    openings: Openings,
    tile: &Tile,
    look: &Look,
) {
    let theme = look.theme;
    // In 16 colors, brass is the accent color, and as light as metal.
    let on_bright_brass =
        look.depth == Depth::Basic && matches!(tile.cell, Cell::Pipe(_, Hold::Bolted));
    let (shape, (middle_x, middle_y)) = (Shape::new(openings, square.width), square.middle());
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
        let core = || match tile.emphasis {
            None if on_bright_brass && !wet => hex(0x585858),
            Some(Emphasis::Selected) if on_bright_brass => theme.text,
            _ => tile.pipe_color(theme, wet),
        };
        match part {
            Part::Core => core(),
            Part::Wall => mix(core(), theme.background, 0.27),
            Part::Tap if wet => theme.hue(Hue::Yellow),
            Part::Tap => theme.wood,
        }
    };
    let pixels = if tile.turn_left == 0.0 {
        shape.pixels()
    } else {
        &shape.turning(tile.turn_left)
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
        let ((dx, dy), spills) = (dir.offset(), tile.spills.has(dir));
        let width = shape.radius + if spills { grout } else { shape.flange() };
        for across in -width..=width {
            let (x, y) = (
                dx * (reach + grout) + dy * across,
                dy * (reach + grout) + dx * across,
            );
            let part = if across.abs() >= shape.radius.max(1) {
                Part::Wall
            } else {
                Part::Core
            };
            canvas.set(
                middle_x + x,
                middle_y + y,
                if spills { theme.bad } else { color(x, y, part) },
            );
        }
    }
}
