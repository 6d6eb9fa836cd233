//! The hint's search: the best move on average over where new tiles may appear.

use std::cmp::Reverse;

use super::goal::Goal;
use super::model::{Model, Stakes};
use crate::engine::{Budget, Cancel, Dir, Effort};
use crate::games::twenty48::rules::Rank;

const DEEPEST: u32 = 24;
/// The nodes that it costs to check a board's slides against a goal.
const GOAL_COST: u64 = 2;
const CHANCE_OF_A_FOUR: f32 = 0.1;
/// Tiles from 32 up take long to merge, so their number says how crowded a board will stay.
const LARGE: Rank = 5;
const NOTABLE: Rank = 7;

/// A legal move, the board that it leaves for the spawn, and that board's value so far.
struct Choice<B> {
    dir: Dir,
    board: B,
    value: f32,
}

/// Searches one move deeper at a time until the effort is spent. Returns each way that something
/// can slide with its loss, the best first.
pub fn ranked_moves<M: Model>(
    model: &M,
    board: M::Board,
    goal: Option<Goal>,
    effort: Effort,
    cancel: &Cancel,
) -> Vec<(Dir, f32)> {
    let mut choices = Vec::new();
    for (dir, (next, value)) in Dir::ALL.into_iter().zip(model.slides(board)) {
        if next != board {
            choices.push(Choice {
                dir,
                board: next,
                value,
            });
        }
    }
    sort_best_first(&mut choices);
    let (enough, most) = allowance(model, board, goal, effort);
    let (Some(first), Some(top)) = (choices.first(), model.ranks(board).max()) else {
        return Vec::new();
    };
    let stakes = model.stakes(first.value, top);
    let entries = (enough / model.cost() / 2)
        .clamp(256, 1 << 18)
        .next_power_of_two();
    let mut search = Search {
        model,
        goal,
        is_race: goal.is_some_and(Goal::is_race),
        stakes,
        cost: model.cost() + if goal.is_some() { GOAL_COST } else { 0 },
        horizon: 0,
        table: vec![Entry::default(); entries as usize],
        budget: Budget::cancellable(most, cancel),
    };
    let mut ranked: Vec<(Dir, f32)> = choices.iter().map(|choice| (choice.dir, 0.0)).collect();
    search.note_losses(&choices, &mut ranked);
    let win = choices.iter().find(|choice| search.wins(choice.board));
    let win = win.map(|choice| choice.dir);
    let deepest = goal
        .and_then(|goal| goal.moves_left)
        .map_or(DEEPEST, |left| DEEPEST.min(left - 1));
    let mut dir = choices[0].dir;
    while choices.len() > 1 && search.horizon < deepest && search.budget.spent() < enough {
        search.horizon += 1;
        for choice in &mut choices {
            choice.value = search.value_before_spawn(choice.board, search.horizon);
        }
        if search.budget.is_exhausted() {
            break;
        }
        search.note_losses(&choices, &mut ranked);
        sort_best_first(&mut choices);
        let best = choices[0].value;
        let close = choices
            .iter()
            .filter(|choice| choice.value > best - stakes.eagerness);
        let merges_most =
            close.min_by_key(|choice| Reverse(points_in_notable_tiles(model, choice.board)));
        dir = merges_most.unwrap_or(&choices[0]).dir;
        if !search.is_race && search.horizon > 1 {
            choices.retain(|choice| choice.value >= best - stakes.margin);
        }
    }
    let best = win.unwrap_or(dir);
    ranked.retain(|&(dir, _)| dir != best);
    ranked.sort_by(|(_, a), (_, b)| a.total_cmp(b));
    ranked.insert(0, (best, 0.0));
    ranked
}

/// The sort is stable, so moves that all lose keep the order of the shallower search.
fn sort_best_first<B>(choices: &mut [Choice<B>]) {
    choices.sort_by(|a, b| b.value.total_cmp(&a.value));
}

fn points_in_notable_tiles<M: Model>(model: &M, board: M::Board) -> u64 {
    model
        .ranks(board)
        .filter(|&rank| rank >= NOTABLE)
        .map(|rank| u64::from(rank) << rank)
        .sum()
}

/// The nodes after which no deeper search starts, and those at which a running one is given up.
/// Games are lost on crowded boards, so that is where the time goes.
fn allowance<M: Model>(
    model: &M,
    board: M::Board,
    goal: Option<Goal>,
    effort: Effort,
) -> (u64, u64) {
    let (usual, most) = match effort {
        Effort::Fast => (1_300, 80_000),
        Effort::Normal => (12_500, 500_000),
        Effort::Best => (125_000, 8_000_000),
    };
    let room = model.ranks(board).filter(|&rank| rank < LARGE).count();
    let percent = match room {
        // A race can be lost on any board.
        _ if goal.is_some_and(Goal::is_race) => 400,
        ..=7 => 580,
        8 => 320,
        9 => 180,
        10 => 100,
        11 => 55,
        12 => 30,
        _ => 15,
    };
    (usual * percent / 100, most)
}

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    /// The search's horizon, and the depth left at this board.
    depths: (u16, u16),
    value: f32,
}

struct Search<'a, M> {
    model: &'a M,
    goal: Option<Goal>,
    is_race: bool,
    stakes: Stakes,
    /// The nodes that each board costs.
    cost: u64,
    /// The spawns that this pass looks ahead.
    horizon: u32,
    table: Vec<Entry>,
    budget: Budget,
}

impl<M: Model> Search<'_, M> {
    fn wins(&self, board: M::Board) -> bool {
        self.goal
            .is_some_and(|goal| self.model.reaches(board, goal.rank))
    }

    /// A move that is searched no deeper keeps the loss that it last had.
    fn note_losses(&self, choices: &[Choice<M::Board>], ranked: &mut [(Dir, f32)]) {
        let is_last_move = self.goal.is_some_and(|goal| goal.moves_left == Some(1));
        let value = |choice: &Choice<M::Board>| match choice.value {
            _ if self.wins(choice.board) => self.stakes.won + self.horizon as f32,
            _ if is_last_move => self.stakes.lost,
            value => value,
        };
        let free = |choice: &Choice<M::Board>| {
            self.model
                .ranks(choice.board)
                .filter(|&rank| rank == 0)
                .count()
        };
        let Some(best) = choices.iter().max_by(|a, b| value(a).total_cmp(&value(b))) else {
            return;
        };
        for (dir, loss) in ranked {
            if let Some(choice) = choices.iter().find(|choice| choice.dir == *dir) {
                *loss = self
                    .stakes
                    .loss(value(best) - value(choice), free(choice), free(best));
            }
        }
    }

    /// The value of a board that awaits a spawn, looking `depth` spawns ahead.
    fn value_before_spawn(&mut self, board: M::Board, depth: u32) -> f32 {
        let model = self.model;
        let key = model.key(board);
        let depths = (self.horizon as u16, depth as u16);
        let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        let slot = hash as usize & (self.table.len() - 1);
        let entry = self.table[slot];
        if entry.key == key && entry.depths == depths {
            return entry.value;
        }
        if self.budget.is_exhausted() || self.is_hopeless(board, depth) {
            return self.stakes.lost;
        }
        // A 4 counts as two 2s, so that the rarer line is the shorter and all lines end on boards
        // of about the same sum. In a race, depth has to count moves.
        let after_a_four = depth.saturating_sub(if self.is_race { 1 } else { 2 });
        let mut total = 0.0;
        let mut count = 0;
        model.spawns(board, |with_two, with_four| {
            let two = self.value_before_move(with_two, depth - 1);
            count += 1;
            // At the horizon, 4s would double the work and hardly change the mean.
            total += match with_four {
                Some(with_four) if depth > 1 => {
                    let four = self.value_before_move(with_four, after_a_four);
                    two + CHANCE_OF_A_FOUR * (four - two)
                }
                _ => two,
            };
        });
        let boards = if depth > 1 { 2 * count } else { count };
        self.budget.spend(boards * self.cost);
        let value = total / count as f32;
        self.table[slot] = Entry { key, depths, value };
        value
    }

    fn is_hopeless(&self, board: M::Board, depth: u32) -> bool {
        // The spawn that the board awaits may be a 4.
        let ranks = || self.model.ranks(board).chain([2]);
        self.goal
            .is_some_and(|goal| goal.is_hopeless(ranks(), self.horizon + 1 - depth))
    }

    /// The value of a board on which the player moves.
    #[inline(always)]
    fn value_before_move(&mut self, board: M::Board, depth: u32) -> f32 {
        let slides = self.model.slides(board);
        if self.goal.is_some() && slides.iter().any(|&(next, _)| self.wins(next)) {
            self.stakes.won + depth as f32
        } else if self.is_race {
            self.race(board, slides, depth)
        } else if depth > 0 {
            self.survive(board, slides, depth)
        } else {
            let legal = |(next, value)| {
                if next == board {
                    self.stakes.lost
                } else {
                    value
                }
            };
            // Faster than `f32::max`, which has to look out for NaN.
            let larger = |a, b| if a > b { a } else { b };
            let [up, down, left, right] = slides;
            let vertical = larger(legal(up), legal(down));
            let horizontal = larger(legal(left), legal(right));
            larger(larger(vertical, horizontal), self.stakes.lost)
        }
    }

    fn survive(&mut self, board: M::Board, mut slides: [(M::Board, f32); 4], depth: u32) -> f32 {
        // The likeliest move goes first, to set the bar for the others.
        for other in 1..slides.len() {
            let (first, first_value) = slides[0];
            let (next, value) = slides[other];
            if next != board && (first == board || value > first_value) {
                slides.swap(0, other);
            }
        }
        let mut best = self.stakes.lost;
        for (next, value) in slides {
            if next != board && (best == self.stakes.lost || value >= best - self.stakes.margin) {
                best = best.max(self.value_before_spawn(next, depth));
            }
        }
        best
    }

    /// No move is passed over here: an ugly one may be the only one that wins in time.
    fn race(&mut self, board: M::Board, slides: [(M::Board, f32); 4], depth: u32) -> f32 {
        let mut best = self.stakes.lost;
        for (next, value) in slides.into_iter().filter(|&(next, _)| next != board) {
            if depth > 0 {
                best = best.max(self.value_before_spawn(next, depth));
            } else if value > best && !self.is_hopeless(next, 0) {
                best = value;
            }
        }
        best
    }
}
