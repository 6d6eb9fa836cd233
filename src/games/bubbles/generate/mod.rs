//! The modes, and new levels. Frozen: what a request gives must never change, since seeds, codes
//! and daily puzzles stand for it.

mod outline;
mod puzzle;
#[cfg(test)]
mod tests;
mod trial_player;

use super::level::with_field;
use super::rules::{Bubbles, Field, Shape, push_row};
use crate::engine::level::Draft;
use crate::engine::{Generator, Hue, Mode, Random, Request, Size};

const DEFAULT_SIZE: Size = Size::new(11, 10);
const DEALING: u64 = 0xb0b0;
const DUEL_COLORS: usize = 6;

impl Generator for Bubbles {
    const MODES: &'static [Mode] = &[
        Mode::campaign("Clear the field, or beat the boss", DEFAULT_SIZE),
        Mode {
            name: "endless",
            blurb: "Misses bring new rows, ever sooner",
            size: DEFAULT_SIZE,
            graded: true,
            deal: Some(deal_endless),
        },
    ];

    fn generate(request: &Request) -> Draft {
        puzzle::generate(request)
    }
}

fn deal_endless(request: &Request) -> Draft {
    let colors = &Hue::ALL[..3 + request.difficulty as usize];
    let field = half_full(request.size, colors, request.seed);
    with_field(Draft::new("bubbles").with("endless", true), &field)
}

pub fn deal_duel(seed: u32) -> Draft {
    let field = half_full(DEFAULT_SIZE, &Hue::ALL[..DUEL_COLORS], seed);
    with_field(Draft::new("bubbles"), &field)
}

fn half_full(size: Size, colors: &[Hue], seed: u32) -> Field {
    let mut random = Random::for_purpose(seed.into(), DEALING);
    let rows = size.height / 2;
    // Each row turns the top over, and a level's first row is long.
    let mut field = Field::empty(Shape {
        top_is_short: rows % 2 == 1,
        ..Shape::new(size)
    });
    for _ in 0..rows {
        push_row(&mut field, colors, &mut random);
    }
    field
}
