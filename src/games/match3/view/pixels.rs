//! Draws a picture with sprites.

use super::picture::{Beam, Phase, Picture, Pop, floor_color, fuse_style, line, stone_color};
use super::scale::{Point, Scale};
use super::sprites::{Shades, Sprites};
use crate::engine::{Grid, Hue, Pos, Size};
use crate::games::match3::rules::{Cell, Content, Power, Swap, Tile};
use crate::ui::{Area, BLACK, Canvas, Color, Extent, Screen, Theme, fg, hex, mix};

const GOLD: Color = hex(0xd7af00);

struct Painter {
    canvas: Canvas,
    sprites: Sprites,
    theme: &'static Theme,
    /// Pixels from one tile to the next: a sprite and a gap.
    pitch: Extent,
    /// The pixels by which all is drawn higher up.
    lift: i32,
    /// The column and the row of each character that stands on a sprite.
    labels: Vec<(i32, i32, Label)>,
}

#[derive(Clone, Copy)]
enum Label {
    /// On a bomb that is too small for an emblem.
    Mark(Hue),
    FuseCount(u8),
    Lock,
    Unknown,
}

/// One cell by itself, with the gap below it in place of that above, where its marks are.
pub fn draw_alone(screen: &mut Screen, area: Area, cell: Cell) {
    let picture = Picture::still(Grid::filled(Size::new(1, 1), cell));
    paint(screen, area, Scale::of_tile(area.extent()), &picture, 1);
}

pub fn draw(screen: &mut Screen, area: Area, scale: Scale, picture: &Picture) {
    paint(screen, area, scale, picture, 0);
}

fn paint(screen: &mut Screen, area: Area, scale: Scale, picture: &Picture, lift: i32) {
    let theme = screen.theme;
    let pitch = scale.pitch;
    let mut painter = Painter {
        canvas: Canvas::new(area),
        sprites: Sprites::new(Extent::new(pitch.width - 1, pitch.height - 1), &screen.look),
        theme,
        pitch,
        lift,
        labels: Vec::new(),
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
    for &(x, y, label) in &painter.labels {
        let place = Area::new(area.x + x, area.y + y, 1, 1);
        match label {
            Label::Mark(hue) => {
                let paper = theme.hue(hue);
                // Elsewhere something is in front of the bomb, or it has not yet entered.
                if screen.background_at(place.x, place.y) == paper {
                    let style = fg(Theme::ink_on(paper));
                    screen.put(place.x, place.y, screen.look.mark(hue), style);
                }
            }
            Label::FuseCount(count) => {
                let place = place.inset(-(pitch.width - 4) / 4, 0);
                let text = format!("{count:^width$}", width = place.width as usize);
                screen.label(place, &text, fuse_style(theme, count));
            }
            Label::Lock => screen.label(place, "!", fg(BLACK).bg(GOLD).bold()),
            Label::Unknown => screen.label(place, "?", fg(theme.text).bg(theme.frame).bold()),
        }
    }
}

impl Painter {
    /// The pixels of a sprite and the gap all around it, which it shares with its neighbors.
    fn frame(&self, at: impl Into<Point>) -> Area {
        let at = at.into();
        let Extent { width, height } = self.pitch;
        let x = (at.col * width as f32).round() as i32;
        // Moving by whole rows of the screen takes half the frames, and so half the bytes.
        let stride = 2 - height % 2;
        let y = stride * (at.row * (height / stride) as f32).round() as i32;
        Area::new(x, y - self.lift, width + 1, height + 1)
    }

    fn label(&mut self, sprite: Area, label: Label) {
        let row = (sprite.y + (sprite.height + 1) / 2).div_euclid(2);
        self.labels.push((sprite.middle().0, row, label));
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
        // Ice stays, or the cell would look cleared.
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
        let sill = self.frame(pos).row(self.pitch.height);
        let gold = self.theme.star;
        self.paint(sill, |_, x, _| Some(if x % 2 == 0 { BLACK } else { gold }));
    }

    fn content(&mut self, pos: Pos, cell: Cell) {
        let frame = self.frame(pos);
        if cell.locked {
            self.paint(frame, |sprites, x, y| sprites.cage(cell.ice, x, y));
        }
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
                let Extent { width, height } = self.pitch;
                let brick = stone_color(self.theme);
                let mortar = mix(brick, BLACK, 0.45);
                self.paint(frame, |_, x, y| {
                    let joint = if y < height / 2 { 0 } else { width / 2 };
                    let is_mortar = [0, height / 2, height].contains(&y) || x % width == joint;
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
            Content::Random | Content::RandomFuse(_) => {
                self.paint(frame.inset(1, 1), Sprites::blank);
                let label = match cell.content {
                    Content::RandomFuse(count) => Label::FuseCount(count),
                    _ => Label::Unknown,
                };
                self.label(frame.inset(1, 1), label);
            }
            Content::Empty | Content::Hole => {}
        }
        if cell.locked {
            self.padlock(frame);
        }
        if cell.exit {
            self.exit(pos);
        }
    }

    fn padlock(&mut self, frame: Area) {
        if !self.sprites.has_bars() {
            let (_, right_rail) = frame.inset(0, 1).split_left(frame.width - 1);
            return self.label(right_rail, Label::Lock);
        }
        let rows = self.sprites.padlock();
        let x = frame.right() - 1 - rows[0].len() as i32;
        let y = frame.bottom() - rows.len() as i32;
        let theme = self.theme;
        self.canvas.sprite(x, y, rows, 1, |pixel| match pixel {
            '#' => Some(GOLD),
            'o' => Some(theme.text),
            'x' => Some(BLACK),
            _ => None,
        });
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
        match tile {
            Tile::Gem(hue, Power::Bomb) if !self.sprites.has_emblems() => {
                self.label(area, Label::Mark(hue));
            }
            Tile::Fuse(_, count) => self.label(area, Label::FuseCount(count)),
            _ => {}
        }
    }

    fn marks(&mut self, picture: &Picture) {
        for pos in picture.cited.iter() {
            self.canvas.outline(self.frame(pos), self.theme.hint, 2);
        }
        if let Some(pos) = picture.cursor {
            self.canvas.outline(self.frame(pos), self.theme.text, 1);
        }
        if let Some(Swap { from, to }) = picture.hint {
            let first = self.frame(from.min(to));
            let last = self.frame(from.max(to));
            let both = Area {
                width: last.right() - first.x,
                height: last.bottom() - first.y,
                ..first
            };
            self.canvas.outline(both, self.theme.hint, 1);
        }
        if let Some(pos) = picture.grabbed {
            self.canvas.outline(self.frame(pos), self.theme.accent, 1);
        }
    }

    fn pop(&mut self, pop: &Pop) {
        let color = match pop.phase {
            Phase::Flash => self.theme.text,
            Phase::Burst | Phase::Sparks => pop.color(self.theme),
        };
        let middle = self.sprites.size.width / 2;
        self.paint(self.frame(pop.pos).inset(1, 1), |sprites, x, y| {
            let dx = (x - middle).abs();
            let dy = (y - sprites.size.height / 2).abs();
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
