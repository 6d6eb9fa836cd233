//! What a level asks for, and how much of it is left.

use serde::{Deserialize, Serialize};

use super::{HUES, Position};
use crate::engine::{Hue, is_default};

/// How much of each thing is asked for; 0 where it is not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Goal {
    pub score: u64,
    /// In the order `r g b y p o`.
    pub collect: [u64; HUES.len()],
    pub crates: u64,
    pub ice: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub mold: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fuses: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cargo: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskKind {
    Score,
    Collect(Hue),
    Crates,
    Ice,
    Mold,
    Fuses,
    Cargo,
}

/// One part of the goal.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub kind: TaskKind,
    pub total: u64,
    pub left: u64,
}

impl Position {
    pub fn tasks(&self) -> impl Iterator<Item = Task> {
        let goal = &self.goal;
        let colors = HUES
            .into_iter()
            .map(|hue| (TaskKind::Collect(hue), goal.collect[hue as usize]));
        let others = [
            (TaskKind::Crates, goal.crates),
            (TaskKind::Ice, goal.ice),
            (TaskKind::Mold, goal.mold),
            (TaskKind::Fuses, goal.fuses),
            (TaskKind::Cargo, goal.cargo),
            (TaskKind::Score, goal.score),
        ];
        let asked = colors.chain(others).filter(|&(_, total)| total > 0);
        asked.map(|(kind, total)| self.task(kind, total))
    }

    fn task(&self, kind: TaskKind, total: u64) -> Task {
        let left = match kind {
            TaskKind::Score => total.saturating_sub(self.tally.score),
            TaskKind::Collect(hue) => total.saturating_sub(self.collected[hue as usize]),
            TaskKind::Crates => self.board.crates.len().into(),
            TaskKind::Ice => self.board.ice.len().into(),
            TaskKind::Mold => self.board.mold.len().into(),
            TaskKind::Fuses => total.saturating_sub(self.supply.defused),
            TaskKind::Cargo => total.saturating_sub(self.supply.delivered),
        };
        Task { kind, total, left }
    }

    pub fn has_goal(&self) -> bool {
        self.goal != Goal::default()
    }

    pub fn is_goal_met(&self) -> bool {
        self.has_goal() && self.tasks().all(|task| task.left == 0)
    }
}
