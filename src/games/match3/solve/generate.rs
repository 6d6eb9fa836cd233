//! New levels. A quick player that cannot see the refills tries each; its results set the limit
//! and the stars, so a level is fair as well as winnable.

use toml_edit::InlineTable;

use super::hint;
use super::layout::Layout;
use crate::engine::level::{Draft, Level};
use crate::engine::{Cancel, Difficulty, Random, Request, Rules, Status};
use crate::games::match3::level::{TIMED, TIMED_SECONDS};
use crate::games::match3::rules::{Cell, Content, HUES, Match3, Move, Position};

const GENERATING: u64 = 0x6e3a;
const TRIALS: usize = 7;
const TRIAL_NODES: u64 = 8_000;
/// A trial that takes more moves than this is given up.
const LONGEST: usize = 40;
/// A level that is mostly won sooner than this is too slight.
const SHORTEST: usize = 8;
/// After so many layouts have failed, the board is a plain one.
const LAYOUTS: u32 = 12;

struct Win {
    line: Vec<Move>,
    end: Position,
}

pub fn generate(request: &Request) -> Draft {
    let mut random =
        Random::for_purpose(request.seed.into(), GENERATING + request.difficulty as u64);
    for _ in (0..LAYOUTS).filter(|_| request.mode == "levels") {
        let layout = Layout::random(request.size, request.difficulty, &mut random);
        if let Some(level) = calibrate(
            sketch(request, &layout, &mut random),
            request,
            SHORTEST,
            &mut random,
        ) {
            return level;
        }
    }
    let mut score = demand(request) * (request.size.area() as i64 / 5).max(2) * 100;
    loop {
        let draft =
            sketch(request, &Layout::plain(request.size), &mut random).with("goal.score", score);
        if let Some(level) = calibrate(draft, request, 1, &mut random) {
            return level;
        }
        // In the end any swap meets the goal.
        score = (score / 20 * 10).max(10);
    }
}

fn demand(request: &Request) -> i64 {
    3 + request.difficulty as i64
}

/// A level whose goal is to clear what its layout holds. It has no limit, stars or solution yet.
fn sketch(request: &Request, layout: &Layout, random: &mut Random) -> Draft {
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
    for (key, _) in [("goal.crates", crates), ("goal.ice", ice)]
        .into_iter()
        .filter(|&(_, wanted)| wanted)
    {
        draft = draft.with(key, true);
    }
    if (ice || crates) && random.percent(50) {
        let count = demand(request) * (area / 7 + 1);
        draft = draft.with(
            "goal.collect",
            InlineTable::from_iter([(&letters[0], count)]),
        );
    }
    draft
}

/// Finishes a level, unless it is unplayable, too slight or too long.
fn calibrate(
    draft: Draft,
    request: &Request,
    shortest: usize,
    random: &mut Random,
) -> Option<Draft> {
    let level = Level::parse(&draft.to_string()).ok()?;
    let real = trial(&level, request.seed)?;
    let mut wins: Vec<Win> = (1..TRIALS)
        .map(|_| trial(&level, random.word()))
        .collect::<Option<_>>()?;
    wins.sort_by_key(|win| win.line.len());
    let usual = wins[wins.len() / 2].line.len();
    if usual < shortest {
        return None;
    }
    let slack = match request.difficulty {
        Difficulty::Easy => 180,
        Difficulty::Normal => 140,
        Difficulty::Hard => 110,
    };
    let limit = (usual * slack).div_ceil(100).max(real.line.len());
    let (draft, move_limit) = match request.mode {
        TIMED => (draft.with("time_limit", TIMED_SECONDS), None),
        _ => (draft.with("move_limit", limit as i64), Some(limit as u32)),
    };
    let score = |win: &Win| {
        let mut end = win.end.clone();
        end.tally.move_limit = move_limit;
        (end.tally.score + end.bonus()) / 10 * 10
    };
    let mut scores: Vec<u64> = wins.iter().map(score).collect();
    scores.sort();
    Some(
        draft
            .with_stars([scores[1], scores[scores.len() - 2]])
            .with_solution(&real.line),
    )
}

fn trial(level: &Level, seed: u32) -> Option<Win> {
    let mut state: Match3 = level.start(seed).ok()?;
    let mut line = Vec::new();
    while state.tally().status != Status::Won {
        let swap = hint::best_swap(&state.position, TRIAL_NODES, &Cancel::default());
        let swap = swap.filter(|_| line.len() < LONGEST)?;
        state.position.play(swap, &mut ());
        line.push(Move::Swap(swap));
    }
    Some(Win {
        line,
        end: state.position,
    })
}
