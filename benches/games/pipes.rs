//! Pipes: generating, solving and hinting, and the solver's effort on each campaign level.

use puzzle_arcade::internals::{
    Budget, Cancel, Difficulty, Effort, Fields, Generator, Level, Pipes, Random, Request, Rules,
    Size, Solver, Verdict,
};

use crate::timing::measure;

pub fn run() {
    for (mode, side, runs) in [
        ("network", 10, 500),
        ("network", 25, 500),
        ("route", 10, 200),
        ("route", 26, 50),
    ] {
        for difficulty in Difficulty::ALL {
            let what = format!("{} {side}x{side} {mode}", difficulty.name());
            let generate = |seed| {
                Pipes::generate(&Request {
                    mode,
                    size: Size::new(side, side),
                    difficulty,
                    seed,
                })
            };
            measure(&format!("generate, {what}"), runs, generate);
            let games: Vec<Pipes> = (0..runs)
                .map(|seed| load(&generate(seed).to_string()).1)
                .collect();
            measure(&format!("solve, {what}"), runs, |run| {
                effort(&games[run as usize])
            });
        }
    }
    hints();
    campaign();
}

fn load(text: &str) -> (Level, Pipes) {
    let level = Level::parse(text).expect("the level parses");
    let state = level.start(0).expect("the level loads");
    (level, state)
}

/// The nodes that the solver takes to win.
fn effort(state: &Pipes) -> u64 {
    let mut budget = Budget::new(Pipes::SOLVE_NODES);
    assert!(matches!(state.solve(&mut budget), Verdict::Winnable(_)));
    budget.spent()
}

/// The hint's worst cases: the largest boards, after a player who lays pipes at random.
fn hints() {
    let route = |side, seed| {
        let request = Request {
            mode: "route",
            size: Size::new(side, side),
            difficulty: Difficulty::Hard,
            seed,
        };
        Pipes::generate(&request).to_string()
    };
    let boards: [(&str, &dyn Fn(u32) -> String); 5] = [
        ("hard 10x10 route", &|seed| route(10, seed)),
        ("hard 26x26 route", &|seed| route(26, seed)),
        ("10x10, three ends", &|seed| three_ends(10, 60, 40, seed)),
        ("26x26, three ends", &|seed| three_ends(26, 60, 40, seed)),
        ("26x26, three ends, few pipes", &|seed| {
            three_ends(26, 34, 17, seed)
        }),
    ];
    for (what, text) in boards {
        let games: Vec<Pipes> = (0..40)
            .map(|seed| littered(load(&text(seed)).1, seed))
            .collect();
        let mut found = 0;
        measure(&format!("hint, {what}"), 40, |run| {
            let hint = games[run as usize].hint(Effort::Normal, &Cancel::default());
            found += u32::from(hint.is_some());
        });
        println!("    {found} of 40 had a hint");
    }
}

/// An open board with a start and three ends at random places.
pub fn three_ends(side: usize, straights: u16, curves: u16, seed: u32) -> String {
    let mut cells = vec!["."; side * side];
    cells[..4].copy_from_slice(&["s", "e", "e", "e"]);
    Random::new(seed).shuffle(&mut cells);
    let board: Vec<String> = cells.chunks(side).map(|row| row.join(" ")).collect();
    let tray = format!("{{ straight = {straights}, curve = {curves}, tee = 2 }}");
    format!(
        "game = 'pipes'\nboard = '''{}'''\ntray = {tray}",
        board.join("\n")
    )
}

fn littered(mut state: Pipes, seed: u32) -> Pipes {
    let mut random = Random::new(seed);
    for _ in 0..seed {
        let moves = state.legal_moves();
        state
            .apply(&moves[random.below(moves.len())])
            .expect("a listed move is legal");
    }
    state
}

fn campaign() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels/pipes"))
        .expect("the levels are there");
    let mut files: Vec<_> = folder
        .map(|entry| entry.expect("the folder can be read").path())
        .collect();
    files.sort();
    for (number, file) in (1..).zip(files) {
        let (level, state) = load(&std::fs::read_to_string(file).expect("the level can be read"));
        let name = level.name.unwrap_or_default();
        let par = &state.details()["par"];
        println!(
            "  level {number:>2}  {name:<20} {:<6} par {:>3}  {:>7} nodes",
            level.board.size().to_string(),
            par.to_string(),
            effort(&state)
        );
    }
}
