//! Passes a play on to be saved and counted, from when the player takes it up until they leave it.

use crate::app::play_area::PlayArea;
use crate::app::{Context, Effect};
use crate::engine::{Day, Status, counted, thousands};
use crate::games::Origin;
use crate::play::Entry;
use crate::store::{Outcome, Record, Statistics};

pub struct PlayTracker {
    pub id: String,
    began: Day,
    pub earlier_best: u64,
    /// What the statistics already hold of this play.
    counted: Statistics,
}

impl PlayTracker {
    pub fn begin(record: Record, area: &PlayArea, cx: &mut Context) -> Self {
        let tracker = Self::new(&record, area, cx);
        cx.tell_host(Effect::Begin(record));
        tracker
    }

    pub fn resume(record: &Record, area: &PlayArea, cx: &mut Context) -> Self {
        let mut tracker = Self::new(record, area, cx);
        if !area.play.tally().is_playing() {
            // It may have been cut off between its last move and its score.
            tracker.report(area, cx);
        }
        tracker
    }

    fn new(record: &Record, area: &PlayArea, cx: &Context) -> Self {
        Self {
            id: record.id.clone(),
            began: record.date,
            earlier_best: cx.progress.best(&area.setup).top(),
            counted: statistics(area),
        }
    }

    /// The best score on this board, which in a game without a goal may be the running one.
    pub fn best(&self, area: &PlayArea) -> u64 {
        let tally = area.play.tally();
        let counts = !area.play.has_goal() || tally.status == Status::Won;
        if counts && self.earlier_best > 0 {
            self.earlier_best.max(tally.score)
        } else {
            self.earlier_best
        }
    }

    pub fn save(&mut self, entries: Vec<Entry>, area: &PlayArea, cx: &mut Context) {
        if entries.is_empty() {
            return;
        }
        let changed = entries.iter().any(Entry::changes_board);
        cx.tell_host(Effect::Append(entries));
        if changed && (!area.play.tally().is_playing() || self.counted.played == 0) {
            self.report(area, cx);
        }
    }

    pub fn leave(&mut self, area: &mut PlayArea, cx: &mut Context) {
        let finished = !area.play.tally().is_playing();
        area.play.snapshot();
        self.save(area.play.take_entries(), area, cx);
        if area.play.can_undo() && !finished {
            self.report(area, cx);
        }
        if let Some(line) = daily_line(area, cx) {
            cx.lines_to_paste.push(line);
        }
        cx.tell_host(Effect::Close { finished });
    }

    fn report(&mut self, area: &PlayArea, cx: &mut Context) {
        let PlayArea { setup, play, .. } = area;
        let now = statistics(area);
        let fresh = Statistics {
            played: now.played.saturating_sub(self.counted.played),
            won: now.won.saturating_sub(self.counted.won),
            moves: now.moves.saturating_sub(self.counted.moves),
        };
        self.counted.add(fresh);
        let outcome = Outcome {
            id: self.id.clone(),
            game: setup.game.about().name,
            mode: setup.mode().into(),
            board: setup.board_key(),
            status: play.tally().status,
            has_goal: play.has_goal(),
            score: play.tally().score,
            stars: area.stars(),
            assisted: play.is_assisted(),
            date: self.began,
            statistics: fresh,
        };
        cx.progress.record(&outcome);
        cx.tell_host(Effect::Report(outcome));
    }
}

/// The result of a daily puzzle that was won, as a plain line to paste.
pub fn daily_line(area: &PlayArea, cx: &Context) -> Option<String> {
    let PlayArea { setup, play, .. } = area;
    let Origin::Daily { date } = setup.origin else {
        return None;
    };
    let stars = area.stars();
    if stars == 0 {
        return None;
    }
    let title = setup.game.about().title;
    let tally = play.tally();
    let mut line = format!(
        "{title} daily {date}: {stars}/3 stars, {} points, ",
        thousands(tally.score)
    );
    line += &counted(tally.moves as usize, "move");
    if play.is_assisted() {
        line += ", assisted";
    }
    if date == cx.today {
        line += &format!(", streak {}", cx.progress.streak(setup.game, date));
    }
    Some(line)
}

fn statistics(area: &PlayArea) -> Statistics {
    let tally = area.play.tally();
    Statistics {
        played: area.play.can_undo().into(),
        won: (tally.status == Status::Won).into(),
        moves: tally.moves.into(),
    }
}
