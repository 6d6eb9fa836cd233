//! Small things that several screens draw.

use ratatui::style::{Color, Style};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType};

pub use super::big_text::{FIGURE_ROWS, big_text, figure};
use super::{Area, Extent, Key, Legend, Screen, Theme, WHITE, fg, hex, mix, text_width};
use crate::engine::{Hue, Random};

/// A button presses a key, so the mouse can do whatever the keyboard can.
pub struct Button<'a> {
    /// What scripts call it.
    pub name: &'static str,
    /// It may start with its key's name and a space, which is then set apart.
    pub label: &'a str,
    pub key: Key,
    pub state: ButtonState,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ButtonState {
    Dimmed,
    Ready,
    /// The main action, or one that is switched on.
    Lit,
}

impl Button<'_> {
    pub fn draw(&self, screen: &mut Screen, area: Area) {
        let theme = screen.theme;
        let (paper, style) = match self.state {
            ButtonState::Dimmed => (theme.surface, fg(theme.muted)),
            // Gray cannot be behind text there.
            ButtonState::Ready if screen.look.dark_backgrounds => (hex(0x0000af), fg(WHITE)),
            ButtonState::Ready => (theme.frame, fg(Theme::ink_on(theme.frame)).bold()),
            ButtonState::Lit => (theme.accent, fg(Theme::ink_on(theme.accent)).bold()),
        };
        screen.fill(area, paper);
        if area.height > 1 {
            round_off(screen, area, paper);
        }
        screen.centered(area, self.label, style);
        if let Some((key, _)) = self.label.split_once(' ')
            && (key.len() < 3 || ["Enter", "Tab", "Esc"].contains(&key))
        {
            let left = area.x + ((area.width - text_width(self.label)) / 2).max(0);
            let ink = if self.state == ButtonState::Ready {
                theme.accent
            } else {
                style.fg.unwrap_or(theme.text)
            };
            screen.text(left, area.y + area.height / 2, key, fg(ink));
        }
        if !screen.look.has_color() {
            if text_width(self.label) + 2 <= area.width {
                screen.put(area.x, area.y, '[', style);
                screen.put(area.right() - 1, area.y, ']', style);
            }
            if self.state == ButtonState::Lit {
                screen.restyle(area, Style::new().reversed());
            }
        }
        screen.clickable(area, self.name, self.key);
    }
}

/// Half a row less above and below, so that tall buttons stand apart.
fn round_off(screen: &mut Screen, area: Area, paper: Color) {
    let style = fg(paper).bg(screen.theme.background);
    for x in area.x..area.right() {
        screen.put(x, area.y, '▄', style);
        screen.put(x, area.bottom() - 1, '▀', style);
    }
}

pub fn meter(screen: &mut Screen, area: Area, fraction: f32, color: Color) {
    // Rounded down, so that it looks full only when it is.
    let full = (fraction.clamp(0.0, 1.0) * area.width as f32) as i32;
    let (on, off) = if screen.look.has_pixels() {
        ('━', '━')
    } else {
        ('█', '·')
    };
    for column in 0..area.width {
        let (symbol, ink) = if column < full {
            (on, color)
        } else {
            (off, screen.theme.frame)
        };
        screen.put(area.x + column, area.y, symbol, fg(ink));
    }
}

/// `★✦☆`: a star won without help, one won with it, and one not yet won.
pub fn stars(earned: u8, clean: u8) -> String {
    let symbol = |star| match star {
        _ if star >= earned => '☆',
        _ if star >= clean => '✦',
        _ => '★',
    };
    (0..3).map(symbol).collect()
}

/// Text that rises from a screen cell and fades as `progress` goes from 0 to 1: a score gain.
pub fn floating(screen: &mut Screen, (x, y): (i32, i32), text: &str, progress: f32) {
    let theme = screen.theme;
    let ink = if progress < 0.75 {
        theme.star
    } else {
        mix(theme.star, theme.background, 0.4)
    };
    screen.text(
        x - text_width(text) / 2,
        y - (progress * 2.5) as i32,
        text,
        fg(ink).bg(theme.background).bold(),
    );
}

pub fn wrap(text: &str, width: i32) -> Vec<String> {
    textwrap::wrap(text, width.max(1) as usize)
        .into_iter()
        .map(String::from)
        .collect()
}

/// Writes wrapped text from the top of `area`, and returns the rows that it needs.
pub fn paragraph(screen: &mut Screen, area: Area, text: &str, style: Style) -> i32 {
    let wrapped = wrap(text, area.width);
    lines(screen, area, &wrapped, style);
    wrapped.len() as i32
}

pub fn lines(screen: &mut Screen, area: Area, lines: &[String], style: Style) {
    for (index, line) in (0..area.height).zip(lines) {
        screen.label(area.row(index), line, style);
    }
}

/// A line around the edge of `area`.
pub fn outline(screen: &mut Screen, area: Area, style: Style) {
    let right = area.right() - 1;
    let bottom = area.bottom() - 1;
    for x in area.x..right {
        screen.put(x, area.y, '─', style);
        screen.put(x, bottom, '─', style);
    }
    for y in area.y..bottom {
        screen.put(area.x, y, '│', style);
        screen.put(right, y, '│', style);
    }
    for (x, y, corner) in [
        (area.x, area.y, '╭'),
        (right, area.y, '╮'),
        (area.x, bottom, '╰'),
        (right, bottom, '╯'),
    ] {
        screen.put(x, y, corner, style);
    }
}

/// Opens a titled box in the middle of `over`, which alone takes clicks. Returns its inside.
pub fn dialog(screen: &mut Screen, over: Area, title: &str, inside: Extent) -> Area {
    let theme = screen.theme;
    let area = over
        .centered(Extent::new(inside.width + 4, inside.height + 2))
        .intersect(screen.area());
    screen.cover_regions();
    screen.fill(area, theme.surface);
    let title = Line::styled(format!(" {title} "), fg(theme.accent).bold()).centered();
    let border = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(fg(theme.muted));
    screen.render(area, border.title(title));
    area.inset(2, 1)
}

/// The screen's last row: the legends that have an action, each clickable. Where they do not
/// all fit, the first two and the last four, which every game shares, are the last to give way.
pub fn footer(screen: &mut Screen, legends: &[Legend]) {
    let theme = screen.theme;
    let (_, row) = screen.area().split_bottom(1);
    let width = |legend: &Legend| text_width(legend.label) + 1 + text_width(legend.action);
    let mut shown: Vec<&Legend> = legends
        .iter()
        .filter(|legend| !legend.action.is_empty())
        .collect();
    while shown.len() > 2 && shown.iter().map(|legend| width(legend) + 2).sum::<i32>() > row.width {
        shown.remove(shown.len() - if shown.len() > 6 { 5 } else { 3 });
    }
    let total: i32 = shown.iter().map(|legend| width(legend)).sum();
    let gaps = shown.len() as i32 - 1;
    let gap = if total + 3 * gaps + 2 <= row.width {
        3
    } else {
        2
    };
    let mut x = ((row.width - total - gap * gaps) / 2).max(0);
    screen.fill(row, theme.surface);
    for legend in shown {
        let after = screen.text(x, row.y, legend.label, fg(theme.accent).bold());
        screen.text(after + 1, row.y, legend.action, fg(theme.muted));
        if let Some(key) = legend.clickable() {
            screen.clickable(Area::new(x, row.y, width(legend), 1), legend.action, key);
        }
        x += width(legend) + gap;
    }
}

/// A burst of confetti that rises over `area` and falls as `progress` goes from 0 to 1.
pub fn confetti(screen: &mut Screen, area: Area, progress: f32) {
    // Cosmetic randomness has a stream of its own.
    let mut random = Random::for_purpose(0, 0xc0fe);
    let width = area.width as f32;
    let height = area.height as f32;
    screen.clipped(area, |screen| {
        for index in 0..area.width.min(90) as usize {
            let mut unit = || random.below(1000) as f32 / 1000.0;
            let spread = unit() - 0.5;
            let lift = 0.45 + unit() * 0.6;
            let time = progress * (1.05 + unit() * 0.5);
            let x = area.x + (width * (0.5 + spread * (0.3 + time))) as i32;
            let y = area.bottom() - (height * lift * 4.0 * time * (1.0 - time)) as i32;
            screen.put(
                x,
                y,
                ['★', '●', '◆', '■', '•'][index % 5],
                fg(screen.theme.hue(Hue::ALL[index % 7])),
            );
        }
    });
}
