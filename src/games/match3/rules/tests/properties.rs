//! Random blocker layouts, checked against plain cell-by-cell versions of the rules.

use super::super::{Board, Cell, Cells, Content, Events, Match3, Move, Stir, Swap, Tile, strike};
use super::load;
use crate::engine::{Dir, Grid, Pos, Random, Rules, Size};

const LAYOUTS: u32 = 3000;
const MOVES: usize = 5;

struct Layout {
    cells: Grid<Cell>,
    spawners: Vec<Pos>,
    digging: bool,
    keys: String,
}

fn layout(random: &mut Random) -> Layout {
    let size = Size::new(3 + random.below(10) as u8, 3 + random.below(10) as u8);
    let density = random.below(35) as u32;
    let others = ["#", "_", "x", "x2", "?!", "?!~", "?~", "*", "o+", "#", "x"];
    let mut cells = Grid::from_fn(size, |_| {
        let token = if random.percent(density) {
            random.pick(&others).unwrap()
        } else {
            "?"
        };
        token.parse::<Cell>().unwrap()
    });
    cells[Pos::new(0, 0)] = "?".parse().unwrap();
    // Every other cell is kept from being a set tile, so that none are in a run.
    let is_bomb = |cell: Cell| cell.to_string() == "o+";
    for pos in size.cells().filter(|pos| (pos.col + pos.row) % 2 == 0) {
        cells[pos] = if is_bomb(cells[pos]) {
            cells[Pos::new(0, 0)]
        } else {
            cells[pos]
        };
    }
    let (few, digging) = (random.percent(25), random.percent(40));
    let top = |col| {
        (0..size.height)
            .map(|row| Pos::new(col, row))
            .find(|&p| cells[p].content != Content::Hole)
    };
    let spawners: Vec<Pos> = (0..size.width)
        .filter(|&col| col == 0 || !few || random.percent(40))
        .filter_map(top)
        .collect();
    let columns: String = spawners
        .iter()
        .flat_map(|pos| [pos.column_letter(), ' '])
        .collect();
    let colors = &"r g b y p o"[..5 + 2 * random.below(4)];
    let keys = format!("digging = {digging}\ncolors = '{colors}'\nspawners = '{columns}'");
    Layout {
        cells,
        spawners,
        digging,
        keys,
    }
}

fn is_open(cell: Cell) -> bool {
    !cell.locked && (cell.content.is_tile() || cell.content == Content::Empty)
}

fn is_floor(cell: Cell) -> bool {
    !matches!(cell.content, Content::Stone | Content::Hole)
}

fn flood(cells: &Grid<Cell>, spawners: &[Pos], open: fn(Cell) -> bool) -> Grid<bool> {
    let (mut reached, mut frontier) = (Grid::filled(cells.size(), false), spawners.to_vec());
    while let Some(pos) = frontier.pop() {
        if open(cells[pos]) && !std::mem::replace(&mut reached[pos], true) {
            frontier.extend(
                [Dir::Down, Dir::Left, Dir::Right]
                    .iter()
                    .filter_map(|&dir| cells.size().step(pos, dir)),
            );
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
    let (one, other) = (cells[from], cells[to]);
    let Some(tiles) = tile(one)
        .zip(tile(other))
        .filter(|_| !one.locked && !other.locked)
    else {
        return false;
    };
    (cells[from], cells[to]) = (other, one);
    let lines_up = is_in_run(cells, from) || is_in_run(cells, to);
    (cells[from], cells[to]) = (one, other);
    lines_up
        || [tiles.0, tiles.1].contains(&Tile::Rainbow)
        || tiles.0.is_special() && tiles.1.is_special()
}

fn check_at_rest(state: &Match3, spawners: &[Pos]) {
    let mut cells = state.position.board.cells();
    let (size, fed, listed) = (
        cells.size(),
        flood(&cells, spawners, is_open),
        state.legal_moves(),
    );
    for from in size.cells() {
        assert!(!is_in_run(&cells, from), "a run at {from}");
        assert!(
            !fed[from] || cells[from].content != Content::Empty,
            "a gap at {from}"
        );
        for to in [Dir::Right, Dir::Down]
            .into_iter()
            .filter_map(|dir| size.step(from, dir))
        {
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
        struck.suffer(&round.strike, number);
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
    for stirring in &events.stirrings {
        assert_eq!(board, stirring.before);
        assert_eq!(board.occupied(), stirring.after.occupied());
        if let Stir::Shuffle(moves) = &stirring.stir {
            assert_eq!(
                moves.iter().map(|&(from, _)| from).collect::<Cells>(),
                board.movable()
            );
            assert!(
                moves
                    .iter()
                    .all(|&(from, to)| board.tile(from) == stirring.after.tile(to))
            );
        }
        board = stirring.after.clone();
    }
    assert_eq!(&board, after);
}

#[test]
fn a_layout_is_refused_exactly_when_a_flood_says_so_and_else_plays_soundly() {
    let (mut refused, mut shuffles, mut sideways) = (0, 0, 0);
    for seed in 0..LAYOUTS {
        let mut random = Random::for_purpose(seed.into(), 1);
        let Layout {
            cells,
            spawners,
            digging,
            keys,
        } = layout(&mut random);
        let (now, in_the_end) = (
            flood(&cells, &spawners, is_open),
            flood(&cells, &spawners, is_floor),
        );
        let is_cut_off = |&pos: &Pos| {
            is_floor(cells[pos]) && !in_the_end[pos] || !digging && is_open(cells[pos]) && !now[pos]
        };
        let cut_off: Vec<Pos> = cells.size().cells().filter(is_cut_off).collect();
        let rows: Vec<String> = cells
            .tokens(Cell::to_string)
            .iter()
            .map(|row| row.join(" "))
            .collect();
        let mut state = match load(&keys, &rows.join("/"), seed) {
            Ok(state) => state,
            Err(error) => {
                assert!(
                    !cut_off.is_empty() && error.cells() == cut_off,
                    "seed {seed}: {error}"
                );
                refused += 1;
                continue;
            }
        };
        assert!(cut_off.is_empty(), "seed {seed}");
        check_at_rest(&state, &spawners);
        for _ in 0..MOVES {
            let Some(step) = random.pick(&state.legal_moves()) else {
                break;
            };
            let before = state.position.board.clone();
            let events = state.apply(&step).unwrap();
            check_events(before, &events, &state.position.board, &spawners);
            check_at_rest(&state, &spawners);
            shuffles += events.stirrings.len();
            let steps = events.rounds.iter().flat_map(|round| &round.steps);
            sideways += steps
                .filter(|step| step.from.is_some_and(|from| from.row == step.to.row))
                .count();
        }
        assert_eq!(
            serde_json::from_str::<Match3>(&serde_json::to_string(&state).unwrap()).unwrap(),
            state
        );
    }
    assert!(
        (300..LAYOUTS - 2000).contains(&refused),
        "{refused} refused"
    );
    assert!(
        shuffles > 300 && sideways > 10_000,
        "{shuffles} shuffles, {sideways} steps sideways"
    );
}
