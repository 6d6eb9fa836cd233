//! One bubble's flight and landing: what pops, and what drops.

use super::{Angle, Cells, Field, Flight, Piece};
use crate::engine::Hue;

const SMALLEST_GROUP: u32 = 3;

/// What leaves the shooter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ammo {
    Bubble(Hue),
    Blast,
}

#[derive(Clone, Debug)]
pub struct Strike {
    pub ammo: Ammo,
    pub flight: Flight,
    pub popped: Cells,
    pub dropped: Cells,
    /// The lights among the popped.
    pub damage: u32,
}

impl Strike {
    /// Fires at `field`, and leaves it as it is once all has popped and dropped.
    pub fn fire(field: &mut Field, ammo: Ammo, angle: Angle) -> Strike {
        let flight = Flight::trace(field, angle);
        let cell = field.shape().only(flight.lands);
        let (matched, fuse) = match ammo {
            Ammo::Bubble(hue) => {
                field.set(flight.lands, Piece::Bubble(hue));
                let group = cell.spread(field.of_hue(hue));
                (
                    if group.count() >= SMALLEST_GROUP {
                        group
                    } else {
                        Cells::default()
                    },
                    cell.grown(),
                )
            }
            Ammo::Blast => {
                let radius = cell.grown().grown();
                (radius, radius)
            }
        };
        let lit = fuse & *field.bombs();
        let mut strike = Strike {
            ammo,
            flight,
            popped: matched,
            dropped: Cells::default(),
            damage: 0,
        };
        if !lit.is_empty() {
            strike.popped = matched | lit.spread(field.bombs()).grown();
        }
        if strike.is_hit() {
            strike.popped = strike.popped & field.poppable();
            strike.damage = (strike.popped & *field.lights()).count();
            field.remove(&strike.popped);
            strike.dropped = field.unsupported();
            field.remove(&strike.dropped);
        }
        strike
    }

    pub fn is_hit(&self) -> bool {
        !self.popped.is_empty()
    }
}
