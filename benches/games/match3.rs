//! Match-3: resolved moves, the hint, the solver and the generator.

use puzzle_arcade::internals::{
    Budget, Cancel, Difficulty, Effort, Generator, Level, Match3, Random, Request, Rules, Size,
    Solver, Verdict,
};

use crate::timing::measure;

const MOVES: u32 = 10_000;

fn plain(side: usize, keys: &str, seed: u32) -> Match3 {
    let board = ("? ".repeat(side) + "\n").repeat(side);
    let level = Level::parse(&format!("game = 'match3'\nboard = '''{board}'''\n{keys}"));
    level
        .and_then(|level| level.start(seed))
        .expect("a plain board loads")
}

pub fn run() {
    let mut state = plain(7, "", 1);
    let mut random = Random::new(1);
    let time = measure(
        "10,000 random moves on 7x7, listed and with events",
        30,
        |_| {
            for _ in 0..MOVES {
                let step = random
                    .pick(&state.legal_moves())
                    .expect("an endless game has a move");
                state.apply(&step).expect("a listed move is legal");
            }
        },
    );
    println!(
        "  {:.0} resolved moves a second",
        f64::from(MOVES) / time.as_secs_f64()
    );

    for (side, colors) in [
        (7, "r g b y p"),
        (12, "r g b y p"),
        (12, "r g b"),
        (3, "r g b y p o"),
    ] {
        let states: Vec<Match3> = (0..50)
            .map(|seed| plain(side, &format!("colors = '{colors}'"), seed))
            .collect();
        measure(
            &format!(
                "hint on {side}x{side} with {} colors",
                colors.split(' ').count()
            ),
            50,
            |run| states[run as usize].hint(Effort::Normal, &Cancel::default()),
        );
    }

    measure("solve 7x7 for 10,000 points in 15 moves", 20, |seed| {
        let state = plain(7, "move_limit = 15\ngoal.score = 10000", seed);
        assert!(matches!(
            state.solve(&mut Budget::new(Match3::SOLVE_NODES)),
            Verdict::Winnable(_)
        ));
    });

    for (side, difficulty) in [(7, Difficulty::Normal), (12, Difficulty::Hard)] {
        measure(
            &format!("generate {side}x{side}, {}", difficulty.name()),
            50,
            |seed| {
                Match3::generate(&Request {
                    mode: "levels",
                    size: Size::new(side, side),
                    difficulty,
                    seed,
                })
            },
        );
    }
}
