//! Pipes: generating, solving and hinting, and the solver's effort on each campaign level.

use puzzle_arcade::internals::{
    Budget, Cancel, Difficulty, Effort, Level, Pipes, Request, Rules, Size, Solver, Verdict,
};

use crate::timing::measure;

pub fn run() {
    for (mode, side, runs) in
        [("network", 10, 500), ("network", 25, 500), ("route", 10, 200), ("route", 26, 50)]
    {
        for difficulty in Difficulty::ALL {
            let what = format!("{} {side}x{side} {mode}", difficulty.name());
            let generate =
                |seed| Pipes::generate(&Request { mode, size: Size::new(side, side), difficulty, seed });
            measure(&format!("generate, {what}"), runs, generate);
            let games: Vec<Pipes> = (0..runs).map(|seed| load(&generate(seed).to_string()).1).collect();
            measure(&format!("solve, {what}"), runs, |run| effort(&games[run as usize]));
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
    let mut rows = vec![vec!["."; 26]; 26];
    (rows[0][0], rows[3][24], rows[25][25], rows[24][2]) = ("s", "e", "e", "e");
    let board: Vec<String> = rows.iter().map(|row| row.join(" ")).collect();
    let three_ends = format!(
        "game = 'pipes'\nboard = '''{}'''\ntray = {{ straight = 60, curve = 40, tee = 2 }}",
        board.join("\n")
    );
    let route = |side, seed| {
        let request =
            Request { mode: "route", size: Size::new(side, side), difficulty: Difficulty::Hard, seed };
        Pipes::generate(&request).to_string()
    };
    let boards: [(&str, &dyn Fn(u32) -> String); 3] = [
        ("hard 10x10 route", &|seed| route(10, seed)),
        ("hard 26x26 route", &|seed| route(26, seed)),
        ("open 26x26, three ends", &|_| three_ends.clone()),
    ];
    for (what, text) in boards {
        let games: Vec<Pipes> = (0..40).map(|seed| littered(load(&text(seed)).1, seed)).collect();
        measure(&format!("hint after random moves, {what}"), 40, |run| {
            games[run as usize].hint(Effort::Normal, &Cancel::default()).expect("there is a hint")
        });
    }
}

fn littered(mut state: Pipes, seed: u32) -> Pipes {
    let mut random = puzzle_arcade::internals::Random::new(seed);
    for _ in 0..seed {
        let moves = state.legal_moves();
        state.apply(&moves[random.below(moves.len())]).expect("a listed move is legal");
    }
    state
}

fn campaign() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels/pipes"))
        .expect("the levels are there");
    let mut files: Vec<_> = folder.map(|entry| entry.expect("the folder can be read").path()).collect();
    files.sort();
    for (number, file) in (1..).zip(files) {
        let (level, state) = load(&std::fs::read_to_string(file).expect("the level can be read"));
        let (name, par) = (level.name.unwrap_or_default(), &state.details()["par"]);
        println!(
            "  level {number:>2}  {name:<20} {:<6} par {:>3}  {:>7} nodes",
            level.board.size().to_string(),
            par.to_string(),
            effort(&state)
        );
    }
}
