//! Barriers for a new network: a few at random, and one more wherever deduction gets stuck.

use super::tree::Tree;
use super::trial_player::stuck_cells;
use crate::engine::{Difficulty, Dir, Random};
use crate::games::pipes::rules::{Barriers, Mesh, Openings};

pub fn raise(tree: &Tree, difficulty: Difficulty, random: &mut Random) -> Barriers {
    let percent = match difficulty {
        Difficulty::Easy => 35,
        Difficulty::Normal => 18,
        Difficulty::Hard => 8,
    };
    let mut mesh = tree.mesh.clone();
    let cells = Vec::from_iter(0..mesh.size.area());
    for (cell, dir) in gaps(tree, &mesh, &cells) {
        if matches!(dir, Dir::Right | Dir::Down) && random.percent(percent) {
            mesh.part(cell, dir);
        }
    }
    // A cell with barriers on all of its closed sides has one way to lie, so this ends.
    loop {
        let stuck = stuck_cells(&mesh, &tree.pipes, &[]);
        let Some((cell, dir)) = random.pick(&gaps(tree, &mesh, &stuck)) else {
            break;
        };
        mesh.part(cell, dir);
    }
    let mut barriers = Barriers::default();
    for cell in cells {
        let is_parted = |&dir: &Dir| mesh.beside(cell, dir) != tree.mesh.beside(cell, dir);
        let sides: Openings = Dir::ALL.into_iter().filter(is_parted).collect();
        barriers.add(mesh.pos(cell), sides);
    }
    barriers
}

/// The sides of these cells where a barrier could stand.
fn gaps(tree: &Tree, mesh: &Mesh, cells: &[usize]) -> Vec<(usize, Dir)> {
    let closed = |&cell: &usize| (!tree.pipes[cell]).dirs().map(move |dir| (cell, dir));
    let has_neighbor = |&(cell, dir): &(usize, Dir)| mesh.beside(cell, dir).is_some();
    cells.iter().flat_map(closed).filter(has_neighbor).collect()
}
