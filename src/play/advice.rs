//! A hint: the solver's move with the coach's reason, or word that the game is lost.

use std::str::FromStr;

use serde_json::{Value, json};

use crate::engine::{
    Budget, Cancel, Coach, Effort, Pos, Reason, Rules, Valued, Verdict, cell_names, counted,
};

/// How many moves back a way to win is looked for.
const FURTHEST_BACK: usize = 64;
/// The share of the solver's usual nodes that this gets, which keeps a hint prompt.
const SHARE_OF_A_SOLVE: u64 = 150;

/// A move to show and why, in any game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Advice {
    /// The move, and those that are meant to follow. Empty if none helps.
    pub line: Vec<String>,
    pub reason: Option<Reason>,
}

/// Advice as a view draws it.
pub struct Hint<M> {
    pub choice: Valued<M>,
    /// Those that the reason speaks of.
    pub cells: Vec<Pos>,
}

impl Advice {
    const LOST: &str = "lost";

    pub(super) fn of<M: ToString>(choice: &Valued<M>, reason: Option<Reason>) -> Self {
        Self {
            line: choice.line().map(M::to_string).collect(),
            reason,
        }
    }

    /// Whether it says that no move can win.
    pub fn is_lost(&self) -> bool {
        self.reason.as_ref().is_some_and(|it| it.rule == Self::LOST)
    }

    /// As scripts see it.
    pub fn reason_json(&self) -> Value {
        let Some(Reason { rule, text, cells }) = &self.reason else {
            return Value::Null;
        };
        json!({ "text": text, "rule": rule, "cells": cell_names(cells) })
    }

    /// In a game that is lost there is nothing to draw, though whoever plays on still has a move.
    pub(super) fn to_draw<M: FromStr>(&self) -> Option<Hint<M>> {
        if self.is_lost() {
            return None;
        }
        let moves = self.line.iter().filter_map(|text| text.parse().ok());
        Some(Hint {
            choice: Valued::first_of(moves.collect())?,
            cells: self.reason.iter().flat_map(|it| it.cells.clone()).collect(),
        })
    }

    pub(super) fn lost(text: String) -> Reason {
        Reason {
            rule: Self::LOST,
            text,
            cells: Vec::new(),
        }
    }
}

/// `moves` lead from `start` to `state`.
pub fn advise<R: Coach>(state: &R, start: R, moves: &[R::Move], cancel: &Cancel) -> Advice {
    let ranked = state.ranked(Effort::Normal, cancel);
    let reason = match (state.doom(cancel), ranked.first()) {
        (Some(cause), _) => {
            let way_back = way_back(start, moves, cancel);
            Some(Advice::lost(format!(
                "This cannot be won any more ({cause}): {way_back}."
            )))
        }
        (None, Some(best)) => state.reason(best, &ranked, cancel),
        (None, None) => None,
    };
    match ranked.first() {
        Some(best) => Advice::of(best, reason),
        None => Advice {
            line: Vec::new(),
            reason,
        },
    }
}

/// Undo brings the same random stream back, so this asks the solver that reads it.
fn way_back<R: Coach>(start: R, moves: &[R::Move], cancel: &Cancel) -> String {
    let budget = &mut Budget::cancellable(R::SOLVE_NODES / SHARE_OF_A_SOLVE, cancel);
    let earlier = last_states(start, moves);
    for (state, back) in earlier.iter().rev().zip(1..) {
        let count = counted(back, "move");
        match state.solve(budget) {
            Verdict::Winnable(_) => return format!("undo {count}"),
            Verdict::Impossible => {}
            Verdict::Unknown if state.doom(cancel).is_some() => {}
            Verdict::Unknown => return format!("undo at least {count}"),
        }
    }
    if earlier.len() < moves.len() {
        format!("undo more than {FURTHEST_BACK} moves")
    } else {
        "no undo helps".into()
    }
}

/// The states before each of the last moves.
fn last_states<R: Rules>(mut state: R, moves: &[R::Move]) -> Vec<R> {
    let mut states = Vec::new();
    for (index, step) in moves.iter().enumerate() {
        if index + FURTHEST_BACK >= moves.len() {
            states.push(state.clone());
        }
        if state.apply(step).is_err() {
            break;
        }
    }
    states
}
