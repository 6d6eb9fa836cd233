//! The page where a game is played: its keys, its hints, and what gets saved.

mod commands;
mod open;
mod result;
mod sitting;

use std::rc::Rc;
use std::time::Duration;

use serde_json::Value;

use super::effect::Pending;
use super::page::{Nav, Page};
use super::stage::Extras;
use super::{Context, Effect, Reply};
use crate::engine::{Status, capitalized};
use crate::games::{Finding, Origin, Setup};
use crate::play::{MoveError, Timeline};
use crate::ui::{Extent, Gesture, Key, Look, Pointer, Screen, widgets};
use sitting::Sitting;

/// How long "watch it play" shows a hint before it makes the move.
const WATCH_PAUSE: Duration = Duration::from_millis(280);
const CELEBRATION_MS: u32 = 1500;

pub struct Table {
    sitting: Sitting,
    /// The levels that this one is part of, if they are not the campaign.
    pack: Rc<[Setup]>,
    /// The ids of the games that a restart replaced, for undo to go back to.
    replaced: Vec<String>,
    note: Option<Note>,
    search: Option<Pending>,
    watch: Option<Watch>,
    celebration: Timeline<()>,
    /// Whether the result has been put aside, to see the board.
    peeking: bool,
}

enum Note {
    Hint(String),
    Remark(String),
}

enum Watch {
    Thinking,
    Showing { step: String, left: Duration },
}

impl Table {
    fn is_trial(&self) -> bool {
        self.sitting.id().is_none()
    }

    fn at(sitting: Sitting) -> Self {
        let celebration = Timeline::default();
        Self {
            sitting,
            pack: Rc::default(),
            replaced: Vec::new(),
            note: None,
            search: None,
            watch: None,
            celebration,
            peeking: false,
        }
    }

    /// The level after this one.
    fn next_level(&self) -> Option<Setup> {
        let setup = &self.sitting.stage.setup;
        match setup.number() {
            Some(number) => Setup::built_in(setup.game, number + 1, None).ok(),
            None => self
                .pack
                .iter()
                .skip_while(|level| level.origin != setup.origin)
                .nth(1)
                .cloned(),
        }
    }

    fn switch_to(&mut self, sitting: Sitting) {
        self.sitting = sitting;
        (self.note, self.search, self.watch, self.celebration) =
            (None, None, None, Timeline::default());
    }

    fn start(&mut self, setup: Setup, cx: &mut Context) {
        self.sitting.leave(cx);
        let sitting = self.sitting.followed_by(setup, cx);
        self.switch_to(sitting);
    }

    fn restart(&mut self, cx: &mut Context) {
        let setup = &self.sitting.stage.setup;
        let again = match setup.origin {
            Origin::Free { .. } => setup.reseeded(cx.seeds.next(Some(setup.seed))).ok(),
            _ => None,
        };
        let again = again.unwrap_or_else(|| setup.clone());
        self.replaced.extend(self.sitting.id().map(String::from));
        self.start(again, cx);
        if !self.replaced.is_empty() {
            self.note = Some(Note::Remark(
                "A fresh start. Undo brings the last game back.".into(),
            ));
        }
    }

    fn undo(&mut self, cx: &mut Context) {
        if self.sitting.stage.play.can_undo() {
            self.sitting.stage.play.undo();
        } else if let Some(id) = self.replaced.pop() {
            self.sitting.leave(cx);
            cx.ask(Effect::Reopen(id));
        } else {
            self.note = Some(Note::Remark("Nothing to undo.".into()));
        }
    }

    fn ask_for_hint(&mut self, cx: &mut Context) {
        let search = self.sitting.stage.play.hint_search();
        self.search = Some(cx.search(|cancel| Reply::Hint(search(cancel))));
    }

    /// Follows anything that may have changed the game.
    fn settle(&mut self, cx: &mut Context) {
        if self.sitting.save(cx) {
            (self.note, self.search, self.celebration) = (None, None, Timeline::default());
            self.peeking = false;
            let play = &self.sitting.stage.play;
            if play.tally().status == Status::Won || play.time_left() == Some(Duration::ZERO) {
                self.celebration.push(CELEBRATION_MS, ());
            }
        }
        if let Some(remark) = self.sitting.stage.play.take_remark() {
            let sentence = capitalized(&remark)
                + if remark.ends_with(['.', '!', '?']) {
                    ""
                } else {
                    "."
                };
            self.note = Some(Note::Remark(sentence));
        }
        if !self.sitting.stage.play.tally().is_playing() {
            self.watch = None;
        } else if matches!(self.watch, Some(Watch::Thinking)) && self.search.is_none() {
            self.ask_for_hint(cx);
        }
        self.animate(Duration::ZERO, cx);
    }

    fn animate(&mut self, time: Duration, cx: &Context) {
        let play = &mut self.sitting.stage.play;
        let was_animating = play.is_animating();
        play.animate(cx.animation_time(time));
        self.celebration
            .advance(cx.animation_time(if was_animating { Duration::ZERO } else { time }));
    }

    /// Any input ends "watch it play", and does nothing else.
    fn take_over(&mut self) -> bool {
        let watching = self.watch.take().is_some();
        if watching {
            (self.search, self.note) = (None, Some(Note::Remark("Your turn.".into())));
        }
        watching
    }

    fn shows_result(&self) -> bool {
        let play = &self.sitting.stage.play;
        !play.tally().is_playing() && !play.is_animating()
    }
}

impl Page for Table {
    fn name(&self) -> &'static str {
        "game"
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        if !self.take_over() {
            self.note.take_if(|note| matches!(note, Note::Remark(_)));
            self.dispatch(key, cx);
            self.settle(cx);
        }
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Context) {
        if self.watch.is_none() {
            self.sitting.stage.play.pointer(pointer);
            self.settle(cx);
        } else if pointer.gesture == Gesture::Press {
            self.take_over();
        }
    }

    fn make_move(&mut self, text: &str, cx: &mut Context) -> Option<Result<(), MoveError>> {
        self.take_over();
        let made = self.sitting.stage.play.make(text);
        self.settle(cx);
        Some(made)
    }

    fn reply(&mut self, reply: Reply, cx: &mut Context) {
        match reply {
            Reply::Hint(step) => {
                self.search = None;
                let sentence = step
                    .as_ref()
                    .and_then(|step| self.sitting.stage.play.show_hint(step));
                self.note = Some(
                    sentence.map_or(Note::Remark("No move found that helps.".into()), Note::Hint),
                );
                self.watch = self.watch.take().and(step).map(|step| Watch::Showing {
                    step,
                    left: WATCH_PAUSE,
                });
                self.sitting.save(cx);
            }
            Reply::Reopened(record) => self.switch_to(Sitting::resume((*record).into(), cx)),
            Reply::Chosen(key) => {
                self.peeking = false;
                if key != Key::Esc {
                    cx.go(Nav::Press(key));
                }
            }
            _ => {}
        }
    }

    fn shown(&mut self, cx: &mut Context) {
        self.settle(cx);
    }

    fn leave(&mut self, cx: &mut Context) {
        let play = &self.sitting.stage.play;
        if self.is_trial() && play.tally().status == Status::Won {
            cx.go(Nav::Tell(Reply::Solved(Finding::Winnable(play.line()))));
        }
        self.sitting.leave(cx);
    }

    fn advance(&mut self, time: Duration, cx: &mut Context) {
        let was_animating = self.sitting.stage.play.is_animating();
        self.animate(time, cx);
        let play = &mut self.sitting.stage.play;
        play.run_clock(time);
        if let Some(Watch::Showing { step, left }) = self.watch.as_mut().filter(|_| !was_animating)
        {
            *left = left.saturating_sub(time);
            if left.is_zero() {
                self.watch = play.make(step).ok().map(|()| Watch::Thinking);
            }
        }
        self.settle(cx);
    }

    fn finish_animation(&mut self) {
        self.sitting.stage.play.animate(Duration::MAX);
        self.celebration = Timeline::default();
    }

    fn is_animating(&self) -> bool {
        self.sitting.stage.play.is_animating() || self.celebration.now().is_some()
    }

    fn wake_in(&self) -> Option<Duration> {
        let play = &self.sitting.stage.play;
        match (&self.watch, play.time_left()) {
            (Some(Watch::Showing { left, .. }), _) => Some(*left),
            (_, Some(left)) if play.tally().is_playing() => Some(Duration::from_nanos(
                left.as_nanos().saturating_sub(1) as u64 % 1_000_000_000 + 1,
            )),
            _ => None,
        }
    }

    fn smallest(&self, look: &Look) -> Extent {
        self.sitting.stage.smallest(look)
    }

    fn state(&self) -> Option<Value> {
        Some(self.sitting.stage.state())
    }

    fn legal_moves(&self) -> Option<Vec<String>> {
        Some(self.sitting.stage.play.legal_moves())
    }

    fn draw(&mut self, screen: &mut Screen, cx: &Context) {
        let theme = screen.theme;
        let note = self.note.as_ref().map(|note| match note {
            Note::Hint(text) => (text.as_str(), theme.hint),
            Note::Remark(text) => (text.as_str(), theme.accent),
        });
        let best = self.sitting.best();
        let board = self.sitting.stage.draw(screen, &Extras { best, note });
        if self.shows_result() && !self.peeking {
            let progress = self.celebration.now().map(|(_, progress)| progress);
            self.draw_result(screen, board, progress, cx);
        }
        widgets::footer(screen, &self.footer());
    }
}
