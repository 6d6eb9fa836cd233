//! The modes, and new puzzles: a large tile, broken into pieces and scattered, to be put together
//! again. Frozen: what a request gives may never change.

#[cfg(test)]
mod tests;
mod trial_player;

use super::level;
use super::rules::{Rank, Twenty48, Variant, value};
use crate::engine::level::{Draft, Loader};
use crate::engine::{Difficulty, Generator, Grid, Mode, Random, Request, Size, Tally};
use trial_player::{TrialPlayer, Win};

const DEFAULT_SIZE: Size = Size::new(4, 4);
/// Sets the random stream that puzzles are made from apart from all others.
const PURPOSE: u64 = 0x2048;
/// A scattering that takes longer than this to gather is thrown away.
const LONGEST_LINE: u32 = 30;
/// Scatterings to try before settling for a piece fewer.
const TRIES: usize = 6;
const SMALLEST_PIECE: Rank = 3;
const LOWEST_LIMIT: u32 = 10;

impl Generator for Twenty48 {
    const MODES: &'static [Mode] = &[
        Mode {
            name: "classic",
            blurb: "Reach 2048, then keep going",
            size: DEFAULT_SIZE,
            graded: false,
            deal: Some(deal),
        },
        Mode {
            name: "numbersum",
            blurb: "Merges chain; two tiles a move",
            size: DEFAULT_SIZE,
            graded: false,
            deal: Some(deal),
        },
        Mode::campaign("Set boards with a move limit", DEFAULT_SIZE),
    ];

    fn generate(request: &Request) -> Draft {
        let recipe = Recipe::new(request);
        let (mut start, quickest) = winnable_scattering(request, &recipe);
        let move_limit = (quickest.moves.len() as u32 * recipe.limit_percent)
            .div_ceil(100)
            .max(LOWEST_LIMIT);
        start.tally.move_limit = Some(move_limit);
        let highest = TrialPlayer::new(&start).max_by_key(|win| win.score);
        let best = match &highest {
            Some(win) if win.score > quickest.score => win,
            _ => &quickest,
        };
        // The quickest win scores least. Stars are for also merging what spawns on the way.
        let extra = best.score - quickest.score;
        let star = |quarters: u64| (quickest.score + extra * quarters / 4) / 4 * 4;

        let goal = value(recipe.goal);
        let tip =
            format!("The tiles add up to {goal}. Slide them together before the moves run out.");
        let rules = match recipe.variant {
            Variant::Classic => "classic",
            Variant::NumberSum => "numbersum",
        };
        Draft::new("2048")
            .with("name", format!("{goal} in {} pieces", start.tile_count()))
            .with("tip", tip)
            .with("rules", rules)
            .with("seed", i64::from(request.seed))
            .with("move_limit", i64::from(move_limit))
            .with_stars([star(1), star(2)])
            .with_board(&start.board())
            .with_solution(&best.moves)
            .with("goal.tile", goal as i64)
    }
}

fn deal(request: &Request) -> Draft {
    let empty = Grid::filled(request.size, 0);
    Draft::new("2048")
        .with("rules", request.mode)
        .with_board(&empty.tokens(|&rank| level::token(rank)))
}

pub fn deal_duel(seed: u32) -> Draft {
    let request = Request {
        mode: "classic",
        size: DEFAULT_SIZE,
        difficulty: Difficulty::Normal,
        seed,
    };
    deal(&request).with("goal.tile", 512)
}

struct Recipe {
    variant: Variant,
    goal: Rank,
    pieces: usize,
    /// The move limit as a percentage of the shortest line found. That line knows what will spawn,
    /// which the player does not.
    limit_percent: u32,
}

impl Recipe {
    fn new(request: &Request) -> Self {
        let (goal, cuts_on_4x4, mut limit_percent) = match request.difficulty {
            Difficulty::Easy => (8, 6, 340),
            Difficulty::Normal => (10, 8, 290),
            Difficulty::Hard => (11, 10, 230),
        };
        let variant = match request.mode {
            "numbersum" => Variant::NumberSum,
            _ => Variant::Classic,
        };
        let area = request.size.area();
        let extra_cells = area.saturating_sub(16);
        let cuts = cuts_on_4x4 * area.min(16) / 16 + extra_cells / 16;
        // Foresight is worth more where more tiles spawn, or they have more places to.
        limit_percent += (extra_cells as u32 * 10).min(200);
        if variant == Variant::NumberSum {
            limit_percent += 100;
        }
        Self {
            variant,
            goal,
            pieces: cuts + 1,
            limit_percent,
        }
    }
}

/// The first scattering that the trial player puts together, and its quickest win.
fn winnable_scattering(request: &Request, recipe: &Recipe) -> (Twenty48, Win) {
    let mut random = Random::for_purpose(request.seed.into(), PURPOSE);
    let mut attempt = 0;
    loop {
        let pieces = recipe.pieces.saturating_sub(attempt / TRIES).max(2);
        let mut ranks = break_up(recipe.goal, pieces, &mut random);
        ranks.resize(request.size.area(), 0);
        random.shuffle(&mut ranks);
        let start = Twenty48 {
            tiles: Grid::from_fn(request.size, |pos| ranks[request.size.index(pos)]),
            variant: recipe.variant,
            goal: Some(recipe.goal),
            tally: Tally {
                move_limit: Some(LONGEST_LINE),
                ..Tally::default()
            },
            random: Random::new(request.seed),
            wanted: Vec::new(),
            stone_every: None,
            is_duel: false,
        };
        if let Some(quickest) = TrialPlayer::new(&start).next() {
            return (start, quickest);
        }
        attempt += 1;
    }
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
