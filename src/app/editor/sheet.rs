//! The level on the editor's desk: a draft, what is wrong with it, and its history.

use std::path::PathBuf;

use crate::engine::level::{Draft, Format, LevelError};
use crate::engine::{Pos, Size};
use crate::games::{self, Game, Origin, Setup};

/// No game's board is larger, and cell names end at `z`.
const LONGEST_SIDE: usize = 26;

/// A level file as the editor is given it.
pub struct Manuscript {
    path: PathBuf,
    game: &'static dyn Game,
    /// `None` if the file does not exist yet.
    saved: Option<Draft>,
    pub(super) recovered: Option<Draft>,
}

impl Manuscript {
    /// `text` is the file's, if there is one; `game` is needed if that does not name one.
    pub fn new(
        path: PathBuf,
        text: Option<&str>,
        game: Option<&'static dyn Game>,
        recovered: Option<Draft>,
    ) -> Result<Self, LevelError> {
        let saved = text
            .filter(|text| !text.trim().is_empty())
            .map(Draft::parse)
            .transpose()?;
        let named = saved.as_ref().and_then(|draft| draft.get("game")?.as_str());
        let game = match (named.map(games::find), game) {
            (Some(Ok(found)), Some(wanted)) if found != wanted => {
                return Err(LevelError::new(format!(
                    "this is a level of {}, but --game says {}",
                    found.about().name,
                    wanted.about().name
                )));
            }
            (Some(Ok(game)), _) | (_, Some(game)) => game,
            (Some(Err(cause)), None) => return Err(LevelError::new(cause)),
            (None, None) => {
                return Err(LevelError::new("a new level needs its game")
                    .fix("add --game and the game's name"));
            }
        };
        if !saved.iter().all(is_editable) {
            return Err(LevelError::new(format!(
                "the editor takes boards of up to {LONGEST_SIDE}x{LONGEST_SIDE}"
            )));
        }
        Ok(Self {
            path,
            game,
            saved,
            recovered: recovered.filter(|draft| is_editable(draft) && !draft.rows().is_empty()),
        })
    }
}

fn is_editable(draft: &Draft) -> bool {
    let rows = draft.rows();
    rows.len() <= LONGEST_SIDE && rows.iter().all(|row| row.len() <= LONGEST_SIDE)
}

pub struct Sheet {
    pub path: PathBuf,
    pub game: &'static dyn Game,
    pub draft: Draft,
    /// The draft's board, with short rows filled up.
    pub rows: Vec<Vec<String>>,
    pub checked: Result<Setup, LevelError>,
    saved_text: String,
    undo: Vec<Draft>,
    redo: Vec<Draft>,
}

impl Sheet {
    pub fn new(
        Manuscript {
            path,
            game,
            saved,
            recovered,
        }: Manuscript,
    ) -> Self {
        let blank =
            Draft::parse(game.format().blank).unwrap_or_else(|_| Draft::new(game.about().name));
        let mut draft = saved.unwrap_or_else(|| blank.clone());
        let saved_text = draft.to_string();
        if draft
            .get("game")
            .and_then(|name| games::find(name.as_str()?).ok())
            .is_none()
        {
            draft = draft.with("game", game.about().name);
        }
        if draft.rows().is_empty() {
            draft = draft.with_board(&blank.rows());
        }
        let checked = Err(LevelError::new("not checked yet"));
        let mut sheet = Self {
            path,
            game,
            draft: draft.clone(),
            rows: Vec::new(),
            checked,
            saved_text,
            undo: Vec::new(),
            redo: Vec::new(),
        };
        sheet.show(draft);
        if let Some(recovered) = recovered {
            sheet.edit(recovered, false);
        }
        sheet
    }

    pub fn format(&self) -> &'static Format {
        self.game.format()
    }

    pub fn size(&self) -> Size {
        Size::new(self.rows[0].len() as u8, self.rows.len() as u8)
    }

    pub fn token(&self, pos: Pos) -> Option<&str> {
        self.rows
            .get(usize::from(pos.row))?
            .get(usize::from(pos.col))
            .map(String::as_str)
    }

    /// The number of moves in the level's solution, if it has one that wins.
    pub fn solution_length(&self) -> Option<usize> {
        let setup = self.checked.as_ref().ok()?;
        Some(
            setup
                .game
                .replay_solution(setup.level(), setup.seed)
                .ok()?
                .len(),
        )
    }

    pub fn is_unsaved(&self) -> bool {
        self.draft.to_string() != self.saved_text
    }

    pub fn mark_saved(&mut self) {
        self.saved_text = self.draft.to_string();
    }

    /// Makes a change, and returns whether there was one. One that `continues` the last is undone
    /// with it. A solution that no longer wins is removed.
    pub fn edit(&mut self, draft: Draft, continues: bool) -> bool {
        if draft.to_string() == self.draft.to_string() {
            return false;
        }
        if !continues {
            self.undo.push(self.draft.clone());
        }
        self.redo.clear();
        self.show(draft);
        if self.has_solution() && self.solution_length().is_none() {
            self.show(self.draft.clone().without("solution"));
        }
        true
    }

    pub fn has_solution(&self) -> bool {
        self.draft.get("solution").is_some()
    }

    pub fn undo(&mut self) -> bool {
        let Some(draft) = self.undo.pop() else {
            return false;
        };
        self.redo.push(self.draft.clone());
        self.show(draft);
        true
    }

    pub fn redo(&mut self) -> bool {
        let Some(draft) = self.redo.pop() else {
            return false;
        };
        self.undo.push(self.draft.clone());
        self.show(draft);
        true
    }

    /// The rows cut or filled up to a size.
    pub fn rows_of_size(&self, size: Size) -> Vec<Vec<String>> {
        fitted(self.rows.clone(), size, self.format())
    }

    fn show(&mut self, draft: Draft) {
        let rows = draft.rows();
        let needed = |(index, row): (usize, &Vec<String>)| {
            row.len() + usize::from(self.format().staggered && index % 2 == 1)
        };
        let width = rows
            .iter()
            .enumerate()
            .map(needed)
            .max()
            .unwrap_or(0)
            .clamp(2, LONGEST_SIDE);
        let size = Size::new(width as u8, rows.len().max(1) as u8);
        self.rows = fitted(rows, size, self.format());
        let id = self
            .path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into();
        self.checked = Setup::new(Origin::File { id }, draft.to_string(), None);
        self.draft = draft;
    }
}

fn fitted(mut rows: Vec<Vec<String>>, size: Size, format: &Format) -> Vec<Vec<String>> {
    rows.resize(size.height.into(), Vec::new());
    for (index, row) in rows.iter_mut().enumerate() {
        row.resize(
            format.row_width(size.width, index),
            format.brushes[0].token.into(),
        );
    }
    rows
}
