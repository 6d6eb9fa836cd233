//! A board that is shown and not played, as in a menu.

use crate::engine::clock_time;
use crate::games::Setup;
use crate::play::Play;
use crate::ui::{Area, Screen, fg};

/// As `draw_preview`, for a play that can go on. Against a clock, its board is not shown.
pub fn draw_saved(screen: &mut Screen, area: Area, setup: &Setup, play: &dyn Play) {
    let words = match play.time_left() {
        _ if setup.rival().is_some() => "The duel is paused.".into(),
        Some(left) if play.tally().is_playing() => {
            format!("The clock is stopped at {}.", clock_time(left))
        }
        _ => return draw_preview(screen, area, play),
    };
    screen.centered(area, &words, fg(screen.theme.muted));
}

/// Draws a board in the middle of `area`, out of the mouse's reach.
pub fn draw_preview(screen: &mut Screen, area: Area, play: &dyn Play) {
    let board = area.centered(play.extent(area.extent(), &screen.look));
    screen.clipped(area, |screen| {
        play.draw_still(
            screen,
            Area {
                y: board.y.max(area.y),
                ..board
            },
        )
    });
    screen.cover_regions();
}
