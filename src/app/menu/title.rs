//! The arcade's name in lights.

use crate::engine::Hue;
use crate::ui::{Area, Canvas, Extent, Screen, WHITE, fg, mix, widgets};

const NAME: &str = "PUZZLE ARCADE";
const LETTER_ROWS: i32 = 3;
const WIDTH: i32 = 12 * 6 + 3;
/// The room in which the letters are twice the size.
const LARGE: Extent = Extent::new(2 * WIDTH, 38);
const HUES: [Hue; 6] = [
    Hue::Red,
    Hue::Orange,
    Hue::Yellow,
    Hue::Green,
    Hue::Blue,
    Hue::Purple,
];

/// Letters five pixels high, for the name alone.
fn letter(symbol: char) -> [&'static str; 5] {
    match symbol {
        'P' => ["oooo.", "##.##", "####.", "##...", "##..."],
        'U' => ["oo.oo", "##.##", "##.##", "##.##", ".###."],
        'Z' => ["ooooo", "..##.", ".##..", "##...", "#####"],
        'L' => ["oo...", "##...", "##...", "##...", "#####"],
        'E' => ["ooooo", "##...", "####.", "##...", "#####"],
        'A' => [".ooo.", "##.##", "#####", "##.##", "##.##"],
        'R' => ["oooo.", "##.##", "####.", "##.##", "##.##"],
        'C' => [".oooo", "##...", "##...", "##...", ".####"],
        'D' => ["oooo.", "##.##", "##.##", "##.##", "####."],
        _ => [""; 5],
    }
}

/// Draws the title at the top of `area`, and returns the rest.
pub fn draw(screen: &mut Screen, area: Area) -> Area {
    let theme = screen.theme;
    let color = |index: usize| theme.hue(HUES[(index - usize::from(index > 6)) % HUES.len()]);
    let zoom = if LARGE.fits_in(area.extent()) { 2 } else { 1 };
    let extent = Extent::new(zoom * WIDTH, zoom * LETTER_ROWS);
    if screen.look.has_pixels() && area.width >= WIDTH && area.height >= 19 {
        let (top, rest) = area.split_top(extent.height + 1);
        let mut canvas = Canvas::new(top.split_top(extent.height).0.centered(extent));
        let mut x = 0;
        for (index, symbol) in NAME.chars().enumerate() {
            canvas.sprite(x, 0, &letter(symbol), zoom, |pixel| match pixel {
                'o' => Some(mix(color(index), WHITE, 0.35)),
                '#' => Some(color(index)),
                _ => None,
            });
            x += zoom * if symbol == ' ' { 4 } else { 6 };
        }
        canvas.show(screen);
        return rest;
    }
    let (top, rest) = area.split_top(2);
    let left = top.centered(Extent::new(2 * NAME.len() as i32 - 1, 1)).x;
    for (index, symbol) in NAME.chars().enumerate() {
        screen.put(
            left + 2 * index as i32,
            top.y,
            symbol,
            fg(color(index)).bold(),
        );
    }
    rest
}

/// A quiet word in the place of a board.
pub fn draw_word(screen: &mut Screen, area: Area, word: &str) {
    if screen.look.has_pixels() {
        widgets::big_text(screen, area, word, fg(screen.theme.frame));
    }
}
