//! Lines, rings and sparks, finer than a screen cell: braille dots, or punctuation in ASCII.

use std::f64::consts::TAU;

use super::layout::Layout;
use crate::games::bubbles::rules::{Angle, Point, ROW_HEIGHT};
use crate::ui::{Color, Screen, fg};

/// A braille character's bits, by row and column.
const BITS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const UPPER_HALF: u8 = 0x1b;

/// Dots over the field. A screen cell takes the color of its last dot.
pub struct Dots {
    layout: Layout,
    cells: Vec<(u8, Color)>,
}

impl Dots {
    pub fn new(layout: &Layout) -> Self {
        let cells = vec![(0, Color::Reset); (layout.field.width * layout.field.height) as usize];
        Self {
            layout: *layout,
            cells,
        }
    }

    /// The distance along a shot at `angle` from one dot to the next, for a line with no gaps
    /// and no double dots.
    pub fn spacing(&self, angle: Angle) -> f64 {
        let (right, up) = angle.direction();
        0.25 / f64::from(self.layout.scale) / right.abs().max(up / ROW_HEIGHT)
    }

    pub fn plot(&mut self, point: Point, color: Color) {
        let (x, y) = self.layout.on_screen(point);
        self.plot_on_screen(x, y, color);
    }

    /// `count` dots evenly around a circle, whose radius is in bubble diameters.
    pub fn ring(&mut self, center: Point, radius: f64, count: i32, color: Color) {
        let (x, y) = self.layout.on_screen(center);
        let rows = radius * f64::from(self.layout.scale);
        for index in 0..count {
            let (sine, cosine) = libm::sincos(TAU * (f64::from(index) + 0.5) / f64::from(count));
            self.plot_on_screen(x + 2.0 * rows * sine, y + rows * cosine, color);
        }
    }

    fn plot_on_screen(&mut self, x: f64, y: f64, color: Color) {
        let field = self.layout.field;
        // A screen cell is two dots wide and four high.
        let dot_x = (2.0 * x).floor() as i32;
        let dot_y = (4.0 * y).floor() as i32;
        let column = dot_x.div_euclid(2);
        let row = dot_y.div_euclid(4);
        if !field.contains(column, row) {
            return;
        }
        let index = ((row - field.y) * field.width + column - field.x) as usize;
        let dot = BITS[dot_y as usize % 4][dot_x as usize % 2];
        let (bits, _) = self.cells[index];
        self.cells[index] = (bits | dot, color);
    }

    pub fn show(self, screen: &mut Screen) {
        let field = self.layout.field;
        for (index, &(bits, color)) in (0..).zip(&self.cells) {
            if bits == 0 {
                continue;
            }
            let symbol = match (bits & UPPER_HALF, bits & !UPPER_HALF) {
                _ if !screen.look.ascii => char::from_u32(0x2800 + u32::from(bits)).unwrap_or('.'),
                (0, _) => '.',
                (_, 0) => '\'',
                _ => ':',
            };
            let x = field.x + index % field.width;
            let y = field.y + index / field.width;
            screen.put(x, y, symbol, fg(color));
        }
    }
}
