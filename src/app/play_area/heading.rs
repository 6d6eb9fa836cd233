//! The top of the panel, which is the same in every game: its name, the score and the moves.

use super::{Extras, PlayArea};
use crate::engine::{Status, Tally, clock_time, seconds_left, stopwatch, thousands};
use crate::play::LITTLE_TIME;
use crate::ui::{Area, Panel, Screen, fg, text_width, widgets};

const COUNTDOWN_ROWS: i32 = 6;
const FEW_MOVES: u32 = 3;

impl PlayArea {
    pub(super) fn draw_heading(&self, panel: &mut Panel, is_roomy: bool, extras: &Extras) {
        let theme = panel.screen.theme;
        let has_clock = self.setup.game.about().has_clock;
        let mut tally = self.play.tally();
        if self.play.is_animating() {
            // The panel must not give away how the move ends.
            tally.score = self.play.shown_score();
            tally.status = Status::Playing;
        }
        if let Some(rows) = panel.take(2 + i32::from(is_roomy)) {
            panel.screen.label(
                rows.row(0),
                &self.setup.game.about().title.to_uppercase(),
                fg(theme.accent).bold(),
            );
            panel
                .screen
                .label(rows.row(1), &self.subtitle, fg(theme.muted));
            if self.play.has_goal() && !self.play.is_watched() {
                // The first star is the win itself; until then, the others show what the score is worth.
                let worth = self.setup.stars_for(tally.score);
                let earned = if tally.status == Status::Won || (tally.is_playing() && worth > 1) {
                    worth
                } else {
                    0
                };
                let color = if tally.status == Status::Won {
                    theme.star
                } else {
                    theme.muted
                };
                panel.screen.right_aligned(
                    rows.row(0),
                    &widgets::stars(earned, if self.play.is_assisted() { 0 } else { earned }),
                    fg(color),
                );
            }
            if is_roomy {
                self.draw_way_to_star(panel.screen, rows.row(2), &tally);
            }
        }
        panel.gap_if_grand();
        if has_clock {
            // There the score comes only with the win.
            panel.stat("Score", &thousands(tally.score));
        } else {
            panel.figure("Score", &thousands(tally.score), theme.text);
        }
        if is_roomy && extras.best > 0 {
            let score = thousands(extras.best);
            match extras.best_time {
                Some(time) if has_clock => {
                    panel.stat("Best", &format!("{score} · {}", stopwatch(time)))
                }
                _ => panel.stat("Best", &score),
            }
        }
        panel.gap_if_grand();
        let urgent = |urgent: bool| if urgent { theme.bad } else { theme.text };
        match (self.play.time_left(), tally.moves_left()) {
            (Some(left), _) => {
                panel.figure("Time", &clock_time(left), urgent(left <= LITTLE_TIME));
                let limit = self.play.time_limit().unwrap_or(left);
                let color = if left <= LITTLE_TIME {
                    theme.bad
                } else {
                    theme.good
                };
                panel.meter("", left.div_duration_f32(limit), color);
            }
            (None, Some(left)) => {
                panel.figure("Moves left", &left.to_string(), urgent(left <= FEW_MOVES))
            }
            (None, None) => panel.stat("Moves", &thousands(tally.moves.into())),
        }
        if has_clock && is_roomy {
            panel.stat("Time", &extras.time.map_or("–".into(), stopwatch));
        } else if is_roomy {
            panel.gap();
        } else if let Some(row) = panel.take(1) {
            let mut rest = row;
            if let Some(time) = extras.time.map(stopwatch) {
                let style = fg(theme.text).bold();
                panel.screen.right_aligned(row, &time, style);
                rest.width -= text_width(&time) + 1;
            }
            self.draw_way_to_star(panel.screen, rest, &tally);
        }
    }

    /// The last seconds, large enough to be seen by eyes that are on the board.
    pub(super) fn draw_countdown(&self, panel: &mut Panel) {
        if let Some(left) = self.play.time_left()
            && left <= LITTLE_TIME
            && self.play.tally().is_playing()
            && !panel.is_grand
            && let Some(area) = panel.take(panel.rows_left().min(COUNTDOWN_ROWS))
        {
            let seconds = seconds_left(left).to_string();
            let style = fg(panel.screen.theme.bad).bold();
            if !(panel.screen.look.has_pixels()
                && widgets::big_text(panel.screen, area, &seconds, style))
            {
                panel
                    .screen
                    .centered(area, &format!(" Hurry! {seconds} "), style.reversed());
            }
        }
    }

    fn draw_way_to_star(&self, screen: &mut Screen, row: Area, tally: &Tally) {
        let theme = screen.theme;
        if self.play.is_watched() {
            screen.label(row, "Watched: earns nothing", fg(theme.muted));
            return;
        }
        let Some(scores) = self.setup.level().stars else {
            return;
        };
        if !tally.is_playing() || !self.play.has_goal() {
            return;
        }
        let label = |stars: u8, words: &str| format!("{} {words}", "★".repeat(stars.into()));
        if let Some((stars, words)) = self.play.way_to_star(scores) {
            screen.label(row, &label(stars, &words), fg(theme.muted));
        } else if let Some(needed) = self.setup.next_star(tally.score) {
            let text = label(self.setup.stars_for(needed), &thousands(needed));
            let (words, bar) = row.split_left(text_width(&text) + 1);
            screen.label(words, &text, fg(theme.muted));
            widgets::meter(screen, bar, tally.score as f32 / needed as f32, theme.star);
        }
    }
}
