//! The page where a game is played.

mod card;
mod commands;
mod hints;
mod open;
mod result;
mod tracker;

use std::mem;
use std::rc::Rc;
use std::time::Duration;

use serde_json::Value;

use super::card::CELEBRATION_MS;
use super::effect::Pending;
use super::guard::{ResultGuard, Trigger};
use super::page::{Answer, Nav, Page};
use super::play_area::{Extras, PlayArea};
use super::{Context, Query, Reaction, Reply};
use crate::engine::{Status, sentence};
use crate::games::Setup;
use crate::play::{Entry, Focus, MoveError, Timeline};
use crate::store::Record;
use crate::ui::{Extent, Gesture, Key, Look, Pointer, Screen, widgets};
use hints::Demo;
use tracker::PlayTracker;

const PRACTICE: &str = "Practice: it is not saved or ranked.";

pub struct PlayPage {
    area: PlayArea,
    purpose: Purpose,
    /// `None` unless the play is kept.
    tracker: Option<PlayTracker>,
    /// What its save starts with, until that has begun.
    to_begin: Option<Record>,
    /// The levels that this one is part of, if they are not the campaign.
    pack: Rc<[Setup]>,
    /// The ids of the plays that a restart replaced, for undo to go back to.
    replaced: Vec<String>,
    panel_text: Option<PanelText>,
    search: Option<Pending>,
    demo: Option<Demo>,
    celebration: Timeline<()>,
    guard: ResultGuard,
    /// Whether the result has been put aside, to see the board.
    peeking: bool,
}

#[derive(Clone)]
enum Purpose {
    /// It is saved and ranked.
    Kept,
    /// The editor's test of a level.
    Test,
    /// A review's "try it from here", after these moves.
    Practice(Rc<[Entry]>),
}

enum PanelText {
    Hint(String),
    Remark(String),
}

impl PlayPage {
    fn new(area: PlayArea) -> Self {
        Self {
            area,
            purpose: Purpose::Kept,
            tracker: None,
            to_begin: None,
            pack: Rc::default(),
            replaced: Vec::new(),
            panel_text: None,
            search: None,
            demo: None,
            celebration: Timeline::default(),
            guard: ResultGuard::default(),
            peeking: false,
        }
    }

    fn is_test(&self) -> bool {
        matches!(self.purpose, Purpose::Test)
    }

    fn is_practice(&self) -> bool {
        matches!(self.purpose, Purpose::Practice(_))
    }

    fn is_kept(&self) -> bool {
        matches!(self.purpose, Purpose::Kept)
    }

    fn is_playing(&self) -> bool {
        self.area.play.tally().is_playing()
    }

    fn remark(&mut self, text: &str) {
        self.panel_text = Some(PanelText::Remark(text.into()));
    }

    /// The level after this one.
    fn next_level(&self) -> Option<Setup> {
        let setup = &self.area.setup;
        if let Some(number) = setup.number() {
            return Setup::built_in(setup.game, number + 1, None).ok();
        }
        let place = self
            .pack
            .iter()
            .position(|level| level.origin == setup.origin)?;
        self.pack.get(place + 1).cloned()
    }

    /// Becomes another play of the same pack.
    fn switch_to(&mut self, other: Self) {
        *self = Self {
            pack: self.pack.clone(),
            replaced: mem::take(&mut self.replaced),
            ..other
        };
    }

    fn close_save(&mut self, is_given_up: bool, cx: &mut Context) {
        if let Some(tracker) = &mut self.tracker {
            tracker.leave(&mut self.area, is_given_up, cx);
        }
    }

    /// Starts a new play that is kept, or not, as this one is.
    fn start(&mut self, setup: Setup, cx: &mut Context) {
        if !self.is_kept() {
            self.switch_to(Self::unkept(setup, self.purpose.clone()));
            return;
        }
        self.close_save(true, cx);
        self.switch_to(Self::unbegun(Record::new(
            cx.new_id(),
            cx.today,
            setup,
            Vec::new(),
        )));
        self.begin(cx);
    }

    fn restart(&mut self, cx: &mut Context) {
        let mut setup = self.area.setup.clone();
        if setup.is_free()
            && !self.is_practice()
            && let Ok(fresh) = setup.reseeded(cx.seeds.next(Some(setup.seed)))
        {
            setup = fresh;
        }
        self.replaced
            .extend(self.tracker.iter().map(|tracker| tracker.id.clone()));
        self.start(setup, cx);
        if !self.replaced.is_empty() {
            self.remark("A fresh start. Undo brings the last game back.");
        }
    }

    fn undo(&mut self, cx: &mut Context) {
        if self.area.play.can_undo() {
            self.area.play.undo();
        } else if let Some(id) = self.replaced.pop() {
            cx.ask(Query::Reopen(id));
        } else {
            self.remark("Nothing to undo.");
        }
    }

    /// Passes on what has happened. True if the board changed.
    fn save(&mut self, cx: &mut Context) -> bool {
        let entries = self.area.play.take_entries();
        let changed = entries.iter().any(Entry::changes_board);
        if let Some(tracker) = &mut self.tracker {
            tracker.save(entries, &mut self.area, cx);
        }
        changed
    }

    /// Follows anything that may have changed the play.
    fn settle(&mut self, cx: &mut Context) {
        if self.save(cx) {
            self.board_changed();
        }
        if let Some(remark) = self.area.play.take_remark() {
            self.remark(&sentence(&remark));
        }
        if !self.is_playing() {
            self.demo = None;
        } else if matches!(self.demo, Some(Demo::Thinking)) && self.search.is_none() {
            self.ask_for_hint(cx);
        }
        self.animate(Duration::ZERO, cx);
    }

    fn board_changed(&mut self) {
        self.panel_text = None;
        self.search = None;
        self.peeking = false;
        self.celebration = Timeline::default();
        let play = &self.area.play;
        if play.tally().status == Status::Won || play.time_left() == Some(Duration::ZERO) {
            self.celebration.push(CELEBRATION_MS, ());
        }
        if !self.is_playing() {
            self.guard.game_ended();
        }
    }

    fn animate(&mut self, time: Duration, cx: &Context) {
        // The celebration waits for the last move to be shown.
        let celebrated = if self.area.play.is_animating() {
            Duration::ZERO
        } else {
            time
        };
        self.area.play.animate(cx.animation_time(time));
        self.celebration.advance(cx.animation_time(celebrated));
    }

    /// What keeps the time, in a game that shows it. It starts to show with the first move.
    fn clock(&self) -> Option<&PlayTracker> {
        let shows = self.area.setup.game.about().has_clock && self.area.play.can_undo();
        self.tracker.as_ref().filter(|_| shows)
    }

    /// Whether the winning move is still being shown.
    fn is_in_finale(&self) -> bool {
        let play = &self.area.play;
        play.is_animating() && play.tally().status == Status::Won
    }

    fn skip_finale(&mut self) {
        if self.is_in_finale() {
            self.area.play.animate(Duration::MAX);
        }
    }

    fn shows_result(&self) -> bool {
        !self.is_playing() && !self.area.play.is_animating()
    }
}

impl Page for PlayPage {
    fn name(&self) -> &'static str {
        "game"
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        if self.take_over() {
            return;
        }
        self.panel_text
            .take_if(|text| matches!(text, PanelText::Remark(_)));
        self.dispatch(key, cx);
        self.settle(cx);
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Context) {
        let pressed = pointer.gesture == Gesture::Press;
        if self.demo.is_some() {
            if pressed {
                self.take_over();
            }
            return;
        }
        if pressed && !self.is_playing() {
            self.guard.blocks(Trigger::Click);
            self.skip_finale();
        } else if pressed && !cx.scripted {
            self.guard.played_with(Trigger::Click);
        }
        self.area.play.pointer(pointer);
        self.settle(cx);
    }

    fn make_move(&mut self, text: &str, cx: &mut Context) -> Option<Result<(), MoveError>> {
        self.take_over();
        let made = self.area.play.make(text);
        self.settle(cx);
        Some(made)
    }

    fn reply(&mut self, reply: Reply, cx: &mut Context) {
        match reply {
            Reply::Hint(advice) => self.take_hint(advice, cx),
            Reply::Resumed(Some(saved)) => self.switch_to(Self::resumed(*saved, cx)),
            Reply::Reported(id, placing) => {
                if let Some(tracker) = &mut self.tracker
                    && tracker.id == id
                {
                    tracker.take_placing(placing, &self.area, cx);
                }
            }
            Reply::Resumed(None) => self.remark("Nothing to undo."),
            _ => {}
        }
    }

    fn answer(&mut self, answer: Answer, cx: &mut Context) {
        self.peeking = false;
        let Answer::Chosen(key) = answer else { return };
        let own_name = cx.player.clone().unwrap_or_default();
        if key != Key::Esc && !Reaction::send(key, &own_name, cx) {
            cx.go(Nav::Press(key));
        }
    }

    fn shown(&mut self, cx: &mut Context) {
        self.begin(cx);
        self.settle(cx);
    }

    fn leave(&mut self, cx: &mut Context) {
        let play = &self.area.play;
        if self.is_test() && play.tally().status == Status::Won {
            cx.go(Nav::Answer(Answer::Won(play.line())));
        }
        self.close_save(false, cx);
    }

    fn advance(&mut self, time: Duration, cx: &mut Context) {
        let was_animating = self.area.play.is_animating();
        if self.is_playing() || self.shows_result() {
            self.guard.advance(time);
        }
        if self.is_playing()
            && let Some(tracker) = &mut self.tracker
        {
            tracker.count_time(time);
        }
        self.animate(time, cx);
        self.area.play.run_clock(time);
        if !was_animating {
            self.advance_watch(time);
        }
        self.settle(cx);
    }

    fn finish_animation(&mut self) {
        self.area.play.animate(Duration::MAX);
        self.celebration = Timeline::default();
    }

    fn is_animating(&self) -> bool {
        self.area.play.is_animating() || self.celebration.now().is_some()
    }

    fn time_left(&self) -> Option<Duration> {
        self.area.play.time_left()
    }

    fn wake_in(&self) -> Option<Duration> {
        if let Some(Demo::Showing { left, .. }) = self.demo {
            return Some(left);
        }
        if !self.is_playing() {
            return None;
        }
        if let Some(tracker) = self.clock() {
            return tracker.next_second_in();
        }
        // Until the clock shows the next second.
        let nanoseconds = self.area.play.time_left()?.subsec_nanos();
        Some(if nanoseconds == 0 {
            Duration::from_secs(1)
        } else {
            Duration::new(0, nanoseconds)
        })
    }

    fn smallest(&self, look: &Look) -> Extent {
        self.area.smallest(look)
    }

    /// A stopped clock must not give time to think.
    fn hides_when_covered(&self) -> bool {
        let has_clock = self.area.setup.game.about().has_clock;
        (has_clock || self.area.play.time_left().is_some()) && self.is_playing()
    }

    fn state(&self) -> Option<Value> {
        Some(self.area.state())
    }

    fn has_game_in_hand(&self) -> bool {
        self.is_playing()
    }

    fn focus(&self) -> Option<Focus> {
        self.area.play.focus()
    }

    fn setup(&self) -> Option<&Setup> {
        Some(&self.area.setup)
    }

    fn legal_moves(&self) -> Option<Vec<String>> {
        Some(self.area.play.legal_moves())
    }

    fn draw(&mut self, screen: &mut Screen, cx: &Context) {
        let theme = screen.theme;
        let note = match &self.panel_text {
            Some(PanelText::Hint(text)) => Some((text.as_str(), theme.hint)),
            Some(PanelText::Remark(text)) => Some((text.as_str(), theme.accent)),
            None if self.is_practice() => Some((PRACTICE, theme.muted)),
            None => None,
        };
        let best = self
            .tracker
            .as_ref()
            .map_or(0, |tracker| tracker.best(&self.area));
        let extras = Extras {
            best,
            best_time: self
                .tracker
                .as_ref()
                .and_then(|tracker| tracker.earlier_time),
            time: self.clock().map(PlayTracker::played),
            note,
            watchers: cx.watchers(),
        };
        let board = self.area.draw(screen, &extras);
        if self.shows_result() && !self.peeking {
            let progress = self.celebration.now().map(|(_, progress)| progress);
            self.draw_result(screen, board, progress, cx);
            if self.guard.holds(Trigger::Click) {
                screen.cover_regions();
            }
        }
        widgets::footer(screen, &self.footer(cx));
    }
}
