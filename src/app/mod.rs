//! The screens and the way between them. The app does no I/O and reads no clock: it takes
//! messages, returns effects, and draws into a buffer.

mod code;
mod context;
mod dialog;
mod editor;
mod effect;
mod help;
mod history;
mod list;
mod menu;
mod notices;
mod page;
mod replay;
mod scores;
mod settings;
mod stage;
mod table;

use std::mem;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde_json::{Value, json};

pub use context::{Context, Seeds};
pub use editor::Manuscript;
pub use effect::{Effect, Reply, Search};
pub use stage::game_state;

use crate::engine::Day;
use crate::games::{Game, Setup};
use crate::play::MoveError;
use crate::store::Record;
use crate::ui::{Extent, Gesture, HitMap, Key, Pointer, Screen, fg};
use editor::Editor;
use menu::Menu;
use page::{Nav, Page};
use table::Table;

/// The time between the frames of an animation.
pub const FRAME: Duration = Duration::from_millis(20);

pub enum Message {
    Key(Key),
    /// At a screen cell counted from 0.
    Mouse(Gesture, i32, i32),
    Paste(String),
    Resize(Extent),
    /// This much time has passed.
    Time(Duration),
    /// The date, which may change while the app runs.
    Today(Day),
    Reply(Reply),
    Notice(String),
}

/// What the app shows first.
pub enum Opening {
    Menu,
    /// A game's unfinished play, or else its default mode.
    Resume(&'static dyn Game),
    /// The first level not yet won, with another seed if one is given.
    Campaign(&'static dyn Game, Option<u32>),
    Game(Setup),
    Pack(String, Vec<Setup>),
    Replay(Record),
    Edit(Box<Manuscript>),
}

pub struct App {
    /// Never empty: the main menu is at the bottom.
    pages: Vec<Box<dyn Page>>,
    cx: Context,
    extent: Extent,
    hits: HitMap,
    /// Where the pointer last was, while the top page has a press without its release.
    held: Option<(i32, i32)>,
}

impl App {
    pub fn new(cx: Context, extent: Extent) -> Self {
        Self {
            pages: vec![Box::new(Menu::main())],
            cx,
            extent,
            hits: HitMap::default(),
            held: None,
        }
    }

    /// Leaves whatever is open, and opens this.
    pub fn open(&mut self, opening: Opening) {
        self.close_pages();
        let cx = &mut self.cx;
        match opening {
            Opening::Menu => self.pages[0].shown(cx),
            Opening::Resume(game) => cx.ask(Effect::Resume(game)),
            Opening::Campaign(game, seed) => Table::open_next_level(game, seed, cx),
            Opening::Game(setup) => Table::open(Ok(setup), cx),
            Opening::Pack(name, levels) => Menu::open_pack(name, levels, cx),
            Opening::Edit(manuscript) => cx.push(Editor::new(*manuscript)),
            Opening::Replay(record) => cx.push(replay::Replay::new(record)),
        }
        self.navigate();
    }

    pub fn update(&mut self, message: Message) {
        match message {
            Message::Key(key) => {
                self.cx.notices.input();
                self.key(key);
            }
            Message::Mouse(gesture, x, y) if self.cx.settings.mouse && self.fits() => {
                self.mouse(gesture, x, y)
            }
            Message::Mouse(..) => {}
            Message::Paste(text) => self.with_top(|page, cx| page.paste(&text, cx)),
            Message::Resize(extent) => {
                self.cancel_drag();
                self.extent = extent;
            }
            Message::Time(time) => {
                self.cx.notices.advance(time);
                if self.fits() {
                    self.with_top(|page, cx| page.advance(time, cx));
                }
            }
            Message::Reply(Reply::Resumed(game, saved)) => {
                Table::open_resumed(game, saved.map(|saved| *saved), &mut self.cx)
            }
            Message::Reply(Reply::LevelOpened(manuscript)) => {
                self.cx.push(Editor::new(*manuscript))
            }
            Message::Reply(reply) => self.with_top(|page, cx| page.reply(reply, cx)),
            Message::Today(day) => self.cx.today = day,
            Message::Notice(text) => self.cx.notices.add(text),
        }
        self.navigate();
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        mem::take(&mut self.cx.effects)
    }

    /// Makes a move directly. `None` if no game is being played.
    pub fn make_move(&mut self, text: &str) -> Option<Result<(), MoveError>> {
        self.pages.last_mut()?.make_move(text, &mut self.cx)
    }

    /// Saves what is open and asks the host to quit.
    pub fn quit(&mut self) {
        self.close_pages();
        self.cx.ask(Effect::Quit);
    }

    pub fn finish_animation(&mut self) {
        self.with_top(|page, _| page.finish_animation());
    }

    pub fn is_animating(&self) -> bool {
        self.fits() && self.top().is_animating()
    }

    /// How soon time must pass for the screen to stay right; `None` while nothing moves.
    pub fn wake_in(&self) -> Option<Duration> {
        let wanted = self
            .top()
            .wake_in()
            .into_iter()
            .chain(self.is_animating().then_some(FRAME));
        wanted.min().filter(|_| self.fits())
    }

    pub fn wants_mouse(&self) -> bool {
        self.cx.settings.mouse
    }

    pub fn hits(&self) -> &HitMap {
        &self.hits
    }

    /// Lines for the player to keep, printed once the screen is given back.
    pub fn farewell(&self) -> &[String] {
        &self.cx.farewell
    }

    pub fn state(&self) -> Value {
        let mut state = json!({ "screen": self.top().name() });
        let facts = self.pages.iter().rev().find_map(|page| page.state());
        for (name, value) in facts.iter().filter_map(Value::as_object).flatten() {
            state[name] = value.clone();
        }
        state
    }

    pub fn legal_moves(&self) -> Vec<String> {
        self.pages
            .iter()
            .rev()
            .find_map(|page| page.legal_moves())
            .unwrap_or_default()
    }

    /// Gives `buffer` the screen's size, and fills it.
    pub fn draw(&mut self, buffer: &mut Buffer) {
        buffer.resize(Rect::new(
            0,
            0,
            self.extent.width as u16,
            self.extent.height as u16,
        ));
        let (needed, fits) = (self.needed(), self.fits());
        let lowest = self
            .pages
            .iter()
            .rposition(|page| !page.is_overlay())
            .unwrap_or(0);
        let (pages, cx) = (&mut self.pages[lowest..], &self.cx);
        Screen::frame(buffer, &mut self.hits, cx.look(), |screen| {
            if !fits {
                return draw_too_small(screen, needed);
            }
            for page in pages {
                if page.is_overlay() {
                    screen.dim();
                }
                page.draw(screen, cx);
            }
            cx.notices.draw(screen);
        });
    }

    fn top(&self) -> &dyn Page {
        &*self.pages[self.pages.len() - 1]
    }

    fn with_top<T>(&mut self, act: impl FnOnce(&mut dyn Page, &mut Context) -> T) -> T {
        let top = self.pages.len() - 1;
        act(&mut *self.pages[top], &mut self.cx)
    }

    fn needed(&self) -> Extent {
        self.top().smallest(&self.cx.look())
    }

    fn fits(&self) -> bool {
        self.needed().fits_in(self.extent)
    }

    fn key(&mut self, typed: Key) {
        self.cancel_drag();
        let typing = self.top().takes_text() && self.fits();
        match if typing { typed } else { typed.normalized() } {
            Key::Ctrl('c') => self.quit(),
            Key::Ctrl('l') => self.cx.ask(Effect::Repaint),
            Key::Ctrl('z') if !self.cx.kiosk => self.cx.ask(Effect::Suspend),
            Key::Char('q') if !typing => {
                if self.pages.iter().all(|page| !page.has_unsaved_work()) || !self.fits() {
                    self.quit();
                } else {
                    self.cx.go(Nav::AskToQuit);
                }
            }
            key if key.is_hangul_syllable() && !typing => {
                self.cx.notices.add("Your input method is joining keys into syllables. Switch it to English, or use the arrows.".into());
            }
            Key::Esc if !self.fits() && !self.top().has_unsaved_work() => self.cx.go(Nav::Back),
            _ if !self.fits() => {}
            key => self.with_top(|page, cx| page.key(key, cx)),
        }
    }

    fn mouse(&mut self, gesture: Gesture, x: i32, y: i32) {
        match gesture {
            Gesture::Press => {
                self.cancel_drag();
                self.cx.notices.input();
                if let Some(key) = self.hits.at(x, y).and_then(|region| region.key) {
                    return self.key(key);
                }
                self.held = Some((x, y));
            }
            Gesture::Drag | Gesture::Release | Gesture::Cancel if self.held.is_none() => return,
            Gesture::Drag => self.held = Some((x, y)),
            Gesture::Release | Gesture::Cancel => self.held = None,
            Gesture::RightClick | Gesture::WheelUp | Gesture::WheelDown => {}
        }
        let pointer = Pointer {
            gesture,
            x,
            y,
            target: self.hits.at(x, y).map(|region| region.target.clone()),
        };
        self.with_top(|page, cx| page.pointer(&pointer, cx));
    }

    fn cancel_drag(&mut self) {
        if let Some((x, y)) = self.held {
            self.mouse(Gesture::Cancel, x, y);
        }
    }

    fn close_page(&mut self) {
        if self.pages.len() > 1 {
            self.with_top(|page, cx| page.leave(cx));
            self.pages.pop();
        }
    }

    fn close_pages(&mut self) {
        self.cancel_drag();
        (1..self.pages.len()).for_each(|_| self.close_page());
    }

    fn navigate(&mut self) {
        while let Some(nav) = self.cx.navigation.pop_front() {
            self.cancel_drag();
            self.finish_animation();
            match nav {
                Nav::Push(page) => self.pages.push(page),
                Nav::Back => self.close_page(),
                Nav::MainMenu => self.close_pages(),
                Nav::Press(key) => {
                    self.key(key);
                    continue;
                }
                Nav::Tell(reply) => self.with_top(|page, cx| page.reply(reply, cx)),
                Nav::AskToQuit => {
                    while !self.top().has_unsaved_work() && self.pages.len() > 1 {
                        self.close_page();
                    }
                    self.with_top(|page, cx| page.reply(Reply::QuitWanted, cx));
                }
            }
            self.with_top(|page, cx| page.shown(cx));
        }
    }
}

fn draw_too_small(screen: &mut Screen, needed: Extent) {
    let (area, theme) = (screen.area(), screen.theme);
    let lines = [
        ("Window too small".to_owned(), theme.accent),
        (
            format!("Needs {}x{}", needed.width, needed.height),
            theme.text,
        ),
        (format!("Now {}x{}", area.width, area.height), theme.muted),
    ];
    let top = ((area.height - 3) / 2).max(0);
    for (row, (line, color)) in (top..).zip(lines) {
        screen.centered(area.row(row), &line, fg(color).bold());
    }
}
