//! A level's board: rows of tokens, in lower case.

use super::{Format, Keys, LevelError, Word};
use crate::engine::{Grid, Pos, Size, counted, listed};

#[derive(Debug)]
pub struct BoardText {
    /// At least one row, and none empty.
    rows: Vec<Vec<Word>>,
}

impl BoardText {
    pub(super) fn read(keys: &Keys) -> Result<Self, LevelError> {
        let whole = keys.text("board")?.ok_or_else(|| {
            keys.missing(
                "board",
                "board = \"\"\" and rows of tokens, closed by \"\"\"",
            )
        })?;
        let tokens = |line: &str| {
            line.split_whitespace()
                .map(|token| whole.part(token))
                .collect::<Vec<_>>()
        };
        let rows: Vec<_> = whole
            .text
            .lines()
            .map(tokens)
            .filter(|row| !row.is_empty())
            .collect();
        if rows.is_empty() {
            return Err(keys.error("board", "the board has no rows"));
        }
        Ok(Self { rows })
    }

    pub(super) fn check_shape(&self, format: &Format) -> Result<(), LevelError> {
        let width = self.rows[0].len();
        let height = self.rows.len();
        let mut size = self.size();
        if format.staggered {
            size.height = size.height.max(format.smallest.height);
        }
        if format.check_size(size).is_err() {
            let error = self.rows[0][0].error(format.size_limits(format!("{width}x{height}")));
            return Err(if width == 1 {
                error.fix("put a space between tokens")
            } else {
                error
            });
        }
        for (index, row) in self.rows.iter().enumerate() {
            let wanted = format.row_width(size.width, index);
            if row.len() != wanted {
                let cause = format!(
                    "row {} has {}, but needs {wanted}",
                    index + 1,
                    counted(row.len(), "cell")
                );
                let error = row[wanted.min(row.len() - 1)].error(cause);
                return Err(if format.staggered {
                    error.fix("every second row is one cell shorter")
                } else {
                    error
                });
            }
        }
        Ok(())
    }

    /// The first row's width, and the number of rows written.
    pub fn size(&self) -> Size {
        let side = |length: usize| u8::try_from(length).unwrap_or(u8::MAX);
        Size::new(side(self.rows[0].len()), side(self.rows.len()))
    }

    /// Reads every token. A cell beyond the end of a short row is `T::default()`.
    /// For a token that it does not know, `token` gives the likely fix.
    pub fn parse<T: Default>(
        &self,
        token: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Grid<T>, LevelError> {
        let mut grid = Grid::from_fn(self.size(), |_| T::default());
        for pos in self.size().cells() {
            if let Some(word) = self.word(pos) {
                grid[pos] = token(&word.text).map_err(|fix| {
                    word.error(format!(
                        "`{}` at {pos} is not a token of this game",
                        word.text
                    ))
                    .fix(fix)
                    .in_cells(&[pos])
                })?;
            }
        }
        Ok(grid)
    }

    /// An error that quotes the board with `cells` marked. With no cells, it points at the board.
    pub fn error(&self, cells: &[Pos], cause: impl AsRef<str>) -> LevelError {
        let mut cells = cells.to_vec();
        cells.sort();
        let first = &self.rows[0][0];
        if cells.is_empty() {
            return first.error(cause);
        }
        let last = self.rows.iter().flatten().last().unwrap_or(first);
        let error = LevelError::new(cause)
            .quoting(first.span.start..last.span.end)
            .in_cells(&cells);
        cells
            .iter()
            .filter_map(|&pos| self.word(pos))
            .fold(error, |error, word| error.at(word.span.clone()))
    }

    /// An error that marks `cells` and names them after `cause`, unless there are none.
    pub fn refuse(
        &self,
        cells: impl Iterator<Item = Pos>,
        cause: &str,
        fix: &str,
    ) -> Result<(), LevelError> {
        let cells: Vec<Pos> = cells.collect();
        if cells.is_empty() {
            return Ok(());
        }
        Err(self
            .error(&cells, format!("{cause} {}", listed(&cells, "and")))
            .fix(fix))
    }

    fn word(&self, pos: Pos) -> Option<&Word> {
        self.rows
            .get(usize::from(pos.row))?
            .get(usize::from(pos.col))
    }
}
