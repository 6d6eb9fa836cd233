//! A random board for a route, without its tray.

use std::iter::successors;

use super::Recipe;
use crate::engine::{Dir, Grid, Pos, Random, Size};
use crate::games::pipes::rules::{Cell, Form, Hold, Openings, Pipes, Variant, distance};

/// The forms of the pipes that come with a board, each as often as it is likely.
const FORMS: [Form; 5] = [
    Form::Straight,
    Form::Straight,
    Form::Curve,
    Form::Curve,
    Form::Tee,
];

/// A board with its start and end far apart, short walls of rock, and some pipes.
pub fn scatter(size: Size, recipe: &Recipe, random: &mut Random) -> Pipes {
    let mut spots: Vec<Pos> = size.cells().collect();
    let least_distance = ((size.width + size.height - 2) * 3 / 5).max(2);
    let (start, end) = loop {
        let start = spots[random.below(spots.len())];
        let end = spots[random.below(spots.len())];
        if distance(start, end) >= least_distance {
            break (start, end);
        }
    };
    let mut cells = Grid::filled(size, Cell::Empty);
    cells[start] = Cell::Start;
    cells[end] = Cell::End;
    random.shuffle(&mut spots);
    build_walls(&mut cells, &spots, size.area() * recipe.rocks / 100, random);
    spots.retain(|&pos| {
        cells[pos] == Cell::Empty && distance(pos, start).min(distance(pos, end)) > 1
    });
    for &pos in spots.iter().rev().take(size.area() * recipe.pipes / 100) {
        cells[pos] = random_pipe(random);
    }
    Pipes::new(Variant::Route, cells, start)
}

/// Tries a wall from each of `spots` in turn, until the rocks are used up.
fn build_walls(cells: &mut Grid<Cell>, spots: &[Pos], mut rocks: usize, random: &mut Random) {
    let size = cells.size();
    for &spot in spots {
        if rocks == 0 {
            break;
        }
        let dir = Dir::ALL[random.below(4)];
        let length = (1 + random.below(4)).min(rocks);
        let wall: Vec<Pos> = successors(Some(spot), |&pos| size.step(pos, dir))
            .take(length)
            .collect();
        // Walls that do not touch never close a part of the board off.
        let is_clear = |&pos: &Pos| {
            cells[pos] == Cell::Empty && around(size, pos).all(|near| cells[near] != Cell::Rock)
        };
        if wall.iter().all(is_clear) {
            rocks -= wall.len();
            for pos in wall {
                cells[pos] = Cell::Rock;
            }
        }
    }
}

fn random_pipe(random: &mut Random) -> Cell {
    let form = FORMS[random.below(FORMS.len())];
    let rotations: Vec<Openings> = form.openings().rotations().collect();
    let hold = if random.percent(40) {
        Hold::Bolted
    } else {
        Hold::Fixed
    };
    Cell::Pipe(rotations[random.below(rotations.len())], hold)
}

/// The cells that share a side or a corner with `pos`.
fn around(size: Size, pos: Pos) -> impl Iterator<Item = Pos> {
    let span = |middle: u8| middle.saturating_sub(1)..=middle + 1;
    let block = span(pos.row).flat_map(move |row| span(pos.col).map(move |col| Pos::new(col, row)));
    block.filter(move |&near| size.contains(near))
}
