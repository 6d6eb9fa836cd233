//! Inputs for property tests.

use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::game;
use crate::engine::{Hue, Pos, Random};
use crate::games::bubbles::rules::{Bubbles, Field, Piece, Shape, Shooter};

/// A game's start, in a form that can be read when a test fails.
#[derive(Clone, Debug)]
pub struct Start {
    rows: Vec<String>,
    seed: u32,
}

impl Start {
    pub fn game(&self) -> Bubbles {
        let field = Field::try_from(self.rows.clone()).unwrap();
        let mut random = Random::new(self.seed);
        let shooter = Shooter::new(Vec::new(), &field.colors(), &mut random);
        Bubbles {
            field,
            shooter,
            random,
            ..game("", "r . . . .")
        }
    }
}

/// The choices that make one cell. They shrink toward an empty one.
#[derive(Clone, Debug)]
struct Roll {
    percentile: u32,
    kind: u8,
    hue: Hue,
    takes_neighbors_hue: bool,
    neighbor: Index,
}

impl Roll {
    fn piece(&self, field: &Field, pos: Pos) -> Piece {
        let around = field.shape().only(pos).grown() & *field.occupied();
        let hues: Vec<Hue> = around
            .iter()
            .filter_map(|pos| field.get(pos).hue())
            .collect();
        let mut hue = self.hue;
        if self.takes_neighbors_hue && !hues.is_empty() {
            hue = *self.neighbor.get(&hues);
        }
        match self.kind {
            11 => Piece::Light(hue),
            12 => Piece::Stone,
            13 => Piece::Bomb,
            _ => Piece::Bubble(hue),
        }
    }
}

prop_compose! {
    fn rolls()(
        percentile in 0..100_u32,
        kind in 0..14_u8,
        hue in select(&Hue::ALL[..4]),
        takes_neighbors_hue in any::<bool>(),
        neighbor in any::<Index>(),
    ) -> Roll {
        Roll { percentile, kind, hue, takes_neighbors_hue, neighbor }
    }
}

prop_compose! {
    fn shapes()(width in 5..=20_u8, rows in 4..=24_u8, top_is_short in weighted(0.3)) -> Shape {
        Shape { width, rows, top_is_short }
    }
}

prop_compose! {
    /// A ragged field of any size, with every kind of piece but spawners.
    pub fn starts()(shape in shapes())(
        shape in Just(shape),
        depth in 1..=shape.rows,
        density in 55..95_u32,
        rolls in vec(rolls(), shape.cells().count()),
        seed in any::<u32>(),
    ) -> Start {
        let mut field = Field::empty(shape);
        for (pos, roll) in shape.cells().zip(rolls) {
            if pos.row < depth && roll.percentile + density >= 100 {
                field.set(pos, roll.piece(&field, pos));
            }
        }
        field.set(Pos::new(0, 0), Piece::Bubble(Hue::Red));
        field.remove(&field.unsupported());
        Start { rows: field.into(), seed }
    }
}
