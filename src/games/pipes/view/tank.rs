//! A rival's network as a tank of water, which shows how much is joined and not how.

use crate::games::pipes::rules::Pipes;
use crate::ui::{Area, Canvas, Screen, Theme, fg, widgets};

pub fn draw(screen: &mut Screen, area: Area, state: &Pipes) {
    let theme = screen.theme;
    let pipes = state.targets().count();
    let joined = state.joined_count();
    let inside = area.inset(1, 1);
    // In pixels, from the bottom row by row, so that every pipe shows.
    let height = 2 * inside.height;
    let wet = inside.width * height * joined as i32 / pipes as i32;
    let is_wet = |x: i32, y: i32| (height - 1 - y) * inside.width + x < wet;
    widgets::outline(screen, area, fg(theme.metal));
    screen.fill(inside, theme.well);
    let mut canvas = Canvas::new(inside);
    for y in 0..height {
        for x in (0..inside.width).filter(|&x| is_wet(x, y)) {
            if screen.look.has_pixels() {
                canvas.set(x, y, theme.water);
            } else {
                screen.put(inside.x + x, inside.y + y / 2, '~', fg(theme.water));
            }
        }
    }
    canvas.show(screen);
    for quarter in 1..4 {
        let y = inside.bottom() - inside.height * quarter / 4;
        screen.put(area.x, y, '├', fg(theme.metal));
        screen.put(area.right() - 1, y, '┤', fg(theme.metal));
    }
    let middle = inside.height / 2;
    let paper = screen.background_at(inside.middle().0, inside.y + middle);
    let ink = fg(Theme::ink_on(paper));
    let above = inside.split_top(middle).0.split_bottom(7).1;
    let is_large = screen.look.has_pixels()
        && middle > 8
        && widgets::big_text(screen, above, &format!("{joined}/{pipes}"), fg(theme.text));
    let words = match is_large {
        true => " joined ".into(),
        false => format!(" {joined} of {pipes} joined "),
    };
    screen.centered(inside.row(middle), &words, ink.bg(paper).bold());
}
