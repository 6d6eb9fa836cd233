//! Both solvers against trying every layout, judged by the rules alone.

use std::cell::RefCell;

use proptest::array::{uniform2, uniform4};
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::solution_count;
use crate::engine::testing::seeded;
use crate::engine::{Dir, Grid, Pos, Size};
use crate::games::pipes::level::default_source;
use crate::games::pipes::rules::{
    Cell, Form, Hold, Mesh, Openings, Pipes, SHORTEST_WRAPPED_SIDE, Turn, Variant,
};
use crate::games::pipes::testing::{generated, requests, solved};

fn rotations(cell: Cell) -> Vec<Cell> {
    match cell {
        Cell::Pipe(pipe, Hold::Fixed) => pipe
            .rotations()
            .map(|pipe| Cell::Pipe(pipe, Hold::Fixed))
            .collect(),
        _ => vec![cell],
    }
}

/// A cell that the water comes up against, and that has not been decided.
fn next_undecided(state: &Pipes, decided: &Grid<bool>) -> Option<Pos> {
    for pos in state.water().order {
        if state.cells[pos] == Cell::End {
            continue;
        }
        for dir in state.cells[pos].openings().dirs() {
            if let Some(next) = state.cells.size().step(pos, dir)
                && !decided[next]
                && state.cells[next].is_passable()
            {
                return Some(next);
            }
        }
    }
    None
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
    let Some(pos) = next_undecided(state, decided) else {
        return;
    };
    let cell = state.cells[pos];
    decided[pos] = true;
    for choice in rotations(cell) {
        state.cells[pos] = choice;
        fewest_pipes(state, decided, best);
    }
    if cell == Cell::Empty {
        for form in state.tray.forms() {
            state.tray[form] -= 1;
            for pipe in form.openings().rotations() {
                state.cells[pos] = Cell::Pipe(pipe, Hold::Laid);
                fewest_pipes(state, decided, best);
            }
            state.tray[form] += 1;
        }
    }
    state.cells[pos] = cell;
    decided[pos] = false;
}

fn pipes() -> impl Strategy<Value = Openings> {
    let open_sides = |is_open: [bool; 4]| {
        Dir::ALL
            .into_iter()
            .filter(|&dir| is_open[dir as usize])
            .collect()
    };
    uniform4(weighted(0.55))
        .prop_map(open_sides)
        .prop_filter("a pipe has an opening", |&pipe| pipe != Openings::NONE)
}

fn route_cells() -> impl Strategy<Value = Cell> {
    prop_oneof![
        6 => Just(Cell::Empty),
        1 => Just(Cell::Rock),
        2 => pipes().prop_map(|pipe| Cell::Pipe(pipe, Hold::Fixed)),
        1 => pipes().prop_map(|pipe| Cell::Pipe(pipe, Hold::Bolted)),
    ]
}

fn tray_forms() -> impl Strategy<Value = Form> {
    prop_oneof![
        3 => Just(Form::Straight),
        4 => Just(Form::Curve),
        2 => Just(Form::Tee),
        1 => Just(Form::Cross),
    ]
}

fn routes() -> impl Strategy<Value = Pipes> {
    (3..=4u8, 2..=3u8).prop_flat_map(|(width, height)| {
        let size = Size::new(width, height);
        let cells = vec(route_cells(), size.area());
        let spots = Just(Vec::from_iter(size.cells())).prop_shuffle();
        let forms = vec(tray_forms(), 2..=5);
        (cells, spots, 1..=3usize, forms).prop_map(move |(cells, spots, ends, forms)| {
            let cells = Grid::from_fn(size, |pos| cells[size.index(pos)]);
            let mut state = Pipes::new(Variant::Route, cells, spots[0]);
            state.cells[spots[0]] = Cell::Start;
            for &pos in &spots[1..=ends] {
                state.cells[pos] = Cell::End;
            }
            for form in forms {
                state.tray[form] += 1;
            }
            state
        })
    })
}

#[test]
fn routes_agree_on_solvability_and_the_fewest_pipes() {
    let solvable = RefCell::new(0);
    proptest!(seeded(3000), |(state in routes())| {
        let mut decided = Grid::filled(state.cells.size(), false);
        let mut best = None;
        fewest_pipes(&mut state.clone(), &mut decided, &mut best);
        prop_assert_eq!(solved(&state).map(|end| end.laid_count()), best);
        *solvable.borrow_mut() += usize::from(best.is_some());
    });
    let solvable = solvable.into_inner();
    assert!((1000..2500).contains(&solvable), "{solvable}");
}

pub fn layout_count(state: &Pipes) -> usize {
    let mesh = state.mesh();
    layouts_from(&mut state.clone(), &mesh, 0)
}

/// Turns the cells from `index` on in every way that leaves the cells before them with nothing
/// loose.
fn layouts_from(state: &mut Pipes, mesh: &Mesh, index: usize) -> usize {
    if index == mesh.size.area() {
        return state.works().into();
    }
    let pos = mesh.pos(index);
    let cell = state.cells[pos];
    let mut count = 0;
    for choice in rotations(cell) {
        state.cells[pos] = choice;
        let agrees = |dir: Dir| {
            let is_open = choice.openings().has(dir);
            match mesh.beside(index, dir) {
                Some(next) if next > index => true,
                Some(next) => state.cells.values()[next].openings().has(dir.opposite()) == is_open,
                None => !is_open,
            }
        };
        if Dir::ALL.into_iter().all(agrees) {
            count += layouts_from(state, mesh, index + 1);
        }
    }
    state.cells[pos] = cell;
    count
}

/// For each cell, whether it is joined to the right and whether downward.
fn joints(size: Size, chance: f64) -> impl Strategy<Value = Vec<[bool; 2]>> {
    vec(uniform2(weighted(chance)), size.area())
}

fn add_joints(pipes: &mut [Openings], mesh: &Mesh, joints: &[[bool; 2]]) {
    for (cell, &[right, down]) in joints.iter().enumerate() {
        for (dir, is_joined) in [(Dir::Right, right), (Dir::Down, down)] {
            if is_joined && let Some(next) = mesh.beside(cell, dir) {
                pipes[cell] |= Openings::of(dir);
                pipes[next] |= Openings::of(dir.opposite());
            }
        }
    }
}

/// What is done to a pipe of a finished network.
#[derive(Clone, Copy, Debug)]
enum Change {
    Turn(u8),
    Bolt,
    SwapForCurve,
}

impl Change {
    fn applied_to(self, pipe: Openings) -> Cell {
        match self {
            _ if pipe == Openings::NONE => Cell::Rock,
            Self::Turn(times) => {
                let turned = (0..times).fold(pipe, |pipe, _| pipe.turned(Turn::Back));
                Cell::Pipe(turned, Hold::Fixed)
            }
            Self::Bolt => Cell::Pipe(pipe, Hold::Bolted),
            Self::SwapForCurve => Cell::Pipe(Form::Curve.openings(), Hold::Fixed),
        }
    }
}

fn changes() -> impl Strategy<Value = Change> {
    prop_oneof![
        57 => (0..4u8).prop_map(Change::Turn),
        2 => Just(Change::Bolt),
        1 => Just(Change::SwapForCurve),
    ]
}

/// Random joints, which may make loops or leave islands, and then a change to every pipe.
pub fn networks() -> impl Strategy<Value = Pipes> {
    (3..=5u8, 2..=4u8, any::<bool>()).prop_flat_map(|(width, height, wrap)| {
        let size = Size::new(width, height);
        let wrap = wrap && height >= SHORTEST_WRAPPED_SIDE;
        let joints = joints(size, if wrap { 0.55 } else { 0.7 });
        let barriers = vec((any::<Index>(), select(vec![Dir::Right, Dir::Down])), 0..2);
        (joints, vec(changes(), size.area()), barriers).prop_map(
            move |(joints, changes, barriers)| {
                let mut pipes = vec![Openings::NONE; size.area()];
                add_joints(&mut pipes, &Mesh::new(size, wrap), &joints);
                let cells = Grid::from_fn(size, |pos| {
                    let index = size.index(pos);
                    changes[index].applied_to(pipes[index])
                });
                let source = default_source(&cells);
                let mut state = Pipes {
                    wrap,
                    ..Pipes::new(Variant::Network, cells, source)
                };
                for (cell, dir) in barriers {
                    let pos = *cell.get(&Vec::from_iter(size.cells()));
                    state.barriers.add(pos, Openings::of(dir));
                }
                state
            },
        )
    })
}

#[test]
fn networks_agree_on_the_number_of_solutions() {
    // Boards with none, one and several.
    let kinds = RefCell::new([0; 3]);
    proptest!(seeded(6000), |(state in networks())| {
        prop_assume!(!state.works());
        let count = layout_count(&state);
        prop_assert_eq!(solution_count(&state), count);
        let end = solved(&state);
        prop_assert_eq!(end.is_some(), count > 0);
        if let Some(end) = end {
            prop_assert!(end.groups().faults.values().iter().all(Option::is_none));
        }
        kinds.borrow_mut()[count.min(2)] += 1;
    });
    let kinds = kinds.into_inner();
    assert!(kinds.iter().all(|&boards| boards > 100), "{kinds:?}");
}

fn small_sizes() -> impl Strategy<Value = Size> {
    (2..=5u8, 2..=5u8).prop_map(|(width, height)| Size::new(width, height))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn generated_networks_have_one_solution_by_brute_force_too(
        request in prop_oneof![requests("network", small_sizes()), requests("barriers", small_sizes())],
    ) {
        let (_, state) = generated(&request);
        prop_assert_eq!(layout_count(&state), 1);
    }
}

const LARGEST: Size = Size::new(26, 26);

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn large_networks_with_loops_and_several_solutions_get_a_verdict(
        request in requests("network", Just(LARGEST)),
        joints in (0.0..0.6).prop_flat_map(|chance| joints(LARGEST, chance)),
        picks in vec(any::<Index>(), LARGEST.area()),
    ) {
        let (_, mut state) = generated(&request);
        let won = solved(&state).unwrap();
        let mut pipes = Vec::from_iter(won.cells.values().iter().map(|cell| cell.openings()));
        // More joints in a solved network leave it solved.
        add_joints(&mut pipes, &Mesh::new(LARGEST, state.wrap), &joints);
        state.cells = Grid::from_fn(LARGEST, |pos| {
            let index = LARGEST.index(pos);
            *picks[index].get(&rotations(Cell::Pipe(pipes[index], Hold::Fixed)))
        });
        prop_assert!(solved(&state).is_some());
    }
}
