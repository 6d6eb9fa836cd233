//! The tray: each form under its key, and over its count.

use super::View;
use super::hand::{Carried, Hand};
use super::tile::{Emphasis, Tile};
use crate::games::pipes::rules::{Form, Move, Pipes};
use crate::ui::{Area, Panel, Target, fg};

/// By `Form`.
pub const TRAY_CONTROLS: [&str; 4] = ["tray:straight", "tray:curve", "tray:tee", "tray:cross"];

impl View {
    /// Without a row to spare, a key stands beside its pipe.
    pub(super) fn draw_tray(
        &self,
        panel: &mut Panel,
        state: &Pipes,
        hint: Option<&Move>,
        is_airy: bool,
    ) {
        let picture_rows = match panel.screen.look.has_pixels() {
            true if panel.is_grand => 3,
            true => 2,
            false => 1,
        };
        let Some(area) = panel.take(picture_rows + 1 + i32::from(is_airy)) else {
            return;
        };
        let screen = &mut *panel.screen;
        let theme = screen.theme;
        let width = (2 * picture_rows).max(4);
        let step = (area.width - width) / 3;
        screen.region(area, Target::control("tray"));
        for ((index, form), key) in (0..).zip(Form::ALL).zip('1'..) {
            let slot = Area::new(area.x + index * step, area.y, width, area.height);
            let (rest, count) = slot.split_bottom(1);
            let (_, picture) = rest.split_bottom(picture_rows);
            let left = state.tray[form];
            let (key_style, count_style) = match left {
                0 => (fg(theme.muted), fg(theme.muted)),
                _ => (fg(theme.accent), fg(theme.text).bold()),
            };
            let tile = Tile::of_pipe(form.openings(), self.tray_emphasis(form, state, hint));
            tile.draw_alone(screen, picture);
            screen.text(
                count.x + (width - 2) / 2 - i32::from(left > 99),
                count.y,
                &format!("×{left}"),
                count_style,
            );
            match is_airy {
                true => screen.put(slot.x + (width - 1) / 2, slot.y, key, key_style),
                false => screen.put(slot.x - 1, picture.y, key, key_style),
            }
            screen.region(slot, Target::control(TRAY_CONTROLS[form as usize]));
        }
    }

    fn tray_emphasis(&self, form: Form, state: &Pipes, hint: Option<&Move>) -> Option<Emphasis> {
        if state.tray[form] == 0 {
            return Some(Emphasis::Faded);
        }
        if let Hand::Carrying { carried, .. } = self.hand
            && let Carried::FromTray(pipe) = carried
            && pipe.form() == Some(form)
        {
            return Some(Emphasis::Selected);
        }
        match hint {
            Some(Move::Lay(_, pipe)) if pipe.form() == Some(form) => Some(Emphasis::Hinted),
            _ => None,
        }
    }
}
