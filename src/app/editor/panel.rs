//! Beside the editor's board: the palette, the buttons and the verdict.

use super::Editor;
use super::draw::draw_brackets;
use crate::engine::level::Brush;
use crate::engine::{capitalized, counted, printable};
use crate::ui::widgets::{self, Button, ButtonState};
use crate::ui::{Area, Color, Key, Panel, Screen, Target, Theme, fg};

const BRUSHES_IN_A_ROW: usize = 5;
/// The rows that the buttons and a verdict need.
const BELOW_PALETTE: i32 = 10;

/// What scripts call a brush: `brush:x2`, or by its name if the token is a sign: `brush:row-stripe`.
pub fn brush_control(brush: &Brush) -> String {
    let is_plain = brush.token.chars().all(char::is_alphanumeric);
    format!(
        "brush:{}",
        if is_plain { brush.token } else { brush.name }.replace(' ', "-")
    )
}

impl Editor {
    pub(super) fn draw_panel(&self, screen: &mut Screen, area: Area) {
        let theme = screen.theme;
        let size = self.level.size();
        let file = printable(
            &self
                .level
                .path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy(),
        );
        let mut panel = Panel::new(screen, area);
        if let Some(row) = panel.take(1) {
            let unsaved = if self.level.is_unsaved() { "* " } else { "" };
            panel
                .screen
                .label(row, &format!("{unsaved}{file}"), fg(theme.accent).bold());
        }
        if panel.rows_left() > 30 {
            panel.gap();
        }
        self.draw_palette(&mut panel);
        let button = |name, label, key| Button {
            name,
            label,
            key: Key::Char(key),
            state: ButtonState::Ready,
        };
        if let Some(row) = panel.take(1) {
            let (words, buttons) = row.split_left(10);
            panel.screen.label(
                words,
                &format!("{}×{} {}", size.width, size.height, self.cursor),
                fg(theme.muted),
            );
            let resize = [
                button("narrower", "<", '<'),
                button("wider", ">", '>'),
                button("shorter", "-", '-'),
                button("taller", "+", '+'),
            ];
            Panel::new(panel.screen, buttons).buttons(&resize);
        }
        panel.gap();
        panel.buttons(&[
            button("form", "f Form", 'f'),
            button("play", "p Play", 'p'),
            button("solve", "i Solve", 'i'),
        ]);
        if panel.rows_left() > 5 && (self.offer.is_none() || panel.rows_left() > 7) {
            panel.gap();
        }
        if self.offer.is_some() {
            panel.buttons(&[Button {
                state: ButtonState::Lit,
                ..button("take", "t Take limit and stars", 't')
            }]);
        } else if panel.rows_left() > 4 {
            panel.buttons(&[button("measure", "m Measure", 'm')]);
        }
        if panel.rows_left() > 4 {
            panel.gap();
        }
        let mut rest = panel.take(panel.rows_left()).unwrap_or_default();
        let remark = self.remark.clone().map(|remark| (remark, theme.accent));
        for (text, color) in remark.into_iter().chain([self.verdict(theme)]) {
            rest = rest
                .split_top(widgets::paragraph(screen, rest, &text, fg(color)))
                .1;
        }
    }

    fn draw_palette(&self, panel: &mut Panel) {
        let brushes = self.level.format().brushes;
        let rows = brushes.len().div_ceil(BRUSHES_IN_A_ROW) as i32;
        let width = (panel.width() - 1) / BRUSHES_IN_A_ROW as i32 - 1;
        // Rows of brushes are set apart where there is room, or their pictures run together.
        let step = ((panel.rows_left() - BELOW_PALETTE) / rows).clamp(1, width / 2 + 1);
        let height = (step - 1).max(1);
        let Some(area) = panel.take(rows * step) else {
            return;
        };
        let mut chosen = None;
        for (index, brush) in brushes.iter().enumerate() {
            let column = (index % BRUSHES_IN_A_ROW) as i32;
            let row = (index / BRUSHES_IN_A_ROW) as i32;
            let place = Area::new(
                area.x + 1 + column * (width + 1),
                area.y + row * step,
                width,
                height,
            );
            self.draw_token(panel.screen, place, brush.token);
            panel
                .screen
                .region(place, Target::control(brush_control(brush)));
            if brush.token == self.brush {
                chosen = Some(place);
            }
        }
        if let Some(place) = chosen {
            draw_brackets(panel.screen, place.inset(-1, 0));
        }
        let name = brushes
            .iter()
            .find(|brush| brush.token == self.brush)
            .map_or(self.brush.as_str(), |brush| brush.name);
        panel.stat("Brush", &printable(name));
    }

    fn verdict(&self, theme: &Theme) -> (String, Color) {
        if let Some((_, doing)) = &self.search {
            return (format!("{doing}. Esc stops."), theme.hint);
        }
        match (&self.level.checked, self.level.solution_length()) {
            (Err(fault), _) => (capitalized(&fault.to_string()) + ".", theme.bad),
            (Ok(_), Some(moves)) => (
                format!("Valid, and won in {}.", counted(moves, "move")),
                theme.good,
            ),
            (Ok(_), None) if self.remark.is_some() => (String::new(), theme.muted),
            (Ok(_), None) => (
                "Valid. Play it or solve it to prove it winnable.".into(),
                theme.muted,
            ),
        }
    }
}
