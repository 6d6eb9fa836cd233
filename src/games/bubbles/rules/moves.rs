//! Moves, and their text.

use std::fmt;
use std::str::FromStr;

use super::Angle;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Fire(Shot),
    Switch,
    /// An attack lands, in a duel.
    Rise(u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shot {
    pub angle: Angle,
    pub special: Option<Special>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    Blast,
    Twin,
}

impl Special {
    pub fn name(self) -> &'static str {
        match self {
            Self::Blast => "blast",
            Self::Twin => "twin",
        }
    }
}

/// A shot, with or without a switch before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub switch: bool,
    pub shot: Shot,
}

impl Turn {
    /// The turn that a line starts with, if that has a shot.
    pub fn of<'a>(line: impl IntoIterator<Item = &'a Move>) -> Option<Self> {
        let mut switch = false;
        for step in line {
            match *step {
                Move::Fire(shot) => return Some(Self { switch, shot }),
                Move::Switch => switch = !switch,
                Move::Rise(_) => return None,
            }
        }
        None
    }

    pub fn moves(self) -> Vec<Move> {
        let fire = Move::Fire(self.shot);
        if self.switch {
            vec![Move::Switch, fire]
        } else {
            vec![fire]
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shot = match self {
            Self::Fire(shot) => shot,
            Self::Switch => return f.write_str("switch"),
            Self::Rise(count) => return write!(f, "rise {count}"),
        };
        write!(f, "fire {}", shot.angle)?;
        if let Some(special) = shot.special {
            write!(f, " {}", special.name())?;
        }
        Ok(())
    }
}

impl FromStr for Move {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let usage = || {
            format!(
                "`{text}` is not a move such as fire -12.5, fire 30 blast, fire 30 twin or switch"
            )
        };
        let (angle, special) = match text.split(' ').collect::<Vec<_>>()[..] {
            ["switch"] => return Ok(Self::Switch),
            ["fire", angle] => (angle, None),
            ["fire", angle, "blast"] => (angle, Some(Special::Blast)),
            ["fire", angle, "twin"] => (angle, Some(Special::Twin)),
            ["rise", count] => return count.parse().map(Self::Rise).map_err(|_| usage()),
            _ => return Err(usage()),
        };
        let angle = angle.parse()?;
        Ok(Self::Fire(Shot { angle, special }))
    }
}
