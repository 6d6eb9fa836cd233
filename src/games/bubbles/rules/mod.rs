//! The rules: a game of Bubbles, and the moves that it allows.

mod act;
mod angle;
mod boss;
mod cell_names;
mod cells;
mod census;
mod endless;
mod field;
mod fight;
mod firing;
mod flight;
mod moves;
mod piece;
mod shape;
mod shooter;
mod siege;
mod strike;
#[cfg(test)]
pub mod tests;

use serde::{Deserialize, Serialize};

pub use act::{Act, BACKFIRE, Deed, HEALING, Intent};
pub use angle::Angle;
pub use boss::{Boss, Monster, Spawner};
pub use cells::Cells;
pub use census::Census;
pub use endless::{Endless, push_row};
pub use field::Field;
pub use fight::{Fight, Ways};
pub use firing::{Events, Forecast, LastShot};
pub use flight::Flight;
pub use moves::{Move, Shot, Special, Turn};
pub use piece::Piece;
pub use shape::{LARGEST, Point, ROW_HEIGHT, Shape};
pub use shooter::Shooter;
pub use siege::Siege;
pub use strike::{Ammo, Strike};

use crate::engine::{Illegal, Random, Rules, Status, Tally, counted};

/// The pops that charge a blast.
pub const FULL_POWER: u32 = 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bubbles {
    pub(super) field: Field,
    pub(super) shooter: Shooter,
    pub(super) streak: u32,
    pub(super) power: u32,
    pub(super) twin: bool,
    pub(super) boss: Option<Boss>,
    /// Set where the boss fights back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) fight: Option<Fight>,
    pub(super) spawners: Vec<Spawner>,
    pub(super) endless: Option<Endless>,
    /// Set in a duel.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) siege: Option<Siege>,
    /// The reflections that the guide shows, if not all.
    pub(super) guide: Option<u8>,
    /// Points for each shot that is left at a win.
    pub(super) shot_bonus: u32,
    pub(super) last_shot: LastShot,
    pub(super) tally: Tally,
    pub(super) random: Random,
}

impl Bubbles {
    /// A flight to every cell that a shot can reach, from left to right.
    pub fn landings(&self) -> Vec<Flight> {
        self.flights(1, u8::MAX)
    }

    /// As `landings`, trying one angle in `stride`, and leaving out flights with more reflections.
    /// Behind a shield, a cell is reached off a wall where it can be.
    pub fn flights(&self, stride: usize, most_reflections: u8) -> Vec<Flight> {
        let field = &self.field;
        let angles = || Angle::all().step_by(stride);
        let mut flights = Flight::to_each_cell(field, angles());
        if self.is_shielded() {
            let is_bank = |&angle: &Angle| {
                (1..=most_reflections).contains(&Flight::trace(field, angle).reflections)
            };
            let banks = Flight::to_each_cell(field, angles().filter(is_bank));
            for flight in &mut flights {
                if let Some(bank) = banks.iter().find(|bank| bank.lands == flight.lands) {
                    *flight = *bank;
                }
            }
        }
        flights.retain(|flight| flight.reflections <= most_reflections);
        flights
    }

    pub(super) fn is_ready(&self, special: Special) -> bool {
        match special {
            Special::Blast => self.power >= FULL_POWER,
            Special::Twin => self.twin,
        }
    }

    pub(super) fn require_ready(&self, special: Special) -> Result<(), Illegal> {
        match special {
            _ if self.is_ready(special) => Ok(()),
            Special::Blast => {
                let missing = counted((FULL_POWER - self.power) as usize, "more pop");
                Err(format!("a blast takes {missing}").into())
            }
            Special::Twin => Err("a twin takes three popping shots in a row".into()),
        }
    }

    /// The plain shot, and each special one that is ready.
    pub(super) fn shot_kinds(&self) -> impl Iterator<Item = Option<Special>> {
        let kinds = [None, Some(Special::Blast), Some(Special::Twin)];
        kinds
            .into_iter()
            .filter(|kind| kind.is_none_or(|special| self.is_ready(special)))
    }

    pub(super) fn intent(&self) -> Option<&Intent> {
        match &self.fight {
            Some(fight) if self.tally.is_playing() => Some(&fight.intent),
            _ => None,
        }
    }

    pub(super) fn is_boss_beaten(&self) -> bool {
        self.boss.is_some_and(|boss| boss.health == 0)
    }

    pub(super) fn is_shielded(&self) -> bool {
        self.fight.as_ref().is_some_and(|fight| fight.is_shielded)
    }

    /// Whether the boss can be hurt by more than the lights on the field.
    fn offers_more_damage(&self) -> bool {
        self.fight.is_some() || self.spawners.iter().any(Spawner::makes_lights)
    }

    /// Whether all the lights of `field`, and any that can still come, are too few to beat `boss`.
    pub(super) fn lacks_lights(&self, field: &Field, boss: Boss) -> bool {
        field.lights().count() < boss.health && !self.offers_more_damage()
    }

    pub(super) fn is_out_of_lights(&self) -> bool {
        self.boss.is_some() && self.field.lights().is_empty() && !self.offers_more_damage()
    }
}

impl Rules for Bubbles {
    type Move = Move;
    type Events = Events;

    fn apply(&mut self, step: &Move) -> Result<Events, Illegal> {
        self.tally.require_playing()?;
        match *step {
            Move::Switch => {
                self.shooter.switch();
                Ok(Events::default())
            }
            Move::Fire(shot) if shot.angle.is_allowed() => {
                if let Some(special) = shot.special {
                    self.require_ready(special)?;
                }
                Ok(self.fire(shot))
            }
            Move::Rise(count) => self.rise(count),
            Move::Fire(_) => Err("a shot turns at most 80 degrees from straight up".into()),
        }
    }

    fn legal_moves(&self) -> Vec<Move> {
        if !self.tally.is_playing() {
            return Vec::new();
        }
        let fan = |special| Angle::all().map(move |angle| Move::Fire(Shot { angle, special }));
        self.shot_kinds()
            .flat_map(fan)
            .chain([Move::Switch])
            .collect()
    }

    fn tally(&self) -> &Tally {
        &self.tally
    }

    fn has_goal(&self) -> bool {
        self.boss.is_some() || self.endless.is_none()
    }

    fn ending(&self) -> String {
        match (self.tally.status, self.boss) {
            (Status::Won, Some(boss)) => format!("You beat the {}.", boss.monster.name()),
            (Status::Won, None) => "You cleared the field.".into(),
            _ if self.field.is_overrun() => "A bubble reached the danger zone.".into(),
            _ if self.is_out_of_lights() => "No light is left to hurt the boss.".into(),
            _ => "Out of shots.".into(),
        }
    }
}
