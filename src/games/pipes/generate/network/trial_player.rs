//! A player who deduces and never guesses, on a network that is a tree.
//!
//! It rules out each rotation that disagrees with a neighbor, makes a loop, or closes some pipes
//! off from the rest. Frozen, and not shared with the solver: one that deduced more would leave
//! other cells to rewire, and so change every seed's board.

use crate::engine::Dir;
use crate::games::pipes::rules::{Mesh, Openings};

/// The cells whose rotation cannot be deduced. `pipes` is the solved tree.
pub fn stuck_cells(mesh: &Mesh, pipes: &[Openings], bolted: &[usize]) -> Vec<usize> {
    let mut nodes = Vec::new();
    for (cell, &pipe) in pipes.iter().enumerate() {
        nodes.push(Node::new(mesh, cell, pipe, bolted.contains(&cell)));
    }
    let mut player = Player {
        mesh,
        nodes,
        pending: Vec::new(),
    };
    player.sweep(Check::Neighbors);
    while player.sweep(Check::Groups) {}
    let is_stuck = |&cell: &usize| player.nodes[cell].rotations.iter().flatten().count() > 1;
    (0..pipes.len()).filter(is_stuck).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Check {
    Neighbors,
    /// Also looks for loops, and for pipes that are closed off.
    Groups,
}

#[derive(Clone, Copy)]
struct Node {
    /// Those that are not yet ruled out.
    rotations: [Option<Openings>; 4],
    /// The sides known to be joined, and those known not to be.
    open: Openings,
    shut: Openings,
    /// Pipes known to be joined form a group. This leads to the one that keeps the group's counts.
    leader: u16,
    pipes: u16,
    /// The group's openings that are not yet known to be joined to anything.
    loose: u16,
}

impl Node {
    fn new(mesh: &Mesh, cell: usize, pipe: Openings, is_bolted: bool) -> Self {
        let mut rotations = pipe.rotations().take(if is_bolted { 1 } else { 4 });
        let is_edge = |&dir: &Dir| mesh.beside(cell, dir).is_none();
        Self {
            rotations: std::array::from_fn(|_| rotations.next()),
            open: Openings::NONE,
            shut: Dir::ALL.into_iter().filter(is_edge).collect(),
            leader: cell as u16,
            pipes: 1,
            loose: pipe.count(),
        }
    }
}

struct Player<'a> {
    mesh: &'a Mesh,
    nodes: Vec<Node>,
    /// Cells that have had news from a neighbor.
    pending: Vec<usize>,
}

impl Player<'_> {
    /// Looks at every cell that has a side in doubt. Returns whether it learned anything.
    fn sweep(&mut self, check: Check) -> bool {
        let is_in_doubt =
            |&cell: &usize| self.nodes[cell].open | self.nodes[cell].shut != Openings::ALL;
        let in_doubt: Vec<usize> = (0..self.nodes.len()).filter(is_in_doubt).collect();
        let mut learned = false;
        for first in in_doubt {
            self.revise(first, check);
            while let Some(cell) = self.pending.pop() {
                learned = true;
                self.revise(cell, check);
            }
        }
        learned
    }

    /// Narrows one cell's rotations, and tells its neighbors what all that are left agree on.
    fn revise(&mut self, cell: usize, check: Check) {
        let mut node = self.nodes[cell];
        let known = node.open | node.shut;
        let mut always = Openings::ALL;
        let mut ever = Openings::NONE;
        for rotation in &mut node.rotations {
            let Some(pipe) = *rotation else { continue };
            let agrees = pipe & known == node.open;
            if agrees && (check == Check::Neighbors || self.can_join(cell, pipe & !known)) {
                always = always & pipe;
                ever |= pipe;
            } else {
                *rotation = None;
            }
        }
        node.open = always;
        node.shut = !ever;
        self.nodes[cell] = node;

        let news = (node.open | node.shut) & !known;
        for dir in news.dirs() {
            let Some(next) = self.mesh.beside(cell, dir) else {
                continue;
            };
            let facing = Openings::of(dir.opposite());
            if always.has(dir) {
                self.nodes[next].open |= facing;
                self.join(cell, next);
            } else {
                self.nodes[next].shut |= facing;
            }
            self.pending.push(next);
        }
    }

    /// Whether new joints on these sides of a cell make no loop, and close no pipes off.
    fn can_join(&self, cell: usize, sides: Openings) -> bool {
        if sides == Openings::NONE {
            return true;
        }
        let mut groups = [self.leader(cell); 5];
        let mut count = 1;
        for next in sides.dirs().filter_map(|dir| self.mesh.beside(cell, dir)) {
            let group = self.leader(next);
            if groups[..count].contains(&group) {
                return false;
            }
            groups[count] = group;
            count += 1;
        }
        let mut loose = 0;
        let mut pipes = 0;
        for &group in &groups[..count] {
            loose += self.nodes[group].loose;
            pipes += self.nodes[group].pipes;
        }
        loose > 2 * sides.count() || usize::from(pipes) == self.nodes.len()
    }

    fn join(&mut self, first: usize, second: usize) {
        let mut groups = [self.leader(first), self.leader(second)];
        groups.sort_by_key(|&group| self.nodes[group].pipes);
        let [small, large] = groups;
        self.nodes[small].leader = large as u16;
        self.nodes[large].pipes += self.nodes[small].pipes;
        self.nodes[large].loose += self.nodes[small].loose;
        self.nodes[large].loose -= 2;
    }

    fn leader(&self, mut cell: usize) -> usize {
        while usize::from(self.nodes[cell].leader) != cell {
            cell = self.nodes[cell].leader.into();
        }
        cell
    }
}
