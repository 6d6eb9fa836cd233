//! The modes, and new levels. Frozen: what a request gives must never change, since seeds, codes
//! and daily puzzles stand for it.

mod layout;
mod puzzle;
#[cfg(test)]
mod tests;
mod trial_player;
mod trial_value;

use super::rules::Match3;
use crate::engine::level::Draft;
use crate::engine::{Difficulty, Generator, Grid, Mode, Request, Size};

const TIMED: &str = "timed";
const STAGES: &str = "stages";
const TIMED_SECONDS: i64 = 60;
const DEFAULT_SIZE: Size = Size::new(7, 7);

impl Generator for Match3 {
    const MODES: &'static [Mode] = &[
        Mode::campaign("Goals, blockers and a move limit", DEFAULT_SIZE),
        Mode {
            name: "endless",
            blurb: "No limit, no hurry",
            size: DEFAULT_SIZE,
            graded: false,
            deal: Some(deal),
        },
        Mode {
            name: TIMED,
            blurb: "Score in 60 seconds",
            size: DEFAULT_SIZE,
            graded: false,
            deal: Some(deal),
        },
        Mode {
            name: STAGES,
            blurb: "Ever higher goals, until you fail one",
            size: DEFAULT_SIZE,
            graded: false,
            deal: Some(deal),
        },
    ];

    fn generate(request: &Request) -> Draft {
        puzzle::generate(request)
    }
}

pub fn deal_duel(seed: u32) -> Draft {
    deal(&Request {
        mode: "endless",
        size: DEFAULT_SIZE,
        difficulty: Difficulty::Normal,
        seed,
    })
}

fn deal(request: &Request) -> Draft {
    let board = Grid::filled(request.size, "?").tokens(ToString::to_string);
    let draft = Draft::new("match3").with_board(&board);
    match request.mode {
        TIMED => draft.with("time_limit", TIMED_SECONDS),
        STAGES => draft.with("stages", true),
        _ => draft,
    }
}
