//! Draws a picture with sprites.

use super::picture::{Phase, Picture, Pop, floor_color, line, stone_color};
use super::scale::{Point, Scale};
use super::sprites::{BLACK, Shades, Sprites};
use crate::engine::{Hue, Pos};
use crate::games::match3::rules::{Cell, Content, Power, Swap, Tile};
use crate::ui::{Area, Canvas, Color, Screen, Theme, fg, mix};

struct Painter {
    canvas: Canvas,
    sprites: Sprites,
    theme: &'static Theme,
    /// Pixels from one tile to the next: a sprite and a gap.
    pitch: i32,
    /// The pixels at which small bombs show their hue's mark.
    bombs: Vec<(i32, i32, Hue)>,
}

pub fn draw(screen: &mut Screen, area: Area, scale: Scale, picture: &Picture) {
    let (theme, pitch) = (screen.theme, scale.step.width);
    let mut painter = Painter {
        canvas: Canvas::new(area),
        sprites: Sprites::new(pitch - 1, &screen.look),
        theme,
        pitch,
        bombs: Vec::new(),
    };
    painter.floor(picture);
    for (pos, &cell) in picture.cells.iter() {
        painter.content(pos, cell);
    }
    for flying in &picture.flying {
        let top = flying.entering.map_or(0, |pos| painter.frame(pos).y + 1);
        painter.tile(flying.tile, flying.at, top);
    }
    painter.marks(picture);
    picture.pops.iter().for_each(|pop| painter.pop(pop));
    for beam in &picture.beams {
        let color = beam
            .hue
            .map_or(theme.text, |hue| Shades::of(theme.hue(hue)).light);
        for (x, y) in line(
            painter.frame(beam.from).middle(),
            painter.frame(beam.to).middle(),
        ) {
            painter.canvas.set(x, y, color);
        }
    }
    painter.canvas.show(screen);
    for &(x, y, hue) in &painter.bombs {
        let (x, y, paper) = (area.x + x, area.y + y / 2, theme.hue(hue));
        // Elsewhere something is in front of the bomb, or it has not yet entered.
        if screen.background_at(x, y) == paper {
            screen.put(x, y, screen.look.mark(hue), fg(Theme::ink_on(paper)));
        }
    }
}

impl Painter {
    /// The pixels of a sprite and the gap all around it, which it shares with its neighbors.
    fn frame(&self, at: impl Into<Point>) -> Area {
        let (at, pitch) = (at.into(), self.pitch as f32);
        // Moving by whole rows of the screen takes half the frames, and so half the bytes.
        Area::new(
            (at.col * pitch).round() as i32,
            2 * (at.row * pitch / 2.0).round() as i32,
            self.pitch + 1,
            self.pitch + 1,
        )
    }

    fn paint(&mut self, area: Area, color: impl Fn(&Sprites, i32, i32) -> Option<Color>) {
        for y in 0..area.height {
            for x in 0..area.width {
                if let Some(color) = color(&self.sprites, x, y) {
                    self.canvas.set(area.x + x, area.y + y, color);
                }
            }
        }
    }

    fn outline(&mut self, area: Area, color: Color) {
        let is_edge = |x, y| x == 0 || y == 0 || x == area.width - 1 || y == area.height - 1;
        self.paint(area, |_, x, y| is_edge(x, y).then_some(color));
    }

    fn floor(&mut self, picture: &Picture) {
        for ice in [false, true] {
            for (pos, _) in picture
                .cells
                .iter()
                .filter(|(_, c)| c.content != Content::Hole && c.ice == ice)
            {
                self.canvas
                    .fill(self.frame(pos), floor_color(self.theme, ice));
            }
        }
        if let Some(pos) = picture
            .held
            .or(picture.cursor)
            .filter(|&pos| !picture.cells[pos].ice)
        {
            self.canvas.fill(
                self.frame(pos),
                mix(self.theme.cursor, self.theme.well_alternate, 0.4),
            );
        }
        for pos in picture.inlets.iter() {
            self.canvas
                .fill(self.frame(pos).inset(1, 0).row(0), self.theme.good);
        }
    }

    fn content(&mut self, pos: Pos, cell: Cell) {
        let frame = self.frame(pos);
        match cell.content {
            Content::Tile(tile) => self.tile(tile, pos.into(), 0),
            Content::Crate | Content::DoubleCrate => {
                let double = cell.content == Content::DoubleCrate;
                self.paint(frame.inset(1, 1), |sprites, x, y| {
                    Some(sprites.wooden_crate(double, x, y))
                });
            }
            Content::Stone => {
                // The courses run on from one stone to the next, so that they make a wall.
                let (brick, pitch) = (stone_color(self.theme), self.pitch);
                let mortar = mix(brick, BLACK, 0.45);
                self.paint(frame, |_, x, y| {
                    let joint = if y < pitch / 2 { 0 } else { pitch / 2 };
                    Some(if y % (pitch / 2) == 0 || x % pitch == joint {
                        mortar
                    } else {
                        brick
                    })
                });
            }
            Content::Empty | Content::Random | Content::Hole => {}
        }
        if cell.locked {
            self.paint(frame.inset(1, 0), |sprites, x, y| sprites.cage(x, y - 1));
        }
    }

    /// Leaves out the rows of pixels above `top`.
    fn tile(&mut self, tile: Tile, at: Point, top: i32) {
        let area = self.frame(at).inset(1, 1);
        self.paint(area, |sprites, x, y| {
            sprites.tile(tile, x, y).filter(|_| area.y + y >= top)
        });
        if let (Tile::Gem(hue, Power::Bomb), false) = (tile, self.sprites.has_emblems()) {
            self.bombs.push((area.middle().0, area.middle().1 + 1, hue));
        }
    }

    fn marks(&mut self, picture: &Picture) {
        if let Some(pos) = picture.cursor {
            self.outline(self.frame(pos), self.theme.text);
        }
        if let Some(Swap { from, to }) = picture.hint {
            let (first, last) = (self.frame(from.min(to)), self.frame(from.max(to)));
            let both = Area {
                width: last.right() - first.x,
                height: last.bottom() - first.y,
                ..first
            };
            self.outline(both, self.theme.hint);
        }
        if let Some(pos) = picture.held {
            self.outline(self.frame(pos), self.theme.accent);
        }
    }

    fn pop(&mut self, pop: &Pop) {
        let (color, flash, middle) = (
            pop.color(self.theme),
            self.theme.text,
            self.sprites.side / 2,
        );
        self.paint(self.frame(pop.pos).inset(1, 1), |sprites, x, y| {
            let (dx, dy) = ((x - middle).abs(), (y - middle).abs());
            let on_ray = dx == dy || dx.min(dy) == 0;
            match (pop.phase, pop.cell.content) {
                (Phase::Flash, Content::Tile(tile)) => sprites.tile(tile, x, y).map(|_| flash),
                (Phase::Flash, _) => Some(flash),
                (Phase::Burst, _) => {
                    (on_ray && (middle / 2 + 1..=middle).contains(&(dx + dy))).then_some(color)
                }
                (Phase::Sparks, _) => (dx == middle && dy == middle).then_some(color),
            }
        });
    }
}
