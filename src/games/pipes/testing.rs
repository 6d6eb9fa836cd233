//! What the tests of pipes' parts share.

use proptest::prelude::*;
use proptest::sample::select;

use super::rules::{Move, Pipes, Variant};
use crate::engine::level::{Level, LevelError};
use crate::engine::{Budget, Difficulty, Generator, Request, Rules, Size, Solver, Status, Verdict};

pub const NETWORK: &str = "rules = 'network'";

/// A level whose board's rows are set apart by `/`.
pub fn load(keys: &str, board: &str) -> Result<Pipes, LevelError> {
    let board = board.replace('/', "\n");
    Level::parse(&format!("game = 'pipes'\nboard = '''{board}'''\n{keys}"))?.start(0)
}

pub fn game(keys: &str, board: &str) -> Pipes {
    load(keys, board).unwrap()
}

/// The game after moves that are set apart by commas.
pub fn after(mut state: Pipes, moves: &str) -> Pipes {
    for text in moves.split(", ").filter(|text| !text.is_empty()) {
        state
            .apply(&text.parse().unwrap())
            .unwrap_or_else(|reason| panic!("{text}: {reason}"));
    }
    state
}

/// A 26×26 board that is empty but for `tokens`, each after its column and row.
pub fn largest_board(tokens: &[(usize, usize, &str)]) -> String {
    let mut rows = [["."; 26]; 26];
    for &(col, row, token) in tokens {
        rows[row][col] = token;
    }
    rows.map(|row| row.join(" ")).join("/")
}

/// The game that `line` wins.
pub fn won_by(state: &Pipes, line: &[Move]) -> Pipes {
    let mut end = state.clone();
    for step in line {
        end.apply(step)
            .unwrap_or_else(|reason| panic!("{step}: {reason}\n{state:?}"));
    }
    assert_eq!(end.tally.status, Status::Won, "{state:?}");
    end
}

/// The game that the solver wins; `None` if it proves that there is no win.
pub fn solved(state: &Pipes) -> Option<Pipes> {
    match state.solve(&mut Budget::new(Pipes::SOLVE_NODES)) {
        Verdict::Winnable(line) => Some(won_by(state, &line)),
        Verdict::Impossible => None,
        Verdict::Unknown => panic!("no verdict on {state:?}"),
    }
}

pub fn requests(
    mode: &'static str,
    sizes: impl Strategy<Value = Size>,
) -> impl Strategy<Value = Request> {
    let difficulties = select(Difficulty::ALL.to_vec());
    (sizes, difficulties, any::<u32>()).prop_map(move |(size, difficulty, seed)| Request {
        mode,
        size,
        difficulty,
        seed,
    })
}

pub fn generated(request: &Request) -> (Level, Pipes) {
    let level = Level::parse(&Pipes::generate(request).to_string()).unwrap();
    let state = level.start(request.seed).unwrap();
    (level, state)
}

/// The level's own solution wins with three stars, at par.
pub fn assert_flawless(level: &Level, state: &Pipes) {
    let line: Vec<Move> = level
        .solution
        .iter()
        .map(|word| word.text.parse().unwrap())
        .collect();
    let end = won_by(state, &line);
    let count = if state.variant == Variant::Route {
        end.laid_count() as u32
    } else {
        end.turned
    };
    assert_eq!(state.par, Some(count), "{:?}", level.name);
    assert!(
        end.tally.score >= level.stars.unwrap()[1],
        "{:?}",
        level.name
    );
}
