//! Square pixels, two to a screen cell, drawn with half blocks.

use ratatui::style::Color;

use super::{Area, Screen, fg};

/// Pixels over an area of the screen, counted from its top left. Those never set are transparent.
pub struct Canvas {
    area: Area,
    pixels: Vec<Option<Color>>,
}

impl Canvas {
    /// A canvas `area.width` pixels wide and twice `area.height` high.
    pub fn new(area: Area) -> Self {
        Self { area, pixels: vec![None; (area.width.max(0) * area.height.max(0) * 2) as usize] }
    }

    pub fn set(&mut self, x: i32, y: i32, color: Color) {
        if (0..self.area.width).contains(&x) && (0..self.area.height * 2).contains(&y) {
            self.pixels[(y * self.area.width + x) as usize] = Some(color);
        }
    }

    /// Fills a rectangle of pixels.
    pub fn fill(&mut self, pixels: Area, color: Color) {
        let pixels = pixels.intersect(Area::new(0, 0, self.area.width, self.area.height * 2));
        for y in (pixels.y..pixels.bottom()).filter(|_| !pixels.is_empty()) {
            let start = (y * self.area.width + pixels.x) as usize;
            self.pixels[start..start + pixels.width as usize].fill(Some(color));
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
            for column in 0..width {
                let index = (2 * row * width + column) as usize;
                let (top, bottom) = (self.pixels[index], self.pixels[index + width as usize]);
                if top.is_none() && bottom.is_none() {
                    continue;
                }
                let (x, y) = (self.area.x + column, self.area.y + row);
                let behind = || screen.background_at(x, y);
                let (top, bottom) = (top.unwrap_or_else(behind), bottom.unwrap_or_else(behind));
                screen.put(x, y, if top == bottom { ' ' } else { '▀' }, fg(top).bg(bottom));
            }
        }
    }
}
