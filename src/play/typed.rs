//! One game being played: its history, its view and its animation, behind the `Play` handle.

use std::mem;
use std::time::Duration;

use serde_json::{Value, json};

use super::handle::HintSearch;
use super::history::History;
use super::{Entry, Fields, Moment, Move, MoveError, Play, Reaction, Timeline, View, parse_move};
use crate::engine::level::Loader;
use crate::engine::{Effort, Illegal, Rules, Solver, Tally};
use crate::ui::{Area, Binding, Extent, Gesture, Key, Legend, Look, Panel, Pointer, Screen};

pub struct TypedPlay<V: View> {
    history: History<V::Rules>,
    view: V,
    timeline: Timeline<V::Scene>,
    hint: Option<Move<V>>,
    remark: Option<String>,
    assisted: bool,
    time_used: Duration,
    entries: Vec<Entry>,
}

impl<V: View> TypedPlay<V> {
    pub fn new(start: V::Rules) -> Self {
        let mut view = V::default();
        view.settle(&start);
        Self {
            history: History::new(start),
            view,
            timeline: Timeline::default(),
            hint: None,
            remark: None,
            assisted: false,
            time_used: Duration::ZERO,
            entries: Vec::new(),
        }
    }

    fn rules(&self) -> &V::Rules {
        self.history.state()
    }

    fn moment(&self) -> Moment<'_, V> {
        Moment {
            state: self.rules(),
            scene: self.timeline.now(),
            hint: self.hint.as_ref(),
        }
    }

    fn with_view<T>(&mut self, act: impl FnOnce(&mut V, Moment<V>) -> T) -> T {
        act(
            &mut self.view,
            Moment {
                state: self.history.state(),
                scene: self.timeline.now(),
                hint: self.hint.as_ref(),
            },
        )
    }

    fn react(&mut self, reaction: Reaction<V>) {
        let refusal = match reaction {
            Reaction::Nothing => None,
            Reaction::Play(step) => self.play(step).err(),
            Reaction::Amend(step) => self.amend(step).err(),
            Reaction::Retract => {
                self.retract();
                None
            }
            Reaction::Show(timeline) => {
                self.timeline = timeline;
                None
            }
            Reaction::Say(text) => Some(text.into()),
        };
        self.remark = refusal.map(|reason| reason.to_string());
    }

    fn play(&mut self, step: Move<V>) -> Result<(), Illegal> {
        let (before, text) = (self.rules().clone(), step.to_string());
        let events = self.history.make(step)?;
        self.changed(Entry::Move(text), V::animate(&before, events, self.rules()));
        Ok(())
    }

    fn amend(&mut self, step: Move<V>) -> Result<(), Illegal> {
        let text = step.to_string();
        let (before, events) = self.history.amend(step)?;
        self.changed(
            Entry::Amend(text),
            V::animate(&before, events, self.rules()),
        );
        Ok(())
    }

    fn retract(&mut self) {
        if self.history.note_undo() {
            self.history.forget_undone();
            self.history.catch_up();
            self.changed(Entry::Retract, Timeline::default());
        }
    }

    /// Every change of state ends here.
    fn changed(&mut self, entry: Entry, timeline: Timeline<V::Scene>) {
        if self.time_left().is_some() {
            self.entries.push(Entry::Clock(self.time_used));
        }
        self.entries.push(entry);
        if self.history.wants_snapshot() {
            self.snapshot();
        }
        (self.timeline, self.hint) = (timeline, None);
        self.view.settle(self.history.state());
    }
}

impl<V: View> Play for TypedPlay<V> {
    fn tally(&self) -> Tally {
        *self.rules().tally()
    }

    fn ending(&self) -> String {
        self.rules().ending()
    }

    fn has_goal(&self) -> bool {
        self.rules().has_goal()
    }

    fn legal_moves(&self) -> Vec<String> {
        self.rules()
            .legal_moves()
            .iter()
            .map(ToString::to_string)
            .collect()
    }

    fn line(&self) -> Vec<String> {
        self.history
            .made()
            .iter()
            .map(ToString::to_string)
            .collect()
    }

    fn can_undo(&self) -> bool {
        !self.history.made().is_empty()
    }

    fn can_redo(&self) -> bool {
        !self.history.undone().is_empty()
    }

    fn is_assisted(&self) -> bool {
        self.assisted
    }

    fn state(&self) -> Value {
        let (rules, tally) = (self.rules(), self.tally());
        let mut state = json!({
            "moves": tally.moves,
            "moves_left": tally.moves_left(),
            "goal": rules.goal(),
            "cursor": self.view.cursor().map(|pos| pos.to_string()),
            "animating": self.is_animating(),
            "hint": self.hint.as_ref().map(ToString::to_string),
            "board": rules.board(),
        });
        if let Some(left) = self.time_left() {
            state["time_left"] = json!(left.as_millis() as f64 / 1000.0);
        }
        for details in [rules.details(), self.view.details(rules)] {
            for (name, value) in details.as_object().into_iter().flatten() {
                state[name] = value.clone();
            }
        }
        state
    }

    fn legends(&self) -> Vec<Legend> {
        Binding::legends(V::bindings(self.rules()))
    }

    fn key(&mut self, key: Key) {
        if let Some(command) =
            Binding::find(V::bindings(self.rules()), key).filter(|_| self.tally().is_playing())
        {
            let reaction = self.with_view(|view, moment| view.key(command, key, moment));
            self.react(reaction);
        }
    }

    fn pointer(&mut self, pointer: &Pointer) {
        // A drag that outlasts the game is called off, so that the view does not hold on to it.
        let cancel = Pointer {
            gesture: Gesture::Cancel,
            ..pointer.clone()
        };
        let playing = self.tally().is_playing();
        let reaction = self.with_view(|view, moment| {
            view.pointer(if playing { pointer } else { &cancel }, moment)
        });
        if playing {
            self.react(reaction);
        }
    }

    fn deselect(&mut self) -> bool {
        self.view.deselect()
    }

    fn make(&mut self, text: &str) -> Result<(), MoveError> {
        Ok(self.play(parse_move::<V::Rules>(text)?)?)
    }

    fn undo(&mut self) {
        if self.history.note_undo() {
            self.history.catch_up();
            self.assisted = true;
            self.changed(Entry::Undo, Timeline::default());
        }
    }

    fn redo(&mut self) {
        let before = self.rules().clone();
        if let Some(events) = self.history.redo() {
            self.changed(Entry::Redo, V::animate(&before, events, self.rules()));
        }
    }

    fn hint_search(&self) -> HintSearch {
        let state = self.rules().clone();
        Box::new(move |cancel| {
            state
                .hint(Effort::Normal, cancel)
                .map(|step| step.to_string())
        })
    }

    fn show_hint(&mut self, text: &str) -> Option<String> {
        let step = parse_move::<V::Rules>(text).ok()?;
        let sentence = self.view.suggest(self.history.state(), &step);
        self.hint = Some(step);
        self.assisted = true;
        self.entries.push(Entry::Hint);
        Some(sentence)
    }

    fn take_remark(&mut self) -> Option<String> {
        self.remark.take()
    }

    fn is_animating(&self) -> bool {
        self.timeline.now().is_some()
    }

    fn shown_score(&self) -> u64 {
        V::shown_score(self.moment())
    }

    fn animate(&mut self, time: Duration) {
        self.timeline.advance(time);
    }

    fn time_left(&self) -> Option<Duration> {
        self.rules()
            .time_limit()
            .map(|(limit, _)| limit.saturating_sub(self.time_used))
    }

    fn run_clock(&mut self, time: Duration) {
        let Some((limit, time_up)) = self
            .rules()
            .time_limit()
            .filter(|_| self.tally().is_playing())
        else {
            return;
        };
        let second = self.time_used.as_secs();
        self.time_used = limit.min(self.time_used.saturating_add(time));
        if self.time_used == limit {
            self.react(Reaction::Play(time_up));
        } else if self.time_used.as_secs() != second {
            self.entries.push(Entry::Clock(self.time_used));
        }
    }

    fn extent(&self, room: Extent, look: &Look) -> Extent {
        V::extent(self.rules(), room, look)
    }

    fn draw(&mut self, screen: &mut Screen, area: Area) {
        self.with_view(|view, moment| view.draw(screen, area, moment));
    }

    fn draw_still(&self, screen: &mut Screen, area: Area) {
        V::default().draw(
            screen,
            area,
            Moment {
                state: self.rules(),
                scene: None,
                hint: None,
            },
        );
    }

    fn panel(&self, panel: &mut Panel) {
        self.view.panel(panel, self.moment());
    }

    fn take_entries(&mut self) -> Vec<Entry> {
        mem::take(&mut self.entries)
    }

    fn snapshot(&mut self) {
        if self.time_left().is_some() {
            self.entries.push(Entry::Clock(self.time_used));
        }
        if let Ok(json) = serde_json::to_string(self.rules()) {
            self.history.note_snapshot(json.clone());
            self.entries.push(Entry::Snapshot(json));
        }
    }

    fn restore(&mut self, entries: &[Entry]) -> bool {
        let history = &mut self.history;
        let understood = entries.iter().all(|entry| {
            if matches!(entry, Entry::Amend(_) | Entry::Retract | Entry::Undo) {
                history.note_undo();
            }
            self.assisted |= matches!(entry, Entry::Undo | Entry::Hint);
            match entry {
                Entry::Move(text) | Entry::Amend(text) => {
                    return text.parse().map(|step| history.note_move(step)).is_ok();
                }
                Entry::Retract => history.forget_undone(),
                Entry::Redo => history.note_redo(),
                Entry::Clock(used) => self.time_used = *used,
                Entry::Snapshot(json) => history.note_snapshot(json.clone()),
                Entry::Undo | Entry::Hint => {}
            }
            true
        });
        let reached = history.catch_up();
        self.view.settle(history.state());
        understood && reached
    }

    fn perform(&mut self, entry: &Entry) -> Result<(), MoveError> {
        let refuse = |reason: &'static str| Err(MoveError::Illegal(reason.into()));
        match entry {
            Entry::Move(text) => self.make(text)?,
            Entry::Amend(text) => self.amend(parse_move::<V::Rules>(text)?)?,
            Entry::Retract | Entry::Undo if !self.can_undo() => {
                return refuse("there is no move to take back");
            }
            Entry::Redo if !self.can_redo() => return refuse("there is no move to redo"),
            Entry::Retract => self.retract(),
            Entry::Undo => self.undo(),
            Entry::Redo => self.redo(),
            Entry::Hint => self.assisted = true,
            Entry::Clock(used) => self.time_used = *used,
            Entry::Snapshot(json)
                if serde_json::from_str(json).ok().as_ref() != Some(self.rules()) =>
            {
                return refuse("the stored state is not the one that the moves lead to");
            }
            Entry::Snapshot(_) => {}
        }
        Ok(())
    }
}
