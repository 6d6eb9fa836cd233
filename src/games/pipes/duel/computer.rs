//! The computer player: it works outward from the water, and at times turns a pipe too far.
//! Frozen. A duel's network has one solution, which follows from what is on the board, so any
//! solver gives it the same.

use crate::engine::{Budget, Difficulty, Random, Rules, Solver, Verdict};
use crate::games::pipes::rules::{Move, Pipes, Turn};
use crate::play::Intent;

/// For another turn of the pipe that it is at.
const CLICK_MS: u32 = 350;

struct Habits {
    /// The percentage of pipes that it first turns the wrong way.
    slips: u32,
    milliseconds: u32,
}

pub fn intent(state: &Pipes, strength: Difficulty, dice: &mut Random) -> Option<Intent<Pipes>> {
    let habits = match strength {
        Difficulty::Easy => Habits {
            slips: 30,
            milliseconds: 5500,
        },
        Difficulty::Normal => Habits {
            slips: 15,
            milliseconds: 3600,
        },
        Difficulty::Hard => Habits {
            slips: 5,
            milliseconds: 2250,
        },
    };
    let solved = solved(state)?;
    let mut wrong = solved.water().order;
    wrong.retain(|&pos| state.cells[pos].openings() != solved.cells[pos].openings());
    let unfinished = state.last_turned.filter(|pos| wrong.contains(pos));
    let pos = unfinished.or(dice.pick(&wrong[..wrong.len().min(3)]))?;
    let turns = Move::turns(
        pos,
        state.cells[pos].openings(),
        solved.cells[pos].openings(),
    );
    let mut step = turns.into_iter().next()?;
    if unfinished.is_some() {
        return Some(Intent {
            step,
            milliseconds: CLICK_MS,
        });
    }
    if let Move::Rotate(_, turn) = &mut step
        && dice.percent(habits.slips)
    {
        *turn = match turn {
            Turn::Clockwise => Turn::Back,
            Turn::Back => Turn::Clockwise,
        };
    }
    Some(Intent {
        step,
        milliseconds: habits.milliseconds,
    })
}

fn solved(state: &Pipes) -> Option<Pipes> {
    let Verdict::Winnable(line) = state.solve(&mut Budget::new(Pipes::SOLVE_NODES)) else {
        return None;
    };
    let mut solved = state.clone();
    for step in line {
        solved.apply(&step).ok()?;
    }
    Some(solved)
}
