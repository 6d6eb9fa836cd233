//! The editor's changes to the board: painting, resizing and drawing paths.

use super::{Editor, Mode, paths};
use crate::engine::level::{Brush, Draft};
use crate::engine::{Pos, Size};
use crate::ui::{Key, drag_direction};

impl Editor {
    /// Space or the pointer has come down on the cursor's cell.
    pub(super) fn touch(&mut self) {
        let (Mode::Path(index), Some(paths)) = (&self.mode, &self.level.format().paths) else {
            let painted = (self.level.format().paint)(
                self.level.token(self.cursor).unwrap_or(""),
                &self.brush,
            );
            self.set_token(painted);
            return;
        };
        let path = paths::all(&self.level.draft, paths)
            .into_iter()
            .nth(*index)
            .unwrap_or_default();
        match paths::extended(&path, self.cursor, self.level.format().staggered) {
            Some(path) => self.edit(paths::with_path(
                self.level.draft.clone(),
                paths,
                *index,
                &path,
            )),
            None => {
                self.remark = Some("The path goes on from its last cell, to a neighbor.".into())
            }
        }
    }

    fn set_token(&mut self, token: String) {
        let mut rows = self.level.rows.clone();
        let cell = &mut rows[usize::from(self.cursor.row)][usize::from(self.cursor.col)];
        if *cell != token {
            *cell = token;
            self.edit(paths::with_board(&self.level, &rows));
        }
    }

    pub(super) fn edit(&mut self, draft: Draft) {
        if self.level.edit(draft, self.stroke == Some(true)) {
            self.stroke = self.stroke.map(|_| true);
        }
    }

    pub(super) fn choose_brush(&mut self, key: Key) {
        let brushes = self.level.format().brushes;
        let current = brushes
            .iter()
            .position(|brush| brush.token == self.brush)
            .unwrap_or(0);
        let index = match key {
            Key::Char(digit @ '1'..='9') => digit as usize - '1' as usize,
            Key::BackTab | Key::Char('[') => (current + brushes.len() - 1) % brushes.len(),
            _ => (current + 1) % brushes.len(),
        };
        if let Some(brush) = brushes.get(index) {
            self.take_brush(brush);
        }
    }

    pub(super) fn take_brush(&mut self, brush: &Brush) {
        self.brush = brush.token.into();
        self.mode = Mode::Paint;
    }

    pub(super) fn erase(&mut self) {
        self.set_token(self.level.format().brushes[0].token.into());
    }

    pub(super) fn resize(&mut self, key: Key) {
        let Size { width, height } = self.level.size();
        let format = self.level.format();
        let size = match key {
            Key::Char('<') if width > format.smallest.width => Size::new(width - 1, height),
            Key::Char('>') if width < format.largest.width => Size::new(width + 1, height),
            Key::Char('-') if height > format.smallest.height => Size::new(width, height - 1),
            Key::Char('+' | '=') if height < format.largest.height => Size::new(width, height + 1),
            _ => {
                self.remark = Some(format!(
                    "Boards go from {} to {}.",
                    format.smallest, format.largest
                ));
                return;
            }
        };
        self.edit(paths::with_board(
            &self.level,
            &self.level.rows_of_size(size),
        ));
    }

    pub(super) fn start_path(&mut self) {
        let Some(paths) = &self.level.format().paths else {
            return;
        };
        // An anchor that was written by hand may have no table yet.
        if self.level.token(self.cursor) == Some(paths.anchor) {
            self.edit(paths::with_board(&self.level, &self.level.rows));
        }
        match paths::all(&self.level.draft, paths)
            .iter()
            .position(|path| path.contains(&self.cursor))
        {
            Some(index) => self.mode = Mode::Path(index),
            None => self.remark = Some(format!("Put the cursor on a {} first.", paths.table)),
        }
    }

    /// Touches every cell on the way, since a fast pointer skips some.
    pub(super) fn drag_to(&mut self, cell: Pos) {
        while self.cursor != cell {
            let columns = i32::from(cell.col) - i32::from(self.cursor.col);
            let rows = i32::from(cell.row) - i32::from(self.cursor.row);
            let diagonal = columns.abs() == 1 && rows.abs() == 1;
            let dir = drag_direction(2 * columns, rows);
            self.cursor = match self.level.size().step(self.cursor, dir) {
                Some(next) if !diagonal && self.level.token(next).is_some() => next,
                _ => cell,
            };
            self.touch();
        }
    }
}
