//! Draws a picture with sprites.

use super::picture::{Beam, Phase, Picture, Pop, floor_color, fuse_style, line, stone_color};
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
    /// The middle pixel of each fuse, and its count.
    fuses: Vec<(i32, i32, u8)>,
}

pub fn draw(screen: &mut Screen, area: Area, scale: Scale, picture: &Picture) {
    let theme = screen.theme;
    let pitch = scale.step.width;
    let mut painter = Painter {
        canvas: Canvas::new(area),
        sprites: Sprites::new(pitch - 1, &screen.look),
        theme,
        pitch,
        bombs: Vec::new(),
        fuses: Vec::new(),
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
    for pop in &picture.pops {
        painter.pop(pop);
    }
    for beam in &picture.beams {
        painter.beam(beam);
    }
    painter.canvas.show(screen);
    for &(x, y, hue) in &painter.bombs {
        let x = area.x + x;
        let y = area.y + y / 2;
        let paper = theme.hue(hue);
        // Elsewhere something is in front of the bomb, or it has not yet entered.
        if screen.background_at(x, y) == paper {
            screen.put(x, y, screen.look.mark(hue), fg(Theme::ink_on(paper)));
        }
    }
    for &(x, y, count) in &painter.fuses {
        let padding = (pitch - 4) / 4;
        let place = Area::new(area.x + x, area.y + (y + 1) / 2, 1, 1).inset(-padding, 0);
        let text = format!("{count:^width$}", width = place.width as usize);
        screen.label(place, &text, fuse_style(theme, count));
    }
}

impl Painter {
    /// The pixels of a sprite and the gap all around it, which it shares with its neighbors.
    fn frame(&self, at: impl Into<Point>) -> Area {
        let at = at.into();
        let pitch = self.pitch as f32;
        let x = (at.col * pitch).round() as i32;
        // Moving by whole rows of the screen takes half the frames, and so half the bytes.
        let y = 2 * (at.row * pitch / 2.0).round() as i32;
        Area::new(x, y, self.pitch + 1, self.pitch + 1)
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
        self.dotted_outline(area, color, 1);
    }

    /// Paints every `spacing`th pixel of the edge.
    fn dotted_outline(&mut self, area: Area, color: Color, spacing: i32) {
        let is_edge = |x, y| x == 0 || y == 0 || x == area.width - 1 || y == area.height - 1;
        let is_dot = |x, y| is_edge(x, y) && (x + y) % spacing == 0;
        self.paint(
            area,
            |_, x, y| if is_dot(x, y) { Some(color) } else { None },
        );
    }

    fn floor(&mut self, picture: &Picture) {
        // Ice comes last, so that it gets the gaps that it shares with bare floor.
        for ice in [false, true] {
            let color = floor_color(self.theme, ice);
            for (pos, cell) in picture.cells.iter() {
                if cell.content != Content::Hole && cell.ice == ice {
                    self.canvas.fill(self.frame(pos), color);
                }
            }
        }
        if let Some(pos) = picture.grabbed.or(picture.cursor)
            && !picture.cells[pos].ice
        {
            let color = mix(self.theme.cursor, self.theme.well_alternate, 0.4);
            self.canvas.fill(self.frame(pos), color);
        }
        for pos in picture.spawners.iter() {
            let top_edge = self.frame(pos).inset(1, 0).row(0);
            self.canvas.fill(top_edge, self.theme.good);
        }
    }

    /// A striped sill under the cell.
    fn exit(&mut self, pos: Pos) {
        let sill = self.frame(pos).row(self.pitch);
        let gold = self.theme.star;
        self.paint(sill, |_, x, _| Some(if x % 2 == 0 { BLACK } else { gold }));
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
                let pitch = self.pitch;
                let brick = stone_color(self.theme);
                let mortar = mix(brick, BLACK, 0.45);
                self.paint(frame, |_, x, y| {
                    let joint = if y < pitch / 2 { 0 } else { pitch / 2 };
                    let is_mortar = y % (pitch / 2) == 0 || x % pitch == joint;
                    Some(if is_mortar { mortar } else { brick })
                });
            }
            Content::Mold => {
                let Area {
                    x: left, y: top, ..
                } = frame;
                self.paint(frame.inset(1, 1), |sprites, x, y| {
                    Some(sprites.mold(left + x, top + y))
                });
            }
            Content::Empty | Content::Random | Content::RandomFuse(_) | Content::Hole => {}
        }
        if cell.locked {
            self.paint(frame.inset(1, 0), |sprites, x, y| sprites.cage(x, y - 1));
        }
        if cell.exit {
            self.exit(pos);
        }
    }

    /// Leaves out the rows of pixels above `top`.
    fn tile(&mut self, tile: Tile, at: Point, top: i32) {
        let area = self.frame(at).inset(1, 1);
        self.paint(area, |sprites, x, y| {
            if area.y + y < top {
                return None;
            }
            sprites.tile(tile, x, y)
        });
        if let Tile::Gem(hue, Power::Bomb) = tile
            && !self.sprites.has_emblems()
        {
            let (x, y) = area.middle();
            self.bombs.push((x, y + 1, hue));
        }
        if let Tile::Fuse(_, count) = tile {
            let (x, y) = area.middle();
            self.fuses.push((x, y, count));
        }
    }

    fn marks(&mut self, picture: &Picture) {
        for pos in picture.cited.iter() {
            self.dotted_outline(self.frame(pos), self.theme.hint, 2);
        }
        if let Some(pos) = picture.cursor {
            self.outline(self.frame(pos), self.theme.text);
        }
        if let Some(Swap { from, to }) = picture.hint {
            let first = self.frame(from.min(to));
            let last = self.frame(from.max(to));
            let both = Area {
                width: last.right() - first.x,
                height: last.bottom() - first.y,
                ..first
            };
            self.outline(both, self.theme.hint);
        }
        if let Some(pos) = picture.grabbed {
            self.outline(self.frame(pos), self.theme.accent);
        }
    }

    fn pop(&mut self, pop: &Pop) {
        let color = match pop.phase {
            Phase::Flash => self.theme.text,
            Phase::Burst | Phase::Sparks => pop.color(self.theme),
        };
        let middle = self.sprites.side / 2;
        self.paint(self.frame(pop.pos).inset(1, 1), |sprites, x, y| {
            let dx = (x - middle).abs();
            let dy = (y - middle).abs();
            let on_ray = dx == dy || dx.min(dy) == 0;
            let is_lit = match (pop.phase, pop.cell.content) {
                (Phase::Flash, Content::Tile(tile)) => sprites.tile(tile, x, y).is_some(),
                (Phase::Flash, _) => true,
                (Phase::Burst, _) => on_ray && (middle / 2 + 1..=middle).contains(&(dx + dy)),
                (Phase::Sparks, _) => dx == middle && dy == middle,
            };
            if is_lit { Some(color) } else { None }
        });
    }

    fn beam(&mut self, beam: &Beam) {
        let color = match beam.hue {
            Some(hue) => Shades::of(self.theme.hue(hue)).light,
            None => self.theme.text,
        };
        let from = self.frame(beam.from).middle();
        let to = self.frame(beam.to).middle();
        for (x, y) in line(from, to) {
            self.canvas.set(x, y, color);
        }
    }
}
