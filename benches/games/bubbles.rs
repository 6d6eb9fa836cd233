//! Bubbles: tracing shots, hints, the solver and the generator.

use puzzle_arcade::internals::{
    Bubbles, Budget, Cancel, Difficulty, Effort, Generator, Level, Random, Request, Rules, Size,
    Solver, Verdict,
};

use super::timing::measure;

/// A field of the given size whose first `count` cells hold runs of one to three bubbles.
fn clusters(size: Size, count: usize, keys: &str, seed: u32) -> Bubbles {
    let mut random = Random::new(seed);
    let runs =
        std::iter::repeat_with(|| vec![b"rgbypocw"[random.below(8)] as char; 1 + random.below(3)]);
    let mut tokens = runs.flatten().take(count).chain(std::iter::repeat('.'));
    let mut board = String::new();
    for row in 0..size.height {
        for token in tokens.by_ref().take((size.width - row % 2).into()) {
            board.extend([token, ' ']);
        }
        board.push('\n');
    }
    let text = format!(
        "game = 'bubbles'\nrows = {}\n{keys}\nboard = '''\n{board}'''",
        size.height
    );
    Level::parse(&text)
        .and_then(|level| level.start(seed))
        .expect("the level is valid")
}

pub fn run() {
    let default = Size::new(11, 10);
    let largest = Size::new(20, 24);
    for (name, count) in [("full", 105), ("half-full", 53), ("nearly empty", 11)] {
        let state = clusters(default, count, "", 1);
        measure(
            &format!("trace all 321 angles, {name} default field"),
            2000,
            |_| state.landings(),
        );
    }
    for (size, count) in [(default, 63), (largest, 300), (Size::new(5, 24), 20)] {
        let states: Vec<Bubbles> = (0..40)
            .map(|seed| clusters(size, count, "", seed))
            .collect();
        measure(&format!("hint, {count} bubbles on {size}"), 40, |run| {
            states[run as usize].hint(Effort::Normal, &Cancel::default())
        });
    }
    let mut shots = Vec::new();
    measure("solve 70 bubbles of 8 colors in 60 shots", 40, |seed| {
        let mut state = clusters(default, 70, "move_limit = 60", seed);
        if let Verdict::Winnable(line) = state.solve(&mut Budget::new(Bubbles::SOLVE_NODES)) {
            for step in &line {
                state.apply(step).expect("a solution is legal");
            }
            shots.push(state.tally().moves);
        }
    });
    println!(
        "    solved {} of 40, in at most {} shots",
        shots.len(),
        shots.iter().max().unwrap_or(&0)
    );
    for (size, runs) in [(default, 100), (largest, 10)] {
        measure(&format!("generate {size}, normal"), runs, |seed| {
            Bubbles::generate(&Request {
                mode: "levels",
                size,
                difficulty: Difficulty::Normal,
                seed,
            })
        });
    }
}
