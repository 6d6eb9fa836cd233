//! A level file that is open in the editor: its draft, what is wrong with that, and its undo.

use std::path::PathBuf;

use crate::engine::level::{Draft, Format, LevelError};
use crate::engine::{Pos, Size};
use crate::games::{self, Game, Origin, Setup};
use crate::store::levels::{UnsavedWork, Version};

/// No game's board is larger, and cell names end at `z`.
const LONGEST_SIDE: usize = 26;

pub struct OpenLevel {
    pub(super) path: PathBuf,
    pub(super) game: &'static dyn Game,
    pub(super) draft: Draft,
    /// The draft's board, with short rows filled up.
    pub(super) rows: Vec<Vec<String>>,
    pub(super) checked: Result<Setup, LevelError>,
    /// The version of the file that the draft grew from; `None` if there was no file.
    pub(super) version: Option<Version>,
    pub(super) is_recovered: bool,
    saved_text: String,
    undo: Vec<Draft>,
    redo: Vec<Draft>,
}

impl OpenLevel {
    /// `text` is the file's, if there is one; `game` is needed if nothing else names one.
    pub fn new(
        path: PathBuf,
        text: Option<&str>,
        game: Option<&'static dyn Game>,
        unsaved: Option<UnsavedWork>,
    ) -> Result<Self, LevelError> {
        let saved = parse(text.unwrap_or(""))?;
        let recovered = unsaved.and_then(|work| Some((parse(&work.text).ok()??, work.version)));
        let game = match (&recovered, text) {
            // Work that was never saved names its game only in the recovered text.
            (Some((draft, _)), None) if game.is_none() => game_of(Some(draft), None)?,
            _ => game_of(saved.as_ref(), game)?,
        };
        let saved = saved.unwrap_or_else(|| blank(game));
        let mut level = Self {
            path,
            game,
            draft: saved.clone(),
            rows: Vec::new(),
            checked: Err(LevelError::new("not checked yet")),
            version: text.map(Version::of),
            is_recovered: false,
            saved_text: saved.to_string(),
            undo: Vec::new(),
            redo: Vec::new(),
        };
        level.show(completed(saved, game));
        if let Some((draft, version)) = recovered
            && level.edit(completed(draft, game), false)
        {
            level.version = version;
            level.is_recovered = true;
        }
        Ok(level)
    }

    /// Fills a new file with a copy of another level. Work that was recovered goes before that.
    pub fn start_from(&mut self, model: &Setup) {
        if !self.is_recovered {
            self.show(model.draft());
        }
    }

    pub(super) fn format(&self) -> &'static Format {
        self.game.format()
    }

    pub(super) fn size(&self) -> Size {
        Size::new(self.rows[0].len() as u8, self.rows.len() as u8)
    }

    pub(super) fn token(&self, pos: Pos) -> Option<&str> {
        let row = self.rows.get(usize::from(pos.row))?;
        row.get(usize::from(pos.col)).map(String::as_str)
    }

    /// The number of moves in the level's solution, if it has one that wins.
    pub(super) fn solution_length(&self) -> Option<usize> {
        let setup = self.checked.as_ref().ok()?;
        let line = setup.game.replay_solution(setup.level(), setup.seed).ok()?;
        Some(line.len())
    }

    pub(super) fn has_solution(&self) -> bool {
        self.draft.get("solution").is_some()
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.draft.to_string() != self.saved_text
    }

    pub(super) fn unsaved_work(&self) -> Option<UnsavedWork> {
        if !self.is_unsaved() {
            return None;
        }
        Some(UnsavedWork {
            text: self.draft.to_string(),
            version: self.version,
        })
    }

    pub(super) fn mark_saved(&mut self, path: PathBuf) {
        self.path = path;
        self.is_recovered = false;
        self.saved_text = self.draft.to_string();
        self.version = Some(Version::of(&self.saved_text));
    }

    /// Lets the changes go unsaved.
    pub(super) fn give_up(&mut self) {
        self.saved_text = self.draft.to_string();
    }

    /// Takes up the file's present text, as a change that can be undone.
    pub(super) fn reload(&mut self, text: &str) -> Result<(), LevelError> {
        let saved = parse(text)?;
        game_of(saved.as_ref(), Some(self.game))?;
        let saved = saved.unwrap_or_else(|| blank(self.game));
        self.saved_text = saved.to_string();
        self.version = Some(Version::of(text));
        self.undo.push(self.draft.clone());
        self.redo.clear();
        self.show(completed(saved, self.game));
        Ok(())
    }

    /// Makes a change, and returns whether there was one. One that `continues` the last is undone
    /// with it. A solution that no longer wins is removed.
    pub(super) fn edit(&mut self, draft: Draft, continues: bool) -> bool {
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

    pub(super) fn undo(&mut self) -> bool {
        let Some(draft) = self.undo.pop() else {
            return false;
        };
        self.redo.push(self.draft.clone());
        self.show(draft);
        true
    }

    pub(super) fn redo(&mut self) -> bool {
        let Some(draft) = self.redo.pop() else {
            return false;
        };
        self.undo.push(self.draft.clone());
        self.show(draft);
        true
    }

    /// The rows cut or filled up to a size.
    pub(super) fn rows_of_size(&self, size: Size) -> Vec<Vec<String>> {
        fitted(self.rows.clone(), size, self.format())
    }

    fn show(&mut self, draft: Draft) {
        let rows = draft.rows();
        let needed = |(index, row): (usize, &Vec<String>)| {
            row.len() + usize::from(self.format().staggered && index % 2 == 1)
        };
        let widest = rows.iter().enumerate().map(needed).max().unwrap_or(0);
        let size = Size::new(widest.clamp(2, LONGEST_SIDE) as u8, rows.len().max(1) as u8);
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

/// `None` for a blank text.
fn parse(text: &str) -> Result<Option<Draft>, LevelError> {
    if text.trim().is_empty() {
        return Ok(None);
    }
    let draft = Draft::parse(text)?;
    let rows = draft.rows();
    if rows.len() > LONGEST_SIDE || rows.iter().any(|row| row.len() > LONGEST_SIDE) {
        let cause = format!("the editor takes boards of up to {LONGEST_SIDE}x{LONGEST_SIDE}");
        return Err(LevelError::new(cause));
    }
    Ok(Some(draft))
}

fn game_of(
    draft: Option<&Draft>,
    wanted: Option<&'static dyn Game>,
) -> Result<&'static dyn Game, LevelError> {
    let named = draft.and_then(|draft| draft.get("game")?.as_str());
    match (named.map(games::find), wanted) {
        (Some(Ok(found)), Some(wanted)) if found != wanted => Err(LevelError::new(format!(
            "this is a level of {}, but --game says {}",
            found.about().name,
            wanted.about().name
        ))),
        (Some(Ok(game)), _) | (_, Some(game)) => Ok(game),
        (Some(Err(cause)), None) => Err(LevelError::new(cause)),
        (None, None) => {
            Err(LevelError::new("a new level needs its game").fix("add --game and the game's name"))
        }
    }
}

fn blank(game: &dyn Game) -> Draft {
    Draft::parse(game.format().blank).unwrap_or_else(|_| Draft::new(game.about().name))
}

/// With the game's name and a board, which the editor cannot do without.
fn completed(mut draft: Draft, game: &dyn Game) -> Draft {
    if game_of(Some(&draft), None).is_err() {
        draft = draft.with("game", game.about().name);
    }
    if draft.rows().is_empty() {
        draft = draft.with_board(&blank(game).rows());
    }
    draft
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
