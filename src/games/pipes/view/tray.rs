//! The tray: each form under its key, and over its count.

use super::View;
use super::hand::{Carried, Hand};
use super::tile::{Emphasis, Tile};
use crate::games::pipes::rules::{Form, Move, Pipes};
use crate::ui::{Area, Panel, Target, fg};

/// By `Form`.
pub const TRAY_CONTROLS: [&str; 4] = ["tray:straight", "tray:curve", "tray:tee", "tray:cross"];

/// The widths of the pictures of a form that is in use and of one that is not, the largest first.
/// Between 3 and 6, a lone pipe is more of a lump than a shape.
const GRAND: &[(i32, i32)] = &[(8, 6), (6, 6)];
const MIDDLING: &[(i32, i32)] = &[(6, 3)];
const SMALL: i32 = 3;

impl View {
    /// With rows to spare, keys stand above their pipes, and the forms in use are drawn large.
    pub(super) fn draw_tray(
        &self,
        panel: &mut Panel,
        state: &Pipes,
        hint: Option<&Move>,
        is_roomy: bool,
    ) {
        let has_pixels = panel.screen.look.has_pixels();
        let sizes = match (has_pixels && is_roomy, panel.is_grand) {
            (true, true) => GRAND,
            (true, false) => MIDDLING,
            (false, _) => &[],
        };
        let widths = sizes
            .iter()
            .map(|&(used, unused)| {
                Form::ALL.map(|form| if is_in_use(state, form) { used } else { unused })
            })
            .find(|widths| widths.iter().sum::<i32>() + 3 <= panel.width())
            .unwrap_or([SMALL; 4]);
        let rows_of = |width: i32| if has_pixels { (width + 1) / 2 } else { 1 };
        let picture_rows = widths.into_iter().map(rows_of).max().unwrap_or(1);
        let Some(area) = panel.take(picture_rows + 1 + i32::from(is_roomy)) else {
            return;
        };
        let screen = &mut *panel.screen;
        let theme = screen.theme;
        screen.region(area, Target::control("tray"));
        let indent = i32::from(!is_roomy);
        let gap = (area.width - indent - widths.iter().sum::<i32>()) / 3;
        let mut x = area.x + indent;
        for ((form, width), key) in Form::ALL.into_iter().zip(widths).zip('1'..) {
            let slot = Area { x, width, ..area };
            x += width + gap;
            let (rest, count) = slot.split_bottom(1);
            let (_, picture) = rest.split_bottom(rows_of(width));
            let left = state.tray[form];
            let (key_style, count_style) = match left {
                0 => (fg(theme.muted), fg(theme.muted)),
                _ => (fg(theme.accent), fg(theme.text).bold()),
            };
            let tile = Tile::of_pipe(form.openings(), self.tray_emphasis(form, state, hint));
            tile.draw_alone(screen, picture);
            let count_x = count.x + (width - 2) / 2 - i32::from(left > 99);
            screen.text(count_x, count.y, &format!("×{left}"), count_style);
            match is_roomy {
                true => screen.put(slot.x + (width - 1) / 2, picture.y - 1, key, key_style),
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

/// Whether the level has any: in the tray, or laid.
fn is_in_use(state: &Pipes, form: Form) -> bool {
    let mut laid = state.cells.values().iter().filter_map(|cell| cell.laid());
    state.tray[form] > 0 || laid.any(|pipe| pipe.form() == Some(form))
}
