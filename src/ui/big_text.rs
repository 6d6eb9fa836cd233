//! Digits and capitals five pixels high, for tiles and titles.

use ratatui::style::Style;

use super::{Area, Screen};

const HEIGHT: i32 = 5;
/// A pixel's width in half cells and its height in half rows, largest first. `(2, 1)` is square.
const PIXELS: [(i32, i32); 5] = [(4, 2), (3, 2), (2, 2), (2, 1), (1, 1)];
/// Indexed by the four quarters of a cell, as bits: top left, top right, bottom left, bottom right.
pub const QUADRANTS: [char; 16] = [
    ' ', '▗', '▖', '▄', '▝', '▐', '▞', '▟', '▘', '▚', '▌', '▙', '▀', '▜', '▛', '█',
];

/// A character's width in pixels, and its rows from the top, with the leftmost pixel as the highest bit.
fn glyph(symbol: char) -> (u32, [u32; HEIGHT as usize]) {
    // Most are three pixels wide: a row to an octal digit.
    const DIGITS: [u32; 10] = [
        0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717,
    ];
    const CAPITALS: [u32; 26] = [
        0o75755, 0o65656, 0o74447, 0o65556, 0o74647, 0o74644, 0o74557, 0o55755, 0o72227, 0o11157,
        0o55655, 0o44447, 0, 0, 0o75557, 0o75744, 0o75571, 0o75655, 0o74717, 0o72222, 0o55557,
        0o55552, 0, 0o55255, 0o55722, 0o71247,
    ];
    let rows = match symbol {
        'M' => return (5, [0b10001, 0b11011, 0b10101, 0b10001, 0b10001]),
        'N' => return (4, [0b1001, 0b1101, 0b1011, 0b1001, 0b1001]),
        'W' => return (5, [0b10001, 0b10001, 0b10101, 0b11011, 0b10001]),
        ',' => return (1, [0, 0, 0, 1, 1]),
        ':' => return (1, [0, 1, 0, 1, 0]),
        '/' => 0o11244,
        '-' => return (2, [0, 0, 0b11, 0, 0]),
        '0'..='9' => DIGITS[symbol as usize - '0' as usize],
        'A'..='Z' => CAPITALS[symbol as usize - 'A' as usize],
        _ => 0,
    };
    (3, [12, 9, 6, 3, 0].map(|shift| rows >> shift & 7))
}

/// The text's columns of pixels from the left, with the top pixel as the lowest bit.
fn columns(text: &str) -> Vec<u32> {
    let mut columns = Vec::with_capacity(4 * text.len());
    for (width, rows) in text.chars().map(glyph) {
        let column = |bit| {
            rows.iter()
                .rev()
                .fold(0, |column, row| column << 1 | row >> bit & 1)
        };
        columns.extend((0..width).rev().map(column).chain([0]));
    }
    columns.pop();
    columns
}

/// The rows of a `figure`.
pub const FIGURE_ROWS: i32 = 3;

/// Writes `text` in square pixels against the right edge of `area`. Returns the columns that it
/// takes, or `None` if it does not fit.
pub fn figure(screen: &mut Screen, area: Area, text: &str, style: Style) -> Option<i32> {
    let columns = columns(text);
    let width = columns.len() as i32;
    if width > area.width {
        return None;
    }
    for (x, column) in (area.right() - width..).zip(columns) {
        for row in 0..FIGURE_ROWS {
            let halves = column >> (2 * row) & 3;
            if halves != 0 {
                screen.put(
                    x,
                    area.y + row,
                    [' ', '▀', '▄', '█'][halves as usize],
                    style,
                );
            }
        }
    }
    Some(width)
}

/// Writes `text` in the middle of `area`, as large as fits. False if no size does.
pub fn big_text(screen: &mut Screen, area: Area, text: &str, style: Style) -> bool {
    let columns = columns(text);
    let pixels = columns.len() as i32;
    // The console has half blocks but no quarters, so there a pixel is whole cells wide.
    let step = if screen.look.console_font { 2 } else { 1 };
    let fits = |&(wide, high): &(i32, i32)| {
        wide % step == 0 && pixels * wide + 1 < 2 * area.width && HEIGHT * high < 2 * area.height
    };
    let Some((wide, high)) = PIXELS.into_iter().find(fits) else {
        return false;
    };
    let left = (2 * area.width - pixels * wide) / 2 / step * step;
    let top = (2 * area.height - HEIGHT * high) / 2;
    let lit = |x: i32, y: i32| {
        let column = (x - left).div_euclid(wide);
        let row = (y - top).div_euclid(high);
        (0..pixels).contains(&column)
            && (0..HEIGHT).contains(&row)
            && columns[column as usize] >> row & 1 == 1
    };
    for y in top / 2..=(top + HEIGHT * high - 1) / 2 {
        for x in left / 2..=(left + pixels * wide - 1) / 2 {
            let quarters =
                [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| lit(2 * x + dx, 2 * y + dy));
            let index = quarters
                .into_iter()
                .fold(0, |bits, lit| bits << 1 | usize::from(lit));
            if index != 0 {
                screen.put(area.x + x, area.y + y, QUADRANTS[index], style);
            }
        }
    }
    true
}
