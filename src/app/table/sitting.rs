//! One game from when the player takes it up until they leave it, and its bookkeeping.

use crate::app::stage::Stage;
use crate::app::{Context, Effect};
use crate::engine::{Day, Status, counted, thousands};
use crate::games::{Origin, Setup};
use crate::play::Entry;
use crate::store::{Outcome, Record, Restored, Statistics};

pub struct Sitting {
    pub stage: Stage,
    /// The game's id and the day that it began. `None` for a trial from the editor, of which
    /// nothing is kept.
    kept: Option<(String, Day)>,
    pub earlier_best: u64,
    /// What the statistics already hold of this game.
    counted: Statistics,
}

impl Sitting {
    pub fn begin(setup: Setup, entries: Vec<Entry>, cx: &mut Context) -> Self {
        let record = Record {
            id: cx.new_id(),
            date: cx.today,
            setup,
            entries,
        };
        cx.ask(Effect::Begin(record.clone()));
        Self::restored(record.into(), cx)
    }

    pub fn resume(saved: Restored, cx: &mut Context) -> Self {
        let mut sitting = Self::restored(saved, cx);
        if !sitting.stage.play.tally().is_playing() {
            // It may have been cut off between its last move and its score.
            sitting.report(cx);
        }
        sitting
    }

    pub fn trial(setup: Setup) -> Self {
        let play = setup.start();
        Self {
            stage: Stage::new(setup, play),
            kept: None,
            earlier_best: 0,
            counted: Statistics::default(),
        }
    }

    /// A new game that is kept, or not, as this one is.
    pub fn followed_by(&self, setup: Setup, cx: &mut Context) -> Self {
        if self.kept.is_some() {
            Self::begin(setup, Vec::new(), cx)
        } else {
            Self::trial(setup)
        }
    }

    fn restored(Restored { record, play }: Restored, cx: &Context) -> Self {
        let best = cx.progress.best(&record.setup);
        let stage = Stage::new(record.setup, play);
        Self {
            counted: statistics(&stage),
            stage,
            kept: Some((record.id, record.date)),
            earlier_best: best.top(),
        }
    }

    pub fn id(&self) -> Option<&str> {
        self.kept.as_ref().map(|(id, _)| id.as_str())
    }

    /// The best score on this board, which in a game without a goal may be the running one.
    pub fn best(&self) -> u64 {
        let play = &self.stage.play;
        let counts = !play.has_goal() || play.tally().status == Status::Won;
        if counts && self.earlier_best > 0 {
            self.earlier_best.max(play.tally().score)
        } else {
            self.earlier_best
        }
    }

    /// Passes on what has happened. True if the board changed.
    pub fn save(&mut self, cx: &mut Context) -> bool {
        let entries = self.stage.play.take_entries();
        let changed = entries.iter().any(Entry::changes_board);
        if self.kept.is_some() && !entries.is_empty() {
            cx.ask(Effect::Append(entries));
        }
        if changed && (!self.stage.play.tally().is_playing() || self.counted.played == 0) {
            self.report(cx);
        }
        changed
    }

    pub fn leave(&mut self, cx: &mut Context) {
        if self.kept.is_none() {
            return;
        }
        let play = &mut self.stage.play;
        let (begun, finished) = (play.can_undo(), !play.tally().is_playing());
        play.snapshot();
        self.save(cx);
        if begun && !finished {
            self.report(cx);
        }
        if let Some(line) = self.daily_line(cx) {
            cx.farewell.push(line);
        }
        cx.ask(Effect::Close { finished });
    }

    /// The result of a daily puzzle that was won, as a plain line to paste.
    pub fn daily_line(&self, cx: &Context) -> Option<String> {
        let (Stage { setup, play, .. }, stars) = (&self.stage, self.stage.stars());
        let Origin::Daily { date } = setup.origin else {
            return None;
        };
        let (title, tally) = (setup.game.about().title, play.tally());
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
        (stars > 0).then_some(line)
    }

    fn report(&mut self, cx: &mut Context) {
        let Some((id, date)) = self.kept.clone() else {
            return;
        };
        let (Stage { setup, play, .. }, now) = (&self.stage, statistics(&self.stage));
        let fresh = Statistics {
            played: now.played.saturating_sub(self.counted.played),
            won: now.won.saturating_sub(self.counted.won),
            moves: now.moves.saturating_sub(self.counted.moves),
        };
        self.counted.add(fresh);
        let outcome = Outcome {
            id,
            game: setup.game.about().name,
            mode: setup.mode().into(),
            board: setup.board_key(),
            status: play.tally().status,
            has_goal: play.has_goal(),
            score: play.tally().score,
            stars: self.stage.stars(),
            assisted: play.is_assisted(),
            date,
            statistics: fresh,
        };
        cx.progress.record(&outcome);
        cx.ask(Effect::Report(outcome));
    }
}

fn statistics(stage: &Stage) -> Statistics {
    let tally = stage.play.tally();
    Statistics {
        played: stage.play.can_undo().into(),
        won: (tally.status == Status::Won).into(),
        moves: tally.moves.into(),
    }
}
