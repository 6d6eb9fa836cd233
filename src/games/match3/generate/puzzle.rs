//! A level with a goal. The trial player, which cannot see the refills, tries each; its results set
//! the limit and the stars, so a level is fair as well as winnable.

use toml_edit::InlineTable;

use super::layout::Layout;
use super::trial_player::{self, Win};
use super::{TIMED, TIMED_SECONDS};
use crate::engine::level::{Draft, Level};
use crate::engine::{Difficulty, Random, Request};
use crate::games::match3::rules::{Cell, Content, HUES, Match3};

const GENERATING: u64 = 0x6e3a;
const TRIALS: usize = 7;
/// A level that is mostly won sooner than this is too slight.
const SHORTEST: usize = 8;
/// After so many layouts have failed, the board is a plain one.
const LAYOUTS: u32 = 12;

pub fn generate(request: &Request) -> Draft {
    let purpose = GENERATING + request.difficulty as u64;
    let mut random = Random::for_purpose(request.seed.into(), purpose);
    if request.mode == "levels" {
        for _ in 0..LAYOUTS {
            let layout = Layout::random(request.size, request.difficulty, &mut random);
            let draft = draft_level(request, &layout, &mut random);
            if let Some(level) = calibrate(draft, request, SHORTEST, &mut random) {
                return level;
            }
        }
    }
    let plain = Layout::plain(request.size);
    let mut score = goal_factor(request) * (request.size.area() as i64 / 5).max(2) * 100;
    loop {
        let draft = draft_level(request, &plain, &mut random).with("goal.score", score);
        if let Some(level) = calibrate(draft, request, 1, &mut random) {
            return level;
        }
        // In the end any swap meets the goal.
        score = (score / 20 * 10).max(10);
    }
}

/// What the amounts in a goal are multiplied by.
fn goal_factor(request: &Request) -> i64 {
    3 + request.difficulty as i64
}

/// A level whose goal is to clear what its layout holds. It has no limit, stars or solution yet.
fn draft_level(request: &Request, layout: &Layout, random: &mut Random) -> Draft {
    let area = request.size.area() as i64;
    let mut hues = HUES;
    random.shuffle(&mut hues);
    let colors = match (area, request.difficulty) {
        (..25, _) | (..42, Difficulty::Easy) => 4,
        (81.., Difficulty::Normal | Difficulty::Hard) => 6,
        _ => 5,
    };
    let letters: Vec<String> = hues[..colors]
        .iter()
        .map(|hue| hue.letter().to_string())
        .collect();
    let mut draft = Draft::new("match3")
        .with("name", &layout.name)
        .with("seed", i64::from(request.seed))
        .with("colors", letters.join(" "))
        .with_board(&layout.cells.tokens(Cell::to_string));
    let cells = layout.cells.values();
    let ice = cells.iter().any(|cell| cell.ice);
    let crates = cells
        .iter()
        .any(|cell| matches!(cell.content, Content::Crate | Content::DoubleCrate));
    if crates {
        draft = draft.with("goal.crates", true);
    }
    if ice {
        draft = draft.with("goal.ice", true);
    }
    if (ice || crates) && random.percent(50) {
        let count = goal_factor(request) * (area / 7 + 1);
        draft = draft.with(
            "goal.collect",
            InlineTable::from_iter([(&letters[0], count)]),
        );
    }
    draft
}

/// Finishes a level, unless it is unplayable, too slight or too long.
fn calibrate(
    mut draft: Draft,
    request: &Request,
    shortest: usize,
    random: &mut Random,
) -> Option<Draft> {
    let level = Level::parse(&draft.to_string()).ok()?;
    let real = trial(&level, request.seed)?;
    let mut wins = Vec::new();
    for _ in 1..TRIALS {
        wins.push(trial(&level, random.word())?);
    }
    wins.sort_by_key(|win| win.line.len());
    let usual = wins[wins.len() / 2].line.len();
    if usual < shortest {
        return None;
    }
    let allowance = match request.difficulty {
        Difficulty::Easy => 180,
        Difficulty::Normal => 140,
        Difficulty::Hard => 110,
    };
    let limit = (usual * allowance).div_ceil(100).max(real.line.len());
    let mut move_limit = None;
    if request.mode == TIMED {
        draft = draft.with("time_limit", TIMED_SECONDS);
    } else {
        draft = draft.with("move_limit", limit as i64);
        move_limit = Some(limit as u32);
    }
    let score = |win: &Win| {
        let mut end = win.end.clone();
        end.tally.move_limit = move_limit;
        (end.tally.score + end.bonus()) / 10 * 10
    };
    let mut scores: Vec<u64> = wins.iter().map(score).collect();
    scores.sort();
    let stars = [scores[1], scores[scores.len() - 2]];
    Some(draft.with_stars(stars).with_solution(&real.line))
}

fn trial(level: &Level, seed: u32) -> Option<Win> {
    let state: Match3 = level.start(seed).ok()?;
    trial_player::play(state.position)
}
