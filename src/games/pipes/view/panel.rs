//! Beside the board: progress and the buttons.

use super::View;
use super::keys::{FLOW, NEXT_CLICK, PIN, ROTATE, SHIFT_KEYS, TURN_BACK};
use super::mouse::Click;
use crate::engine::{Dir, counted};
use crate::games::pipes::rules::{Cell, Fault, Hold, Pipes, Variant};
use crate::games::pipes::rules::{network_score, route_score};
use crate::play::Moment;
use crate::ui::widgets::{Button, ButtonState};
use crate::ui::{Color, Key, Panel, fg};

/// With at least this many rows, the panel's parts are set apart.
const ROOMY_ROWS: i32 = 10;

impl View {
    pub(super) fn fill_panel(&self, panel: &mut Panel, moment: Moment<Self>) {
        let state = self.shown(moment.state);
        match state.variant {
            Variant::Route => self.route_panel(panel, state, moment),
            Variant::Network => self.network_panel(panel, state),
        }
        self.draw_carried(panel.screen, state);
    }

    fn route_panel(&self, panel: &mut Panel, state: &Pipes, moment: Moment<Self>) {
        let theme = panel.screen.theme;
        let ends = state.targets().count();
        let dry = state.dry_count();
        let is_roomy = panel.rows_left() >= ROOMY_ROWS;
        let gap = |panel: &mut Panel| {
            if is_roomy {
                panel.gap_between_buttons();
            }
        };
        draw_against_par(panel, "Laid", state.laid_count(), state);
        let (label, color) = match dry {
            0 => ("Ends joined", theme.good),
            _ if state.flowed => ("Water reached", theme.bad),
            _ => ("Ends joined", theme.text),
        };
        panel.gap_if_grand();
        draw_share(panel, label, ends - dry, ends, color);
        panel.gap_if_grand();
        self.draw_tray(panel, state, moment.hinted_move(), is_roomy);
        gap(panel);
        let cell = state.cells[self.selection().unwrap_or(self.cursor)];
        panel.fitted_buttons(&[
            button("rotate", "Rotate", ROTATE, can_rotate(cell)),
            button("turn-back", "Back", TURN_BACK, can_rotate(cell)),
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
        let joined = state.joined_count();
        let button_rows = 2 + i32::from(state.wrap);
        draw_against_par(panel, "Turned", state.turned as usize, state);
        let groups = state.groups();
        let count = |fault| groups.with_fault(fault).count();
        match (count(Fault::Island), count(Fault::Loop)) {
            (0, 0) => panel.stat("Loose ends", &state.loose_count().to_string()),
            (0, pipes) => panel.colored_stat("In a loop", &counted(pipes, "pipe"), theme.bad),
            (pipes, _) => panel.colored_stat("Closed off", &counted(pipes, "pipe"), theme.bad),
        }
        panel.gap_if_grand();
        draw_share(panel, "Joined", joined, pipes, theme.text);
        if panel.rows_left() > button_rows {
            panel.meter("", joined as f32 / pipes as f32, theme.water);
        }
        if state.wrap {
            draw_shift_buttons(panel);
        }
        if panel.rows_left() > 2 {
            panel.gap();
        }
        let cell = state.cells[self.cursor];
        let is_pinned = matches!(cell, Cell::Pipe(_, Hold::Pinned));
        let pin_label = if is_pinned { "Unpin" } else { "Pin" };
        panel.buttons(&[
            button("rotate", "Rotate", ROTATE, can_rotate(cell)),
            button("turn-back", "Back", TURN_BACK, can_rotate(cell)),
            button("pin", pin_label, PIN, is_pinned || can_rotate(cell)),
        ]);
        if panel.rows_left() > 2 {
            panel.gap_between_buttons();
        }
        let (label, state) = match self.click {
            Click::Turns => ("t A click turns", ButtonState::Ready),
            Click::Pins => ("t A click pins", ButtonState::Lit),
            Click::TurnsBack => ("t A click turns back", ButtonState::Lit),
        };
        panel.buttons(&[Button {
            name: "click",
            label,
            key: NEXT_CLICK,
            state,
        }]);
    }
}

fn draw_shift_buttons(panel: &mut Panel) {
    let Some(row) = panel.take(1) else { return };
    let (label, buttons) = row.split_left(row.width - 15);
    panel
        .screen
        .label(label, "Wraps", fg(panel.screen.theme.accent));
    let shift = |name, label, dir: Dir| button(name, label, SHIFT_KEYS[dir as usize], true);
    Panel::new(panel.screen, buttons).buttons(&[
        shift("shift:left", "◀", Dir::Left),
        shift("shift:up", "▲", Dir::Up),
        shift("shift:down", "▼", Dir::Down),
        shift("shift:right", "▶", Dir::Right),
    ]);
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

fn draw_share(panel: &mut Panel, label: &str, count: usize, all: usize, color: Color) {
    if panel.is_grand {
        panel.figure(&format!("{label} (of {all})"), &count.to_string(), color);
    } else {
        panel.colored_stat(label, &format!("{count} of {all}"), color);
    }
}

fn draw_against_par(panel: &mut Panel, label: &str, count: usize, state: &Pipes) {
    let par = state
        .par
        .map_or(String::new(), |par| format!(" (par {par})"));
    if panel.is_grand {
        let color = panel.screen.theme.text;
        panel.gap();
        panel.figure(&format!("{label}{par}"), &count.to_string(), color);
    } else {
        panel.stat(label, &format!("{count}{par}"));
    }
}

/// The most stars still within reach, and the most pipes laid or turned that earn them.
pub fn way_to_star(state: &Pipes, scores: [u64; 2]) -> (u8, String) {
    let (used, noun) = match state.variant {
        Variant::Route => (state.laid_count(), "pipe"),
        Variant::Network => (state.turned as usize, "turn"),
    };
    let pipes = state.targets().count();
    let score_after = |more: usize| match state.variant {
        Variant::Route => Some(route_score(state.tray.total().checked_sub(more as u16)?)),
        Variant::Network if used + more > 2 * pipes => None,
        Variant::Network => Some(network_score(pipes, (used + more) as u32)),
    };
    for (stars, needed) in [(3, scores[1]), (2, scores[0])] {
        let affordable = (0..).take_while(|&more| score_after(more) >= Some(needed));
        if let Some(more) = affordable.last() {
            return (stars, format!("in {}", counted(used + more, noun)));
        }
    }
    (1, "for a win".into())
}
