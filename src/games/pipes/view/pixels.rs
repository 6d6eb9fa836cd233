//! Tiles in pixels.

use super::layout::Scale;
use super::pipe;
use super::shape::{ROOMY, radius};
use super::tile::{Emphasis, Fill, Tile};
use crate::engine::{Dir, Hue};
use crate::games::pipes::rules::{Cell, Hold, Openings};
use crate::ui::{Area, Canvas, Color, Depth, Look, Screen, Theme, fg, hex, mix};

const LETTER_S: &[&str] = &["###", "#..", "###", "..#", "###"];
const LETTER_E: &[&str] = &["###", "#..", "###", "#..", "###"];

/// The line around a cell that shows the cursor or a hint. Joints cross it.
pub fn ring(canvas: &mut Canvas, (x, y): (i32, i32), scale: Scale, tile: &Tile, look: &Look) {
    let theme = look.theme;
    // Without grout the accent would be lost on brass or on an end.
    let hides_accent =
        scale.grout == 0 && matches!(tile.cell, Cell::End | Cell::Pipe(_, Hold::Bolted));
    let (color, dashed) = match tile.emphasis {
        Some(Emphasis::Hinted) if scale.grout > 0 => (theme.hint, true),
        Some(Emphasis::Selected) => (theme.text, false),
        _ if tile.has_cursor && hides_accent => (theme.text, false),
        _ if tile.has_cursor => (theme.accent, false),
        _ if tile.is_cited && !shows_plate(tile, look) => (theme.hint, true),
        _ => return,
    };
    let side = scale.side();
    if scale.grout == 0 {
        // Only the cell's own corners are free, and the first has to show the plate or the pin.
        for &(x, y) in &corners(Area::new(x, y, side, side), 0)[1..] {
            canvas.set(x, y, color);
        }
        return;
    }
    for along in (-1..=side).filter(|along| !dashed || along % 2 != 0) {
        let is_bridged = |dir| {
            tile.cell.pipe().is_some()
                && (tile.joints | tile.spills).has(dir)
                && (along - side / 2).abs() <= radius(side)
        };
        let offsets = [(along, -1), (along, side), (-1, along), (side, along)];
        for (dir, (dx, dy)) in Dir::ALL.into_iter().zip(offsets) {
            if !is_bridged(dir) {
                canvas.set(x + dx, y + dy, color);
            }
        }
    }
}

pub fn draw(canvas: &mut Canvas, (x, y): (i32, i32), scale: Scale, tile: &Tile, look: &Look) {
    let theme = look.theme;
    let side = scale.side();
    let square = Area::new(x, y, side, side);
    // Without grout, only a checkered floor sets the cells apart.
    let floor = if scale.grout == 0 && (x + y) % 2 == 0 {
        theme.well
    } else {
        theme.well_alternate
    };
    canvas.fill(square, plate(tile, look).unwrap_or(floor));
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
            let Some(facing) = tile.facing else {
                return pipe::draw(canvas, square, scale.grout, openings, tile, look);
            };
            // As it lies, faintly, and over that as it should.
            for (pipe, emphasis) in [(openings, Emphasis::Faded), (facing, Emphasis::Hinted)] {
                let tile = Tile::of_pipe(pipe, Some(emphasis));
                pipe::draw(canvas, square, scale.grout, pipe, &tile, look);
            }
        }
    }
}

/// They stand in the grout, and reach around the corners so that they meet.
pub fn barriers(canvas: &mut Canvas, (x, y): (i32, i32), scale: Scale, tile: &Tile, theme: &Theme) {
    let side = scale.side();
    for dir in tile.barriers.dirs() {
        let barrier = match dir {
            Dir::Up => Area::new(x - 1, y - 1, side + 2, 1),
            Dir::Down => Area::new(x - 1, y + side, side + 2, 1),
            Dir::Left => Area::new(x - 1, y - 1, 1, side + 2),
            Dir::Right => Area::new(x + side, y - 1, 1, side + 2),
        };
        canvas.fill(barrier, theme.text);
    }
}

/// Writes the letter of a start or an end that is too small for one made of pixels.
pub fn letter(screen: &mut Screen, canvas: Area, (x, y): (i32, i32), scale: Scale, tile: &Tile) {
    let symbol = match tile.cell {
        Cell::Start if scale.side() < ROOMY => 'S',
        Cell::End if scale.side() < ROOMY => 'E',
        _ => return,
    };
    let paper = basin_color(tile, screen.theme);
    let middle = scale.side() / 2;
    let style = fg(Theme::ink_on(paper)).bg(paper).bold();
    screen.put(
        canvas.x + x + middle,
        canvas.y + (y + middle) / 2,
        symbol,
        style,
    );
}

/// Whether the plate alone shows that a hint's reason speaks of it.
fn shows_plate(tile: &Tile, look: &Look) -> bool {
    !look.wants_marks() && !matches!(tile.cell, Cell::End | Cell::Pipe(_, Hold::Bolted))
}

/// What lies between the floor and the pipe.
fn plate(tile: &Tile, look: &Look) -> Option<Color> {
    let theme = look.theme;
    Some(match tile.cell {
        Cell::Pipe(_, Hold::Bolted) => brass(theme),
        Cell::Pipe(..) if tile.is_cited && tile.emphasis.is_none() => {
            mix(theme.hint, theme.background, 0.6)
        }
        // In 16 colors it would be the red of the pipe.
        Cell::Pipe(..) if tile.fault.is_some() && look.depth != Depth::Basic => {
            // A pure red, since a pale one darkens to gray in 256 colors.
            mix(hex(0xd70000), theme.background, 0.6)
        }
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
    let right = inner.right() - 1;
    let bottom = inner.bottom() - 1;
    [
        (inner.x, inner.y),
        (right, inner.y),
        (right, bottom),
        (inner.x, bottom),
    ]
}

/// A rivet in each corner of a bolted pipe that has room for them, and a pin in one of a pinned
/// pipe.
fn fasteners(canvas: &mut Canvas, square: Area, hold: Hold, theme: &Theme) {
    let (count, color) = match hold {
        Hold::Bolted if square.width > 3 => (4, theme.hue(Hue::Yellow)),
        Hold::Pinned => (1, theme.hue(Hue::Purple)),
        _ => return,
    };
    for &(x, y) in &corners(square, square.width / ROOMY)[..count] {
        canvas.set(x, y, color);
    }
}

/// Two courses of stone, the lower one running on into the rocks beside it. A small or lone rock is
/// one block.
fn rock(canvas: &mut Canvas, square: Area, grout: i32, tile: &Tile, look: &Look) {
    // In 16 colors the theme's rock is the gray of a plate.
    let color = if look.depth == Depth::Basic {
        hex(0x870000)
    } else {
        look.theme.rock
    };
    let light = mix(color, hex(0xffffff), 0.28);
    let side = square.width;
    if side == 3 || tile.joints == Openings::NONE {
        let x = square.x + side / 4;
        let y = square.y + side / 4;
        rounded(canvas, square, color);
        canvas.fill(Area::new(x, y, side / 2, 1), light);
        canvas.fill(Area::new(x, y, 1, side / 3), light);
        return;
    }
    let course = side / 2;
    let width = if tile.joints.has(Dir::Right) {
        side + grout
    } else {
        side
    };
    let lower = square.y + course + 1;
    canvas.fill(square, look.theme.background);
    for stone in [
        Area::new(square.x, square.y, side, course),
        Area::new(square.x, lower, course, course),
        Area::new(square.x + course + 1, lower, width - course - 1, course),
    ] {
        canvas.fill(stone, color);
        if side >= ROOMY {
            canvas.fill(Area { height: 1, ..stone }, light);
        }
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
    let color = basin_color(tile, theme);
    let side = square.width;
    rounded(canvas, square, color);
    if side >= ROOMY {
        let rows = if tile.cell == Cell::Start {
            LETTER_S
        } else {
            LETTER_E
        };
        let zoom = side / ROOMY;
        let x = square.x + (side - 3 * zoom) / 2;
        let y = square.y + (side - 5 * zoom) / 2;
        let ink = Theme::ink_on(color);
        canvas.sprite(x, y, rows, zoom, |symbol| match symbol {
            '#' => Some(ink),
            _ => None,
        });
    }
}
