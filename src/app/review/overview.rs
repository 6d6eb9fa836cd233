//! The review at a glance: the accuracy, the chart and the key moments.

use strum::VariantArray;

use super::help::HELP;
use super::{ReviewPage, chart, grade_color, review_caveat};
use crate::app::list::Row;
use crate::app::page::{self, BACK, CHOOSE, enter};
use crate::engine::{Grade, capitalized, counted, thousands};
use crate::ui::{Area, Extent, Key, Legend, Panel, Screen, fg, widgets};

const STEP_THROUGH: Legend = Legend::footer(&[Key::Char('.')], "→", "all moves");
const SUMMARY_WIDTH: i32 = 17;
const SUMMARY_ROWS: i32 = 10;
const BELOW_ROWS: i32 = 9;
/// With this many rows to spare, the chosen moment is shown too.
const PREVIEW_ROWS: i32 = 20;

impl ReviewPage {
    pub(super) fn draw_overview(&mut self, screen: &mut Screen) {
        self.keep_preview_current();
        let title = self.setup.game.about().title;
        let heading = format!("REVIEW · {title} · {}", self.setup.subtitle());
        let mut legends = vec![STEP_THROUGH, HELP, BACK];
        if self.chosen_moment().is_some() {
            legends.splice(..0, [CHOOSE, enter("look")]);
        }
        let spare_rows = page::body(screen).height - 3 - SUMMARY_ROWS - BELOW_ROWS;
        let has_preview = spare_rows >= PREVIEW_ROWS;
        let rows = if has_preview { 60 } else { 28 };
        let area = page::frame(screen, &heading, &legends, Extent::new(150, rows));
        let top_rows = match area.height - BELOW_ROWS {
            _ if has_preview => SUMMARY_ROWS,
            rows => rows.max(SUMMARY_ROWS - 1),
        };
        let (top, below) = area.split_top(top_rows);
        let (summary, chart) = top.inset(2, 0).split_left(SUMMARY_WIDTH + 3);
        self.draw_summary(screen, summary.split_left(SUMMARY_WIDTH).0);
        self.draw_titled_chart(screen, chart);
        let (words, preview) =
            below.split_top(below.height.min(BELOW_ROWS - 2 * i32::from(has_preview)));
        let preview = preview.split_top(1).1;
        self.draw_key_moments(screen, words, !has_preview);
        if has_preview && let Some(reviewed) = &mut self.preview {
            reviewed.draw(screen, preview);
        }
    }

    fn draw_summary(&self, screen: &mut Screen, area: Area) {
        let theme = screen.theme;
        let mut panel = Panel::new(screen, area);
        let accuracy = self.review.accuracy();
        let text = accuracy.map_or("–".into(), |percent| format!("{percent}%"));
        panel.stat("Accuracy", &text);
        if panel.screen.look.has_pixels()
            && let Some(area) = panel.take(panel.rows_left().min(9) - 5)
            && let Some(percent) = accuracy
        {
            widgets::big_text(panel.screen, area, &percent.to_string(), fg(theme.star));
        } else {
            panel.gap();
        }
        for &grade in Grade::VARIANTS {
            let Some(row) = panel.take(1) else { break };
            let style = fg(grade_color(Some(grade), theme));
            let label = format!("{} {}", chart::symbol(grade), capitalized(grade.name()));
            let count = thousands(self.review.count(grade) as u64);
            panel.screen.label(row, &label, style);
            panel.screen.right_aligned(row, &count, style.bold());
        }
    }

    fn draw_titled_chart(&self, screen: &mut Screen, area: Area) {
        let muted = fg(screen.theme.muted);
        let (title, chart) = area.split_top(1);
        let moves = counted(self.review.moves, "move");
        screen.label(title, "How it stood", muted);
        if self.review.is_complete() {
            screen.right_aligned(title, &moves, muted);
        } else {
            let done = thousands(self.review.notes.len() as u64);
            screen.right_aligned(title, &format!("{done} of {moves}…"), fg(screen.theme.hint));
        }
        self.draw_chart(screen, chart, self.chosen_moment());
    }

    fn draw_key_moments(&mut self, screen: &mut Screen, area: Area, has_reason: bool) {
        let theme = screen.theme;
        let muted = fg(theme.muted);
        let (slips, rest) = area
            .split_top(i32::from(area.height >= BELOW_ROWS - 2))
            .1
            .split_top(1);
        if self.review.is_complete() || self.chosen_moment().is_some() {
            screen.label(slips.inset(2, 0), &self.review.slips_in_words(), muted);
        }
        let row = |(index, number): (usize, usize)| {
            let note = &self.review.notes[index];
            let flaw = note.played.reason.as_ref().map_or("", |it| &it.text);
            let label = format!("{number}  Move {}. {flaw}", thousands(index as u64 + 1));
            Row {
                detail_color: Some(grade_color(note.grade(), theme)),
                ..Row::new(label, note.grade().map_or("", Grade::name))
            }
        };
        let rows: Vec<Row> = self
            .review
            .key_moments()
            .into_iter()
            .zip(1..)
            .map(row)
            .collect();
        let (list, rest) = rest.split_top(3);
        self.list.draw(screen, list, &rows);
        let (reason, caveat) = rest.inset(2, 0).split_bottom(1);
        if has_reason && let Some(reviewed) = &self.preview {
            let reason = reason.split_top(i32::from(reason.height > 2)).1;
            widgets::paragraph(screen, reason, &reviewed.advice(), fg(theme.hint));
        }
        screen.label(caveat, review_caveat(&self.setup, self.end), muted);
    }

    fn keep_preview_current(&mut self) {
        let chosen = self.chosen_moment();
        if self.preview.as_ref().map(|reviewed| reviewed.index) != chosen {
            self.preview = chosen.and_then(|index| self.reviewed(index));
        }
    }
}
