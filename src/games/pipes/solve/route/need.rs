//! What routes take from the tray.

use std::ops::Add;

/// What a part of a route takes from the tray, or a lower bound on that.
#[derive(Clone, Copy, Debug, Default)]
pub struct Need {
    pub straights: u16,
    pub curves: u16,
    /// Cells where the water forks, each of which takes a tee or a cross.
    pub forks: u16,
    /// The three together. In a bound it can be more than their sum.
    pub pipes: u16,
    /// Cells passed, those with a pipe in them included. It only breaks ties.
    pub steps: u16,
}

impl Need {
    /// Four comparisons in one subtraction, since working out bounds is mostly this. No count
    /// comes near a lane's top bit, which is lost only where `self` needs more.
    pub fn is_within(self, other: Need) -> bool {
        const TOP_BITS: u64 = 0x8000_8000_8000_8000;
        ((other.lanes() | TOP_BITS) - self.lanes()) & TOP_BITS == TOP_BITS
    }

    fn lanes(self) -> u64 {
        let Need {
            straights,
            curves,
            forks,
            pipes,
            ..
        } = self;
        u64::from(straights)
            | u64::from(curves) << 16
            | u64::from(forks) << 32
            | u64::from(pipes) << 48
    }

    /// A bound on both.
    pub fn least(self, other: Need) -> Need {
        self.combine(other, u16::min)
    }

    fn combine(self, other: Need, combine: impl Fn(u16, u16) -> u16) -> Need {
        Need {
            straights: combine(self.straights, other.straights),
            curves: combine(self.curves, other.curves),
            forks: combine(self.forks, other.forks),
            pipes: combine(self.pipes, other.pipes),
            steps: combine(self.steps, other.steps),
        }
    }
}

impl Add for Need {
    type Output = Need;

    fn add(self, other: Need) -> Need {
        self.combine(other, u16::saturating_add)
    }
}
