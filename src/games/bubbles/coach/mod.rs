//! What a shot pops, drops and does to the boss.

mod facts;
#[cfg(test)]
mod tests;
mod words;

use super::rules::{Angle, Bubbles, Forecast, Move, Shot, Turn};
use super::solve::shots_needed;
use crate::engine::{Cancel, Coach, Reason, Rules, Valued, counted, outlook_of_race};
use facts::Facts;

impl Coach for Bubbles {
    fn reason(&self, choice: &Valued<Move>, _: &[Valued<Move>], _: &Cancel) -> Option<Reason> {
        let facts = self.facts(choice)?;
        let text = words::of(&facts, choice.step == Move::Switch);
        Some(facts.reason(text))
    }

    fn flaw(&self, played: &Valued<Move>, better: &Valued<Move>, _: &Cancel) -> Option<Reason> {
        let facts = self.facts(played)?;
        let text = words::flaw(&facts, &self.facts(better)?);
        Some(facts.reason(text))
    }

    fn doom(&self, _: &Cancel) -> Option<String> {
        if let Some(boss) = self.boss
            && self.lacks_lights(&self.field, boss)
        {
            let lights = counted(self.field.lights().count() as usize, "light");
            return Some(format!("{lights} left, {} needed", boss.health));
        }
        let is_last_shot = self.has_goal() && self.tally.moves_left() == Some(1);
        if is_last_shot && !self.has_shot(|forecast| forecast.won) {
            return Some("no shot wins with the last bubble".into());
        }
        None
    }

    fn outlook(&self, best: &Valued<Move>) -> f32 {
        let Some(turn) = Turn::of(best.line()) else {
            return 0.0;
        };
        let state = self.loaded_for(turn);
        let forecast = state.forecast(turn.shot);
        match self.tally.moves_left() {
            _ if forecast.won => 1.0,
            Some(left) if self.has_goal() => {
                outlook_of_race(left, 1.0 + shots_needed(&state, &forecast))
            }
            _ => {
                let rows = f32::from(self.field.shape().rows);
                let depth = f32::from(forecast.field.occupied().depth());
                let filled = self.field.occupied().count() as f32
                    / self.field.shape().cells().count() as f32;
                (1.0 - filled * depth / rows).clamp(0.0, 1.0)
            }
        }
    }
}

impl Bubbles {
    fn facts(&self, choice: &Valued<Move>) -> Option<Facts> {
        let turn = Turn::of(choice.line())?;
        Some(Facts::of(&self.loaded_for(turn), turn.shot))
    }

    /// Whether any shot, with either bubble, has such a forecast.
    fn has_shot(&self, is_such: impl Fn(&Forecast) -> bool) -> bool {
        [false, true].into_iter().any(|switch| {
            let shot = Shot::default();
            let state = self.loaded_for(Turn { switch, shot });
            state.shot_kinds().any(|special| {
                Angle::all().any(|angle| is_such(&state.forecast(Shot { angle, special })))
            })
        })
    }
}
