//! The hint's search: the best move on average over where new tiles may appear.

use std::cmp::Reverse;

use super::Goal;
use crate::engine::{Budget, Cancel, Dir, Effort};
use crate::games::twenty48::rules::Rank;

/// A kind of board that can be searched.
pub trait Model {
    type Board: Copy + PartialEq;

    /// The board after each of `Dir::ALL`, with its value. An illegal move leaves it as it was.
    fn slides(&self, board: Self::Board) -> [(Self::Board, f32); 4];
    /// Visits the boards that a spawn of 2s can give, all equally likely. Each comes with the
    /// board that has a 4 there instead, if these rules spawn 4s.
    fn spawns(&self, board: Self::Board, visit: impl FnMut(Self::Board, Option<Self::Board>));
    fn ranks(&self, board: Self::Board) -> impl Iterator<Item = Rank>;
    /// Whether the board has a tile of `rank` or more.
    fn reaches(&self, board: Self::Board, rank: Rank) -> bool;
    /// Stands for the board in the transposition table.
    fn key(&self, board: Self::Board) -> u64;
    /// The work of one `slides`, in nodes. A node is that work on a packed board.
    fn cost(&self) -> u64;
    /// For a search from a board of this value, whose largest tile is `top`.
    fn stakes(&self, value: f32, top: Rank) -> Stakes;
}

/// What things are worth, in the units of a model's values.
#[derive(Clone, Copy)]
pub struct Stakes {
    pub lost: f32,
    pub won: f32,
    /// A move that looks this much worse than one already searched is not searched.
    pub margin: f32,
    /// A move that makes a notable tile is chosen over one that is less than this much better.
    /// On a safe board the search is in no hurry to merge, but a player expects it.
    pub eagerness: f32,
}

const DEEPEST: u32 = 24;
/// The nodes that it costs to check a board's slides against a goal.
const GOAL_COST: u64 = 2;
const CHANCE_OF_A_FOUR: f32 = 0.1;
/// Tiles from 32 up take long to merge, so their number says how crowded a board will stay.
const LARGE: Rank = 5;
const NOTABLE: Rank = 7;

/// Searches one move deeper at a time until the effort is spent. `None` if nothing can slide.
pub fn best_move<M: Model>(
    model: &M,
    board: M::Board,
    goal: Option<Goal>,
    effort: Effort,
    cancel: &Cancel,
) -> Option<Dir> {
    let slides = Dir::ALL.into_iter().zip(model.slides(board));
    let mut moves: Vec<_> = slides
        .filter(|(_, (next, _))| *next != board)
        .map(|(dir, (next, value))| (dir, next, value))
        .collect();
    moves.sort_by(|a, b| b.2.total_cmp(&a.2));
    let (enough, most) = allowance(model, board, goal, effort);
    let stakes = model.stakes(moves.first()?.2, model.ranks(board).max()?);
    let mut search = Search {
        model,
        goal,
        is_race: goal.is_some_and(Goal::is_race),
        stakes,
        cost: model.cost() + if goal.is_some() { GOAL_COST } else { 0 },
        horizon: 0,
        table: vec![
            Entry::default();
            (enough / model.cost() / 2)
                .clamp(256, 1 << 18)
                .next_power_of_two() as usize
        ],
        budget: Budget::cancellable(most, cancel),
    };
    if let Some(&(dir, ..)) = moves.iter().find(|(_, next, _)| search.wins(*next)) {
        return Some(dir);
    }
    let deepest = goal
        .and_then(|goal| goal.moves_left)
        .map_or(DEEPEST, |left| DEEPEST.min(left - 1));
    let mut choice = moves[0].0;
    while moves.len() > 1 && search.horizon < deepest && search.budget.spent() < enough {
        search.horizon += 1;
        for (_, next, value) in &mut moves {
            *value = search.chance(*next, search.horizon);
        }
        if search.budget.is_exhausted() {
            break;
        }
        // The sort is stable, so moves that all lose keep the order of the shallower search.
        moves.sort_by(|a, b| b.2.total_cmp(&a.2));
        let (_, _, best) = moves[0];
        let close = moves
            .iter()
            .filter(|&&(.., value)| value > best - stakes.eagerness);
        choice = close
            .min_by_key(|&&(_, next, _)| Reverse(points_in_notable_tiles(model, next)))
            .unwrap_or(&moves[0])
            .0;
        if !search.is_race && search.horizon > 1 {
            moves.retain(|&(.., value)| value >= best - stakes.margin);
        }
    }
    Some(choice)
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

    /// The value of a board that awaits a spawn, looking `depth` spawns ahead.
    fn chance(&mut self, board: M::Board, depth: u32) -> f32 {
        let model = self.model;
        let (key, depths) = (model.key(board), (self.horizon as u16, depth as u16));
        let slot =
            (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize & (self.table.len() - 1);
        if (self.table[slot].key, self.table[slot].depths) == (key, depths) {
            return self.table[slot].value;
        }
        if self.budget.is_exhausted() || self.is_hopeless(board, depth) {
            return self.stakes.lost;
        }
        // A 4 counts as two 2s, so that the rarer line is the shorter and all lines end on boards of
        // about the same sum. In a race, depth has to count moves.
        let after_a_four = depth.saturating_sub(if self.is_race { 1 } else { 2 });
        let (mut total, mut count) = (0.0, 0);
        model.spawns(board, |with_two, with_four| {
            let two = self.choose(with_two, depth - 1);
            count += 1;
            // At the horizon, 4s would double the work and hardly change the mean.
            total += match with_four.filter(|_| depth > 1) {
                Some(with_four) => {
                    two + CHANCE_OF_A_FOUR * (self.choose(with_four, after_a_four) - two)
                }
                None => two,
            };
        });
        self.budget
            .spend(count * if depth > 1 { 2 } else { 1 } * self.cost);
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
    fn choose(&mut self, board: M::Board, depth: u32) -> f32 {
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
            let larger = |a, b| if a > b { a } else { b };
            let [up, down, left, right] = slides;
            larger(
                larger(
                    larger(legal(up), legal(down)),
                    larger(legal(left), legal(right)),
                ),
                self.stakes.lost,
            )
        }
    }

    fn survive(&mut self, board: M::Board, mut slides: [(M::Board, f32); 4], depth: u32) -> f32 {
        // The likeliest move goes first, to set the bar for the others.
        for other in 1..slides.len() {
            if slides[other].0 != board && (slides[0].0 == board || slides[other].1 > slides[0].1) {
                slides.swap(0, other);
            }
        }
        let mut best = self.stakes.lost;
        for (next, value) in slides {
            if next != board && (best == self.stakes.lost || value >= best - self.stakes.margin) {
                best = best.max(self.chance(next, depth));
            }
        }
        best
    }

    /// No move is passed over here: an ugly one may be the only one that wins in time.
    fn race(&mut self, board: M::Board, slides: [(M::Board, f32); 4], depth: u32) -> f32 {
        let mut best = self.stakes.lost;
        for (next, value) in slides.into_iter().filter(|&(next, _)| next != board) {
            if depth > 0 {
                best = best.max(self.chance(next, depth));
            } else if value > best && !self.is_hopeless(next, 0) {
                best = value;
            }
        }
        best
    }
}
