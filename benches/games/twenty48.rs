//! 2048's rules, hints, solver and generator.

use puzzle_arcade::internals::{
    Budget, Cancel, Difficulty, Effort, Generator, Level, Request, Rules, Size, Solver, Twenty48,
    Verdict,
};

use crate::timing::measure;

pub fn run() {
    let first = start(4, "", 0);
    measure("first hint, which builds the tables", 1, |_| {
        first.hint(Effort::Fast, &Cancel::default())
    });
    let game = positions(first, 7000);
    measure("1,000 moves, 4x4", 200, |run| {
        for state in &game[run as usize..][..1000] {
            let _ = state.clone().apply(&state.legal_moves()[0]);
        }
    });
    hints("4x4, fast", &game, Effort::Fast, 2000);
    hints("4x4, normal", &game, Effort::Normal, 500);
    hints("4x4, best", &game, Effort::Best, 50);
    for (what, side, keys) in [
        ("3x3, normal", 3, ""),
        ("5x5, normal", 5, ""),
        ("8x8, normal", 8, ""),
        ("4x4 numbersum, normal", 4, "rules = 'numbersum'"),
        (
            "4x4 with a goal and a limit, normal",
            4,
            "move_limit = 1000\ngoal.tile = 2048",
        ),
    ] {
        hints(
            what,
            &positions(start(side, keys, 0), 2000),
            Effort::Normal,
            100,
        );
    }
    measure("solve 2048 from an empty 4x4 board", 10, |seed| {
        let verdict =
            start(4, "goal.tile = 2048", seed).solve(&mut Budget::new(Twenty48::SOLVE_NODES));
        assert!(matches!(verdict, Verdict::Winnable(_)));
    });
    for (side, difficulty) in [(4, Difficulty::Normal), (8, Difficulty::Hard)] {
        measure(
            &format!("generate {side}x{side}, {}", difficulty.name()),
            40,
            |seed| {
                Twenty48::generate(&Request {
                    mode: "classic",
                    size: Size::new(side, side),
                    difficulty,
                    seed,
                })
            },
        );
    }
}

fn start(side: usize, keys: &str, seed: u32) -> Twenty48 {
    let board = (". ".repeat(side) + "\n").repeat(side);
    let level = Level::parse(&format!("game = '2048'\nboard = '''{board}'''\n{keys}"));
    level
        .and_then(|level| level.start(seed))
        .expect("the level is valid")
}

/// The positions of a game that the fast hint plays.
fn positions(first: Twenty48, most: usize) -> Vec<Twenty48> {
    let next = |state: &Twenty48| {
        let dir = state.hint(Effort::Fast, &Cancel::default())?;
        let mut next = state.clone();
        next.apply(&dir).ok()?;
        Some(next)
    };
    std::iter::successors(Some(first), next)
        .take(most)
        .collect()
}

fn hints(what: &str, game: &[Twenty48], effort: Effort, runs: u32) {
    measure(&format!("hint, {what}"), runs, |run| {
        game[run as usize * game.len() / runs as usize].hint(effort, &Cancel::default())
    });
}
