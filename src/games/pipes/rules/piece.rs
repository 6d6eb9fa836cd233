//! Pipes, the cells that hold them, and the tray that they come from.

use std::fmt::{self, Display};
use std::ops::{BitAnd, BitOr, Index, IndexMut, Not};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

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
        self.dirs()
            .try_for_each(|dir| f.write_str(&dir.name()[..1]))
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
        openings
            .filter(|openings| !text.is_empty() && usize::from(openings.count()) == text.len())
            .ok_or_else(|| format!("`{text}` is not a pipe's openings, such as ur"))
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
        Self::ALL
            .into_iter()
            .find(|form| form.name() == text)
            .ok_or_else(|| {
                format!(
                    "`{text}` is not a form of pipe; {}",
                    did_you_mean(text, Self::ALL.map(Self::name))
                )
            })
    }
}

/// How many pipes of each form are left to lay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tray(pub [u16; 4]);

impl Tray {
    pub fn total(self) -> u16 {
        self.0.iter().sum()
    }

    /// False if there is none to take.
    pub fn take(&mut self, form: Form) -> bool {
        let stocked = self[form] > 0;
        self[form] -= u16::from(stocked);
        stocked
    }

    pub fn put_back(&mut self, pipe: Openings) {
        if let Some(form) = pipe.form() {
            self[form] += 1;
        }
    }
}

impl Index<Form> for Tray {
    type Output = u16;

    fn index(&self, form: Form) -> &u16 {
        &self.0[form as usize]
    }
}

impl IndexMut<Form> for Tray {
    fn index_mut(&mut self, form: Form) -> &mut u16 {
        &mut self.0[form as usize]
    }
}

/// What keeps a pipe in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    /// Nothing: it came from the tray.
    Laid,
    /// It is part of the level, and only rotates.
    Fixed,
    Pinned,
    Bolted,
}

/// Stored as its level token, followed by `+` for a laid pipe and `*` for a pinned one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Cell {
    #[default]
    Empty,
    Rock,
    Start,
    End,
    Pipe(Openings, Hold),
}

impl Cell {
    pub fn pipe(self) -> Option<Openings> {
        match self {
            Self::Pipe(openings, _) => Some(openings),
            _ => None,
        }
    }

    /// The pipe here, if the player laid it.
    pub fn laid(self) -> Option<Openings> {
        self.pipe()
            .filter(|_| matches!(self, Self::Pipe(_, Hold::Laid)))
    }

    /// Whether a run of pipes could lead through it.
    pub fn is_passable(self) -> bool {
        matches!(self, Self::Empty | Self::Pipe(..))
    }

    /// The sides on which a pipe can join this cell.
    pub fn openings(self) -> Openings {
        match self {
            Self::Empty | Self::Rock => Openings::NONE,
            Self::Start | Self::End => Openings::ALL,
            Self::Pipe(openings, _) => openings,
        }
    }

    pub fn token(self) -> String {
        match self {
            Self::Empty => ".".into(),
            Self::Rock => "#".into(),
            Self::Start => "s".into(),
            Self::End => "e".into(),
            Self::Pipe(openings, Hold::Bolted) => format!("{openings}!"),
            Self::Pipe(openings, _) => openings.to_string(),
        }
    }

    /// Reads a level token, or says what would be one.
    pub fn from_token(token: &str) -> Result<Self, String> {
        let (pipe, hold) = token
            .strip_suffix('!')
            .map_or((token, Hold::Fixed), |pipe| (pipe, Hold::Bolted));
        match token {
            "." => Ok(Self::Empty),
            "#" => Ok(Self::Rock),
            "s" => Ok(Self::Start),
            "e" => Ok(Self::End),
            _ => pipe.parse().map(|openings| Self::Pipe(openings, hold)).map_err(|_| {
                "use . # s e, or a pipe as its openings (each of u d l r at most once), with ! to bolt it"
                    .into()
            }),
        }
    }
}

impl From<Cell> for String {
    fn from(cell: Cell) -> String {
        match cell {
            Cell::Pipe(_, Hold::Laid) => cell.token() + "+",
            Cell::Pipe(_, Hold::Pinned) => cell.token() + "*",
            _ => cell.token(),
        }
    }
}

impl TryFrom<String> for Cell {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match (text.strip_suffix('+'), text.strip_suffix('*')) {
            (Some(pipe), _) => Ok(Self::Pipe(pipe.parse()?, Hold::Laid)),
            (_, Some(pipe)) => Ok(Self::Pipe(pipe.parse()?, Hold::Pinned)),
            _ => Self::from_token(&text),
        }
    }
}
