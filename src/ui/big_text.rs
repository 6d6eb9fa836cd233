//! Digits and capitals five pixels high, for tiles and titles.

use ratatui::style::Style;

use super::{Area, Screen};

const HEIGHT: i32 = 5;
/// Indexed by the four quarters of a cell, as bits: top left, top right, bottom left, bottom right.
const QUADRANTS: [char; 16] =
    [' ', '▗', '▖', '▄', '▝', '▐', '▞', '▟', '▘', '▚', '▌', '▙', '▀', '▜', '▛', '█'];

/// Five rows of three pixels, a row to an octal digit.
fn glyph(symbol: char) -> u16 {
    const DIGITS: [u16; 10] =
        [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];
    const CAPITALS: [u16; 26] = [
        0o75755, 0o65656, 0o74447, 0o65556, 0o74647, 0o74644, 0o74557, 0o55755, 0o72227, 0o11157, 0o55655,
        0o44447, 0o57755, 0o75555, 0o75557, 0o75744, 0o75571, 0o75655, 0o74717, 0o72222, 0o55557, 0o55552,
        0o55775, 0o55255, 0o55722, 0o71247,
    ];
    match symbol {
        '0'..='9' => DIGITS[symbol as usize - '0' as usize],
        'A'..='Z' => CAPITALS[symbol as usize - 'A' as usize],
        _ => 0,
    }
}

/// Writes `text` in the middle of `area`, as large as fits. False if no size does.
pub fn big_text(screen: &mut Screen, area: Area, text: &str, style: Style) -> bool {
    let glyphs: Vec<u16> = text.chars().map(glyph).collect();
    let pixels = 4 * glyphs.len() as i32 - 1;
    // A pixel's width in half cells and its height in half rows; (2, 1) is square.
    let fits = |&(wide, high): &(i32, i32)| {
        pixels * wide < 2 * area.width && (HEIGHT * high + 1) < 2 * area.height + 1
    };
    let Some((wide, high)) = [(4, 2), (2, 2), (2, 1), (1, 1)].into_iter().find(fits) else { return false };
    let snap = |offset: i32, unit: i32| if unit > 1 { offset & !1 } else { offset };
    let left = snap((2 * area.width - pixels * wide + 1) / 2, wide);
    let top = snap((2 * area.height - HEIGHT * high) / 2, high);
    let lit = |x: i32, y: i32| {
        let (column, row) = ((x - left).div_euclid(wide), (y - top).div_euclid(high));
        (0..pixels).contains(&column)
            && (0..HEIGHT).contains(&row)
            && column % 4 < 3
            && glyphs[column as usize / 4] >> (3 * (HEIGHT - 1 - row) + 2 - column % 4) & 1 == 1
    };
    for y in top / 2..=(top + HEIGHT * high - 1) / 2 {
        for x in left / 2..=(left + pixels * wide - 1) / 2 {
            let quarters = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| lit(2 * x + dx, 2 * y + dy));
            let index = quarters.into_iter().fold(0, |bits, lit| bits << 1 | usize::from(lit));
            if index != 0 {
                screen.put(area.x + x, area.y + y, QUADRANTS[index], style);
            }
        }
    }
    true
}
