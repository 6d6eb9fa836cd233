//! The computer player: it keeps its large tiles in a corner, and looks a move or two ahead.
//! Frozen, and so apart from the hint.

use crate::engine::{Difficulty, Dir, Random, Status};
use crate::games::twenty48::rules::{Move, Twenty48, stone_life, value};
use crate::play::Intent;

/// Row by row: a snake from the bottom left corner.
const WEIGHTS: [i64; 16] = [0, 0, 0, 0, 4, 3, 2, 1, 7, 10, 14, 18, 64, 46, 34, 25];
const EMPTY_CELL: i64 = 90;
const END: i64 = 1_000_000;
/// With fewer cells to spare, anyone looks before they move.
const EASE: u8 = 6;

struct Habits {
    moves_ahead: u32,
    /// The percentage of moves that are made without looking.
    slips: u32,
    milliseconds: u32,
}

pub fn intent(
    state: &Twenty48,
    strength: Difficulty,
    dice: &mut Random,
) -> Option<Intent<Twenty48>> {
    let habits = match strength {
        Difficulty::Easy => Habits {
            moves_ahead: 2,
            slips: 10,
            milliseconds: 1050,
        },
        Difficulty::Normal => Habits {
            moves_ahead: 3,
            slips: 5,
            milliseconds: 720,
        },
        Difficulty::Hard => Habits {
            moves_ahead: 3,
            slips: 1,
            milliseconds: 490,
        },
    };
    let imagined = Twenty48 {
        random: Random::new(dice.word()),
        ..state.clone()
    };
    let is_at_ease = state.room_for_stones() >= EASE;
    let dir = if is_at_ease && dice.percent(habits.slips) {
        dice.pick(&state.open_ways())?
    } else {
        best_slide(&imagined, habits.moves_ahead)?.1
    };
    Some(Intent {
        step: Move::Slide(dir),
        milliseconds: habits.milliseconds,
    })
}

fn best_slide(state: &Twenty48, moves_ahead: u32) -> Option<(i64, Dir)> {
    let tried = |dir| {
        let mut next = state.clone();
        next.slide(dir).ok()?;
        let later = match moves_ahead {
            1 => None,
            _ => best_slide(&next, moves_ahead - 1),
        };
        let now = worth(&next);
        Some((now + 2 * later.map_or(now, |(worth, _)| worth), dir))
    };
    let (total, dir) = Dir::ALL
        .into_iter()
        .filter_map(tried)
        .max_by_key(|(total, _)| *total)?;
    Some((total / 3, dir))
}

fn worth(state: &Twenty48) -> i64 {
    match state.tally.status {
        Status::Won => return END,
        Status::Lost => return -END,
        Status::Playing => {}
    }
    let cell_worth = |(&rank, weight): (&u8, i64)| match rank {
        0 => EMPTY_CELL,
        _ if stone_life(rank).is_some() => 0,
        _ => weight * value(rank) as i64,
    };
    let ranks = state.tiles.values().iter();
    ranks.zip(WEIGHTS).map(cell_worth).sum()
}
