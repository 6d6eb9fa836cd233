//! The menus: a list on the left, and a preview of the chosen row on the right.

mod boards;
mod items;
pub mod title;
mod unfinished;

use std::rc::Rc;

use serde_json::{Value, json};

use super::code::CodeEntry;
use super::editor::Editor;
use super::history::History;
use super::launcher::Launcher;
use super::list::{List, Row};
use super::online::Lobby;
use super::page::{self, BACK, CHOOSE, Nav, Page, QUIT, enter};
use super::play_area::{draw_preview, draw_saved};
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
use crate::ui::{Area, Extent, Key, Legend, Pointer, Screen, fg, text_width, widgets};
use boards::Boards;
use items::{Action, Item, Preview};
use unfinished::Unfinished;

const LIST_WIDTH: i32 = 27;
const LARGEST: Extent = Extent::new(124, 40);
/// Narrower than this, the preview is left out.
const NARROWEST_PREVIEW: i32 = 24;

const SMALLER: Legend = Legend::footer(&[Key::Char('-')], "←", "smaller");
const LARGER: Legend = Legend::footer(&[Key::Char('+')], "→", "larger");
const EDIT: Legend = Legend::footer(&[Key::Char('e')], "e", "edit");
const NEW: Legend = Legend::footer(&[Key::Char('n')], "n", "new");
const CHAPTER: Legend = Legend::footer(
    &[Key::Arrow(Dir::Left), Key::Arrow(Dir::Right)],
    "←→",
    "chapter",
);
const DIFFICULTY: Legend = Legend::footer(&[Key::Tab], "Tab", "difficulty");

#[derive(Clone)]
enum Kind {
    Main,
    Modes(&'static dyn Game),
    Levels(&'static dyn Game),
    Duels(&'static dyn Game),
    Pack(String, Rc<[Setup]>),
    Own,
    /// A server's own levels.
    Packs,
}

pub struct Menu {
    kind: Kind,
    items: Vec<Item>,
    list: List,
    unfinished: Unfinished,
    own: OwnLevels,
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
    pub fn open_pack(name: String, levels: Vec<Setup>, cx: &mut Context) {
        let levels: Rc<[Setup]> = levels.into();
        let next = levels
            .iter()
            .position(|level| cx.progress.best(level).stars == 0)
            .unwrap_or(0);
        let mut menu = Self::new(Kind::Pack(name, levels.clone()), cx.settings.clone());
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
            own: OwnLevels::default(),
            packs: Vec::new(),
            boards: Boards::new(settings),
            preview: None,
        }
    }

    fn refresh(&mut self, cx: &Context) {
        self.items = self.items(cx);
        self.preview = None;
    }

    /// Goes to the first level of the chapter before or after this one.
    fn skip_chapter(&mut self, game: &dyn Game, dir: Dir) {
        let mut starts = game
            .about()
            .chapters
            .iter()
            .map(|chapter| chapter.levels.start() - 1);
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
            _ => {}
        }
        if self.free_modes().any(|(_, mode)| mode.graded) {
            legends.push(DIFFICULTY);
        }
        if self.list.cursor < self.own.files.len() {
            legends.push(EDIT);
        }
        legends.push(if matches!(self.kind, Kind::Main) {
            QUIT
        } else {
            BACK
        });
        legends
    }

    fn heading(&self) -> String {
        match &self.kind {
            Kind::Main => String::new(),
            Kind::Modes(game) => game.about().title.to_uppercase(),
            Kind::Levels(game) => format!("{} › Levels", game.about().title.to_uppercase()),

            Kind::Duels(game) => format!("{} › Duel", game.about().title.to_uppercase()),
            Kind::Pack(name, _) => name.to_uppercase(),
            Kind::Own => "MY LEVELS".into(),
            Kind::Packs => "LEVEL PACKS".into(),
        }
    }

    fn draw_preview(&mut self, screen: &mut Screen, area: Area) {
        let Some(item) = self.items.get(self.list.cursor) else {
            return;
        };
        if self
            .preview
            .as_ref()
            .is_none_or(|(row, _)| *row != self.list.cursor)
        {
            self.preview = Some((self.list.cursor, item.preview.start()));
        }
        match (&self.preview, &item.preview) {
            (Some((_, Some(play))), Preview::Saved(record)) => {
                draw_saved(screen, area, &record.setup, &**play)
            }
            (Some((_, Some(play))), _) => draw_preview(screen, area, &**play),
            (_, Preview::Word(word)) => title::draw_word(screen, area, word),
            _ => {}
        }
    }

    /// Draws the title or the heading and the caption. Returns the room for the list and the preview.
    fn draw_words(&self, screen: &mut Screen, cx: &Context) -> (Area, Area) {
        let muted = fg(screen.theme.muted);
        let caption = self.chosen().map_or("", |item| &item.caption);
        let mut area = page::body(screen).inset(1, 0).centered_at_most(LARGEST);
        let list_width = if area.width >= LIST_WIDTH + NARROWEST_PREVIEW {
            LIST_WIDTH
        } else {
            area.width
        };
        if matches!(self.kind, Kind::Main) {
            area = title::draw(screen, area.split_top(1).1);
            if let Some(name) = &cx.player {
                let under_title = Area::new(area.x, area.y - 1, area.width, 1).inset(2, 0);
                screen.right_aligned(under_title, &format!("Playing as {name}"), muted);
            }
            let (rest, words) = area.split_bottom(1);
            let under_preview = words.split_left(list_width + 1).1;
            screen.centered(
                if text_width(caption) <= under_preview.width {
                    under_preview
                } else {
                    words
                },
                caption,
                muted,
            );
            return (
                rest.split_left(list_width).0,
                rest.split_left(list_width + 1).1,
            );
        }
        // The words stay on the left, so that a board has as many rows here as in play.
        let (heading, rest) = area.split_left(list_width).0.split_top(3);
        let title_row = if matches!(self.kind, Kind::Levels(_)) {
            0
        } else {
            1
        };
        screen.label(
            heading.row(title_row).inset(2, 0),
            &self.heading(),
            fg(screen.theme.accent).bold(),
        );
        if let Kind::Levels(game) = self.kind {
            draw_chapter(
                screen,
                heading.split_top(1).1.split_left(2).1,
                game,
                self.list.cursor + 1,
                cx,
            );
        }
        let lines = |item: &Item| widgets::wrap(&item.caption, list_width - 2).len() as i32;
        let (list, words) = rest
            .split_top(rest.height - 1 - self.items.iter().map(lines).max().unwrap_or(0).min(5));
        widgets::paragraph(screen, words.split_top(1).1.split_left(2).1, caption, muted);
        (list, area.split_left(list_width + 1).1)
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
            Reply::OwnLevels(Some(own)) => self.own = own,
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
        if let (Kind::Levels(game), Key::Arrow(dir @ (Dir::Left | Dir::Right))) = (&self.kind, key)
        {
            self.skip_chapter(*game, dir);
            return;
        }
        let wraps = key == Key::End || (key == Key::Arrow(Dir::Up) && self.list.cursor == 0);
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
                if let Some((path, _)) = self.own.files.get(self.list.cursor) {
                    cx.ask(Query::OpenLevel(path.clone(), None));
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
        let (list, preview) = self.draw_words(screen, cx);
        self.draw_preview(screen, preview);
        let rows: Vec<Row> = self.items.iter().map(|item| item.row.clone()).collect();
        let needed = (rows.len() + rows.iter().filter(|row| row.starts_group).count()) as i32;
        self.list.draw(
            screen,
            list.centered(Extent::new(list.width, needed.min(list.height))),
            &rows,
        );
        widgets::footer(screen, &self.legends());
    }
}

/// The name and the stars of a level's chapter. They stand above the list, since released scripts
/// count on its rows being the levels.
fn draw_chapter(screen: &mut Screen, area: Area, game: &dyn Game, level: usize, cx: &Context) {
    let Some((chapter, place)) = game.chapter_of(level) else {
        return;
    };
    let theme = screen.theme;
    let bests = &cx.progress.levels(game)[chapter.levels.start() - 1..*chapter.levels.end()];
    let stars: usize = bests.iter().map(|best| usize::from(best.stars)).sum();
    let counts = area.row(1).split_left(area.width - 1).0;
    screen.label(area.row(0), chapter.name, fg(theme.text).bold());
    screen.label(
        counts,
        &format!("Chapter {place} of {}", game.about().chapters.len()),
        fg(theme.muted),
    );
    screen.right_aligned(
        counts,
        &format!("{stars}/{} ★", 3 * bests.len()),
        fg(theme.star),
    );
}
