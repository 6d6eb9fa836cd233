//! What is written around a duel's boards: the clock, the scores and the warnings.

use std::time::Duration;

use super::{DuelArea, DuelExtras};
use crate::app::page::body;
use crate::app::play_area::watched_by;
use crate::engine::{clock_time, counted, seconds_left, thousands};
use crate::play::{LITTLE_TIME, LONGEST_DUEL, Side, Who};
use crate::ui::{Area, Extent, Panel, Screen, fg, text_width, widgets};

/// A turn's clock shows for this long before it runs out.
const HURRY: Duration = Duration::from_secs(4);

impl DuelArea {
    /// The boards stay hidden, so that both start alike.
    pub(super) fn draw_countdown(&self, screen: &mut Screen, left: Duration) {
        let theme = screen.theme;
        let room = body(screen).centered_at_most(Extent::new(60, 13));
        let title = self.setup.game.about().title;
        let heading = format!("{title} duel against {}", self.rival_name());
        screen.centered(room.row(0), &heading, fg(theme.accent).bold());
        let (number, words) = room.split_top(2).1.split_top(7);
        let left = seconds_left(left).to_string();
        let style = fg(theme.text).bold();
        if !screen.look.has_pixels() || !widgets::big_text(screen, number, &left, style) {
            screen.centered(number, &left, style);
        }
        for (row, line) in (1..).zip(widgets::wrap(self.duel.terms.blurb, words.width)) {
            screen.centered(words.row(row), &line, fg(theme.muted));
        }
    }

    pub(super) fn draw_heading(&self, panel: &mut Panel) {
        let Some(row) = panel.take(1) else { return };
        let theme = panel.screen.theme;
        let title = format!("{} DUEL", self.setup.game.about().title.to_uppercase());
        panel.screen.label(row, &title, fg(theme.accent).bold());
        let limit = self.duel.terms.time_limit;
        let left = limit - self.duel.time();
        let counts_down = limit < LONGEST_DUEL || left <= Duration::from_secs(60);
        let (shown, color) = match counts_down {
            true if left <= LITTLE_TIME => (left, theme.bad),
            true => (left, theme.text),
            false => (Duration::from_secs(self.duel.time().as_secs()), theme.muted),
        };
        let clock = clock_time(shown);
        if panel.is_grand && counts_down {
            panel.gap();
            panel.figure("Time", &clock, color);
        } else {
            panel.screen.right_aligned(row, &clock, fg(color).bold());
        }
    }

    /// A game that scores only at its end has nothing to show until then.
    fn score(&self, side: &Side) -> Option<u64> {
        Some(side.play.shown_score())
            .filter(|&score| score > 0 || !self.duel.terms.attack.is_empty())
    }

    pub(super) fn draw_plate(&self, screen: &mut Screen, area: Area, side: &Side, name: &str) {
        let style = fg(screen.theme.text).bold();
        let (name_row, figures) = area.split_top(2);
        if let Some(score) = self.score(side)
            && screen.look.has_pixels()
            && widgets::big_text(screen, figures.split_bottom(1).0, &score.to_string(), style)
        {
            screen.centered(name_row.row(0), name, fg(screen.theme.accent).bold());
        } else {
            self.draw_score(&mut Panel::new(screen, area.split_bottom(1).1), side, name);
        }
    }

    pub(super) fn draw_score(&self, panel: &mut Panel, side: &Side, name: &str) {
        let Some(row) = panel.take(1) else { return };
        let theme = panel.screen.theme;
        let score = self.score(side).map(thousands).unwrap_or_default();
        let (words, _) = row.split_left(row.width - text_width(&score) - 1);
        panel.screen.label(words, name, fg(theme.text).bold());
        panel
            .screen
            .right_aligned(row, &score, fg(theme.text).bold());
        let incoming = format!("▲{}", side.incoming());
        let (_, beside) = words.split_left(text_width(name) + 1);
        if side.incoming() > 0
            && self.duel.ending().is_none()
            && text_width(&incoming) < beside.width
        {
            panel.screen.label(beside, &incoming, fg(theme.bad).bold());
        }
    }

    fn draw_incoming(&self, panel: &mut Panel, side: &Side) {
        let Some(row) = panel.take(1) else { return };
        let (Some(turns), count @ 1..) = (side.turns_left(), side.next_to_land()) else {
            return;
        };
        if self.duel.ending().is_some() {
            return;
        }
        let what = counted(count as usize, self.duel.terms.attack);
        let when = match turns {
            1 => "after your move".into(),
            turns => format!("in {turns} moves"),
        };
        let words = format!("{what} {when}");
        let words = if text_width(&words) <= row.width {
            words
        } else {
            format!("{what} coming")
        };
        panel
            .screen
            .label(row, &words, fg(panel.screen.theme.bad).bold());
    }

    pub(super) fn draw_own_words(&self, panel: &mut Panel, extras: &DuelExtras) {
        let theme = panel.screen.theme;
        let own = self.duel.side(Who::Own);
        if !self.duel.terms.attack.is_empty() {
            self.draw_incoming(panel, own);
        }
        let Some(rest) = panel.take(panel.rows_left()) else {
            return;
        };
        let watchers = watched_by(extras.watchers, rest.width);
        let note = extras
            .note
            .or(watchers.as_deref().map(|words| (words, theme.hint)));
        let lines = note.map_or(Vec::new(), |(text, _)| widgets::wrap(text, rest.width));
        let (above, below) = rest.split_bottom((lines.len() as i32).min(rest.height));
        let mut game_panel = Panel::new(panel.screen, above);
        game_panel.is_grand = panel.is_grand;
        own.play.panel(&mut game_panel);
        if let Some((_, color)) = note {
            widgets::lines(panel.screen, below, &lines, fg(color));
        }
    }

    /// On the board itself, where the player is looking.
    pub(super) fn draw_hurry(&self, screen: &mut Screen, board: Area) {
        let Some(deadline) = self.duel.turn_deadline(Who::Own) else {
            return;
        };
        let left = deadline.saturating_sub(self.duel.time());
        if left <= HURRY && self.duel.ending().is_none() {
            let theme = screen.theme;
            let words = format!(" Fires in {} ", seconds_left(left).max(1));
            let row = board.row(board.height - 1).split_left(1).1;
            screen.label(row, &words, fg(theme.bad).bg(theme.background).bold());
        }
    }
}
