//! The launcher, with the bubble that is loaded and the one that waits.

use super::ball::{self, Ball, Fate};
use super::board::Board;
use super::layout::Layout;
use super::scene::Action;
use crate::engine::{Hue, Status};
use crate::games::bubbles::rules::{Angle, Move, Piece, Special};
use crate::play::{ease_out, lerp};
use crate::ui::{Area, Canvas, Key, Screen, Theme, fg, text_width};

/// In bubble diameters, from the middle of the loaded bubble.
const BARREL_LENGTH: f64 = 1.5;
const BARREL_WIDTH: f64 = 0.75;

impl Board<'_> {
    pub(super) fn draw_shooter(&self, screen: &mut Screen) {
        let theme = screen.theme;
        let shooter = &self.state.shooter;
        let danger_zone = self.layout.danger_zone();
        let special = self.aimed.and_then(|shot| shot.special);
        let bubble = |hue: Option<Hue>| hue.map_or(Ball::Piece(Piece::Empty), Ball::from);
        let (loaded, next) = match self.backdrop {
            Some(backdrop) if backdrop.is_in_flight => (bubble(None), bubble(backdrop.next)),
            // The bubble that lost the game may lie where the shooter stands.
            None if self.field.is_overrun() => return,
            _ if self.state.tally.status == Status::Won => return,
            _ if special == Some(Special::Blast) => (Ball::Blast, shooter.next.hue.into()),
            _ => (shooter.current.hue.into(), shooter.next.hue.into()),
        };
        let muzzle = self.layout.around(self.layout.shape.muzzle());
        let gap = if special == Some(Special::Twin) {
            0
        } else {
            muzzle.width
        };
        let waiting = Area {
            x: muzzle.right() + gap,
            ..muzzle
        };
        let shift = match self.action {
            Some((Action::Switch, progress)) => {
                lerp(waiting.x - muzzle.x, 0, ease_out(0.25 + 0.75 * progress))
            }
            _ => 0,
        };
        self.draw_launcher(screen, muzzle, waiting);
        let text_row = danger_zone.y + danger_zone.height / 2;
        let (arrow, style) = match self.moment.hinted_move() {
            Some(Move::Switch) => ("<>", fg(theme.hint).bold().reversed()),
            _ => ("‹‹", fg(theme.text)),
        };
        screen.centered(Area::new(muzzle.right(), text_row, gap, 1), arrow, style);
        let shifted = |area: Area, columns| Area {
            x: area.x + columns,
            ..area
        };
        ball::draw(screen, shifted(waiting, -shift), next, Fate::Stays);
        ball::draw(screen, shifted(muzzle, shift), loaded, Fate::Stays);
        screen.clickable(waiting, "next", Key::Tab);
        let room = Area::new(
            danger_zone.x,
            text_row,
            muzzle.x - danger_zone.x - 1 - self.layout.scale,
            1,
        );
        if let Some((caption, is_urgent)) = self.caption()
            && text_width(caption) <= room.width
        {
            let style = if is_urgent {
                fg(theme.accent).bold()
            } else {
                fg(theme.muted)
            };
            screen.right_aligned(room, caption, style);
        }
    }

    /// A barrel that follows the aim, on a carriage, with a chute for the bubble that waits.
    fn draw_launcher(&self, screen: &mut Screen, muzzle: Area, waiting: Area) {
        let theme = screen.theme;
        if !screen.look.has_pixels() {
            for (x, symbol) in [(muzzle.x - 1, '['), (waiting.right(), ']')] {
                screen.put(x, muzzle.bottom() - 1, symbol, fg(theme.text).bold());
            }
            return;
        }
        let field = self.layout.field;
        let scale = self.layout.scale;
        let mut canvas = Canvas::new(field);
        let left = muzzle.x - field.x;
        let top = 2 * (muzzle.y - field.y);
        let length = (waiting.right() + 1).min(field.right()) - muzzle.x;
        canvas.fill(Area::new(left, top, length, 2 * scale), theme.frame);
        for row in 0..2 * scale {
            let flare = (row + 2) / 2;
            let width = flare + muzzle.width + flare.min(scale - 1);
            canvas.fill(Area::new(left - flare, top + row, width, 1), theme.cursor);
        }
        if let Some(shot) = self.aimed {
            self.plot_barrel(&mut canvas, shot.angle, theme);
        }
        canvas.show(screen);
    }

    fn plot_barrel(&self, canvas: &mut Canvas, angle: Angle, theme: &Theme) {
        let Layout {
            field,
            scale,
            shape,
            ..
        } = self.layout;
        let (column, row) = self.layout.on_screen(shape.muzzle());
        let pivot = (
            column - f64::from(field.x),
            2.0 * (row - f64::from(field.y)),
        );
        let (right, up) = angle.direction();
        let diameter = f64::from(2 * scale);
        let reach = 4 * scale;
        for y in pivot.1 as i32 - reach..pivot.1 as i32 + scale {
            for x in pivot.0 as i32 - reach..pivot.0 as i32 + reach {
                let dx = (f64::from(x) + 0.5 - pivot.0) / diameter;
                let dy = (pivot.1 - f64::from(y) - 0.5) / diameter;
                let along = dx * right + dy * up;
                let across = dx * up - dy * right;
                if (0.0..BARREL_LENGTH).contains(&along) && across.abs() < BARREL_WIDTH / 2.0 {
                    let is_mouth = (BARREL_LENGTH - along) * diameter < 1.0;
                    let color = if is_mouth { theme.text } else { theme.metal };
                    canvas.set(x, y, color);
                }
            }
        }
    }

    /// Said beside the shooter, where the player is looking, and whether it bears on the next shot.
    fn caption(&self) -> Option<(&'static str, bool)> {
        match self.aimed?.special {
            Some(special) => Some((special.name(), true)),
            None if self.is_row_due() && self.state.endless.is_none() => {
                Some(("a row comes next", true))
            }
            None if self.is_row_due() => Some(("a miss adds a row", true)),
            None if self.state.is_ready(Special::Blast) => Some(("blast ready", false)),
            None if self.state.is_ready(Special::Twin) => Some(("twin ready", false)),
            None => None,
        }
    }
}
