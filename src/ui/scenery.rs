//! A chapter's backdrop. It never moves, so it costs no bytes once it is drawn.

use super::{Area, Canvas, Color, Depth, Look, Screen, hex, mix};

#[derive(Clone, Copy)]
pub struct Scenery {
    pub color: Color,
    /// Six rows of pixels that repeat from side to side: `#` is dim and `o` is bright.
    motif: &'static str,
}

impl Scenery {
    /// Of the motif at its smallest.
    pub const ROWS: i32 = 3;

    pub const fn new(rgb: u32, motif: &'static str) -> Self {
        Self {
            color: hex(rgb),
            motif,
        }
    }

    /// Fewer colors have no dim ones.
    pub fn suits(look: &Look) -> bool {
        look.has_pixels() && look.depth != Depth::Basic
    }

    /// Fills `area` with the motif.
    pub fn draw(&self, screen: &mut Screen, area: Area) {
        if !Self::suits(&screen.look) {
            return;
        }
        let background = screen.theme.background;
        let dim = mix(self.color, background, 0.55);
        let bright = mix(self.color, background, 0.2);
        let rows: Vec<&str> = self.motif.split_whitespace().collect();
        let zoom = (area.height / Self::ROWS).max(1);
        let mut canvas = Canvas::new(area);
        for x in (0..area.width).step_by(rows[0].len() * zoom as usize) {
            canvas.sprite(x, 0, &rows, zoom, |pixel| match pixel {
                '#' => Some(dim),
                'o' => Some(bright),
                _ => None,
            });
        }
        canvas.show(screen);
    }
}
