//! How far a position is from its goal, in about hundredths of a plain shot. Whole numbers only, so
//! that every platform makes the same choices.

use crate::games::bubbles::rules::{Act, Bubbles, Census, Field, Forecast, HEALING};

/// About what a good shot takes off the cost, with all that it drops.
const SHOT: f32 = 190.0;
pub const WON: i32 = -400;
/// More than the strongest boss on the fullest field.
pub const LOST: i32 = 2_000_000;

/// What each feature of a field adds to its cost.
struct Weights {
    bubble: i32,
    group: i32,
    /// A bubble with no neighbor of its color takes two shots to pop.
    single: i32,
    /// What is in the top row never drops, so each of its groups must be popped.
    top_group: i32,
    top_single: i32,
    color: i32,
    /// For each piece in the last row. Each row above counts half as much.
    low: i32,
}

const CLEARING: Weights = Weights {
    bubble: 6,
    group: 30,
    single: 22,
    top_group: 60,
    top_single: 50,
    color: 40,
    low: 32,
};
const FIGHTING: Weights = Weights {
    bubble: 5,
    group: 14,
    single: 12,
    top_group: 0,
    top_single: 0,
    color: 30,
    low: 32,
};
const SURVIVING: Weights = Weights {
    bubble: 12,
    group: 30,
    single: 22,
    top_group: 0,
    top_single: 0,
    color: 0,
    low: 128,
};

const HIT_POINT: i32 = 130;
/// A light is half way to popping once it has a neighbor of its color.
const PAIRED_LIGHT: i32 = 25;
const POWER: i32 = 7;
const TWIN: i32 = 45;
const STREAK: i32 = 8;
/// In endless play, for each cell of the row that a miss brings nearer.
const ROW_CELL: i32 = 30;

const INKED: i32 = 10;
/// For each cell that an announced act would change, or for the whole act.
const SPAT: i32 = 45;
const RECOLORED: i32 = 12;
const SHIELD: i32 = 120;
const PUSH: i32 = 100;

/// What the boss's announcement will cost, if the shot does not answer it. `None` if it
/// would lose the game.
fn threat(state: &Bubbles, forecast: &Forecast) -> Option<i32> {
    let Some(fight) = &state.fight else {
        return Some(0);
    };
    if fight.is_stopped_by(forecast) {
        return Some(0);
    }
    let intent = &fight.intent;
    let field = &forecast.field;
    let is_full = field.occupied().depth() == field.shape().rows;
    let victims = intent.victims(field).len() as i32;
    let harm = match intent.act {
        Act::Push if is_full && intent.shots_left == 1 => return None,
        Act::Push => PUSH + FIGHTING.low * low_pieces(field) / 16,
        Act::Shield => SHIELD,
        Act::Spit => SPAT * victims,
        Act::Recolor => RECOLORED * victims,
        Act::Ink => INKED * victims,
        Act::Steal => HIT_POINT * HEALING as i32 * victims,
    };
    Some(harm / i32::from(intent.shots_left))
}

/// The cost of the position that `forecast` leads to from `state`.
pub fn after(state: &Bubbles, forecast: &Forecast) -> i32 {
    let field = &forecast.field;
    if forecast.won {
        return WON;
    }
    if field.is_overrun() {
        return LOST;
    }
    let census = Census::of(field);
    let weighed = |weights: &Weights| weights.cost(&census, field);
    let work = match (forecast.boss, &state.endless) {
        (Some(boss), _) if state.lacks_lights(field, boss) => {
            return LOST;
        }
        (Some(boss), _) => {
            let health = boss.health as i32;
            let useful_lights = census.paired_lights.min(health);
            let Some(threat) = threat(state, forecast) else {
                return LOST;
            };
            let clutter = INKED * field.ink().count() as i32;
            weighed(&FIGHTING) + HIT_POINT * health - PAIRED_LIGHT * useful_lights
                + threat
                + clutter
        }
        (None, Some(endless)) if forecast.streak == 0 => {
            let shape = field.shape();
            if endless.misses_left == 1 && field.occupied().depth() == shape.rows {
                return LOST;
            }
            let miss = ROW_CELL * i32::from(shape.width) / i32::from(endless.misses_per_row());
            weighed(&SURVIVING) + miss
        }
        (None, Some(_)) => weighed(&SURVIVING),
        (None, None) => weighed(&CLEARING),
    };
    let in_hand = POWER * forecast.power as i32 + TWIN * i32::from(forecast.twin);
    work - in_hand - STREAK * forecast.streak.min(6) as i32
}

/// About how many more shots it takes to win, after the one of `forecast`.
pub fn shots_needed(state: &Bubbles, forecast: &Forecast) -> f32 {
    after(state, forecast) as f32 / SHOT
}

impl Weights {
    fn cost(&self, census: &Census, field: &Field) -> i32 {
        census.bubbles * self.bubble
            + census.groups * self.group
            + census.singles * self.single
            + census.top_groups * self.top_group
            + census.top_singles * self.top_single
            + census.colors * self.color
            + low_pieces(field) * self.low / 16
    }
}

/// The pieces near the danger zone, in sixteenths of one in the last row.
fn low_pieces(field: &Field) -> i32 {
    let mut low = 0;
    for (row, weight) in (0..field.shape().rows).rev().zip([16, 8, 4, 2, 1]) {
        low += weight * field.occupied().row(row).count_ones() as i32;
    }
    low
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::bubbles::rules::tests::game;

    #[test]
    fn each_row_counts_half_as_much_as_the_one_below() {
        let state = game("rows = 4", "r r g b y\n r g^ g y\nb^ . # . y\n . . . y");
        assert_eq!(low_pieces(&state.field), 5 * 2 + 4 * 4 + 3 * 8 + 16);
    }
}
