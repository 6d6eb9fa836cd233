//! A chapter's look, in whatever room the board and the panel leave.

use crate::app::page::body;
use crate::ui::{Area, Panel, Scenery, Screen, fg, widgets};

/// Less of a motif than this is only clutter.
const NARROWEST: i32 = 8;

fn frame_of(board: Area) -> Area {
    board.inset(-2, -1)
}

/// Beside a board as high as the window, only its sides show.
pub fn draw_frame(screen: &mut Screen, scenery: &Scenery, board: Area, panel: Area) {
    let frame = frame_of(board);
    if frame.x >= 0 && frame.right() < panel.x && screen.look.has_pixels() {
        screen.clipped(body(screen), |screen| {
            widgets::outline(screen, frame, fg(scenery.color))
        });
    }
}

/// Along the foot of the window, under the panel only from the row `free` on. Returns the first row
/// that it takes there.
pub fn draw_scenery(screen: &mut Screen, scenery: &Scenery, board: Area, free: i32) -> i32 {
    let body = body(screen);
    let zoom = 1 + i32::from(body.height >= Panel::GRAND.height);
    let (_, strip) = body.split_bottom(zoom * Scenery::ROWS);
    let frame = frame_of(board);
    let (before, right) = strip.split_left(frame.right());
    let mut stretches = Vec::new();
    if frame.bottom() <= strip.y {
        stretches.push(before);
    } else {
        stretches.push(strip.split_left(frame.x).0);
    }
    let is_under_panel = free <= strip.y && Scenery::suits(&screen.look);
    if is_under_panel {
        stretches.push(right);
    }
    for stretch in stretches.into_iter().filter(|it| it.width >= NARROWEST) {
        screen.clipped(stretch, |screen| scenery.draw(screen, strip));
    }
    if is_under_panel {
        strip.y
    } else {
        body.bottom()
    }
}
