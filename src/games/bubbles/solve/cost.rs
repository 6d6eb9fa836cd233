//! How far a position is from its goal, in about hundredths of a shot. Whole numbers only, so that
//! every platform makes the same choices.

use crate::engine::Hue;
use crate::games::bubbles::rules::{Bubbles, Field, Volley};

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

/// The cost of the position that `volley` leads to from `state`.
pub fn after(state: &Bubbles, volley: &Volley) -> i32 {
    let field = &volley.field;
    if volley.won {
        return WON;
    }
    if field.is_overrun() {
        return LOST;
    }
    let census = Census::of(field);
    let work = match (volley.boss, &state.endless) {
        (Some(boss), _) if field.lights().count() < boss.health && !state.can_spawn_lights() => {
            return LOST;
        }
        (Some(boss), _) => {
            let health = boss.health as i32;
            census.cost(&FIGHTING) + HIT_POINT * health
                - PAIRED_LIGHT * census.paired_lights.min(health)
        }
        (None, Some(endless)) if volley.streak == 0 => {
            let shape = field.shape();
            if endless.misses_left == 1 && field.occupied().depth() == shape.rows {
                return LOST;
            }
            census.cost(&SURVIVING)
                + ROW_CELL * i32::from(shape.width) / i32::from(endless.patience())
        }
        (None, Some(_)) => census.cost(&SURVIVING),
        (None, None) => census.cost(&CLEARING),
    };
    let in_hand = POWER * volley.power as i32 + TWIN * i32::from(volley.twin);
    work - in_hand - STREAK * volley.streak.min(6) as i32
}

#[derive(Debug, Default, PartialEq, Eq)]
struct Census {
    bubbles: i32,
    groups: i32,
    singles: i32,
    top_groups: i32,
    top_singles: i32,
    colors: i32,
    paired_lights: i32,
    /// Pieces near the danger zone, in sixteenths of one in the last row.
    low: i32,
}

impl Census {
    /// Groups are counted without walking them: by Euler's formula they number the bubbles, less
    /// the touching pairs of one color, plus the triangles of one color. A ring counts as none.
    fn of(field: &Field) -> Self {
        let count = |bits: u64| bits.count_ones() as i32;
        let mut census = Census::default();
        let (mut colors, mut paired_from_above) = (0_u64, 0);
        for row in 0..field.occupied().depth() {
            // Each has the bits of the bubbles whose color goes on in that direction.
            let (mut bubbles, mut right, mut down_left, mut down_right) = (0, 0, 0, 0);
            for hue in Hue::ALL {
                let (here, below) = (field.of_hue(hue).row(row), field.of_hue(hue).row(row + 1));
                bubbles |= here;
                right |= here & here >> 2;
                down_left |= here & below << 1;
                down_right |= here & below >> 1;
                colors |= u64::from(here != 0) << hue as u8;
            }
            let paired = right | right << 2 | down_left | down_right | paired_from_above;
            paired_from_above = down_left >> 1 | down_right << 1;
            // Shifted by one bit, a row's cells fall between their own, so two sets count as one.
            let pairs = count(right) + count(down_left | down_right << 1);
            let triangles = count((down_left & down_right) | (right & down_right) << 1);
            census.bubbles += count(bubbles);
            census.groups += count(bubbles) - pairs + triangles;
            census.singles += count(bubbles & !paired);
            census.paired_lights += count(field.lights().row(row) & paired);
            census.low += count(field.occupied().row(row)) * (16 >> (field.shape().rows - 1 - row));
            if row == 0 {
                (census.top_groups, census.top_singles) = (count(bubbles & !right), census.singles);
            }
        }
        Census {
            colors: count(colors),
            ..census
        }
    }

    fn cost(&self, weights: &Weights) -> i32 {
        self.bubbles * weights.bubble
            + self.groups * weights.group
            + self.singles * weights.single
            + self.top_groups * weights.top_group
            + self.top_singles * weights.top_single
            + self.colors * weights.color
            + self.low * weights.low / 16
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::bubbles::rules::tests::game;

    #[test]
    fn the_census_counts_what_a_player_would() {
        let state = game("rows = 4", "r r g b y\n r g^ g y\nb^ . # . y\n . . . y");
        let expected = Census {
            bubbles: 12,
            groups: 5,
            singles: 2,
            top_groups: 4,
            top_singles: 1,
            colors: 4,
            paired_lights: 1,
            low: 5 * 2 + 4 * 4 + 3 * 8 + 16,
        };
        assert_eq!(Census::of(&state.field), expected);
    }
}
