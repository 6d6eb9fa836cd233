//! Hints and solvers. Searches are budgeted in nodes, not seconds, so results repeat.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use strum::{EnumMessage, IntoStaticStr, VariantArray};

use super::{Random, Rules};

pub trait Solver: Rules {
    /// The nodes that `solve` gets by default: a few seconds' worth.
    const SOLVE_NODES: u64;
    /// Where `autoplay` stops by default, since some modes have no end.
    const AUTOPLAY_MOVES: u32 = 1000;

    /// The moves that were weighed, the best first, from what the player can see: never from the
    /// random stream. Empty if none helps.
    fn ranked(&self, effort: Effort, cancel: &Cancel) -> Vec<Valued<Self::Move>>;

    /// Values any legal move beside those `ranked`. `next` is what the player did after it, for
    /// games in which one decision takes several moves. `None` if it decides nothing.
    fn value(
        &self,
        step: &Self::Move,
        _next: &[Self::Move],
        ranked: &[Valued<Self::Move>],
        _cancel: &Cancel,
    ) -> Option<Valued<Self::Move>> {
        ranked.iter().find(|it| it.step == *step).cloned()
    }

    fn hint(&self, effort: Effort, cancel: &Cancel) -> Option<Self::Move> {
        let best = self.ranked(effort, cancel).into_iter().next()?;
        Some(best.step)
    }

    /// What the greedy player makes as much of as it can with each move.
    fn headway(&self) -> i64 {
        self.tally().score.try_into().unwrap_or(i64::MAX)
    }

    /// The position as the player sees it, with another random stream behind it.
    fn imagined(&self, _random: Random) -> Self {
        self.clone()
    }

    /// Looks for a winning line from a position that is in play and has a goal. It may read the
    /// random stream.
    fn solve(&self, budget: &mut Budget) -> Verdict<Self::Move>;
}

/// A move, and how it compares with the best.
#[derive(Clone, Debug, PartialEq)]
pub struct Valued<M> {
    pub step: M,
    /// The moves that are meant to follow, as far as no luck comes between.
    pub then: Vec<M>,
    /// What it gives away: nothing for the best move, and 1 or more for a blunder.
    pub loss: f32,
}

impl<M> Valued<M> {
    pub fn new(step: M, loss: f32) -> Self {
        Self {
            step,
            then: Vec::new(),
            loss,
        }
    }

    /// The first move of a line that gives nothing away.
    pub fn first_of(line: Vec<M>) -> Option<Self> {
        let mut moves = line.into_iter();
        Some(Self {
            step: moves.next()?,
            then: moves.collect(),
            loss: 0.0,
        })
    }

    pub fn line(&self) -> impl Iterator<Item = &M> {
        std::iter::once(&self.step).chain(&self.then)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Effort {
    Fast,
    #[default]
    Normal,
    Best,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict<M> {
    Winnable(Vec<M>),
    /// Proven: the search covered every line.
    Impossible,
    /// The search gave up.
    Unknown,
}

/// Tells a search on another thread that its result is no longer wanted.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

#[derive(Debug)]
pub struct Budget {
    nodes: u64,
    spent: u64,
    cancel: Cancel,
}

impl Budget {
    pub fn new(nodes: u64) -> Self {
        Self::cancellable(nodes, &Cancel::default())
    }

    pub fn cancellable(nodes: u64, cancel: &Cancel) -> Self {
        Self {
            nodes,
            spent: 0,
            cancel: cancel.clone(),
        }
    }

    /// Pays for `nodes` more; false once the search must stop.
    pub fn spend(&mut self, nodes: u64) -> bool {
        self.spent += nodes;
        !self.is_exhausted()
    }

    pub fn is_exhausted(&self) -> bool {
        self.spent > self.nodes || self.cancel.is_cancelled()
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }
}
