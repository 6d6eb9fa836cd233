//! One tile: its color, and its number as large as fits.

use crate::games::twenty48::rules::{Rank, value};
use crate::ui::{Area, Color, Screen, Style, Theme, fg, hex, widgets};

/// By rank from 2 up. Warm to 2048, as players expect, and cool beyond.
const COLORS: [u32; 20] = [
    0xe4e4e4, 0xffd7af, 0xffaf5f, 0xff875f, 0xff5f5f, 0xd70000, 0xffff87, 0xffd75f, 0xffd700, 0xffaf00,
    0x5fd75f, 0x00d7af, 0x00afff, 0x005fff, 0x875fff, 0xd75fff, 0xff5faf, 0xaf005f, 0x005f5f, 0x5f0087,
];

fn color(rank: Rank) -> Color {
    let index = usize::from(rank - 1);
    match COLORS.get(index) {
        Some(&rgb) => hex(rgb),
        None => {
            // Further corners of the 256-color cube that the table leaves free.
            let level = |step: usize| [0x5f, 0x87, 0xaf][step % 3];
            Color::Rgb(level(index), level(index / 3), level(index / 9))
        }
    }
}

pub fn draw(screen: &mut Screen, area: Area, rank: Rank) {
    if rank == 0 {
        screen.fill(area, screen.theme.well);
        if !screen.look.has_color() || area.height < 3 {
            screen.centered(area, "·", fg(screen.theme.muted));
        }
    } else {
        draw_swollen(screen, area, 0, rank);
    }
}

/// A tile that is `columns` wider on each side, as one just merged is.
pub fn draw_swollen(screen: &mut Screen, area: Area, columns: i32, rank: Rank) {
    let style = fg(Theme::ink_on(color(rank)));
    screen.fill(area.inset(-columns, 0), color(rank));
    if !screen.look.has_color() && area.height >= 3 {
        widgets::outline(screen, area, style);
    }
    if !(screen.look.has_pixels() && widgets::big_text(screen, area, &value(rank).to_string(), style)) {
        screen.centered(area, &label(rank, area.width), style.bold());
    }
    if !screen.look.has_color() && area.height < 3 {
        screen.restyle(area, Style::new().reversed());
    }
}

/// A new tile, not yet at its full size.
pub fn draw_budding(screen: &mut Screen, area: Area, rank: Rank) {
    screen.fill(area.inset(area.width / 4, area.height / 4), color(rank));
}

/// The number, or where that is too long `64k`, `512M` or `2^40`.
fn label(rank: Rank, width: i32) -> String {
    let short = format!("{}{}", value(rank % 10), ["", "k", "M", "G", "T", "P", "E"][usize::from(rank / 10)]);
    [value(rank).to_string(), short]
        .into_iter()
        .find(|text| text.len() as i32 <= width)
        .unwrap_or_else(|| format!("2^{rank}"))
}
