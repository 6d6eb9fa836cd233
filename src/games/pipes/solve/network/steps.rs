//! Deduction as a person does it: by one named rule at a time, the simplest first.
//!
//! It starts from nothing, and never looks at how the player has turned a pipe. So what it says
//! holds whatever they have got wrong.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use strum::IntoStaticStr;

use super::at_first_sight;
use super::deduce::{Knowledge, Obstacle};
use crate::engine::{Dir, Pos};
use crate::games::pipes::rules::{Cell, Hold, Mesh, Openings, Pipes};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Rule {
    /// The border, a barrier or a rock.
    Edge,
    Neighbor,
    Island,
    Loop,
    /// None of the others decides the pipe.
    Trial,
}

/// Why a pipe can lie only one way.
#[derive(Clone, Debug)]
pub struct Deduction {
    pub pos: Pos,
    pub rule: Rule,
    /// The sides that have no pipe to join.
    pub walls: Openings,
    /// The sides whose pipes are sure to join it, and sure not to. They are as few as will do.
    pub joins: Openings,
    pub avoids: Openings,
    /// The pipes that other ways would close off, and those of the loops that they would make.
    pub island: BTreeSet<Pos>,
    pub ring: BTreeSet<Pos>,
}

/// The first of the `wanted` pipes to be worked out. `None` if there is none, or if the network
/// contradicts itself.
pub fn simplest(state: &Pipes, is_wanted: impl Fn(Pos) -> bool) -> Option<Deduction> {
    let mesh = state.mesh();
    let mut steps = Steps::new(state, &mesh)?;
    let is_wanted = |&cell: &usize| is_wanted(mesh.pos(cell));
    // Among equals a pin comes first, since it misleads, and then a corner.
    let order = |it: &Deduction| {
        let is_pinned = matches!(state.cells[it.pos], Cell::Pipe(_, Hold::Pinned));
        (it.rule, !is_pinned, Reverse(it.walls.count()))
    };
    while let Some(settled) = steps.advance() {
        let wanted = settled.into_iter().filter(is_wanted);
        if let Some(first) = wanted.map(|cell| steps.deduction(cell)).min_by_key(order) {
            return Some(first);
        }
    }
    let knowledge = &steps.knowledge;
    let undecided = knowledge.undecided().filter(is_wanted);
    let cell = undecided.min_by_key(|&cell| knowledge.options(cell).all().len())?;
    Some(steps.bare(cell, Rule::Trial))
}

struct Steps<'a> {
    state: &'a Pipes,
    mesh: &'a Mesh,
    knowledge: Knowledge<'a>,
    /// What was known before the last round.
    earlier: Knowledge<'a>,
    /// By cell, the rotations that an island or a loop has ruled out.
    blocked: Vec<Vec<(Openings, Obstacle)>>,
}

impl<'a> Steps<'a> {
    fn new(state: &'a Pipes, mesh: &'a Mesh) -> Option<Self> {
        let mut knowledge = at_first_sight(state, mesh, &[Hold::Bolted])?;
        for cell in 0..mesh.size.area() {
            let options = knowledge.options(cell);
            knowledge.narrow(cell, options, &mut Vec::new()).ok()?;
        }
        Some(Self {
            state,
            mesh,
            earlier: knowledge.clone(),
            knowledge,
            blocked: vec![Vec::new(); mesh.size.area()],
        })
    }

    /// Applies everywhere at once the simplest rule that rules anything out. Returns the cells that
    /// this settles, or `None` if no rule helps.
    fn advance(&mut self) -> Option<Vec<usize>> {
        let mut ruled_out = Vec::new();
        for cell in self.knowledge.undecided() {
            for &pipe in self.knowledge.options(cell).all() {
                ruled_out.extend(self.objection(cell, pipe).map(|rule| (rule, cell, pipe)));
            }
        }
        let (simplest, ..) = *ruled_out.iter().min_by_key(|(rule, ..)| *rule)?;
        ruled_out.retain(|&(rule, ..)| rule == simplest);
        self.earlier = self.knowledge.clone();
        let mut settled = Vec::new();
        for (rule, cell, pipe) in ruled_out {
            match rule {
                Rule::Island => self.blocked[cell].push((pipe, Obstacle::Island)),
                Rule::Loop => self.blocked[cell].push((pipe, Obstacle::Loop)),
                _ => {}
            }
            let options = self.knowledge.options(cell).only(|other| other != pipe);
            self.knowledge.narrow(cell, options, &mut Vec::new()).ok()?;
            if options.all().len() == 1 {
                settled.push(cell);
            }
        }
        Some(settled)
    }

    /// The simplest rule against a rotation.
    fn objection(&self, cell: usize, pipe: Openings) -> Option<Rule> {
        let (open, shut) = self.knowledge.sides(cell);
        if pipe & (open | shut) != open {
            let meets_wall = pipe & self.walls(cell) != Openings::NONE;
            return Some(if meets_wall {
                Rule::Edge
            } else {
                Rule::Neighbor
            });
        }
        Some(match self.knowledge.obstacle(cell, pipe & !open)? {
            Obstacle::Island => Rule::Island,
            Obstacle::Loop => Rule::Loop,
        })
    }

    fn walls(&self, cell: usize) -> Openings {
        let has_pipe = |next: usize| self.state.cells.values()[next].pipe().is_some();
        let is_wall = |&dir: &Dir| !self.mesh.beside(cell, dir).is_some_and(has_pipe);
        Dir::ALL.into_iter().filter(is_wall).collect()
    }

    fn bare(&self, cell: usize, rule: Rule) -> Deduction {
        Deduction {
            pos: self.mesh.pos(cell),
            rule,
            walls: self.walls(cell),
            joins: Openings::NONE,
            avoids: Openings::NONE,
            island: BTreeSet::new(),
            ring: BTreeSet::new(),
        }
    }

    /// For a cell that the last round has settled.
    fn deduction(&self, cell: usize) -> Deduction {
        let mut deduction = self.bare(cell, Rule::Edge);
        let right = self.knowledge.options(cell).all()[0];
        let fits_walls = |pipe: &Openings| *pipe & deduction.walls == Openings::NONE;
        let mut others: Vec<Openings> = right.rotations().skip(1).filter(fits_walls).collect();
        let told = self.told_sides(cell);
        let differs = |pipe: Openings, sides: Openings| pipe & sides != right & sides;
        for &(pipe, obstacle) in &self.blocked[cell] {
            if differs(pipe, told) {
                continue;
            }
            others.retain(|&other| other != pipe);
            match obstacle {
                Obstacle::Island => deduction.island.extend(self.closed_off(cell, pipe)),
                Obstacle::Loop => deduction.ring.extend(self.ring(cell, pipe)),
            }
        }
        // What must be joined is easier to see than what must not, so that is given up last.
        let mut needed = told;
        for dir in (told & !right).dirs().chain((told & right).dirs()) {
            let fewer = needed & !Openings::of(dir);
            if others.iter().all(|&pipe| differs(pipe, fewer)) {
                needed = fewer;
            }
        }
        deduction.joins = needed & right;
        deduction.avoids = needed & !right;
        deduction.rule = if !deduction.ring.is_empty() {
            Rule::Loop
        } else if !deduction.island.is_empty() {
            Rule::Island
        } else if needed != Openings::NONE {
            Rule::Neighbor
        } else {
            Rule::Edge
        };
        deduction
    }

    /// The sides on which, before the last round, the neighbor had no choice. One that is itself
    /// undecided counts only where nothing else rules a rotation out: two taps that must not face
    /// each other are an island, whichever of them is looked at.
    fn told_sides(&self, cell: usize) -> Openings {
        let right = self.knowledge.options(cell).all()[0];
        let tells = |&dir: &Dir| {
            let Some(next) = self.mesh.beside(cell, dir) else {
                return false;
            };
            let options = self.earlier.options(next);
            let agrees = |pipe: &Openings| pipe.has(dir.opposite()) == right.has(dir);
            let is_own_finding = || {
                let mut blocked = self.blocked[cell].iter();
                right.count() == 1 && blocked.any(|(pipe, _)| pipe.has(dir))
            };
            options.all().iter().all(agrees) && (options.all().len() == 1 || !is_own_finding())
        };
        let told: Openings = Dir::ALL.into_iter().filter(tells).collect();
        told & !self.walls(cell)
    }

    /// The pipes that are sure to be joined to a cell if it lies a given way.
    fn closed_off(&self, cell: usize, pipe: Openings) -> Vec<Pos> {
        let arms = pipe.dirs().filter_map(|dir| self.mesh.beside(cell, dir));
        let reached = arms.flat_map(|arm| self.ways_from(arm, cell).into_keys());
        reached.map(|other| self.mesh.pos(other)).collect()
    }

    /// The pipes of the loop that a cell closes if it lies a given way.
    fn ring(&self, cell: usize, pipe: Openings) -> Vec<Pos> {
        let arms: Vec<usize> = pipe
            .dirs()
            .filter_map(|dir| self.mesh.beside(cell, dir))
            .collect();
        for (index, &arm) in arms.iter().enumerate() {
            let ways = self.ways_from(arm, cell);
            if let Some(&end) = arms[..index].iter().find(|other| ways.contains_key(other)) {
                let path = std::iter::successors(Some(end), |at| ways[at]);
                return path.map(|other| self.mesh.pos(other)).collect();
            }
        }
        Vec::new()
    }

    /// Each cell that sure joints lead to without passing `barred`, with the one before it.
    fn ways_from(&self, start: usize, barred: usize) -> BTreeMap<usize, Option<usize>> {
        let mut ways = BTreeMap::from([(start, None)]);
        let mut queue = VecDeque::from([start]);
        while let Some(cell) = queue.pop_front() {
            let (open, _) = self.earlier.sides(cell);
            for next in open.dirs().filter_map(|dir| self.mesh.beside(cell, dir)) {
                if next != barred && !ways.contains_key(&next) {
                    ways.insert(next, Some(cell));
                    queue.push_back(next);
                }
            }
        }
        ways
    }
}
