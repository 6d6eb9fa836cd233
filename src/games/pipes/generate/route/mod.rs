//! New routes. A board is scattered at random, and then given a tray that makes it a puzzle.

mod needs;
mod scatter;
mod trial_player;

use super::Puzzle;
use crate::engine::{Difficulty, Random, Size};
use crate::games::pipes::rules::{Cell, Form, Hold, Move, Pipes, Tray, route_score};
use needs::{Need, Needs};
use scatter::scatter;
use trial_player::Route;

/// The best of several boards is kept: about as many as have this many cells between them, and
/// more for a longer detour, which is rarer.
const CELLS_TO_CHOOSE_FROM: usize = 1200;
/// The smallest boards have no room for a detour. After this many, one without will do.
const MOST_BOARDS: usize = 400;
const MOST_WAYS_COUNTED: u32 = 40;
const ENDLESS: Tray = Tray([999, 999, 0, 0]);

struct Recipe {
    /// Rocks, and pipes that come with the board, for every 100 cells.
    rocks: usize,
    pipes: usize,
    /// How many more pipes than on the shortest way the tray should force.
    detour: u16,
    /// Pipes in the tray beyond par.
    spare: u16,
    /// Whether the tray should be short of curves, or else of straights. Left to chance, it would
    /// nearly always be straights, and every answer a zigzag.
    few_curves: bool,
}

impl Recipe {
    fn new(difficulty: Difficulty, random: &mut Random) -> Self {
        let few_curves = random.percent(55);
        match difficulty {
            Difficulty::Easy => Self {
                rocks: 20,
                pipes: 0,
                detour: 0,
                spare: 4,
                few_curves,
            },
            Difficulty::Normal => Self {
                rocks: 22,
                pipes: 4,
                detour: 2,
                spare: 2,
                few_curves,
            },
            Difficulty::Hard => Self {
                rocks: 24,
                pipes: 10,
                detour: 4,
                spare: 2,
                few_curves,
            },
        }
    }

    /// How far a route is from what is wanted. All straights or all curves make a dull one.
    fn flaws(&self, need: Need, direct: u16) -> u16 {
        let lopsided = (need.pipes() / 5 + 1).saturating_sub(need.straights.min(need.curves));
        let off_theme = (need.curves < need.straights) != self.few_curves;
        let too_short = (direct + self.detour).saturating_sub(need.pipes());
        too_short + 2 * lopsided + 5 * u16::from(off_theme)
    }

    /// Whether a route of this many pipes is longer than the shortest way, if it has to be.
    fn is_puzzle(&self, pipes: u16, direct: u16) -> bool {
        self.detour == 0 || pipes > direct
    }
}

struct Candidate {
    state: Pipes,
    route: Route,
    /// Whether the tray rules out the shortest way, where the recipe asks for that.
    is_puzzle: bool,
    merit: i32,
}

impl Candidate {
    fn rating(&self) -> (bool, i32) {
        (self.is_puzzle, self.merit)
    }
}

pub fn generate(size: Size, difficulty: Difficulty, random: &mut Random) -> Puzzle {
    let recipe = Recipe::new(difficulty, random);
    let Candidate {
        mut state, route, ..
    } = best_candidate(size, &recipe, random);
    state.par = Some(route.cost.into());
    let spare = state.tray.total() - route.cost;
    Puzzle {
        stars: [route_score(spare / 2), route_score(spare)],
        solution: solution(&state, &route),
        state,
    }
}

fn best_candidate(size: Size, recipe: &Recipe, random: &mut Random) -> Candidate {
    let enough =
        (CELLS_TO_CHOOSE_FROM / size.area()).min(12) * (1 + usize::from(recipe.detour)) / 2;
    let mut best: Option<Candidate> = None;
    let mut boards = 0;
    loop {
        boards += 1;
        let board = scatter(size, recipe, random);
        if let Some(new) = candidate(board, recipe, random)
            && best
                .as_ref()
                .is_none_or(|best| new.rating() >= best.rating())
        {
            best = Some(new);
        }
        let has_puzzle = best.as_ref().is_some_and(|best| best.is_puzzle);
        let wanted = if has_puzzle { enough } else { MOST_BOARDS };
        if boards >= wanted
            && let Some(best) = best
        {
            return best;
        }
    }
}

/// Gives a board its tray, and judges the result.
fn candidate(mut state: Pipes, recipe: &Recipe, random: &mut Random) -> Option<Candidate> {
    let direct = direct_pipes(&state)?;
    let choices = Needs::new(&state, ENDLESS)?.of_whole_routes();
    let need = choose_need(&choices, recipe, direct, random)?;
    state.tray = choose_tray(need, &choices, recipe, random);

    let needs = Needs::new(&state, state.tray)?;
    let route = trial_player::cheapest_route(&needs)?;
    let borrowed = route.cells.len() as i32 - i32::from(route.cost);
    let ways = if recipe.detour == 0 {
        0
    } else {
        trial_player::count_routes(&needs, MOST_WAYS_COUNTED)
    };
    let flaws = i32::from(recipe.flaws(need, direct));
    Some(Candidate {
        is_puzzle: recipe.is_puzzle(route.cost, direct),
        merit: i32::from(need.pipes()) + 3 * borrowed - 2 * flaws - ways as i32 / 4,
        state,
        route,
    })
}

/// The mix of straights and curves that the puzzle's answer should take.
fn choose_need(
    choices: &[Need],
    recipe: &Recipe,
    direct: u16,
    random: &mut Random,
) -> Option<Need> {
    // A tray of exactly one of these allows no route with fewer pipes.
    let mut cheapest = choices.to_vec();
    cheapest.retain(|&need| !allows_shortcut(need.as_tray(), need, choices));
    random.shuffle(&mut cheapest);
    cheapest.into_iter().min_by_key(|&need| {
        let is_puzzle = recipe.is_puzzle(need.pipes(), direct);
        (!is_puzzle, recipe.flaws(need, direct))
    })
}

/// What `need` takes, and spare pipes that do not spoil the detour.
fn choose_tray(need: Need, choices: &[Need], recipe: &Recipe, random: &mut Random) -> Tray {
    let mut tray = need.as_tray();
    for _ in 0..recipe.spare {
        let mut forms = [Form::Straight, Form::Curve];
        random.shuffle(&mut forms);
        for form in forms {
            let mut richer = tray;
            richer[form] += 1;
            if recipe.detour == 0 || !allows_shortcut(richer, need, choices) {
                tray = richer;
                break;
            }
        }
    }
    tray
}

/// Whether the tray pays for one of `choices` that has fewer pipes than `need`.
fn allows_shortcut(tray: Tray, need: Need, choices: &[Need]) -> bool {
    choices
        .iter()
        .any(|other| other.pipes() < need.pipes() && other.fits(tray))
}

/// The pipes on the shortest way over empty cells, whatever their forms.
fn direct_pipes(state: &Pipes) -> Option<u16> {
    let mut flooded = state.clone();
    for (pos, cell) in state.cells.iter() {
        match cell {
            Cell::Empty => flooded.cells[pos] = Cell::Pipe(Form::Cross.openings(), Hold::Laid),
            Cell::Pipe(..) => flooded.cells[pos] = Cell::Rock,
            Cell::Rock | Cell::Start | Cell::End => {}
        }
    }
    let end = state.targets().next()?;
    let arrival = flooded.water().arrivals[end]?;
    Some(arrival.distance - 1)
}

/// The moves that lay and turn a route's pipes from the start outward, and then the flow.
fn solution(state: &Pipes, route: &Route) -> Vec<Move> {
    let mut line = Vec::new();
    for &(pos, sides) in &route.cells {
        match state.cells[pos].pipe() {
            Some(pipe) => {
                let turned = pipe.turned_to_cover(sides).unwrap_or(pipe);
                line.extend(Move::turns(pos, pipe, turned));
            }
            None => line.push(Move::Lay(pos, sides)),
        }
    }
    line.push(Move::Flow);
    line
}
