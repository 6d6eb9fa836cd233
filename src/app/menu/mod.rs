//! The menus: a list on the left, and a preview of the chosen row on the right.

mod boards;
mod draw;
mod game_rows;
mod items;
mod main_rows;
mod pack_rows;
pub mod title;
mod unfinished;

use std::rc::Rc;

use serde_json::{Value, json};

use super::code::CodeEntry;
use super::editor::Editor;
use super::history::History;
use super::launcher::Launcher;
use super::list::List;
use super::online::Lobby;
use super::page::{BACK, CHOOSE, Nav, Page, QUIT, enter};
use super::play_page::PlayPage;
use super::profile::{PROFILE, Profile};
use super::scores::ScoresPage;
use super::settings::SettingsPage;
use super::today::Today;
use super::{Context, Effect, HubMessage, HubRequest, Interest, OwnLevels, Query, Reply};
use crate::engine::{Dir, Mode};
use crate::games::{self, Game, Rival, Setup};
use crate::play::Play;
use crate::store::levels::Pack;
use crate::store::{Setting, Settings};
use crate::ui::{Key, Legend, Pointer, Screen};
use boards::Boards;
use items::{Action, Item};
use unfinished::Unfinished;

const SMALLER: Legend = Legend::footer(&[Key::Char('-')], "←", "smaller");
const LARGER: Legend = Legend::footer(&[Key::Char('+')], "→", "larger");
const EDIT: Legend = Legend::footer(&[Key::Char('e')], "e", "edit");
const COPY: Legend = Legend::footer(&[Key::Char('e')], "e", "copy");
const NEW: Legend = Legend::footer(&[Key::Char('n')], "n", "new");
const CHAPTER: Legend = Legend::footer(
    &[Key::Arrow(Dir::Left), Key::Arrow(Dir::Right)],
    "←→",
    "chapter",
);
const PACK: Legend = Legend {
    action: "pack",
    ..CHAPTER
};
const DIFFICULTY: Legend = Legend::footer(&[Key::Tab], "Tab", "difficulty");

#[derive(Clone)]
enum Kind {
    Main,
    Modes(&'static dyn Game),
    Levels(&'static dyn Game),
    Duels(&'static dyn Game),
    Pack(Rc<Pack>),
    Own,
    /// A server's own levels.
    Packs,
}

pub struct Menu {
    kind: Kind,
    items: Vec<Item>,
    list: List,
    unfinished: Unfinished,
    own: Option<OwnLevels>,
    packs: Vec<Pack>,
    boards: Boards,
    /// The chosen row's board, once it has been set up.
    preview: Option<(usize, Option<Box<dyn Play>>)>,
}

impl Menu {
    pub fn main() -> Self {
        Self::new(Kind::Main, Settings::default())
    }

    /// Opens a pack at its first level not yet won, with its list behind it.
    pub fn open_pack(pack: Pack, left_out: Vec<String>, cx: &mut Context) {
        for notice in left_out {
            cx.notices.add(notice);
        }
        let levels: Rc<[Setup]> = pack.levels().cloned().collect();
        let next = pack_rows::first_not_won(&pack, cx);
        let mut menu = Self::new(Kind::Pack(Rc::new(pack)), cx.settings.clone());
        menu.list.cursor = next;
        cx.push(menu);
        PlayPage::open_in_pack(levels[next].clone(), levels, cx);
    }

    /// Opens a campaign's list at this level, with the game's menu behind it.
    pub fn open_levels(game: &'static dyn Game, number: usize, cx: &mut Context) {
        let mut levels = Self::new(Kind::Levels(game), cx.settings.clone());
        levels.list.cursor = number - 1;
        cx.go(Nav::MainMenu);
        cx.push(Self::new(Kind::Modes(game), cx.settings.clone()));
        cx.push(levels);
    }

    fn new(kind: Kind, settings: Settings) -> Self {
        Self {
            kind,
            items: Vec::new(),
            list: List::default(),
            unfinished: Unfinished::default(),
            own: None,
            packs: Vec::new(),
            boards: Boards::new(settings),
            preview: None,
        }
    }

    fn refresh(&mut self, cx: &Context) {
        self.items = self.items(cx);
        self.preview = None;
    }

    /// The rows that start a chapter, or a pack of the player's own.
    fn section_starts(&self) -> Vec<usize> {
        let starts = |index: &usize| {
            let row = &self.items[*index].row;
            row.starts_group || row.bracket == Some('╭')
        };
        match self.kind {
            Kind::Levels(_) | Kind::Own => (0..self.items.len()).filter(starts).collect(),
            _ => Vec::new(),
        }
    }

    /// Goes to the start of the section before or after this one.
    fn skip_section(&mut self, dir: Dir) {
        let mut starts = self.section_starts().into_iter();
        let cursor = self.list.cursor;
        let start = match dir {
            Dir::Left => starts.rfind(|&start| start < cursor),
            _ => starts.find(|&start| start > cursor),
        };
        self.list.cursor = start.unwrap_or(cursor);
    }

    fn chosen(&self) -> Option<&Item> {
        self.items.get(self.list.cursor)
    }

    /// The modes on this menu whose size can be changed.
    fn free_modes(&self) -> impl Iterator<Item = (&'static dyn Game, &'static Mode)> {
        self.items.iter().filter_map(|item| match item.action {
            Action::Deal(game, mode) => Some((game, mode)),
            _ => None,
        })
    }

    fn grow(&mut self, step: i32, cx: &Context) {
        let sizes = |menu: &Self| {
            menu.free_modes()
                .map(|(game, mode)| menu.boards.choice(game, mode))
                .collect::<Vec<_>>()
        };
        let before = sizes(self);
        self.boards.growth += step;
        if sizes(self) == before {
            self.boards.growth -= step;
        }
        self.refresh(cx);
    }

    /// Goes on with the row's unfinished play, if it offers one.
    fn pick(&mut self, cx: &mut Context) {
        let Some(item) = self.chosen() else { return };
        match (&item.unfinished, &item.action) {
            (Some(setup), Action::Play(_, pack)) => {
                cx.push(Launcher::slot_of(setup.clone(), pack.clone()))
            }
            (Some(setup), _) => cx.push(Launcher::slot_of(setup.clone(), Rc::default())),
            (None, action) => self.perform(action.clone(), cx),
        }
    }

    fn perform(&self, action: Action, cx: &mut Context) {
        match action {
            Action::Open(kind) => {
                let mut menu = Menu::new(kind.clone(), cx.settings.clone());
                if let Kind::Levels(game) = kind {
                    menu.list.cursor = cx.progress.next_level(game) - 1;
                }
                cx.push(menu);
            }
            Action::Resume(game) => cx.push(Launcher::latest_of(game)),
            Action::Deal(game, mode) => {
                let choice = self.boards.choice(game, mode);
                if choice != cx.settings.board(game, mode) {
                    cx.change(Setting::board(game, mode, choice));
                }
                let seed = cx.seeds.next(None);
                PlayPage::open(
                    Setup::deal(game, mode, choice.size, choice.difficulty, seed),
                    cx,
                );
            }
            Action::Level(game, number) => PlayPage::open(Setup::built_in(game, number, None), cx),
            Action::Daily(game) => cx.push(Launcher::daily(game, cx.today)),
            Action::Duel(game, strength) => {
                PlayPage::open(Setup::duel(game, Rival::Computer(strength), 0), cx)
            }
            Action::Seek(game) => {
                cx.tell_host(Effect::Hub(HubRequest::Challenge { to: None, game }))
            }
            Action::Today => cx.push(Today::new(cx.today, games::ALL[0])),
            Action::Play(setup, pack) => PlayPage::open_in_pack(*setup, pack, cx),
            Action::Edit(path, game) => cx.ask(Query::OpenLevel(path, game)),
            Action::Copy(game, number) => cx.ask(Query::CopyLevel(game, number)),
            Action::Lobby => cx.push(Lobby::default()),
            Action::Code => cx.push(CodeEntry::default()),
            Action::Scores => cx.push(ScoresPage::default()),
            Action::History => cx.push(History::default()),
            Action::Settings => cx.push(SettingsPage::default()),
            Action::Quit => cx.go(Nav::Press(Key::Char('q'))),
        }
    }

    fn take_unfinished(&mut self, unfinished: Unfinished) {
        let mark = |unfinished: &Unfinished| {
            let record = unfinished.latest.as_ref()?;
            Some((record.id.clone(), record.entries.len()))
        };
        match (mark(&self.unfinished), mark(&unfinished)) {
            // A play that was just left is the likeliest choice.
            (before, now @ Some(_)) if before != now => self.list.cursor = 0,
            (Some(_), None) => self.list.cursor = self.list.cursor.saturating_sub(1),
            _ => {}
        }
        self.unfinished = unfinished;
    }

    fn legends(&self) -> Vec<Legend> {
        let resumes = self.chosen().is_some_and(|item| item.unfinished.is_some());
        let select = enter(if resumes { "continue" } else { "select" });
        let mut legends = match self.free_modes().next() {
            Some(_) => vec![SMALLER, LARGER, select],
            None => vec![CHOOSE, select],
        };
        if resumes {
            legends.push(NEW);
        }
        match self.kind {
            Kind::Main => legends.push(PROFILE),
            Kind::Levels(_) => legends.push(CHAPTER),
            Kind::Own if self.items.iter().any(|it| it.row.heading.is_some()) => legends.push(PACK),
            _ => {}
        }
        if self.free_modes().any(|(_, mode)| mode.graded) {
            legends.push(DIFFICULTY);
        }
        match self.chosen().and_then(|item| item.edit.as_ref()) {
            Some(Action::Copy(..)) => legends.push(COPY),
            Some(_) => legends.push(EDIT),
            None => {}
        }
        legends.push(if matches!(self.kind, Kind::Main) {
            QUIT
        } else {
            BACK
        });
        legends
    }
}

impl Page for Menu {
    fn name(&self) -> &'static str {
        match self.kind {
            Kind::Main => "menu",
            Kind::Modes(_) => "modes",
            Kind::Duels(_) => "duels",

            Kind::Levels(_) | Kind::Pack(..) | Kind::Own | Kind::Packs => "levels",
        }
    }

    fn shown(&mut self, cx: &mut Context) {
        cx.ask(Query::Unfinished(Unfinished::wanted(&self.kind)));
        match self.kind {
            Kind::Own => cx.ask(Query::OwnLevels),
            Kind::Packs => cx.ask(Query::Packs),
            _ => {}
        }
    }

    fn interest(&self) -> Option<Interest> {
        matches!(self.kind, Kind::Main).then_some(Interest::Headcount)
    }

    fn hear(&mut self, message: &HubMessage, cx: &mut Context) {
        if let HubMessage::Headcount(_) = message {
            self.items = self.items(cx);
        }
    }

    fn reply(&mut self, reply: Reply, cx: &mut Context) {
        match reply {
            Reply::Unfinished(found) => self.take_unfinished(Unfinished::new(&self.kind, found)),
            Reply::OwnLevels(Some(own)) => {
                if self.own.is_none() && !own.strays.is_empty() {
                    cx.notices.add(own.strays.join(". "));
                }
                self.own = Some(own);
            }
            Reply::OwnLevels(None) => {
                cx.notices
                    .add("There is no data folder for your levels. Try --data-dir.".into());
            }
            Reply::Packs(packs) => {
                if packs.is_empty() {
                    cx.notices
                        .add("None of the host's levels can be played yet.".into());
                }
                self.packs = packs;
            }
            Reply::LevelOpened(Ok(level)) => cx.push(Editor::new(*level)),
            Reply::LevelOpened(Err(error)) => cx.notices.add(error.headline()),
            _ => {}
        }
        self.refresh(cx);
    }

    fn progress_changed(&mut self, cx: &mut Context) {
        self.items = self.items(cx);
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        if let Key::Arrow(dir @ (Dir::Left | Dir::Right)) = key
            && !self.section_starts().is_empty()
        {
            self.skip_section(dir);
            return;
        }
        let wraps = self.list.leads_to_end(key);
        let is_daily = |item: &Item| matches!(item.action, Action::Daily(_));
        if wraps
            && cx.scripted
            && let Some(row) = self.items.iter().position(is_daily)
        {
            // Released scripts count on its being the last row.
            self.list.cursor = row;
            return;
        }
        match key {
            Key::Esc | Key::Backspace => cx.go(Nav::Back),
            Key::Char('p') if matches!(self.kind, Kind::Main) => cx.push(Profile::default()),
            Key::Arrow(Dir::Left) | Key::Char('-') => self.grow(-1, cx),
            Key::Arrow(Dir::Right) | Key::Char('+' | '=') => self.grow(1, cx),
            Key::Char('e') => {
                if let Some(edit) = self.chosen().and_then(|item| item.edit.clone()) {
                    self.perform(edit, cx);
                }
            }
            Key::Char('n') => {
                if let Some(item) = self.chosen()
                    && item.unfinished.is_some()
                {
                    self.perform(item.action.clone(), cx);
                }
            }
            Key::Tab => {
                self.boards.difficulty_steps += 1;
                self.refresh(cx);
            }
            _ if self.list.key(key, self.items.len()) => self.pick(cx),
            _ => {}
        }
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Context) {
        if self.list.pointer(pointer, self.items.len()) {
            self.pick(cx);
        }
    }

    fn state(&self) -> Option<Value> {
        Some(json!({ "chosen": self.chosen().map(|item| &item.row.label) }))
    }

    fn draw(&mut self, screen: &mut Screen, cx: &Context) {
        self.draw_all(screen, cx);
    }
}
