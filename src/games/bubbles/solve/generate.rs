//! New levels: a symmetric outline filled with clusters. The shot limit is what a player who sees
//! no further than the next bubble needs, so a level does not take knowledge of the seed.

use super::options::{self, Turn};
use crate::engine::level::{Draft, Level};
use crate::engine::{Difficulty, Hue, Pos, Random, Request, Size, Status};
use crate::games::bubbles::level;
use crate::games::bubbles::rules::{Bubbles, Field, Move, Piece, Shape};

const GENERATING: u64 = 0xb0b2;
/// Games that are played to measure a level.
const TRIALS: usize = 7;
const LONGEST_TRIAL: usize = 400;
const SHOT_BONUS: u64 = 150;

const ADJECTIVES: [&str; 12] = [
    "Amber", "Coral", "Drifting", "Frosted", "Glass", "Hidden", "Jade", "Moonlit", "Painted",
    "Quiet", "Sunken", "Velvet",
];

struct Outline {
    name: &'static str,
    /// Whether a cell is filled, by its half bubbles from the middle, its row, and how far out
    /// and how far down it is in percent.
    holds: fn(aside: u32, row: u32, out: u32, down: u32) -> bool,
}

const OUTLINES: [Outline; 7] = [
    Outline {
        name: "arch",
        holds: |_, _, out, down| down <= 45 + out * out / 160,
    },
    Outline {
        name: "chandelier",
        holds: |_, _, out, down| down <= 110 - out * out / 140,
    },
    Outline {
        name: "curtains",
        holds: |aside, _, _, down| down <= 45 || aside % 8 < 3 || aside % 8 > 5,
    },
    Outline {
        name: "fangs",
        holds: |_, _, out, down| down + 3 * out.abs_diff(55) / 2 <= 125,
    },
    Outline {
        name: "lattice",
        holds: |aside, row, _, _| row % 3 != 2 || aside % 6 > 1,
    },
    Outline {
        name: "bell",
        holds: |_, row, out, down| row < 2 || out <= 15 + down * 2 / 3,
    },
    Outline {
        name: "waves",
        holds: |aside, _, _, down| down <= 60 + 12 * (aside % 8).abs_diff(4),
    },
];

struct Recipe {
    colors: usize,
    /// Percentages: of the field's rows that are used, and of bubbles that take a neighbor's color.
    depth: u32,
    cling: u32,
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
            cling: 70,
            bombs: 1,
            stones: 0,
            allowance: 200,
        },
        Difficulty::Normal => Recipe {
            colors: 6,
            depth: 70,
            cling: 50,
            bombs: 1,
            stones: 1,
            allowance: 140,
        },
        Difficulty::Hard => Recipe {
            colors: 7,
            depth: 80,
            cling: 40,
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
        let name = format!(
            "{} {}",
            ADJECTIVES[random.below(ADJECTIVES.len())],
            outline.name
        );
        let draft = Draft::new("bubbles")
            .with("name", name)
            .with("seed", i64::from(request.seed));
        let draft = level::with_field(draft, &recipe.field(request.size, outline, &mut random));
        if let Some(level) = recipe.measured(draft, request.seed) {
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
        let is_filled = |pos: &Pos| {
            let (aside, row) = (
                u32::from(shape.indent(*pos).abs_diff(size.width - 1)),
                u32::from(pos.row),
            );
            let (out, down) = (
                100 * aside / u32::from(size.width - 1),
                100 * (row + 1) / depth,
            );
            row == 0 || row < depth && (outline.holds)(aside, row, out, down)
        };
        let cells: Vec<Pos> = shape.cells().filter(is_filled).collect();
        let mut colors = Hue::ALL[..self.colors.max(6)].to_vec();
        random.shuffle(&mut colors);
        colors.truncate(self.colors.min(cells.len() / 4).max(1));
        let (top, below_top) = cells.split_at(size.width.into());
        // Short runs along the top, since one pop of a long run would drop the whole field.
        for (run, &hue) in top.chunks(2).zip(colors.iter().cycle()) {
            run.iter()
                .for_each(|&pos| field.set(pos, Piece::Bubble(hue)));
        }
        for &pos in below_top {
            field.set(
                pos,
                Piece::Bubble(field.clustered_hue(pos, &colors, self.cling, random)),
            );
        }
        // Out of the top row, a stone can always be dropped.

        for (piece, pairs) in [(Piece::Stone, self.stones), (Piece::Bomb, self.bombs)] {
            for pos in (0..pairs * (cells.len() + 20) / 55).filter_map(|_| random.pick(below_top)) {
                field.set(pos, piece);
                field.set(
                    Pos::new(shape.row_width(pos.row) - 1 - pos.col, pos.row),
                    piece,
                );
            }
        }
        field.remove(&field.unsupported());
        field
    }

    /// Adds the shot limit, the stars and a solution. `None` if the level proves too hard.
    fn measured(&self, draft: Draft, seed: u32) -> Option<Draft> {
        let level = Level::parse(&draft.to_string()).ok()?;
        let (line, score) = trial(level.start(seed).ok()?)?;
        let others =
            (1..TRIALS as u32).filter_map(|other| trial(level.start(seed ^ other << 24).ok()?));
        let mut wins: Vec<(usize, u64)> = others.map(|(line, score)| (line.len(), score)).collect();
        wins.push((line.len(), score));
        wins.sort();
        let (median, _) = wins.get(TRIALS / 2)?;
        let limit = (median * self.allowance).div_ceil(100).max(line.len() + 1);
        let with_bonus =
            |shots: usize, score: u64| score + SHOT_BONUS * limit.saturating_sub(shots) as u64;
        let mut scores: Vec<u64> = wins
            .iter()
            .map(|&(shots, score)| with_bonus(shots, score))
            .collect();
        scores.sort();
        // Three stars never ask for more than the solution scores.
        let three = scores[scores.len() * 2 / 3].min(with_bonus(line.len(), score));
        let stars = [three * 2 / 3, three].map(|score| score / 50 * 50);
        let moves: Vec<Move> = line.into_iter().flat_map(Turn::moves).collect();
        Some(
            draft
                .with("move_limit", limit as i64)
                .with("shot_bonus", SHOT_BONUS as i64)
                .with_stars(stars)
                .with_solution(&moves),
        )
    }
}

/// Plays the best shot in sight until the game ends. Returns the line and the score of a win.
fn trial(mut state: Bubbles) -> Option<(Vec<Turn>, u64)> {
    let mut line = Vec::new();
    while state.tally.is_playing() && line.len() < LONGEST_TRIAL {
        let turn = options::quick_best(&state)?;
        turn.play(&mut state);
        line.push(turn);
    }
    (state.tally.status == Status::Won).then_some((line, state.tally.score))
}
