//! A level measured by the three computer players, and the limit and stars that follow from it.

use strum::VariantArray;

use super::{Autoplay, Finding, Played, Setup, Strategy};
use crate::engine::level::Draft;
use crate::engine::{Cancel, Effort, Status, Tally};

/// For each player, with seeds that count up from the level's own.
const GAMES: u32 = 20;
const MOST_MOVES: u32 = 3000;
/// The limit, as a percentage of what the hint usually needs. People are not the hint.
const ALLOWANCE: u32 = 140;

pub struct Measurement {
    /// The percentage of its games that each player won.
    pub win_rates: Vec<(Strategy, u32)>,
    /// `None` if the hint lost most games even with no limit.
    pub tuning: Option<Tuning>,
}

impl Measurement {
    /// `hint 95%, greedy 40%, random 0%`.
    pub fn rates(&self) -> String {
        let rate =
            |&(player, percent): &(Strategy, u32)| format!("{} {percent}%", <&str>::from(player));
        Vec::from_iter(self.win_rates.iter().map(rate)).join(", ")
    }
}

pub struct Tuning {
    pub move_limit: u32,
    pub stars: [u64; 2],
    /// It wins three stars within the limit.
    solution: Vec<String>,
}

impl Tuning {
    pub fn applied_to(&self, draft: Draft) -> Draft {
        draft
            .with("move_limit", i64::from(self.move_limit))
            .with_stars(self.stars)
            .with_solution(&self.solution)
    }
}

impl Setup {
    /// `None` for a level with no goal.
    pub fn measure(&self, cancel: &Cancel) -> Option<Measurement> {
        if !self.start().has_goal() {
            return None;
        }
        let mut win_rates = Vec::new();
        let mut tuning = None;
        for &strategy in Strategy::VARIANTS {
            let games = self.games(strategy, cancel);
            let won = games.iter().filter(|(_, game)| is_won(game)).count() as u32;
            win_rates.push((strategy, 100 * won / GAMES));
            if strategy == Strategy::Hint {
                tuning = self.tuning_from(games, cancel);
            }
        }
        Some(Measurement { win_rates, tuning })
    }

    pub fn tuning(&self, cancel: &Cancel) -> Option<Tuning> {
        self.tuning_from(self.games(Strategy::Hint, cancel), cancel)
    }

    /// The highest score of the winning lines that can be found, as far as it takes to reach `wanted`.
    pub fn best_score(&self, known: &[String], wanted: u64) -> u64 {
        let score = |line: &[String]| self.win_by(line).map_or(0, |tally| tally.score);
        let mut best = score(known);
        for &effort in Effort::VARIANTS {
            if best < wanted {
                best = best.max(score(&self.played(Strategy::Hint, effort).line));
            }
        }
        if best < wanted
            && !self.level().solution.is_empty()
            && let Some(bare) = self.changed(self.draft().without("solution"), self.seed)
            && let Finding::Winnable(line) = bare.solve(&Cancel::default())
        {
            best = best.max(score(&line));
        }
        best
    }

    fn games(&self, strategy: Strategy, cancel: &Cancel) -> Vec<(u32, Played)> {
        let seeds = (0..GAMES).map(|index| self.seed.wrapping_add(index));
        seeds
            .take_while(|_| !cancel.is_cancelled())
            .filter_map(|seed| self.reseeded(seed).ok())
            .map(|setup| (setup.seed, setup.played(strategy, Effort::Normal)))
            .collect()
    }

    fn played(&self, strategy: Strategy, effort: Effort) -> Played {
        let autoplay = Autoplay {
            strategy,
            effort,
            max_moves: Some(MOST_MOVES),
        };
        let played = self.game.autoplay(self.level(), self.seed, &autoplay);
        played.expect("a setup's level was checked when it was made")
    }

    fn tuning_from(&self, games: Vec<(u32, Played)>, cancel: &Cancel) -> Option<Tuning> {
        let unlimited = self.draft().without("move_limit");
        let mut wins = Vec::new();
        for (seed, mut game) in games {
            if game.tally.moves_left() == Some(0) && !is_won(&game) && !cancel.is_cancelled() {
                let setup = self.changed(unlimited.clone(), seed)?;
                game = setup.played(Strategy::Hint, Effort::Normal);
            }
            if is_won(&game) {
                wins.push((seed, game));
            }
        }
        if wins.len() < GAMES as usize / 2 {
            return None;
        }
        let own = self.changed(unlimited.clone(), self.seed)?;
        let solution = match &wins[0] {
            (seed, game) if *seed == self.seed => game.line.clone(),
            _ => own.solve(cancel).line()?.to_vec(),
        };
        let mut needed: Vec<u32> = wins.iter().map(|(_, game)| game.tally.moves).collect();
        needed.sort();
        let usual = needed[needed.len() / 2];
        let unlucky = needed[needed.len() * 9 / 10];
        let allowed = (usual * ALLOWANCE).div_ceil(100).max(unlucky + 1);
        let move_limit = allowed.max(own.win_by(&solution)?.moves);

        // Spare moves may score, so the lines are played again under the new limit.
        let limited = unlimited.with("move_limit", i64::from(move_limit));
        let score = |seed, line: &[String]| {
            let tally = self.changed(limited.clone(), seed)?.win_by(line)?;
            Some(tally.score)
        };
        let scores = wins
            .iter()
            .filter_map(|(seed, game)| score(*seed, &game.line));
        let mut scores: Vec<u64> = scores.collect();
        scores.sort();
        let three = (*scores.get(scores.len() / 2)?).min(score(self.seed, &solution)?);
        Some(Tuning {
            move_limit,
            stars: [three * 4 / 5, three].map(rounded_down),
            solution,
        })
    }

    fn changed(&self, draft: Draft, seed: u32) -> Option<Self> {
        Self::new(self.origin.clone(), draft.to_string(), Some(seed)).ok()
    }

    /// How the game stands after `line`, if that wins.
    fn win_by(&self, line: &[String]) -> Option<Tally> {
        let mut play = self.start();
        for step in line {
            play.make(step).ok()?;
        }
        let tally = play.tally();
        match tally.status {
            Status::Won => Some(tally),
            _ => None,
        }
    }
}

fn is_won(game: &Played) -> bool {
    game.tally.status == Status::Won
}

fn rounded_down(score: u64) -> u64 {
    if score < 100 { score } else { score / 10 * 10 }
}
