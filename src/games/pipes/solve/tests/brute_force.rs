//! Both solvers against trying every layout, judged by the rules alone.

use super::{generated, solution_count, solved};
use crate::engine::level::Loader;
use crate::engine::{Difficulty, Dir, Grid, Pos, Random, Size};
use crate::games::pipes::level::middle;
use crate::games::pipes::rules::{
    Cell, Form, Hold, Openings, Pipes, Tray, Turn, Variant, neighbor,
};

fn rotations(cell: Cell) -> Vec<Cell> {
    match cell {
        Cell::Pipe(pipe, Hold::Fixed) => pipe
            .rotations()
            .map(|pipe| Cell::Pipe(pipe, Hold::Fixed))
            .collect(),
        _ => vec![cell],
    }
}

/// Decides each cell that the water comes up against in every way, since no other cell matters.
fn fewest_pipes(state: &mut Pipes, decided: &mut Grid<bool>, best: &mut Option<usize>) {
    if best.is_some_and(|best| state.laid_count() >= best) {
        return;
    }
    if state.works() {
        *best = Some(state.laid_count());
        return;
    }
    let size = state.cells.size();
    let feeders = state
        .water()
        .order
        .into_iter()
        .filter(|&pos| state.cells[pos] != Cell::End);
    let mut beside = feeders.flat_map(|pos| {
        state.cells[pos]
            .openings()
            .dirs()
            .filter_map(move |dir| size.step(pos, dir))
    });
    let Some(pos) = beside.find(|&pos| !decided[pos] && state.cells[pos].is_passable()) else {
        return;
    };
    let (cell, tray) = (state.cells[pos], state.tray);
    decided[pos] = true;
    for choice in rotations(cell) {
        state.cells[pos] = choice;
        fewest_pipes(state, decided, best);
    }
    for form in Form::ALL
        .into_iter()
        .filter(|&form| cell == Cell::Empty && tray[form] > 0)
    {
        state.tray.take(form);
        for pipe in form.openings().rotations() {
            state.cells[pos] = Cell::Pipe(pipe, Hold::Laid);
            fewest_pipes(state, decided, best);
        }
        state.tray = tray;
    }
    (state.cells[pos], decided[pos]) = (cell, false);
}

fn random_route(random: &mut Random) -> Pipes {
    let size = Size::new(3 + random.below(2) as u8, 2 + random.below(2) as u8);
    let mut cells = Grid::from_fn(size, |_| {
        let pipe: Openings = Dir::ALL
            .into_iter()
            .filter(|_| random.percent(55))
            .collect();
        match random.below(10) {
            0 => Cell::Rock,
            1 | 2 if pipe != Openings::NONE => Cell::Pipe(pipe, Hold::Fixed),
            3 if pipe != Openings::NONE => Cell::Pipe(pipe, Hold::Bolted),
            _ => Cell::Empty,
        }
    });
    let mut spots: Vec<Pos> = size.cells().collect();
    random.shuffle(&mut spots);
    cells[spots[0]] = Cell::Start;
    spots[1..2 + random.below(3)]
        .iter()
        .for_each(|&pos| cells[pos] = Cell::End);
    let mut tray = Tray::default();
    for _ in 0..2 + random.below(4) {
        tray[Form::ALL[[0, 0, 0, 1, 1, 1, 1, 2, 2, 3][random.below(10)]]] += 1;
    }
    Pipes {
        tray,
        ..Pipes::new(Variant::Route, cells, spots[0])
    }
}

#[test]
fn routes_agree_on_solvability_and_the_fewest_pipes() {
    let mut solvable = 0;
    for seed in 0..3000 {
        let (state, mut best) = (random_route(&mut Random::new(seed)), None);
        fewest_pipes(
            &mut state.clone(),
            &mut Grid::filled(state.cells.size(), false),
            &mut best,
        );
        assert_eq!(
            solved(&state).map(|end| end.laid_count()),
            best,
            "{:?} {:?}",
            state.board(),
            state.tray
        );
        solvable += usize::from(best.is_some());
    }
    assert!((1000..2500).contains(&solvable), "{solvable}");
}

/// Turns the cells from `index` on in every way that leaves the cells before them with nothing loose.
fn layouts(state: &mut Pipes, index: usize) -> usize {
    let size = state.cells.size();
    let Some(pos) = size.cells().nth(index) else {
        return state.works().into();
    };
    let (cell, mut count) = (state.cells[pos], 0);
    for choice in rotations(cell) {
        state.cells[pos] = choice;
        let agrees = |dir: Dir| match neighbor(size, state.wrap, pos, dir) {
            Some(next) => {
                next > pos
                    || state.cells[next].openings().has(dir.opposite())
                        == choice.openings().has(dir)
            }
            None => !choice.openings().has(dir),
        };
        if Dir::ALL.into_iter().all(agrees) {
            count += layouts(state, index + 1);
        }
    }
    state.cells[pos] = cell;
    count
}

/// Random joints, which may make loops or leave islands; then some pipes are turned, bolted or spoiled.
fn random_network(size: Size, random: &mut Random) -> Pipes {
    let wrap = size.width.min(size.height) >= 3 && random.percent(50);
    let mut pipes = Grid::filled(size, Openings::NONE);
    for (pos, dir) in size
        .cells()
        .flat_map(|pos| [(pos, Dir::Right), (pos, Dir::Down)])
    {
        if let Some(next) =
            neighbor(size, wrap, pos, dir).filter(|_| random.percent(if wrap { 55 } else { 70 }))
        {
            pipes[pos] = pipes[pos] | Openings::of(dir);
            pipes[next] = pipes[next] | Openings::of(dir.opposite());
        }
    }
    let cells = Grid::from_fn(size, |pos| match (pipes[pos], random.below(60)) {
        (Openings::NONE, _) => Cell::Rock,
        (_, 0) => Cell::Pipe(Form::Curve.openings(), Hold::Fixed),
        (pipe, 1..3) => Cell::Pipe(pipe, Hold::Bolted),
        (pipe, turns) => Cell::Pipe(
            (0..turns).fold(pipe, |pipe, _| pipe.turned(Turn::Back)),
            Hold::Fixed,
        ),
    });
    let source = middle(&cells);
    Pipes {
        wrap,
        ..Pipes::new(Variant::Network, cells, source)
    }
}

#[test]
fn networks_agree_on_the_number_of_solutions() {
    // Boards with none, one and several.
    let mut kinds = [0; 3];
    for seed in 0..4000 {
        let mut random = Random::new(seed);
        let state = random_network(
            Size::new(3 + random.below(3) as u8, 2 + random.below(3) as u8),
            &mut random,
        );
        if state.works() {
            continue;
        }
        let count = layouts(&mut state.clone(), 0);
        assert_eq!(
            (solution_count(&state), solved(&state).is_some()),
            (count, count > 0),
            "{:?}",
            state.board()
        );
        kinds[count.min(2)] += 1;
    }
    assert!(kinds.iter().all(|&boards| boards > 100), "{kinds:?}");
}

#[test]
fn generated_networks_have_one_solution_by_brute_force_too() {
    for seed in 0..300 {
        let size = Size::new(2 + seed as u8 % 4, 2 + (seed / 4 % 4) as u8);
        let (_, mut state) = generated("network", size, Difficulty::ALL[seed as usize % 3], seed);
        assert_eq!(layouts(&mut state, 0), 1, "{:?}", state.board());
    }
}

#[test]
fn large_networks_with_loops_and_several_solutions_get_a_verdict() {
    let size = Size::new(26, 26);
    let mut solvable = 0;
    for seed in (0..60).step_by(2) {
        let (mut random, mut state) = (
            Random::new(seed),
            generated("network", size, Difficulty::ALL[seed as usize % 3], seed).1,
        );
        state = solved(&state).unwrap();
        // More joints in a solved network leave it solved.
        for (pos, dir) in size
            .cells()
            .flat_map(|pos| [(pos, Dir::Right), (pos, Dir::Down)])
        {
            if let Some(next) =
                neighbor(size, state.wrap, pos, dir).filter(|_| random.percent(seed))
            {
                for (end, dir) in [(pos, dir), (next, dir.opposite())] {
                    state.cells[end] =
                        Cell::Pipe(state.cells[end].openings() | Openings::of(dir), Hold::Fixed);
                }
            }
        }
        let cells = Grid::from_fn(size, |pos| {
            random.pick(&rotations(state.cells[pos])).unwrap()
        });
        solvable += usize::from(
            solved(&Pipes {
                cells,
                tally: Default::default(),
                ..state
            })
            .is_some(),
        );
    }
    assert_eq!(solvable, 30);
}
