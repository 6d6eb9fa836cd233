//! Tiles in pixels, drawn in layers: floors, rings, pipes, and what stands between the cells.

use super::shape::{ROOMY, thickness};
use super::tile::{Emphasis, Tile};
use super::{basin, pipe};
use crate::engine::{Dir, Hue};
use crate::games::pipes::rules::{Cell, Hold, Openings};
use crate::ui::{Area, BLACK, Canvas, Color, Depth, Look, Screen, Theme, WHITE, hex, mix};

const BARRIER: Color = hex(0xff0000);

/// Each tile comes with its pixels, which are counted from the top left of `area`.
pub fn draw(screen: &mut Screen, area: Area, tiles: &[(Area, Tile)]) {
    let mut canvas = Canvas::new(area);
    for layer in [ground, ring, piping, barriers, spills] {
        for (square, tile) in tiles {
            layer(&mut canvas, *square, tile, &screen.look);
        }
    }
    canvas.show(screen);
    for (square, tile) in tiles {
        basin::write_letter(screen, area, *square, tile);
        let floor = floor(*square, tile, &screen.look);
        pipe::write_middle(screen, area, *square, tile, floor);
    }
}

fn floor(square: Area, tile: &Tile, look: &Look) -> Color {
    let checker = match (square.x / square.width + square.y / square.width) % 2 {
        0 => look.theme.well_alternate,
        _ => look.theme.well,
    };
    plate(tile, look).unwrap_or(checker)
}

fn ground(canvas: &mut Canvas, square: Area, tile: &Tile, look: &Look) {
    let theme = look.theme;
    let side = square.width;
    canvas.fill(square, floor(square, tile, look));
    match tile.cell {
        // In 16 colors the floor is all black.
        Cell::Empty if look.depth == Depth::Basic => {
            canvas.set(square.x + side / 2, square.y + side / 2, theme.frame)
        }
        Cell::Rock => rock(canvas, square, tile, look),
        Cell::Start | Cell::End => basin::draw(canvas, square, tile, theme),
        Cell::Empty | Cell::Pipe(..) => {}
    }
}

/// The line around a cell that shows the cursor or a hint. A small cell's lies on its neighbors.
fn ring(canvas: &mut Canvas, square: Area, tile: &Tile, look: &Look) {
    let theme = look.theme;
    let hides_accent = matches!(tile.cell, Cell::End | Cell::Pipe(_, Hold::Bolted));
    let (color, spacing) = match tile.emphasis {
        Some(Emphasis::Hinted) => (theme.hint, 2),
        Some(Emphasis::Selected) => (theme.text, 1),
        _ if tile.has_cursor && hides_accent => (theme.text, 1),
        _ if tile.has_cursor => (theme.accent, 1),
        _ if tile.is_cited && !shows_plate(tile, look) => (theme.hint, 2),
        _ => return,
    };
    let outward = i32::from(square.width < ROOMY);
    canvas.outline(square.inset(-outward, -outward), color, spacing);
}

fn piping(canvas: &mut Canvas, square: Area, tile: &Tile, look: &Look) {
    let Cell::Pipe(openings, hold) = tile.cell else {
        return;
    };
    match tile.facing {
        None => pipe::draw(canvas, square, openings, tile, look),
        // As it lies, faintly, and over that as it should.
        Some(facing) => {
            for (pipe, emphasis) in [(openings, Emphasis::Faded), (facing, Emphasis::Hinted)] {
                pipe::draw(
                    canvas,
                    square,
                    pipe,
                    &Tile::of_pipe(pipe, Some(emphasis)),
                    look,
                );
            }
        }
    }
    fasteners(canvas, square, hold, look.theme);
}

/// The row or column of pixels along one side of a square.
fn edge(square: Area, dir: Dir) -> Area {
    match dir {
        Dir::Up => square.row(0),
        Dir::Down => square.row(square.height - 1),
        Dir::Left => square.split_left(1).0,
        Dir::Right => square.split_left(square.width - 1).1,
    }
}

/// The middle of an edge, as wide as a pipe and `extra` more on each side.
fn mouth(square: Area, dir: Dir, extra: i32) -> Area {
    let margin = (square.width - thickness(square.width)) / 2 - extra;
    match dir {
        Dir::Up | Dir::Down => edge(square, dir).inset(margin, 0),
        Dir::Left | Dir::Right => edge(square, dir).inset(0, margin),
    }
}

fn barriers(canvas: &mut Canvas, square: Area, tile: &Tile, look: &Look) {
    for dir in tile.barriers.dirs() {
        // It is one pixel, of the cell on its left or above it, unless that is not in view.
        let is_held = match dir {
            Dir::Right | Dir::Down => true,
            Dir::Left => square.x < square.width,
            Dir::Up => square.y < square.width,
        };
        if !is_held {
            continue;
        }
        canvas.fill(edge(square, dir), BARRIER);
        // It would hide all of a small pipe's arm.
        if square.width < ROOMY && tile.cell.openings().has(dir) {
            canvas.fill(mouth(square, dir, 0), look.theme.text);
        }
    }
}

/// A splash just beyond each opening where a flow ran out.
fn spills(canvas: &mut Canvas, square: Area, tile: &Tile, look: &Look) {
    if tile.cell.pipe().is_none() {
        return;
    }
    for dir in tile.spills.dirs() {
        let (dx, dy) = dir.offset();
        let beyond = Area::new(square.x + dx, square.y + dy, square.width, square.height);
        canvas.fill(mouth(square, dir, 0), look.theme.bad);
        canvas.fill(mouth(beyond, dir, 1), pipe::foam(look.theme));
    }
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
        Cell::Pipe(_, Hold::Pinned) => mix(hex(0x8700ff), theme.background, 0.45),
        Cell::Pipe(_, Hold::Fixed) => mix(theme.frame, theme.cursor, 0.1),
        _ => return None,
    })
}

/// Dark under a light pipe, and light under a dark one.
fn brass(theme: &Theme) -> Color {
    if Theme::ink_on(theme.metal) == WHITE {
        hex(0xd7af5f)
    } else {
        hex(0x875f00)
    }
}

/// A rivet in each corner of a bolted pipe that has room for them, and a pin's head in one of a
/// pinned pipe.
fn fasteners(canvas: &mut Canvas, square: Area, hold: Hold, theme: &Theme) {
    let side = square.width;
    match hold {
        Hold::Bolted if side >= ROOMY => {
            let inner = square.inset(side / 10, side / 10);
            for x in [inner.x, inner.right() - 1] {
                for y in [inner.y, inner.bottom() - 1] {
                    canvas.set(x, y, theme.hue(Hue::Yellow));
                }
            }
        }
        Hold::Pinned => {
            let size = (side / 4).clamp(1, 3);
            let head = Area::new(square.x + side / 12, square.y + side / 12, size, size);
            canvas.fill(head, theme.hue(Hue::Purple));
        }
        _ => {}
    }
}

/// A boulder; or where rocks adjoin and there is room, courses of stone that make a wall.
fn rock(canvas: &mut Canvas, square: Area, tile: &Tile, look: &Look) {
    // In 16 colors the theme's rock is the gray of a plate.
    let color = match look.depth {
        Depth::Basic => hex(0x870000),
        _ => look.theme.rock,
    };
    let light = mix(color, WHITE, 0.28);
    let dark = mix(color, BLACK, 0.35);
    let side = square.width;
    let course = side / 2;
    let is_wall = side >= ROOMY && tile.joints != Openings::NONE;
    for y in 0..side {
        for x in 0..side {
            let from_corner = x.min(side - 1 - x) + y.min(side - 1 - y);
            let joint = if y < course { side - 1 } else { course - 1 };
            let shade = match is_wall {
                true if y % course == course - 1 || x == joint => look.theme.background,
                true if y % course == 0 && course > 3 => light,
                false if from_corner < (side + 1) / 6 => continue,
                false if x + y < side * 2 / 3 => light,
                false if side < ROOMY && x.max(y) == side - 1 => look.theme.background,
                false if x + y > side * 5 / 4 => dark,
                _ => color,
            };
            canvas.set(square.x + x, square.y + y, shade);
        }
    }
}
