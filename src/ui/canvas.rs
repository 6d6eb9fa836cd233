//! Square pixels, two to a screen cell, drawn with half blocks.

use ratatui::buffer::Cell;
use ratatui::style::Color;

use super::{Area, Screen};

/// Pixels over an area of the screen, counted from its top left. Those never set are transparent.
pub struct Canvas {
    area: Area,
    pixels: Vec<Option<Color>>,
}

impl Canvas {
    /// A canvas `area.width` pixels wide and twice `area.height` high.
    pub fn new(area: Area) -> Self {
        Self {
            area,
            pixels: vec![None; (area.width.max(0) * area.height.max(0) * 2) as usize],
        }
    }

    pub fn set(&mut self, x: i32, y: i32, color: Color) {
        if (0..self.area.width).contains(&x) && (0..self.area.height * 2).contains(&y) {
            self.pixels[(y * self.area.width + x) as usize] = Some(color);
        }
    }

    /// Fills a rectangle of pixels.
    pub fn fill(&mut self, pixels: Area, color: Color) {
        let pixels = pixels.intersect(Area::new(0, 0, self.area.width, self.area.height * 2));
        if pixels.is_empty() {
            return;
        }
        for y in pixels.y..pixels.bottom() {
            let start = (y * self.area.width + pixels.x) as usize;
            self.pixels[start..start + pixels.width as usize].fill(Some(color));
        }
    }

    /// Sets every `spacing`th pixel of a rectangle's edge.
    pub fn outline(&mut self, pixels: Area, color: Color, spacing: i32) {
        let inside = pixels.inset(1, 1);
        for y in pixels.y..pixels.bottom() {
            for x in pixels.x..pixels.right() {
                if !inside.contains(x, y) && (x + y) % spacing == 0 {
                    self.set(x, y, color);
                }
            }
        }
    }

    /// Draws a picture written as rows of characters, each `zoom` pixels square and colored by `paint`.
    pub fn sprite(
        &mut self,
        x: i32,
        y: i32,
        rows: &[&str],
        zoom: i32,
        paint: impl Fn(char) -> Option<Color>,
    ) {
        for (dy, row) in (0..).zip(rows) {
            for (dx, symbol) in (0..).zip(row.chars()) {
                if let Some(color) = paint(symbol) {
                    self.fill(Area::new(x + dx * zoom, y + dy * zoom, zoom, zoom), color);
                }
            }
        }
    }

    pub fn show(&self, screen: &mut Screen) {
        let width = self.area.width;
        for row in 0..self.area.height {
            let (x, cells) = screen.cells(self.area.row(row));
            for (cell, column) in cells.iter_mut().zip(x - self.area.x..) {
                let top = self.pixels[(2 * row * width + column) as usize];
                let bottom = self.pixels[((2 * row + 1) * width + column) as usize];
                if top.is_none() && bottom.is_none() {
                    continue;
                }
                let top = top.unwrap_or(cell.bg);
                let bottom = bottom.unwrap_or(cell.bg);
                // Of two halves alike, a blank is the shorter to send.
                *cell = if top == bottom {
                    Cell::EMPTY
                } else {
                    const { Cell::new("▀") }
                };
                cell.set_fg(top).set_bg(bottom);
            }
        }
    }
}
