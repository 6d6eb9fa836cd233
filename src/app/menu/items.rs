//! A row of a menu: what it shows, and what it does.

use std::path::PathBuf;
use std::rc::Rc;

use super::main_rows::main_rows;
use super::pack_rows::pack_item;
use super::{Kind, Menu};
use crate::app::Context;
use crate::app::list::Row;
use crate::engine::level::Level;
use crate::engine::{Day, Difficulty, Mode, Size, thousands};
use crate::games::{Game, Rival, Setup};
use crate::play::Play;
use crate::store::Record;
use crate::store::results::Best;
use crate::ui::widgets;

pub struct Item {
    pub row: Row,
    pub caption: String,
    pub preview: Preview,
    pub action: Action,
    /// The play that the row goes on with, in place of its action.
    pub unfinished: Option<Setup>,
    /// What the key for editing does.
    pub edit: Option<Action>,
}

#[derive(Clone)]
pub enum Action {
    Open(Kind),
    Resume(&'static dyn Game),
    Deal(&'static dyn Game, &'static Mode),
    Level(&'static dyn Game, usize),
    Daily(&'static dyn Game),
    Duel(&'static dyn Game, Difficulty),
    /// A duel with whoever comes.
    Seek(&'static dyn Game),
    Today,
    Play(Box<Setup>, Rc<[Setup]>),
    Edit(PathBuf, Option<&'static dyn Game>),
    /// Opens the editor on a copy of a built-in level.
    Copy(&'static dyn Game, usize),
    Lobby,
    Code,
    Scores,
    History,
    Settings,
    Quit,
}

pub enum Preview {
    Word(&'static str),
    Level(&'static dyn Game, String),
    Deal(&'static dyn Game, &'static Mode, Size, Difficulty),
    Daily(&'static dyn Game, Day),
    Duel(&'static dyn Game),
    Saved(Box<Record>),
}

impl Preview {
    pub fn showcase(game: &'static dyn Game) -> Self {
        Self::Level(game, game.about().showcase.into())
    }

    pub fn start(&self) -> Option<Box<dyn Play>> {
        match self {
            Self::Word(_) => None,
            Self::Level(game, text) => Level::parse(text)
                .and_then(|level| game.load(&level, level.seed))
                .ok()
                .map(|start| start()),
            Self::Deal(game, mode, size, difficulty) => Some(
                Setup::deal(*game, mode, *size, *difficulty, 1)
                    .ok()?
                    .start(),
            ),
            Self::Daily(game, date) => Some(Setup::daily(*game, *date).ok()?.start()),
            Self::Duel(game) => Some(
                Setup::duel(*game, Rival::Computer(Difficulty::Easy), 1)
                    .ok()?
                    .start(),
            ),
            Self::Saved(record) => Some(record.restore().0),
        }
    }
}

impl Item {
    pub fn new(label: &str, caption: impl Into<String>, preview: Preview, action: Action) -> Self {
        Self {
            row: Row::new(label, ""),
            caption: caption.into(),
            preview,
            action,
            unfinished: None,
            edit: None,
        }
    }

    pub fn detail(mut self, detail: String) -> Self {
        self.row.detail = detail;
        self
    }

    pub fn stars(mut self, best: Best, cx: &Context) -> Self {
        if best.stars > 0 {
            self.row.detail_color = Some(cx.look().theme.star);
        }
        self.detail(widgets::stars(best.stars, best.clean_stars))
    }

    /// As the one at `index` of `count` rows that belong together.
    pub fn bracketed(mut self, index: usize, count: usize) -> Self {
        self.row.bracket = Some(match (index, count - index) {
            (0, 1) => '·',
            (0, _) => '╭',
            (_, 1) => '╰',
            _ => '│',
        });
        self
    }

    pub fn offering(self, unfinished: Option<&Record>) -> Self {
        let Some(record) = unfinished else {
            return self;
        };
        let moves = record.restore().0.tally().moves;
        Self {
            caption: format!(
                "Go on from move {}, or press n for a new game.",
                thousands(moves.into())
            ),
            preview: Preview::Saved(Box::new(record.clone())),
            unfinished: Some(record.setup.clone()),
            row: Row {
                detail: "▶ go on".into(),
                detail_color: None,
                ..self.row
            },
            ..self
        }
    }

    pub fn starts_group(mut self, starts_group: bool) -> Self {
        self.row.starts_group = starts_group;
        self
    }
}

impl Menu {
    pub(super) fn items(&self, cx: &Context) -> Vec<Item> {
        let mut items: Vec<Item> = self.unfinished.latest.iter().map(continue_item).collect();
        items.extend(match &self.kind {
            Kind::Main => main_rows(cx),
            Kind::Modes(game) => self.modes(*game, cx),
            Kind::Levels(game) => self.levels(*game, cx),
            Kind::Pack(pack) => self.pack_rows(pack, cx),
            Kind::Duels(game) => self.duels(*game, cx),
            Kind::Own => self.own_rows(cx),
            Kind::Packs => self.packs.iter().map(|pack| pack_item(pack, cx)).collect(),
        });
        items
    }
}

fn continue_item(record: &Record) -> Item {
    let setup = &record.setup;
    let caption = format!("{}: {}", setup.game.about().title, setup.subtitle());
    Item::new(
        "Continue",
        caption,
        Preview::Saved(Box::new(record.clone())),
        Action::Resume(setup.game),
    )
}

pub fn best_score(score: u64) -> String {
    if score > 0 {
        format!("Best score {}", thousands(score))
    } else {
        "Not won yet".into()
    }
}
