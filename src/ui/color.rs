//! Colors are drawn as RGB, and brought down to what the terminal has once a frame is complete.

use ratatui::style::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    True,
    Indexed,
    Basic,
    None,
}

pub const WHITE: Color = hex(0xffffff);
pub const BLACK: Color = hex(0);

pub const fn hex(rgb: u32) -> Color {
    Color::from_u32(rgb)
}

/// The color `amount` (0 to 1) of the way from `from` to `to`.
pub fn mix(from: Color, to: Color, amount: f32) -> Color {
    let from = channels(from);
    let to = channels(to);
    let amount = amount.clamp(0.0, 1.0);
    let [r, g, b] =
        [0, 1, 2].map(|i| (from[i] as f32 + (to[i] - from[i]) as f32 * amount + 0.5) as u8);
    Color::Rgb(r, g, b)
}

pub(super) fn gray(color: Color) -> Color {
    let [r, g, b] = channels(color);
    let level = ((3 * r + 6 * g + b) / 10) as u8;
    Color::Rgb(level, level, level)
}

/// Relative luminance, from 0 to 1, as WCAG defines it.
pub(super) fn luminance(color: Color) -> f32 {
    let linear = |channel: i32| match channel as f32 / 255.0 {
        dark if dark <= 0.04045 => dark / 12.92,
        light => libm::powf((light + 0.055) / 1.055, 2.4),
    };
    let [r, g, b] = channels(color).map(linear);
    0.2126 * r + 0.7152 * g + 0.0722 * b
}

fn channels(color: Color) -> [i32; 3] {
    match color {
        Color::Rgb(r, g, b) => [r, g, b].map(i32::from),
        _ => [0; 3],
    }
}

impl Depth {
    /// The nearest color that a terminal of this depth has.
    pub(super) fn nearest(self, color: Color) -> Color {
        match self {
            Depth::True => color,
            Depth::Indexed => Color::Indexed(nearest_indexed(channels(color))),
            Depth::Basic => nearest_basic(channels(color)),
            Depth::None => Color::Reset,
        }
    }
}

/// The nearer of the 6×6×6 cube and the gray ramp of the 256-color palette.
fn nearest_indexed(rgb: [i32; 3]) -> u8 {
    let steps = rgb.map(|channel| {
        if channel < 48 {
            0
        } else {
            ((channel - 35) / 40).max(1)
        }
    });
    let cube = steps.map(|step| if step == 0 { 0 } else { 55 + 40 * step });
    let gray_step = ((rgb.iter().sum::<i32>() / 3 - 3) / 10).clamp(0, 23);
    let distance = |other: [i32; 3]| (0..3).map(|i| (rgb[i] - other[i]).pow(2)).sum::<i32>();
    if distance([8 + 10 * gray_step; 3]) < distance(cube) {
        232 + gray_step as u8
    } else {
        (16 + 36 * steps[0] + 6 * steps[1] + steps[2]) as u8
    }
}

/// Goes by hue, not distance: by distance, every soft color would turn gray.
fn nearest_basic(rgb: [i32; 3]) -> Color {
    let low = rgb[0].min(rgb[1]).min(rgb[2]);
    let high = rgb[0].max(rgb[1]).max(rgb[2]);
    if high - low < 48 {
        return match high {
            0..0x3a => Color::Black,
            0x3a..0x98 => Color::DarkGray,
            0x98..0xe0 => Color::Gray,
            _ => Color::White,
        };
    }
    let lit = rgb.map(|channel| (channel - low) * 100 > (high - low) * 52);
    let orange = lit[0] && !lit[1] && !lit[2] && (rgb[1] - low) * 100 > (high - low) * 35;
    let (dark, bright) = match lit {
        _ if orange => (Color::Yellow, Color::Yellow),
        [true, true, _] if rgb[1] < 0xc0 => (Color::Yellow, Color::Yellow),
        [true, true, _] => (Color::Yellow, Color::LightYellow),
        [true, _, true] => (Color::Magenta, Color::LightMagenta),
        [_, true, true] if (rgb[1] - low) * 100 > (high - low) * 80 => {
            (Color::Cyan, Color::LightCyan)
        }
        [true, ..] => (Color::Red, Color::LightRed),
        [.., true] => (Color::Blue, Color::LightBlue),
        _ => (Color::Green, Color::LightGreen),
    };
    if high >= 0xd0 { bright } else { dark }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn palette_colors_keep_their_index() {
        for (rgb, index) in [
            (0x000000, 16),
            (0xffaf5f, 215),
            (0x1c1c1c, 234),
            (0xeeeeee, 255),
            (0x5f87af, 67),
        ] {
            assert_eq!(Depth::Indexed.nearest(hex(rgb)), Color::Indexed(index));
        }
    }
}
