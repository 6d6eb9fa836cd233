//! The field, held as a set of cells for each kind of piece.

use serde::{Deserialize, Serialize};

use super::{Cells, LARGEST, Piece, Shape};
use crate::engine::{Hue, Pos, Random};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<String>", try_from = "Vec<String>")]
pub struct Field {
    shape: Shape,
    occupied: Cells,
    /// Lights and inked bubbles are also in the set of their color.
    hues: [Cells; Hue::ALL.len()],
    lights: Cells,
    ink: Cells,
    bombs: Cells,
    stones: Cells,
    spawners: Cells,
}

impl Field {
    pub fn empty(shape: Shape) -> Self {
        let none = Cells::default();
        Self {
            shape,
            occupied: none,
            hues: [none; Hue::ALL.len()],
            lights: none,
            ink: none,
            bombs: none,
            stones: none,
            spawners: none,
        }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn occupied(&self) -> &Cells {
        &self.occupied
    }

    pub fn of_hue(&self, hue: Hue) -> &Cells {
        &self.hues[hue as usize]
    }

    pub fn lights(&self) -> &Cells {
        &self.lights
    }

    pub fn ink(&self) -> &Cells {
        &self.ink
    }

    pub fn bombs(&self) -> &Cells {
        &self.bombs
    }

    pub fn spawners(&self) -> &Cells {
        &self.spawners
    }

    pub fn poppable(&self) -> Cells {
        self.occupied - self.stones - self.spawners
    }

    pub fn colored(&self) -> Cells {
        self.poppable() - self.bombs
    }

    /// The colors that are on the field.
    pub fn colors(&self) -> Vec<Hue> {
        Hue::ALL
            .into_iter()
            .filter(|&hue| !self.of_hue(hue).is_empty())
            .collect()
    }

    /// What hangs neither from the top row nor from a spawner.
    pub fn unsupported(&self) -> Cells {
        let anchors = self.occupied.top_row() | self.spawners;
        self.occupied - anchors.spread(&self.occupied)
    }

    pub fn is_overrun(&self) -> bool {
        self.occupied.row(self.shape.rows) != 0
    }

    pub fn get(&self, pos: Pos) -> Piece {
        if !self.occupied.contains(pos) {
            return Piece::Empty;
        }
        let has_pos = |&hue: &Hue| self.of_hue(hue).contains(pos);
        match Hue::ALL.into_iter().find(has_pos) {
            Some(hue) if self.lights.contains(pos) => Piece::Light(hue),
            Some(hue) if self.ink.contains(pos) => Piece::Inked(hue),
            Some(hue) => Piece::Bubble(hue),
            None if self.bombs.contains(pos) => Piece::Bomb,
            None if self.stones.contains(pos) => Piece::Stone,
            None => Piece::Spawner,
        }
    }

    pub fn set(&mut self, pos: Pos, piece: Piece) {
        let cell = self.shape.only(pos);
        if self.occupied.contains(pos) {
            self.remove(&cell);
        }
        let kind = match piece {
            Piece::Empty => return,
            Piece::Bubble(hue) => &mut self.hues[hue as usize],
            Piece::Light(hue) => {
                self.lights = self.lights | cell;
                &mut self.hues[hue as usize]
            }
            Piece::Inked(hue) => {
                self.ink = self.ink | cell;
                &mut self.hues[hue as usize]
            }
            Piece::Bomb => &mut self.bombs,
            Piece::Stone => &mut self.stones,
            Piece::Spawner => &mut self.spawners,
        };
        *kind = *kind | cell;
        self.occupied = self.occupied | cell;
    }

    pub fn remove(&mut self, cells: &Cells) {
        self.each_set(|set| *set = *set - *cells);
    }

    /// Takes the ink off the neighbors of what has popped.
    pub fn uncover(&mut self, popped: &Cells) {
        self.ink = self.ink - popped.grown();
    }

    /// Moves everything one row down, under a new and empty top row.
    pub fn lower(&mut self) {
        self.each_set(Cells::lower);
        self.shape.top_is_short = !self.shape.top_is_short;
    }

    /// A color for a new bubble at `pos`. With a chance of `clustering` percent it is that of a
    /// neighbor, so that clusters form.
    pub fn clustered_hue(
        &self,
        pos: Pos,
        colors: &[Hue],
        clustering: u32,
        random: &mut Random,
    ) -> Hue {
        let around = self.shape.only(pos).grown() & self.occupied;
        let neighbors: Vec<Hue> = around
            .iter()
            .filter_map(|pos| self.get(pos).hue())
            .collect();
        let choices = if random.percent(clustering) && !neighbors.is_empty() {
            &neighbors
        } else {
            colors
        };
        random.pick(choices).unwrap_or(Hue::Red)
    }

    /// The first `rows` rows as level tokens.
    pub fn tokens(&self, rows: u8) -> Vec<Vec<String>> {
        let token = |pos| self.get(pos).to_string();
        (0..rows)
            .map(|row| self.shape.row(row).map(token).collect())
            .collect()
    }

    fn each_set(&mut self, change: impl Fn(&mut Cells)) {
        let others = [
            &mut self.occupied,
            &mut self.lights,
            &mut self.ink,
            &mut self.bombs,
            &mut self.stones,
            &mut self.spawners,
        ];
        for set in self.hues.iter_mut().chain(others) {
            change(set);
        }
    }
}

/// The stored form: every row as a line of tokens, the danger zone last.
impl From<Field> for Vec<String> {
    fn from(field: Field) -> Self {
        let rows = field.tokens(field.shape.rows + 1);
        rows.iter().map(|row| row.join(" ")).collect()
    }
}

impl TryFrom<Vec<String>> for Field {
    type Error = String;

    fn try_from(lines: Vec<String>) -> Result<Self, String> {
        let parse = |line: &String| line.split(' ').map(str::parse).collect();
        let rows: Vec<Vec<Piece>> = lines.iter().map(parse).collect::<Result<_, _>>()?;
        let misshapen = || "the rows do not make a field".to_owned();
        let [first, second, ..] = rows.as_slice() else {
            return Err(misshapen());
        };
        let width = first.len().max(second.len());
        let height = rows.len() - 1;
        if width > LARGEST.width.into() || height > LARGEST.height.into() {
            return Err(misshapen());
        }
        let shape = Shape {
            width: width as u8,
            rows: height as u8,
            top_is_short: first.len() < width,
        };
        let mut field = Field::empty(shape);
        for (row, pieces) in (0..).zip(rows) {
            if pieces.len() != usize::from(shape.row_width(row)) {
                return Err(misshapen());
            }
            for (pos, piece) in shape.row(row).zip(pieces) {
                field.set(pos, piece);
            }
        }
        Ok(field)
    }
}
