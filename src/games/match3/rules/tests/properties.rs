//! Random blocker layouts, checked against plain cell-by-cell versions of the rules.

use std::cell::RefCell;

use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::load;
use crate::engine::testing::seeded;
use crate::engine::{Dir, Grid, Pos, Rules, Size};
use crate::games::match3::rules::{
    Board, Cell, Cells, Content, Events, Match3, Move, Rearrangement, Swap, Tile, strike,
};

const LAYOUTS: u32 = 3000;
const MOVES: usize = 5;
const BOMB: &str = "o+";
/// What a cell may hold in place of a random tile.
const OTHERS: &[&str] = &[
    "#", "_", "x", "x2", "?!", "?!~", "?~", "*", BOMB, "#", "x", "m", "?@9", "c", "?v",
];

#[derive(Debug)]
struct Layout {
    cells: Grid<Cell>,
    spawners: Vec<Pos>,
    digging: bool,
    colors: usize,
}

prop_compose! {
    /// They shrink toward random tiles.
    fn boards()(width in 3..=12_u8, height in 3..=12_u8)(
        size in Just(Size::new(width, height)),
        density in 0..35_u32,
        rolls in vec((0..100_u32, select(OTHERS)), Size::new(width, height).area()),
    ) -> Grid<Cell> {
        Grid::from_fn(size, |pos| {
            let (roll, other) = rolls[size.index(pos)];
            // Bombs have a color, so they keep to every second cell, where they make no run.
            let may_run = other == BOMB && (pos.col + pos.row) % 2 == 0;
            let is_random = roll + density < 100 || may_run;
            let token = match (pos == Pos::new(0, 0), is_random) {
                (true, _) => "?v",
                (_, true) => "?",
                _ => other,
            };
            token.parse().unwrap()
        })
    }
}

prop_compose! {
    fn layouts()(
        cells in boards(),
        has_few_spawners in weighted(0.25),
        is_among_few in vec(weighted(0.4), 12),
        digging in weighted(0.4),
        colors in 3..=6_usize,
    ) -> Layout {
        let spawners = (0..cells.size().width)
            .filter(|&col| col == 0 || !has_few_spawners || is_among_few[usize::from(col)])
            .filter_map(|col| top_of(&cells, col))
            .collect();
        Layout { cells, spawners, digging, colors }
    }
}

impl Layout {
    fn keys(&self) -> String {
        let digging = self.digging;
        let colors = ["r", "g", "b", "y", "p", "o"][..self.colors].join(" ");
        let columns: String = self
            .spawners
            .iter()
            .flat_map(|pos| [pos.column_letter(), ' '])
            .collect();
        let supply = if self.colors == 4 {
            "fuse_every = 2\ncargo_every = 3\ngoal.cargo = 99"
        } else {
            ""
        };
        format!("digging = {digging}\ncolors = '{colors}'\nspawners = '{columns}'\n{supply}")
    }

    fn board(&self) -> String {
        let rows = self.cells.tokens(Cell::to_string);
        let rows: Vec<String> = rows.iter().map(|row| row.join(" ")).collect();
        rows.join("/")
    }

    /// The cells for which the loader must refuse it.
    fn cut_off(&self) -> Vec<Pos> {
        let fed_now = flood(&self.cells, &self.spawners, is_open);
        let fed_in_the_end = flood(&self.cells, &self.spawners, is_floor);
        let is_cut_off = |&pos: &Pos| {
            let for_good = is_floor(self.cells[pos]) && !fed_in_the_end[pos];
            let at_first = is_open(self.cells[pos]) && !fed_now[pos];
            for_good || at_first && !self.digging
        };
        self.cells.size().cells().filter(is_cut_off).collect()
    }
}

fn top_of(cells: &Grid<Cell>, col: u8) -> Option<Pos> {
    let mut column = (0..cells.size().height).map(|row| Pos::new(col, row));
    column.find(|&pos| cells[pos].content != Content::Hole)
}

fn is_open(cell: Cell) -> bool {
    !cell.locked && (cell.content.is_tile() || cell.content == Content::Empty)
}

fn is_floor(cell: Cell) -> bool {
    !matches!(cell.content, Content::Stone | Content::Hole)
}

fn flood(cells: &Grid<Cell>, spawners: &[Pos], open: fn(Cell) -> bool) -> Grid<bool> {
    let mut reached = Grid::filled(cells.size(), false);
    let mut frontier = spawners.to_vec();
    while let Some(pos) = frontier.pop() {
        if reached[pos] || !open(cells[pos]) {
            continue;
        }
        reached[pos] = true;
        for dir in [Dir::Down, Dir::Left, Dir::Right] {
            if let Some(next) = cells.size().step(pos, dir) {
                frontier.push(next);
            }
        }
    }
    reached
}

fn tile(cell: Cell) -> Option<Tile> {
    if let Content::Tile(tile) = cell.content {
        Some(tile)
    } else {
        None
    }
}

fn is_in_run(cells: &Grid<Cell>, pos: Pos) -> bool {
    let hue = |pos| tile(cells[pos]).and_then(Tile::hue);
    let alike = |dir| {
        let onward = std::iter::successors(Some(pos), |&pos| cells.size().step(pos, dir));
        onward
            .skip(1)
            .take_while(|&other| hue(other).is_some() && hue(other) == hue(pos))
            .count()
    };
    alike(Dir::Left) + alike(Dir::Right) >= 2 || alike(Dir::Up) + alike(Dir::Down) >= 2
}

fn is_legal(cells: &mut Grid<Cell>, Swap { from, to }: Swap) -> bool {
    let Some(one) = tile(cells[from]) else {
        return false;
    };
    let Some(other) = tile(cells[to]) else {
        return false;
    };
    if cells[from].locked || cells[to].locked {
        return false;
    }
    (cells[from], cells[to]) = (cells[to], cells[from]);
    let lines_up = is_in_run(cells, from) || is_in_run(cells, to);
    (cells[from], cells[to]) = (cells[to], cells[from]);
    let has_rainbow = [one, other].contains(&Tile::Rainbow) && ![one, other].contains(&Tile::Cargo);
    lines_up || has_rainbow || one.is_special() && other.is_special()
}

fn check_at_rest(state: &Match3, spawners: &[Pos]) {
    let mut cells = state.position.board.cells();
    let size = cells.size();
    let fed = flood(&cells, spawners, is_open);
    let listed = state.legal_moves();
    for from in size.cells() {
        assert!(!is_in_run(&cells, from), "a run at {from}");
        assert!(
            !fed[from] || cells[from].content != Content::Empty,
            "a gap at {from}"
        );
        for dir in [Dir::Right, Dir::Down] {
            let Some(to) = size.step(from, dir) else {
                continue;
            };
            let swap = Swap { from, to };
            assert_eq!(
                listed.contains(&Move::Swap(swap)),
                is_legal(&mut cells, swap),
                "{from} {to}"
            );
        }
    }
    assert_eq!(listed.is_empty(), !state.tally().is_playing());
}

/// Rebuilds the new board from the old one and the events alone.
fn check_events(mut board: Board, events: &Events, after: &Board, spawners: &[Pos]) {
    board.exchange(events.swap.unwrap());
    strike::spread_power(&mut board, events.swap.unwrap());
    for (number, round) in (1..).zip(&events.rounds) {
        assert_eq!(board, round.before.board);
        let mut struck = round.before.clone();
        struck.apply_strike(&round.strike, number);
        board = struck.board;
        let fed = flood(&board.cells(), spawners, is_open);
        let mut arrived_at = Grid::filled(board.size, None);
        for step in &round.steps {
            let fed_above = board
                .size
                .step(step.to, Dir::Up)
                .is_some_and(|above| fed[above]);
            assert_eq!(step.from.is_none(), spawners.contains(&step.to));
            if let Some(from) = step.from {
                let way = from.dir_to(step.to).unwrap();
                assert!(fed[from] && way != Dir::Up && (way == Dir::Down) == fed_above);
                assert_ne!(
                    arrived_at[from],
                    Some(step.tick),
                    "a tile moved twice in a tick"
                );
                assert_eq!(board.take(from), Some(step.tile));
            }
            assert!(fed[step.to] && board.tile(step.to).is_none());
            board.put(step.to, step.tile);
            arrived_at[step.to] = Some(step.tick);
        }
    }
    let mut changes = events.rearranged.iter().peekable();
    if let Some(end) = changes.next_if(|change| matches!(change.how, Rearrangement::EndCascade)) {
        assert_eq!(board, end.before);
        board = end.after.clone();
    }
    let at_rest = changes.peek().map_or(after, |change| &change.before);
    check_threats(&board, events, at_rest);
    board = at_rest.clone();
    for change in changes {
        assert_eq!(board, change.before);
        assert_eq!(board.occupied(), change.after.occupied());
        if let Rearrangement::Shuffle(moves) = &change.how {
            let moved: Cells = moves.iter().map(|&(from, _)| from).collect();
            assert_eq!(moved, board.movable() - board.cargo());
            for &(from, to) in moves {
                assert_eq!(board.tile(from), change.after.tile(to));
            }
        }
        board = change.after.clone();
    }
    assert_eq!(&board, after);
}

/// Every fuse burns by one, and nothing else changes but the plain tiles that the events name.
fn check_threats(before: &Board, events: &Events, after: &Board) {
    let taken = events
        .threats
        .as_ref()
        .map_or(Cells::NONE, |(cells, _)| *cells);
    assert!((taken - before.plain()).is_empty());
    assert!((after.mold - before.mold).len() <= 1);
    for pos in (Cells::all(before.size) - taken).iter() {
        let mut expected = before.cell(pos);
        if let Content::Tile(Tile::Fuse(_, count)) = &mut expected.content {
            *count -= 1;
        }
        assert_eq!(after.cell(pos), expected, "{pos}");
    }
}

/// How often the rarer rules came up, to show that the layouts reach them.
#[derive(Debug, Default)]
struct Seen {
    refusals: u32,
    shuffles: usize,
    threats: usize,
    sideways_steps: usize,
}

fn check_layout(layout: &Layout, seed: u32, line: &[Index], seen: &mut Seen) {
    let cut_off = layout.cut_off();
    let mut state = match load(&layout.keys(), &layout.board(), seed) {
        Ok(state) => state,
        Err(error) => {
            assert!(!cut_off.is_empty(), "{error}");
            assert_eq!(error.cells(), cut_off, "{error}");
            seen.refusals += 1;
            return;
        }
    };
    assert_eq!(cut_off, []);
    check_at_rest(&state, &layout.spawners);
    for choice in line {
        if !state.tally().is_playing() {
            break;
        }
        let before = state.position.board.clone();
        let events = state.apply(choice.get(&state.legal_moves())).unwrap();
        check_events(before, &events, &state.position.board, &layout.spawners);
        check_at_rest(&state, &layout.spawners);
        seen.threats += usize::from(events.threats.is_some());
        seen.shuffles += events.rearranged.len();
        let steps = events.rounds.iter().flat_map(|round| &round.steps);
        let sideways = steps.filter(|step| step.from.is_some_and(|from| from.row == step.to.row));
        seen.sideways_steps += sideways.count();
    }
    let stored = serde_json::to_string(&state).unwrap();
    assert_eq!(serde_json::from_str::<Match3>(&stored).unwrap(), state);
}

#[test]
fn a_layout_is_refused_exactly_when_a_flood_says_so_and_else_plays_soundly() {
    let seen = RefCell::new(Seen::default());
    proptest!(seeded(LAYOUTS), |(layout in layouts(), seed in any::<u32>(), line in any::<[Index; MOVES]>())| {
        check_layout(&layout, seed, &line, &mut seen.borrow_mut());
    });
    let seen = seen.into_inner();
    assert!((300..LAYOUTS - 2000).contains(&seen.refusals), "{seen:?}");
    assert!(seen.threats > 2000, "{seen:?}");
    assert!(seen.shuffles > 300, "{seen:?}");
    assert!(seen.sideways_steps > 10_000, "{seen:?}");
}
