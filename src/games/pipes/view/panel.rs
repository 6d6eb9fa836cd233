//! Beside the board: progress, the tray and the buttons.

use super::View;
use super::controls::{FLOW, Hand, Load, PIN, ROTATE};
use super::tile::{Emphasis, Tile};
use crate::games::pipes::rules::{Cell, Form, Hold, Move, Pipes, Variant};
use crate::play::Moment;
use crate::ui::widgets::{Button, ButtonState};
use crate::ui::{Area, Key, Panel, Screen, Target, fg};

/// By `Form`.
pub const TRAY_CONTROLS: [&str; 4] = ["tray:straight", "tray:curve", "tray:tee", "tray:cross"];
/// With at least this many rows, the panel's parts are set apart.
const AIRY: i32 = 10;

impl View {
    pub(super) fn fill_panel(&self, panel: &mut Panel, moment: Moment<Self>) {
        let state = self.shown(moment.state);
        match state.variant {
            Variant::Route => self.route_panel(panel, state, moment),
            Variant::Network => self.network_panel(panel, state),
        }
        self.draw_load(panel.screen, state);
    }

    fn route_panel(&self, panel: &mut Panel, state: &Pipes, moment: Moment<Self>) {
        let (theme, airy) = (panel.screen.theme, panel.rows_left() >= AIRY);
        let (ends, dry) = (state.targets().count(), state.dry_count());
        let gap = |panel: &mut Panel| airy.then(|| panel.gap());
        panel.stat("Laid", &against_par(state.laid_count(), state));
        let (label, color) = match dry {
            0 => ("Ends joined", theme.good),
            _ if state.flowed => ("Water reached", theme.bad),
            _ => ("Ends joined", theme.text),
        };
        panel.colored_stat(label, &format!("{} of {ends}", ends - dry), color);
        gap(panel);
        if let Some(area) = panel.take(if panel.screen.look.has_pixels() { 3 } else { 2 }) {
            self.draw_tray(panel.screen, area, state, moment.hint);
        }
        gap(panel);
        let cell = state.cells[self.selection().unwrap_or(self.cursor)];
        panel.buttons(&[
            button("rotate", "Rotate", ROTATE, can_rotate(cell)),
            button("remove", "Remove", Key::Delete, cell.laid().is_some()),
        ]);
        gap(panel);
        let (label, state) = match dry {
            0 if !state.flowed => ("f Flow to win!", ButtonState::Lit),
            _ => ("f Flow", ButtonState::Ready),
        };
        panel.buttons(&[Button {
            name: "flow",
            label,
            key: FLOW,
            state,
        }]);
    }

    fn network_panel(&self, panel: &mut Panel, state: &Pipes) {
        let theme = panel.screen.theme;
        let pipes = state.targets().count();
        let joined = pipes - state.dry_count();
        panel.stat("Turned", &against_par(state.turned as usize, state));
        panel.stat("Loose ends", &state.loose_count().to_string());
        panel.stat("Joined", &format!("{joined} of {pipes}"));
        panel.meter("", joined as f32 / pipes as f32, theme.water);
        if state.wrap {
            panel.colored_stat("Edges", "wrap around", theme.accent);
        }
        panel.gap();
        let cell = state.cells[self.cursor];
        let is_pinned = matches!(cell, Cell::Pipe(_, Hold::Pinned));
        panel.buttons(&[
            button("rotate", "Rotate", ROTATE, can_rotate(cell)),
            button(
                "pin",
                if is_pinned { "Unpin" } else { "Pin" },
                PIN,
                is_pinned || can_rotate(cell),
            ),
        ]);
    }

    /// Each form with its key before it and its count below.
    fn draw_tray(&self, screen: &mut Screen, area: Area, state: &Pipes, hint: Option<&Move>) {
        let (theme, step) = (screen.theme, (area.width + 2) / 4);
        screen.region(area, Target::control("tray"));
        for ((index, form), key) in (0..).zip(Form::ALL).zip('1'..) {
            let slot = Area {
                x: area.x + index * step,
                width: 4,
                ..area
            };
            let (picture, count) = slot.split_top(area.height - 1);
            let emphasis = match (&self.hand, hint) {
                _ if state.tray[form] == 0 => Some(Emphasis::Faded),
                (
                    Hand::Carrying {
                        load: Load::Tray(pipe),
                        ..
                    },
                    _,
                ) if pipe.form() == Some(form) => Some(Emphasis::Selected),
                (_, Some(Move::Lay(_, pipe))) if pipe.form() == Some(form) => {
                    Some(Emphasis::Hinted)
                }
                _ => None,
            };
            let (key_ink, count_style) = match state.tray[form] {
                0 => (theme.muted, fg(theme.muted)),
                _ => (theme.accent, fg(theme.text).bold()),
            };
            screen.put(slot.x, picture.bottom() - 1, key, fg(key_ink));
            Tile::loose(form.openings(), emphasis).draw_alone(screen, picture.split_left(1).1);
            let text = format!("×{}", state.tray[form]);
            screen.text(
                count.x + i32::from(state.tray[form] < 100),
                count.y,
                &text,
                count_style,
            );
            screen.region(slot, Target::control(TRAY_CONTROLS[form as usize]));
        }
    }
}

fn can_rotate(cell: Cell) -> bool {
    matches!(cell, Cell::Pipe(_, Hold::Laid | Hold::Fixed))
}

fn button(name: &'static str, label: &'static str, key: Key, ready: bool) -> Button<'static> {
    Button {
        name,
        label,
        key,
        state: if ready {
            ButtonState::Ready
        } else {
            ButtonState::Dimmed
        },
    }
}

fn against_par(count: usize, state: &Pipes) -> String {
    state
        .par
        .map_or(count.to_string(), |par| format!("{count} (par {par})"))
}
