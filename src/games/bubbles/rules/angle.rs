//! The direction of a shot.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

/// Half degrees from straight up, positive to the right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Angle(i16);

const WIDEST: i16 = 160;

/// From `libm`, whose results are the same on every platform.
static SINES_AND_COSINES: LazyLock<Vec<(f64, f64)>> = LazyLock::new(|| {
    (0..=WIDEST)
        .map(|steps| libm::sincos(Angle(steps).degrees().to_radians()))
        .collect()
});

impl Angle {
    /// Every angle that can be fired, from left to right.
    pub fn all() -> impl Iterator<Item = Angle> {
        (-WIDEST..=WIDEST).map(Angle)
    }

    /// The nearest angle to a direction, if that can be fired.
    pub fn toward(right: f64, up: f64) -> Option<Angle> {
        let angle = Angle((2.0 * libm::atan2(right, up).to_degrees()).round() as i16);
        if up > 0.0 && angle.is_allowed() {
            Some(angle)
        } else {
            None
        }
    }

    pub fn is_allowed(self) -> bool {
        (-WIDEST..=WIDEST).contains(&self.0)
    }

    /// Turns to the right, no further than can be fired.
    pub fn turned(self, half_degrees: i16) -> Angle {
        Angle((self.0 + half_degrees).clamp(-WIDEST, WIDEST))
    }

    pub fn half_degrees(self) -> i16 {
        self.0
    }

    pub fn degrees(self) -> f64 {
        f64::from(self.0) / 2.0
    }

    /// How far right and how far up a shot gets for each diameter that it flies.
    pub fn direction(self) -> (f64, f64) {
        let (sine, cosine) = SINES_AND_COSINES[usize::from(self.0.unsigned_abs())];
        (sine.copysign(self.degrees()), cosine)
    }
}

impl fmt::Display for Angle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.degrees().fmt(f)
    }
}

/// An angle that is too wide is still an angle: firing it is what is illegal.
impl FromStr for Angle {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse::<f64>().map(|degrees| 2.0 * degrees) {
            Ok(steps) if steps.fract() == 0.0 && steps.abs() <= i16::MAX.into() => {
                Ok(Angle(steps as i16))
            }
            _ => Err(format!(
                "`{text}` is not an angle in steps of half a degree, such as -12.5"
            )),
        }
    }
}
