//! A level with a goal: an outline filled with clusters. The shot limit comes from what the trial
//! player needs, so a level does not take knowledge of the seed.

use super::outline::{OUTLINES, Outline};
use super::trial_player::{self, Win};
use crate::engine::level::{Draft, Level};
use crate::engine::{Difficulty, Hue, Pos, Random, Request, Size};
use crate::games::bubbles::level::with_field;
use crate::games::bubbles::rules::{Field, Move, Piece, Shape, Turn};

const GENERATING: u64 = 0xb0b2;
/// Games that are played to measure a level.
const TRIALS: usize = 7;
const SHOT_BONUS: u64 = 150;

const ADJECTIVES: [&str; 12] = [
    "Amber", "Coral", "Drifting", "Frosted", "Glass", "Hidden", "Jade", "Moonlit", "Painted",
    "Quiet", "Sunken", "Velvet",
];

struct Recipe {
    colors: usize,
    /// Percentages: of the field's rows that are used, and of bubbles that take a neighbor's color.
    depth: u32,
    clustering: u32,
    /// Pairs on a field of the default size.
    bombs: usize,
    stones: usize,
    /// The shot limit, as a percentage of what the median trial took.
    allowance: usize,
}

const fn recipe(difficulty: Difficulty) -> Recipe {
    match difficulty {
        Difficulty::Easy => Recipe {
            colors: 4,
            depth: 50,
            clustering: 70,
            bombs: 1,
            stones: 0,
            allowance: 200,
        },
        Difficulty::Normal => Recipe {
            colors: 6,
            depth: 70,
            clustering: 50,
            bombs: 1,
            stones: 1,
            allowance: 140,
        },
        Difficulty::Hard => Recipe {
            colors: 7,
            depth: 80,
            clustering: 40,
            bombs: 0,
            stones: 2,
            allowance: 115,
        },
    }
}

pub fn generate(request: &Request) -> Draft {
    let mut random = Random::for_purpose(request.seed.into(), GENERATING);
    let mut recipe = recipe(request.difficulty);
    loop {
        let outline = &OUTLINES[random.below(OUTLINES.len())];
        let adjective = ADJECTIVES[random.below(ADJECTIVES.len())];
        let field = recipe.field(request.size, outline, &mut random);
        let draft = Draft::new("bubbles")
            .with("name", format!("{adjective} {}", outline.name))
            .with("seed", i64::from(request.seed));
        if let Some(level) = recipe.calibrate(with_field(draft, &field), request.seed) {
            return level;
        }
        // A cramped field cannot take every recipe. With one color, the first shots clear it.
        recipe.colors = (recipe.colors - 1).max(1);
    }
}

impl Recipe {
    fn field(&self, size: Size, outline: &Outline, random: &mut Random) -> Field {
        let shape = Shape::new(size);
        let mut field = Field::empty(shape);
        let depth = (u32::from(size.height) * self.depth / 100).max(2);
        let cells = outline.cells(shape, depth);
        let mut colors = Hue::ALL[..self.colors.max(6)].to_vec();
        random.shuffle(&mut colors);
        colors.truncate(self.colors.min(cells.len() / 4).max(1));
        let (top, below_top) = cells.split_at(size.width.into());
        // Short runs along the top, since one pop of a long run would drop the whole field.
        for (run, &hue) in top.chunks(2).zip(colors.iter().cycle()) {
            for &pos in run {
                field.set(pos, Piece::Bubble(hue));
            }
        }
        for &pos in below_top {
            let hue = field.clustered_hue(pos, &colors, self.clustering, random);
            field.set(pos, Piece::Bubble(hue));
        }
        // Out of the top row, a stone can always be dropped.
        for (piece, pairs) in [(Piece::Stone, self.stones), (Piece::Bomb, self.bombs)] {
            for _ in 0..pairs * (cells.len() + 20) / 55 {
                let Some(pos) = random.pick(below_top) else {
                    continue;
                };
                let mirrored = Pos::new(shape.row_width(pos.row) - 1 - pos.col, pos.row);
                field.set(pos, piece);
                field.set(mirrored, piece);
            }
        }
        field.remove(&field.unsupported());
        field
    }

    /// Adds the shot limit, the stars and a solution. `None` if the level proves too hard.
    fn calibrate(&self, draft: Draft, seed: u32) -> Option<Draft> {
        let level = Level::parse(&draft.to_string()).ok()?;
        let real = trial(&level, seed)?;
        let other_seeds = (1..TRIALS as u32).map(|other| seed ^ (other << 24));
        let mut wins: Vec<Win> = other_seeds.filter_map(|seed| trial(&level, seed)).collect();
        wins.push(real.clone());
        wins.sort_by_key(|win| win.line.len());
        let usual = wins.get(TRIALS / 2)?.line.len();
        let limit = (usual * self.allowance)
            .div_ceil(100)
            .max(real.line.len() + 1);
        let score =
            |win: &Win| win.score + SHOT_BONUS * limit.saturating_sub(win.line.len()) as u64;
        let mut scores: Vec<u64> = wins.iter().map(score).collect();
        scores.sort();
        // Three stars never ask for more than the solution scores.
        let three = scores[scores.len() * 2 / 3].min(score(&real));
        let stars = [three * 2 / 3, three].map(|score| score / 50 * 50);
        let solution: Vec<Move> = real.line.into_iter().flat_map(Turn::moves).collect();
        let draft = draft
            .with("move_limit", limit as i64)
            .with("shot_bonus", SHOT_BONUS as i64);
        Some(draft.with_stars(stars).with_solution(&solution))
    }
}

fn trial(level: &Level, seed: u32) -> Option<Win> {
    trial_player::play(level.start(seed).ok()?)
}
