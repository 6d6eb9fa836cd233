//! The color schemes. Every color is in the 256-color palette, so that depth loses nothing.

use ratatui::style::Color;
use serde::{Deserialize, Serialize};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use super::color::{hex, luminance};
use crate::engine::Hue;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum ThemeName {
    #[default]
    Dark,
    Light,
    #[strum(to_string = "high-contrast", serialize = "contrast")]
    HighContrast,
    #[strum(to_string = "color-blind", serialize = "colorblind")]
    #[strum(serialize = "color-blind-safe", serialize = "colorblind-safe")]
    ColorBlind,
}

impl ThemeName {
    pub fn theme(self) -> &'static Theme {
        [&DARK, &LIGHT, &HIGH_CONTRAST, &COLOR_BLIND][self as usize]
    }
}

#[derive(Debug)]
pub struct Theme {
    pub background: Color,
    /// The footer, dialogs and buttons.
    pub surface: Color,
    /// Around a board.
    pub frame: Color,
    /// An empty cell, and its neighbor on a checkered board.
    pub well: Color,
    pub well_alternate: Color,
    pub text: Color,
    pub muted: Color,
    pub accent: Color,
    pub good: Color,
    pub bad: Color,
    pub hint: Color,
    pub star: Color,
    /// Behind the cell that the keys are on.
    pub cursor: Color,
    pub water: Color,
    pub metal: Color,
    pub rock: Color,
    pub wood: Color,
    pub ice: Color,
    hues: [Color; 8],
}

impl Theme {
    pub fn hue(&self, hue: Hue) -> Color {
        self.hues[hue as usize]
    }

    /// Black or white, whichever reads better on `background`.
    pub fn ink_on(background: Color) -> Color {
        if luminance(background) > 0.19 {
            hex(0x080808)
        } else {
            hex(0xffffff)
        }
    }
}

const fn hues(rgb: [u32; 8]) -> [Color; 8] {
    [
        hex(rgb[0]),
        hex(rgb[1]),
        hex(rgb[2]),
        hex(rgb[3]),
        hex(rgb[4]),
        hex(rgb[5]),
        hex(rgb[6]),
        hex(rgb[7]),
    ]
}

const DARK: Theme = Theme {
    background: hex(0x1c1c1c),
    surface: hex(0x303030),
    frame: hex(0x444444),
    well: hex(0x262626),
    well_alternate: hex(0x303030),
    text: hex(0xeeeeee),
    muted: hex(0xa8a8a8),
    accent: hex(0xffaf5f),
    good: hex(0x5fd75f),
    bad: hex(0xff8787),
    hint: hex(0x5fffd7),
    star: hex(0xffd75f),
    cursor: hex(0x767676),
    water: hex(0x00afff),
    metal: hex(0xb2b2b2),
    rock: hex(0x875f5f),
    wood: hex(0xaf875f),
    ice: hex(0x005f87),
    hues: hues([
        0xff5f5f, 0x5fd75f, 0x5fafff, 0xffd75f, 0xd787ff, 0xff8700, 0x00d7d7, 0xeeeeee,
    ]),
};

const LIGHT: Theme = Theme {
    background: hex(0xffffff),
    surface: hex(0xeeeeee),
    frame: hex(0xb2b2b2),
    well: hex(0xeeeeee),
    well_alternate: hex(0xe4e4e4),
    text: hex(0x1c1c1c),
    muted: hex(0x585858),
    accent: hex(0x875f00),
    good: hex(0x005f00),
    bad: hex(0xaf0000),
    hint: hex(0x005f87),
    star: hex(0x875f00),
    cursor: hex(0xb2b2b2),
    water: hex(0x0087ff),
    metal: hex(0x6c6c6c),
    rock: hex(0xaf8787),
    wood: hex(0xaf875f),
    ice: hex(0xafd7ff),
    hues: hues([
        0xd70000, 0x00af00, 0x005fff, 0xd7d700, 0xaf00ff, 0xff8700, 0x00afaf, 0x808080,
    ]),
};

const HIGH_CONTRAST: Theme = Theme {
    background: hex(0x000000),
    surface: hex(0x1c1c1c),
    frame: hex(0x6c6c6c),
    well: hex(0x000000),
    well_alternate: hex(0x1c1c1c),
    text: hex(0xffffff),
    muted: hex(0xdadada),
    accent: hex(0xffff00),
    good: hex(0x00ff00),
    bad: hex(0xff8787),
    hint: hex(0x00ffff),
    star: hex(0xffff00),
    cursor: hex(0x8a8a8a),
    metal: hex(0xffffff),
    hues: hues([
        0xff0000, 0x00ff00, 0x0087ff, 0xffff00, 0xff00ff, 0xff8700, 0x00ffff, 0xffffff,
    ]),
    ..DARK
};

/// Near the Okabe-Ito palette, whose colors stay apart without red and green.
const COLOR_BLIND: Theme = Theme {
    good: hex(0x5fafff),
    bad: hex(0xff8700),
    accent: hex(0xffd75f),
    ice: hex(0x00005f),
    hues: hues([
        0xd75f00, 0x00af87, 0x005fd7, 0xffff5f, 0xd787d7, 0xffaf00, 0x87d7ff, 0xffffff,
    ]),
    ..DARK
};

#[cfg(test)]
mod tests {
    use super::*;

    fn contrast(a: Color, b: Color) -> f32 {
        let a = luminance(a) + 0.05;
        let b = luminance(b) + 0.05;
        a.max(b) / a.min(b)
    }

    #[test]
    fn text_has_wcag_contrast_in_every_theme() {
        for &name in ThemeName::VARIANTS {
            let theme = name.theme();
            let wanted = if name == ThemeName::HighContrast {
                7.0
            } else {
                4.5
            };
            for ink in [
                theme.text,
                theme.muted,
                theme.accent,
                theme.good,
                theme.bad,
                theme.hint,
                theme.star,
            ] {
                for paper in [theme.background, theme.surface] {
                    assert!(contrast(ink, paper) >= wanted, "{name:?}: {ink} on {paper}");
                }
            }
            for paper in theme.hues.into_iter().chain([theme.accent, theme.water]) {
                assert!(
                    contrast(Theme::ink_on(paper), paper) >= 4.3,
                    "{name:?}: a mark on {paper}"
                );
            }
        }
    }
}
