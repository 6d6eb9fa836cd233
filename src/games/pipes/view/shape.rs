//! A pipe's outline and its light, worked out from each pixel's offset from its middle line, so that
//! it has every size and angle.

use std::f32::consts::FRAC_PI_2;
use std::sync::OnceLock;

use crate::engine::Dir;
use crate::games::pipes::rules::{Form, Openings};

/// From this side up, a cell has room around its pipe: for a tap's bulb, a ring and barriers.
pub const ROOMY: i32 = 6;
pub const LARGEST_SIDE: i32 = 16;
const SIDES: usize = LARGEST_SIDE as usize + 1;

/// Across a pipe, in pixels.
pub fn thickness(side: i32) -> i32 {
    match side {
        ..4 => 1,
        4..10 => 2,
        10..16 => 4,
        _ => 6,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// Where the water runs. A thin pipe is all bore.
    Bore,
    Wall,
    /// At the cell's edge: a flange where there is room, and else just its last pixels.
    Mouth,
    /// The closed end of a pipe with one opening.
    Tap,
}

/// Counted from the cell's top left.
#[derive(Clone, Copy)]
pub struct Pixel {
    pub x: i32,
    pub y: i32,
    pub part: Part,
    /// Light falls from the top left.
    pub is_lit: bool,
}

/// From the cell's middle, in pixels.
type Point = (f32, f32);

pub struct Shape {
    pub openings: Openings,
    pub side: i32,
}

impl Shape {
    /// The pipe at rest. A board has few shapes and many pipes, so each is worked out once.
    pub fn pixels(&self) -> &'static [Pixel] {
        static KNOWN: [[OnceLock<Vec<Pixel>>; 16]; SIDES] =
            [const { [const { OnceLock::new() }; 16] }; SIDES];
        KNOWN[self.side as usize][self.openings.index()].get_or_init(|| self.turning(0.0))
    }

    /// The pipe with this many quarter turns clockwise still to make.
    pub fn turning(&self, quarters: f32) -> Vec<Pixel> {
        let (sin, cos) = libm::sincosf(quarters * FRAC_PI_2);
        let from_middle = |pixel: i32| pixel as f32 + 0.5 - self.reach();
        let mut pixels = Vec::new();
        for y in 0..self.side {
            for x in 0..self.side {
                let (right, down) = (from_middle(x), from_middle(y));
                let point = (right * cos - down * sin, right * sin + down * cos);
                if let Some((part, (dx, dy))) = self.part(point) {
                    // A lit outer corner would make a curve look like a tee.
                    let is_lit = dx + dy < 0.0;
                    pixels.push(Pixel { x, y, part, is_lit });
                }
            }
        }
        pixels
    }

    fn reach(&self) -> f32 {
        self.side as f32 / 2.0
    }

    /// What lies at a point, and the way to it from the middle of that part.
    fn part(&self, point: Point) -> Option<(Part, Point)> {
        let radius = thickness(self.side) as f32 / 2.0;
        let offset = self.offset(point)?;
        let distance = length(offset);
        let is_tap = self.openings.count() == 1;
        let flange_length = if self.side < 12 { 1.0 } else { 2.0 };
        let is_at_edge = point.0.abs().max(point.1.abs()) > self.reach() - flange_length;
        let bulb = radius + (self.side as f32 / 7.0).max(1.0);
        let flange = if self.side > ROOMY { 1.0 } else { 0.0 };
        let part = match distance {
            _ if is_tap && self.side < ROOMY && length(point) < radius => Part::Tap,
            _ if is_at_edge && distance < radius + flange => Part::Mouth,
            _ if radius > 1.0 && (radius - 1.0..radius).contains(&distance) => Part::Wall,
            _ if distance < radius => Part::Bore,
            _ if is_tap && self.side >= ROOMY && length(point) < bulb => Part::Tap,
            _ => return None,
        };
        Some((part, offset))
    }

    /// The way to a point from the nearest place on the middle line.
    fn offset(&self, (x, y): Point) -> Option<Point> {
        if self.side >= 8 && self.openings.form() == Some(Form::Curve) {
            let sign = |dir: Dir| if self.openings.has(dir) { 1.0 } else { -1.0 };
            let bend = self.reach() - 2.0;
            let (sign_x, sign_y) = (sign(Dir::Right), sign(Dir::Down));
            let spoke = (x - sign_x * bend, y - sign_y * bend);
            if spoke.0 * sign_x <= 0.0 && spoke.1 * sign_y <= 0.0 {
                let beyond = 1.0 - bend / length(spoke);
                return Some((spoke.0 * beyond, spoke.1 * beyond));
            }
        }
        let from_arm = |dir: Dir| {
            let (dx, dy) = dir.offset();
            let (dx, dy) = (dx as f32, dy as f32);
            let along = (x * dx + y * dy).max(0.0);
            (x - along * dx, y - along * dy)
        };
        let offsets = self.openings.dirs().map(from_arm);
        offsets.min_by(|&a, &b| length(a).total_cmp(&length(b)))
    }
}

fn length((x, y): Point) -> f32 {
    (x * x + y * y).sqrt()
}
