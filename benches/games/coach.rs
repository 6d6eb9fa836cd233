//! Whole hints, with their reasons and any way back, and reviews.

use std::fs;
use std::process::Command;
use std::time::Instant;

use puzzle_arcade::internals::{
    Bubbles, Cancel, Coach, Difficulty, Effort, Generator, Level, Loader, Match3, Pipes, Random,
    Request, Rules, Size, Solver, Twenty48, advise,
};

use crate::pipes::three_ends;
use crate::timing::{measure, report};

/// Of one game, so that the long ones do not crowd out the rest.
const MOST_MOVES: usize = 60;

pub fn run() {
    hints::<Twenty48>("2048, the campaign", campaign("2048"));
    hints::<Twenty48>("2048, 8x8", generated::<Twenty48>("classic", 8, 8));
    hints::<Match3>("match-3, the campaign", campaign("match3"));
    hints::<Match3>("match-3, 12x12", generated::<Match3>("endless", 12, 12));
    hints::<Pipes>("pipes, the campaign", campaign("pipes"));
    hints::<Pipes>(
        "pipes, 25x25 network",
        generated::<Pipes>("network", 25, 25),
    );
    hints::<Pipes>("pipes, 26x26 route", generated::<Pipes>("route", 26, 26));
    let open_boards = (0..4).map(|seed| three_ends(26, 60, 40, seed));
    hints::<Pipes>("pipes, 26x26, three ends", open_boards.collect());
    hints::<Bubbles>("bubbles, the campaign", campaign("bubbles"));
    hints::<Bubbles>("bubbles, 20x24", generated::<Bubbles>("endless", 20, 24));
    review_of_2048();
}

fn campaign(game: &str) -> Vec<String> {
    let folder = format!("{}/levels/{game}", env!("CARGO_MANIFEST_DIR"));
    let files = fs::read_dir(folder).unwrap();
    files
        .map(|file| fs::read_to_string(file.unwrap().path()).unwrap())
        .collect()
}

fn generated<R: Generator>(mode: &'static str, width: u8, height: u8) -> Vec<String> {
    let request = |seed| Request {
        mode,
        size: Size::new(width, height),
        difficulty: Difficulty::Hard,
        seed,
    };
    (0..4)
        .map(|seed| R::generate(&request(seed)).to_string())
        .collect()
}

/// Asks before every move of a player who makes every other one at random, and so often loses.
fn hints<R: Coach + Loader>(what: &str, levels: Vec<String>) {
    let cancel = &Cancel::default();
    let mut times = Vec::new();
    for text in levels {
        let level = Level::parse(&text).unwrap();
        let start: R = level.start(level.seed).unwrap();
        let mut state = start.clone();
        let mut moves = Vec::new();
        let mut random = Random::new(1);
        while state.tally().is_playing() && moves.len() < MOST_MOVES {
            let asked = Instant::now();
            advise(&state, start.clone(), &moves, cancel);
            times.push(asked.elapsed());
            let legal = state.legal_moves();
            let step = match state.hint(Effort::Fast, cancel) {
                Some(step) if moves.len() % 2 == 0 => step,
                _ => legal[random.below(legal.len())].clone(),
            };
            state.apply(&step).unwrap();
            moves.push(step);
        }
    }
    report(&format!("hint, {what}"), times);
}

/// A whole run of `review`, on the first 1,000 moves of a game by the quick hint.
fn review_of_2048() {
    let folder = tempfile::tempdir().unwrap();
    let arcade = |arguments: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_puzzle-arcade"));
        command.args(arguments.split(' ')).current_dir(&folder);
        assert!(command.output().unwrap().status.success());
    };
    let blank = "game = '2048'\nboard = '''. . . .\n. . . .\n. . . .\n. . . .'''";
    let mut state: Twenty48 = Level::parse(blank).unwrap().start(0).unwrap();
    let mut script = String::new();
    for _ in 0..1000 {
        let step = state.hint(Effort::Fast, &Cancel::default()).unwrap();
        state.apply(&step).unwrap();
        script += &format!("move {step}\n");
    }
    fs::write(folder.path().join("script"), script).unwrap();
    arcade("--game 2048 --script script --record game");
    measure("review 1,000 moves of 2048", 5, |_| {
        arcade("review game --json")
    });
}
