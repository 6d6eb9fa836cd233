//! One frame's contents, in board cells. Sprites and text are two ways to draw it.

use super::scale::Point;
use super::scene::{Action, BLAST_STEP, Burst, POP, RAYS, Scene};
use crate::engine::{Grid, Hue, Pos};
use crate::games::match3::rules::{Blast, Cell, Cells, Content, Reach, Step, Swap, Tile};
use crate::play::{ease_in, ease_in_out, ease_out, lerp};
use crate::ui::{Color, Style, Theme, fg, hex, mix};

/// A fuse with no more moves than this is shown as urgent.
pub const SHORT_FUSE: u8 = 3;

pub struct Picture {
    pub cells: Grid<Cell>,
    pub flying: Vec<Flying>,
    pub pops: Vec<Pop>,
    pub beams: Vec<Beam>,
    pub cursor: Option<Pos>,
    /// The tile that the player has hold of.
    pub grabbed: Option<Pos>,
    pub hint: Option<Swap>,
    /// What the hinted swap would hit.
    pub cited: Cells,
    /// The spawners, on a board where only some columns have one.
    pub spawners: Cells,
}

pub struct Flying {
    pub tile: Tile,
    pub at: Point,
    /// For a new tile, its spawner. It is not seen above that cell.
    pub entering: Option<Pos>,
}

pub struct Pop {
    pub pos: Pos,
    /// What was hit.
    pub cell: Cell,
    pub phase: Phase,
}

/// A pop has few distinct looks, since each costs bytes on the wire.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Flash,
    Burst,
    Sparks,
}

/// A line of light between the middles of two cells.
pub struct Beam {
    pub from: Point,
    pub to: Point,
    pub hue: Option<Hue>,
}

impl Pop {
    pub fn color(&self, theme: &Theme) -> Color {
        match self.cell.content {
            _ if self.cell.locked => theme.metal,
            Content::Tile(Tile::Gem(hue, _) | Tile::Fuse(hue, _)) => theme.hue(hue),
            Content::Mold => mold_color(theme),
            Content::Crate | Content::DoubleCrate => theme.wood,
            _ => theme.text,
        }
    }
}

/// What shows behind a cell's tile.
pub fn floor_color(theme: &Theme, ice: bool) -> Color {
    if ice { theme.ice } else { theme.well_alternate }
}

pub fn mold_color(theme: &Theme) -> Color {
    mix(hex(0x5f875f), theme.hue(Hue::Green), 0.1)
}

/// The ink and the paper of a fuse's count.
pub fn fuse_style(theme: &Theme, count: u8) -> Style {
    let paper = if count <= SHORT_FUSE {
        hex(0xd70000)
    } else {
        theme.background
    };
    fg(Theme::ink_on(paper)).bg(paper).bold()
}

pub fn stone_color(theme: &Theme) -> Color {
    mix(theme.metal, theme.background, 0.4)
}

impl Picture {
    pub fn still(cells: Grid<Cell>) -> Self {
        Self {
            cells,
            flying: Vec::new(),
            pops: Vec::new(),
            beams: Vec::new(),
            spawners: Cells::NONE,
            cursor: None,
            grabbed: None,
            hint: None,
            cited: Cells::NONE,
        }
    }

    pub fn of_scene(scene: &Scene, progress: f32) -> Self {
        let mut picture = Self::still(scene.cells.clone());
        match &scene.action {
            // The first frame already moves, so that the input is seen to work at once.
            &Action::Swap(swap) => picture.exchange(swap, ease_out(0.1 + 0.9 * progress)),
            &Action::Swing(swap) => {
                picture.exchange(swap, 0.8 * ease_in_out(0.32 + 1.68 * progress))
            }
            Action::Burst(burst) => picture.burst(burst, progress * burst.length()),
            Action::Fall(steps) => picture.fall(steps, progress),
            Action::Shuffle(moves) => {
                // It waits a moment, for the caption to be read.
                let progress = ease_in_out(((progress - 0.3) / 0.7).max(0.0));
                for &(from, to) in moves {
                    picture.fly(from, to, progress);
                }
            }
        }
        picture
    }

    fn fly(&mut self, from: Pos, to: Pos, progress: f32) {
        if let Content::Tile(tile) = std::mem::take(&mut self.cells[from].content) {
            self.flying.push(Flying {
                tile,
                at: Point::from(from).toward(to, progress),
                entering: None,
            });
        }
    }

    fn exchange(&mut self, Swap { from, to }: Swap, progress: f32) {
        self.fly(to, from, progress);
        self.fly(from, to, progress);
    }

    fn fall(&mut self, steps: &[Step], progress: f32) {
        let ticks = steps.last().map_or(0.0, |step| f32::from(step.tick + 1));
        let now = ticks * (0.25 * progress + 0.75 * ease_in(progress));
        for step in steps.iter().take_while(|step| f32::from(step.tick) <= now) {
            let done = now - f32::from(step.tick);
            if let Some(from) = step.from {
                self.cells[from].content = Content::Empty;
            }
            if done >= 1.0 {
                self.cells[step.to].content = Content::Tile(step.tile);
            } else {
                let (from, entering) = match step.from {
                    Some(from) => (Point::from(from), None),
                    None => (Point::from(step.to).offset(0.0, -1.0), Some(step.to)),
                };
                self.flying.push(Flying {
                    tile: step.tile,
                    at: from.toward(step.to, done),
                    entering,
                });
            }
        }
    }

    fn burst(&mut self, burst: &Burst, now: f32) {
        for &(blast, start) in burst.blasts.iter().filter(|(_, start)| *start <= now) {
            self.add_beams(blast, now - start);
        }
        for &(pos, start) in burst.pops.iter().filter(|(_, start)| *start <= now) {
            let phase = match (now - start) / POP {
                ..0.33 => Some(Phase::Flash),
                ..0.66 => Some(Phase::Burst),
                ..1.0 => Some(Phase::Sparks),
                _ => None,
            };
            if let Some(phase) = phase {
                let cell = self.cells[pos];
                self.pops.push(Pop { pos, cell, phase });
            }
            if phase != Some(Phase::Flash) {
                self.cells[pos] = burst.after[pos];
            }
        }
    }

    /// Stripes shoot along their lines, bombs send out a ring, and rainbows a ray to each tile.
    fn add_beams(&mut self, blast: Blast, age: f32) {
        /// A stripe's beam, in cells.
        const LENGTH: f32 = 3.5;
        let origin = Point::from(blast.origin);
        let head = age / BLAST_STEP + 0.5;
        let tail = (age / BLAST_STEP - LENGTH).max(0.0);
        let mut add = |from, to, hue| self.beams.push(Beam { from, to, hue });
        match blast.reach {
            Reach::Rows(extra) => {
                for (lane, way) in lanes(extra) {
                    let at = |distance: f32| origin.offset(way * distance, lane);
                    add(at(tail), at(head), None);
                }
            }
            Reach::Columns(extra) => {
                for (lane, way) in lanes(extra) {
                    let at = |distance: f32| origin.offset(lane, way * distance);
                    add(at(tail), at(head), None);
                }
            }
            Reach::Square(extra) if head / 2.0 < f32::from(extra) + 1.5 => {
                let radius = (head / 2.0).min(f32::from(extra) + 0.5);
                let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                    .map(|(x, y)| origin.offset(x * radius, y * radius));
                for index in 0..4 {
                    add(corners[index], corners[(index + 1) % 4], None);
                }
            }
            Reach::Color(hue) if age < RAYS + POP / 3.0 => {
                let progress = (1.4 * age / RAYS).min(1.0);
                for pos in blast.area.iter() {
                    add(origin, origin.toward(pos, progress), Some(hue));
                }
            }
            Reach::Square(_) | Reach::Color(_) => {}
        }
    }
}

/// Each line of a blast that covers `extra` to each side, by its offset, in both directions.
fn lanes(extra: u8) -> impl Iterator<Item = (f32, f32)> {
    let extra = i16::from(extra);
    (-extra..=extra).flat_map(|lane| [(lane.into(), -1.0), (lane.into(), 1.0)])
}

/// The points of a straight line on a grid.
pub fn line(from: (i32, i32), to: (i32, i32)) -> impl Iterator<Item = (i32, i32)> {
    let length = (to.0 - from.0).abs().max((to.1 - from.1).abs()).max(1);
    (0..=length).map(move |step| {
        let progress = step as f32 / length as f32;
        (lerp(from.0, to.0, progress), lerp(from.1, to.1, progress))
    })
}
