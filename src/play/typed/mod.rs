//! The one implementation of `Play`: a line of moves, a view and its animation, for any game.

mod duelist;

use std::mem;
use std::time::Duration;

use serde_json::{Value, json};

use super::advice::advise;
use super::badges::earned;
use super::handle::HintSearch;
use super::line::Line;
use super::{
    Advice, Entry, Fields, Focus, Hint, Moment, Move, MoveError, Play, Response, Review, Reviewer,
    Timeline, View, merge_fields, parse_move, review,
};
use crate::engine::level::Loader;
use crate::engine::{Badge, Feats, Illegal, Rules, Tally};
use crate::ui::{Area, Binding, Extent, Gesture, Key, Legend, Look, Panel, Pointer, Screen};

pub struct TypedPlay<V: View> {
    line: Line<V::Rules>,
    view: V,
    timeline: Timeline<V::Scene>,
    /// The last hint, until the board changes, and what the view draws of it.
    advice: Advice,
    hint: Option<Hint<Move<V>>>,
    remark: Option<String>,
    assisted: bool,
    time_used: Duration,
    entries: Vec<Entry>,
    feats: Vec<&'static Badge>,
    /// What the last move would send in a duel.
    attack: Option<u32>,
}

impl<V: View> TypedPlay<V> {
    pub fn new(start: V::Rules) -> Self {
        let mut view = V::default();
        view.settle(&start);
        Self {
            line: Line::new(start),
            view,
            timeline: Timeline::default(),
            advice: Advice::default(),
            hint: None,
            remark: None,
            assisted: false,
            time_used: Duration::ZERO,
            entries: Vec::new(),
            feats: Vec::new(),
            attack: None,
        }
    }

    fn rules(&self) -> &V::Rules {
        self.line.state()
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
                state: self.line.state(),
                scene: self.timeline.now(),
                hint: self.hint.as_ref(),
            },
        )
    }

    fn react(&mut self, reaction: Response<V>) {
        self.remark = None;
        let done = match reaction {
            Response::Nothing => return,
            Response::Play(step) => self.play(step),
            Response::Amend(step) => self.amend(step),
            Response::Retract => self.retract(),
            Response::Show(timeline) => {
                self.timeline = timeline;
                return;
            }
            Response::Say(text) => Err(text.into()),
        };
        if let Err(reason) = done {
            self.remark = Some(reason.to_string());
        }
    }

    fn play(&mut self, step: Move<V>) -> Result<(), Illegal> {
        let before = self.rules().clone();
        let text = step.to_string();
        let is_landing = Self::lands(&step);
        let events = self.line.make(step)?;
        self.note_feats(&events);
        let mut timeline = Timeline::default();
        if is_landing {
            // It follows the player's own move, which is still being shown.
            timeline = mem::take(&mut self.timeline);
        } else if let Some(attack) = Self::attack_rules() {
            self.attack = (attack.sent)(&events, self.rules());
        }
        timeline.append(V::animate(&before, events, self.rules()));
        self.changed(Entry::Move(text), timeline);
        Ok(())
    }

    fn amend(&mut self, step: Move<V>) -> Result<(), Illegal> {
        let text = step.to_string();
        let (before, events) = self.line.amend(step)?;
        self.note_feats(&events);
        self.changed(
            Entry::Amend(text),
            V::animate(&before, events, self.rules()),
        );
        Ok(())
    }

    fn note_feats(&mut self, events: &<V::Rules as Rules>::Events) {
        for badge in V::Rules::badges_for(events, self.line.state()) {
            if !self.feats.contains(&badge) {
                self.feats.push(badge);
            }
        }
    }

    fn retract(&mut self) -> Result<(), Illegal> {
        self.line.undo()?;
        self.line.forget_undone();
        self.changed(Entry::Retract, Timeline::default());
        Ok(())
    }

    fn take_back(&mut self) -> Result<(), Illegal> {
        self.line.undo()?;
        self.assisted = true;
        self.changed(Entry::Undo, Timeline::default());
        Ok(())
    }

    fn make_again(&mut self) -> Result<(), Illegal> {
        let before = self.rules().clone();
        let events = self.line.redo()?;
        self.changed(Entry::Redo, V::animate(&before, events, self.rules()));
        Ok(())
    }

    /// Takes an entry into the line without working out the state. False if it is not understood.
    fn note(&mut self, entry: &Entry) -> bool {
        match entry {
            Entry::Move(text) | Entry::Amend(text) => {
                let Ok(step) = text.parse() else { return false };
                if matches!(entry, Entry::Amend(_)) {
                    self.line.note_undo();
                }
                self.line.note_move(step);
            }
            Entry::Retract => {
                self.line.note_undo();
                self.line.forget_undone();
            }
            Entry::Undo => {
                self.line.note_undo();
                self.assisted = true;
            }
            Entry::Redo => self.line.note_redo(),
            Entry::Hint => self.assisted = true,
            Entry::Watched => self.line.note_watched(),
            Entry::Borrowed | Entry::Played(..) => {}
            Entry::At(_) | Entry::Incoming(_) | Entry::Forfeit | Entry::Rival(_) => {}
            Entry::Clock(used) => self.time_used = *used,
            Entry::Snapshot(json) => self.line.note_snapshot(json.clone()),
        }
        true
    }

    /// Every change of state ends here.
    fn changed(&mut self, entry: Entry, timeline: Timeline<V::Scene>) {
        if self.time_left().is_some() {
            self.entries.push(Entry::Clock(self.time_used));
        }
        self.entries.push(entry);
        if self.line.wants_snapshot() {
            self.snapshot();
        }
        self.timeline = timeline;
        self.advice = Advice::default();
        self.hint = None;
        self.view.settle(self.line.state());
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
        self.line.made().iter().map(ToString::to_string).collect()
    }

    fn can_undo(&self) -> bool {
        !self.line.made().is_empty()
    }

    fn can_redo(&self) -> bool {
        !self.line.undone().is_empty()
    }

    fn is_assisted(&self) -> bool {
        self.assisted
    }

    fn is_watched(&self) -> bool {
        self.line.has_watched_moves()
    }

    fn take_feats(&mut self) -> Vec<&'static Badge> {
        mem::take(&mut self.feats)
    }

    fn badges(&self, entries: &[Entry]) -> Vec<&'static Badge> {
        earned(self.line.start().clone(), entries)
    }

    fn way_to_star(&self, scores: [u64; 2]) -> Option<(u8, String)> {
        V::way_to_star(self.rules(), scores)
    }

    fn state(&self) -> Value {
        let rules = self.rules();
        let tally = self.tally();
        let mut state = json!({
            "moves": tally.moves,
            "moves_left": tally.moves_left(),
            "goal": rules.goal(),
            "cursor": self.view.cursor().map(|pos| pos.to_string()),
            "animating": self.is_animating(),
            "hint": self.advice.line.first(),
            "reason": self.advice.reason_json(),
            "board": rules.board(),
        });
        if let Some(left) = self.time_left() {
            state["time_left"] = json!(left.as_millis() as f64 / 1000.0);
        }
        merge_fields(&mut state, rules.details());
        merge_fields(&mut state, self.view.details(rules));
        state
    }

    fn defaults(&self) -> Value {
        self.rules().defaults()
    }

    fn legends(&self) -> Vec<Legend> {
        Binding::legends(V::bindings(self.rules()))
    }

    fn key(&mut self, key: Key) {
        if !self.tally().is_playing() {
            return;
        }
        if let Some(command) = Binding::find(V::bindings(self.rules()), key) {
            let reaction = self.with_view(|view, moment| view.key(command, key, moment));
            self.react(reaction);
        }
    }

    fn pointer(&mut self, pointer: &Pointer) {
        if self.tally().is_playing() {
            let reaction = self.with_view(|view, moment| view.pointer(pointer, moment));
            self.react(reaction);
        } else {
            // A drag that outlasts the game is called off, so that the view does not hold on to it.
            let cancel = Pointer {
                gesture: Gesture::Cancel,
                ..pointer.clone()
            };
            self.with_view(|view, moment| view.pointer(&cancel, moment));
        }
    }

    fn deselect(&mut self) -> bool {
        self.view.deselect()
    }

    fn focus(&self) -> Option<Focus> {
        self.view.focus()
    }

    fn follow(&mut self, focus: Focus) {
        self.view.follow(focus, self.line.state());
    }

    fn make(&mut self, text: &str) -> Result<(), MoveError> {
        Ok(self.play(parse_move::<V::Rules>(text)?)?)
    }

    fn make_watched(&mut self, text: &str) -> Result<(), MoveError> {
        self.make(text)?;
        self.line.note_watched();
        self.entries.push(Entry::Watched);
        Ok(())
    }

    fn undo(&mut self) {
        if let Err(reason) = self.take_back() {
            self.remark = Some(reason.to_string());
        }
    }

    fn redo(&mut self) {
        if let Err(reason) = self.make_again() {
            self.remark = Some(reason.to_string());
        }
    }

    fn hint_search(&self) -> HintSearch {
        let state = self.rules().clone();
        let start = self.line.start().clone();
        let moves = self.line.made().to_vec();
        Box::new(move |cancel| advise(&state, start, &moves, cancel))
    }

    fn show_hint(&mut self, advice: &Advice) -> Option<String> {
        if *advice == Advice::default() {
            return None;
        }
        self.advice = advice.clone();
        self.assisted = true;
        self.entries.push(Entry::Hint);
        let hint = self.hint.insert(advice.to_draw()?);
        Some(self.view.suggest(self.line.state(), hint))
    }

    fn review(&self) -> (Review, Box<dyn Reviewer>) {
        review::begin(self.line.start().clone(), self.line.made().to_vec())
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
        Some(self.time_limit()?.saturating_sub(self.time_used))
    }

    fn time_limit(&self) -> Option<Duration> {
        self.rules().time_limit().map(|(limit, _)| limit)
    }

    fn run_clock(&mut self, time: Duration) {
        let Some((limit, time_up)) = self.rules().time_limit() else {
            return;
        };
        if !self.tally().is_playing() {
            return;
        }
        let second = self.time_used.as_secs();
        self.time_used = limit.min(self.time_used.saturating_add(time));
        if self.time_used == limit {
            self.react(Response::Play(time_up));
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
        let moment = Moment {
            state: self.rules(),
            scene: None,
            hint: None,
        };
        V::default().draw(screen, area, moment);
    }

    fn draw_as_rival(&self, screen: &mut Screen, room: Area, is_revealed: bool) {
        V::draw_rival(screen, room, self.moment(), is_revealed);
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
            self.line.note_snapshot(json.clone());
            self.entries.push(Entry::Snapshot(json));
        }
    }

    fn restore(&mut self, entries: &[Entry]) -> bool {
        let understood = entries.iter().all(|entry| self.note(entry));
        let reached = self.line.catch_up();
        self.view.settle(self.line.state());
        understood && reached
    }

    fn perform(&mut self, entry: &Entry) -> Result<(), MoveError> {
        match entry {
            Entry::Move(text) => self.make(text)?,
            Entry::Amend(text) => self.amend(parse_move::<V::Rules>(text)?)?,
            Entry::Retract => self.retract()?,
            Entry::Undo => self.take_back()?,
            Entry::Redo => self.make_again()?,
            Entry::Hint => self.assisted = true,
            Entry::Watched => self.line.note_watched(),
            Entry::Borrowed | Entry::Played(..) => {}
            Entry::At(_) | Entry::Incoming(_) | Entry::Forfeit | Entry::Rival(_) => {}
            Entry::Clock(used) => self.time_used = *used,
            Entry::Snapshot(json) => {
                let stored: Option<V::Rules> = serde_json::from_str(json).ok();
                if stored.as_ref() != Some(self.rules()) {
                    let reason = "the stored state is not the one that the moves lead to";
                    return Err(Illegal::from(reason).into());
                }
            }
        }
        Ok(())
    }
}
