//! The moves, and their text.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::{Form, Openings, Turn};
use crate::engine::{Pos, did_you_mean};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    Lay(Pos, Openings),
    /// Lays and turns pipes along a run of neighboring cells.
    Draw(Vec<Pos>),
    Rotate(Pos, Turn),
    Shift(Pos, Pos),
    Remove(Pos),
    /// Pins a pipe, or unpins it.
    Pin(Pos),
    Flow,
}

const EXAMPLES: [(&str, &str); 7] = [
    ("lay", "`lay curve c3` or `lay curve c3 ur`"),
    ("draw", "`draw b2 c2 c3`"),
    ("rotate", "`rotate c3` or `rotate c3 back`"),
    ("shift", "`shift c3 d5`"),
    ("remove", "`remove c3`"),
    ("pin", "`pin c3`"),
    ("flow", "`flow`"),
];

impl Move {
    /// Whether it counts toward the move count and the limit.
    pub fn is_counted(&self) -> bool {
        !matches!(self, Self::Pin(_) | Self::Flow)
    }

    /// The fewest moves that turn the pipe at `pos` from one rotation to another.
    pub fn turns(pos: Pos, from: Openings, to: Openings) -> Vec<Move> {
        if to == from {
            Vec::new()
        } else if to == from.turned(Turn::Clockwise) {
            vec![Self::Rotate(pos, Turn::Clockwise)]
        } else if to == from.turned(Turn::Back) {
            vec![Self::Rotate(pos, Turn::Back)]
        } else {
            vec![Self::Rotate(pos, Turn::Clockwise); 2]
        }
    }

    pub fn cells(&self) -> Vec<Pos> {
        match *self {
            Self::Lay(pos, _) | Self::Rotate(pos, _) | Self::Remove(pos) | Self::Pin(pos) => {
                vec![pos]
            }
            Self::Shift(from, to) => vec![from, to],
            Self::Draw(ref run) => run.clone(),
            Self::Flow => Vec::new(),
        }
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lay(pos, pipe) if pipe.form().map(Form::openings) == Some(*pipe) => {
                write!(f, "lay {} {pos}", pipe.name())
            }
            Self::Lay(pos, pipe) => write!(f, "lay {} {pos} {pipe}", pipe.name()),
            Self::Draw(run) => {
                f.write_str("draw")?;
                for pos in run {
                    write!(f, " {pos}")?;
                }
                Ok(())
            }
            Self::Rotate(pos, Turn::Clockwise) => write!(f, "rotate {pos}"),
            Self::Rotate(pos, Turn::Back) => write!(f, "rotate {pos} back"),
            Self::Shift(from, to) => write!(f, "shift {from} {to}"),
            Self::Remove(pos) => write!(f, "remove {pos}"),
            Self::Pin(pos) => write!(f, "pin {pos}"),
            Self::Flow => f.write_str("flow"),
        }
    }
}

impl FromStr for Move {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut words = text.split(' ');
        let verb = words.next().unwrap_or_default();
        let arguments: Vec<&str> = words.collect();
        Ok(match (verb, arguments.as_slice()) {
            ("lay", [form, pos]) => Self::Lay(pos.parse()?, form.parse::<Form>()?.openings()),
            ("lay", [form, pos, sides]) => {
                let form: Form = form.parse()?;
                let pipe: Openings = sides.parse()?;
                if pipe.form() != Some(form) {
                    return Err(format!("a {} cannot open `{sides}`", form.name()));
                }
                Self::Lay(pos.parse()?, pipe)
            }
            ("draw", names @ [_, _, ..]) => {
                let run = names.iter().map(|name| name.parse());
                Self::Draw(run.collect::<Result<_, _>>()?)
            }
            ("rotate", [pos]) => Self::Rotate(pos.parse()?, Turn::Clockwise),
            ("rotate", [pos, "back"]) => Self::Rotate(pos.parse()?, Turn::Back),
            ("shift", [from, to]) => Self::Shift(from.parse()?, to.parse()?),
            ("remove", [pos]) => Self::Remove(pos.parse()?),
            ("pin", [pos]) => Self::Pin(pos.parse()?),
            ("flow", []) => Self::Flow,
            _ => return Err(usage(verb)),
        })
    }
}

/// What to tell someone whose move starts with `verb` and cannot be read.
fn usage(verb: &str) -> String {
    if let Some((_, example)) = EXAMPLES.iter().find(|(name, _)| *name == verb) {
        return format!("write this move as {example}");
    }
    let verbs = EXAMPLES.map(|(name, _)| name);
    format!("`{verb}` is not a move; {}", did_you_mean(verb, verbs))
}
