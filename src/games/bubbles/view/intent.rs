//! What the boss has announced: in words on the panel, and as marks on the field.

use super::layout::Layout;
use crate::engine::counted;
use crate::games::bubbles::rules::{Act, Field, Fight, Intent, Piece};
use crate::ui::{Area, Color, Panel, Screen, Style, Theme, fg};

fn words(act: Act) -> &'static str {
    match act {
        Act::Spit => "Spits stones",
        Act::Shield => "Raises shield",
        Act::Recolor => "Recolors",
        Act::Ink => "Sprays ink",
        Act::Steal => "Steals light",
        Act::Push => "Pushes down",
    }
}

pub fn draw_words(panel: &mut Panel, fight: &Fight) {
    let theme = panel.screen.theme;
    let Some(rows) = panel.take(2) else {
        return;
    };
    let (when, color) = match fight.intent.shots_left {
        1 => ("next!".into(), theme.bad),
        shots => (format!("in {shots}"), theme.accent),
    };
    panel
        .screen
        .label(rows.row(0), words(fight.intent.act), fg(color).bold());
    panel
        .screen
        .right_aligned(rows.row(0), &when, fg(color).bold());
    if fight.is_shielded {
        panel
            .screen
            .label(rows.row(1), "Shield: bank or bomb", fg(theme.hint).bold());
    } else {
        let lights = counted(fight.interrupt as usize, "light");
        let answer = format!("Pop the ! or {lights}");
        panel.screen.label(rows.row(1), &answer, fg(theme.muted));
    }
}

/// The weak spot has the count of shots that are left to get at it.
pub fn draw_marks(screen: &mut Screen, layout: &Layout, intent: &Intent, field: &Field) {
    let theme = screen.theme;
    for pos in intent.victims(field) {
        mark(screen, layout.cell(pos), field.get(pos), '×', theme.bad);
    }
    if let Some(pos) = intent.weak_spot
        && field.occupied().contains(pos)
    {
        let cell = layout.cell(pos);
        if cell.height == 1 {
            mark(screen, cell, field.get(pos), '!', theme.text);
        } else {
            let count = char::from_digit(intent.shots_left.into(), 10).unwrap_or('+');
            let (middle, _) = cell.middle();
            let style = plate(screen, theme.text);
            screen.text(middle - 1, cell.bottom() - 1, &format!("!{count}"), style);
        }
    }
}

fn mark(screen: &mut Screen, cell: Area, piece: Piece, symbol: char, color: Color) {
    let style = plate(screen, color);
    let says_light =
        cell.height == 1 && matches!(piece, Piece::Light(_)) && screen.look.wants_marks();
    let is_on_color = cell.height == 1 && screen.look.has_pixels() && !screen.look.wants_marks();
    if is_on_color && symbol != '!' && piece.hue().is_some() {
        // A plate would pass for half a bubble of another color.
        let ink = fg(Theme::ink_on(screen.background_at(cell.x, cell.y))).bold();
        let first = i32::from(matches!(piece, Piece::Light(_)));
        for x in cell.x + first..cell.right() {
            screen.put(x, cell.y, symbol, ink);
        }
    } else if says_light && symbol != '!' {
        // A bubble of one row has one column to spare, which says that it is a light.
        screen.restyle(cell.split_left(1).1, style);
    } else {
        screen.put(cell.middle().0, cell.bottom() - 1, symbol, style);
    }
}

fn plate(screen: &Screen, color: Color) -> Style {
    if screen.look.has_color() {
        fg(Theme::ink_on(color)).bg(color).bold()
    } else {
        fg(color).reversed().bold()
    }
}
