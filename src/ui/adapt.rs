//! Brings a finished frame down to the colors and characters that the terminal has.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use super::{Depth, Look, Theme};

/// The 16 colors in the order of their numbers: eight dark ones, and then the same eight bright.
pub const BASIC_COLORS: [Color; 16] = [
    Color::Black,
    Color::Red,
    Color::Green,
    Color::Yellow,
    Color::Blue,
    Color::Magenta,
    Color::Cyan,
    Color::Gray,
    Color::DarkGray,
    Color::LightRed,
    Color::LightGreen,
    Color::LightYellow,
    Color::LightBlue,
    Color::LightMagenta,
    Color::LightCyan,
    Color::White,
];

/// What we draw of code page 437, which is the font that the Linux console starts with.
const CONSOLE_FONT: &str = "°·•←↑→↓√─│┌┐└┘├┤┬┴┼═║╔╗╚╝╠╣╦╩╬▀▄█▌▐░▒■▲▼○☼♣♥♦";

pub(super) fn adapt(buffer: &mut Buffer, look: &Look) {
    for cell in &mut buffer.content {
        if look.ascii {
            replace_symbol(cell, |symbol| Some(to_ascii(symbol).unwrap_or('?')));
        } else if look.console_font {
            replace_symbol(cell, to_console);
        }
        if look.depth == Depth::Basic {
            to_16_colors(cell, look);
        } else {
            cell.fg = look.depth.nearest(cell.fg);
            cell.bg = look.depth.nearest(cell.bg);
        }
    }
}

fn replace_symbol(cell: &mut Cell, replacement: impl Fn(char) -> Option<char>) {
    if !cell.symbol().is_ascii()
        && let Some(symbol) = cell.symbol().chars().next().and_then(replacement)
    {
        cell.set_char(symbol);
    }
}

fn to_16_colors(cell: &mut Cell, look: &Look) {
    let readable_ink = |paper| Depth::Basic.nearest(Theme::ink_on(paper));
    let true_paper = cell.bg;
    let nearest = |color| {
        // With one blue only, a blue tile would be lost on blue ice.
        if look.dark_backgrounds && color == look.theme.ice {
            Color::Cyan
        } else {
            Depth::Basic.nearest(color)
        }
    };
    cell.fg = nearest(cell.fg);
    cell.bg = nearest(cell.bg);
    if cell.fg == cell.bg && is_text(cell.symbol()) {
        cell.fg = readable_ink(true_paper);
    }
    if look.dark_backgrounds {
        darken_background(cell, look.ascii);
    }
    // Many terminals show bold in the bright color, which turns black to gray.
    if !is_bright(cell.fg) {
        cell.modifier.remove(Modifier::BOLD);
    }
}

/// Bright black has no dark twin but black, so shapes in it are drawn as ink. The other bright
/// colors darken, in ink too where that is part of a shape.
fn darken_background(cell: &mut Cell, ascii: bool) {
    let darkened = |color| match basic_number(color) {
        Some(bright @ 9..) => BASIC_COLORS[bright - 8],
        _ => color,
    };
    if is_block(cell.symbol()) {
        cell.fg = darkened(cell.fg);
    }
    if cell.bg == Color::DarkGray && !ascii {
        let inverse = match cell.symbol() {
            _ if is_block(cell.symbol()) && cell.fg == cell.bg => Some(('█', Color::Black)),
            " " => Some(('█', Color::Black)),
            "█" => Some((' ', cell.fg)),
            "▀" => Some(('▄', cell.fg)),
            "▄" => Some(('▀', cell.fg)),
            "▌" => Some(('▐', cell.fg)),
            "▐" => Some(('▌', cell.fg)),
            _ => None,
        };
        if let Some((symbol, paper)) = inverse {
            cell.set_char(symbol).set_fg(Color::DarkGray).set_bg(paper);
            return;
        }
    }
    cell.bg = if cell.bg == Color::DarkGray {
        Color::Blue
    } else {
        darkened(cell.bg)
    };
    let is_lost = darkened(cell.fg) == cell.bg || (cell.fg, cell.bg) == (Color::Black, Color::Blue);
    if is_lost && is_text(cell.symbol()) && cell.bg != Color::Black {
        cell.fg = if cell.bg == Color::Gray {
            Color::Black
        } else {
            Color::White
        };
    }
}

/// Its place among the 16.
pub fn basic_number(color: Color) -> Option<usize> {
    BASIC_COLORS.iter().position(|&basic| basic == color)
}

fn is_bright(color: Color) -> bool {
    basic_number(color).is_some_and(|number| number >= 8)
}

fn is_block(symbol: &str) -> bool {
    symbol.starts_with(|c| matches!(c, '\u{2580}'..='\u{259f}'))
}

fn is_text(symbol: &str) -> bool {
    !symbol.starts_with(|c| matches!(c, ' ' | '\u{2500}'..='\u{259f}' | '\u{2800}'..='\u{28ff}'))
}

/// `None` for a character that can stay: one of the font's, or a letter of the player's own.
fn to_console(symbol: char) -> Option<char> {
    if CONSOLE_FONT.contains(symbol) {
        return None;
    }
    Some(match symbol {
        '╭' => '┌',
        '╮' => '┐',
        '╰' => '└',
        '╯' => '┘',
        '╌' => '─',
        '━' => '═',
        '┃' => '║',
        '╴' | '╸' => '╡',
        '╶' | '╺' => '╞',
        '╵' | '╹' => '╨',
        '╷' | '╻' => '╥',
        '┏' => '╔',
        '┓' => '╗',
        '┗' => '╚',
        '┛' => '╝',
        '┣' => '╠',
        '┫' => '╣',
        '┳' => '╦',
        '┻' => '╩',
        '╋' => '╬',
        '▁' | '▂' | '▃' | '▅' | '▖' | '▗' => '▄',
        '▔' | '▘' | '▝' => '▀',
        '▏' | '▎' => '▌',
        '\u{2580}'..='\u{259f}' => '█',
        '\u{2800}'..='\u{28ff}' => '·',
        '●' => '•',
        '◆' => '♦',
        '✓' => '√',
        '✱' => '*',
        _ => to_ascii(symbol)?,
    })
}

fn to_ascii(symbol: char) -> Option<char> {
    Some(match symbol {
        '←' | '◀' | '‹' => '<',
        '→' | '▶' | '›' => '>',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '★' | '•' | '●' | '◆' | '♥' => '*',
        '·' | '░' | '…' => '.',
        '×' | '✗' => 'x',
        '✓' | '✦' => '+',
        '°' | '○' => 'o',
        '☆' | '–' | '—' | '─' | '━' | '╌' => '-',
        '│' | '┃' => '|',
        '\u{2500}'..='\u{257f}' => '+',
        '\u{2580}'..='\u{259f}' | '■' => '#',
        _ => return None,
    })
}
