//! A game of Bubbles, and what a shot does to it.

mod angle;
mod boss;
mod cell_names;
mod cells;
mod endless;
mod field;
mod flight;
mod moves;
mod piece;
#[cfg(test)]
pub mod properties;
mod shooter;
mod strike;
#[cfg(test)]
pub mod tests;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use angle::Angle;
pub use boss::{Boss, Monster, Spawner};
pub use cells::{Cells, LARGEST, Point, ROW_HEIGHT, Shape};
pub use endless::{Endless, push_row};
pub use field::Field;
pub use flight::Flight;
pub use moves::{Move, Shot, Special};
pub use piece::Piece;
pub use shooter::Shooter;
pub use strike::{Ammo, Strike};

use super::level;
use crate::engine::level::{Format, Level, LevelError, Loader};
use crate::engine::{Illegal, Pos, Random, Rules, Status, Tally, cell_names, counted};

/// The pops that charge a blast.
pub const FULL_POWER: u32 = 20;
/// A twin is earned whenever the streak is a multiple of this.
const TWIN_STREAK: u32 = 3;
const POP_POINTS: u64 = 10;
const DROP_POINTS: u64 = 20;
/// For emptying an endless field.
const CLEARING_BONUS: u64 = 1000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bubbles {
    pub(super) field: Field,
    pub(super) shooter: Shooter,
    pub(super) streak: u32,
    pub(super) power: u32,
    pub(super) twin: bool,
    pub(super) boss: Option<Boss>,
    pub(super) spawners: Vec<Spawner>,
    pub(super) endless: Option<Endless>,
    /// The reflections that the guide shows, if not all.
    pub(super) guide: Option<u8>,
    /// Points for each shot that is left at a win.
    pub(super) shot_bonus: u32,
    pub(super) last_shot: LastShot,
    pub(super) tally: Tally,
    pub(super) random: Random,
}

/// What scripts are told of the last shot.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastShot {
    #[serde(with = "cell_names")]
    landed: Vec<Pos>,
    #[serde(with = "cell_names")]
    popped: Vec<Pos>,
    #[serde(with = "cell_names")]
    dropped: Vec<Pos>,
}

/// All that a shot does which the player can foresee: nothing in it comes from the random stream.
pub struct Volley {
    /// One, or two for a twin.
    pub strikes: Vec<Strike>,
    /// Before spawners refill and rows push in.
    pub field: Field,
    pub boss: Option<Boss>,
    pub streak: u32,
    pub power: u32,
    pub twin: bool,
    pub won: bool,
}

/// A switch has none.
#[derive(Debug, Default)]
pub struct Events {
    pub strikes: Vec<Strike>,
    /// For each spawner, what entered its path, in order.
    pub spawned: Vec<Vec<Piece>>,
    pub rows_added: u8,
    /// Points for shots left over, or for emptying an endless field.
    pub bonus: u64,
}

impl Strike {
    pub fn points(&self, streak: u32) -> u64 {
        let (popped, dropped) = (
            u64::from(self.popped.count()),
            u64::from(self.dropped.count()),
        );
        (POP_POINTS * popped + DROP_POINTS * dropped) * u64::from(streak)
    }
}

impl Bubbles {
    /// A flight to every cell that a shot can reach, from left to right.
    pub fn landings(&self) -> Vec<Flight> {
        Flight::to_each_cell(&self.field, Angle::all())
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
            Special::Blast => Err(format!(
                "a blast takes {}",
                counted((FULL_POWER - self.power) as usize, "more pop")
            )
            .into()),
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

    pub(super) fn volley(&self, shot: Shot) -> Volley {
        let (current, next) = (
            Ammo::Bubble(self.shooter.current.hue),
            Ammo::Bubble(self.shooter.next.hue),
        );
        let (ammo, power, twin): (&[Ammo], _, _) = match shot.special {
            None => (&[current], self.power, self.twin),
            Some(Special::Blast) => (&[Ammo::Blast], 0, self.twin),
            Some(Special::Twin) => (&[current, next], self.power, false),
        };
        let (field, strikes) = (self.field.clone(), Vec::with_capacity(ammo.len()));
        let mut volley = Volley {
            strikes,
            field,
            boss: self.boss,
            streak: 0,
            power,
            twin,
            won: false,
        };
        for &ammo in ammo {
            let strike = Strike::fire(&mut volley.field, ammo, shot.angle);
            if strike.is_hit() {
                volley.streak = self.streak + 1;
                volley.twin |= volley.streak.is_multiple_of(TWIN_STREAK);
                if ammo != Ammo::Blast {
                    volley.power = FULL_POWER.min(volley.power + strike.popped.count());
                }
                volley.won = match &mut volley.boss {
                    Some(boss) => {
                        boss.health = boss.health.saturating_sub(strike.damage);
                        boss.health == 0
                    }
                    None => self.endless.is_none() && volley.field.colored().is_empty(),
                };
            }
            volley.strikes.push(strike);
            if volley.won || volley.field.is_overrun() {
                break;
            }
        }
        volley
    }

    /// Makes a shot that is known to be legal.
    pub(super) fn fire(&mut self, shot: Shot) -> Events {
        let Volley {
            strikes,
            field,
            boss,
            streak,
            power,
            twin,
            won,
        } = self.volley(shot);
        (self.field, self.boss, self.streak, self.power, self.twin) =
            (field, boss, streak, power, twin);
        self.last_shot = LastShot {
            landed: strikes.iter().map(|strike| strike.flight.lands).collect(),
            popped: strikes
                .iter()
                .flat_map(|strike| strike.popped.iter())
                .collect(),
            dropped: strikes
                .iter()
                .flat_map(|strike| strike.dropped.iter())
                .collect(),
        };
        let refill = |spawner: &Spawner| spawner.refill(&mut self.field, &mut self.random);
        let mut events = Events {
            strikes,
            spawned: self.spawners.iter().map(refill).collect(),
            ..Events::default()
        };
        if let Some(endless) = &mut self.endless {
            events.bonus = if streak > 0 && self.field.colored().is_empty() {
                CLEARING_BONUS
            } else {
                0
            };
            events.rows_added = endless.advance(&mut self.field, streak > 0, &mut self.random);
        }
        self.shooter
            .reload(events.strikes.len(), &self.field.colors(), &mut self.random);
        self.tally.moves += 1;
        if won {
            events.bonus =
                u64::from(self.shot_bonus) * u64::from(self.tally.moves_left().unwrap_or(0));
        }
        self.tally.score += events.bonus
            + events
                .strikes
                .iter()
                .map(|hit| hit.points(streak))
                .sum::<u64>();
        self.tally
            .judge(won, self.field.is_overrun() || self.is_out_of_lights());
        events
    }

    pub(super) fn can_spawn_lights(&self) -> bool {
        self.spawners.iter().any(Spawner::makes_lights)
    }

    pub(super) fn is_out_of_lights(&self) -> bool {
        self.boss.is_some() && self.field.lights().is_empty() && !self.can_spawn_lights()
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
                shot.special
                    .map_or(Ok(()), |special| self.require_ready(special))?;
                Ok(self.fire(shot))
            }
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
        crate::play::Fields::goal(self).is_some()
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

impl Loader for Bubbles {
    const FORMAT: Format = level::FORMAT;

    fn load(level: &Level, seed: u32) -> Result<Self, LevelError> {
        level::load(level, seed)
    }

    fn board(&self) -> Vec<Vec<String>> {
        self.field
            .tokens(self.field.shape().rows + u8::from(self.field.is_overrun()))
    }
}

impl crate::play::Fields for Bubbles {
    fn goal(&self) -> Option<Value> {
        match self.boss {
            Some(boss) => Some(json!({ "boss": boss.health })),
            None => self
                .endless
                .is_none()
                .then(|| json!({ "bubbles": self.field.colored().count() })),
        }
    }

    fn details(&self) -> Value {
        json!({
            "current": self.shooter.current.hue.letter(),
            "next": self.shooter.next.hue.letter(),
            "streak": self.streak,
            "power": self.power,
            "twin": self.twin,
            "boss": self.boss.map(|boss| boss.health),
            "misses_left": self.endless.as_ref().map(|endless| endless.misses_left),
            "landed": self.last_shot.landed.last().map(Pos::to_string),
            "popped": cell_names(&self.last_shot.popped),
            "dropped": cell_names(&self.last_shot.dropped),
        })
    }

    fn highlights(&self) -> Value {
        match &self.endless {
            Some(endless) => json!({ "rows_added": endless.rows_added }),
            None => json!({}),
        }
    }
}
