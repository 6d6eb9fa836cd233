//! What one round hits: the runs, the specials that they make, and the blasts that they set off.

use super::board::Lines;
use super::cells::SIDE;
use super::{Board, Cells, HUES, Power, Swap, Tile};
use crate::engine::{Hue, Pos};

/// What a blast covers. The numbers count cells to each side of its origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Rows(u8),
    Columns(u8),
    Square(u8),
    Color(Hue),
}

#[derive(Clone, Copy, Debug)]
pub struct Blast {
    pub origin: Pos,
    pub reach: Reach,
    pub area: Cells,
}

#[derive(Clone, Debug, Default)]
pub struct Strike {
    pub runs: Cells,
    /// The tiles, crates and mold that are hit, and the cargo that leaves.
    pub hit: Cells,
    /// Each comes after the one that set it off.
    pub blasts: Vec<Blast>,
    pub made: Vec<(Pos, Tile)>,
}

impl Strike {
    /// The next round on a board. For a move's first round, `swap` has just been made.
    pub fn find(board: &Board, swap: Option<Swap>) -> Option<Self> {
        let mut strike = Self::default();
        let swapped = swap.map_or(Cells::NONE, |swap| {
            Cells::only(swap.from) | Cells::only(swap.to)
        });
        for hue in HUES {
            strike.add_runs(board, hue, swapped);
        }
        strike.hit = strike.runs;
        let spent = match swap {
            Some(swap) => strike.add_combination(board, swap),
            None => Cells::NONE,
        };
        strike.hit |= spent;
        strike.set_off_specials(board, spent);
        strike.hit |= strike.runs.neighbors() & board.breakable();
        strike.hit |= board.cargo() & board.exits;
        if strike.hit.is_empty() {
            None
        } else {
            Some(strike)
        }
    }

    /// All the specials of a board go off at once.
    pub fn of_all_specials(board: &Board) -> Self {
        let mut strike = Self {
            hit: board.specials(),
            ..Self::default()
        };
        strike.set_off_specials(board, Cells::NONE);
        strike
    }

    fn set_off_specials(&mut self, board: &Board, mut spent: Cells) {
        while let Some(pos) = ((self.hit & board.specials()) - board.locks - spent).first() {
            spent.insert(pos);
            if let Some(tile) = board.tile(pos)
                && let Some(reach) = self.reach_of(board, tile)
            {
                self.add_blast(board, pos, reach);
            }
        }
    }

    fn add_runs(&mut self, board: &Board, hue: Hue, swapped: Cells) {
        let lines = Lines::of(board.of_hue(hue));
        let mut rest = lines.cells();
        self.runs |= rest;
        while rest.len() > 3
            && let Some(start) = rest.first()
        {
            let group = joined(lines, start);
            rest -= group.cells();
            if let Some(special) = special_for(group, hue, swapped, board.locks) {
                self.made.push(special);
            }
        }
    }

    /// Sets off a swapped rainbow or pair of specials. Returns those that are used up by that.
    fn add_combination(&mut self, board: &Board, swap: Swap) -> Cells {
        use Power::Bomb;
        use Tile::{Fuse, Gem, Rainbow};
        let Swap { from, to } = swap;
        let Some((first, second)) = board.tiles_of(swap) else {
            return Cells::NONE;
        };
        let reaches: &[Reach] = match (first, second) {
            (Rainbow, Rainbow) => &[Reach::Square(SIDE as u8)],
            (Rainbow, Gem(hue, _) | Fuse(hue, _)) | (Gem(hue, _) | Fuse(hue, _), Rainbow) => {
                let rainbow = if first == Rainbow { from } else { to };
                self.add_blast(board, rainbow, Reach::Color(hue));
                return Cells::only(rainbow);
            }
            _ if !first.is_special() || !second.is_special() => return Cells::NONE,
            (Gem(_, Bomb), Gem(_, Bomb)) => &[Reach::Square(2)],
            (Gem(_, Bomb), _) | (_, Gem(_, Bomb)) => &[Reach::Rows(1), Reach::Columns(1)],
            _ => &[Reach::Rows(0), Reach::Columns(0)],
        };
        for &reach in reaches {
            self.add_blast(board, to, reach);
        }
        Cells::only(from) | Cells::only(to)
    }

    fn reach_of(&self, board: &Board, tile: Tile) -> Option<Reach> {
        match tile {
            Tile::Gem(_, Power::Plain) | Tile::Fuse(..) | Tile::Cargo => None,
            Tile::Gem(_, Power::Row) => Some(Reach::Rows(0)),
            Tile::Gem(_, Power::Column) => Some(Reach::Columns(0)),
            Tile::Gem(_, Power::Bomb) => Some(Reach::Square(1)),
            Tile::Rainbow => {
                // A second rainbow in one round is not wasted on the first one's color.
                let taken = |hue| {
                    self.blasts
                        .iter()
                        .any(|blast| blast.reach == Reach::Color(hue))
                };
                let left = HUES.into_iter().rev().filter(|&hue| !taken(hue));
                left.max_by_key(|&hue| board.of_hue(hue).len())
                    .map(Reach::Color)
            }
        }
    }

    fn add_blast(&mut self, board: &Board, origin: Pos, reach: Reach) {
        let covered = match reach {
            Reach::Rows(extra) => Cells::block(origin, SIDE as u8, extra),
            Reach::Columns(extra) => Cells::block(origin, extra, SIDE as u8),
            Reach::Square(extra) => Cells::block(origin, extra, extra),
            Reach::Color(hue) => board.of_hue(hue),
        };
        let area = covered & ((board.occupied() - board.cargo()) | board.breakable());
        self.hit |= area;
        self.blasts.push(Blast {
            origin,
            reach,
            area,
        });
    }
}

/// A rainbow that was swapped with a stripe or a bomb turns that whole color into the same.
pub fn spread_power(board: &mut Board, swap: Swap) {
    let Some((Tile::Rainbow, other) | (other, Tile::Rainbow)) = board.tiles_of(swap) else {
        return;
    };
    if let Some(hue) = other.hue()
        && other.is_special()
    {
        let alike = board.of_hue(hue) - board.locks - board.fuse_cells();
        board.clear(alike);
        for pos in alike.iter() {
            board.put(pos, other);
        }
    }
}

/// The run through `start` and those that share cells with it. Runs that merely touch stay apart.
fn joined(lines: Lines, start: Pos) -> Lines {
    let mut group = Cells::only(start);
    loop {
        let across = group & lines.across;
        let down = group & lines.down;
        let grown = group
            | (across.left() | across.right()) & lines.across
            | (down.up() | down.down()) & lines.down;
        if grown == group {
            return Lines { across, down };
        }
        group = grown;
    }
}

/// The special that a group of runs makes, if any, and where it appears.
fn special_for(group: Lines, hue: Hue, swapped: Cells, locks: Cells) -> Option<(Pos, Tile)> {
    let inner = |Lines { across, down }| Lines {
        across: across & across.left() & across.right(),
        down: down & down.up() & down.down(),
    };
    let cells = group.cells();
    let crossings = group.across & group.down;
    let has_five_in_line = !inner(inner(group)).cells().is_empty();
    let tile = match cells.len() {
        ..=3 => return None,
        _ if has_five_in_line => Tile::Rainbow,
        _ if !crossings.is_empty() => Tile::Gem(hue, Power::Bomb),
        _ if group.down.is_empty() => Tile::Gem(hue, Power::Row),
        _ => Tile::Gem(hue, Power::Column),
    };
    let line = if group.across.len() >= group.down.len() {
        group.across
    } else {
        group.down
    };
    let middle = line.iter().nth((line.len() as usize - 1) / 2)?;
    let places = [swapped & cells, crossings, Cells::only(middle), cells];
    let pos = places
        .into_iter()
        .find_map(|place| (place - locks).first())?;
    Some((pos, tile))
}
