//! What a boss can do: where it aims each act, and what comes of it.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{Bubbles, Cells, Field, Piece, cell_names, push_row};
use crate::engine::{Hue, Pos, Random};

/// For each light that is stolen.
pub const HEALING: u32 = 3;
/// What the boss loses by an act that is foiled.
pub const BACKFIRE: u32 = 2;
const STONES: usize = 3;
/// Of the bubbles in a row that is pushed in, the percentage that are lights.
const PUSHED_LIGHTS: u32 = 30;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Act {
    Spit,
    Shield,
    Recolor,
    Ink,
    Steal,
    Push,
}

/// What the boss has announced.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Intent {
    pub act: Act,
    /// At 1, it comes after the next shot.
    pub shots_left: u8,
    /// The bubble that foils it by popping or dropping. `None` behind a shield, or if no shot
    /// could get at one.
    pub weak_spot: Option<Pos>,
    /// What it is aimed at.
    #[serde(with = "cell_names")]
    pub cells: Vec<Pos>,
}

/// An act that was carried out, and the cells that it changed.
#[derive(Clone, Debug)]
pub struct Deed {
    pub act: Act,
    pub cells: Vec<Pos>,
}

impl Act {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Intent {
    /// Its marks go with their bubbles, which have each moved one step along `stretch`.
    pub(super) fn follow(&mut self, stretch: &[Pos]) {
        for mark in self.cells.iter_mut().chain(&mut self.weak_spot) {
            if let Some(step) = stretch.windows(2).find(|step| step[0] == *mark) {
                *mark = step[1];
            }
        }
    }

    /// The cells that it would still change.
    pub fn victims(&self, field: &Field) -> Vec<Pos> {
        let is_victim = |&pos: &Pos| match (self.act, field.get(pos)) {
            (Act::Spit, Piece::Empty) => hangs(field, pos),
            (Act::Recolor, Piece::Bubble(_) | Piece::Light(_)) => true,
            (Act::Ink, Piece::Bubble(_)) | (Act::Steal, Piece::Light(_)) => true,
            _ => false,
        };
        self.cells.iter().copied().filter(is_victim).collect()
    }
}

fn hangs(field: &Field, pos: Pos) -> bool {
    !(field.shape().only(pos).grown() & *field.occupied()).is_empty()
}

/// The bubbles beside the `open` cells. If it can, a thief takes a light, and every boss takes one
/// that a single shot can pop.
fn weak_spots(field: &Field, act: Act, open: Cells) -> Vec<Pos> {
    let visible = field.colored() - *field.ink();
    let is_prey = |pos: Pos| act != Act::Steal || field.lights().contains(pos);
    let is_paired = |pos: Pos| {
        let around = field.shape().only(pos).grown() & visible;
        let hue = field.get(pos).hue();
        hue.is_some_and(|hue| (around & *field.of_hue(hue)).count() > 1)
    };
    let fitness = |&pos: &Pos| (is_prey(pos), is_paired(pos));
    let mut spots: Vec<Pos> = (open.grown() & visible).iter().collect();
    let best = spots.iter().map(fitness).max();
    spots.retain(|pos| Some(fitness(pos)) == best);
    spots
}

impl Bubbles {
    pub(super) fn aim(&mut self, act: Act, shots_left: u8) -> Intent {
        let field = &self.field;
        let shape = field.shape();
        let mut open = Cells::default();
        for flight in self.landings() {
            if shape.is_safe(flight.lands) {
                open = open | shape.only(flight.lands);
            }
        }
        let weak_spot = self.random.pick(&weak_spots(field, act, open));
        let cells = match weak_spot {
            Some(center) => self.targets(act, center, open),
            None => Vec::new(),
        };
        if cells.is_empty() && matches!(act, Act::Steal | Act::Recolor | Act::Ink) {
            // It makes no empty threats.
            return self.aim(Act::Spit, shots_left);
        }
        Intent {
            act,
            shots_left,
            weak_spot,
            cells,
        }
    }

    fn targets(&self, act: Act, center: Pos, open: Cells) -> Vec<Pos> {
        let field = &self.field;
        let shape = field.shape();
        let patch = shape.only(center).grown();
        let distance =
            |&pos: &Pos| (shape.center(pos).distance(shape.center(center)) * 100.0) as u32;
        match act {
            Act::Shield | Act::Push => Vec::new(),
            Act::Steal => Vec::from_iter(field.lights().iter().min_by_key(distance)),
            Act::Recolor => (patch & field.colored()).iter().collect(),
            Act::Ink => (patch.grown() & (field.colored() - *field.lights()))
                .iter()
                .collect(),
            Act::Spit => {
                let mut cells: Vec<Pos> = open.iter().collect();
                // A stone would go round with a chain for good.
                cells.retain(|pos| !self.spawners.iter().any(|it| it.path.contains(pos)));
                cells.retain(|&pos| hangs(field, pos));
                cells.sort_by_key(distance);
                cells.truncate(STONES);
                cells
            }
        }
    }

    pub(super) fn carry_out(&mut self, intent: &Intent) -> Deed {
        let cells = intent.victims(&self.field);
        let colors = self.field.colors();
        for &pos in &cells {
            let piece = match (intent.act, self.field.get(pos)) {
                (Act::Recolor, Piece::Bubble(hue)) => {
                    Piece::Bubble(other(hue, &colors, &mut self.random))
                }
                (Act::Recolor, Piece::Light(hue)) => {
                    Piece::Light(other(hue, &colors, &mut self.random))
                }
                (Act::Ink, Piece::Bubble(hue)) => Piece::Inked(hue),
                (Act::Steal, Piece::Light(hue)) => Piece::Bubble(hue),
                _ => Piece::Stone,
            };
            self.field.set(pos, piece);
        }
        if let (Act::Steal, Some(boss)) = (intent.act, &mut self.boss) {
            boss.health = boss
                .full_health
                .min(boss.health + HEALING * cells.len() as u32);
        }
        if intent.act == Act::Push {
            self.push_down(colors);
        }
        Deed {
            act: intent.act,
            cells,
        }
    }

    /// Spawners come down with the rest, and their paths end above the danger zone.
    fn push_down(&mut self, mut colors: Vec<Hue>) {
        if colors.is_empty() {
            colors = vec![self.shooter.current.hue, self.shooter.next.hue];
        }
        push_row(&mut self.field, &colors, &mut self.random);
        let shape = self.field.shape();
        for pos in shape.row(0) {
            if let Piece::Bubble(hue) = self.field.get(pos)
                && self.random.percent(PUSHED_LIGHTS)
            {
                self.field.set(pos, Piece::Light(hue));
            }
        }
        for spawner in &mut self.spawners {
            let lowered = spawner
                .path
                .iter()
                .map(|pos| Pos::new(pos.col, pos.row + 1));
            spawner.path = lowered.take_while(|&pos| shape.is_safe(pos)).collect();
        }
    }
}

fn other(hue: Hue, colors: &[Hue], random: &mut Random) -> Hue {
    let others: Vec<Hue> = colors.iter().copied().filter(|&it| it != hue).collect();
    random.pick(&others).unwrap_or(hue)
}
