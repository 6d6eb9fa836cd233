//! All that is sure to come of a shot.

use crate::engine::{Hue, Pos, Reason};
use crate::games::bubbles::rules::{Act, Boss, Bubbles, Cells, Forecast, Shot};

pub struct Facts {
    pub popped: u32,
    pub dropped: u32,
    /// The health that the boss loses.
    pub damage: u32,
    pub is_blocked: bool,
    /// The color of the bubble, where it pops nothing and lands beside its like.
    pub pair: Option<Hue>,
    /// Whether another shot would pop something, where this one does not.
    pub passes_up_pops: bool,
    pub wins: bool,
    pub overruns: bool,
    pub answer: Option<(Act, Answer)>,
    /// Where it lands, and what pops, drops or pairs up.
    pub cells: Vec<Pos>,
}

/// What becomes of the act that the boss has announced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Foiled,
    Interrupted,
    /// It is still so many shots off.
    Waits(u8),
    /// It comes now, though another shot would stop it.
    Ignored,
    Unstoppable,
}

impl Facts {
    pub fn of(state: &Bubbles, shot: Shot) -> Self {
        let forecast = state.forecast(shot);
        let shape = state.field.shape();
        let mut cells = Cells::default();
        let mut popped = 0;
        let mut dropped = 0;
        for strike in &forecast.strikes {
            cells = cells | shape.only(strike.flight.lands) | strike.popped | strike.dropped;
            popped += strike.popped.count();
            dropped += strike.dropped.count();
        }
        let hue = state.shooter.current.hue;
        let lands = shape.only(forecast.strikes[0].flight.lands);
        let alike = lands.grown() & (*state.field.of_hue(hue) - *state.field.ink());
        let mut pair = None;
        if popped == 0 && !alike.is_empty() {
            pair = Some(hue);
            cells = cells | alike;
        }
        let health = |boss: Option<Boss>| boss.map_or(0, |boss| boss.health);
        Self {
            popped,
            dropped,
            damage: health(state.boss) - health(forecast.boss),
            is_blocked: forecast.strikes.iter().any(|strike| strike.is_blocked),
            pair,
            passes_up_pops: popped == 0 && state.has_shot(|other| other.streak > 0),
            wins: forecast.won,
            overruns: !forecast.won && forecast.field.is_overrun(),
            answer: answer(state, &forecast),
            cells: cells.iter().collect(),
        }
    }

    pub fn reason(self, text: String) -> Reason {
        Reason {
            rule: self.rule(),
            text,
            cells: self.cells,
        }
    }

    pub fn rule(&self) -> &'static str {
        match self.answer {
            _ if self.wins => "win",
            Some((_, Answer::Foiled | Answer::Interrupted)) => "answer",
            _ if self.damage > 0 => "damage",
            _ if self.dropped > 0 => "drop",
            _ if self.popped > 0 => "pop",
            _ if self.pair.is_some() => "pair",
            _ => "park",
        }
    }
}

fn answer(state: &Bubbles, forecast: &Forecast) -> Option<(Act, Answer)> {
    let fight = state.fight.as_ref()?;
    if forecast.won || forecast.field.is_overrun() {
        return None;
    }
    let answer = match fight.intent.shots_left {
        _ if forecast.foiled.is_some() => Answer::Foiled,
        _ if fight.is_stopped_by(forecast) => Answer::Interrupted,
        shots @ 2.. => Answer::Waits(shots - 1),
        _ if state.has_shot(|other| other.won || fight.is_stopped_by(other)) => Answer::Ignored,
        _ => Answer::Unstoppable,
    };
    Some((fight.intent.act, answer))
}
