//! Sliding, merging and spawning.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::level;
use crate::engine::level::{Format, Level, LevelError, Loader};
use crate::engine::{Dir, Grid, Illegal, Pos, Random, Rules, Size, Status, Tally};

/// A tile as its power of two; 0 is an empty cell.
pub type Rank = u8;

pub const LONGEST_SIDE: usize = 8;

#[inline]
pub fn value(rank: Rank) -> u64 {
    1 << rank
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Variant {
    Classic,
    /// A later tile may merge into one that was made in the same move, and two 2s spawn.
    NumberSum,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Twenty48 {
    pub(super) tiles: Grid<Rank>,
    pub(super) variant: Variant,
    pub(super) goal: Option<Rank>,
    pub(super) tally: Tally,
    pub(super) random: Random,
}

#[derive(Debug, Default)]
pub struct Events {
    /// Where each tile that was on the board went, moved or not.
    pub slides: Vec<(Pos, Pos)>,
    pub merged: Vec<Pos>,
    pub spawned: Vec<Pos>,
}

impl Twenty48 {
    pub(super) fn top_rank(&self) -> Rank {
        self.tiles.values().iter().copied().max().unwrap_or(0)
    }

    pub(super) fn tile_count(&self) -> usize {
        self.tiles
            .values()
            .iter()
            .filter(|&&rank| rank != 0)
            .count()
    }

    pub(super) fn spawn(&mut self) -> Option<Pos> {
        let empty: Vec<Pos> = self
            .tiles
            .iter()
            .filter(|(_, rank)| **rank == 0)
            .map(|(pos, _)| pos)
            .collect();
        let pos = self.random.pick(&empty)?;
        let four = self.variant == Variant::Classic && self.random.percent(10);
        self.tiles[pos] = if four { 2 } else { 1 };
        Some(pos)
    }

    pub(super) fn judge(&mut self) {
        let won = self.goal.is_some_and(|goal| self.top_rank() >= goal);
        self.tally.judge(won, self.is_stuck());
    }

    fn is_stuck(&self) -> bool {
        !Dir::ALL.into_iter().any(|dir| self.can_slide(dir))
    }

    fn can_slide(&self, dir: Dir) -> bool {
        self.tiles.iter().any(|(pos, &rank)| {
            rank != 0
                && self
                    .tiles
                    .size()
                    .step(pos, dir)
                    .is_some_and(|next| [0, rank].contains(&self.tiles[next]))
        })
    }

    fn slide(&mut self, cells: &[Pos], events: &mut Events) {
        let mut ranks = [0; LONGEST_SIDE];
        cells
            .iter()
            .zip(&mut ranks)
            .for_each(|(&pos, rank)| *rank = self.tiles[pos]);
        slide_line(
            &mut ranks[..cells.len()],
            self.variant,
            |Travel { from, to, makes }| {
                events.slides.push((cells[from], cells[to]));
                if let Some(rank) = makes {
                    self.tally.score = self.tally.score.saturating_add(value(rank));
                    events.merged.push(cells[to]);
                }
            },
        );
        cells
            .iter()
            .zip(ranks)
            .for_each(|(&pos, rank)| self.tiles[pos] = rank);
    }
}

/// What became of one tile of a line.
pub(super) struct Travel {
    from: usize,
    to: usize,
    /// The tile that it merged into.
    makes: Option<Rank>,
}

/// Slides a row or column toward its first cell. The searches share this one statement of the rule.
pub(super) fn slide_line(line: &mut [Rank], variant: Variant, mut report: impl FnMut(Travel)) {
    let mut resting = 0;
    let mut merges = false;
    for from in 0..line.len() {
        let rank = std::mem::take(&mut line[from]);
        if rank != 0 {
            let may_merge = !merges || variant == Variant::NumberSum;
            merges = resting > 0 && may_merge && line[resting - 1] == rank;
            resting += usize::from(!merges);
            line[resting - 1] = rank + Rank::from(merges);
            report(Travel {
                from,
                to: resting - 1,
                makes: merges.then_some(rank + 1),
            });
        }
    }
}

/// Visits the rows or columns of a board, each starting at the edge that `dir` moves toward.
pub(super) fn each_line(size: Size, dir: Dir, mut visit: impl FnMut(&[Pos])) {
    let (count, length) = if dir.offset().0 == 0 {
        (size.width, size.height)
    } else {
        (size.height, size.width)
    };
    let mut cells = [Pos::default(); LONGEST_SIDE];
    for line in 0..count {
        for (step, cell) in (0..length).zip(&mut cells) {
            *cell = match dir {
                Dir::Up => Pos::new(line, step),
                Dir::Down => Pos::new(line, length - 1 - step),
                Dir::Left => Pos::new(step, line),
                Dir::Right => Pos::new(length - 1 - step, line),
            };
        }
        visit(&cells[..length.into()]);
    }
}

impl Rules for Twenty48 {
    type Move = Dir;
    type Events = Events;

    fn apply(&mut self, &dir: &Dir) -> Result<Events, Illegal> {
        self.tally.require_playing()?;
        if !self.can_slide(dir) {
            return Err(format!("nothing can slide {dir}").into());
        }
        let mut events = Events::default();
        each_line(self.tiles.size(), dir, |cells| {
            self.slide(cells, &mut events)
        });
        events.spawned.extend(self.spawn());
        if self.variant == Variant::NumberSum {
            events.spawned.extend(self.spawn());
        }
        self.tally.moves += 1;
        self.judge();
        Ok(events)
    }

    fn legal_moves(&self) -> Vec<Dir> {
        Dir::ALL
            .into_iter()
            .filter(|&dir| self.tally.is_playing() && self.can_slide(dir))
            .collect()
    }

    fn tally(&self) -> &Tally {
        &self.tally
    }

    fn has_goal(&self) -> bool {
        crate::play::Fields::goal(self).is_some()
    }

    fn ending(&self) -> String {
        match self.tally.status {
            Status::Won => format!("You made {}.", value(self.top_rank())),
            _ if self.is_stuck() => "No tile can slide.".into(),
            _ => "Out of moves.".into(),
        }
    }
}

impl Loader for Twenty48 {
    const FORMAT: Format = level::FORMAT;

    fn load(level: &Level, seed: u32) -> Result<Self, LevelError> {
        level::load(level, seed)
    }

    fn board(&self) -> Vec<Vec<String>> {
        self.tiles.tokens(|&rank| level::token(rank))
    }
}

impl crate::play::Fields for Twenty48 {
    fn goal(&self) -> Option<Value> {
        self.goal.map(|goal| json!({ "tile": value(goal) }))
    }

    fn highlights(&self) -> Value {
        json!({ "top_tile": value(self.top_rank()) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(keys: &str, board: &str) -> Twenty48 {
        Level::parse(&format!("game = '2048'\nboard = '''{board}'''\n{keys}"))
            .unwrap()
            .start(1)
            .unwrap()
    }

    #[test]
    fn rows_merge_as_each_variant_says() {
        let table = [
            ("2 . 2 2", ". . 2 4", ". . 2 4"),
            ("2 4 2 2", ". 2 4 4", ". . 2 8"),
            ("8 4 2 2", ". 8 4 4", ". . . 16"),
            (". 2 2 4", ". . 4 4", ". . 4 4"),
            ("2 2 2 2", ". . 4 4", ". . 4 4"),
            ("65536 65536 . .", ". . . 131072", ". . . 131072"),
        ];
        for (row, classic, numbersum) in table {
            for (rules, expected) in [("classic", classic), ("numbersum", numbersum)] {
                let mut state = game(
                    &format!("rules = '{rules}'"),
                    &format!("{row}\n. . . .\n. . . ."),
                );
                let events = state.apply(&Dir::Right).unwrap();
                assert_eq!(events.spawned.len(), if rules == "classic" { 1 } else { 2 });
                events.spawned.iter().for_each(|&pos| state.tiles[pos] = 0);
                assert_eq!(state.board()[0].join(" "), expected, "{rules}: {row}");
            }
        }
    }

    #[test]
    fn every_merge_scores_its_sum() {
        let mut state = game("rules = 'numbersum'", "8 4 2 2\n. . . .\n. . . .");
        state.apply(&Dir::Right).unwrap();
        assert_eq!(state.tally.score, 4 + 8 + 16);
    }

    #[test]
    fn a_win_with_the_last_move_is_a_win() {
        let mut state = game("move_limit = 1\ngoal.tile = 8", "4 4 .\n. . .\n. . .");
        let mut other = state.clone();
        state.apply(&Dir::Left).unwrap();
        other.apply(&Dir::Down).unwrap();
        assert_eq!(
            (state.tally.status, other.tally.status),
            (Status::Won, Status::Lost)
        );
    }

    #[test]
    fn a_full_board_without_a_pair_is_lost() {
        let mut state = game("", "8 16 32\n16 32 64\n. 128 256");
        state.apply(&Dir::Left).unwrap();
        assert_eq!(
            (state.tally.status, state.ending().as_str()),
            (Status::Lost, "No tile can slide.")
        );
    }

    #[test]
    fn one_spawn_in_ten_is_a_four() {
        let level = Level::parse("game = '2048'\nboard = '''. . .\n. . .\n. . .'''").unwrap();
        let fours = |seed| {
            level
                .start::<Twenty48>(seed)
                .unwrap()
                .tiles
                .values()
                .iter()
                .filter(|&&rank| rank == 2)
                .count()
        };
        assert!((900..1100).contains(&(0..5000).map(fours).sum::<usize>()));
    }
}
