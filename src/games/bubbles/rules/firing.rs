//! What a shot does to a game.

use serde::{Deserialize, Serialize};

use super::{
    Ammo, BACKFIRE, Boss, Bubbles, Deed, FULL_POWER, Field, Piece, Shot, Special, Strike, Turn,
    cell_names,
};
use crate::engine::Pos;

/// A twin is earned whenever the streak is a multiple of this.
const TWIN_STREAK: u32 = 3;
/// For emptying an endless field.
const CLEARING_BONUS: u64 = 1000;

/// What scripts are told of the last shot.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastShot {
    #[serde(with = "cell_names")]
    pub landed: Vec<Pos>,
    #[serde(with = "cell_names")]
    pub popped: Vec<Pos>,
    #[serde(with = "cell_names")]
    pub dropped: Vec<Pos>,
}

/// All that a shot does which the player can foresee: nothing in it comes from the random stream.
pub struct Forecast {
    /// One, or two for a twin.
    pub strikes: Vec<Strike>,
    /// Before ink comes off, spawners refill, the boss acts and rows push in.
    pub field: Field,
    pub boss: Option<Boss>,
    /// The weak spot, if the shot has foiled an act.
    pub foiled: Option<Pos>,
    pub streak: u32,
    pub power: u32,
    pub twin: bool,
    pub won: bool,
}

/// What a shot did. A switch has no events.
#[derive(Debug, Default)]
pub struct Events {
    pub strikes: Vec<Strike>,
    /// For each spawner, what entered its path, in order.
    pub spawned: Vec<Vec<Piece>>,
    pub rows_added: u8,
    /// What the boss did, or whether it was stopped.
    pub deed: Option<Deed>,
    pub interrupted: bool,
    pub foiled: Option<Pos>,
    /// Where the bubbles of an attack have stuck, in order.
    pub risen: Vec<Pos>,
    /// Points for shots left over, or for emptying an endless field.
    pub bonus: u64,
}

impl Forecast {
    /// By lights.
    pub fn damage(&self) -> u32 {
        self.strikes.iter().map(|strike| strike.damage).sum()
    }
}

impl LastShot {
    fn of(strikes: &[Strike]) -> Self {
        let mut last = Self::default();
        for strike in strikes {
            last.landed.push(strike.flight.lands);
            last.popped.extend(strike.popped.iter());
            last.dropped.extend(strike.dropped.iter());
        }
        last
    }
}

impl Bubbles {
    pub fn forecast(&self, shot: Shot) -> Forecast {
        let current = Ammo::Bubble(self.shooter.current.hue);
        let next = Ammo::Bubble(self.shooter.next.hue);
        let loaded: &[Ammo] = match shot.special {
            None => &[current],
            Some(Special::Blast) => &[Ammo::Blast],
            Some(Special::Twin) => &[current, next],
        };
        let mut forecast = Forecast {
            strikes: Vec::with_capacity(loaded.len()),
            field: self.field.clone(),
            boss: self.boss,
            foiled: None,
            streak: 0,
            power: self.power,
            twin: self.twin,
            won: false,
        };
        match shot.special {
            None => {}
            Some(Special::Blast) => forecast.power = 0,
            Some(Special::Twin) => forecast.twin = false,
        }
        for &ammo in loaded {
            let strike = Strike::fire(&mut forecast.field, ammo, shot.angle, self.is_shielded());
            if strike.is_hit() {
                self.count_hit(&strike, &mut forecast);
            }
            forecast.strikes.push(strike);
            if forecast.won || forecast.field.is_overrun() {
                break;
            }
        }
        forecast
    }

    fn count_hit(&self, strike: &Strike, forecast: &mut Forecast) {
        forecast.streak = self.streak + 1;
        forecast.twin |= forecast.streak.is_multiple_of(TWIN_STREAK);
        if strike.ammo != Ammo::Blast {
            forecast.power = FULL_POWER.min(forecast.power + strike.popped.count());
        }
        if let Some(boss) = &mut forecast.boss {
            let mut damage = strike.damage;
            if let Some(spot) = self.intent().and_then(|intent| intent.weak_spot)
                && (strike.popped | strike.dropped).contains(spot)
                && forecast.foiled.replace(spot).is_none()
            {
                damage += BACKFIRE;
            }
            boss.health = boss.health.saturating_sub(damage);
            forecast.won = boss.health == 0;
        } else {
            forecast.won = self.endless.is_none() && forecast.field.colored().is_empty();
        }
    }

    /// The game as it is when the shot of `turn` is fired.
    pub fn loaded_for(&self, turn: Turn) -> Self {
        let mut state = self.clone();
        if turn.switch {
            state.shooter.switch();
        }
        state
    }

    /// Takes a turn that is known to be legal.
    pub fn play(&mut self, turn: Turn) {
        if turn.switch {
            self.shooter.switch();
        }
        self.fire(turn.shot);
    }

    /// Makes a shot that is known to be legal.
    pub(super) fn fire(&mut self, shot: Shot) -> Events {
        let forecast = self.forecast(shot);
        let damage = forecast.damage();
        self.field = forecast.field;
        self.boss = forecast.boss;
        self.streak = forecast.streak;
        self.power = forecast.power;
        self.twin = forecast.twin;
        self.last_shot = LastShot::of(&forecast.strikes);

        let mut events = Events {
            strikes: forecast.strikes,
            foiled: forecast.foiled,
            ..Events::default()
        };
        for strike in &events.strikes {
            self.field.uncover(&strike.popped);
        }
        if let Some(fight) = &mut self.fight {
            fight.drop_spared(&self.field);
        }
        for spawner in &self.spawners {
            let entered = spawner.refill(&mut self.field, &mut self.random, self.fight.as_mut());
            events.spawned.push(entered);
        }
        if let Some(endless) = &mut self.endless {
            let is_hit = self.streak > 0;
            if is_hit && self.field.colored().is_empty() {
                events.bonus = CLEARING_BONUS;
            }
            events.rows_added = endless.advance(&mut self.field, is_hit, &mut self.random);
        }
        if !forecast.won && !self.field.is_overrun() {
            self.fight_back(damage, &mut events);
        }
        let mut colors = self.field.colors();
        if let Some(siege) = &mut self.siege {
            colors.clone_from(&siege.colors);
            if !forecast.won && !self.field.is_overrun() {
                events.rows_added = siege.advance(&mut self.field);
            }
        }
        self.shooter
            .reload(events.strikes.len(), &colors, &mut self.random);

        self.tally.moves += 1;
        if forecast.won {
            let spare_shots = self.tally.moves_left().unwrap_or(0);
            events.bonus = u64::from(self.shot_bonus) * u64::from(spare_shots);
        }
        self.tally.score += events.bonus;
        for strike in &events.strikes {
            self.tally.score += strike.points(self.streak);
        }
        let is_stuck = self.field.is_overrun() || self.is_out_of_lights();
        self.tally.judge(forecast.won, is_stuck);
        events
    }
}
