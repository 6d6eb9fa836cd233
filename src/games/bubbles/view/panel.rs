//! Beside the board: the goal, the streak, the power meter and the buttons.

use super::scene::Charge;
use super::{View, intent, monster};
use crate::engine::counted;
use crate::games::bubbles::rules::{FULL_POWER, Special};
use crate::play::Moment;
use crate::ui::widgets::{Button, ButtonState};
use crate::ui::{Key, Panel};

pub fn draw(panel: &mut Panel, armed: Option<Special>, moment: Moment<View>) {
    let state = moment.state;
    let theme = panel.screen.theme;
    let is_roomy = panel.rows_left() >= 9 + i32::from(state.fight.is_some());
    // The panel keeps step with the animation, and does not give a shot's result away.
    let backdrop = moment.scene.map(|(scene, _)| &scene.backdrop);
    let field = backdrop.map_or(&state.field, |backdrop| &backdrop.field);
    let boss = backdrop.map_or(state.boss, |backdrop| backdrop.boss);
    match (boss, &state.endless) {
        (Some(boss), _) => {
            let health = format!("♥ {} / {}", boss.health, boss.full_health);
            if panel.is_grand {
                let health = format!("{}/{}", boss.health, boss.full_health);
                panel.figure("Boss", &health, theme.bad);
            } else {
                panel.colored_stat("Boss", &health, theme.bad);
            }
            match backdrop.map_or(&state.fight, |backdrop| &backdrop.fight) {
                Some(fight) if boss.health > 0 => intent::draw_words(panel, fight),
                _ => panel.meter("", monster::health_left(boss, panel.width()), theme.bad),
            }
        }
        (None, Some(endless)) if endless.misses_left == 1 => {
            panel.colored_stat("New row", "next miss!", theme.bad)
        }
        (None, Some(endless)) => {
            panel.stat("New row", &format!("in {} misses", endless.misses_left))
        }
        (None, None) => match state.siege.as_ref().map(|siege| siege.shots_left) {
            Some(1) => panel.colored_stat("New row", "next shot!", theme.bad),
            Some(shots) => panel.stat("New row", &format!("in {shots} shots")),
            None if panel.is_grand => {
                let left = field.colored().count().to_string();
                panel.figure("Bubbles to clear", &left, theme.accent);
            }
            None => {
                let left = counted(field.colored().count() as usize, "bubble");
                panel.colored_stat("Clear", &left, theme.accent);
            }
        },
    }
    if is_roomy {
        panel.gap();
    }
    let charge = backdrop.map_or(Charge::of(state), |backdrop| backdrop.charge);
    // Where rows are short the buttons come first, since the mouse has no other way to a special.
    if panel.rows_left() > 2 {
        match charge.streak {
            0 => panel.colored_stat("Streak", "–", theme.muted),
            streak => panel.colored_stat("Streak", &format!("×{streak}"), theme.star),
        }
    }
    let power = charge.power as f32 / FULL_POWER as f32;
    if panel.rows_left() > 1 {
        panel.meter("Power", power, theme.accent);
    }
    if panel.rows_left() > 2 {
        panel.gap();
    }
    let button = |special: Special, key, is_ready, [idle, ready]: [&'static str; 2]| {
        let (label, state) = match is_ready {
            true if armed == Some(special) => (ready, ButtonState::Lit),
            true => (ready, ButtonState::Ready),
            false => (idle, ButtonState::Dimmed),
        };
        Button {
            name: special.name(),
            label,
            key: Key::Char(key),
            state,
        }
    };
    panel.buttons(&[
        button(
            Special::Blast,
            'b',
            charge.has_blast,
            ["b Blast", "b Blast!"],
        ),
        button(Special::Twin, 't', charge.has_twin, ["t Twin", "t Twin!"]),
    ]);
    if is_roomy {
        panel.gap_between_buttons();
    }
    let switch = Button {
        name: "switch",
        label: "Tab Switch",
        key: Key::Tab,
        state: ButtonState::Ready,
    };
    panel.buttons(&[switch]);
}
