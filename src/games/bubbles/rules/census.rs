//! Counts of the colored bubbles on a field. The generator's trial player goes by them, so none
//! may change its meaning.

use super::Field;
use crate::engine::Hue;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub bubbles: i32,
    /// Groups of one color, less the holes in them: a ring counts as none.
    pub groups: i32,
    /// Bubbles with no neighbor of their color.
    pub singles: i32,
    /// Runs of one color along the top row.
    pub top_groups: i32,
    pub top_singles: i32,
    pub colors: i32,
    /// Lights with a neighbor of their color.
    pub paired_lights: i32,
}

impl Census {
    /// Groups are counted without walking them: by Euler's formula they number the bubbles, less
    /// the touching pairs of one color, plus the triangles of one color.
    pub fn of(field: &Field) -> Self {
        let count = |bits: u64| bits.count_ones() as i32;
        let mut census = Census::default();
        let mut colors = 0;
        let mut paired_from_above = 0;
        for row in 0..field.occupied().depth() {
            let mut bubbles = 0;
            // Each has the bits of the bubbles whose color goes on in that direction.
            let mut right = 0;
            let mut down_left = 0;
            let mut down_right = 0;
            for hue in Hue::ALL {
                let here = field.of_hue(hue).row(row);
                let below = field.of_hue(hue).row(row + 1);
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
            if row == 0 {
                census.top_groups = count(bubbles & !right);
                census.top_singles = census.singles;
            }
        }
        census.colors = count(colors);
        census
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
        };
        assert_eq!(Census::of(&state.field), expected);
    }
}
