//! New routes. A board is scattered at random, and the solver then picks a tray that makes it a puzzle.

use super::bounds::{Bounds, Detail};
use super::search::{self, Link, cost};
use super::site::{Need, Site};
use super::{find, rebuilding};
use crate::engine::{Budget, Difficulty, Dir, Grid, Pos, Random, Size};
use crate::games::pipes::level::distance;
use crate::games::pipes::rules::{Cell, Form, Hold, Pipes, Tray, Variant, route_score};
use crate::games::pipes::solve::Puzzle;

/// Less than a hint gets, so that the hint can play every board that is made here.
const NODES_A_SEARCH: u64 = 300_000;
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
        let lopsided = (need.pipes / 5 + 1).saturating_sub(need.straights.min(need.curves));
        let off_theme = (need.curves < need.straights) != self.few_curves;
        (direct + self.detour).saturating_sub(need.pipes) + 2 * lopsided + 5 * u16::from(off_theme)
    }
}

struct Candidate {
    state: Pipes,
    route: Vec<Link>,
    /// Whether the tray rules out the shortest way, where the recipe asks for that.
    is_puzzle: bool,
    merit: i32,
}

pub fn generate(size: Size, difficulty: Difficulty, random: &mut Random) -> Puzzle {
    let recipe = Recipe::new(difficulty, random);
    let enough =
        (CELLS_TO_CHOOSE_FROM / size.area()).min(12) * (1 + usize::from(recipe.detour)) / 2;
    let (mut best, mut boards) = (None::<Candidate>, 0);
    let Candidate {
        mut state, route, ..
    } = loop {
        boards += 1;
        let new = candidate(scatter(size, &recipe, random), &recipe, random);
        best = best
            .into_iter()
            .chain(new)
            .max_by_key(|candidate| (candidate.is_puzzle, candidate.merit));
        if let Some(best) =
            best.take_if(|best| boards >= if best.is_puzzle { enough } else { MOST_BOARDS })
        {
            break best;
        }
    };
    state.par = Some(cost(&route).into());
    let spare = state.tray.total() - cost(&route);
    Puzzle {
        stars: [route_score(spare / 2), route_score(spare)],
        solution: rebuilding(&state, &route),
        state,
    }
}

/// A board with its start and end far apart, short walls of rock, and some pipes.
fn scatter(size: Size, recipe: &Recipe, random: &mut Random) -> Pipes {
    let mut spots: Vec<Pos> = size.cells().collect();
    let apart = ((size.width + size.height - 2) * 3 / 5).max(2);
    let (start, end) = loop {
        let (start, end) = (
            spots[random.below(spots.len())],
            spots[random.below(spots.len())],
        );
        if distance(start, end) >= apart {
            break (start, end);
        }
    };
    let mut cells = Grid::filled(size, Cell::Empty);
    (cells[start], cells[end]) = (Cell::Start, Cell::End);
    random.shuffle(&mut spots);
    let mut rocks = size.area() * recipe.rocks / 100;
    for &spot in &spots {
        if rocks == 0 {
            break;
        }
        let dir = Dir::ALL[random.below(4)];
        let length = (1 + random.below(4)).min(rocks);
        let wall: Vec<Pos> = std::iter::successors(Some(spot), |&pos| size.step(pos, dir))
            .take(length)
            .collect();
        // Walls that do not touch never close a part of the board off.
        let is_clear = |&pos: &Pos| {
            cells[pos] == Cell::Empty && around(size, pos).all(|near| cells[near] != Cell::Rock)
        };
        if wall.iter().all(is_clear) {
            rocks -= wall.len();
            wall.into_iter().for_each(|pos| cells[pos] = Cell::Rock);
        }
    }
    spots.retain(|&pos| {
        cells[pos] == Cell::Empty && distance(pos, start).min(distance(pos, end)) > 1
    });
    for &pos in spots.iter().rev().take(size.area() * recipe.pipes / 100) {
        let form = [
            Form::Straight,
            Form::Straight,
            Form::Curve,
            Form::Curve,
            Form::Tee,
        ][random.below(5)];
        let rotations: Vec<_> = form.openings().rotations().collect();
        let hold = if random.percent(40) {
            Hold::Bolted
        } else {
            Hold::Fixed
        };
        cells[pos] = Cell::Pipe(rotations[random.below(rotations.len())], hold);
    }
    Pipes::new(Variant::Route, cells, start)
}

/// The cells that share a side or a corner with `pos`.
fn around(size: Size, pos: Pos) -> impl Iterator<Item = Pos> {
    let span = |middle: u8| middle.saturating_sub(1)..=middle + 1;
    let block = span(pos.row).flat_map(move |row| span(pos.col).map(move |col| Pos::new(col, row)));
    block.filter(move |&near| size.contains(near))
}

/// Gives a board its tray, and judges the result.
fn candidate(mut state: Pipes, recipe: &Recipe, random: &mut Random) -> Option<Candidate> {
    let budget = || Budget::new(NODES_A_SEARCH);
    let direct = direct_pipes(&state)?;
    state.tray = ENDLESS;
    let site = Site::cleared(&state);
    let bounds = Bounds::new(&site, Detail::Full, &mut budget())?;
    let mut needs: Vec<Need> = Vec::new();
    for exit in site.exits(site.root()) {
        needs.extend(exit.branches().flat_map(|branch| bounds.of(branch)));
    }
    // A tray of exactly one of these allows no route with fewer pipes, or that route would be within it.
    let is_beaten = |need: &Need| {
        needs
            .iter()
            .any(|other| other.pipes < need.pipes && other.is_within(*need))
    };
    let mut trays: Vec<Need> = needs
        .iter()
        .filter(|need| !is_beaten(need))
        .copied()
        .collect();
    random.shuffle(&mut trays);
    let is_puzzle = |pipes: u16| recipe.detour == 0 || pipes > direct;
    let need = trays
        .into_iter()
        .min_by_key(|need| (!is_puzzle(need.pipes), recipe.flaws(*need, direct)))?;

    state.tray = Tray([need.straights, need.curves, 0, 0]);
    let opens_a_shortcut = |tray: Tray| {
        needs.iter().any(|other| {
            other.pipes < need.pipes
                && other.straights <= tray[Form::Straight]
                && other.curves <= tray[Form::Curve]
        })
    };
    for _ in 0..recipe.spare {
        let mut forms = [Form::Straight, Form::Curve];
        random.shuffle(&mut forms);
        let richer = forms.map(|form| {
            let mut tray = state.tray;
            tray[form] += 1;
            tray
        });
        let fair = richer
            .into_iter()
            .find(|&tray| recipe.detour == 0 || !opens_a_shortcut(tray));
        state.tray = fair.unwrap_or(state.tray);
    }

    let site = Site::cleared(&state);
    let route = find(&site, &mut budget())?;
    let borrowed = route.len() as i32 - i32::from(cost(&route));
    let ways = if recipe.detour == 0 {
        0
    } else {
        search::count(&site, MOST_WAYS_COUNTED, &mut budget())
    };
    let merit = i32::from(need.pipes) + 3 * borrowed
        - 2 * i32::from(recipe.flaws(need, direct))
        - ways as i32 / 4;
    Some(Candidate {
        is_puzzle: is_puzzle(cost(&route)),
        merit,
        state,
        route,
    })
}

/// The pipes on the shortest way over empty cells, whatever their forms.
fn direct_pipes(state: &Pipes) -> Option<u16> {
    let mut flooded = state.clone();
    for (pos, cell) in state.cells.iter().filter(|(_, cell)| cell.is_passable()) {
        flooded.cells[pos] = if *cell == Cell::Empty {
            Cell::Pipe(Form::Cross.openings(), Hold::Laid)
        } else {
            Cell::Rock
        };
    }
    flooded.water().arrivals[state.targets().next()?].map(|arrival| arrival.distance - 1)
}
