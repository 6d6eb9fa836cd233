//! A chapter's look, in whatever room the board and the panel leave.

use crate::app::page::body;
use crate::ui::{Area, Panel, Scenery, Screen, fg, widgets};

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
    let is_under_board = frame.bottom() <= strip.y;
    let is_under_panel = free <= strip.y && Scenery::suits(&screen.look);
    let (before, right) = strip.split_left(frame.right());
    let stretches = match (is_under_board, is_under_panel) {
        (true, true) => vec![strip],
        (true, false) => vec![before.inset(1, 0)],
        (false, true) => vec![strip.split_left(frame.x).0, right],
        (false, false) => vec![strip.split_left(frame.x).0],
    };
    for stretch in stretches {
        scenery.draw(screen, stretch);
    }
    if is_under_panel {
        strip.y
    } else {
        body.bottom()
    }
}
