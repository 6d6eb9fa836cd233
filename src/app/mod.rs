//! The screens and the way between them. The app does no I/O and reads no clock: it takes
//! messages, returns effects, and draws into a buffer.

mod card;
mod code;
mod context;
mod dialog;
mod duel;
mod editor;
mod effect;
mod game_tabs;
mod guard;
mod help;
mod history;
mod launcher;
mod list;
mod menu;
mod notices;
mod online;
mod page;
mod play_area;
mod play_page;
mod preview;
mod profile;
mod prompt;
mod record_view;
mod replay;
mod review;
mod scores;
mod settings;
mod stack;
mod standings;
mod state;
mod today;

use std::mem;
use std::rc::Rc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde_json::{Value, json};

pub use context::{Seeds, Start};
pub use editor::OpenLevel;
pub use effect::{Effect, OwnLevels, Query, Reply, Search};
pub use online::{
    CROWD, DuelClock, DuelMessage, Feed, HubMessage, HubRequest, Interest, Membership, NewBest,
    Offer, Person, Presence, Reaction, Refused,
};
pub use page::PageId;
pub use state::{duel_state, game_state};

use crate::engine::Day;
use crate::games::{self, Game, Setup};
use crate::play::{Focus, LITTLE_TIME, MoveError, merge_fields};
use crate::store::levels::Pack;
use crate::store::{Progress, Record, Settings};
use crate::ui::{Extent, Gesture, HitMap, Key, Pointer, Screen, fg};
use context::Context;
use duel::DuelPage;
use editor::Editor;
use launcher::Launcher;
use menu::Menu;
use online::{ANSWER, Invitation, Online, Welcome};
use page::{Answer, Nav, Page};
use play_page::PlayPage;
use replay::Replay;
use stack::Stack;
use today::Today;

/// The time between the frames of an animation.
const FRAME: Duration = Duration::from_millis(20);
/// The times left at which the bell rings.
const BELLS: [Duration; 4] = [
    LITTLE_TIME,
    Duration::from_secs(3),
    Duration::from_secs(2),
    Duration::from_secs(1),
];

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
    Reply(PageId, Reply),
    Notice(String),
    /// A sentence for each thing that is failing to be saved now.
    Failures(Vec<String>),
    /// The player's results, as they stand now.
    Progress(Progress),
    /// The stored settings, with any that the flags change.
    Settings(Settings),
    Hub(HubMessage),
}

/// What the app shows first.
pub enum Opening {
    Menu,
    /// A game's latest unfinished play, or else its default mode.
    Resume(&'static dyn Game),
    /// The first level not yet won, with another seed if one is given.
    Campaign(&'static dyn Game, Option<u32>),
    Game(Setup),
    /// The unfinished play in this setup's slot, or else the setup itself.
    ResumeOr(Setup),
    /// It has a level that can be played. With it come lines on the files that are left out.
    Pack(Pack, Vec<String>),
    Replay(Record),
    Edit(Box<OpenLevel>),
    /// The daily puzzles.
    Today,
    /// Asks a server's newcomer for a name.
    Welcome,
}

pub struct App {
    stack: Stack,
    cx: Context,
    extent: Extent,
    hits: HitMap,
    /// Where the pointer last was, while the top page has a press without its release.
    held: Option<(i32, i32)>,
}

impl App {
    pub fn new(start: Start, extent: Extent) -> Self {
        let cx = Context::new(start);
        Self {
            stack: Stack::new(),
            cx,
            extent,
            hits: HitMap::default(),
            held: None,
        }
    }

    /// Leaves whatever is open, and opens this.
    pub fn open(&mut self, opening: Opening) {
        let cx = &mut self.cx;
        cx.go(Nav::MainMenu);
        match opening {
            Opening::Menu => {}
            Opening::Resume(game) => cx.push(Launcher::latest_of(game)),
            Opening::Campaign(game, seed) => cx.push(Launcher::next_level(game, seed)),
            Opening::Game(setup) => PlayPage::open(Ok(setup), cx),
            Opening::ResumeOr(setup) => cx.push(Launcher::slot_of(setup, Rc::default())),
            Opening::Pack(pack, left_out) => Menu::open_pack(pack, left_out, cx),
            Opening::Edit(level) => cx.push(Editor::new(*level)),
            Opening::Replay(record) => Replay::open_from_elsewhere(record, cx),
            Opening::Today => cx.push(Today::new(cx.today, games::ALL[0])),
            Opening::Welcome => cx.push(Welcome::default()),
        }
        self.navigate();
    }

    pub fn update(&mut self, message: Message) {
        match message {
            Message::Key(key) => {
                self.cx.notices.input();
                self.key(key);
            }
            Message::Mouse(gesture, x, y) => {
                if self.cx.settings.mouse && self.fits() {
                    self.mouse(gesture, x, y);
                }
            }
            Message::Paste(text) => self.with_top(|page, cx| page.paste(&text, cx)),
            Message::Resize(extent) => {
                self.cancel_drag();
                self.extent = extent;
            }
            Message::Time(time) => self.advance(time),
            Message::Reply(asker, reply) => {
                self.stack
                    .with_page(asker, &mut self.cx, |page, cx| page.reply(reply, cx));
            }
            Message::Today(day) => self.cx.today = day,
            Message::Notice(text) => self.cx.notices.add(text),
            Message::Failures(failures) => self.cx.notices.set_failures(failures),
            Message::Progress(progress) => {
                self.cx.progress = progress;
                self.stack
                    .with_each(&mut self.cx, |page, cx| page.progress_changed(cx));
            }
            Message::Settings(settings) => {
                self.cx.settings = settings;
                settings::advise_on_look(&mut self.cx);
            }
            Message::Hub(HubMessage::Duel(DuelMessage::Begin(record))) => {
                DuelPage::open_with_friend(&record, &mut self.cx);
            }
            Message::Hub(message) => {
                if let Some(online) = &mut self.cx.online {
                    let is_challenge = online.is_new_challenge(&message);
                    online.hear(&message);
                    if is_challenge {
                        self.ring();
                    }
                }
                self.stack
                    .with_each(&mut self.cx, |page, cx| page.hear(&message, cx));
            }
        }
        self.navigate();
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        mem::take(&mut self.cx.effects)
    }

    /// Makes a move directly. `None` if no game is being played.
    pub fn make_move(&mut self, text: &str) -> Option<Result<(), MoveError>> {
        self.with_top(|page, cx| page.make_move(text, cx))
    }

    /// Saves what is open and asks the host to quit.
    pub fn quit(&mut self) {
        self.cancel_drag();
        self.close_pages();
        self.cx.tell_host(Effect::Quit);
    }

    pub fn finish_animation(&mut self) {
        self.with_top(|page, _| page.finish_animation());
    }

    pub fn is_animating(&self) -> bool {
        self.fits() && self.stack.top().is_animating()
    }

    /// How soon time must pass for the screen to stay right; `None` while nothing moves.
    pub fn wake_in(&self) -> Option<Duration> {
        let mut waits = vec![self.cx.online.as_ref().and_then(Online::wake_in)];
        if self.fits() {
            waits.push(self.stack.top().wake_in());
        }
        if self.is_animating() {
            waits.push(Some(FRAME));
        }
        waits.into_iter().flatten().min()
    }

    pub fn presence(&self) -> Presence {
        let interest = self.stack.in_view().find_map(|page| page.interest());
        Presence {
            interest: interest.unwrap_or_default(),
            focus: self.stack.top_down().find_map(|page| page.focus()),
            has_game_in_hand: self.stack.top_down().any(|page| page.has_game_in_hand()),
            // The stored settings come with the progress.
            allows_watchers: self.cx.progress.is_known && self.cx.settings.watchers,
        }
    }

    pub fn wants_mouse(&self) -> bool {
        self.cx.settings.mouse
    }

    pub fn wants_hover(&self) -> bool {
        let aims = matches!(self.stack.top().focus(), Some(Focus::Aim(_)));
        aims && self.wants_mouse() && self.cx.aims_by_hover()
    }

    pub fn hits(&self) -> &HitMap {
        &self.hits
    }

    /// Results for the player to keep, printed once the screen is given back.
    pub fn lines_to_paste(&self) -> &[String] {
        &self.cx.lines_to_paste
    }

    pub fn state(&self) -> Value {
        let mut state = json!({ "screen": self.stack.top().name() });
        if let Some(fields) = self.stack.top_down().find_map(|page| page.state()) {
            merge_fields(&mut state, fields);
        }
        state
    }

    /// The keys of the level that is being played, or null.
    pub fn level(&self) -> Value {
        let setup = self.stack.top_down().find_map(|page| page.setup());
        setup.map_or(Value::Null, Setup::keys)
    }

    pub fn legal_moves(&self) -> Vec<String> {
        self.stack
            .top_down()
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
        let needed = self.needed();
        Screen::frame(buffer, &mut self.hits, self.cx.look(), |screen| {
            if needed.fits_in(self.extent) {
                self.stack.draw(screen, &self.cx);
                self.cx.notices.draw(screen);
                if let Some(online) = &self.cx.online {
                    online.draw(screen);
                }
            } else {
                draw_too_small(screen, needed);
            }
        });
    }

    fn advance(&mut self, time: Duration) {
        self.cx.notices.advance(time);
        if let Some(online) = &mut self.cx.online
            && online.advance(time)
        {
            self.stack
                .with_each(&mut self.cx, |page, cx| page.results_changed(cx));
        }
        if !self.fits() {
            return;
        }
        let before = self.stack.top().time_left();
        self.with_top(|page, cx| page.advance(time, cx));
        if let (Some(before), Some(after)) = (before, self.stack.top().time_left())
            && BELLS.iter().any(|&bell| after <= bell && bell < before)
        {
            self.ring();
        }
    }

    fn ring(&mut self) {
        if self.cx.settings.bell {
            self.cx.tell_host(Effect::Bell);
        }
    }

    fn with_top<T>(&mut self, act: impl FnOnce(&mut dyn Page, &mut Context) -> T) -> T {
        self.stack.with_top(&mut self.cx, act)
    }

    fn needed(&self) -> Extent {
        self.stack.top().smallest(&self.cx.look())
    }

    fn fits(&self) -> bool {
        self.needed().fits_in(self.extent)
    }

    fn key(&mut self, typed: Key) {
        self.cancel_drag();
        let fits = self.fits();
        let typing = self.stack.top().takes_text() && fits;
        let key = if typing { typed } else { typed.normalized() };
        match key {
            Key::Ctrl('c') => self.quit(),
            Key::Ctrl('l') => self.cx.tell_host(Effect::Repaint),
            Key::Ctrl('z') if !self.cx.kiosk => self.cx.tell_host(Effect::Suspend),
            Key::Char('q') if !typing => {
                if fits && self.stack.top_down().any(|page| page.has_unsaved_work()) {
                    self.cx.go(Nav::BackToUnsavedWork);
                    self.cx.go(Nav::Answer(Answer::QuitWanted));
                } else {
                    self.quit();
                }
            }
            ANSWER
                if self.cx.online.is_some()
                    && fits
                    && !typing
                    && self.stack.top().name() != Invitation::NAME =>
            {
                if let Some(page) = self.cx.online.as_ref().and_then(Online::invitation) {
                    self.cx.push(page);
                }
            }
            _ if key.is_hangul_syllable() && !typing => {
                let notice = "Your input method is joining keys into syllables. \
                              Switch it to English, or use the arrows.";
                self.cx.notices.add(notice.into());
            }
            _ if fits => self.with_top(|page, cx| page.key(key, cx)),
            Key::Esc if !self.stack.top().has_unsaved_work() => self.cx.go(Nav::Back),
            _ => {}
        }
    }

    fn mouse(&mut self, gesture: Gesture, x: i32, y: i32) {
        match gesture {
            Gesture::Press => {
                self.cancel_drag();
                self.cx.notices.input();
                let region = self.hits.at(x, y);
                if let Some(key) = region.and_then(|region| region.key) {
                    self.key(key);
                    return;
                }
                if let (Some(region), Some(online)) = (region, &mut self.cx.online)
                    && online.news.takes_click(&region.target)
                {
                    return;
                }
                self.held = Some((x, y));
            }
            Gesture::Drag | Gesture::Release | Gesture::Cancel if self.held.is_none() => return,
            Gesture::Drag => self.held = Some((x, y)),
            Gesture::Release | Gesture::Cancel => self.held = None,
            Gesture::Hover if !self.wants_hover() => return,
            Gesture::Hover => self.cancel_drag(),
            Gesture::RightClick | Gesture::MiddleClick | Gesture::WheelUp | Gesture::WheelDown => {}
        }
        let target = self.hits.at(x, y).map(|region| region.target.clone());
        let pointer = Pointer {
            gesture,
            x,
            y,
            target,
        };
        self.with_top(|page, cx| page.pointer(&pointer, cx));
    }

    fn cancel_drag(&mut self) {
        if let Some((x, y)) = self.held {
            self.mouse(Gesture::Cancel, x, y);
        }
    }

    fn close_pages(&mut self) {
        while self.stack.pop(&mut self.cx) {}
    }

    fn navigate(&mut self) {
        while !self.cx.navigation.is_empty() {
            while let Some(nav) = self.cx.navigation.pop_front() {
                self.follow(nav);
            }
            self.with_top(|page, cx| page.shown(cx));
        }
    }

    fn follow(&mut self, nav: Nav) {
        self.cancel_drag();
        self.finish_animation();
        match nav {
            Nav::Push(page) => self.stack.push(page),
            Nav::Back => drop(self.stack.pop(&mut self.cx)),
            Nav::MainMenu => self.close_pages(),
            Nav::BackToUnsavedWork => {
                while !self.stack.top().has_unsaved_work() && self.stack.pop(&mut self.cx) {}
            }
            Nav::Press(key) => self.key(key),
            Nav::Answer(answer) => self.with_top(|page, cx| page.answer(answer, cx)),
        }
    }
}

fn draw_too_small(screen: &mut Screen, needed: Extent) {
    let area = screen.area();
    let theme = screen.theme;
    let lines = [
        ("Window too small".to_owned(), theme.accent),
        (format!("Needs {needed}"), theme.text),
        (format!("Now {}", area.extent()), theme.muted),
    ];
    let top = ((area.height - 3) / 2).max(0);
    for (row, (line, color)) in (top..).zip(lines) {
        screen.centered(area.row(row), &line, fg(color).bold());
    }
}
