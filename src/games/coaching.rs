//! What must hold of reviews in every game, and how well their grades measure play.

use std::collections::BTreeMap;
use std::fmt;
use std::iter::from_fn;
use std::ops::Range;

use strum::VariantArray;

use super::bubbles::Bubbles;
use super::match3::Match3;
use super::pipes::Pipes;
use super::twenty48::Twenty48;
use super::{Autoplay, Setup, Strategy, campaign, find, find_mode};
use crate::engine::level::{Level, Loader};
use crate::engine::{
    Cancel, Coach, Difficulty, Effort, Grade, Random, Reason, Size, Solver, Status,
};
use crate::play::{Advice, Review};

const PLAYERS: [Strategy; 3] = [Strategy::Hint, Strategy::Greedy, Strategy::Random];

/// Games in play from all over a campaign: every `stride`th along each level's solution, and where a
/// few random moves lead from those.
pub fn positions<R: Solver + Loader>(game: &str, stride: usize) -> Vec<R> {
    let mut random = Random::new(21);
    let mut positions = Vec::new();
    for built_in in campaign::levels(game) {
        let level = Level::parse(built_in.text()).unwrap();
        let mut state: R = level.start(level.seed).unwrap();
        for (left, word) in (0..level.solution.len()).rev().zip(&level.solution) {
            if left % stride == 0 {
                let mut astray = state.clone();
                for _ in 0..=random.below(4) {
                    let moves = astray.legal_moves();
                    if !moves.is_empty() {
                        astray.apply(&moves[random.below(moves.len())]).unwrap();
                    }
                }
                positions.extend([state.clone(), astray]);
            }
            state.apply(&word.text.parse().unwrap()).unwrap();
        }
    }
    positions.retain(|state| state.tally().is_playing());
    positions
}

/// The reason that comes with the hint.
pub fn hinted<R: Coach>(state: &R) -> Reason {
    let cancel = &Cancel::default();
    let ranked = state.ranked(Effort::Normal, cancel);
    state.reason(&ranked[0], &ranked, cancel).unwrap()
}

/// Fails unless each kind was checked often, so that no check passes for want of cases.
#[derive(Default)]
pub struct Coverage(BTreeMap<&'static str, usize>);

impl Coverage {
    pub fn count(&mut self, kind: impl Into<&'static str>) {
        *self.0.entry(kind.into()).or_default() += 1;
    }

    pub fn assert_has(&self, kinds: &str) {
        let is_often = |kind| self.0.get(kind).is_some_and(|&count| count >= 3);
        assert!(kinds.split(' ').all(is_often), "{kinds}: {:?}", self.0);
    }
}

/// Some of a game's boards, each on a seed of its own.
#[derive(Clone, Copy)]
enum Boards {
    Campaign,
    Dealt(&'static str, u8),
}

struct Trial {
    game: &'static str,
    boards: Boards,
    /// A game that is still on after this many moves has survived.
    max_moves: u32,
}

impl Trial {
    fn setup(&self, seed: u32) -> Setup {
        let game = find(self.game).unwrap();
        match self.boards {
            Boards::Campaign => {
                let number = 7 * seed as usize % game.levels().len() + 1;
                Setup::built_in(game, number, Some(seed)).unwrap()
            }
            Boards::Dealt(mode, side) => {
                let mode = find_mode(game, mode).unwrap();
                let size = Size::new(side, side);
                Setup::deal(game, mode, size, Difficulty::Normal, seed).unwrap()
            }
        }
    }

    fn player(&self, strategy: Strategy, effort: Effort) -> Autoplay {
        Autoplay {
            strategy,
            effort,
            max_moves: Some(self.max_moves),
        }
    }

    /// The start of a game, and its review.
    fn reviewed<R: Solver + Loader>(&self, strategy: Strategy, seed: u32) -> (R, Review) {
        let setup = self.setup(seed);
        let start: R = setup.level().start(seed).unwrap();
        let mut play = setup.start();
        let make = |step: R::Move| play.make(&step.to_string()).unwrap();
        self.player(strategy, Effort::Normal)
            .play(start.clone(), seed, make);
        let (mut review, mut reviewer) = play.review();
        review
            .notes
            .extend(from_fn(|| reviewer.next_note(&Cancel::default())));
        assert!(review.is_complete());
        (start, review)
    }

    /// How the quick hint fares after some advice, summed over futures that nobody foresaw.
    fn play_on<R: Solver>(&self, state: &R, advice: &Advice, futures: u32, sum: &mut Fate) {
        for future in 0..futures {
            let mut next = state.imagined(Random::new(777 + future));
            // Of a plan, only what is done to the first cell is the decision.
            let cell = |text: &String| text.split(' ').nth(1).map(String::from);
            let first = cell(&advice.line[0]);
            for text in advice
                .line
                .iter()
                .take_while(|text| first.is_none() || cell(text) == first)
            {
                next.apply(&text.parse().unwrap()).unwrap();
            }
            let end = self
                .player(Strategy::Hint, Effort::Fast)
                .play(next, 0, drop);
            let tally = end.tally();
            sum.games += 1.0;
            sum.lost += f64::from(tally.status == Status::Lost);
            sum.score += tally.score as f64;
            sum.moves += f64::from(tally.moves);
        }
    }
}

/// Sums over games.
#[derive(Clone, Copy, Debug, Default)]
struct Fate {
    games: f64,
    lost: f64,
    score: f64,
    moves: f64,
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = self.games;
        let lost = 100.0 * self.lost / games;
        let score = self.score / games;
        let moves = self.moves / games;
        write!(
            f,
            "{lost:.0}% of {games} lost, {score:.0} points, {moves:.1} moves"
        )
    }
}

#[derive(Default)]
struct Findings {
    /// By player, of each game that has one.
    accuracies: [Vec<u32>; 3],
    /// By grade: after the move that was played, and after the one advised.
    fates: [[Fate; 2]; 5],
}

impl Findings {
    fn mean_accuracies(&self) -> [f64; 3] {
        let mean = |all: &Vec<u32>| f64::from(all.iter().sum::<u32>()) / all.len() as f64;
        self.accuracies.each_ref().map(mean)
    }
}

/// Of each game, the first move of each of the `grades` is played on from.
fn measure<R: Solver + Loader>(
    trial: &Trial,
    seeds: Range<u32>,
    grades: &[Grade],
    futures: u32,
) -> Findings {
    let mut findings = Findings::default();
    for seed in seeds {
        for (player, strategy) in PLAYERS.into_iter().enumerate() {
            let (mut state, review): (R, _) = trial.reviewed(strategy, seed);
            findings.accuracies[player].extend(review.accuracy());
            let mut wanted = grades.to_vec();
            for note in &review.notes {
                if let Some(grade) = note.grade()
                    && wanted.contains(&grade)
                {
                    wanted.retain(|&other| other != grade);
                    let [played, best] = &mut findings.fates[grade as usize];
                    trial.play_on(&state, &note.played, futures, played);
                    trial.play_on(&state, &note.best, futures, best);
                }
                state.apply(&note.played.line[0].parse().unwrap()).unwrap();
            }
        }
    }
    findings
}

type Measure = fn(&Trial, Range<u32>, &[Grade], u32) -> Findings;

fn trials() -> [(Trial, Measure); 6] {
    let trial = |game, boards, max_moves| Trial {
        game,
        boards,
        max_moves,
    };
    [
        (
            trial("2048", Boards::Dealt("classic", 4), 300),
            measure::<Twenty48>,
        ),
        (trial("2048", Boards::Campaign, 300), measure::<Twenty48>),
        (trial("match3", Boards::Campaign, 60), measure::<Match3>),
        (
            trial("pipes", Boards::Dealt("network", 5), 100),
            measure::<Pipes>,
        ),
        (
            trial("pipes", Boards::Dealt("route", 7), 60),
            measure::<Pipes>,
        ),
        (trial("bubbles", Boards::Campaign, 80), measure::<Bubbles>),
    ]
}

#[test]
fn the_hint_is_graded_flawless_and_a_random_player_far_below() {
    for (trial, measure) in trials() {
        let [hint, _, random] = measure(&trial, 1..3, &[], 0).mean_accuracies();
        assert_eq!(hint, 100.0, "{}", trial.game);
        assert!(random < 80.0, "{}: {random}", trial.game);
    }
}

#[test]
#[ignore = "it measures for some minutes; docs/performance.md has the figures"]
fn grades_measured() {
    for (trial, measure) in trials() {
        let findings = measure(&trial, 7001..7061, &Grade::VARIANTS[1..], 4);
        let [hint, greedy, random] = findings.mean_accuracies();
        let name = format!("{} {}", trial.game, trial.setup(1).mode());
        println!("{name}: hint {hint:.1}, greedy {greedy:.1}, random {random:.1}");
        for (grade, [played, best]) in Grade::VARIANTS.iter().zip(findings.fates) {
            if played.games > 0.0 {
                println!("  {}: {played}; advised: {best}", grade.name());
            }
        }
        assert!(hint > greedy && greedy > random, "{name}");
        let [blunder, advised] = findings.fates[Grade::Blunder as usize];
        // Pipes are never lost, so there a blunder shows in the moves.
        let is_real = match trial.game {
            "pipes" => blunder.moves > advised.moves + blunder.games,
            _ => blunder.lost > 1.2 * advised.lost,
        };
        assert!(is_real, "{name}");
    }
}
