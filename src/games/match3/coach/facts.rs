//! What a swap does whatever new tiles come: its first round, and what then falls into place.

use strum::IntoStaticStr;

use crate::engine::{Hue, Reason};
use crate::games::match3::rules::{Board, Cells, Position, Strike, Swap, TaskKind, Tile};

pub struct Facts {
    pub deed: Deed,
    /// What the first round does for the goal, and then against the threats.
    pub gains: Vec<(Gain, u64)>,
    pub wins: bool,
    pub sequel: Option<Sequel>,
    /// What the first round hits.
    pub cells: Cells,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Deed {
    /// A special.
    Make(Tile),
    /// The tiles that it clears, with the specials that it sets off.
    Blast(u32),
    /// The tiles in runs, and their color if they have only one.
    Run(u32, Option<Hue>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gain {
    Task(TaskKind),
    /// Crates that take one more hit.
    Cracked,
    Freed,
    /// Tiles cleared from under cargo.
    Undermined,
}

/// What the tiles that are on the board now do once they have fallen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequel {
    Delivery,
    Cascade,
    /// They allow a swap that makes a special, which no other swap does now.
    Opening,
}

/// What a better swap does, and the one that was played does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missed {
    Win,
    Deed(Deed),
    Gain(Gain, u64),
    Sequel(Sequel),
}

impl Facts {
    /// `None` if the swap is illegal.
    pub fn of(before: &Position, swap: Swap) -> Option<Self> {
        let mut after = before.clone();
        after.exchange(swap);
        let strike = Strike::find(&after.board, Some(swap))?;
        let deed = deed(&after.board, &strike);
        let undermined = under_cargo(&after.board) & strike.hit & after.board.movable();
        after.apply_strike(&strike, 1);
        let mut gains = gains(before, &after);
        gains.push((Gain::Undermined, undermined.len().into()));
        gains.retain(|&(_, count)| count > 0);
        let wins = after.is_goal_met();
        after.let_fall();
        let mut others = before.board.swaps().filter(|&other| other != swap);
        let had_opening = others.any(|other| makes_special(&before.board, other));
        Some(Self {
            deed,
            gains,
            wins,
            sequel: sequel(&after.board, had_opening),
            cells: strike.hit,
        })
    }

    /// The weightiest thing that only `better` does.
    pub fn missed(&self, better: &Self) -> Option<Missed> {
        if better.wins && !self.wins {
            return Some(Missed::Win);
        }
        if matches!(better.deed, Deed::Make(_)) && !matches!(self.deed, Deed::Make(_)) {
            return Some(Missed::Deed(better.deed));
        }
        let is_matched = |&&(gain, count): &&(Gain, u64)| {
            let mut own = self.gains.iter();
            own.any(|&(same, as_many)| same == gain && as_many >= count)
        };
        if let Some(&(gain, count)) = better.gains.iter().find(|it| !is_matched(it)) {
            return Some(Missed::Gain(gain, count));
        }
        match (self.deed, better.deed) {
            (Deed::Run(own, _), Deed::Blast(tiles)) if tiles > own => {
                Some(Missed::Deed(better.deed))
            }
            _ if self.sequel.is_none() => better.sequel.map(Missed::Sequel),
            _ => None,
        }
    }

    pub fn reason(&self, text: String) -> Reason {
        Reason {
            rule: self.deed.into(),
            text,
            cells: self.cells.iter().collect(),
        }
    }
}

fn deed(board: &Board, strike: &Strike) -> Deed {
    if !strike.blasts.is_empty() {
        return Deed::Blast((strike.hit & board.movable()).len());
    }
    if let Some(&(_, tile)) = strike.made.first() {
        return Deed::Make(tile);
    }
    let hue = strike.runs.first().and_then(|pos| board.tile(pos)?.hue());
    let is_only = |&hue: &Hue| (strike.runs - board.of_hue(hue)).is_empty();
    Deed::Run(strike.runs.len(), hue.filter(is_only))
}

fn gains(before: &Position, after: &Position) -> Vec<(Gain, u64)> {
    let mut gains = Vec::new();
    for (old, new) in before.tasks().zip(after.tasks()) {
        gains.push((Gain::Task(old.kind), old.left - new.left));
    }
    let gone =
        |cells: fn(&Board) -> Cells| u64::from((cells(&before.board) - cells(&after.board)).len());
    let threats = [
        (
            TaskKind::Fuses,
            after.supply.defused - before.supply.defused,
        ),
        (TaskKind::Mold, gone(|board| board.mold)),
    ];
    for (kind, count) in threats {
        if !before
            .tasks()
            .any(|task| task.kind == kind && task.left > 0)
        {
            gains.push((Gain::Task(kind), count));
        }
    }
    gains.push((Gain::Cracked, gone(|board| board.double_crates)));
    gains.push((Gain::Freed, gone(|board| board.locks)));
    gains
}

fn under_cargo(board: &Board) -> Cells {
    let mut under = board.cargo().down();
    for _ in 0..board.size.height {
        under |= under.down();
    }
    under
}

fn sequel(fallen: &Board, had_opening: bool) -> Option<Sequel> {
    if !(fallen.cargo() & fallen.exits).is_empty() {
        Some(Sequel::Delivery)
    } else if !fallen.runs().is_empty() {
        Some(Sequel::Cascade)
    } else if !had_opening && fallen.swaps().any(|swap| makes_special(fallen, swap)) {
        Some(Sequel::Opening)
    } else {
        None
    }
}

fn makes_special(board: &Board, swap: Swap) -> bool {
    let mut swapped = board.clone();
    swapped.exchange(swap);
    Strike::find(&swapped, Some(swap)).is_some_and(|strike| !strike.made.is_empty())
}
