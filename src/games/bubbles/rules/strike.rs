//! One bubble's flight and landing: what pops, and what drops.

use super::{Angle, Cells, Field, Flight, Piece};
use crate::engine::Hue;

const SMALLEST_GROUP: u32 = 3;
const POP_POINTS: u64 = 10;
const DROP_POINTS: u64 = 20;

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
    /// The lights among the popped, unless a shield has stopped them.
    pub damage: u32,
    pub is_blocked: bool,
}

impl Strike {
    /// Fires at `field`, and leaves it as it is once all has popped and dropped.
    pub fn fire(field: &mut Field, ammo: Ammo, angle: Angle, is_shielded: bool) -> Strike {
        let flight = Flight::trace(field, angle);
        let cell = field.shape().only(flight.lands);
        let mut strike = Strike {
            ammo,
            flight,
            popped: Cells::default(),
            dropped: Cells::default(),
            damage: 0,
            is_blocked: false,
        };
        // Bombs within reach go off.
        let mut reach = cell.grown();
        match ammo {
            Ammo::Bubble(hue) => {
                field.set(flight.lands, Piece::Bubble(hue));
                let group = cell.spread(&(*field.of_hue(hue) - *field.ink()));
                if group.count() >= SMALLEST_GROUP {
                    strike.popped = group;
                }
            }
            Ammo::Blast => {
                reach = reach.grown();
                strike.popped = reach;
            }
        }
        let lit = reach & *field.bombs();
        if !lit.is_empty() {
            strike.popped = strike.popped | lit.spread(field.bombs()).grown();
        }
        if strike.is_hit() {
            strike.popped = strike.popped & field.poppable();
            let lights = (strike.popped & *field.lights()).count();
            let gets_past = flight.reflections > 0 || ammo == Ammo::Blast || !lit.is_empty();
            strike.is_blocked = is_shielded && !gets_past && lights > 0;
            strike.damage = if strike.is_blocked { 0 } else { lights };
            field.remove(&strike.popped);
            strike.dropped = field.unsupported();
            field.remove(&strike.dropped);
        }
        strike
    }

    pub fn is_hit(&self) -> bool {
        !self.popped.is_empty()
    }

    pub fn points(&self, streak: u32) -> u64 {
        let for_pops = POP_POINTS * u64::from(self.popped.count());
        let for_drops = DROP_POINTS * u64::from(self.dropped.count());
        (for_pops + for_drops) * u64::from(streak)
    }
}
