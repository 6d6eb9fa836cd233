//! Passes a play on to be saved and ranked, from when the player takes it up until they leave it.

use std::time::Duration;

use crate::app::play_area::PlayArea;
use crate::app::{Context, Effect, Query};
use crate::engine::{Badge, Day, Status, counted, thousands};
use crate::play::Entry;
use crate::store::Record;
use crate::store::results::{Placing, Worth};

/// The most time played that a kill can leave out of a save.
const TIME_BETWEEN_NOTES: Duration = Duration::from_secs(10);
/// A player who does nothing for longer is taken to be away.
const LONGEST_THOUGHT: Duration = Duration::from_secs(300);

pub struct PlayTracker {
    pub id: String,
    pub earlier_best: u64,
    pub earlier_time: Option<Duration>,
    /// Where the play stands, once the host has said and until it changes.
    pub placing: Option<Placing>,
    played: Duration,
    /// The time since the play last changed.
    thought: Duration,
    /// The time played and the day, as the save last has them.
    noted: (Duration, Day),
    /// Whether the play had a move, and whether it had help, when it was last reported.
    reported: (bool, bool),
    unanswered_reports: u32,
    /// Feats just done, which may prove to be new badges.
    feats: Vec<&'static Badge>,
    /// Feats that have been reported, so that each is reported once.
    tried: Vec<&'static Badge>,
}

impl PlayTracker {
    pub fn begin(record: Record, area: &PlayArea, cx: &mut Context) -> Self {
        let mut tracker = Self::new(&record, area, cx);
        cx.tell_host(Effect::Begin(record));
        // A look at a puzzle before its day counts as help with it.
        if area.setup.daily_date().is_some_and(|date| date > cx.today) {
            tracker.report(area, cx);
        }
        tracker
    }

    pub fn resume(record: &Record, area: &PlayArea, cx: &mut Context) -> Self {
        let mut tracker = Self::new(record, area, cx);
        if !area.play.tally().is_playing() {
            tracker.report(area, cx);
        }
        tracker
    }

    fn new(record: &Record, area: &PlayArea, cx: &Context) -> Self {
        let noted = record.played();
        let best = cx.progress.best(&area.setup);
        Self {
            id: record.id.clone(),
            earlier_best: best.score,
            earlier_time: best.time,
            placing: None,
            played: noted.0,
            thought: Duration::ZERO,
            noted,
            reported: milestones(area),
            unanswered_reports: 0,
            feats: Vec::new(),
            tried: Vec::new(),
        }
    }

    /// The best score on this board, which in a game without a goal may be the running one.
    pub fn best(&self, area: &PlayArea) -> u64 {
        let tally = area.play.tally();
        let counts = !area.play.has_goal() || tally.status == Status::Won;
        if counts && self.earlier_best > 0 && !self.earns_nothing(area) {
            self.earlier_best.max(tally.score)
        } else {
            self.earlier_best
        }
    }

    pub fn earns_nothing(&self, area: &PlayArea) -> bool {
        area.play.is_watched()
            || self
                .placing
                .as_ref()
                .is_some_and(|placing| placing.worth == Worth::Borrowed)
    }

    pub fn count_time(&mut self, time: Duration) {
        let counted = time.min(LONGEST_THOUGHT - self.thought);
        self.thought += counted;
        self.played += counted;
    }

    pub fn played(&self) -> Duration {
        self.played
    }

    /// The time until the clock shows its next second. `None` while the player is away.
    pub fn next_second_in(&self) -> Option<Duration> {
        if self.thought == LONGEST_THOUGHT {
            return None;
        }
        let into_second = Duration::new(0, self.played.subsec_nanos());
        Some(Duration::from_secs(1) - into_second)
    }

    pub fn save(&mut self, mut entries: Vec<Entry>, area: &mut PlayArea, cx: &mut Context) {
        if entries.is_empty() {
            return;
        }
        let changed = entries.iter().any(Entry::changes_board);
        let ended = changed && !area.play.tally().is_playing();
        let (noted_time, noted_day) = self.noted;
        if changed {
            self.placing = None;
            self.thought = Duration::ZERO;
            if ended || cx.today != noted_day || self.played >= noted_time + TIME_BETWEEN_NOTES {
                entries.push(self.note_time(cx.today));
            }
        }
        cx.tell_host(Effect::Append(entries));
        let has_new_feat = self.note_feats(area, cx);
        if ended || has_new_feat || milestones(area) != self.reported {
            self.report(area, cx);
        }
    }

    pub fn leave(&mut self, area: &mut PlayArea, is_given_up: bool, cx: &mut Context) {
        let finished = !area.play.tally().is_playing();
        area.play.snapshot();
        let mut entries = area.play.take_entries();
        if self.played != self.noted.0 {
            entries.insert(0, self.note_time(self.noted.1));
        }
        self.save(entries, area, cx);
        if area.play.can_undo() && !finished {
            self.report(area, cx);
        }
        if let Some(line) = self.line_to_paste(area, cx) {
            cx.lines_to_paste.push(line);
        }
        cx.tell_host(Effect::Close {
            is_over: finished || is_given_up,
        });
    }

    pub fn report(&mut self, area: &PlayArea, cx: &mut Context) {
        self.reported = milestones(area);
        self.unanswered_reports += 1;
        cx.ask(Query::Report);
    }

    pub fn take_placing(&mut self, placing: Option<Placing>, area: &PlayArea, cx: &mut Context) {
        self.unanswered_reports = self.unanswered_reports.saturating_sub(1);
        if self.unanswered_reports > 0 {
            return;
        }
        let feats = std::mem::take(&mut self.feats);
        // Once the play has ended, its card names them.
        if let Some(placing) = &placing
            && area.play.tally().is_playing()
        {
            for badge in feats.iter().filter(|badge| placing.badges.contains(badge)) {
                cx.notices
                    .add(format!("◆ New badge: {}. {}.", badge.name, badge.feat));
            }
        }
        self.placing = placing;
    }

    /// The result of a daily puzzle that was won, as a plain line.
    pub fn line_to_paste(&self, area: &PlayArea, cx: &Context) -> Option<String> {
        let PlayArea { setup, play, .. } = area;
        let date = setup.daily_date()?;
        if area.stars() == 0 || self.earns_nothing(area) {
            return None;
        }
        let mut parts = vec![
            format!(
                "{} daily {date}: {}/3 stars",
                setup.game.about().title,
                area.stars()
            ),
            format!("{} points", thousands(play.tally().score)),
            counted(play.tally().moves as usize, "move"),
        ];
        match &self.placing {
            Some(placing) => {
                parts.push(counted(placing.attempts as usize, "attempt"));
                parts.push(
                    if placing.assisted {
                        "assisted"
                    } else {
                        "no help"
                    }
                    .into(),
                );
                parts.push(match placing.worth {
                    Worth::Ranked => format!("streak {}", cx.progress.streak(setup.game, date)),
                    _ => "practice".into(),
                });
            }
            None if play.is_assisted() => parts.push("assisted".into()),
            None => {}
        }
        parts.push(format!("code {}", setup.code()?));
        Some(parts.join(", "))
    }

    fn note_time(&mut self, day: Day) -> Entry {
        self.noted = (self.played, day);
        Entry::Played(self.played, day)
    }

    /// True if a feat was done whose badge the player lacks, and which has not been tried for.
    fn note_feats(&mut self, area: &mut PlayArea, cx: &Context) -> bool {
        let mut feats = area.play.take_feats();
        feats.retain(|&badge| {
            cx.progress.badge(area.setup.game, badge).is_none() && !self.tried.contains(&badge)
        });
        if feats.is_empty() || area.play.is_assisted() {
            return false;
        }
        self.tried.extend(&feats);
        self.feats.extend(feats);
        true
    }
}

fn milestones(area: &PlayArea) -> (bool, bool) {
    (area.play.can_undo(), area.play.is_assisted())
}
