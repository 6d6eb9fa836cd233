//! Watching a record: pause, step, change the speed, or take over.

use std::time::Duration;

use serde_json::{Value, json};

use super::page::{BACK, Nav, Page};

use super::play_page::PlayPage;
use super::record_view::RecordView;
use super::{Context, Effect};
use crate::engine::Dir;
use crate::play::Entry;
use crate::store::Record;
use crate::ui::{Binding, Extent, Key, Look, Screen, widgets};

const BETWEEN_MOVES: Duration = Duration::from_millis(350);
const LONGEST_GAP: Duration = Duration::from_millis(1500);
const FASTEST: u32 = 64;

#[derive(Clone, Copy)]
enum Command {
    Pause,
    Back,
    Forward,
    Slower,
    Faster,
    Jump,
    TakeOver,
}

const BINDINGS: &[Binding<Command>] = &[
    Binding::new(Command::Pause, &[Key::SPACE], "Space", "pause", ""),
    Binding::new(
        Command::Back,
        &[Key::Char(','), Key::Arrow(Dir::Left)],
        "←",
        "prev",
        "",
    ),
    Binding::new(
        Command::Forward,
        &[Key::Char('.'), Key::Arrow(Dir::Right)],
        "→",
        "next",
        "",
    ),
    Binding::new(
        Command::Faster,
        &[Key::Char('+'), Key::Arrow(Dir::Up)],
        "↑",
        "faster",
        "",
    ),
    Binding::new(
        Command::Slower,
        &[Key::Char('-'), Key::Arrow(Dir::Down)],
        "↓",
        "slower",
        "",
    ),
    Binding::new(Command::Jump, &[Key::Home, Key::End], "Home End", "", ""),
    Binding::new(Command::TakeOver, &[Key::Enter], "Enter", "take over", ""),
];

pub struct Replay {
    record: Record,
    view: RecordView,
    /// For the start and each step after it, how many of the record's entries lead there.
    stops: Vec<usize>,
    step: usize,
    paused: bool,
    speed: u32,
    waited: Duration,
    /// Why the record cannot be followed to its end.
    fault: Option<String>,
    /// Whether the record need not be the player's own.
    is_borrowed: bool,
}

impl Replay {
    pub fn new(mut record: Record) -> Self {
        let mut fault = None;
        if let Err(broken) = record.verify() {
            record.entries.truncate(broken.good_entries);
            fault = Some(format!("The record breaks off: {broken}."));
        }
        let mut stops = vec![0];
        for (entry, count) in record.entries.iter().zip(1..) {
            if entry.changes_board() || entry.is_move() {
                stops.push(count);
            } else if *entry == Entry::Watched
                && let Some(last) = stops.last_mut()
            {
                // It belongs to the move before it.
                *last = count;
            }
        }
        if record.setup.rival().is_some() && stops.last() != Some(&record.entries.len()) {
            // Time that runs out, or a forfeit.
            stops.push(record.entries.len());
        }
        Self {
            view: RecordView::new(&record.setup, &[]),
            record,
            stops,
            step: 0,
            paused: false,
            speed: 1,
            waited: Duration::ZERO,
            fault,
            is_borrowed: false,
        }
    }

    pub fn open_from_elsewhere(record: Record, cx: &mut Context) {
        cx.tell_host(Effect::Study(Box::new(record.clone()), cx.today));
        cx.push(Self {
            is_borrowed: true,
            ..Self::new(record)
        });
    }

    fn steps(&self) -> usize {
        self.stops.len() - 1
    }

    fn is_running(&self) -> bool {
        !self.paused && self.step < self.steps()
    }

    fn can_take_over(&self) -> bool {
        matches!(self.view, RecordView::Play(_)) && self.view.play().tally().is_playing()
    }

    /// The wait before the next step. A duel keeps its own pace.
    fn gap(&self) -> Duration {
        let RecordView::Duel(area) = &self.view else {
            return BETWEEN_MOVES;
        };
        let next = self.stops.get(self.step + 1).map_or(0, |&stop| stop);
        let time = self.record.entries[..next]
            .iter()
            .rev()
            .find_map(|entry| match entry {
                Entry::At(time) => Some(*time),
                _ => None,
            });
        time.unwrap_or_default()
            .saturating_sub(area.duel.time())
            .min(LONGEST_GAP)
    }

    fn forward(&mut self, cx: &Context) {
        if let Some(&[from, to]) = self.stops.get(self.step..self.step + 2) {
            self.view.perform(&self.record.entries[from..to]);
            self.view.animate(cx.animation_time(Duration::ZERO));
            self.step += 1;
            self.waited = Duration::ZERO;
        }
    }

    fn jump_to(&mut self, step: usize) {
        self.view = RecordView::new(&self.record.setup, &self.record.entries[..self.stops[step]]);
        self.step = step;
    }

    fn take_over(&self, cx: &mut Context) {
        let mut record = self.record.clone();
        if self.step < self.steps() {
            // Going back, with knowledge of what comes, is help as much as undo is.
            record.entries.truncate(self.stops[self.step]);
            record.entries.push(Entry::Hint);
        }
        if self.is_borrowed {
            record.entries.push(Entry::Borrowed);
        }
        cx.go(Nav::Back);
        PlayPage::open_copy(record, cx);
    }
}

impl Page for Replay {
    fn name(&self) -> &'static str {
        "replay"
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        let command = Binding::find(BINDINGS, key);
        self.paused |= matches!(
            command,
            Some(Command::Back | Command::Forward | Command::Jump)
        );
        match command {
            Some(Command::Pause) if self.step == self.steps() => {
                self.jump_to(0);
                self.paused = false;
            }
            Some(Command::Pause) => self.paused = !self.paused,
            Some(Command::Back) => self.jump_to(self.step.saturating_sub(1)),
            Some(Command::Forward) => self.forward(cx),
            Some(Command::Slower) => self.speed = (self.speed / 2).max(1),
            Some(Command::Faster) => self.speed = (self.speed * 2).min(FASTEST),
            Some(Command::Jump) => self.jump_to(if key == Key::End { self.steps() } else { 0 }),
            Some(Command::TakeOver) if self.can_take_over() => self.take_over(cx),
            None if key == Key::Esc => cx.go(Nav::Back),
            _ => {}
        }
    }

    fn advance(&mut self, time: Duration, cx: &mut Context) {
        let time = time.saturating_mul(self.speed);
        // In a duel, one side does not wait for the other's move to be shown.
        let waits = self.view.is_animating() && matches!(self.view, RecordView::Play(_));
        self.view.animate(cx.animation_time(time));
        if self.is_running() && !waits {
            self.waited = self.waited.saturating_add(time);
            if self.waited >= self.gap() {
                self.forward(cx);
            }
        }
    }

    fn finish_animation(&mut self) {
        self.view.animate(Duration::MAX);
    }

    fn is_animating(&self) -> bool {
        self.view.is_animating()
    }

    fn wake_in(&self) -> Option<Duration> {
        if !self.is_running() {
            return None;
        }
        let left = self.gap().saturating_sub(self.waited) / self.speed;
        Some(left.max(Duration::from_millis(1)))
    }

    fn smallest(&self, look: &Look) -> Extent {
        self.view.smallest(look)
    }

    fn state(&self) -> Option<Value> {
        let mut state = self.view.state();
        state["replay"] = json!({ "step": self.step, "steps": self.steps(), "paused": self.paused, "speed": self.speed });
        Some(state)
    }

    fn draw(&mut self, screen: &mut Screen, _: &Context) {
        let pace = match (&self.fault, self.is_running()) {
            (_, true) => format!("Speed ×{}", self.speed),
            _ if self.step < self.steps() => "Paused".into(),
            (Some(fault), _) => fault.clone(),
            (None, _) => self.view.verdict("You").unwrap_or("The end".into()),
        };
        let note = format!("Replay {} of {}\n{pace}", self.step, self.steps());
        self.view.draw(screen, (&note, screen.theme.hint), None);
        let mut legends = Binding::legends(BINDINGS);
        if let RecordView::Duel(_) = self.view {
            legends.retain(|legend| legend.keys != [Key::Enter]);
        }
        legends.push(BACK);
        widgets::footer(screen, &legends);
    }
}
