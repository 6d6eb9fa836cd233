//! New puzzles: a large tile, broken into pieces and scattered, to be put together again.
//!
//! Nothing here uses the hint's heuristic, so tuning that leaves every daily puzzle as it was.

use super::beam::{Win, advance};
use crate::engine::level::Draft;
use crate::engine::{Beam, Grid, Random, Request, Tally};
use crate::games::twenty48::level;
use crate::games::twenty48::rules::{Rank, Twenty48, Variant, value};

const PURPOSE: u64 = 0x2048;
const BEAM_WIDTH: usize = 48;
/// A scattering that takes longer than this to gather is thrown away.
const LONGEST_LINE: u32 = 30;
/// Scatterings to try before settling for a piece fewer.
const TRIES: usize = 6;
const SMALLEST_PIECE: Rank = 3;

/// By difficulty: the goal, the pieces on a 4×4 board, and the move limit as a percentage of the
/// shortest line found. That line knows what will spawn, which the player does not.
const GRADES: [(Rank, usize, u32); 3] = [(8, 6, 340), (10, 8, 290), (11, 10, 230)];
const LOWEST_LIMIT: u32 = 10;

pub fn puzzle(request: &Request) -> Draft {
    let (goal, pieces, slack) = GRADES[request.difficulty as usize];
    let area = request.size.area();
    let pieces = pieces * area.min(16) / 16 + 1 + area.saturating_sub(16) / 16;
    let rules = if request.mode == "numbersum" {
        "numbersum"
    } else {
        "classic"
    };
    // Foresight is worth more where more tiles spawn, or they have more places to.
    let slack = slack
        + (area.saturating_sub(16) as u32 * 10).min(200)
        + if rules == "numbersum" { 100 } else { 0 };
    let mut random = Random::for_purpose(request.seed.into(), PURPOSE);
    let mut attempt = 0;
    let (start, first, best) = loop {
        let mut ranks = break_up(
            goal,
            pieces.saturating_sub(attempt / TRIES).max(2),
            &mut random,
        );
        ranks.resize(area, 0);
        random.shuffle(&mut ranks);
        let mut start = Twenty48 {
            tiles: Grid::from_fn(request.size, |pos| ranks[request.size.index(pos)]),
            variant: if rules == "numbersum" {
                Variant::NumberSum
            } else {
                Variant::Classic
            },
            goal: Some(goal),
            tally: Tally {
                move_limit: Some(LONGEST_LINE),
                ..Tally::default()
            },
            random: Random::new(request.seed),
        };
        if let Some(first) = wins(&start).next() {
            start.tally.move_limit = Some(
                (first.moves.len() as u32 * slack)
                    .div_ceil(100)
                    .max(LOWEST_LIMIT),
            );
            let best = wins(&start)
                .max_by_key(|win| win.score)
                .filter(|best| best.score > first.score);
            break (start, first, best);
        }
        attempt += 1;
    };
    let best = best.as_ref().unwrap_or(&first);
    // The quickest win scores least. Stars are for also merging what spawns on the way.
    let star = |quarters: u64| (first.score + (best.score - first.score) * quarters / 4) / 4 * 4;
    Draft::new("2048")
        .with(
            "name",
            format!("{} in {} pieces", value(goal), start.tile_count()),
        )
        .with(
            "tip",
            format!(
                "The tiles add up to {}. Slide them together before the moves run out.",
                value(goal)
            ),
        )
        .with("rules", rules)
        .with("seed", i64::from(request.seed))
        .with(
            "move_limit",
            i64::from(start.tally.move_limit.unwrap_or(LONGEST_LINE)),
        )
        .with_stars([star(1), star(2)])
        .with_board(&start.tiles.tokens(|&rank| level::token(rank)))
        .with_solution(&best.moves)
        .with("goal.tile", value(goal) as i64)
}

/// Halves a tile, and then its pieces, until there are `count`. Every second cut is of the
/// smallest piece, which makes the chains that are the fun of the game.
fn break_up(whole: Rank, count: usize, random: &mut Random) -> Vec<Rank> {
    let mut pieces = vec![whole];
    while pieces.len() < count {
        let breakable = pieces.partition_point(|&rank| rank > SMALLEST_PIECE);
        let cut = if pieces.len() % 2 == 0 {
            breakable - 1
        } else {
            random.below(breakable)
        };
        pieces[cut] -= 1;
        pieces.push(pieces[cut]);
        pieces.sort_by(|a, b| b.cmp(a));
    }
    pieces
}

/// The wins that a beam finds within the move limit, the shortest first.
fn wins(start: &Twenty48) -> impl Iterator<Item = Win> + use<> {
    let mut beam = Beam::new(start.clone());
    let score = |state: &Twenty48| state.tally.score as i64;
    std::iter::from_fn(move || {
        (!beam.positions().is_empty()).then(|| advance(&mut beam, BEAM_WIDTH, score))
    })
    .flatten()
}
