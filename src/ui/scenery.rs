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

    /// Repeats the motif across the middle of `area`, as often as it fits whole.
    pub fn draw(&self, screen: &mut Screen, area: Area) {
        if !Self::suits(&screen.look) {
            return;
        }
        let background = screen.theme.background;
        let dim = match screen.look.depth {
            // The palette has no dark colors but grays, so there it fades and does not darken.
            Depth::Indexed => mix(self.color, screen.theme.cursor, 0.5),
            _ => mix(self.color, background, 0.45),
        };
        let bright = mix(self.color, background, 0.1);
        let rows: Vec<&str> = self.motif.split_whitespace().collect();
        let zoom = (area.height / Self::ROWS).max(1);
        let mut canvas = Canvas::new(area);
        let period = rows[0].len() as i32 * zoom;
        for index in 0..area.width / period {
            let x = area.width % period / 2 + index * period;
            canvas.sprite(x, 0, &rows, zoom, |pixel| match pixel {
                '#' => Some(dim),
                'o' => Some(bright),
                _ => None,
            });
        }
        canvas.show(screen);
    }
}
