//! A pipe's outline, worked out from each pixel's distance to its middle line, so that it has every
//! size and angle.

use std::f32::consts::FRAC_PI_2;
use std::sync::OnceLock;

use crate::engine::Dir;
use crate::games::pipes::rules::{Form, Openings};

/// From this side up, a cell has room for thick pipes, and for letters made of pixels.
pub const ROOMY: i32 = 7;

pub const LARGEST_SIDE: i32 = 15;
const REACHES: usize = LARGEST_SIDE as usize / 2 + 1;

/// The pixels of a pipe on each side of its middle line.
pub fn radius(side: i32) -> i32 {
    if side < ROOMY { 0 } else { side / 5 }
}

#[derive(Clone, Copy)]
pub enum Part {
    Core,
    Wall,
    /// The bulb of a pipe with one opening.
    Tap,
}

type Pixel = (i32, i32, Part);

/// A pipe around the pixel at 0, 0.
pub struct Shape {
    openings: Openings,
    /// Pixels from the middle to the cell's edge, and to the pipe's.
    pub reach: i32,
    pub radius: i32,
    /// For a round curve, the signs of the corner that it bends toward.
    bend: Option<(i32, i32)>,
}

impl Shape {
    pub fn new(openings: Openings, side: i32) -> Self {
        let is_round = side >= ROOMY && openings.form() == Some(Form::Curve);
        let sign = |dir: Dir| if openings.has(dir) { 1 } else { -1 };
        let bend = if is_round {
            Some((sign(Dir::Right), sign(Dir::Down)))
        } else {
            None
        };
        Self {
            openings,
            reach: side / 2,
            radius: radius(side),
            bend,
        }
    }

    /// How much wider the pipe is at the cell's edge.
    pub fn flange(&self) -> i32 {
        i32::from(self.radius > 1)
    }

    /// The pixels of the pipe at rest. A board has few shapes and many pipes, so each is worked out
    /// once.
    pub fn pixels(&self) -> &'static [Pixel] {
        static KNOWN: [[OnceLock<Vec<Pixel>>; 16]; REACHES] =
            [const { [const { OnceLock::new() }; 16] }; REACHES];
        KNOWN[self.reach as usize][self.openings.index()].get_or_init(|| self.turning(0.0))
    }

    /// The pixels of the pipe with this many quarter turns clockwise still to make.
    pub fn turning(&self, quarters: f32) -> Vec<Pixel> {
        let (sin, cos) = libm::sincosf(quarters * FRAC_PI_2);
        let mut pixels = Vec::new();
        for y in -self.reach..=self.reach {
            for x in -self.reach..=self.reach {
                let across = x as f32 * cos - y as f32 * sin;
                let down = x as f32 * sin + y as f32 * cos;
                if let Some(part) = self.part(across.round() as i32, down.round() as i32) {
                    pixels.push((x, y, part));
                }
            }
        }
        pixels
    }

    fn part(&self, x: i32, y: i32) -> Option<Part> {
        let bulb = self.radius + i32::from(self.reach > 1);
        if self.openings.count() == 1 && x * x + y * y <= bulb * (bulb + 1) {
            return Some(Part::Tap);
        }
        let is_at_edge = x.abs().max(y.abs()) == self.reach;
        match self.distance(x, y) - self.radius {
            0 if self.radius > 0 => Some(Part::Wall),
            ..=0 => Some(Part::Core),
            beyond if is_at_edge && beyond == self.flange() => Some(Part::Wall),
            _ => None,
        }
    }

    /// Pixels from the pipe's middle line.
    fn distance(&self, x: i32, y: i32) -> i32 {
        if let Some((dx, dy)) = self.bend {
            let bend_radius = self.reach - 2;
            let across = bend_radius - x * dx;
            let down = bend_radius - y * dy;
            if across >= 0 && down >= 0 {
                let from_center = ((across * across + down * down) as f32).sqrt();
                return (from_center - bend_radius as f32).abs().round() as i32;
            }
        }
        let arm = |dir: Dir| {
            let (dx, dy) = dir.offset();
            if x * dx + y * dy >= 0 {
                (x * dy + y * dx).abs()
            } else {
                x.abs().max(y.abs())
            }
        };
        self.openings.dirs().map(arm).min().unwrap_or(i32::MAX)
    }
}
