//! A pipe: the sides that it opens on, and its form.

use std::fmt::{self, Display};
use std::ops::{BitAnd, BitOr, BitOrAssign, Not};
use std::str::FromStr;

use crate::engine::{Dir, did_you_mean};

/// A set of a cell's sides. The bits run clockwise from the top, so a turn is a shift.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Openings(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise,
    Back,
}

impl Openings {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b1111);

    pub const fn of(dir: Dir) -> Self {
        Self(match dir {
            Dir::Up => 1,
            Dir::Right => 2,
            Dir::Down => 4,
            Dir::Left => 8,
        })
    }

    /// A different number below 16 for each set.
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn has(self, dir: Dir) -> bool {
        self.covers(Self::of(dir))
    }

    pub fn covers(self, other: Self) -> bool {
        self & other == other
    }

    pub fn count(self) -> u16 {
        [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4][self.index() % 16]
    }

    pub fn dirs(self) -> impl Iterator<Item = Dir> {
        use Dir::{Down, Left, Right, Up};
        // The solvers live in this loop, and a table spares them four unpredictable branches.
        #[rustfmt::skip]
        const DIRS: [&[Dir]; 16] = [
            &[], &[Up], &[Right], &[Up, Right],
            &[Down], &[Up, Down], &[Down, Right], &[Up, Down, Right],
            &[Left], &[Up, Left], &[Left, Right], &[Up, Left, Right],
            &[Down, Left], &[Up, Down, Left], &[Down, Left, Right], &[Up, Down, Left, Right],
        ];
        DIRS[self.index() % 16].iter().copied()
    }

    pub fn turned(self, turn: Turn) -> Self {
        let quarters = if turn == Turn::Clockwise { 1 } else { 3 };
        Self(self.0 << quarters | self.0 >> (4 - quarters)) & Self::ALL
    }

    /// Each way that the pipe can lie, once, those that take the fewest turns first.
    pub fn rotations(self) -> impl Iterator<Item = Self> {
        let quarter = self.turned(Turn::Clockwise);
        let half = quarter.turned(Turn::Clockwise);
        let distinct = if quarter == self {
            1
        } else if half == self {
            2
        } else {
            4
        };
        [self, quarter, self.turned(Turn::Back), half]
            .into_iter()
            .take(distinct)
    }

    /// The nearest rotation that opens on all of `sides`.
    pub fn turned_to_cover(self, sides: Self) -> Option<Self> {
        self.rotations().find(|rotation| rotation.covers(sides))
    }

    /// `None` for a pipe with a single opening, which no tray holds.
    pub fn form(self) -> Option<Form> {
        match (self.count(), self.0) {
            (2, 0b0101 | 0b1010) => Some(Form::Straight),
            (2, _) => Some(Form::Curve),
            (3, _) => Some(Form::Tee),
            (4, _) => Some(Form::Cross),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        self.form().map_or("tap", Form::name)
    }
}

impl BitOr for Openings {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Openings {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Openings {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Openings {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ Self::ALL.0)
    }
}

impl FromIterator<Dir> for Openings {
    fn from_iter<I: IntoIterator<Item = Dir>>(dirs: I) -> Self {
        dirs.into_iter()
            .fold(Self::NONE, |sides, dir| sides | Self::of(dir))
    }
}

impl Display for Openings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for dir in self.dirs() {
            f.write_str(&dir.name()[..1])?;
        }
        Ok(())
    }
}

impl FromStr for Openings {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |letter: char| {
            Dir::ALL
                .into_iter()
                .find(|dir| dir.name().starts_with(letter))
        };
        let openings: Option<Self> = text.chars().map(side).collect();
        match openings {
            // The count differs if a letter is repeated.
            Some(openings) if !text.is_empty() && usize::from(openings.count()) == text.len() => {
                Ok(openings)
            }
            _ => Err(format!("`{text}` is not a pipe's openings, such as ur")),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Straight,
    Curve,
    Tee,
    Cross,
}

impl Form {
    pub const ALL: [Form; 4] = [Self::Straight, Self::Curve, Self::Tee, Self::Cross];

    pub const fn name(self) -> &'static str {
        ["straight", "curve", "tee", "cross"][self as usize]
    }

    /// How it lies as it leaves the tray.
    pub const fn openings(self) -> Openings {
        Openings([0b0101, 0b1100, 0b1110, 0b1111][self as usize])
    }
}

impl FromStr for Form {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some(form) = Self::ALL.into_iter().find(|form| form.name() == text) {
            return Ok(form);
        }
        let fix = did_you_mean(text, Self::ALL.map(Self::name));
        Err(format!("`{text}` is not a form of pipe; {fix}"))
    }
}
