//! The page where a duel is played, against the computer or a friend.

mod area;
mod card;
mod commands;
mod friend;
mod solo;
mod words;

use std::time::Duration;

use serde_json::Value;

pub use area::{DuelArea, DuelExtras};
pub use card::verdict;

use super::card::CELEBRATION_MS;
use super::guard::{ResultGuard, Trigger};
use super::online::HubMessage;
use super::page::{Answer, Page};
use super::{Context, Effect, Query};
use crate::engine::{Illegal, sentence};
use crate::games::Setup;
use crate::games::{Game, Rival};
use crate::play::{Focus, MoveError, Outcome, Play, Timeline, Who};
use crate::store::results::DuelScore;
use crate::ui::{Extent, Gesture, Key, Look, Pointer, Screen, widgets};
use friend::Friend;
use solo::Solo;

pub struct DuelPage {
    area: DuelArea,
    id: String,
    opponent: Opponent,
    /// Whether the result is final, and has been passed on.
    is_over: bool,
    remark: Option<String>,
    celebration: Timeline<()>,
    guard: ResultGuard,
    /// Whether the result has been put aside, to see the boards.
    peeking: bool,
}

enum Opponent {
    Computer(Box<Solo>),
    Friend(Friend),
}

/// The duels in a row against one rival at one game.
pub struct DuelSeries {
    game: &'static dyn Game,
    rival: Option<Rival>,
    score: DuelScore,
}

impl DuelPage {
    fn new(area: DuelArea, id: String, opponent: Opponent) -> Self {
        Self {
            area,
            id,
            opponent,
            is_over: false,
            remark: None,
            celebration: Timeline::default(),
            guard: ResultGuard::default(),
            peeking: false,
        }
    }

    fn play(&mut self) -> &mut dyn Play {
        &mut *self.area.duel.side_mut(Who::Own).play
    }

    fn starts_in(&self) -> Duration {
        match &self.opponent {
            Opponent::Computer(solo) => solo.starts_in,
            Opponent::Friend(friend) => friend.starts_in(),
        }
    }

    fn takes_moves(&self) -> bool {
        self.starts_in().is_zero() && self.area.duel.ending().is_none()
    }

    fn is_live_with_friend(&self) -> bool {
        matches!(self.opponent, Opponent::Friend(_)) && !self.is_over
    }

    fn shows_result(&self) -> bool {
        self.is_over && !self.area.duel.is_animating()
    }

    /// Follows anything that may have changed the player's own board.
    fn settle(&mut self, cx: &mut Context) {
        self.area.duel.settle(Who::Own);
        if let Some(remark) = self.play().take_remark() {
            self.remark = Some(sentence(&remark));
        }
        match self.opponent {
            Opponent::Computer(_) => self.pass_to_save(cx),
            Opponent::Friend(_) => self.pass_to_hub(cx),
        }
        self.area.duel.animate(cx.animation_time(Duration::ZERO));
    }

    /// The duel has ended, and is the open play.
    fn conclude(&mut self, cx: &mut Context) {
        let Some(outcome) = self.area.duel.outcome() else {
            return;
        };
        self.is_over = true;
        self.remark = None;
        self.guard.game_ended();
        if outcome == Outcome::Won {
            self.celebration.push(CELEBRATION_MS, ());
        }
        let game = self.area.setup.game;
        let rival = self.area.setup.rival().cloned();
        cx.series
            .take_if(|series| series.game != game || series.rival != rival);
        let score = DuelScore::default();
        cx.series
            .get_or_insert(DuelSeries { game, rival, score })
            .score
            .count(outcome);
        cx.ask(Query::Report);
        cx.tell_host(Effect::Close { is_over: true });
    }
}

impl Page for DuelPage {
    fn name(&self) -> &'static str {
        "game"
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        self.remark = None;
        self.dispatch(key, cx);
        self.settle(cx);
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Context) {
        let pressed = pointer.gesture == Gesture::Press;
        if !self.takes_moves() {
            if pressed {
                self.guard.blocks(Trigger::Click);
            }
            return;
        }
        if pressed && !cx.scripted {
            self.guard.played_with(Trigger::Click);
        }
        if pressed {
            self.remark = None;
        }
        self.play().pointer(pointer);
        self.settle(cx);
    }

    fn make_move(&mut self, text: &str, cx: &mut Context) -> Option<Result<(), MoveError>> {
        let refusal = |reason: &'static str| Some(Err(Illegal::from(reason).into()));
        if !self.takes_moves() {
            return refusal("the duel is over");
        }
        if self.play().is_landing(text) {
            return refusal("only the other side's attacks land like that");
        }
        let made = self.play().make(text);
        self.settle(cx);
        Some(made)
    }

    fn answer(&mut self, answer: Answer, cx: &mut Context) {
        self.take_answer(answer, cx);
        self.settle(cx);
    }

    fn hear(&mut self, message: &HubMessage, cx: &mut Context) {
        if let HubMessage::Duel(message) = message {
            self.hear_referee(message, cx);
        }
    }

    fn shown(&mut self, cx: &mut Context) {
        self.begin_save(cx);
        self.settle(cx);
    }

    fn leave(&mut self, cx: &mut Context) {
        if matches!(self.opponent, Opponent::Computer(_)) && !self.is_over {
            self.close_save(cx);
        }
    }

    fn advance(&mut self, time: Duration, cx: &mut Context) {
        if !self.is_over || self.shows_result() {
            self.guard.advance(time);
        }
        if self.shows_result() {
            self.celebration.advance(cx.animation_time(time));
        }
        self.area.duel.animate(cx.animation_time(time));
        self.run_solo(time);
        self.settle(cx);
    }

    fn finish_animation(&mut self) {
        self.area.duel.animate(Duration::MAX);
        self.celebration = Timeline::default();
    }

    fn is_animating(&self) -> bool {
        self.area.duel.is_animating() || self.celebration.now().is_some()
    }

    fn time_left(&self) -> Option<Duration> {
        let duel = &self.area.duel;
        duel.terms.time_limit.checked_sub(duel.time())
    }

    fn wake_in(&self) -> Option<Duration> {
        match &self.opponent {
            Opponent::Computer(solo) => solo.wake_in(&self.area.duel),
            Opponent::Friend(_) => None,
        }
    }

    fn smallest(&self, look: &Look) -> Extent {
        self.area.smallest(look)
    }

    /// A stopped clock must not give time to think.
    fn hides_when_covered(&self) -> bool {
        matches!(self.opponent, Opponent::Computer(_)) && !self.is_over
    }

    /// So that neither `q` nor Esc in a small window walks out on a friend unasked.
    fn has_unsaved_work(&self) -> bool {
        self.is_live_with_friend()
    }

    fn has_game_in_hand(&self) -> bool {
        !self.is_over
    }

    fn focus(&self) -> Option<Focus> {
        self.area.duel.side(Who::Own).play.focus()
    }

    fn state(&self) -> Option<Value> {
        Some(self.area.state())
    }

    fn setup(&self) -> Option<&Setup> {
        Some(&self.area.setup)
    }

    fn legal_moves(&self) -> Option<Vec<String>> {
        if !self.takes_moves() {
            return Some(Vec::new());
        }
        Some(self.area.duel.side(Who::Own).play.legal_moves())
    }

    fn draw(&mut self, screen: &mut Screen, cx: &Context) {
        let theme = screen.theme;
        if !self.is_over && !self.starts_in().is_zero() {
            return self.area.draw_countdown(screen, self.starts_in());
        }
        let mut note = self.remark.clone();
        if let Opponent::Friend(friend) = &self.opponent
            && !self.is_over
        {
            note = friend.absence(&self.area).or(note);
        }
        let extras = DuelExtras {
            note: note.as_deref().map(|note| (note, theme.accent)),
            watchers: cx.watchers(),
            ..DuelExtras::default()
        };
        self.area.draw(screen, &extras);
        if self.shows_result() && !self.peeking {
            self.draw_card(screen, cx);
            if self.guard.holds(Trigger::Click) {
                screen.cover_regions();
            }
        }
        widgets::footer(screen, &self.footer(cx));
    }
}
