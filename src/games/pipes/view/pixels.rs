//! Tiles in pixels. A pipe is worked out from its distance to the pixel, so it has every size and angle.

use std::f32::consts::FRAC_PI_2;

use super::layout::Scale;
use super::tile::{Emphasis, Fill, Tile};
use crate::engine::{Dir, Hue};
use crate::games::pipes::rules::{Cell, Form, Hold, Openings};
use crate::ui::{Area, Canvas, Color, Depth, Look, Screen, Theme, fg, hex, mix};

/// From this side up, a cell has room for thick pipes, and for letters made of pixels.
const ROOMY: i32 = 7;
const LETTER_S: &[&str] = &["###", "#..", "###", "..#", "###"];
const LETTER_E: &[&str] = &["###", "#..", "###", "#..", "###"];

/// The line around a cell that shows the cursor or a hint. Joints cross it.
pub fn ring(canvas: &mut Canvas, (x, y): (i32, i32), scale: Scale, tile: &Tile, theme: &Theme) {
    let (color, dashed) = match tile.emphasis {
        _ if scale.grout == 0 => return,
        Some(Emphasis::Hinted) => (theme.hint, true),
        Some(Emphasis::Selected) => (theme.text, false),
        _ if tile.has_cursor => (theme.accent, false),
        _ => return,
    };
    let side = scale.side();
    for along in (-1..=side).filter(|along| !dashed || along % 2 != 0) {
        let is_bridged = |dir| {
            tile.cell.pipe().is_some()
                && (tile.joints | tile.spills).has(dir)
                && (along - side / 2).abs() <= radius(side)
        };
        for (dir, (dx, dy)) in
            Dir::ALL.into_iter().zip([(along, -1), (along, side), (-1, along), (side, along)])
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
    canvas.fill(square, plate(tile, scale, theme));
    match tile.cell {
        // In 16 colors the plates are as dark as the grout, and without grout they run together.
        Cell::Empty if look.depth == Depth::Basic || scale.grout == 0 => {
            canvas.fill(square.inset(side / 2, side / 2), theme.frame)
        }
        Cell::Empty => {}
        Cell::Rock => rock(canvas, square, scale.grout, tile, theme),
        Cell::Start | Cell::End => basin(canvas, square, tile, theme),
        Cell::Pipe(openings, hold) => {
            fasteners(canvas, square, hold, theme);
            pipe(canvas, square, scale.grout, openings, tile, theme);
        }
    }
    if scale.grout == 0 && tile.has_cursor && !tile.cell.is_passable() {
        corners(square, 0).into_iter().for_each(|(x, y)| canvas.set(x, y, theme.accent));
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
    screen.put(canvas.x + x + middle, canvas.y + (y + middle) / 2, symbol, style);
}

fn plate(tile: &Tile, scale: Scale, theme: &Theme) -> Color {
    match tile.cell {
        _ if tile.has_cursor && scale.grout == 0 => theme.cursor,
        Cell::Pipe(_, Hold::Laid) if tile.is_source => mix(theme.water, theme.background, 0.6),
        Cell::Pipe(_, Hold::Bolted) => brass(theme),
        Cell::Pipe(_, Hold::Fixed | Hold::Pinned) => mix(theme.frame, theme.cursor, 0.4),
        _ => theme.well_alternate,
    }
}

/// Dark under a light pipe, and light under a dark one.
fn brass(theme: &Theme) -> Color {
    if Theme::ink_on(theme.metal) == hex(0xffffff) { hex(0xd7af5f) } else { hex(0x875f00) }
}

/// The pixels that lie `inset` in from each corner, from the top left clockwise.
fn corners(square: Area, inset: i32) -> [(i32, i32); 4] {
    let inner = square.inset(inset, inset);
    let (right, bottom) = (inner.right() - 1, inner.bottom() - 1);
    [(inner.x, inner.y), (right, inner.y), (right, bottom), (inner.x, bottom)]
}

/// A rivet in each corner of a bolted pipe that has room for them, and a pin in one of a pinned pipe.
fn fasteners(canvas: &mut Canvas, square: Area, hold: Hold, theme: &Theme) {
    let (count, color) = match hold {
        Hold::Bolted if square.width > 3 => (4, theme.hue(Hue::Yellow)),
        Hold::Pinned => (1, theme.bad),
        _ => return,
    };
    for (x, y) in corners(square, square.width / ROOMY).into_iter().take(count) {
        canvas.set(x, y, color);
    }
}

/// Two courses of stone, the lower one running on into the rocks beside it. A small or lone rock is one block.
fn rock(canvas: &mut Canvas, square: Area, grout: i32, tile: &Tile, theme: &Theme) {
    let (side, light) = (square.width, mix(theme.rock, hex(0xffffff), 0.28));
    let (course, width) = (side / 2, side + if tile.joints.has(Dir::Right) { grout } else { 0 });
    if side == 3 || tile.joints == Openings::NONE {
        let inset = side / 4;
        rounded(canvas, square, theme.rock);
        canvas.fill(Area::new(square.x + inset, square.y + inset, side / 2, 1), light);
        canvas.fill(Area::new(square.x + inset, square.y + inset, 1, side / 3), light);
        return;
    }
    let lower = square.y + course + 1;
    canvas.fill(square, theme.background);
    for stone in [
        Area::new(square.x, square.y, side, course),
        Area::new(square.x, lower, course, course),
        Area::new(square.x + course + 1, lower, width - course - 1, course),
    ] {
        canvas.fill(stone, theme.rock);
        canvas.fill(Area { height: i32::from(side >= ROOMY), ..stone }, light);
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
        let (rows, zoom) = (if tile.cell == Cell::Start { LETTER_S } else { LETTER_E }, side / ROOMY);
        let (x, y) = (square.x + (side - 3 * zoom) / 2, square.y + (side - 5 * zoom) / 2);
        let ink = Theme::ink_on(color);
        canvas.sprite(x, y, rows, zoom, |symbol| (symbol == '#').then_some(ink));
    }
}

/// The pixels of a pipe on each side of its middle line.
fn radius(side: i32) -> i32 {
    if side < ROOMY { 0 } else { side / 5 }
}

#[derive(Clone, Copy)]
enum Part {
    Core,
    Wall,
    /// The bulb of a pipe with one opening.
    Tap,
}

/// A pipe around the pixel at 0, 0.
struct Shape {
    openings: Openings,
    /// Pixels from the middle to the cell's edge, and to the pipe's.
    reach: i32,
    radius: i32,
    /// For a round curve, the signs of the corner that it bends toward.
    bend: Option<(i32, i32)>,
}

impl Shape {
    fn new(openings: Openings, side: i32) -> Self {
        let toward = |(x, y), dir: Dir| (x + dir.offset().0, y + dir.offset().1);
        let is_round = side >= ROOMY && openings.form() == Some(Form::Curve);
        let bend = is_round.then(|| openings.dirs().fold((0, 0), toward));
        Self { openings, reach: side / 2, radius: radius(side), bend }
    }

    /// How much wider the pipe is at the cell's edge.
    fn flange(&self) -> i32 {
        i32::from(self.radius > 1)
    }

    fn part(&self, x: i32, y: i32) -> Option<Part> {
        let bulb = self.radius + i32::from(self.reach > 1);
        if self.openings.count() == 1 && x * x + y * y <= bulb * (bulb + 1) {
            return Some(Part::Tap);
        }
        match self.distance(x, y) - self.radius {
            0 if self.radius > 0 => Some(Part::Wall),
            ..=0 => Some(Part::Core),
            beyond => (beyond == self.flange() && x.abs().max(y.abs()) == self.reach).then_some(Part::Wall),
        }
    }

    /// Pixels from the pipe's middle line.
    fn distance(&self, x: i32, y: i32) -> i32 {
        let turning = self.reach - 2;
        if let Some((across, down)) = self.bend.map(|(dx, dy)| (turning - x * dx, turning - y * dy))
            && across >= 0
            && down >= 0
        {
            let from_center = ((across * across + down * down) as f32).sqrt();
            return (from_center - turning as f32).abs().round() as i32;
        }
        let arm = |dir: Dir| {
            let (dx, dy) = dir.offset();
            if x * dx + y * dy >= 0 { (x * dy + y * dx).abs() } else { x.abs().max(y.abs()) }
        };
        self.openings.dirs().map(arm).min().unwrap_or(i32::MAX)
    }
}

fn pipe(canvas: &mut Canvas, square: Area, grout: i32, openings: Openings, tile: &Tile, theme: &Theme) {
    let (shape, (middle_x, middle_y)) = (Shape::new(openings, square.width), square.middle());
    let (reach, (sin, cos)) = (shape.reach, (tile.turn_left * FRAC_PI_2).sin_cos());
    // By whether the water is there, and then by part.
    let colors = [false, true].map(|wet| {
        let core = tile.pipe_color(theme, wet);
        let tap = if wet { theme.hue(Hue::Yellow) } else { theme.wood };
        [core, mix(core, theme.background, 0.27), tap]
    });
    let color = |x: i32, y: i32, part: Part| {
        let wet = match tile.fill {
            Fill::Running(side, across) => {
                let (dx, dy) = side.offset();
                let along = (x - dx * reach).abs() + (y - dy * reach).abs();
                along as f32 <= across * square.width as f32
            }
            _ => tile.is_wet(),
        };
        colors[usize::from(wet)][part as usize]
    };
    for y in -reach..=reach {
        for x in -reach..=reach {
            let part = if tile.turn_left == 0.0 {
                shape.part(x, y)
            } else {
                let (x, y) = (x as f32, y as f32);
                shape.part((x * cos - y * sin).round() as i32, (x * sin + y * cos).round() as i32)
            };
            if let Some(part) = part {
                canvas.set(middle_x + x, middle_y + y, color(x, y, part));
            }
        }
    }
    if tile.is_source {
        canvas.fill(Area::new(middle_x, middle_y, 1, 1).inset(-shape.radius, -shape.radius), theme.text);
    }
    for dir in (tile.joints | tile.spills).dirs() {
        let ((dx, dy), spills) = (dir.offset(), tile.spills.has(dir));
        let width = shape.radius + if spills { grout } else { shape.flange() };
        for across in -width..=width {
            let (x, y) = (dx * (reach + grout) + dy * across, dy * (reach + grout) + dx * across);
            let part = if across.abs() >= shape.radius.max(1) { Part::Wall } else { Part::Core };
            canvas.set(middle_x + x, middle_y + y, if spills { theme.bad } else { color(x, y, part) });
        }
    }
}
